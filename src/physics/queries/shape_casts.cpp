#include <algorithm>

#include "physics/collide/distance.h"
#include "physics/collide/gap.h"
#include "physics/collide/simplex.h"
#include "physics/queries/pieces.h"
#include "physics/queries/sieve.h"

namespace apsis::physics {
namespace {

/// A cast stops this short of the surface, in metres, where the nearest points still give a normal.
constexpr double tolerance = 1e-6;

constexpr int most_iterations = 100;

std::optional<LocalHit> hit_at_start(const Convex& target, const Convex& moving,
                                     const DVec3& path) {
  const Gap gap = find_gap(target, moving);
  if (dot(gap.normal, path) >= 0 && path != DVec3(0)) {
    return std::nullopt;
  }
  return LocalHit{0, gap.on_a, gap.normal};
}

/// The way from one centre to the other when the two are about to touch. Often it shows a miss at
/// once.
DVec3 first_axis(const DVec3& offset, const DVec3& path, const Convex& target,
                 const Convex& moving) {
  const double closing = -dot(offset, path);
  if (closing <= 0 || target.geometry == nullptr || moving.geometry == nullptr) {
    return direction_or(offset, DVec3(0, 1, 0));
  }
  const double squared = length_squared(path);
  const double nearest = closing / squared;
  const double reach = target.geometry->inner_radius + moving.geometry->inner_radius;
  const double depth = reach * reach - length_squared(offset + path * nearest);
  const double fraction = std::max(nearest - std::sqrt(std::max(depth, 0.0) / squared), 0.0);
  return direction_or(offset + path * fraction, DVec3(0, 1, 0));
}

/// They must be known to be apart until the fraction `from`. See van den Bergen, "Ray Casting
/// against General Convex Objects with Application to Continuous Collision Detection", 2004.
std::optional<LocalHit> cast_at_convex(const Convex& target, Convex moving, const DVec3& path,
                                       double from, double limit) {
  const double radii = target.radius + moving.radius;
  double fraction = from;
  moving.position += path * from;
  DVec3 normal = first_axis(moving.position - target.position, path, target, moving);
  auto vertex = Simplex::Vertex::against(normal, target, moving);
  Simplex simplex(vertex);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    // The plane through the newest vertex parts the two, so it is safe to advance to it.
    if (const double gap = dot(vertex.difference, normal) - radii; gap > 1.5 * tolerance) {
      const double closing = -dot(normal, path);
      if (gap - tolerance > closing * (limit - fraction)) {
        return std::nullopt;
      }
      const double stride = (gap - tolerance) / closing;
      fraction += stride;
      moving.position += path * stride;
      vertex.difference += path * stride;
      simplex.shift(path * stride);
    }
    simplex.add(vertex);
    const double distance = length(simplex.nearest());
    if (distance > tolerance / 4) {
      normal = simplex.nearest() / distance;
    }
    if (distance - radii <= 2 * tolerance) {
      break;
    }
    vertex = Simplex::Vertex::against(normal, target, moving);
  }
  if (fraction == 0) {
    return hit_at_start(target, moving, path);
  }
  return LocalHit{fraction, simplex.on_a() + normal * target.radius, normal};
}

/// Whether its core is a box, a segment or a point.
bool is_boxy(const Convex& convex) {
  return convex.is_round() ||
         (convex.geometry != nullptr && convex.geometry->kind == ShapeKind::box);
}

/// By Newton's method on the distance, which is convex along the path and so is never overshot.
/// The result is in the frame of `boxy`, where `round` lies from `center` to `half` either way.
std::optional<LocalHit> cast_round_at(const Geometry& boxy, const DVec3& center, const DVec3& half,
                                      double radius, const DVec3& path, double limit) {
  const DVec3 half_extents(boxy.half_extents);
  const double radii = boxy.radius + radius;
  // Most that miss are clear of each other across the path.
  const DVec3 across = cross(cross(path, center), path);
  const double clear =
      dot(across, center) - dot(abs(across), half_extents) - std::abs(dot(across, half));
  const double reach = radii + 2 * tolerance;
  if (clear > 0 && clear * clear > reach * reach * length_squared(across)) {
    return std::nullopt;
  }
  double fraction = 0;
  for (int iteration = 0;; ++iteration) {
    const CoreDistance cores = segment_distance(half_extents, center + path * fraction, half);
    const double gap = cores.distance - radii;
    if (gap <= 2 * tolerance || iteration == most_iterations) {
      return LocalHit{fraction, cores.on_a + cores.normal * double{boxy.radius}, cores.normal};
    }
    const double closing = -dot(cores.normal, path);
    if (gap - tolerance > closing * (limit - fraction)) {
      return std::nullopt;
    }
    fraction += (gap - tolerance) / closing;
  }
}

/// `target` is in its own frame.
std::optional<LocalHit> cast_at_whole(const Convex& target, const Convex& moving, const DVec3& path,
                                      double limit) {
  if (!is_boxy(target) || !is_boxy(moving) || !(target.is_round() || moving.is_round())) {
    return cast_at_convex(target, moving, path, 0, limit);
  }
  const Geometry& still = *target.geometry;
  const Geometry& cast = *moving.geometry;
  std::optional<LocalHit> hit;
  if (cast.is_round() && still.kind != ShapeKind::sphere) {
    hit = cast_round_at(still, moving.position, moving.axes[1] * double{cast.half_extents.y},
                        cast.radius, path, limit);
  } else {
    hit =
        cast_round_at(cast, -moving.position * moving.axes, DVec3(still.half_extents) * moving.axes,
                      still.radius, -path * moving.axes, limit);
    if (hit) {
      hit->normal = moving.axes * -hit->normal;
      hit->point = moving.position + path * hit->fraction + moving.axes * hit->point -
                   hit->normal * tolerance;
    }
  }
  return hit && hit->fraction == 0 ? hit_at_start(target, moving, path) : hit;
}

/// The part of a path during which two shapes may overlap, as far as some axes can tell.
struct Window {
  /// They are `gap` apart along an axis at the start, and close on it by `closing` over the path.
  void narrow(double gap, double closing) {
    if (closing > 0) {
      from = std::max(from, (gap - 4 * tolerance) / closing);
    } else if (closing < 0) {
      until = std::min(until, (gap - 4 * tolerance) / closing);
    } else if (gap > 4 * tolerance) {
      until = -1;
    }
  }

