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
  return Record<ColliderMesh>("collider", "The entity's collider, or a figure for a character.");
}

enum class Pattern : uint8_t { plain, mottled, planks, checker };

inline Type describe(Of<Pattern> /*type*/) {
  return describe_enum<Pattern>({{"plain", "One colour."},
                                 {"mottled", "Patches, as of grass or stone."},
                                 {"planks", "Boards in a frame, for boxes."},
                                 {"checker", "Squares."}});
}

struct Model {
  space::ShapeOr<ColliderMesh> mesh;
  Color color = Color::from_hex(0xCCCCCC);
  Pattern pattern = Pattern::plain;
  std::optional<Color> accent;
  float pattern_size = 1;
  float roughness = 0.8F;
  float glow = 0;
  bool visible = true;
};

inline Type describe(Of<Model> /*type*/) {
  return Record<Model>("model", "How an entity looks. A collider with none gets a stock look.")
      .field("mesh", &Model::mesh, "What is drawn.")
      .field("color", &Model::color, "Of its surface.")
      .field("pattern", &Model::pattern, "Markings that move with it.")
      .field("accent", &Model::accent, "The pattern's second colour; a darker `color` if omitted.")
      .field("pattern_size", &Model::pattern_size, "The width of a patch, board or square.",
             {.unit = "m", .least = 1e-4, .most = 1e7})
      .field("roughness", &Model::roughness, "From polished to matt.", {.least = 0, .most = 1})
      .field("glow", &Model::glow, "The light that it gives off, as a multiple of its colour.",
             {.least = 0, .most = 1000})
      .field("visible", &Model::visible, "Whether it is drawn at all.");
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
  Color ambient = Color::from_hex(0x8C9BB4);
  float stars = 0;
};

inline Type describe(Of<Sky> /*type*/) {
  return Record<Sky>("sky", "The backdrop of the whole scene.")
      .field("zenith", &Sky::zenith, "The colour overhead.")
      .field("horizon", &Sky::horizon, "The colour at the horizon.")
      .field("ambient", &Sky::ambient, "The colour of a white floor in the shade.")
      .field("stars", &Sky::stars, "How bright the stars are; 0 for none.",
             {.least = 0, .most = 1000});
}

struct Halo {
  double radius = 1;
  double height = 1;
  Color color = Color::from_hex(0x5A9BE6);
};

inline Type describe(Of<Halo> /*type*/) {
  const Rules length{.unit = "m", .least = 1e-4, .most = 1e9, .required = true};
  return Record<Halo>("halo", "The glow of air round a planet that is centred on the entity.")
      .field("radius", &Halo::radius, "That of the ground.", length)
      .field("height", &Halo::height, "The climb over which it fades by a factor of e.", length)
      .field("color", &Halo::color, "By day, at the ground.");
}

struct Camera {
  float field_of_view = 1.1F;
  bool active = true;
};

inline Type describe(Of<Camera> /*type*/) {
  return Record<Camera>("camera", "Shows the scene from the entity, looking along its -z.")
      .field("field_of_view", &Camera::field_of_view, "From the bottom of the picture to the top.",
             {.unit = "rad", .least = 0.01, .most = 3})
      .field("active", &Camera::active, "The game opens on the first camera that is active.");
}

void add_presentation(entities::Schema& schema);

}  // namespace apsis::world
