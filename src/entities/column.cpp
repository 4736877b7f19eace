#include "entities/column.h"

#include "base/hash.h"

namespace apsis::entities {

uint32_t AnyColumn::row_of(Entity entity) const {
  const uint32_t row = entity.index < rows_.size() ? rows_[entity.index] : no_index;
  return row != no_index && entities_[row] == entity ? row : no_index;
}

const void* AnyColumn::find_value(Entity entity) const {
  const uint32_t row = row_of(entity);
  return row != no_index ? type_->at(first_value(), row) : nullptr;
}

void* AnyColumn::add_value(Entity entity) {
  APSIS_ASSERT(entity);
  if (row_of(entity) == no_index) {
    rows_.resize(std::max<size_t>(rows_.size(), entity.index + 1), no_index);
    APSIS_ASSERT(rows_[entity.index] == no_index);
    rows_[entity.index] = static_cast<uint32_t>(entities_.size());
    entities_.push_back(entity);
    push_value();
  }
  return const_cast<void*>(find_value(entity));
}

void AnyColumn::remove(Entity entity) {
  const uint32_t row = row_of(entity);
  if (row == no_index) {
    return;
  }
  rows_[entities_.back().index] = row;
  rows_[entity.index] = no_index;
  entities_[row] = entities_.back();
  entities_.pop_back();
  pop_value_into(row);
}

void AnyColumn::hash_into(Hasher& hasher) const {
  hasher.add_array(entities_);
  for (size_t row = 0; row < entities_.size(); ++row) {
    hash_value(*type_, type_->at(first_value(), row), hasher);
  }
}

}  // namespace apsis::entities