  bool is_open() const { return from <= until; }

  double from;
  double until;
};

/// A cast in a mesh's coordinates.
class MeshCast {
 public:
  MeshCast(const TriangleMesh& mesh, const Convex& moving, const DVec3& path, double limit)
      : mesh_(mesh),
        moving_(moving),
        path_(path),
        bounds_(moving.bounds().grown(4 * tolerance)),
        best_{limit} {}

  std::optional<LocalHit> run() {
    const Sieve sieve(mesh_, moving_.position, path_, [&](const DVec3& axis) {
      return -moving_.height_above(moving_.position, -axis);
    });
    const auto visit = [&](uint32_t leaf) {
      sieve.for_each_in(leaf, best_.loose_limit(),
                        [&](uint32_t index, const Triangle& triangle) { sift(index, triangle); });
      if (count_ + TriangleMesh::leaf_size > doubtful_.size()) {
        settle();
      }
      return best_.loose_limit();
    };
    mesh_.tree().cast(sweep_of(bounds_, path_), best_.loose_limit(), visit,
                      [&](uint32_t leaf) { mesh_.fetch(leaf); });
    settle();
    return best_.on(mesh_);
  }

 private:
  /// A triangle that may be hit on an edge or a corner, no sooner than `from`.
  struct Doubtful {
    Triangle triangle;
    uint32_t index;
    double from;
  };

