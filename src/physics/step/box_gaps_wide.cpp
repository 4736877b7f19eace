#include "physics/step/box_gaps.h"
#include "physics/step/boxes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/step/box_gaps_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/lanes_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

struct alignas(16) Boxes {
  Vec3 offset;
  float margin;
  Vec3 half_a;
  float spare_a;
  Vec3 half_b;
  float spare_b;
  Quat rotation_a;
  Quat rotation_b;
};

HWY_INLINE WideVec3 abs(const WideVec3& vector) {
  return {hn::Abs(vector.x), hn::Abs(vector.y), hn::Abs(vector.z)};
}

/// The best of some axes, in A's frame.
struct Widest {
  /// `axis` may have any length up to 1. A short one is mostly rounding, and is passed over.
  HWY_INLINE void offer(const WideVec3& axis) {
    const Wide along = dot(axis, offset);
    const Wide gap =
        hn::Abs(along) - (dot(abs(axis), half_a) + dot(abs(to_local(axes_b, axis)), half_b));
    const Wide squared = dot(axis, axis);
    // Signed squares keep the order and need no root.
    const Wide score = gap * hn::Abs(gap) / greater(squared, wide(0.01F));
    const Mask wins = hn::And(score > best, squared > wide(0.01F));
    best = hn::IfThenElse(wins, score, best);
    normal = select(wins, select(along < wide(0), -axis, axis), normal);
  }

  WideVec3 offset;
  WideAxes axes_b;
  WideVec3 half_a;
  WideVec3 half_b;
  Wide best;
  WideVec3 normal;
};

HWY_INLINE WideVec4 normal_and_slack(const Records<Boxes>& boxes) {
  const WideVec4 rotation = boxes.gather(offsetof(Boxes, rotation_a));
  const WideAxes axes_a = axes_of(rotation);
  const WideVec4 offset = boxes.gather(offsetof(Boxes, offset));
  const WideAxes axes_b = axes_of(conjugate(rotation) * boxes.gather(offsetof(Boxes, rotation_b)));
  const std::array units{wide(Vec3(1, 0, 0)), wide(Vec3(0, 1, 0)), wide(Vec3(0, 0, 1))};
  Widest widest{to_local(axes_a, offset.xyz),
                axes_b,
                boxes.gather(offsetof(Boxes, half_a)).xyz,
                boxes.gather(offsetof(Boxes, half_b)).xyz,
                wide(-1e30F),
                units[0]};
  for (const WideVec3& unit : units) {
    widest.offer(unit);
  }
  for (const WideVec3& edge : {axes_b.x, axes_b.y, axes_b.z}) {
    widest.offer(edge);
    widest.offer({wide(0), hn::Neg(edge.z), edge.y});
    widest.offer({edge.z, wide(0), hn::Neg(edge.x)});
    widest.offer({hn::Neg(edge.y), edge.x, wide(0)});
  }
  const Wide gap = hn::CopySign(hn::Sqrt(hn::Abs(widest.best)), widest.best);
  const Wide rounding = length(offset.xyz) * wide(2e-6F);
  return {squash(to_outer(axes_a, widest.normal * (wide(1) / length(widest.normal)))),
          gap - rounding - offset.w * wide(0.5F)};
}

void measure_box_gaps(const State& state, std::span<Watch* const> watches) {
  constexpr size_t batch = 64;
  std::array<Boxes, batch> boxes;
  for (size_t first = 0; first < watches.size(); first += batch) {
    const std::span some = watches.subspan(first, std::min(batch, watches.size() - first));
    for (size_t index = 0; index < some.size(); ++index) {
      const Body& a = state.bodies[some[index]->a];
      const Body& b = state.bodies[some[index]->b];
      boxes[index] = {.offset = Vec3(b.center - a.center),
                      .margin = contact_margin(b),
                      .half_a = state.shapes[some[index]->a].geometry().half_extents,
                      .half_b = state.shapes[some[index]->b].geometry().half_extents,
                      .rotation_a = a.rotation,
                      .rotation_b = b.rotation};
    }
    for (size_t start = 0; start < some.size(); start += lane_count) {
      std::array<uint32_t, lane_count> indices;
      for (size_t lane = 0; lane < lane_count; ++lane) {
        indices[lane] = static_cast<uint32_t>(std::min(start + lane, some.size() - 1));
      }
      // The answer takes the place of the offset and margin.
      const Records<Boxes> records(boxes.data(), indices.data());
      records.scatter(offsetof(Boxes, offset), normal_and_slack(records));
    }
    for (size_t index = 0; index < some.size(); ++index) {
      some[index]->normal = boxes[index].offset;
      some[index]->slack = boxes[index].margin;
    }
  }
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(measure_box_gaps);

void measure_box_gaps(const State& state, std::span<Watch* const> watches) {
  HWY_DYNAMIC_DISPATCH(measure_box_gaps)(state, watches);
}

}  // namespace apsis::physics
#endif
