// Cuts a solid by planes, always the piece whose hull adds the most to it, and always where the
// hulls of its halves add the least.

#include <algorithm>
#include <glm/matrix.hpp>

#include "physics/shapes/triangle_mesh.h"
#include "physics/shapes/triangulated_hull.h"

namespace apsis::physics {
namespace {

/// A hull with more corners keeps only those that are farthest along this many directions.
constexpr int most_corners = 128;

/// Besides planes across each axis, a cut is tried along this many of a piece's largest faces.
constexpr size_t faces_tried = 12;
constexpr int cuts_across = 7;

struct Plane {
  double height_of(const DVec3& point) const { return dot(normal, point) - offset; }
  Plane flipped() const { return {-normal, -offset}; }

  DVec3 normal;
  double offset;
};

struct Facet {
  DVec3 area_normal() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }

  std::array<DVec3, 3> corners;

  /// Facets that close a cut are fans whose overlaps cancel, so they are good only for the volume.
  bool is_surface;
};

/// The part of the solid that is below some planes.
struct Piece {
  std::vector<Facet> facets;
  std::vector<Plane> planes;
  std::vector<Vec3> corners;
  double volume = 0;

  /// The volume that its hull adds.
  double excess = 0;
};

std::vector<Vec3> outermost(const std::vector<Vec3>& points) {
  if (points.size() <= most_corners) {
    return points;
  }
  static const std::vector<Vec3> directions = [] {
    std::vector<Vec3> spiral;
    for (int index = 0; index < most_corners; ++index) {
      const double y = (2 * index + 1.0) / most_corners - 1;
      const double ring = std::sqrt(1 - y * y);
      const double angle = index * pi * (3 - std::sqrt(5.0));
      spiral.emplace_back(ring * cosine(angle), y, ring * sine(angle));
    }
    return spiral;
  }();
  const Hull cloud{.vertices = points};
  std::vector<Vec3> kept;
  kept.reserve(directions.size());
  for (const Vec3& direction : directions) {
    kept.push_back(points[cloud.support(direction)]);
  }
  return kept;
}

double hull_volume(const std::vector<Vec3>& points) {
  double volume = 0;
  for (const auto& triangle : triangulate_hull(points).value_or(TriangulatedHull{}).triangles) {
    const auto corner = [&](size_t index) {
      return DVec3(points[triangle.corners[index]]) - DVec3(points[0]);
    };
    volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
  }
  return volume;
}

Bounds bounds_around(const std::vector<Vec3>& points) {
  Bounds bounds;
  for (const Vec3& point : points) {
    bounds = bounds.merged({point, point});
  }
  return bounds;
}

/// No one cut takes much from the excess of a ring, but one across it makes the next cuts pay. So
/// an excess counts for more in a longer piece.
double cost_of(const Piece& piece) {
  return std::max(piece.excess, 1e-3 * piece.volume) *
         length_squared(bounds_around(piece.corners).size());
}

class Cutter {
 public:
  explicit Cutter(const TriangleMesh& mesh)
      : mesh_(mesh), rounding_(1e-6 * length(max(-mesh.bounds().low, mesh.bounds().high))) {}

  Piece whole() const {
    Piece piece;
    mesh_.for_each([&](uint32_t /*index*/, const Triangle& triangle) {
      piece.facets.push_back({{triangle.corner(0), triangle.corner(1), triangle.corner(2)}, true});
    });
    find_corners(piece);
    weigh(piece, piece.corners);
    return piece;
  }

  /// Nothing if no cut leaves two solids.
  std::optional<std::array<Piece, 2>> halves_of(const Piece& piece) const {
    std::optional<std::array<Piece, 2>> best;
    double least = std::numeric_limits<double>::infinity();
    for (const Plane& plane : cuts_of(piece)) {
      std::array halves{below(piece, plane), below(piece, plane.flipped())};
      const double cost = cost_of(halves[0]) + cost_of(halves[1]);
      if (cost < least && std::min(halves[0].volume, halves[1].volume) > 1e-3 * piece.volume) {
        least = cost;
        best = std::move(halves);
      }
    }
    for (size_t side = 0; best && side < 2; ++side) {
      weigh((*best)[side], (*best)[side].corners);
    }
    return best;
  }

