#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"

namespace apsis::render {

struct Vertex {
  Vec3 position;
  Vec3 normal;
};

struct Mesh {
  /// Adds a flat, convex face whose corners run anticlockwise, seen from outside.
  void add_face(std::span<const Vec3> corners, const Vec3& normal);

  std::vector<Vertex> vertices;

  /// Three for each triangle, anticlockwise seen from outside.
  std::vector<uint32_t> indices;
};

// The primitives, which reach 1 from the origin along each axis. Round ones have `sides` sides.

Mesh box_mesh();
Mesh cylinder_mesh(int sides);

/// A sphere with no vertex at y = 0, so that its halves can be pulled apart.
Mesh capsule_mesh(int sides);

/// Faces +y. It is made of rings, so that it can be bent over a sphere.
Mesh disc_mesh(int sides, int rings);

}  // namespace apsis::render
