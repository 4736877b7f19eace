// `face_contact` for two boxes, with the four sides of a face taken side by side.

#include <algorithm>

#include "physics/collide/polyhedra/face_contact.h"

namespace apsis::physics {
namespace {

using Four = std::array<float, 4>;

/// The signs of a rectangle's corners, in order round it.
constexpr Four first_signs{1, -1, -1, 1};
constexpr Four second_signs{1, 1, -1, -1};

/// The other box's face. Its x and y lie in the face that it is clipped to, and z is the height
/// above that.
struct Parallelogram {
  Vec3 at(float along_first, float along_second) const {
    return center + first * along_first + second * along_second;
  }

  Vec3 center;
  Vec3 first;
  Vec3 second;
};

/// Points that are each written, and then kept or not, since a branch could not be predicted.
class Corners {
 public:
  explicit Corners(float margin) : margin_(margin) {}

  void add(const Vec3& point, bool is_kept) {
    points_[count_] = point;
    count_ += static_cast<size_t>(is_kept) & static_cast<size_t>(point.z <= margin_);
  }

  std::span<const Vec3> points() const { return std::span(points_).first(count_); }

 private:
  std::array<Vec3, 13> points_;
  size_t count_ = 0;
  float margin_;
};

/// The ends of what is left of each side within the rectangle.
void add_sides(const Parallelogram& face, const Vec2& half, Corners& corners) {
  std::array<Four, 3> tails;
  std::array<Four, 3> ways;
  Four enter{0, 0, 0, 0};
  Four leave{1, 1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    for (size_t side = 0; side < 4; ++side) {
      tails[axis][side] = face.center[axis] + face.first[axis] * first_signs[side] +
                          face.second[axis] * second_signs[side];
      ways[axis][side] = face.first[axis] * (first_signs[(side + 1) % 4] - first_signs[side]) +
                         face.second[axis] * (second_signs[(side + 1) % 4] - second_signs[side]);
    }
  }
  for (int axis = 0; axis < 2; ++axis) {
    for (size_t side = 0; side < 4; ++side) {
      const float way = ways[axis][side];
      const float inverse = 1 / (way + std::copysign(1e-20F, way));
      const float one = (half[axis] - tails[axis][side]) * inverse;
      const float other = (-half[axis] - tails[axis][side]) * inverse;
      enter[side] = std::max(enter[side], std::min(one, other));
      leave[side] = std::min(leave[side], std::max(one, other));
    }
  }
  for (size_t side = 0; side < 4; ++side) {
    const Vec3 tail(tails[0][side], tails[1][side], tails[2][side]);
    const Vec3 way(ways[0][side], ways[1][side], ways[2][side]);
    corners.add(tail + way * enter[side], enter[side] < leave[side]);
    corners.add(tail + way * leave[side], std::min(leave[side] - enter[side], 1 - leave[side]) > 0);
  }
}

/// The rectangle's corners that lie under the face.
void add_corners(const Parallelogram& face, const Vec2& half, Corners& corners) {
  const float inverse = 1 / (face.first.x * face.second.y - face.first.y * face.second.x);
  for (size_t corner = 0; corner < 4; ++corner) {
    const Vec2 point = half * Vec2(first_signs[corner], second_signs[corner]);
    const Vec2 offset = point - Vec2(face.center);
    const float first = (offset.x * face.second.y - offset.y * face.second.x) * inverse;
    const float second = (offset.y * face.first.x - offset.x * face.first.y) * inverse;
    corners.add(Vec3(point, face.at(first, second).z),
                std::max(std::abs(first), std::abs(second)) < 1);
  }
}

}  // namespace

Manifold box_face_contact(const Vec3& half_extents, const Vec3& normal, const Polyhedron& other,
                          float separation, float margin, float graze) {
  const int up = largest_axis(normal);
  const int x = (up + 1) % 3;
  const int y = (up + 2) % 3;
  const auto flatten = [&](const Vec3& vector) {
    return Vec3(vector[x], vector[y], vector[up] * normal[up]);
  };
  const Vec3 facing = normal * other.axes;
  const int down = largest_axis(facing);
  const auto reach = [&](int axis) {
    return flatten(other.axes[axis]) * other.geometry.half_extents[axis];
  };
  const Parallelogram face{flatten(other.position) - Vec3(0, 0, half_extents[up]) -
                               reach(down) * std::copysign(1.0F, facing[down]),
                           reach((down + 1) % 3), reach((down + 2) % 3)};

  Manifold manifold{.normal = normal, .separation = separation};
  const Vec2 half(half_extents[x], half_extents[y]);
  const Vec2 overlap = half + Vec2(abs(face.first) + abs(face.second) - abs(face.center));
  if (std::min(overlap.x, overlap.y) <= graze) {
    return manifold;
  }
  // A little larger, so that a side that lies along the rectangle's is plainly within it.
  const Vec2 loose = half + 1e-4F * other.geometry.inner_radius;
  Corners corners(margin);
  add_sides(face, loose, corners);
  add_corners(face, loose, corners);

  std::array<Manifold::Point, 12> candidates;
  size_t count = 0;
  const Vec3 along_x = Mat3(1)[x];
  const Vec3 along_y = Mat3(1)[y];
  for (const Vec3& point : corners.points()) {
    const Vec2 within = clamp(Vec2(point), -half, half);
    candidates[count++] = {along_x * within.x + along_y * within.y + normal * half_extents[up],
                           point.z};
  }
  manifold.add_best(std::span(candidates).first(count), margin);
  return manifold;
}

}  // namespace apsis::physics
