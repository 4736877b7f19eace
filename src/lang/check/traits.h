#pragma once

#include "lang/check/program.h"

namespace apsis::lang {

inline constexpr TypeId error_type = Types::of(TypeKind::error);
inline constexpr TypeId unknown_type = Types::of(TypeKind::unknown);
inline constexpr TypeId never_type = Types::of(TypeKind::never);
inline constexpr TypeId bool_type = Types::of(TypeKind::boolean);
inline constexpr TypeId int_type = Types::of(TypeKind::i64);
inline constexpr TypeId float_type = Types::of(TypeKind::f64);
inline constexpr TypeId string_type = Types::of(TypeKind::string);

/// What is known so far of what some generics stand for.
struct Bindings {
  explicit Bindings(std::span<const GenericId> all)
      : generics(all), types(all.size(), unknown_type) {}

  /// Learns from a type that `pattern` should be. False if the two cannot be the same.
  bool match(const Types& table, TypeId pattern, TypeId type);

  Substitution substitution() const { return {generics, types}; }

  std::span<const GenericId> generics;
  std::vector<TypeId> types;
};

/// Whether to count the standard library's fallback for `Ordered`, which users must ask for.
enum class Fallbacks : uint8_t { granted, all };

bool implements(const Program& program, TypeId type, TraitId trait,
                Fallbacks fallbacks = Fallbacks::granted);

/// Whether each type that is known has the traits that its generic needs.
bool meets_bounds(const Program& program, const Bindings& bindings,
                  Fallbacks fallbacks = Fallbacks::granted);

/// Whether it has an `impl` of the trait that is not a fallback for all types.
bool has_own_implementation(const Program& program, TypeId type, TraitId trait);

/// Whether it is an enum whose variants hold nothing.
bool is_plain_enum(const Program& program, TypeId type);

}  // namespace apsis::lang
