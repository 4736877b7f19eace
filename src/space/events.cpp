#include "space/events.h"

#include <algorithm>
#include <tuple>

#include "space/site.h"

namespace apsis::space {
namespace {

Touch event_of(const Site& site, const physics::Touch& touch) {
  const Entity a = site.entity_of(touch.a);
  const Entity b = site.entity_of(touch.b);
  if (touch.is_sensor) {
    return {touch.begins ? TouchKind::enter : TouchKind::exit, a, b};
  }
  return {touch.begins ? TouchKind::begin : TouchKind::end, std::min(a, b), std::max(a, b)};
}

Impact event_of(const Site& site, const physics::Impact& impact) {
  const Entity a = site.entity_of(impact.a);
  const Entity b = site.entity_of(impact.b);
  const Vec3 normal = a < b ? impact.normal : -impact.normal;
  return {std::min(a, b), std::max(a, b), impact.point, normal, impact.speed, impact.impulse};
}

template <typename Source>
void post_in_order(entities::Store& store, std::span<const Source> sources) {
  const auto& site = store.state<Site>();
  std::vector<std::tuple<uint32_t, uint32_t, size_t>> order;
  order.reserve(sources.size());
  for (const Source& source : sources) {
    const auto event = event_of(site, source);
    order.emplace_back(event.a.index, event.b.index, order.size());
  }
  std::ranges::sort(order);
  for (const auto& [a, b, index] : order) {
    store.post(event_of(site, sources[index]));
  }
}

void post_events(entities::Store& store, Jobs& /*jobs*/) {
  const physics::World& physics = store.state<Site>().physics;
  post_in_order(store, physics.touches());
  post_in_order(store, physics.impacts());
}

}  // namespace

void add_events(entities::Schema& schema) {
  schema.add_event<Touch>();
  schema.add_event<Impact>();
  schema.add_stage(entities::Phase::reactions, post_events);
}

}  // namespace apsis::space
