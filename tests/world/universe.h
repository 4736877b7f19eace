#pragma once

#include <functional>
#include <string>
#include <vector>

#include "physics/body.h"
#include "support/near.h"
#include "world/scene.h"

namespace apsis::testing {

using physics::Motion;

inline constexpr double g = 9.81;

/// An entity to write into a scene. Its numbers are in the universe's coordinates.
struct Thing {
  std::string id;

  /// Its other components, as lines of TOML.
  std::string toml{};
  DVec3 position{0};
  DVec3 turn{0};
  Motion motion = Motion::fixed;
  DVec3 velocity{0};
  DVec3 spin{0};

  /// More lines for its `body` table.
  std::string body{};
};

// Lines of TOML. `fields` are more for the same table, each led by a comma.
std::string box(const DVec3& half_extents, std::string_view fields = "");
std::string ball(double radius, std::string_view fields = "");
std::string uniform_gravity(const DVec3& acceleration, std::string_view fields = "");
std::string radial_gravity(double strength, std::string_view fields = "");

/// A pull of `g` along -y.
Thing earth_gravity();

/// A wide floor whose top is at y = 0.
Thing ground();

/// The character that `Trial::run` drives.
Thing walker(const DVec3& position = DVec3(0));

/// Somewhere to put a scene, which must make no difference to it.
struct Universe {
  const char* name;
  DVec3 position{0};
  DVec3 turn{0};
  DVec3 velocity{0};

  /// Things are written with `frame`. Otherwise their numbers are converted to the root's, so that
  /// the physics world itself is turned and off centre.
  bool uses_frame = true;
};

const std::vector<Universe>& universes();

/// Stops the test if the scene has errors.
world::World load(std::string_view scene);

/// A scene that runs in a universe and is measured there.
class Trial {
 public:
  Trial(const Universe& universe, const std::vector<Thing>& things, std::string_view settings = "",
        int threads = 1);

  void step(const physics::CharacterInput& input = {});

  /// Calls `after_step`, if given, after each step.
  void run(double seconds, const physics::CharacterInput& input = {},
           const std::function<void()>& after_step = {});

  space::Kinematics seen(std::string_view id, std::string_view viewer = "universe") const;
  DVec3 position(std::string_view id) const { return seen(id).pose.position; }
  DVec3 velocity(std::string_view id) const { return seen(id).velocity; }
  DVec3 gravity_at(const DVec3& point) const;
  bool is_asleep(std::string_view id) const { return world.is_asleep(world.find(id)); }
  bool is_grounded() const { return world.is_grounded(world.find("walker")); }

  world::World world;

 private:
  Jobs jobs_;
};

class InEveryUniverse : public ::testing::TestWithParam<Universe> {
 protected:
  static Trial start(const std::vector<Thing>& things, std::string_view settings = "") {
    return {GetParam(), things, settings};
  }
};

}  // namespace apsis::testing
