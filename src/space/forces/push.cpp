#include "space/forces/push.h"

#include "space/hierarchy.h"
#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;

/// In m/s² or rad/s². Much more would overflow the floats that hold a body's velocity.
constexpr double most_acceleration = 1e9;

void check_pushes(Store& store, entities::Problems& problems) {
  const auto& site = store.state<Site>();
  store.column<Push>().for_each([&](Entity entity, const Push& push) {
    const Entity carrier = site.dynamic_carrier(entity);
    if (!carrier) {
      problems.push_back({entity, "push", "a `push` needs a dynamic `body`, here or on a parent"});
    } else if (site[carrier].body &&
               length(push.force) + length(push.torque) > most_acceleration * site.mass(carrier)) {
      problems.push_back(
          {entity, "push",
           fmt::format("a `push` may be at most {:g} N, or N m, for each kg of its body",
                       most_acceleration)});
    }
  });
}

void apply_push(const Store& store, Site& site, Entity entity, const Push& push) {
  const Entity carrier = site.dynamic_carrier(entity);
  const physics::BodyId body = site[carrier].body;
  const Entity holder = push.axes == PushAxes::own ? entity : frame_of(store, entity);
  const Kinematics axes = site.frame(holder);
  if (site.physics.is_asleep(body) && !axes.is_turning()) {
    return;  // It has come to rest against the push, as it does against gravity.
  }
  // The force is held for the whole step, so it is taken as it will be half way through.
  const double lead = 0.5 / site.step_rate;
  const DQuat rotation = axes.after(lead).pose.rotation;
  const Kinematics own = site.kinematics(entity);
  const DVec3 center = site.kinematics(carrier).outer_center();
  const DVec3 lever = own.pose.to_outer(push.point.value_or(own.center)) - center;
  site.physics.apply_force(body, Vec3(rotation * push.force),
                           center + rotation_by(own.angular_velocity * lead) * lever);
  site.physics.apply_torque(body, Vec3(rotation * push.torque));
}

void apply_pushes(Store& store, Jobs& /*jobs*/) {
  auto& site = store.state<Site>();
  store.column<Push>().for_each(
      [&](Entity entity, const Push& push) { apply_push(store, site, entity, push); });
}

}  // namespace

void add_pushes(entities::Schema& schema) {
  schema.add_component<Push>();
  schema.add_starter(check_pushes);
  schema.add_stage(entities::Phase::forces, apply_pushes);
}

}  // namespace apsis::space