 private:
  std::vector<Plane> cuts_of(const Piece& piece) const {
    const std::vector<Vec3> outer = outermost(piece.corners);
    std::vector<std::pair<double, size_t>> by_area;
    for (size_t index = 0; index < piece.facets.size(); ++index) {
      if (const double area = length(piece.facets[index].area_normal());
          piece.facets[index].is_surface && area > rounding_ * rounding_) {
        by_area.emplace_back(-area, index);
      }
    }
    std::ranges::sort(by_area);
    std::vector<Plane> cuts;
    for (size_t rank = 0; rank < by_area.size() && cuts.size() < faces_tried; ++rank) {
      const Facet& facet = piece.facets[by_area[rank].second];
      const DVec3 normal = normalize(facet.area_normal());
      const Plane plane{normal, dot(normal, facet.corners[0])};
      const auto is_above = [&](const Vec3& point) {
        return plane.height_of(DVec3(point)) > 100 * rounding_;
      };
      const auto is_same = [&](const Plane& other) {
        return dot(other.normal, normal) > 0.9999 &&
               std::abs(other.height_of(facet.corners[0])) < 100 * rounding_;
      };
      if (std::ranges::none_of(cuts, is_same) && std::ranges::any_of(outer, is_above)) {
        cuts.push_back(plane);
      }
    }
    const Bounds bounds = bounds_around(outer);
    for (int axis = 0; axis < 3; ++axis) {
      for (int cut = 1; cut <= cuts_across; ++cut) {
        cuts.push_back(
            {DMat3(1)[axis], bounds.low[axis] + bounds.size()[axis] * (cut / (cuts_across + 1.0))});
      }
    }
    return cuts;
  }

  /// Its excess is only an estimate.
  Piece below(const Piece& piece, const Plane& plane) const {
    Piece half{.planes = piece.planes};
    half.planes.push_back(plane);
    const DVec3 first(piece.corners[0]);
    const DVec3 hub = first - plane.normal * plane.height_of(first);
    for (const Facet& facet : piece.facets) {
      clip(facet, plane, hub, half.facets);
    }
    find_corners(half);
    weigh(half, outermost(half.corners));
    return half;
  }

  /// Appends what is below `plane`, and joins each side that lies in it to `hub`.
  void clip(const Facet& facet, const Plane& plane, const DVec3& hub,
            std::vector<Facet>& kept) const {
    std::array<double, 3> heights{};
    std::ranges::transform(facet.corners, heights.begin(), [&](const DVec3& corner) {
      return std::abs(plane.height_of(corner)) > rounding_ ? plane.height_of(corner) : 0;
    });
    if (std::ranges::min(heights) >= 0) {
      return;
    }
    std::array<DVec3, 4> corners{};
    std::array<bool, 4> is_in_plane{};
    size_t count = 0;
    for (size_t tail = 2, head = 0; head < 3; tail = head++) {
      if (heights[tail] * heights[head] < 0) {
        is_in_plane[count] = true;
        corners[count++] = mix(facet.corners[tail], facet.corners[head],
                               heights[tail] / (heights[tail] - heights[head]));
      }
      if (heights[head] <= 0) {
        is_in_plane[count] = heights[head] == 0;
        corners[count++] = facet.corners[head];
      }
    }
    for (size_t tail = count - 1, head = 0; head < count; tail = head++) {
      if (head >= 2) {
        kept.push_back({{corners[0], corners[tail], corners[head]}, facet.is_surface});
      }
      if (is_in_plane[tail] && is_in_plane[head]) {
        kept.push_back({{hub, corners[head], corners[tail]}, false});
      }
    }
  }

  /// Those of its surface, and those where three cuts meet inside the solid.
  void find_corners(Piece& piece) const {
    for (const Facet& facet : piece.facets) {
      for (size_t index = 0; facet.is_surface && index < 3; ++index) {
        piece.corners.emplace_back(facet.corners[index]);
      }
    }
    const std::vector<Plane>& planes = piece.planes;
    for (size_t a = 0; a < planes.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        for (size_t c = 0; c < b; ++c) {
          add_meeting(planes[a], planes[b], planes[c], piece);
        }
      }
    }
    std::ranges::sort(piece.corners, {},
                      [](const Vec3& point) { return std::tuple(point.x, point.y, point.z); });
    piece.corners.erase(std::ranges::unique(piece.corners).begin(), piece.corners.end());
  }

