#include "lang/check/types.h"

#include <algorithm>

namespace apsis::lang {
namespace {

uint32_t bit_of(TypeKind kind) {
  return 1U << static_cast<unsigned>(kind);
}

}  // namespace

int Type::bits() const {
  if (is_real()) {
    return kind == TypeKind::f32 ? 32 : 64;
  }
  return 8 << (static_cast<int>(kind) - static_cast<int>(TypeKind::i8)) % 4;
}

size_t Types::Hash::operator()(const Type& type) const {
  size_t hash = static_cast<size_t>(type.kind) + 32 * size_t{type.id};
  for (const TypeId part : type.parts) {
    hash = hash * 0x9E3779B97F4A7C15U + part.index;
  }
  return hash;
}

Types::Types() {
  for (uint32_t kind = 0; kind < unit.index; ++kind) {
    add({static_cast<TypeKind>(kind)});
  }
  add({TypeKind::tuple});
}

TypeId Types::add(Type type) {
  const auto [place, is_new] =
      ids_.try_emplace(std::move(type), TypeId{static_cast<uint32_t>(entries_.size())});
  if (is_new) {
    uint32_t kinds = bit_of(place->first.kind);
    uint64_t size = 1;
    for (const TypeId part : place->first.parts) {
      kinds |= entries_[part.index].kinds;
      size += size_of(part);
    }
    entries_.push_back(
        {&place->first, kinds, static_cast<uint32_t>(std::min<uint64_t>(size, UINT32_MAX))});
  }
  return place->second;
}

TypeId Types::substitute(TypeId type, const Substitution& substitution) {
  if (!mentions(type, TypeKind::generic)) {
    return type;
  }
  Type changed = (*this)[type];
  if (changed.kind == TypeKind::generic) {
    const auto found = std::ranges::find(substitution.generics, changed.generic());
    return found == substitution.generics.end()
               ? type
               : substitution.types[found - substitution.generics.begin()];
  }
  for (TypeId& part : changed.parts) {
    part = substitute(part, substitution);
  }
  return add(std::move(changed));
}

bool Types::mentions(TypeId type, TypeKind part) const {
  return (entries_[type.index].kinds & bit_of(part)) != 0;
}

}  // namespace apsis::lang
