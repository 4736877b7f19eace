#include "physics/step/arranging.h"

#include "physics/broadphase/spatial_order.h"

namespace apsis::physics {
namespace {

/// Bodies mix slowly.
constexpr uint32_t steps_between_sorts = 16;

/// Fewer stay in one core's cache in any order.
constexpr size_t fewest_sorted = 500;

/// Neighbours then share cache lines, and a thread's share of an island is one region of it.
void sort_awake_bodies(State& state) {
  const std::span<const AwakeBody> awake = state.awake.entries();
  const DVec3 origin = state.bodies[awake[0].item].center;
  std::vector<Vec3> places(awake.size());
  for (size_t index = 0; index < awake.size(); ++index) {
    places[index] = Vec3(state.bodies[awake[index].item].center - origin);
  }
  state.awake.reorder(spatial_order(places));
}

}  // namespace

void arrange_for_solver(State& state, Jobs& jobs) {
  // A block of contacts takes as long as the one with the most points.
  const std::span<Link> links = state.awake_contacts.entries();
  jobs.for_ranges(links.size(), 4096, [&](size_t begin, size_t end) {
    for (Link& link : links.subspan(begin, end - begin)) {
      link.kind = state.contacts[link.item].point_count();
    }
  });
  if (state.step_count % steps_between_sorts == 2 &&
      state.awake.entries().size() >= fewest_sorted) {
    sort_awake_bodies(state);
  }
}

}  // namespace apsis::physics
