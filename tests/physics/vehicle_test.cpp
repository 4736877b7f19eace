#include "physics/lab.h"
#include "physics/same_everywhere.h"

namespace apsis::physics {
namespace {

constexpr float mass = 1200;
constexpr float wheelbase = 2.6F;

/// The wheels' inertia adds this much to the mass that the drive and brakes move, in kg.
constexpr double rolling_mass = 4 * 1.5 / (0.35 * 0.35);

/// Steered at the front and driven at the back, with tyres that grip at just the ground's friction.
VehicleDefinition car_on(BodyId chassis, float friction = 1) {
  VehicleDefinition car{
      .chassis = chassis,
      .tyres = {.friction = friction, .load_sensitivity = 0, .rolling_resistance = 0}};
  for (const float x : {-0.9F, 0.9F}) {
    car.wheels.push_back(
        {.position = Vec3(x, -0.25F, -wheelbase / 2), .steering = 1, .brake_torque = 4000});
    car.wheels.push_back(
        {.position = Vec3(x, -0.25F, wheelbase / 2), .drive_torque = 400, .brake_torque = 4000});
  }
  return car;
}

class Vehicles : public Lab {
 protected:
  /// At the height where a weight of 12 kN settles.
  void add_chassis(const Vec3& velocity = Vec3(0), const Vec3& pull = Vec3(0, -gravity, 0)) {
    chassis = add({.pose = {DVec3(0, 0.5, 0)},
                   .velocity = velocity,
                   .gravity = pull,
                   .shape = box(0.8F, 0.2F, 2),
                   .mass = mass});
  }

  void add_car(const Vec3& velocity = Vec3(0), const Vec3& pull = Vec3(0, -gravity, 0)) {
    add_chassis(velocity, pull);
    car = world.add_vehicle(car_on(chassis)).value();
  }

  BodyId add_road() { return add_fixed(box(500, 1, 500), {DVec3(0, -1, 0)}, {.friction = 1}); }
  void drive(const VehicleInput& input) { ASSERT_TRUE(world.drive(car, input)); }

