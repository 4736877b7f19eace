#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "base/description.h"

// A type is described by a function beside it, and `type_of` then finds that:
//
//   inline Type describe(Of<Sphere> /*type*/) {
//     return Record<Sphere>("sphere", "A ball about the origin.")
//         .field("radius", &Sphere::radius, "Its size.", {.unit = "m", .least = 0});
//   }
//
// Defaults are the struct's own initialisers.

namespace apsis {

template <typename T>
struct Of {};

template <typename T>
const Type& type_of() {
  static const Type type = describe(Of<T>{});
  return type;
}

/// Describes the struct `T`, a field at a time.
template <typename T>
class Record {
 public:
  Record(std::string_view name, std::string_view doc) : name_(name), doc_(doc) {}

  template <typename Member, typename Owner>
  Record& field(std::string_view name, Member Owner::* member, std::string_view doc,
                const Rules& rules = {}) {
    const T& record = *defaults_;
    const auto offset = reinterpret_cast<const std::byte*>(&(record.*member)) -
                        reinterpret_cast<const std::byte*>(&record);
    fields_.push_back({std::string(name), std::string(doc), &type_of<Member>(),
                       static_cast<size_t>(offset), rules});
    return *this;
  }

  operator Type() const { return {name_, doc_, sizeof(T), form::Record{fields_, defaults_}}; }

 private:
  std::string name_;
  std::string doc_;
  std::vector<Field> fields_;
  std::shared_ptr<const T> defaults_ = std::make_shared<const T>();
};

/// Describes an enum whose values count up from 0, given the name and doc line of each in order.
template <typename T>
Type describe_enum(std::initializer_list<std::pair<const char*, const char*>> values) {
  form::Choice choice{.selection =
                          [](const void* value) {
                            return form::Choice::Selection{
                                static_cast<size_t>(form::Plain<T>::of(value)), value};
                          },
                      .select =
                          [](void* value, size_t index) {
                            form::Plain<T>::of(value) = static_cast<T>(index);
                            return value;
                          }};
  for (const auto& [name, doc] : values) {
    choice.options.push_back(std::make_shared<const Type>(Type{name, doc, 0, form::Record{}}));
  }
  return {"choice", "", sizeof(T), choice};
}

template <typename... Options>
Type describe(Of<std::variant<Options...>> /*type*/) {
  using Variant = form::Plain<std::variant<Options...>>;
  const form::Choice choice{
      .options = {std::make_shared<const Type>(type_of<Options>())...},
      .selection =
          [](const void* value) {
            const auto address = [](const auto& option) -> const void* { return &option; };
            return form::Choice::Selection{Variant::of(value).index(),
                                           std::visit(address, Variant::of(value))};
          },
      .select =
          [](void* value, size_t index) {
            void* record = nullptr;
            size_t option = 0;
            ((record =
                  option++ == index ? &Variant::of(value).template emplace<Options>() : record),
             ...);
            return record;
          }};
  return {"choice", "", sizeof(std::variant<Options...>), choice};
}

template <typename T>
Type describe(Of<std::vector<T>> /*type*/) {
  using Vector = form::Plain<std::vector<T>>;
  return {"list", "", sizeof(std::vector<T>),
          form::List{&type_of<T>(), [](const void* list) { return Vector::of(list).size(); },
                     [](const void* list) -> const void* { return Vector::of(list).data(); },
                     [](void* list, size_t count) -> void* {
                       Vector::of(list).resize(count);
                       return Vector::of(list).data();
                     }}};
}

template <typename T>
Type describe(Of<std::optional<T>> /*type*/) {
  using Maybe = form::Plain<std::optional<T>>;
  return {"optional", "", sizeof(std::optional<T>),
          form::Optional{&type_of<T>(),
                         [](const void* value) -> const void* {
                           const std::optional<T>& maybe = Maybe::of(value);
                           return maybe ? &*maybe : nullptr;
                         },
                         [](void* value) -> void* { return &Maybe::of(value).emplace(); }}};
}

template <glm::length_t Count, typename T>
Type describe(Of<glm::vec<Count, T>> /*type*/) {
  return {"tuple", "", sizeof(glm::vec<Count, T>), form::Tuple{&type_of<T>(), Count}};
}

Type describe(Of<bool> type);
Type describe(Of<int32_t> type);
Type describe(Of<float> type);
Type describe(Of<double> type);
Type describe(Of<std::string> type);
Type describe(Of<DQuat> type);
Type describe(Of<Color> type);
Type describe(Of<Entity> type);

}  // namespace apsis
