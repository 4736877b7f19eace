#pragma once

#include "base/description_builder.h"
#include "space/shapes.h"

// Components that are only drawn. They are plain data, load with no window and are not hashed.

namespace apsis::entities {
class Schema;
}

namespace apsis::world {

struct ColliderMesh {};

inline Type describe(Of<ColliderMesh> /*type*/) {
  return Record<ColliderMesh>("collider", "The shape of the entity's collider or character.");
}

struct Model {
  space::ShapeOr<ColliderMesh> mesh;
  Color color = Color::from_hex(0xCCCCCC);
  float roughness = 0.7F;
  float metallic = 0;
  Color emissive = Color::from_hex(0x000000);
};

inline Type describe(Of<Model> /*type*/) {
  const Rules fraction{.least = 0, .most = 1};
  return Record<Model>("model", "Makes an entity visible.")
      .field("mesh", &Model::mesh, "What is drawn.")
      .field("color", &Model::color, "Of its surface.")
      .field("roughness", &Model::roughness, "From polished to matt.", fraction)
      .field("metallic", &Model::metallic, "1 for bare metal.", fraction)
      .field("emissive", &Model::emissive, "The light that it gives off.");
}

struct Sun {
  Color color = Color::from_hex(0xFFF4E0);
  float intensity = 1;
};

inline Type describe(Of<Sun> /*type*/) {
  return Record<Sun>("sun", "Lights the whole scene, shining along the entity's -z.")
      .field("color", &Sun::color, "Of its light.")
      .field("intensity", &Sun::intensity, "1 is a clear day.", {.least = 0, .most = 1000});
}

struct Sky {
  Color zenith = Color::from_hex(0x3A6EC0);
  Color horizon = Color::from_hex(0xBCD4EC);
};

inline Type describe(Of<Sky> /*type*/) {
  return Record<Sky>("sky", "The backdrop of the whole scene.")
      .field("zenith", &Sky::zenith, "The colour overhead.")
      .field("horizon", &Sky::horizon, "The colour at the horizon.");
}

struct Camera {
  float field_of_view = 1.1F;
};

inline Type describe(Of<Camera> /*type*/) {
  return Record<Camera>("camera", "Shows the scene from the entity, looking along its -z.")
      .field("field_of_view", &Camera::field_of_view, "From the bottom of the picture to the top.",
             {.unit = "rad", .least = 0.01, .most = 3});
}

void add_presentation(entities::Schema& schema);

}  // namespace apsis::world
