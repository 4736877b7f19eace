#include "physics/lab.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

/// Bodies of every kind, some in chains, thrown into a pen.
class RandomScenes : public Lab {
 protected:
  void build(uint64_t seed) {
    random = Random(seed);
    world = World();
    bodies.clear();
    floor = add_floor();
    for (const double side : {-5.0, 5.0}) {
      add_fixed(box(1, 30, 6), {DVec3(side, 30, 0)});
      add_fixed(box(6, 30, 1), {DVec3(0, 30, side)});
    }
    for (int index = 0; index < 36; ++index) {
      const auto [level, corner] = std::div(index, 4);
      add_body(DVec3(corner % 2 == 0 ? -1.6 : 1.6, 1.5 + 2.4 * level, corner < 2 ? -1.6 : 1.6));
      if (level > 0 && random.bits() % 3 == 0) {
        join_at_random(bodies[index - 4], bodies[index]);
      }
    }
  }

  void add_body(const DVec3& place) {
    bodies.push_back(
        drop({.pose = {place, random.rotation()},
              .velocity = Vec3(random.in_cube(3)),
              .angular_velocity = Vec3(random.in_cube(3)),
              .shape = random_shape(random, static_cast<int>(random.bits() % sample_kinds), 0.6),
              .material = {.friction = static_cast<float>(random.between(0, 1)),
                           .restitution = random.bits() % 4 == 0 ? 0.4F : 0},
              .mass = static_cast<float>(random.between(5, 50))}));
  }

  void join_at_random(BodyId a, BodyId b) {
    constexpr std::array kinds{JointKind::ball, JointKind::fixed, JointKind::hinge,
                               JointKind::cone_twist};
    join({.kind = kinds[random.bits() % kinds.size()],
          .a = a,
          .b = b,
          .anchor = (position(a) + position(b)) / 2.0,
          .axis = random.direction()});
  }

  double height(BodyId body) const { return frame.to_local(world.center_of_mass(body)).y; }

  double energy() const {
    double sum = 0;
    for (const BodyId body : bodies) {
      sum += kinetic_energy(body) + world.mass(body) * gravity * height(body);
    }
    return sum;
  }

  Random random{0};
  BodyId floor;
  std::vector<BodyId> bodies;
};
INSTANTIATE_TEST_SUITE_P(Labs, RandomScenes, every_lab());

TEST_P(RandomScenes, NothingSinksOrGainsEnergy) {
  for (uint64_t seed = 0; seed < 12; ++seed) {
    build(seed + 100 * static_cast<uint64_t>(GetParam()));
    const double start = energy();
    double least = start;
    run(6, [&] {
      // Soft contacts give back a little of what an impact has pressed into them.
      ASSERT_LT(energy(), least + 0.005 * start) << seed;
      least = std::min(least, energy());
      for (const BodyId body : bodies) {
        ASSERT_GT(height(body), 0) << seed;
      }
    });
    // A probe just under the floor's surface meets nothing but the floor.
    const Pose under = frame.to_outer(Pose{DVec3(0, -0.52, 0)});
    EXPECT_FALSE(world.cast_shape(box(3.9F, 0.5F, 3.9F), under, DVec3(0), {.ignore = floor}))
        << seed;
  }
}

TEST_P(RandomScenes, EditsDuringPlayKeepSnapshotsExact) {
  const auto edit = [&] {
    const size_t index = random.bits() % bodies.size();
    const BodyId body = bodies[index];
    switch (random.bits() % 12) {
      case 0:
        world.remove_body(body);
        bodies.erase(bodies.begin() + static_cast<ptrdiff_t>(index));
        add_body(DVec3(0, 12, 0) + random.in_cube(2));
        break;
      case 1:
        world.set_shape(body, random_shape(random, static_cast<int>(index), 0.6));
        break;
      case 2:
        world.set_mass(body, static_cast<float>(random.between(5, 50)));
        break;
      case 3:
        world.set_pose(body, frame.to_outer(Pose{DVec3(0, 12, 0) + random.in_cube(2)}));
        break;
      case 4:
        join_at_random(body, bodies[(index + 1) % bodies.size()]);
        break;
      case 5:
        world.apply_force(body, Vec3(random.in_cube(1000)));
        break;
      default:
        break;
    }
  };
  for (uint64_t seed = 0; seed < 6; ++seed) {
    build(seed);
    run(1.5, edit);
    const auto saved = std::tuple(world, random, bodies);
    run(1.5, edit);
    const uint64_t expected = hash_of(world);
    EXPECT_TRUE(std::isfinite(energy())) << seed;
    std::tie(world, random, bodies) = saved;
    run(1.5, edit);
    EXPECT_EQ(hash_of(world), expected) << seed;
  }
}

}  // namespace
}  // namespace apsis::physics
