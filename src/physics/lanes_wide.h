// Vectors and quaternions with one value in each SIMD lane. Every operation is exact to IEEE 754
// and keeps to its own lane, so results do not depend on the number of lanes.
//
// Highway includes a *_wide.cpp file once for each instruction set, hence the unusual guard.
#if defined(APSIS_PHYSICS_LANES_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_LANES_WIDE_H
#undef APSIS_PHYSICS_LANES_WIDE_H
#else
#define APSIS_PHYSICS_LANES_WIDE_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/math.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using Wide = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr size_t lane_count = hn::MaxLanes(Tag());

HWY_INLINE Wide wide(float value) {
  return hn::Set(Tag(), value);
}

/// Highway's own `Max` and `Min` treat signed zeros differently on different CPUs. The solver
/// never divides by their results and stores no negative zero, so that cannot reach the state.
HWY_INLINE Wide greater(Wide a, Wide b) {
  return hn::Max(a, b);
}

HWY_INLINE Wide lesser(Wide a, Wide b) {
  return hn::Min(a, b);
}

HWY_INLINE Wide clamp(Wide value, Wide low, Wide high) {
  return lesser(greater(value, low), high);
}

HWY_INLINE bool any(Mask mask) {
  return !hn::AllFalse(Tag(), mask);
}

/// Calls `visit(lane)` for each of the first `count` lanes that is set.
template <typename Visit>
HWY_INLINE void for_each_lane(Mask mask, size_t count, const Visit& visit) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  const uint32_t all = bytes[0] | static_cast<uint32_t>(bytes[1] << 8U);
  for (uint32_t bits = all & ((1U << count) - 1); bits != 0; bits &= bits - 1) {
    visit(static_cast<size_t>(std::countr_zero(bits)));
  }
}

/// 1 / `value` where that is positive, and 0 elsewhere.
HWY_INLINE Wide inverse_or_zero(Wide value) {
  return hn::IfThenElseZero(value > wide(1e-30F), wide(1) / greater(value, wide(1e-30F)));
}

/// Zero in place of anything tiny. Subnormal numbers are slow, and there are two zeros.
HWY_INLINE Wide squash(Wide value) {
  return hn::IfThenElseZero(hn::Abs(value) > wide(1e-15F), value);
}

HWY_INLINE std::array<float, lane_count> to_array(Wide value) {
  std::array<float, lane_count> values;
  hn::StoreU(value, Tag(), values.data());
  return values;
}

struct WideVec3 {
  Wide x;
  Wide y;
  Wide z;
};

HWY_INLINE WideVec3 wide(const Vec3& value) {
  return {wide(value.x), wide(value.y), wide(value.z)};
}

