#pragma once

#include <cstdint>
#include <variant>

#include "base/handle.h"
#include "base/pose.h"

namespace apsis::render {

using MeshId = Handle<struct MeshTag>;
using ObjectId = Handle<struct ObjectTag>;

/// Round to within a pixel at any size and from any distance.
struct Sphere {
  float radius = 0.5F;
};

struct Box {
  Vec3 half_extents{0.5F};
};

/// Lies along y. `half_height` is that of the straight part.
struct Capsule {
  float radius = 0.5F;
  float half_height = 0.5F;
};

/// Lies along y.
struct Cylinder {
  float radius = 0.5F;
  float half_height = 0.5F;
};

using Form = std::variant<Sphere, Box, Capsule, Cylinder, MeshId>;

/// Markings that are fixed to an object, and so show how it moves. They need no texture.
enum class Pattern : uint8_t { plain, mottled, planks, checker };
inline constexpr int pattern_count = 4;

/// Colours here, as everywhere in `render`, are linear RGB.
struct Material {
  Vec3 color{0.5F};

  /// The pattern's second colour.
  Vec3 accent{0.35F};

  Pattern pattern = Pattern::plain;

  /// The width of a patch, plank or square, in metres.
  float pattern_size = 1;

  /// From 0, polished, to 1, matt.
  float roughness = 0.8F;

  /// The light it gives off, as a multiple of its colour. It lights nothing else.
  float glow = 0;
};

struct Object {
  Form form;
  Pose pose;
  Material material;

  /// An object that is not visible still casts its shadow.
  bool visible = true;
  bool casts_shadow = true;
};

}  // namespace apsis::render
