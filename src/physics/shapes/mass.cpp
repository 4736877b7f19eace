#include "physics/shapes/mass.h"

#include <glm/matrix.hpp>

namespace apsis::physics {
namespace {

/// The rotation whose axes are the eigenvectors of a symmetric matrix, by Jacobi's method.
DQuat eigenvectors(const DMat3& matrix) {
  constexpr int sweeps = 8;
  const double negligible = 1e-7 * (matrix[0][0] + matrix[1][1] + matrix[2][2]);
  DQuat axes(1, 0, 0, 0);
  for (int turn = 0; turn < 3 * sweeps; ++turn) {
    const int p = (turn + 1) % 3;
    const int q = (turn + 2) % 3;
    const DMat3 basis = mat3_cast(axes);
    const DMat3 local = transpose(basis) * matrix * basis;
    if (std::abs(local[p][q]) > negligible) {
      DVec3 step(0);
      // A turn of over 45° would exchange two axes, and the method might never settle.
      const double gap = local[p][p] - local[q][q];
      step[turn % 3] = arc_tangent(std::copysign(2.0, gap) * local[p][q], std::abs(gap)) / 2;
      axes = normalize(axes * rotation_by(step));
    }
  }
  return axes;
}

}  // namespace

void Moments::add_triangle(const DVec3& a, const DVec3& b, const DVec3& c) {
  const double part = dot(a, cross(b, c)) / 6;
  const DVec3 sum = a + b + c;
  volume += part;
  first += sum * (part / 4);
  second +=
      (outerProduct(a, a) + outerProduct(b, b) + outerProduct(c, c) + outerProduct(sum, sum)) *
      (part / 20);
}

void Moments::add_sheet(const DVec3& a, const DVec3& b, const DVec3& c, double thickness) {
  const double part = length(cross(b - a, c - a)) / 2 * thickness;
  const DVec3 sum = a + b + c;
  volume += part;
  first += sum * (part / 3);
  second +=
      (outerProduct(a, a) + outerProduct(b, b) + outerProduct(c, c) + outerProduct(sum, sum)) *
      (part / 12);
}

void Moments::add_solid(double solid_volume, const DVec3& unit_inertia, const Pose& pose) {
  const DVec3 spread = (unit_inertia.x + unit_inertia.y + unit_inertia.z) / 2 - unit_inertia;
  const DMat3 axes = mat3_cast(pose.rotation);
  volume += solid_volume;
  first += pose.position * solid_volume;
  second += outerProduct(pose.position, pose.position) * solid_volume;
  for (int axis = 0; axis < 3; ++axis) {
    second += outerProduct(axes[axis], axes[axis]) * (spread[axis] * solid_volume);
  }
}

Moments moments_of(const Hull& hull, const DVec3& origin) {
  // By edges and not by corners, which a large face keeps only some of.
  Moments moments;
  const auto point = [&](uint32_t vertex) { return DVec3(hull.vertices[vertex]) - origin; };
  const auto hub = [&](uint32_t face) { return point(hull.corners_of(hull.faces[face])[0]); };
  for (const Hull::Edge& edge : hull.edges) {
    moments.add_triangle(hub(edge.left), point(edge.tail), point(edge.head));
    moments.add_triangle(hub(edge.right), point(edge.head), point(edge.tail));
  }
  return moments;
}

void set_mass(Geometry& geometry, const Moments& moments, const DVec3& origin) {
  const DVec3 center = moments.first / moments.volume;
  const DMat3 spread = moments.second / moments.volume - outerProduct(center, center);
  const DQuat axes = eigenvectors(spread);
  const DMat3 local = transpose(mat3_cast(axes)) * spread * mat3_cast(axes);
  geometry.principal = to_floats({origin + center, axes});
  geometry.volume = static_cast<float>(moments.volume);
  geometry.unit_inertia =
      Vec3(local[1][1] + local[2][2], local[0][0] + local[2][2], local[0][0] + local[1][1]);
}

}  // namespace apsis::physics
