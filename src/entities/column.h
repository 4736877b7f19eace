#pragma once

#include <span>
#include <vector>

#include "base/description_builder.h"

namespace apsis::entities {

/// The components of one type, packed side by side, for code that knows only their description.
class AnyColumn {
 public:
  virtual ~AnyColumn() = default;

  const Type& type() const { return *type_; }

  /// Those that have the component, in the order of the values.
  std::span<const Entity> entities() const { return entities_; }

  /// Where `entity` is among them, or `no_index`.
  uint32_t row_of(Entity entity) const;

  /// Null when `entity` lacks the component.
  const void* find_value(Entity entity) const;

  /// Gives `entity` the component, at its defaults, unless it has it already.
  void* add_value(Entity entity);

  /// Values then stay where they are until there are more than `count`, or one is removed.
  virtual void reserve(size_t count) = 0;

  /// The last value takes the place of the one removed.
  void remove(Entity entity);

  void hash_into(Hasher& hasher) const;

  /// Copies a column of the same type, reusing memory.
  virtual void assign(const AnyColumn& other) = 0;

 protected:
  explicit AnyColumn(const Type& type) : type_(&type) {}
  AnyColumn(const AnyColumn&) = default;
  AnyColumn& operator=(const AnyColumn&) = default;

  virtual const void* first_value() const = 0;
  virtual void push_value() = 0;
  virtual void pop_value_into(size_t row) = 0;

 private:
  const Type* type_;
  std::vector<Entity> entities_;

  /// By entity index.
  std::vector<uint32_t> rows_;
};

template <typename T>
class Column final : public AnyColumn {
 public:
  Column() : AnyColumn(type_of<T>()) {}

  std::span<const T> values() const { return values_; }

  const T* find(Entity entity) const { return static_cast<const T*>(find_value(entity)); }
  T& add(Entity entity) { return *static_cast<T*>(add_value(entity)); }

  /// Calls `visit(entity, value)` for each.
  void for_each(const auto& visit) const {
    for (size_t row = 0; row < values_.size(); ++row) {
      visit(entities()[row], values_[row]);
    }
  }

  void reserve(size_t count) override { values_.reserve(count); }

  void assign(const AnyColumn& other) override { *this = static_cast<const Column&>(other); }

 protected:
  const void* first_value() const override { return values_.data(); }
  void push_value() override { values_.emplace_back(); }

  void pop_value_into(size_t row) override {
    if (row + 1 < values_.size()) {
      values_[row] = std::move(values_.back());
    }
    values_.pop_back();
  }

 private:
  std::vector<T> values_;
};

}  // namespace apsis::entities
