#include "physics/collide/distance.h"

#include <array>
#include <limits>

namespace apsis::physics {
namespace {

/// A point of B minus a point of A.
struct Vertex {
  DVec3 difference;
  DVec3 on_a;
};

/// Up to four vertices, with the weights that give their hull's point nearest the origin.
struct Simplex {
  std::array<Vertex, 4> vertices;
  std::array<double, 4> weights;
  size_t count;
  DVec3 nearest;
};

Simplex simplex_of(const Vertex& a) {
  return {{a}, {1}, 1, a.difference};
}

Simplex simplex_of(const Vertex& a, const Vertex& b) {
  const DVec3 along = b.difference - a.difference;
  const double past_a = -dot(a.difference, along);
  const double squared = length_squared(along);
  if (past_a <= 0 || past_a >= squared) {
    return simplex_of(past_a <= 0 ? a : b);
  }
  const double weight = past_a / squared;
  return {{a, b}, {1 - weight, weight}, 2, a.difference + along * weight};
}

/// The nearest of those offered.
struct Nearest {
  void offer(const Simplex& candidate) {
    if (const double value = length_squared(candidate.nearest); value < squared) {
      squared = value;
      simplex = candidate;
    }
  }

  Simplex simplex{};
  double squared = std::numeric_limits<double>::infinity();
};

Simplex simplex_of(const Vertex& a, const Vertex& b, const Vertex& c) {
  const std::array corners{&a, &b, &c};
  const DVec3 normal = cross(b.difference - a.difference, c.difference - a.difference);
  std::array<double, 3> areas{};
  Nearest side;
  for (size_t index = 0; index < 3; ++index) {
    const Vertex& tail = *corners[(index + 1) % 3];
    const Vertex& head = *corners[(index + 2) % 3];
    areas[index] = dot(normal, cross(tail.difference, head.difference - tail.difference));
    if (areas[index] <= 0) {
      side.offer(simplex_of(tail, head));
    }
  }
  if (side.simplex.count > 0) {
    return side.simplex;
  }
  const double scale = 1 / (areas[0] + areas[1] + areas[2]);
  return {{a, b, c},
          {areas[0] * scale, areas[1] * scale, areas[2] * scale},
          3,
          normal * (dot(normal, a.difference) / length_squared(normal))};
}

/// `apex` is on the origin's side of `base`.
Simplex simplex_of(const Simplex& base, const Vertex& apex) {
  Nearest face;
  for (size_t index = 0; index < 3; ++index) {
    const Vertex& b = base.vertices[(index + 1) % 3];
    const Vertex& c = base.vertices[(index + 2) % 3];
    const DVec3 normal = cross(b.difference - apex.difference, c.difference - apex.difference);
    const double inside = dot(normal, base.vertices[index].difference - apex.difference);
    if (dot(normal, apex.difference) * inside >= 0) {
      face.offer(simplex_of(apex, b, c));
    }
  }
  // With no face towards it, the origin is inside and `nearest` is zero.
  return face.simplex;
}

Simplex grown(const Simplex& simplex, const Vertex& vertex) {
  switch (simplex.count) {
    case 1:
      return simplex_of(simplex.vertices[0], vertex);
    case 2:
      return simplex_of(simplex.vertices[0], simplex.vertices[1], vertex);
    default:
      return simplex_of(simplex, vertex);
  }
}

}  // namespace

CoreDistance core_distance(const Convex& a, const Convex& b) {
  constexpr int most_iterations = 64;
  constexpr double touching_squared = 1e-18;
  const auto vertex_against = [&](const DVec3& direction) {
    const DVec3 on_a = a.support(direction);
    return Vertex{b.support(-direction) - on_a, on_a};
  };

  Simplex simplex = simplex_of(vertex_against(b.position - a.position));
  double squared = length_squared(simplex.nearest);
  for (int iteration = 0; iteration < most_iterations && squared > touching_squared; ++iteration) {
    const Vertex vertex = vertex_against(simplex.nearest);
    if (dot(vertex.difference, simplex.nearest) >= squared * (1 - 1e-9)) {
      break;
    }
    const Simplex next = grown(simplex, vertex);
    if (length_squared(next.nearest) >= squared) {
      break;
    }
    simplex = next;
    squared = length_squared(next.nearest);
  }

  CoreDistance result;
  for (size_t index = 0; index < simplex.count; ++index) {
    result.on_a += simplex.vertices[index].on_a * simplex.weights[index];
  }
  if (squared > touching_squared) {
    result.distance = std::sqrt(squared);
    result.normal = simplex.nearest / result.distance;
  }
  return result;
}

}  // namespace apsis::physics
