#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The evaluator's types and values. It shares no code with the compiler, and copies everything
// whole, so that value semantics hold by construction.

namespace apsis::generated {

/// Holds every integer of the language.
using Wide = __int128_t;

enum class Kind : uint8_t {
  boolean,
  integer,
  real,
  string,
  array,
  map,
  tuple,
  structure,
  box,
  enumeration,
  optional,
  result,
  function,
  /// The `T` of a generic function.
  generic,
};

struct Type;
using TypeRef = const Type*;

struct Field {
  /// Empty if it has only a position.
  std::string name;
  TypeRef type = nullptr;
};

struct Variant {
  std::string name;
  std::vector<Field> fields;
};

struct Type {
  Kind kind = Kind::boolean;
  /// As a program writes it.
  std::string name;
  /// The types that it is made of. A function's result comes last.
  std::vector<TypeRef> parts;
  /// A tuple, struct or box has one.
  std::vector<Variant> variants;
  int bits = 0;
  bool is_signed = false;

  bool is_record() const { return kind >= Kind::tuple && kind <= Kind::box; }
  bool is_choice() const { return kind >= Kind::enumeration && kind <= Kind::result; }
  bool is_comparable() const { return !holds(Kind::function); }
  Wide least() const { return is_signed ? -(Wide{1} << (bits - 1)) : 0; }
  Wide most() const { return least() + (Wide{1} << bits) - 1; }

  /// Whether it, or any type within it, is of this kind.
  bool holds(Kind wanted) const;
};

struct Value;
using Values = std::vector<Value>;

struct Value {
  TypeRef type = nullptr;
  /// Also a `bool`, or the index of a variant.
  Wide integer = 0;
  double real = 0;
  std::string text;
  /// Fields or items. Each entry of a map has two items of its own.
  Values items;
  std::shared_ptr<const std::function<Value(Values)>> function;

  bool is_true() const { return integer != 0; }
};

/// Thrown where the program traps.
struct Trap {
  /// A part of the message, or empty for a value that is too large to go on with.
  std::string cause;
  /// The innermost site round it.
  int site = -1;
};

/// As `print` shows it.
std::string shown(const Value& value, bool quoted = false);

bool equal(const Value& a, const Value& b);

/// The number of values and characters within it.
size_t weight(const Value& value);

/// Null if the map lacks the key.
Value* find_entry(Value& map, const Value& key);

/// The map's value for the key, which is added last if it is new.
Value& get_or_add(Value& map, const Value& key, const Value& initial);

/// Traps outside the array.
Value& item_at(Value& array, Wide index);

/// An arithmetic or bit operator, or `+` on strings and arrays.
Value operate(std::string_view symbol, Value a, const Value& b);

/// Only `==` and `!=` take more than numbers and strings.
bool compare(std::string_view symbol, const Value& a, const Value& b);

Value convert(const Value& number, TypeRef type);

}  // namespace apsis::generated
