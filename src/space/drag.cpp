#include "space/drag.h"

#include "space/body.h"
#include "space/place.h"

namespace apsis::space {

DVec3 Drag::pull(const Site& site, physics::BodyId body) const {
  const Kinematics rest = frame ? site.kinematics(frame) : site.in_root.to_local({});
  return (rest.velocity_at(site.physics.center_of_mass(body)) -
          DVec3(site.physics.velocity(body))) *
         rate;
}

Drag drag_on(const entities::Store& store, Entity entity) {
  const Body* body = store.find<Body>(entity);
  if (body == nullptr || body->linear_damping == 0) {
    return {};
  }
  const auto& site = store.state<Site>();
  while (site[entity].above && store.find<Place>(entity)->parent) {
    entity = site[entity].above;
  }
  const Entity frame = site[entity].above;
  if (frame ? site.is_at_rest(frame) : site.in_root.velocity == DVec3(0)) {
    return {};
  }
  // Nearly e to the power of minus `amount`, and never negative.
  const double amount = body->linear_damping / site.step_rate;
  const double kept = 1 / (1 + amount * (1 + amount * (0.5 + amount / 6)));
  return {(1 - kept) * site.step_rate, frame};
}

}  // namespace apsis::space
