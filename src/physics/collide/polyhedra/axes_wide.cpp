#include <algorithm>

#include "physics/collide/polyhedra/axes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/collide/polyhedra/axes_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/lanes_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

using Ridge = HullTable::Ridge;

constexpr size_t run_width = HullTable::width;
constexpr float lowest = -std::numeric_limits<float>::infinity();

HWY_INLINE WideVec3 load(const HullTable::Run3& run, size_t lane) {
  return {hn::Load(Tag(), &run[0][lane]), hn::Load(Tag(), &run[1][lane]),
          hn::Load(Tag(), &run[2][lane])};
}

HWY_INLINE WideAxes wide_axes(const Mat3& axes) {
  return {wide(axes[0]), wide(axes[1]), wide(axes[2])};
}

/// Keeps the greatest value in each lane, and the number that came with it first.
struct Greatest {
  HWY_INLINE void offer(Wide candidate, Wide number) {
    numbers = hn::IfThenElse(candidate > values, number, numbers);
    values = greater(values, candidate);
  }

  /// The greatest of all the lanes, with the least number of equals.
  HWY_INLINE std::pair<float, uint32_t> result() const {
    const Wide best = hn::MaxOfLanes(Tag(), values);
    const Wide number = hn::MinOfLanes(Tag(), hn::IfThenElse(values == best, numbers, wide(1e9F)));
    return {hn::GetLane(best) + 0.0F, static_cast<uint32_t>(hn::GetLane(number))};
  }

  Wide values;
  Wide numbers;
};

HWY_INLINE Wide count_from(size_t first) {
  return hn::Iota(Tag(), 0) + wide(static_cast<float>(first));
}

/// The indices of the features that pass a test, ready to be gathered a vector at a time.
class Shortlist {
 public:
  HWY_INLINE Shortlist(std::vector<uint32_t>& room, size_t total) : total_(total) {
    if (room.size() < total + 2 * run_width) {
      room.resize(total + 2 * run_width);
    }
    indices_ = room.data();
  }

  HWY_INLINE void add(Mask passes, size_t first) {
    const hn::RebindToUnsigned<Tag> tag;
    const Mask kept = hn::And(passes, hn::FirstN(Tag(), total_ - first));
    const auto numbers = hn::Iota(tag, 0) + hn::Set(tag, static_cast<uint32_t>(first));
    hn::StoreU(hn::Compress(numbers, hn::RebindMask(tag, kept)), tag, indices_ + size_);
    size_ += hn::CountTrue(Tag(), kept);
  }

  /// Fills up the last vector with the last index.
  HWY_INLINE bool finish() {
    const hn::RebindToUnsigned<Tag> tag;
    if (size_ > 0) {
      hn::StoreU(hn::Set(tag, indices_[size_ - 1]), tag, indices_ + size_);
    }
    return size_ > 0;
  }

  HWY_INLINE size_t size() const { return size_; }
  HWY_INLINE const uint32_t* from(size_t first) const { return indices_ + first; }

 private:
  uint32_t* indices_;
  size_t total_;
  size_t size_ = 0;
};

/// Room for two shortlists.
HWY_INLINE std::array<std::vector<uint32_t>, 2>& rooms() {
  thread_local std::array<std::vector<uint32_t>, 2> storage;
  return storage;
}

uint32_t farthest_vertex(const Geometry& geometry, const Vec3& direction) {
  const WideVec3 along = wide(direction);
  Greatest best{wide(lowest), wide(0)};
  for (size_t first = 0; first < geometry.hull.vertices.size(); first += lane_count) {
    const HullTable::Vertices& run = geometry.table.vertices[first / run_width];
    best.offer(dot(load(run.points, first % run_width), along), count_from(first));
  }
  return best.result().second;
}

uint32_t facing_face(const Geometry& geometry, const Vec3& direction) {
  const WideVec3 along = wide(direction);
  const WideVec3 vertex =
      wide(geometry.hull.vertices[HWY_NAMESPACE::farthest_vertex(geometry, direction)]);
  const Wide tolerance = wide(-1e-4F * geometry.core_radius);
  Greatest best{wide(lowest), wide(0)};
  for (size_t first = 0; first < geometry.hull.faces.size(); first += lane_count) {
    const HullTable::Faces& run = geometry.table.faces[first / run_width];
    const WideVec3 normal = load(run.normals, first % run_width);
    const Wide height = dot(normal, vertex) - hn::Load(Tag(), &run.offsets[first % run_width]);
    best.offer(dot(normal, along) + hn::IfThenZeroElse(height > tolerance, wide(-4)),
               count_from(first));
  }
  return best.result().second;
}

Axis best_face(const Geometry& own, const Polyhedron& other, float to_beat) {
  // `other` reaches at least as low as the sphere inside it, which rules most faces out.
  const WideVec3 center = wide(other.position);
  const Wide needed = wide(to_beat + other.geometry.inner_radius);
  Shortlist likely(rooms()[0], own.hull.faces.size());
  for (size_t first = 0; first < own.hull.faces.size(); first += lane_count) {
    const HullTable::Faces& run = own.table.faces[first / run_width];
    const size_t lane = first % run_width;
    likely.add(dot(load(run.normals, lane), center) - hn::Load(Tag(), &run.offsets[lane]) > needed,
               first);
  }
  if (!likely.finish()) {
    return {};
  }
  Greatest best{wide(lowest), wide(0)};
  for (size_t first = 0; first < likely.size(); first += lane_count) {
    const WideVec4 plane =
        Records<const Hull::Face>(own.hull.faces.data(), likely.from(first)).gather(0);
    const WideVec3 up = to_local(wide_axes(other.axes), plane.xyz);
    Wide least = wide(-lowest);
    for (const Vec3& vertex : other.geometry.hull.vertices) {
      least = lesser(least, dot(up, wide(vertex)));
    }
    best.offer(dot(plane.xyz, center) - plane.w + least, count_from(first));
  }
  const auto [separation, place] = best.result();
  return {separation, *likely.from(place)};
}

