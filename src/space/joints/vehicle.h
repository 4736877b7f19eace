#pragma once

#include <vector>

#include "base/description_builder.h"
#include "physics/vehicle/vehicle.h"

namespace apsis::entities {
class Schema;
class Store;
}  // namespace apsis::entities

namespace apsis::space {

struct Wheel : physics::Wheel {};
struct Tyres : physics::Tyres {};
struct VehicleControls : physics::VehicleInput {};

struct Vehicle {
  std::vector<Wheel> wheels;
  Tyres tyres;
  float steering_angle = physics::VehicleDefinition().steering_angle;
  float top_speed = physics::VehicleDefinition().top_speed;
  VehicleControls controls;
};

/// What one vehicle is asked to do during a step, in place of its `controls`.
struct VehicleCommand {
  Entity vehicle;
  physics::VehicleInput input;
};

struct WheelState : physics::WheelState {
  bool grounded = false;
};

Type describe(Of<Wheel> type);
Type describe(Of<Tyres> type);
Type describe(Of<VehicleControls> type);
Type describe(Of<Vehicle> type);
Type describe(Of<WheelState> type);

/// `entity` must have a `vehicle`.
std::vector<WheelState> wheel_states(const entities::Store& store, Entity entity);

void add_vehicles(entities::Schema& schema);

}  // namespace apsis::space
