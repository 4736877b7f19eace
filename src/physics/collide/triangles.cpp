// A triangle that has the visitor's lowest point over it gives a face contact. Its plane then keeps
// the visitor from all that lies below, so most other triangles need no more thought. The rest get
// an exact test, whose result is dropped if a neighbouring triangle covers the edge that it names.
// Neighbours are known by where they are, so a mesh need not be welded.

#include "physics/collide/triangles.h"

#include <algorithm>

#include "physics/collide/distance.h"
#include "physics/collide/gap.h"

namespace apsis::physics {
namespace {

/// A triangle near the visitor's path.
struct Facet {
  /// How far inside the nearest side `point` lies, seen along the normal.
  double inset_of(const DVec3& point) const {
    return std::min({dot(inwards[0], point - corners[0]), dot(inwards[1], point - corners[1]),
                     dot(inwards[2], point - corners[2])});
  }

  std::array<DVec3, 3> corners;

  /// Towards the visitor.
  DVec3 normal;

  /// Across the side that starts at each corner.
  std::array<DVec3, 3> inwards;

  /// The visitor's lowest point and its height at the start.
  DVec3 lowest;
  double height;

  /// When that point reaches the plane, and how far inside the triangle it then is.
  double fraction;
  double inset;

  uint32_t index;
  bool is_done;
};

/// A plane that a face contact keeps the visitor above.
struct Shield {
  DVec3 origin;
  DVec3 normal;
  double height;
};

struct Scratch {
  std::vector<Triangle> near;
  std::vector<Facet> facets;
  std::vector<Shield> shields;

  /// Those that may lack points, since the shortest way out of them leads into others.
  std::vector<const Facet*> hidden;
  std::vector<GapPoint> points;
};

class Encounter {
 public:
  Encounter(const TriangleMesh& mesh, const Material* material, const Visitor& visitor,
            std::vector<Meeting>& meetings, Scratch& scratch)
      : mesh_(mesh),
        material_(material),
        visitor_(visitor),
        convex_(visitor.convex),
        meetings_(meetings),
        scratch_(scratch),
        distance_(length(visitor.path)),
        graze_(std::min(convex_.is_round() ? 0.0005 : 0.002, 0.02 * visitor.inner_radius)),
        rounding_(2e-5 + 2e-7 * length(convex_.position)),
        bound_(visitor.margin) {}

  double run() {
    gather();
    for (Facet& facet : scratch_.facets) {
      if (is_on_face(facet)) {
        touch_face(facet, facet.height - graze_);
      }
    }
    for (const bool holds_lowest : {true, false}) {
      for (Facet& facet : scratch_.facets) {
        if (!facet.is_done && (facet.inset >= 0) == holds_lowest && !joins_shield(facet)) {
          touch_exactly(facet);
        }
      }
    }
    // These may have come before their shields.
    for (const Facet* const facet : scratch_.hidden) {
      joins_shield(*facet);
    }
    return bound_;
  }

 private:
  void gather() {
    scratch_.near.clear();
    scratch_.facets.clear();
    scratch_.shields.clear();
    scratch_.hidden.clear();
    const Bounds start = convex_.bounds().grown(static_cast<float>(visitor_.margin));
    const Bounds swept = start.swept(Vec3(visitor_.path));
    for_each_met(mesh_.tree(), start, visitor_.path, [&](uint32_t leaf) {
      mesh_.for_each_in(leaf, [&](uint32_t index, const Triangle& triangle) {
        if (triangle.bounds().overlaps(swept)) {
          scratch_.near.push_back(triangle);
          consider(index, triangle);
        }
      });
    });
  }

  /// Whether a visitor that starts at `height` above a plane keeps clear of it.
  bool clears(double height, const DVec3& normal) const {
    return height + std::min(dot(normal, visitor_.path), 0.0) > visitor_.margin;
  }

