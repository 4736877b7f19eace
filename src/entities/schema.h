#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "entities/store.h"

namespace apsis {
class Jobs;
}

namespace apsis::entities {

enum class Role : uint8_t {
  /// Affects the future, and so is hashed.
  simulation,
  /// Only drawn or heard.
  presentation,
  /// Simulation that every entity has. Files write its fields directly on the entity.
  core,
};

/// The parts of a step, in order.
enum class Phase : uint8_t {
  /// Whatever acts on bodies: fields, motors and tracks.
  forces,
  motion,
  /// Whatever follows from the motion.
  reactions,
};

using Stage = void (*)(Store& store, Jobs& jobs);

/// Something wrong with an entity that no single field shows.
struct Problem {
  Entity entity;

  /// The path to the cause from the entity, such as "collider.shape".
  std::string key;
  std::string message;
};

using Problems = std::vector<Problem>;

/// Builds a subsystem's state from the components of a new world. It runs even when other problems
/// are known, so it must expect a required reference to be missing.
using Starter = void (*)(Store& store, Problems& problems);

/// What worlds are made of. Each subsystem adds its own components, state, events and stages.
class Schema {
 public:
  struct Component {
    const Type* type;
    Role role;
    std::unique_ptr<AnyColumn> (*make_column)();
  };

  template <typename T>
  void add_component(Role role = Role::simulation) {
    components_.push_back({&type_of<T>(), role, []() -> std::unique_ptr<AnyColumn> {
                             return std::make_unique<Column<T>>();
                           }});
  }

  /// Gives each store one `T`, which is copyable, and is described or has `hash_into(Hasher&)`.
  template <typename T>
  void add_state() {
    states_.push_back({&Store::key<T>, []() -> std::unique_ptr<Store::AnyHolder> {
                         return std::make_unique<Store::Holder<T>>();
                       }});
  }

  template <typename Event>
  void add_event() {
    add_state<Store::Queue<Event>>();
  }

  /// Starters run in the order added.
  void add_starter(Starter starter) { starters_.push_back(starter); }

  /// Stages of one phase run in the order added.
  void add_stage(Phase phase, Stage stage);

  std::span<const Component> components() const { return components_; }

  Problems start(Store& store) const;
  void run_stages(Store& store, Jobs& jobs) const;

 private:
  friend class Store;

  struct State {
    const char* key;
    std::unique_ptr<Store::AnyHolder> (*make)();
  };

  std::vector<Component> components_;
  std::vector<State> states_;
  std::vector<Starter> starters_;
  std::vector<std::pair<Phase, Stage>> stages_;
};

}  // namespace apsis::entities
