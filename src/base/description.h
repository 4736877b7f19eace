#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/handle.h"
#include "base/math.h"

// A description is run-time data that says how a type lies in memory and what its fields mean.
// Reading, writing, hashing and documenting all walk it. `description_builder.h` makes one for a
// C++ type.

namespace apsis {

class Hasher;
struct Type;

/// A thing in a world. Files name it by its id.
using Entity = Handle<struct EntityTag>;

/// Red, green and blue from 0 to 1, encoded as sRGB. Files write it as "#rrggbb".
struct Color {
  Vec3 srgb{1};

  static constexpr Color from_hex(uint32_t hex) {
    return {Vec3(hex >> 16U & 255U, hex >> 8U & 255U, hex & 255U) / 255.0F};
  }
};

/// What a field accepts. The range applies to every number in it.
struct Rules {
  std::string unit{};
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();

  /// It has no default.
  bool required = false;

  /// It only sets how things start, so reports of a running world leave it out.
  bool initial = false;
};

struct Field {
  void* in(void* record) const { return static_cast<std::byte*>(record) + offset; }
  const void* in(const void* record) const {
    return static_cast<const std::byte*>(record) + offset;
  }

  std::string name;
  std::string doc{};
  const Type* type = nullptr;
  size_t offset = 0;
  Rules rules{};
};

/// The forms that a type can take.
namespace form {

/// A value held as the C++ type `T`.
template <typename T>
struct Plain {
  static T& of(void* value) { return *static_cast<T*>(value); }
  static const T& of(const void* value) { return *static_cast<const T*>(value); }
};

/// A fixed number of elements side by side, such as a vector.
struct Tuple {
  const Type* element;
  size_t count;
};

/// Any number of elements side by side.
struct List {
  const Type* element;
  size_t (*count)(const void* list);
  const void* (*elements)(const void* list);

  /// Returns the elements.
  void* (*resize)(void* list, size_t count);
};

struct Optional {
  const Type* element;

  /// Null when it holds nothing.
  const void* (*find)(const void* optional);
  void* (*emplace)(void* optional);
};

struct Record {
  std::vector<Field> fields;

  /// A value with every field at its default.
  std::shared_ptr<const void> defaults;
};

/// An enum or a variant. Each option is a record, whose name files use.
struct Choice {
  struct Selection {
    size_t index;
    const void* record;
  };

  std::vector<std::shared_ptr<const Type>> options;
  Selection (*selection)(const void* choice);

  /// Returns the option's record, at its defaults.
  void* (*select)(void* choice, size_t index);
};

}  // namespace form

struct Type {
  using Form = std::variant<form::Plain<bool>, form::Plain<int32_t>, form::Plain<float>,
                            form::Plain<double>, form::Plain<std::string>, form::Plain<DQuat>,
                            form::Plain<Color>, form::Plain<Entity>, form::Tuple, form::List,
                            form::Optional, form::Record, form::Choice>;

  /// The address of one of several values of this type that lie side by side.
  void* at(void* first, size_t index) const {
    return static_cast<std::byte*>(first) + index * size;
  }
  const void* at(const void* first, size_t index) const {
    return static_cast<const std::byte*>(first) + index * size;
  }

  /// Those of a record.
  const std::vector<Field>& fields() const { return std::get<form::Record>(form).fields; }

  std::string name;
  std::string doc;
  size_t size = 0;
  Form form;
};

/// Adds every described field of `value`, and no padding.
void hash_value(const Type& type, const void* value, Hasher& hasher);

}  // namespace apsis
