#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "lang/source/id.h"

namespace apsis::lang {

using TypeId = Id<struct TypeTag>;
using RecordId = Id<struct RecordTag>;
using GenericId = Id<struct GenericTag>;

enum class TypeKind : uint8_t {
  /// Of something that has been reported. It fits everything, so that errors do not cascade.
  error,
  /// A part of an expected type that is not yet known. Only the checker sees it.
  unknown,
  /// Of what never gives a value.
  never,
  boolean,
  i8,
  i16,
  i32,
  i64,
  u8,
  u16,
  u32,
  u64,
  f32,
  f64,
  string,

  /// `parts` is the type pointed to, or that of the items.
  pointer,
  array,
  tuple,
  /// `parts` are the parameters and then the result.
  function,
  /// A struct or enum, with `parts` for its generics.
  record,
  generic,
};

struct Type {
  bool operator==(const Type&) const = default;

  bool is_integer() const { return kind >= TypeKind::i8 && kind <= TypeKind::u64; }
  bool is_signed() const { return kind >= TypeKind::i8 && kind <= TypeKind::i64; }
  bool is_real() const { return kind == TypeKind::f32 || kind == TypeKind::f64; }
  bool is_number() const { return is_integer() || is_real(); }

  /// Of a number.
  int bits() const;

  RecordId record() const { return {id}; }
  GenericId generic() const { return {id}; }
  bool lends(size_t parameter) const { return (id >> parameter & 1U) != 0; }

  TypeKind kind = TypeKind::error;

  /// Which record or generic it is. For a function, a bit for each parameter that is `mut`.
  uint32_t id = 0;

  std::vector<TypeId> parts;
};

/// What some generics stand for.
struct Substitution {
  std::span<const GenericId> generics;
  std::span<const TypeId> types;
};

/// Holds each type once, so that equal types have equal ids. A `Type` never moves.
class Types {
 public:
  /// For the kinds up to `string`.
  static constexpr TypeId of(TypeKind kind) { return {static_cast<uint32_t>(kind)}; }

  /// `()`
  static constexpr TypeId unit{static_cast<uint32_t>(TypeKind::string) + 1};

  Types();

  const Type& operator[](TypeId type) const { return *entries_[type.index].type; }
  TypeId add(Type type);

  TypeId substitute(TypeId type, const Substitution& substitution);

  /// Whether `part`, which is `error`, `unknown` or `generic`, is anywhere in it.
  bool mentions(TypeId type, TypeKind part) const;

  /// How many types it takes to write out, up to `UINT32_MAX`.
  uint32_t size_of(TypeId type) const { return entries_[type.index].size; }

 private:
  struct Hash {
    size_t operator()(const Type& type) const;
  };

  struct Entry {
    const Type* type;

    /// A bit for each kind that it mentions.
    uint32_t kinds;
    uint32_t size;
  };

  std::unordered_map<Type, TypeId, Hash> ids_;
  std::vector<Entry> entries_;
};

}  // namespace apsis::lang
