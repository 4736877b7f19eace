#include "entities/store.h"

#include <algorithm>

#include "entities/schema.h"

namespace apsis::entities {

Store::Store(const Schema& schema) : schema_(&schema) {
  for (const Schema::Component& component : schema.components_) {
    columns_.push_back(component.make_column());
  }
  for (const Schema::State& kind : schema.states_) {
    states_.push_back(kind.make());
  }
}

Store::Store(const Store& other) : Store(*other.schema_) {
  *this = other;
}

Store::Store(Store&& other) noexcept = default;
Store& Store::operator=(Store&& other) noexcept = default;
Store::~Store() = default;

Store& Store::operator=(const Store& other) {
  if (this == &other) {
    return *this;
  }
  if (schema_ != other.schema_ || columns_.empty()) {
    *this = Store(*other.schema_);
  }
  entities_ = other.entities_;
  for (size_t index = 0; index < columns_.size(); ++index) {
    columns_[index]->assign(*other.columns_[index]);
  }
  for (size_t index = 0; index < states_.size(); ++index) {
    states_[index]->assign(*other.states_[index]);
  }
  return *this;
}

void Store::destroy(Entity entity) {
  entities_.destroy(entity);
  for (const auto& column : columns_) {
    column->remove(entity);
  }
}

void Store::clear_events() {
  for (const auto& holder : states_) {
    holder->clear_events();
  }
}

void Store::hash_into(Hasher& hasher) const {
  entities_.hash_into(hasher);
  for (size_t index = 0; index < columns_.size(); ++index) {
    // Skipping empty columns keeps a hash the same when a component that it does not use is added.
    const AnyColumn& column = *columns_[index];
    if (schema_->components_[index].role != Role::presentation && !column.entities().empty()) {
      hasher.add_array(column.type().name);
      column.hash_into(hasher);
    }
  }
  for (const auto& holder : states_) {
    holder->hash_into(hasher);
  }
}

size_t Store::index_of(const Type& type) const {
  const auto found = std::ranges::find(schema_->components_, &type, &Schema::Component::type);
  APSIS_ASSERT(found != schema_->components_.end());
  return static_cast<size_t>(found - schema_->components_.begin());
}

size_t Store::index_of(const char* state_key) const {
  const auto found = std::ranges::find(schema_->states_, state_key, &Schema::State::key);
  APSIS_ASSERT(found != schema_->states_.end());
  return static_cast<size_t>(found - schema_->states_.begin());
}

}  // namespace apsis::entities
