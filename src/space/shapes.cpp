#include "space/shapes.h"

#include "base/hash.h"

namespace apsis::space {

const Result<physics::Shape>& ShapeCache::cook(const Shape& shape) {
  Hasher hasher;
  hash_value(type_of<Shape>(), &shape, hasher);
  const auto [entry, is_new] = cooked_.try_emplace(hasher.value());
  if (is_new) {
    entry->second = std::visit([](const auto& kind) { return kind.cook(); }, shape);
  }
  return entry->second;
}

}  // namespace apsis::space