  /// Most triangles are missed or hit on the face, and a few planes show which.
  void sift(uint32_t index, const Triangle& triangle) {
    const DVec3 area = triangle.area_normal();
    const double size = length(area);
    const bool is_front = dot(area, path_) <= 0;
    const DVec3 normal = area * ((is_front ? 1 : -1) / std::max(size, 1e-100));
    const DVec3 lowest = moving_.support(-normal) - normal * moving_.radius;
    const double height = dot(lowest - triangle.corner(0), normal);
    const double closing = -dot(normal, path_);
    if (height - 2 * tolerance > closing * best_.limit || size == 0) {
      return;
    }
    Window window{0, best_.limit};
    window.narrow(height, closing);
    const double fraction = height > 2 * tolerance ? (height - tolerance) / closing : -1;
    const DVec3 landing = lowest + path_ * fraction - normal * tolerance;
    bool is_on_face = fraction >= 0 && fraction <= best_.limit;
    for (size_t side = 0; side < 3 && window.is_open(); ++side) {
      const DVec3 tail = triangle.corner(side);
      const DVec3 outwards = cross(triangle.corner((side + 1) % 3) - tail, area);
      if (dot(landing - tail, outwards) > 0 || fraction < 0) {
        is_on_face = false;
        const DVec3 unit = normalize(outwards);
        window.narrow(moving_.height_above(tail, unit), -dot(unit, path_));
      }
    }
    if (is_on_face) {
      best_.offer(
          LocalHit{.fraction = fraction, .point = landing, .normal = normal, .triangle = index});
    } else if (window.is_open()) {
      doubtful_[count_++] = {triangle, index, window.from};
    }
  }

  /// Earliest first, so that most are ruled out by then.
  void settle() {
    for (; count_ > 0; --count_) {
      Doubtful& next =
          *std::ranges::min_element(std::span(doubtful_).first(count_), {}, &Doubtful::from);
      if (next.from > best_.limit) {
        break;
      }
      if (auto hit =
              cast_at_convex(Convex(next.triangle), moving_, path_, next.from, best_.limit)) {
        hit->triangle = next.index;
        best_.offer(hit);
      }
      next = doubtful_[count_ - 1];
    }
    count_ = 0;
  }

  const TriangleMesh& mesh_;
  const Convex& moving_;
  DVec3 path_;
  Bounds bounds_;
  BestHit best_;
  std::array<Doubtful, 24> doubtful_;
  size_t count_ = 0;
};

std::optional<LocalHit> cast_convex_at(const Geometry& target, const Convex& moving,
                                       const DVec3& path, double limit) {
  if (target.mesh) {
    const Pose& frame = target.mesh->pose();
    const Convex seen = moving.seen_from(frame);
    return MeshCast(*target.mesh, seen, conjugate(frame.rotation) * path, limit).run();
  }
  if (!target.compound) {
    return cast_at_whole(Convex(target), moving, path, limit);
  }
  BestHit best{limit};
  const BoxSweep sweep = sweep_of(moving.bounds().grown(4 * tolerance), path);
  target.compound->tree.cast(sweep, best.loose_limit(), [&](uint32_t index) {
    const Compound::Piece& piece = target.compound->pieces[index];
    best.offer(cast_convex_at(piece.shape.geometry(), moving.seen_from(piece.pose),
                              conjugate(piece.pose.rotation) * path, best.limit),
               piece);
    return best.loose_limit();
  });
  return best.hit;
}

}  // namespace

std::optional<LocalHit> cast_shape_at(const Geometry& target, const Geometry& moving,
                                      const Pose& start, const DVec3& path, double limit) {
  BestHit best{limit};
  for_each_convex(moving, start, [&](const Convex& piece) {
    best.offer(cast_convex_at(target, piece, path, best.limit));
  });
  return best.hit;
}

}  // namespace apsis::physics
