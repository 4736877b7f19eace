#include "space/joints/vehicle.h"

#include "entities/schema.h"
#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;

struct Vehicles {
  void hash_into(Hasher& hasher) const { hasher.add_array(ids); }

  /// One for each row of the `Vehicle` column.
  std::vector<physics::VehicleId> ids;
};

Rules up_to(double most, const char* unit = "") {
  return {unit, 0, most};
}

Result<physics::VehicleId> add(Site& site, Entity entity, const Vehicle& vehicle) {
  if (site[entity].drive != Drive::dynamic) {
    return failure("a vehicle needs a dynamic `body`");
  }
  if (!site[entity].body) {
    return physics::VehicleId{};  // The body has a problem of its own.
  }
  return site.physics.add_vehicle({site[entity].body,
                                   {vehicle.wheels.begin(), vehicle.wheels.end()},
                                   vehicle.tyres,
                                   vehicle.steering_angle,
                                   vehicle.top_speed});
}

void start_vehicles(Store& store, entities::Problems& problems) {
  store.column<Vehicle>().for_each([&](Entity entity, const Vehicle& vehicle) {
    const Result<physics::VehicleId> id = add(store.state<Site>(), entity, vehicle);
    store.state<Vehicles>().ids.push_back(id.value_or(physics::VehicleId{}));
    if (!id) {
      problems.push_back({entity, "vehicle", id.error().message});
    }
  });
}

void drive_vehicles(Store& store, Jobs& /*jobs*/) {
  const auto& vehicles = store.column<Vehicle>();
  std::vector<physics::VehicleInput> inputs;
  for (const Vehicle& vehicle : vehicles.values()) {
    inputs.push_back(vehicle.controls);
  }
  for (const auto& [entity, input] : store.events<VehicleCommand>()) {
    APSIS_ASSERT(vehicles.row_of(entity) != no_index);
    inputs[vehicles.row_of(entity)] = input;
  }
  for (size_t row = 0; row < inputs.size(); ++row) {
    const Result<> driven =
        store.state<Site>().physics.drive(store.state<Vehicles>().ids[row], inputs[row]);
    APSIS_ASSERT(driven.has_value());
  }
}

}  // namespace

Type describe(Of<Wheel> /*type*/) {
  const Rules torque = up_to(1e12, "N m");
  return Record<Wheel>("wheel", "The defaults suit a car of 1,200 kg on four wheels.")
      .field("position", &Wheel::position, "Its centre, with the suspension fully extended.",
             {.unit = "m", .least = -1000, .most = 1000, .required = true})
      .field("radius", &Wheel::radius, "Of its tyre.", {.unit = "m", .least = 0.002, .most = 1000})
      .field("inertia", &Wheel::inertia, "About its axle.",
             {.unit = "kg m²", .least = 1e-8, .most = 1e12})
      .field("travel", &Wheel::travel, "How far it rises before it meets a hard stop.",
             up_to(1000, "m"))
      .field("stiffness", &Wheel::stiffness, "Of its suspension.", up_to(1e12, "N/m"))
      .field("damping", &Wheel::damping, "Of its suspension.", up_to(1e12, "N s/m"))
      .field("steering", &Wheel::steering, "The part of the steering that it follows.", up_to(1))
      .field("drive_torque", &Wheel::drive_torque, "At full throttle.", torque)
      .field("brake_torque", &Wheel::brake_torque, "At full brake.", torque)
      .field("handbrake_torque", &Wheel::handbrake_torque, "At full handbrake.", torque);
}

Type describe(Of<Tyres> /*type*/) {
  return Record<Tyres>("tyres", "How a vehicle grips.")
      .field("friction", &Tyres::friction,
             "At its peak. The geometric mean with the ground's is used.", up_to(1000))
      .field("peak_slip", &Tyres::peak_slip,
             "The speed of slipping, over that of travel, at which the grip peaks.", up_to(1))
      .field("skid_grip", &Tyres::skid_grip, "The part of the peak that is left in a skid.",
             up_to(1))
      .field("load_sensitivity", &Tyres::load_sensitivity,
             "Under n times the mean load, friction is divided by 1 + (n - 1) times this.",
             up_to(0.9))
      .field("rolling_resistance", &Tyres::rolling_resistance,
             "The force against rolling, over the load.", up_to(1));
}

Type describe(Of<VehicleControls> /*type*/) {
  const Rules either_way{.least = -1, .most = 1};
  return Record<VehicleControls>("controls", "What a vehicle does while nobody drives it.")
      .field("throttle", &VehicleControls::throttle, "Negative in reverse.", either_way)
      .field("steering", &VehicleControls::steering, "Positive to the left.", either_way)
      .field("brake", &VehicleControls::brake, "The part of each `brake_torque`.", up_to(1))
      .field("handbrake", &VehicleControls::handbrake, "The part of each `handbrake_torque`.",
             up_to(1));
}

Type describe(Of<Vehicle> /*type*/) {
  return Record<Vehicle>("vehicle", "Puts a dynamic body on wheels. Its y is up and it faces -z.")
      .field("wheels", &Vehicle::wheels, "From 1 to 64.", {.required = true})
      .field("tyres", &Vehicle::tyres, "The same on every wheel.")
      .field("steering_angle", &Vehicle::steering_angle,
             "At full lock, of a wheel on the centre line.", up_to(1.5, "rad"))
      .field("top_speed", &Vehicle::top_speed, "The drive turns the rims no faster.",
             up_to(1e4, "m/s"))
      .field("controls", &Vehicle::controls, "They hold while nobody drives it.");
}

Type describe(Of<WheelState> /*type*/) {
  return Record<WheelState>("wheel_state", "How a wheel stands.")
      .field("grounded", &WheelState::grounded, "Whether it bears on something.")
      .field("compression", &WheelState::compression, "Of its suspension.", {.unit = "m"})
      .field("steering", &WheelState::steering, "To the left.", {.unit = "rad"})
      .field("spin", &WheelState::spin, "Forwards.", {.unit = "rad/s"})
      .field("load", &WheelState::load, "On the ground.", {.unit = "N"})
      .field("slip", &WheelState::slip, "Of its tyre over the ground.", {.unit = "m/s"});
}

std::vector<WheelState> wheel_states(const Store& store, Entity entity) {
  const physics::VehicleId id = store.state<Vehicles>().ids[store.column<Vehicle>().row_of(entity)];
  std::vector<WheelState> states;
  for (size_t index = 0; index < store.find<Vehicle>(entity)->wheels.size(); ++index) {
    const physics::WheelState wheel = store.state<Site>().physics.wheel(id, index);
    states.push_back({wheel, static_cast<bool>(wheel.ground)});
  }
  return states;
}

void add_vehicles(entities::Schema& schema) {
  schema.add_component<Vehicle>();
  schema.add_state<Vehicles>();
  schema.add_event<VehicleCommand>();
  schema.add_starter(start_vehicles);
  schema.add_stage(entities::Phase::forces, drive_vehicles);
}

}  // namespace apsis::space
