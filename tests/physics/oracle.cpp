#include "physics/oracle.h"

#include <algorithm>
#include <vector>

#include "physics/shapes/compound.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {
namespace {

struct Core {
  Core(const Geometry& geometry, const Pose& pose) {
    if (geometry.is_round()) {
      vertices = {pose.to_outer(DVec3(geometry.half_extents)),
                  pose.to_outer(-DVec3(geometry.half_extents))};
      edges.emplace_back(vertices[0], vertices[1]);
    }
    if (geometry.kind == ShapeKind::cylinder) {
      axis = pose.rotation * DVec3(0, 1, 0);
      disc_radius = geometry.half_extents.x;
      vertices = {pose.position + axis * double{geometry.half_extents.y},
                  pose.position - axis * double{geometry.half_extents.y}};
    }
    for (const Vec3& vertex : geometry.hull.vertices) {
      vertices.push_back(pose.to_outer(DVec3(vertex)));
    }
    for (const Hull::Edge& edge : geometry.hull.edges) {
      edges.emplace_back(vertices[edge.tail], vertices[edge.head]);
    }
    for (const Hull::Face& face : geometry.hull.faces) {
      normals.push_back(pose.rotation * DVec3(face.normal));
    }
  }

  double highest(const DVec3& direction) const {
    double height = -1e300;
    for (const DVec3& vertex : vertices) {
      height = std::max(height, dot(vertex, direction));
    }
    return height + (disc_radius > 0 ? disc_radius * length(cross(axis, direction)) : 0);
  }

  std::vector<DVec3> vertices;
  std::vector<std::pair<DVec3, DVec3>> edges;
  std::vector<DVec3> normals;

  /// A cylinder is a disc that is swept between its two vertices.
  DVec3 axis{0};
  double disc_radius = 0;
};

void add_directions(const Core& one, const Core& other, std::vector<DVec3>& directions) {
  directions.insert(directions.end(), one.normals.begin(), one.normals.end());
  for (const auto& [tail, head] : one.edges) {
    for (const DVec3& vertex : other.vertices) {
      directions.push_back(reject(vertex - tail, direction_or(head - tail, DVec3(0))));
    }
  }
}

/// Where `value` is greatest from `low` to `high`, if it has one peak there, and that value.
template <typename Value>
std::pair<double, double> peak_of(double low, double high, const Value& value) {
  constexpr double golden = 0.381966;
  double best = low + golden * (high - low);
  double greatest = value(best);
  for (int step = 0; step < 28; ++step) {
    const double next = best + golden * (best - low < high - best ? high - best : low - best);
    if (const double found = value(next); found > greatest) {
      (next > best ? low : high) = best;
      best = next;
      greatest = found;
    } else {
      (next > best ? high : low) = next;
    }
  }
  return {best, greatest};
}

/// Curved rims have no finite set of directions, so this climbs from the best of an even spread.
double greatest_gap_by_search(const Core& first, const Core& second) {
  const auto gap = [&](const DVec3& direction) {
    return (-second.highest(-direction) - first.highest(direction)) / length(direction);
  };
  constexpr int spread = 300;
  std::vector<std::pair<double, DVec3>> starts;
  for (int index = 0; index < spread; ++index) {
    const double y = (2 * index + 1.0) / spread - 1;
    const DVec3 direction =
        DVec3(std::cos(2.39996 * index), 0, std::sin(2.39996 * index)) * std::sqrt(1 - y * y) +
        DVec3(0, y, 0);
    starts.emplace_back(-gap(direction), direction);
  }
  std::ranges::sort(starts, {}, &std::pair<double, DVec3>::first);
  double best = -1e300;
  for (size_t start = 0; start < 12; ++start) {
    DVec3 direction = starts[start].second;
    bool is_on_rim = true;
    for (int climb = 0; climb < 8 && is_on_rim; ++climb) {
      const DVec3 u = perpendicular(direction) * 0.3;
      const DVec3 v = cross(direction, u);
      const auto along_v = [&](double x) {
        return peak_of(-1, 1, [&](double y) { return gap(direction + u * x + v * y); });
      };
      const double x = peak_of(-1, 1, [&](double each) { return along_v(each).second; }).first;
      const auto [y, found] = along_v(x);
      best = std::max(best, found);
      direction = normalize(direction + u * x + v * y);
      is_on_rim = std::max(std::abs(x), std::abs(y)) > 0.99;
    }
    // Shapes that are apart have only one peak.
    if (best > 0 && !is_on_rim) {
      break;
    }
  }
  return best;
}

double distance_from_cylinder(const Geometry& cylinder, const DVec3& point) {
  const DVec2 beyond(length(DVec2(point.x, point.z)) - cylinder.half_extents.x,
                     std::abs(point.y) - cylinder.half_extents.y);
  return length(max(beyond, 0.0)) + std::min(std::max(beyond.x, beyond.y), 0.0);
}

/// The least of `measure(piece, pose)` over the pieces or triangles of a shape.
template <typename Measure>
double least_over_pieces(const Geometry& whole, const Measure& measure) {
  double least = 1e300;
  if (whole.compound) {
    for (const Compound::Piece& piece : whole.compound->pieces) {
      least = std::min(least, measure(piece.shape.geometry(), piece.pose));
    }
    return least;
  }
  whole.mesh->for_each([&](uint32_t /*index*/, const Triangle& triangle) {
    Geometry flat{.kind = ShapeKind::hull};
    flat.hull.vertices.assign(triangle.corners.begin(), triangle.corners.end());
    flat.hull.edges = {{0, 1}, {1, 2}, {2, 0}};
    flat.hull.faces = {{Vec3(normalize(triangle.area_normal()))}};
    least = std::min(least, measure(flat, whole.mesh->pose()));
  });
  return least;
}

}  // namespace

double gap_along(const Geometry& a, const Geometry& b, const Pose& pose, const DVec3& direction) {
  return -Core(b, pose).highest(-direction) - Core(a, {}).highest(direction) - a.radius - b.radius;
}

double signed_distance(const Geometry& a, const Geometry& b, const Pose& pose) {
  if (!a.is_convex()) {
    return least_over_pieces(a, [&](const Geometry& piece, const Pose& place) {
      return signed_distance(piece, b, place.to_local(pose));
    });
  }
  if (!b.is_convex()) {
    return signed_distance(b, a, pose.inverse());
  }
  if (a.kind == ShapeKind::cylinder && b.kind == ShapeKind::sphere) {
    return distance_from_cylinder(a, pose.position) - b.radius;
  }
  const Core first(a, {});
  const Core second(b, pose);
  if (a.kind == ShapeKind::cylinder || b.kind == ShapeKind::cylinder) {
    return greatest_gap_by_search(first, second) - a.radius - b.radius;
  }
  std::vector<DVec3> directions;
  add_directions(first, second, directions);
  add_directions(second, first, directions);
  for (const DVec3& one : first.vertices) {
    for (const DVec3& other : second.vertices) {
      directions.push_back(other - one);
    }
  }
  for (const auto& [tail, head] : first.edges) {
    for (const auto& [other_tail, other_head] : second.edges) {
      directions.push_back(cross(head - tail, other_head - other_tail));
    }
  }
  double best = -1e300;
  for (const DVec3& direction : directions) {
    for (const double sign : {-1.0, 1.0}) {
      const DVec3 unit = direction_or(direction, DVec3(1, 0, 0)) * sign;
      best = std::max(best, -second.highest(-unit) - first.highest(unit));
    }
  }
  return best - a.radius - b.radius;
}

}  // namespace apsis::physics