/// The edges of `own` that have a normal along which the sphere inside `other` is more than
/// `to_beat` away.
HWY_INLINE bool list_edges(const Geometry& own, const Polyhedron& other, float to_beat,
                           Shortlist& likely) {
  const WideVec3 center = wide(other.position);
  const Wide needed = wide(to_beat + other.geometry.inner_radius);
  for (size_t first = 0; first < own.hull.edges.size(); first += lane_count) {
    const HullTable::Edges& run = own.table.edges[first / run_width];
    const size_t lane = first % run_width;
    const WideVec3 towards = center - load(run.tails, lane);
    const WideVec3 left_normal = load(run.lefts, lane);
    const WideVec3 right_normal = load(run.rights, lane);
    const Wide left = dot(left_normal, towards);
    const Wide right = dot(right_normal, towards);
    const Wide cosine = dot(left_normal, right_normal);
    const WideVec3 across = cross(towards, load(run.directions, lane));
    const Mask is_between = hn::And(left > cosine * right, right > cosine * left);
    likely.add(hn::Or(greater(left, right) > needed,
                      hn::And(is_between, dot(across, across) > needed * hn::Abs(needed))),
               first);
  }
  return likely.finish();
}

struct WideRidge {
  WideVec3 tail;
  WideVec3 direction;
  WideVec3 left;
  WideVec3 right;
};

/// The gap between two edges along their common normal, if it is a normal of both.
HWY_INLINE Wide gap_between(const WideRidge& a, const WideRidge& b) {
  const Wide b_left = dot(b.left, a.direction);
  const Wide a_right = dot(a.right, b.direction);
  const Wide worst = greater(greater(b_left * dot(b.right, a.direction), b_left * a_right),
                             a_right * dot(a.left, b.direction));
  const WideVec3 normal = cross(a.direction, b.direction);
  const Wide squared = dot(normal, normal);
  const Wide gap = dot(normal, b.tail - a.tail) * b_left;
  // Signed squares keep the order and need no root.
  return hn::IfThenElse(hn::And(worst<wide(0), squared> wide(1e-6F)),
                        gap * hn::Abs(gap) / (squared * b_left * b_left + wide(1e-30F)),
                        wide(lowest));
}

Axis best_edges(const Polyhedron& own, const Polyhedron& other, float to_beat) {
  auto& [own_room, other_room] = rooms();
  Shortlist of_own(own_room, own.geometry.hull.edges.size());
  Shortlist of_other(other_room, other.geometry.hull.edges.size());
  if (!list_edges(own.geometry, other, to_beat, of_own) ||
      !list_edges(other.geometry, own, to_beat, of_other)) {
    return {};
  }
  const WideAxes axes = wide_axes(other.axes);
  Axis found;
  for (size_t first = 0; first < of_other.size(); first += lane_count) {
    const Records<const Ridge> ridges(other.geometry.table.ridges.data(), of_other.from(first));
    const WideRidge b{
        wide(other.position) + to_outer(axes, ridges.gather(offsetof(Ridge, tail)).xyz),
        to_outer(axes, ridges.gather(offsetof(Ridge, direction)).xyz),
        to_outer(axes, ridges.gather(offsetof(Ridge, left)).xyz),
        to_outer(axes, ridges.gather(offsetof(Ridge, right)).xyz)};
    Greatest best{wide(lowest), wide(0)};
    for (size_t place = 0; place < of_own.size(); ++place) {
      const Ridge& a = own.geometry.table.ridges[*of_own.from(place)];
      best.offer(gap_between({wide(a.tail), wide(a.direction), wide(a.left), wide(a.right)}, b),
                 wide(static_cast<float>(place)));
    }
    const Wide top = hn::MaxOfLanes(Tag(), best.values);
    if (hn::GetLane(top) > found.separation) {
      const auto lane = static_cast<size_t>(hn::FindFirstTrue(Tag(), best.values == top));
      found = {hn::GetLane(top), *of_own.from(static_cast<size_t>(to_array(best.numbers)[lane])),
               *of_other.from(first + lane)};
    }
  }
  found.separation = std::copysign(std::sqrt(std::abs(found.separation)), found.separation);
  return found;
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(farthest_vertex);
HWY_EXPORT(facing_face);
HWY_EXPORT(best_face);
HWY_EXPORT(best_edges);

uint32_t farthest_vertex(const Geometry& geometry, const Vec3& direction) {
  return HWY_DYNAMIC_DISPATCH(farthest_vertex)(geometry, direction);
}

uint32_t facing_face(const Geometry& geometry, const Vec3& direction) {
  return HWY_DYNAMIC_DISPATCH(facing_face)(geometry, direction);
}

Axis best_face(const Geometry& own, const Polyhedron& other, float to_beat) {
  return HWY_DYNAMIC_DISPATCH(best_face)(own, other, to_beat);
}

Axis best_edges(const Polyhedron& own, const Polyhedron& other, float to_beat) {
  return HWY_DYNAMIC_DISPATCH(best_edges)(own, other, to_beat);
}

}  // namespace apsis::physics
#endif
