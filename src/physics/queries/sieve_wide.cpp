#include "physics/queries/sieve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/queries/sieve_wide.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

uint32_t sift(const TriangleMesh::Leaf& leaf, std::span<const Sieve::Slab, 4> slabs, float travel) {
  constexpr hn::CappedTag<float, TriangleMesh::leaf_size> tag;
  constexpr hn::RebindToUnsigned<decltype(tag)> whole_tag;
  uint32_t bits = 0;
  for (uint32_t lane = 0; lane < TriangleMesh::leaf_size; lane += hn::MaxLanes(tag)) {
    auto kept = hn::RebindMask(
        tag, hn::Not(hn::Load(whole_tag, &leaf.indices[lane]) == hn::Set(whole_tag, no_index)));
    for (const Sieve::Slab& slab : slabs) {
      const auto height = [&](size_t corner) HWY_ATTR {
        const auto& [x, y, z] = leaf.corners[corner];
        return hn::Load(tag, &x[lane]) * hn::Set(tag, slab.axis.x) +
               hn::Load(tag, &y[lane]) * hn::Set(tag, slab.axis.y) +
               hn::Load(tag, &z[lane]) * hn::Set(tag, slab.axis.z);
      };
      const auto a = height(0);
      const auto b = height(1);
      const auto c = height(2);
      const float high = &slab == &slabs.back() ? slab.high + travel : slab.high;
      kept = hn::And(kept, hn::And(hn::Max(hn::Max(a, b), c) >= hn::Set(tag, slab.low),
                                   hn::Min(hn::Min(a, b), c) <= hn::Set(tag, high)));
    }
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, kept, bytes.data());
    bits |= uint32_t{bytes[0]} << lane;
  }
  return bits;
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(sift);

uint32_t Sieve::sift(const TriangleMesh::Leaf& leaf, float limit) const {
  return HWY_DYNAMIC_DISPATCH(sift)(leaf, slabs_, length_ * limit);
}

}  // namespace apsis::physics
#endif
