#include "space/forces/drag.h"

#include "space/body.h"
#include "space/hierarchy.h"

namespace apsis::space {

DVec3 Drag::pull(const Site& site, physics::BodyId body) const {
  const Kinematics rest = site.frame(frame);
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
  const Entity frame = frame_of(store, entity);
  if (frame ? site.is_at_rest(frame) : site.in_root.velocity == DVec3(0)) {
    return {};
  }
  // Nearly e to the power of minus `amount`, and never negative.
  const double amount = body->linear_damping / site.step_rate;
  const double kept = 1 / (1 + amount * (1 + amount * (0.5 + amount / 6)));
  return {(1 - kept) * site.step_rate, frame};
}

}  // namespace apsis::space
