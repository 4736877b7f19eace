#pragma once

#include <array>
#include <bit>
#include <limits>

#include "physics/collide/convex.h"

namespace apsis::physics {

/// Up to four differences between a point of B and a point of A, and the point of their hull that
/// is nearest the origin. It keeps only those that this point needs.
class Simplex {
 public:
  struct Vertex {
    /// The difference that is least along `direction`.
    static Vertex against(const DVec3& direction, const Convex& a, const Convex& b) {
      const DVec3 on_a = a.support(direction);
      return {b.support(-direction) - on_a, on_a};
    }

    DVec3 difference;
    DVec3 on_a;
  };

  explicit Simplex(const Vertex& first) : blend_(corner(0, first.difference)) {
    vertices_[0] = first;
  }

  const DVec3& nearest() const { return blend_.nearest; }

  /// The point of A that gives it.
  DVec3 on_a() const {
    DVec3 sum(0);
    for (size_t index = 0; index < blend_.count; ++index) {
      sum += vertices_[blend_.used[index]].on_a * blend_.weights[index];
    }
    return sum / (blend_.weights[0] + blend_.weights[1] + blend_.weights[2]);
  }

  /// Moves B. The nearest point is out of date until the next `add`.
  void shift(const DVec3& offset) {
    for (size_t index = 0; index < blend_.count; ++index) {
      vertices_[blend_.used[index]].difference += offset;
    }
  }

  /// Takes in a vertex, unless the result would be no nearer than the root of `to_beat`.
  bool add(const Vertex& vertex, double to_beat = std::numeric_limits<double>::infinity()) {
    const auto [a, b, c] = blend_.used;
    uint8_t free = 0;
    while (free == a || free == b || free == c) {
      ++free;
    }
    vertices_[free] = vertex;
    Blend next;
    if (blend_.count == 3) {
      next = tetrahedron(free);
    } else {
      next = blend_.count == 1 ? segment(a, free) : triangle(a, b, free);
    }
    if (length_squared(next.nearest) >= to_beat) {
      return false;
    }
    blend_ = next;
    return true;
  }

 private:
  /// A point as a weighted mean of up to three vertices.
  struct Blend {
    DVec3 nearest;
    std::array<double, 3> weights;
    std::array<uint8_t, 3> used;
    uint8_t count;
  };

  static Blend corner(uint8_t a, const DVec3& point) { return {point, {1, 0, 0}, {a, a, a}, 1}; }

  /// The first of the nearest of `blend(index)`, over the bits that are set. Most often one is.
  template <typename Make>
  static Blend nearest_of(uint32_t bits, const Make& blend) {
    Blend best = blend(std::countr_zero(bits));
    for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
      if (const Blend other = blend(std::countr_zero(bits));
          length_squared(other.nearest) < length_squared(best.nearest)) {
        best = other;
      }
    }
    return best;
  }

  const DVec3& at(uint8_t index) const { return vertices_[index].difference; }

  Blend segment(uint8_t a, uint8_t b) const {
    const DVec3 along = at(b) - at(a);
    const double past_a = -dot(at(a), along);
    const double squared = length_squared(along);
    if (past_a <= 0 || past_a >= squared) {
      const uint8_t end = past_a <= 0 ? a : b;
      return corner(end, at(end));
    }
    return {at(a) + along * (past_a / squared), {squared - past_a, past_a, 0}, {a, b, b}, 2};
  }

  Blend triangle(uint8_t a, uint8_t b, uint8_t c) const {
    const DVec3 normal = cross(at(b) - at(a), at(c) - at(a));
    const std::array ring{b, c, a, b};
    std::array<double, 3> areas;
    uint32_t outside = 0;
    for (uint32_t side = 0; side < 3; ++side) {
      const DVec3& tail = at(ring[side]);
      areas[side] = dot(normal, cross(tail, at(ring[side + 1]) - tail));
      outside |= static_cast<uint32_t>(areas[side] <= 0) << side;
    }
    if (outside == 0) {
      return {normal * (dot(normal, at(a)) / length_squared(normal)), areas, {a, b, c}, 3};
    }
    return nearest_of(outside, [&](int side) { return segment(ring[side], ring[side + 1]); });
  }

  Blend tetrahedron(uint8_t apex) const {
    const auto [a, b, c] = blend_.used;
    // The last of each is the corner opposite.
    const std::array<std::array<uint8_t, 4>, 4> faces{
        {{apex, b, c, a}, {apex, c, a, b}, {apex, a, b, c}, {a, b, c, apex}}};
    uint32_t outside = 0;
    for (uint32_t face = 0; face < 4; ++face) {
      const DVec3& first = at(faces[face][0]);
      const DVec3 normal = cross(at(faces[face][1]) - first, at(faces[face][2]) - first);
      const double sides = dot(normal, first) * dot(normal, at(faces[face][3]) - first);
      outside |= static_cast<uint32_t>(sides >= 0) << face;
    }
    if (outside == 0) {
      return {DVec3(0), blend_.weights, blend_.used, 3};
    }
    return nearest_of(outside, [&](int face) {
      return triangle(faces[face][0], faces[face][1], faces[face][2]);
    });
  }

  std::array<Vertex, 4> vertices_;
  Blend blend_;
};

}  // namespace apsis::physics
