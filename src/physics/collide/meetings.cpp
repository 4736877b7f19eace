#include "physics/collide/meetings.h"

#include <algorithm>

namespace apsis::physics {
namespace {

/// After this many patches of a pair, each takes in normals from twice as wide a cone as the last.
constexpr size_t exact_patches = 6;
constexpr double widest_cosine = 0.9;

bool is_same(const Material* one, const Material* other) {
  return one == other ||
         (one != nullptr && other != nullptr &&
          std::ranges::equal(std::as_bytes(std::span(one, 1)), std::as_bytes(std::span(other, 1))));
}

}  // namespace

void merge_meetings(std::span<Meeting> meetings, const DVec3& path, std::vector<Patch>& patches) {
  static thread_local std::vector<Manifold::Point> points;
  double cosine = same_normal_cosine;
  for (size_t made = 0; !meetings.empty(); ++made) {
    if (made >= exact_patches) {
      cosine = std::max(1 - 4 * (1 - cosine), widest_cosine);
    }
    const Meeting leader = *std::ranges::min_element(meetings, {}, &Meeting::separation);
    const DVec3 shift = path * leader.fraction;
    const double rise = dot(leader.normal, shift);
    size_t left = 0;
    points.clear();
    for (const Meeting& meeting : meetings) {
      // Asked this way round, a normal that is not a number cannot be left over for ever.
      if (dot(meeting.normal, leader.normal) < cosine ||
          !is_same(meeting.material_a, leader.material_a) ||
          !is_same(meeting.material_b, leader.material_b)) {
        meetings[left++] = meeting;
      } else {
        // It keeps the separation that it had where it was found.
        const double separation = meeting.separation + rise +
                                  dot(meeting.normal - leader.normal, path) * meeting.fraction;
        points.push_back({Vec3(meeting.on_b + shift - leader.normal * separation),
                          static_cast<float>(separation)});
      }
    }
    meetings = meetings.first(left);
    patches.push_back(
        {{Vec3(leader.normal), static_cast<float>(leader.separation + rise), leader.normal_is_on_b},
         static_cast<float>(leader.fraction),
         leader.material_a,
         leader.material_b});
    patches.back().manifold.add_outline(points);
  }
}

}  // namespace apsis::physics
