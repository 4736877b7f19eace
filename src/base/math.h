#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

// Everything here gives the same bits on every CPU. The simulation must not call the C library's
// trigonometry, nor GLM's (`angleAxis`, `slerp` and the like), which differ between systems.

namespace apsis {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;
using DQuat = glm::dquat;
using DMat3 = glm::dmat3;

inline constexpr double pi = std::numbers::pi;

/// GLM's constructors take w first, though it is stored, and written in files, last.
inline constexpr Quat no_rotation{1, 0, 0, 0};

constexpr double degrees(double angle) {
  return angle * (pi / 180);
}

double sine(double angle);
double cosine(double angle);

/// The angle of the point (x, y), from -pi to pi.
double arc_tangent(double y, double x);

/// The rotation about `turn` by its length in radians.
DQuat rotation_by(const DVec3& turn);

/// The inverse of `rotation_by`, the short way round.
DVec3 turn_of(const DQuat& rotation);

/// The shortest turn that takes the direction of `from` to that of `to`.
DVec3 turn_between(const DVec3& from, const DVec3& to);

template <typename T>
T length_squared(const glm::vec<3, T>& vector) {
  return dot(vector, vector);
}

template <typename T>
bool is_finite(const glm::vec<3, T>& vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

/// `vector` scaled to length 1, or `otherwise` when it is too short to have a direction.
template <typename T>
glm::vec<3, T> direction_or(const glm::vec<3, T>& vector, const glm::vec<3, T>& otherwise) {
  const T size = length(vector);
  return size > static_cast<T>(1e-15) ? vector / size : otherwise;
}

/// `vector`, shortened to `limit` if it is longer.
template <typename T>
glm::vec<3, T> clamp_length(const glm::vec<3, T>& vector, T limit) {
  const T size = length(vector);
  return size > limit ? vector * (limit / size) : vector;
}

/// The part of `vector` at right angles to the unit vector `normal`.
template <typename T>
glm::vec<3, T> reject(const glm::vec<3, T>& vector, const glm::vec<3, T>& normal) {
  return vector - normal * dot(vector, normal);
}

/// Some unit vector at right angles to the unit vector `normal`.
template <typename T>
glm::vec<3, T> perpendicular(const glm::vec<3, T>& normal) {
  using Vector = glm::vec<3, T>;
  return normalize(std::abs(normal.x) > static_cast<T>(0.5) ? Vector(normal.y, -normal.x, 0)
                                                            : Vector(0, normal.z, -normal.y));
}

}  // namespace apsis