  BodyId chassis;
  VehicleId car;
};
INSTANTIATE_TEST_SUITE_P(Labs, Vehicles, every_lab());

TEST_P(Vehicles, RideHeightFollowsHookeUnderAnyGravity) {
  const BodyId road = add_road();
  for (const float pull : {1.6F, 10.0F, 20.0F}) {
    add_car(Vec3(0), Vec3(0, -pull, 0));
    drive({.brake = 1});
    run(4);
    const double sag = mass * pull / 4 / 30'000;
    EXPECT_NEAR(position(chassis).y, 0.6 - sag, 1e-3);
    EXPECT_NEAR(world.wheel(car, 0).compression, sag, 1e-3);
    EXPECT_NEAR(world.wheel(car, 3).load, mass * pull / 4, 30);
    EXPECT_EQ(world.wheel(car, 1).ground, road);
    EXPECT_TRUE(world.is_asleep(chassis));
    world.remove_body(chassis);
    EXPECT_FALSE(world.contains(car));
  }
}

TEST_P(Vehicles, TheStopsBearWhatTheSpringsCannot) {
  add_road();
  add_car(Vec3(0, -8, 0), Vec3(0, -40, 0));
  run(2, [&] { ASSERT_GT(position(chassis).y, 0.34); });
  EXPECT_NEAR(position(chassis).y, 0.35, 0.002);
}

TEST_P(Vehicles, TorqueSpeedsItUpToItsTopSpeed) {
  add_road();
  add_chassis();
  VehicleDefinition slow = car_on(chassis);
  slow.top_speed = 8;
  car = world.add_vehicle(slow).value();
  drive({.throttle = 1});
  run(3);
  EXPECT_NEAR(-velocity(chassis).z, 3 * 800 / 0.35 / (mass + rolling_mass), 0.03);
  run(4);
  EXPECT_NEAR(-velocity(chassis).z, 8, 0.01);
  EXPECT_NEAR(world.wheel(car, 0).spin, 8 / 0.35, 0.05);
  EXPECT_NEAR(position(chassis).x, 0, 0.02);
}

TEST_P(Vehicles, GentleBrakesStopItByTheirTorque) {
  add_road();
  add_car(Vec3(0, 0, -20));
  drive({.brake = 0.1F});
  run(8);
  EXPECT_NEAR(-position(chassis).z, 20 * 20 / (2 * 1600 / 0.35 / (mass + rolling_mass)), 0.3);
  EXPECT_TRUE(world.is_asleep(chassis));
}

TEST_P(Vehicles, LockedWheelsStopItByTheirSkidGrip) {
  add_road();
  add_car(Vec3(12, 0, -16));
  drive({.brake = 1});
  run(4);
  // Friction opposes the slide, whichever way the wheels point.
  const double expected = 20 * 20 / (2 * 0.8 * gravity);
  EXPECT_LT(distance(position(chassis), DVec3(0.6 * expected, 0.5, -0.8 * expected)),
            0.02 * expected);
}

TEST_P(Vehicles, AtWalkingPaceItTurnsAsItsGeometrySays) {
  add_road();
  add_car(Vec3(0, 0, -1));
  drive({.steering = 1});
  run(2);
  const DVec3 rear = pose(chassis).rotation * DVec3(0, 0, wheelbase / 2);
  const double radius = length(velocity(chassis) + cross(spin(chassis), rear)) / spin(chassis).y;
  EXPECT_NEAR(radius, wheelbase / std::tan(0.6), 0.02);
}

TEST_P(Vehicles, ItCornersNoHarderThanItsGrip) {
  for (const float friction : {0.2F, 1.0F}) {
    const BodyId road = add_fixed(box(500, 1, 500), {DVec3(0, -1, 0)}, {.friction = friction});
    add_chassis(Vec3(0, 0, -25));
    car = world.add_vehicle(car_on(chassis, friction)).value();
    double hardest = 0;
    DVec3 before = velocity(chassis);
    float steering = 0;
    run(3, [&] {
      drive({.steering = steering += 0.001F});
      const DVec3 change = velocity(chassis) - std::exchange(before, velocity(chassis));
      hardest = std::max(hardest, std::hypot(change.x, change.z) / step_seconds);
    });
    EXPECT_NEAR(hardest, 0.96 * friction * gravity, 0.05 * friction * gravity);
    world.remove_body(chassis);
    world.remove_body(road);
  }
}

TEST_P(Vehicles, AHeavilyLoadedTyreGripsLessForItsLoad) {
  add_road();
  add_chassis(Vec3(0, 0, -30));
  VehicleDefinition definition = car_on(chassis);
  definition.tyres.load_sensitivity = 0.5F;
  car = world.add_vehicle(definition).value();
  drive({.brake = 1});
  run(1.5);
  double force = 0;
  for (size_t index = 0; index < 4; ++index) {
    const double load = world.wheel(car, index).load;
    force += 0.8 * load / (1 + 0.5 * (load / 3000 - 1));
  }
  const double speed = -velocity(chassis).z;
  run(0.5);
  EXPECT_LT(force, 0.98 * 0.8 * mass * gravity);
  EXPECT_NEAR((speed + velocity(chassis).z) / 0.5, force / mass, 0.03);
}

TEST_P(Vehicles, BrakedOnASlopeItHoldsAndReleasedItRolls) {
  world = World({.sleep = false});
  add_road();
  const Vec3 pull(3, -9, -3);
  add_car(Vec3(0), pull);
  drive({.brake = 1});
  run(4);
  const DVec3 parked = position(chassis);
  run(30);
  EXPECT_LT(distance(position(chassis), parked), 1e-3);
  drive({});
  run(2);
  EXPECT_NEAR(-velocity(chassis).z, 2 * 3 * mass / (mass + rolling_mass), 0.1);
}

TEST_P(Vehicles, ItStaysParkedOnAMovingTurningDeck) {
  const BodyId deck = add({.motion = Motion::kinematic,
                           .pose = {DVec3(-10, -1, 0)},
                           .velocity = Vec3(200, 30, 0),
                           .angular_velocity = Vec3(0, 0.3F, 0),
                           .shape = box(20, 1, 20),
                           .material = {.friction = 1}});
  add_car(Vec3(200, 30, -3));
  drive({.brake = 1});
  run(4);
  const DVec3 parked = pose(deck).to_local(position(chassis));
  EXPECT_LT(distance(parked, DVec3(10, 1.5, 0)), 0.05);
  run(10);
  EXPECT_LT(distance(pose(deck).to_local(position(chassis)), parked), 0.005);
}

TEST_P(Vehicles, ItPushesBackOnWhatItDrivesOn) {
  add_fixed(box(100, 1, 100), {DVec3(0, -2, 0)}, {.friction = 0});
  const BodyId raft =
      drop({.pose = {DVec3(0, -0.5, 0)}, .shape = box(5, 0.5F, 20), .mass = 3 * mass});
  add_car();
  drive({.throttle = 1});
  run(2);
  EXPECT_LT(velocity(chassis).z, -3);
  EXPECT_NEAR(velocity(raft).z, -velocity(chassis).z / 3, 0.01);
}

TEST_P(Vehicles, ItCarriesWhatIsWeldedToItEvenUnderItsWheels) {
  add_road();
  add_car();
  const BodyId skirt =
      drop({.pose = {DVec3(0, 0.35, 0)}, .shape = box(1.2F, 0.02F, 2), .mass = 600});
  join({.kind = JointKind::fixed, .a = chassis, .b = skirt});
  drive({.throttle = 1});
  run(3);
  EXPECT_NEAR(position(chassis).y, 0.6 - 1800 * gravity / 4 / 30'000, 0.003);
  EXPECT_NEAR(-velocity(chassis).z, 3 * 800 / 0.35 / (1800 + rolling_mass), 0.03);
}

TEST_P(Vehicles, ItClimbsAKerb) {
  add_road();
  add_fixed(box(5, 0.1F, 50), {DVec3(0, 0.1, -55)});
  add_car();
  drive({.throttle = 1});
  run(6);
  EXPECT_LT(position(chassis).z, -15);
  EXPECT_NEAR(position(chassis).y, 0.7, 0.01);
}

TEST_P(Vehicles, ASleeperWakesWhenDrivenOrWhenItsGroundGoes) {
  const BodyId road = add_road();
  add_car();
  drive({.brake = 1});
  run(2);
  ASSERT_TRUE(world.is_asleep(chassis));
  drive({.throttle = -1});
  run(1);
  EXPECT_GT(velocity(chassis).z, 1.5);
  drive({.brake = 1});
  run(4);
  ASSERT_TRUE(world.is_asleep(chassis));
  world.remove_body(road);
  run(1);
  EXPECT_NEAR(velocity(chassis).y, -gravity, 0.01);
  EXPECT_FALSE(world.wheel(car, 0).ground);
}

TEST_P(Vehicles, BadInputLeavesTheWorldAsItWas) {
  const BodyId road = add_road();
  add_car();
  const VehicleId gone = world.add_vehicle(car_on(chassis)).value();
  ASSERT_TRUE(world.remove_vehicle(gone));
  const uint64_t before = hash_of(world);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(world.add_vehicle(car_on(road)));
  EXPECT_FALSE(world.add_vehicle(car_on(chassis, nan)));
  EXPECT_FALSE(world.add_vehicle({.chassis = chassis}));
  EXPECT_FALSE(world.add_vehicle({.chassis = chassis, .wheels = {{.radius = 0}}}));
  EXPECT_FALSE(world.drive(car, {.throttle = nan}));
  EXPECT_FALSE(world.drive(car, {.brake = -1}));
  EXPECT_FALSE(world.drive(gone, {}));
  EXPECT_FALSE(world.remove_vehicle(gone));
  EXPECT_EQ(hash_of(world), before);
}

TEST(VehicleDeterminism, ThreadsVectorWidthAndSnapshotsChangeNothing) {
  const auto run = [](int threads) {
    World world;
    world.add_body({.motion = Motion::fixed, .pose = {DVec3(0, -500, 0)}, .shape = ball(500)})
        .value();
    for (int index = 0; index < 21; ++index) {
      const BodyId chassis = world
                                 .add_body({.pose = {DVec3(3 * index - 30, 1, 0)},
                                            .gravity = Vec3(0, -gravity, 0),
                                            .shape = box(0.8F, 0.2F, 2),
                                            .mass = mass})
                                 .value();
      const float part = static_cast<float>(index) / 20;
      const VehicleId car = world.add_vehicle(car_on(chassis)).value();
      EXPECT_TRUE(world.drive(car, {part, 1 - 2 * part, index % 4 == 0 ? 0.1F : 0}));
    }
    Jobs jobs(threads);
    for (int step = 0; step < 240; ++step) {
      world.step(step_seconds, jobs);
      if (step == 40 * threads) {
        world = World(world);
      }
    }
    return hash_of(world);
  };
  expect_same_everywhere(run);
}

}  // namespace
}  // namespace apsis::physics
