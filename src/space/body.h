#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/body.h"
#include "space/lock.h"
#include "space/shapes.h"

namespace apsis::space {

inline constexpr std::string_view default_layer = "default";

/// Counting the default.
inline constexpr size_t most_layers = 32;

struct Collider : physics::Material {
  Shape shape;
  float density = 1000;
  bool sensor = false;
  std::string layer{default_layer};
  std::optional<std::vector<std::string>> collides_with;
};

inline Type describe(Of<Collider> /*type*/) {
  Record<Collider> record("collider", "Makes an entity solid. With no `body`, it is static.");
  record.field("shape", &Collider::shape, "Its form.", {.required = true});
  return add_material_fields(record)
      .field("density", &Collider::density, "Gives a dynamic body its mass.",
             {.unit = "kg/m³", .least = 1e-6, .most = 1e9})
      .field("sensor", &Collider::sensor, "It pushes nothing, and reports what enters and leaves.")
      .field("layer", &Collider::layer, "The layer that it is in. Any name will do.")
      .field("collides_with", &Collider::collides_with,
             "The layers that it meets; all if omitted. Each of a pair must meet the other.");
}

enum class Motion : uint8_t { dynamic, kinematic };

inline Type describe(Of<Motion> /*type*/) {
  return describe_enum<Motion>(
      {{"dynamic", "Moved by gravity, contacts and joints."},
       {"kinematic", "Keeps its velocity and spin in its frame, whatever it meets."}});
}

struct Body {
  Motion motion = Motion::dynamic;
  std::optional<float> mass;
  DVec3 velocity{0};
  DVec3 angular_velocity{0};
  float linear_damping = 0;
  float angular_damping = 0;
  std::optional<Plane> plane;
};

inline Type describe(Of<Body> /*type*/) {
  const Rules damping{.unit = "1/s", .least = 0, .most = 1e6};
  return Record<Body>("body", "Lets an entity move.")
      .field("motion", &Body::motion, "What moves it.")
      .field("mass", &Body::mass,
             "That of its collider and its parts together, overriding their densities. With none "
             "of these, it is 1 kg.",
             {.unit = "kg", .least = 1e-9, .most = 1e24})
      .field("velocity", &Body::velocity, "Of its centre of mass, at the start.",
             {.unit = "m/s", .least = -1e6, .most = 1e6, .initial = true})
      .field("angular_velocity", &Body::angular_velocity,
             "At the start, in the same axes as `velocity`.",
             {.unit = "rad/s", .least = -1e4, .most = 1e4, .initial = true})
      .field("linear_damping", &Body::linear_damping,
             "The rate at which a dynamic body comes to rest in its frame.", damping)
      .field("angular_damping", &Body::angular_damping,
             "The rate at which a dynamic body's spin decays.", damping)
      .field("plane", &Body::plane,
             "Keeps a dynamic body in a plane through it, turning only about the normal. Give "
             "that normal, in the axes of `velocity`, or the plane's name.",
             {.least = -1e15, .most = 1e15});
}

}  // namespace apsis::space