  void consider(uint32_t index, const Triangle& triangle) {
    Facet facet;
    facet.corners = {triangle.corner(0), triangle.corner(1), triangle.corner(2)};
    const DVec3 area = triangle.area_normal();
    if (area == DVec3(0)) {
      return;
    }
    const DVec3 front = normalize(area);
    facet.normal = dot(front, visitor_.inside - facet.corners[0]) >= 0 ? front : -front;
    facet.lowest = convex_.support(-facet.normal) - facet.normal * convex_.radius;
    facet.height = dot(facet.lowest - facet.corners[0], facet.normal);
    if (clears(facet.height, facet.normal)) {
      return;
    }
    for (size_t side = 0; side < 3; ++side) {
      facet.inwards[side] =
          normalize(cross(front, facet.corners[(side + 1) % 3] - facet.corners[side]));
      if (clears(convex_.height_above(facet.corners[side], -facet.inwards[side]),
                 -facet.inwards[side])) {
        return;
      }
    }
    const double closing = -dot(facet.normal, visitor_.path);
    facet.fraction = facet.height > visitor_.margin ? std::min(facet.height / closing, 1.0) : 0;
    facet.inset = facet.inset_of(facet.lowest + visitor_.path * facet.fraction);
    facet.index = index;
    facet.is_done = false;
    scratch_.facets.push_back(facet);
    bound_ = std::min(bound_, facet.height);
  }

  /// Whether it is plain that the visitor meets the triangle's face. A point that is barely over
  /// it, or well behind it, may have come round the side.
  bool is_on_face(const Facet& facet) const {
    if (facet.inset < graze_ || facet.height >= -graze_) {
      return facet.inset >= graze_;
    }
    const double inside = dot(visitor_.inside - facet.corners[0], facet.normal);
    const DVec3 entry = mix(facet.lowest, visitor_.inside, facet.height / (facet.height - inside));
    return std::min(facet.inset, facet.inset_of(entry)) >= -facet.height &&
           -facet.height < visitor_.inner_radius / 4;
  }

  /// `point` is as it was found, at `fraction` of the path.
  void add(const Facet& facet, const GapPoint& point, const DVec3& normal, double fraction,
           bool normal_is_on_b) {
    if (point.separation <= visitor_.margin + distance_ * (1 - fraction)) {
      const DVec3 shift = visitor_.path * fraction;
      meetings_.push_back({point.on_b - shift, normal, point.separation - dot(normal, shift),
                           fraction, mesh_.material_or(facet.index, material_), visitor_.material,
                           normal_is_on_b});
    }
  }

  /// Adds the corners of what lies over the triangle, unless they start lower than `floor`.
  void add_face_points(const Facet& facet, double floor) {
    if (dot(facet.normal, visitor_.outwards) > 0.1) {
      return;
    }
    const DVec3 shift = visitor_.path * facet.fraction;
    const double rise = dot(facet.normal, shift);
    Feature feature = convex_.feature(-facet.normal);
    for (size_t side = 0; side < 3; ++side) {
      feature.clip(facet.corners[side] - shift, facet.inwards[side]);
    }
    bool lacks_lowest = facet.inset >= 0;
    for (const DVec3& corner : feature.points()) {
      const DVec3 point = corner - facet.normal * convex_.radius;
      const double height = dot(point - facet.corners[0], facet.normal);
      if (height >= floor) {
        add(facet, {point + shift, height + rise}, facet.normal, facet.fraction, false);
      }
      lacks_lowest = lacks_lowest && height > facet.height + 1e-4;
    }
    if (lacks_lowest && facet.height >= floor) {
      add(facet, {facet.lowest + shift, facet.height + rise}, facet.normal, facet.fraction, false);
    }
  }

  void touch_face(Facet& facet, double floor) {
    facet.is_done = true;
    const size_t before = meetings_.size();
    add_face_points(facet, floor);
    if (facet.inset >= 0 && facet.height >= floor && meetings_.size() > before) {
      scratch_.shields.push_back({facet.corners[0], facet.normal, facet.height});
    }
  }

  /// A triangle in the plane of a shield adds its points to that contact.
  bool joins_shield(const Facet& facet) {
    const auto shield = std::ranges::find_if(scratch_.shields, [&](const Shield& each) {
      return std::ranges::all_of(facet.corners, [&](const DVec3& corner) {
        return dot(corner - each.origin, each.normal) <= rounding_;
      });
    });
    if (shield == scratch_.shields.end()) {
      return false;
    }
    if (dot(facet.normal, shield->normal) >= same_normal_cosine) {
      add_face_points(facet, shield->height - graze_);
    }
    return true;
  }

  /// Whether the surface goes on from the gap's point towards the visitor.
  bool is_hidden(const Gap& gap) const {
    // A face that rests on a ridge is never quite level with it.
    const double slope = gap.normal_is_on_b ? 0.05 : 0.002;
    const Bounds place = Bounds::around(gap.on_a, Vec3(static_cast<float>(rounding_)));
    return std::ranges::any_of(scratch_.near, [&](const Triangle& triangle) {
      const auto rises = [&](const Vec3& corner) {
        const DVec3 onwards = DVec3(corner) - gap.on_a;
        return dot(onwards, gap.normal) > slope * length(onwards) + rounding_;
      };
      return triangle.bounds().overlaps(place) && std::ranges::any_of(triangle.corners, rises) &&
             core_distance(Convex(triangle), Convex(gap.on_a, gap.on_a, gap.on_a)).distance <=
                 rounding_;
    });
  }

