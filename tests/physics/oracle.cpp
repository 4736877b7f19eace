#include "physics/oracle.h"

#include <algorithm>
#include <vector>

namespace apsis::physics {
namespace {

struct Core {
  Core(const Geometry& geometry, const Pose& pose) {
    if (geometry.is_round()) {
      vertices = {pose.to_outer(DVec3(geometry.half_extents)),
                  pose.to_outer(-DVec3(geometry.half_extents))};
      edges.emplace_back(vertices[0], vertices[1]);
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
    return height;
  }

  std::vector<DVec3> vertices;
  std::vector<std::pair<DVec3, DVec3>> edges;
  std::vector<DVec3> normals;
};

void add_directions(const Core& one, const Core& other, std::vector<DVec3>& directions) {
  directions.insert(directions.end(), one.normals.begin(), one.normals.end());
  for (const auto& [tail, head] : one.edges) {
    for (const DVec3& vertex : other.vertices) {
      directions.push_back(reject(vertex - tail, direction_or(head - tail, DVec3(0))));
    }
  }
}

}  // namespace

double gap_along(const Geometry& a, const Geometry& b, const Pose& pose, const DVec3& direction) {
  return -Core(b, pose).highest(-direction) - Core(a, {}).highest(direction) - a.radius - b.radius;
}

double signed_distance(const Geometry& a, const Geometry& b, const Pose& pose) {
  const Core first(a, {});
  const Core second(b, pose);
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