HWY_INLINE WideVec3 operator+(const WideVec3& a, const WideVec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE WideVec3 operator-(const WideVec3& a, const WideVec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE WideVec3 operator-(const WideVec3& a) {
  return {hn::Neg(a.x), hn::Neg(a.y), hn::Neg(a.z)};
}

HWY_INLINE WideVec3 operator*(const WideVec3& a, const WideVec3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE WideVec3 operator*(const WideVec3& a, Wide scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}

HWY_INLINE void operator+=(WideVec3& a, const WideVec3& b) {
  a = a + b;
}

HWY_INLINE void operator-=(WideVec3& a, const WideVec3& b) {
  a = a - b;
}

HWY_INLINE Wide dot(const WideVec3& a, const WideVec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE WideVec3 cross(const WideVec3& a, const WideVec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Wide length(const WideVec3& a) {
  return hn::Sqrt(dot(a, a));
}

HWY_INLINE WideVec3 select(Mask mask, const WideVec3& yes, const WideVec3& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE WideVec3 squash(const WideVec3& a) {
  return {squash(a.x), squash(a.y), squash(a.z)};
}

/// Some unit vector at right angles to the unit vector `normal`.
HWY_INLINE WideVec3 perpendicular(const WideVec3& normal) {
  const WideVec3 across =
      select(hn::Abs(normal.x) > wide(0.5F), {normal.y, hn::Neg(normal.x), wide(0)},
             {wide(0), normal.z, hn::Neg(normal.y)});
  return across * inverse_or_zero(length(across));
}

/// Four floats that lie together in memory; also a quaternion.
struct WideVec4 {
  WideVec3 xyz;
  Wide w;
};

HWY_INLINE WideVec4 conjugate(const WideVec4& rotation) {
  return {-rotation.xyz, rotation.w};
}

HWY_INLINE WideVec4 operator*(const WideVec4& a, const WideVec4& b) {
  return {b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
}

HWY_INLINE WideVec3 rotate(const WideVec4& rotation, const WideVec3& vector) {
  const WideVec3 half = cross(rotation.xyz, vector);
  const WideVec3 twice = half + half;
  return vector + twice * rotation.w + cross(rotation.xyz, twice);
}

/// A rotation as its three axes, for when it turns several vectors.
struct WideAxes {
  WideVec3 x;
  WideVec3 y;
  WideVec3 z;
};

HWY_INLINE WideAxes axes_of(const WideVec4& rotation) {
  const WideVec3& v = rotation.xyz;
  const WideVec3 twice = v + v;
  const WideVec3 squares = v * twice;
  const WideVec3 w = twice * rotation.w;
  const Wide xy = v.x * twice.y;
  const Wide xz = v.x * twice.z;
  const Wide yz = v.y * twice.z;
  return {{wide(1) - (squares.y + squares.z), xy + w.z, xz - w.y},
          {xy - w.z, wide(1) - (squares.x + squares.z), yz + w.x},
          {xz + w.y, yz - w.x, wide(1) - (squares.x + squares.y)}};
}

HWY_INLINE WideVec3 to_outer(const WideAxes& axes, const WideVec3& vector) {
  return axes.x * vector.x + axes.y * vector.y + axes.z * vector.z;
}

HWY_INLINE WideVec3 to_local(const WideAxes& axes, const WideVec3& vector) {
  return {dot(axes.x, vector), dot(axes.y, vector), dot(axes.z, vector)};
}

/// One record for each lane, from which groups of four floats are read and written.
template <typename Record>
class Records {
 public:
  HWY_INLINE Records(Record* array, const uint32_t* indices) : array_(array), indices_(indices) {}

  HWY_INLINE Record& operator[](size_t lane) const { return array_[indices_[lane]]; }

  /// The four floats that start `offset` bytes into each record.
  HWY_INLINE WideVec4 gather(size_t offset) const {
#if HWY_TARGET == HWY_SCALAR
    std::array<float, 4> values;
    hwy::CopyBytes<sizeof values>(at(0, offset), values.data());
    return {{wide(values[0]), wide(values[1]), wide(values[2])}, wide(values[3])};
#else
    return transposed({{load(Tag(), 0, offset), load(Tag(), 1, offset), load(Tag(), 2, offset)},
                       load(Tag(), 3, offset)});
#endif
  }

  HWY_INLINE void scatter(size_t offset, const WideVec4& value) const {
#if HWY_TARGET == HWY_SCALAR
    const std::array values{hn::GetLane(value.xyz.x), hn::GetLane(value.xyz.y),
                            hn::GetLane(value.xyz.z), hn::GetLane(value.w)};
    hwy::CopyBytes<sizeof values>(values.data(), at(0, offset));
#else
    const WideVec4 rows = transposed(value);
    store(Tag(), rows.xyz.x, 0, offset);
    store(Tag(), rows.xyz.y, 1, offset);
    store(Tag(), rows.xyz.z, 2, offset);
    store(Tag(), rows.w, 3, offset);
#endif
  }

 private:
  HWY_INLINE auto* at(size_t lane, size_t offset) const {
    using Float = std::conditional_t<std::is_const_v<Record>, const float, float>;
    return reinterpret_cast<Float*>(&(*this)[lane]) + offset / sizeof(float);
  }

#if HWY_TARGET != HWY_SCALAR
  /// Fills each 128-bit block from every fourth record, starting at `lane`.
  template <typename Part>
  HWY_INLINE hn::Vec<Part> load(Part part, size_t lane, size_t offset) const {
    constexpr size_t half = hn::MaxLanes(Part()) / 2;
    if constexpr (half == 2) {
      return hn::LoadU(part, at(lane, offset));
    } else {
      return hn::Combine(part, load(hn::Half<Part>(), lane + half, offset),
                         load(hn::Half<Part>(), lane, offset));
    }
  }

  template <typename Part>
  HWY_INLINE void store(Part part, hn::Vec<Part> value, size_t lane, size_t offset) const {
    constexpr size_t half = hn::MaxLanes(Part()) / 2;
    if constexpr (half == 2) {
      hn::StoreU(value, part, at(lane, offset));
    } else {
      store(hn::Half<Part>(), hn::LowerHalf(hn::Half<Part>(), value), lane, offset);
      store(hn::Half<Part>(), hn::UpperHalf(hn::Half<Part>(), value), lane + half, offset);
    }
  }

  /// Transposes each 128-bit block of four vectors.
  static HWY_INLINE WideVec4 transposed(const WideVec4& in) {
    const Wide low_even = hn::InterleaveLower(Tag(), in.xyz.x, in.xyz.z);
    const Wide low_odd = hn::InterleaveLower(Tag(), in.xyz.y, in.w);
    const Wide high_even = hn::InterleaveUpper(Tag(), in.xyz.x, in.xyz.z);
    const Wide high_odd = hn::InterleaveUpper(Tag(), in.xyz.y, in.w);
    return {{hn::InterleaveLower(Tag(), low_even, low_odd),
             hn::InterleaveUpper(Tag(), low_even, low_odd),
             hn::InterleaveLower(Tag(), high_even, high_odd)},
            hn::InterleaveUpper(Tag(), high_even, high_odd)};
  }
#endif

  Record* array_;
  const uint32_t* indices_;
};

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