  /// Advances the visitor until it is clear that the triangle does or does not stop it.
  std::optional<Gap> first_gap(const Convex& triangle, double& fraction) const {
    constexpr int most_advances = 20;
    for (int advance = 0;; ++advance) {
      const Gap gap = find_gap(triangle, convex_.moved(visitor_.path * fraction));
      const double closing = -dot(gap.normal, visitor_.path);
      const double at_start = gap.separation + closing * fraction;
      const double at_end = at_start - closing;
      if (std::min(gap.separation, at_end) > visitor_.margin ||
          (advance > 0 && at_start < -2 * graze_)) {
        return std::nullopt;
      }
      if (at_end >= std::min(gap.separation, 0.0) - graze_ / 20 || gap.separation <= -graze_ / 2 ||
          fraction == 1 || advance == most_advances) {
        return gap;
      }
      fraction = std::min(fraction + (gap.separation + graze_) / closing, 1.0);
    }
  }

  void touch_exactly(Facet& facet) {
    const Convex triangle(facet.corners[0], facet.corners[1], facet.corners[2]);
    double fraction = 0;
    const std::optional<Gap> first = first_gap(triangle, fraction);
    if (!first) {
      return;
    }
    const Convex there = convex_.moved(visitor_.path * fraction);
    const Gap gap = steadied(triangle, there, *first, convex_.is_round() ? 1e-7 : graze_ / 8);
    const double facing = dot(gap.normal, facet.normal);
    const bool pulls_out = dot(gap.normal, visitor_.outwards) > 0.1;
    if (pulls_out || (std::abs(facing) < 1 - 1e-9 && is_hidden(gap))) {
      if (facet.inset >= 0 || std::abs(facing) >= same_normal_cosine) {
        // A triangle of a solid may have gone right through.
        const bool is_through = pulls_out && facing < -same_normal_cosine;
        touch_face(facet, (is_through ? facet.height : 2 * std::min(gap.separation, 0.0)) - graze_);
      }
      scratch_.hidden.push_back(&facet);
      return;
    }
    scratch_.points.clear();
    find_gap_points(triangle, there, gap, scratch_.points);
    for (const GapPoint& point : scratch_.points) {
      add(facet, point, gap.normal, fraction, gap.normal_is_on_b);
    }
    if (facing >= 1 - 1e-9) {
      scratch_.shields.push_back({facet.corners[0], facet.normal, facet.height});
    }
  }

  const TriangleMesh& mesh_;
  const Material* material_;
  const Visitor& visitor_;
  const Convex& convex_;
  std::vector<Meeting>& meetings_;
  Scratch& scratch_;
  double distance_;

  /// An overlap no deeper than this slides past, in metres.
  double graze_;

  /// How far vertices that should lie in one plane may be from it, in metres.
  double rounding_;
  double bound_;
};

}  // namespace

double collide_with_triangles(const TriangleMesh& mesh, const Material* material,
                              const Visitor& visitor, std::vector<Meeting>& meetings) {
  static thread_local Scratch scratch;
  return Encounter(mesh, material, visitor, meetings, scratch).run();
}

double clearance(const TriangleMesh& mesh, const Convex& convex, double reach) {
  // With more leaves than this in reach, a bound is not worth its cost.
  int leaves_left = 12;
  const Bounds bounds = convex.bounds();
  double least = reach;
  const auto visit_triangle = [&](uint32_t /*index*/, const Triangle& triangle) {
    if (const double gap = gap_between(bounds, triangle.bounds()); gap < least) {
      const DVec3 front = direction_or(triangle.area_normal(), DVec3(0));
      const DVec3 normal = dot(front, convex.position - triangle.corner(0)) >= 0 ? front : -front;
      least = std::min(least, std::max(gap, convex.height_above(triangle.corner(0), normal)));
    }
  };
  mesh.tree().cast(sweep_of(bounds.grown(static_cast<float>(reach)), DVec3(0)), 1,
                   [&](uint32_t leaf) {
                     mesh.for_each_in(leaf, visit_triangle);
                     return --leaves_left > 0 && least > 0 ? 1.0F : -1.0F;
                   });
  return leaves_left > 0 && least > 0 ? least : 0;
}

}  // namespace apsis::physics
