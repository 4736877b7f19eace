#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "base/description_builder.h"
#include "physics/body.h"

// The shapes that a scene can describe. To add one, describe it, give it `cook` and list it in
// `PartShape` and `ShapeOr`.

namespace apsis::space {

struct Sphere {
  Result<physics::Shape> cook() const { return physics::Shape::sphere(radius); }

  float radius = 0.5F;
};

struct Box {
  Result<physics::Shape> cook() const { return physics::Shape::box(half_extents); }

  Vec3 half_extents{0.5F};
};

struct Capsule {
  Result<physics::Shape> cook() const { return physics::Shape::capsule(radius, half_height); }

  float radius = 0.5F;
  float half_height = 0.5F;
};

struct Cylinder {
  Result<physics::Shape> cook() const { return physics::Shape::cylinder(radius, half_height); }

  float radius = 0.5F;
  float half_height = 0.5F;
};

struct Hull {
  Result<physics::Shape> cook() const;

  std::vector<Vec3> points;
  Vec3 scale{1};
};

/// Of a part, a triangle or a cell.
struct ShapeMaterial : physics::Material {};

struct Decomposition {
  int32_t most_hulls = 16;
  float tolerance = 0.02F;
};

struct Mesh {
  Result<physics::Shape> cook() const;

  std::vector<Vec3> vertices;
  std::vector<glm::ivec3> triangles;
  Vec3 scale{1};
  std::vector<ShapeMaterial> materials;
  std::vector<int32_t> triangle_materials;
  std::optional<Decomposition> decompose;
};

struct HeightField {
  Result<physics::Shape> cook() const;

  std::vector<std::vector<float>> heights;
  Vec3 scale{1};
  std::vector<ShapeMaterial> materials;
  std::vector<std::vector<int32_t>> cell_materials;
};

using PartShape = std::variant<Sphere, Box, Capsule, Cylinder, Hull, Mesh, HeightField>;

struct Part {
  PartShape shape;
  Vec3 position{0};
  DQuat rotation{1, 0, 0, 0};
  std::optional<ShapeMaterial> material;
};

struct Compound {
  Result<physics::Shape> cook() const;

  std::vector<Part> parts;
  Vec3 scale{1};
};

Type describe(Of<Sphere> type);
Type describe(Of<Box> type);
Type describe(Of<Capsule> type);
Type describe(Of<Cylinder> type);
Type describe(Of<Hull> type);
Type describe(Of<ShapeMaterial> type);
Type describe(Of<Decomposition> type);
Type describe(Of<Mesh> type);
Type describe(Of<HeightField> type);
Type describe(Of<Part> type);
Type describe(Of<Compound> type);

}  // namespace apsis::space