  void add_meeting(const Plane& a, const Plane& b, const Plane& c, Piece& piece) const {
    const DMat3 normals(a.normal, b.normal, c.normal);
    if (std::abs(determinant(normals)) < 1e-6) {
      return;
    }
    const DVec3 point = DVec3(a.offset, b.offset, c.offset) * inverse(normals);
    // A cut may run along a face of the solid, so the test is made just within the three.
    const DVec3 within = point - DVec3(10 * rounding_) * inverse(normals);
    const auto holds = [&](const Plane& plane) { return plane.height_of(within) <= 0; };
    if (std::ranges::all_of(piece.planes, holds) && mesh_.encloses(within)) {
      piece.corners.emplace_back(point);
    }
  }

  static void weigh(Piece& piece, const std::vector<Vec3>& hull_points) {
    piece.volume = 0;
    if (piece.corners.size() < 4) {
      return;
    }
    const DVec3 origin(piece.corners[0]);
    for (const Facet& facet : piece.facets) {
      piece.volume += dot(facet.corners[0] - origin, facet.area_normal()) / 6;
    }
    piece.excess = hull_volume(hull_points) - piece.volume;
  }

  const TriangleMesh& mesh_;

  /// A corner this near a plane is in it, in metres.
  double rounding_;
};

/// Joins pieces that are convex together, as are some that an early cut parted.
void rejoin(std::vector<Piece>& pieces) {
  const auto is_convex = [](const Piece& piece) { return piece.excess <= 1e-4 * piece.volume; };
  for (size_t later = pieces.size(); later-- > 1;) {
    const Piece& piece = pieces[later];
    for (Piece& other : std::span(pieces).first(is_convex(piece) ? later : 0)) {
      if (!bounds_around(other.corners).overlaps(bounds_around(piece.corners))) {
        continue;
      }
      Piece both{.corners = other.corners, .volume = other.volume + piece.volume};
      both.corners.insert(both.corners.end(), piece.corners.begin(), piece.corners.end());
      both.excess = hull_volume(both.corners) - both.volume;
      if (is_convex(both)) {
        other = std::move(both);
        pieces.erase(pieces.begin() + static_cast<ptrdiff_t>(later));
        break;
      }
    }
  }
}

std::vector<Piece> pieces_of(const TriangleMesh& mesh, size_t most_hulls, double tolerance) {
  const Cutter cutter(mesh);
  std::vector pieces{cutter.whole()};
  const double allowed = tolerance * pieces[0].volume;
  for (double excess = pieces[0].excess; excess > allowed && pieces.size() < most_hulls;) {
    Piece& worst = *std::ranges::max_element(pieces, {}, &Piece::excess);
    if (worst.excess <= 1e-6 * worst.volume) {
      break;
    }
    excess -= std::exchange(worst.excess, 0);
    if (auto halves = cutter.halves_of(worst)) {
      excess += (*halves)[0].excess + (*halves)[1].excess;
      worst = std::move((*halves)[0]);
      pieces.push_back(std::move((*halves)[1]));
    }
  }
  rejoin(pieces);
  return pieces;
}

}  // namespace

Result<Shape> Shape::decomposed(size_t most_hulls, float tolerance) const {
  if (!geometry_ || !geometry_->mesh || !geometry_->mesh->is_solid()) {
    return failure(
        "only a closed mesh can be decomposed, with its triangles anticlockwise seen from outside");
  }
  if (most_hulls < 1 || most_hulls > most_decomposed_hulls || !(tolerance >= 0)) {
    return failure(
        "a decomposition takes 1 to {} hulls and a tolerance of 0 or more, not {} and {}",
        most_decomposed_hulls, most_hulls, tolerance);
  }
  const TriangleMesh& surface = *geometry_->mesh;
  const LocalPose pose = to_floats(to_doubles(geometry_->principal).to_outer(surface.pose()));
  std::vector<Part> parts;
  for (const Piece& piece : pieces_of(surface, most_hulls, tolerance)) {
    const Result<Shape> part = hull(outermost(piece.corners));
    if (!part) {
      return failure("a piece of the mesh makes no hull: {}", part.error().message);
    }
    parts.push_back({*part, pose});
  }
  return compound(parts);
}

}  // namespace apsis::physics
