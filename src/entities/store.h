#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/hash.h"
#include "entities/column.h"

namespace apsis::entities {

class Schema;

/// Everything that a world holds: entities, their components, the state of each subsystem and the
/// events of the last step. A copy is a snapshot, and assigning one reuses memory.
class Store {
 public:
  /// `schema` must outlive the store and its copies.
  explicit Store(const Schema& schema);
  Store(const Store& other);
  Store(Store&& other) noexcept;
  Store& operator=(const Store& other);
  Store& operator=(Store&& other) noexcept;
  ~Store();

  const Schema& schema() const { return *schema_; }

  Entity create() { return entities_.create(); }
  void destroy(Entity entity);
  bool contains(Entity entity) const { return entities_.contains(entity); }

  /// How long an array indexed by `Entity::index` must be.
  uint32_t slot_count() const { return entities_.slot_count(); }

  // Each of these takes a type that the schema has.

  const AnyColumn& column(const Type& type) const { return *columns_[index_of(type)]; }
  AnyColumn& column(const Type& type) { return *columns_[index_of(type)]; }

  template <typename T>
  const Column<T>& column() const {
    return static_cast<const Column<T>&>(column(type_of<T>()));
  }

  template <typename T>
  Column<T>& column() {
    return static_cast<Column<T>&>(column(type_of<T>()));
  }

  /// Null when `entity` lacks the component.
  template <typename T>
  const T* find(Entity entity) const {
    return column<T>().find(entity);
  }

  template <typename T>
  const T& state() const {
    return static_cast<const Holder<T>&>(*states_[index_of(&key<T>)]).value;
  }

  template <typename T>
  T& state() {
    return static_cast<Holder<T>&>(*states_[index_of(&key<T>)]).value;
  }

  template <typename Event>
  std::span<const Event> events() const {
    return state<Queue<Event>>().events;
  }

  template <typename Event>
  void post(const Event& event) {
    state<Queue<Event>>().events.push_back(event);
  }

  void clear_events();

  /// Adds everything that affects the future, which presentation and past events do not.
  void hash_into(Hasher& hasher) const;

 private:
  friend class Schema;

  /// Its address stands for `T`.
  template <typename T>
  static inline char key = 0;

  template <typename Event>
  struct Queue {
    void clear_events() { events.clear(); }
    void hash_into(Hasher& /*hasher*/) const {}

    std::vector<Event> events;
  };

  struct AnyHolder {
    virtual ~AnyHolder() = default;
    virtual void assign(const AnyHolder& other) = 0;
    virtual void clear_events() = 0;
    virtual void hash_into(Hasher& hasher) const = 0;
  };

  template <typename T>
  struct Holder final : AnyHolder {
    void assign(const AnyHolder& other) override {
      value = static_cast<const Holder&>(other).value;
    }

    void clear_events() override {
      if constexpr (requires { value.clear_events(); }) {
        value.clear_events();
      }
    }

    void hash_into(Hasher& hasher) const override {
      if constexpr (requires { value.hash_into(hasher); }) {
        value.hash_into(hasher);
      } else {
        hash_value(type_of<T>(), &value, hasher);
      }
    }

    T value;
  };

  size_t index_of(const Type& type) const;
  size_t index_of(const char* state_key) const;

  const Schema* schema_;
  HandlePool<EntityTag> entities_;
  std::vector<std::unique_ptr<AnyColumn>> columns_;
  std::vector<std::unique_ptr<AnyHolder>> states_;
};

}  // namespace apsis::entities
