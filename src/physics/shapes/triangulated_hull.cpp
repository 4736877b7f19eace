#include "physics/shapes/triangulated_hull.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/handle.h"

namespace apsis::physics {
namespace {

using GridPoint = glm::vec<3, int64_t>;

/// With this many cells to a side, a triple product fits in 63 bits.
constexpr double grid_cells = 1 << 20;

/// Points within this many cells of one plane are flat.
constexpr double least_thickness = 8;

int64_t grid_dot(const GridPoint& a, const GridPoint& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

GridPoint grid_cross(const GridPoint& a, const GridPoint& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

class Quickhull {
 public:
  explicit Quickhull(std::vector<GridPoint> points) : points_(std::move(points)) {}

  /// False when the points are flat.
  bool start() {
    const auto from = [&](uint32_t origin, uint32_t point) {
      return DVec3(points_[point] - points_[origin]);
    };
    const uint32_t a = best_point([&](uint32_t point) { return length_squared(from(0, point)); });
    const uint32_t b = best_point([&](uint32_t point) { return length_squared(from(a, point)); });
    const uint32_t c = best_point(
        [&](uint32_t point) { return length_squared(cross(from(a, b), from(a, point))); });
    const DVec3 normal = cross(from(a, b), from(a, c));
    const auto height = [&](uint32_t point) { return std::abs(dot(normal, from(a, point))); };
    const uint32_t apex = best_point(height);
    if (height(apex) <= least_thickness * length(normal)) {
      return false;
    }
    // A triangle with two faces, which the apex then blows up into a tetrahedron.
    add_facet({a, b, c}, {1, 1, 1});
    add_facet({a, c, b}, {0, 0, 0});
    for (uint32_t point = 0; point < points_.size(); ++point) {
      orphans_.push_back(point);
    }
    add_point(apex, height_above(0, apex) > 0 ? 0 : 1, 0);
    return true;
  }

  void finish() {
    for (uint32_t index = 0; index < facets_.size(); ++index) {
      if (!facets_[index].outside.empty()) {
        const uint32_t apex = std::ranges::max(
            facets_[index].outside, {}, [&](uint32_t point) { return height_above(index, point); });
        add_point(apex, index, static_cast<uint32_t>(facets_.size()));
      }
    }
  }

  std::vector<TriangulatedHull::Triangle> triangles() const {
    std::vector<TriangulatedHull::Triangle> triangles;
    std::vector<uint32_t> renumbered;
    for (const Facet& facet : facets_) {
      renumbered.push_back(static_cast<uint32_t>(triangles.size()));
      if (!facet.is_buried) {
        triangles.push_back({facet.corners, facet.neighbours, DVec3(facet.normal)});
      }
    }
    for (auto& triangle : triangles) {
      for (uint32_t& neighbour : triangle.neighbours) {
        neighbour = renumbered[neighbour];
      }
    }
    return triangles;
  }

 private:
  using Three = std::array<uint32_t, 3>;

  struct Facet {
    Three corners;
    Three neighbours;
    GridPoint normal;
    std::vector<uint32_t> outside;
    bool is_buried = false;
  };

  template <typename Score>
  uint32_t best_point(Score score) const {
    uint32_t best = 0;
    for (uint32_t point = 1; point < points_.size(); ++point) {
      best = score(point) > score(best) ? point : best;
    }
    return best;
  }

  int64_t height_above(uint32_t facet, uint32_t point) const {
    return grid_dot(facets_[facet].normal, points_[point] - points_[facets_[facet].corners[0]]);
  }

  void add_facet(const Three& corners, const Three& neighbours) {
    const GridPoint& origin = points_[corners[0]];
    facets_.push_back({corners, neighbours,
                       grid_cross(points_[corners[1]] - origin, points_[corners[2]] - origin)});
  }

  /// Buries the facets that `apex` sees, starting from `seen`, and roofs the hole from `apex`.
  /// Their outside points go to the facets from `first_heir` on.
  void add_point(uint32_t apex, uint32_t seen, uint32_t first_heir) {
    std::map<uint32_t, uint32_t> roof_starting_at;
    facets_[seen].is_buried = true;
    for (std::vector pending{seen}; !pending.empty();) {
      const Facet buried = std::move(facets_[pending.back()]);
      pending.pop_back();
      orphans_.insert(orphans_.end(), buried.outside.begin(), buried.outside.end());
      for (size_t side = 0; side < 3; ++side) {
        const uint32_t next = buried.neighbours[side];
        if (height_above(next, apex) <= 0) {
          const uint32_t tail = buried.corners[side];
          const uint32_t head = buried.corners[(side + 1) % 3];
          const auto roof = static_cast<uint32_t>(facets_.size());
          const Three& corners = facets_[next].corners;
          facets_[next].neighbours[std::ranges::find(corners, head) - corners.begin()] = roof;
          roof_starting_at[tail] = roof;
          add_facet({tail, head, apex}, {next, no_index, no_index});
        } else if (!std::exchange(facets_[next].is_buried, true)) {
          pending.push_back(next);
        }
      }
    }
    for (const auto& [tail, roof] : roof_starting_at) {
      const uint32_t next = roof_starting_at.at(facets_[roof].corners[1]);
      facets_[roof].neighbours[1] = next;
      facets_[next].neighbours[2] = roof;
    }
    adopt_orphans(first_heir);
  }

  void adopt_orphans(uint32_t first_heir) {
    for (const uint32_t point : orphans_) {
      for (uint32_t heir = first_heir; heir < facets_.size(); ++heir) {
        if (!facets_[heir].is_buried && height_above(heir, point) > 0) {
          facets_[heir].outside.push_back(point);
          break;
        }
      }
    }
    orphans_.clear();
  }

  std::vector<GridPoint> points_;
  std::vector<Facet> facets_;
  std::vector<uint32_t> orphans_;
};

}  // namespace

Result<TriangulatedHull> triangulate_hull(std::span<const Vec3> points) {
  if (points.size() < 4) {
    return failure("a hull needs at least 4 points, not {}", points.size());
  }
  DVec3 low(points[0]);
  DVec3 high = low;
  for (const Vec3& point : points) {
    low = min(low, DVec3(point));
    high = max(high, DVec3(point));
  }
  const double size = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  const double scale = size > 0 ? grid_cells / size : 0;
  std::vector<GridPoint> snapped;
  for (const Vec3& point : points) {
    snapped.emplace_back((DVec3(point) - low) * scale + 0.5);
  }
  Quickhull quickhull(std::move(snapped));
  if (!quickhull.start()) {
    return failure("the hull is flat: its points lie in one plane, so it has no volume");
  }
  quickhull.finish();
  return TriangulatedHull{quickhull.triangles(), size};
}

}  // namespace apsis::physics
