#include "generated/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace apsis::generated {
namespace {

std::string shown_real(const Value& value) {
  if (std::isnan(value.real)) {
    return "nan";
  }
  const std::string text = value.type->bits == 32
                               ? fmt::format("{}", static_cast<float>(value.real))
                               : fmt::format("{}", value.real);
  return text.find_first_of(".ei") == std::string::npos ? text + ".0" : text;
}

std::string shown_items(const Value& value) {
  std::string text;
  for (size_t i = 0; i < value.items.size(); ++i) {
    const Value& item = value.items[i];
    text += i > 0 ? ", " : "";
    if (value.type->kind == Kind::map) {
      text += shown(item.items[0], true) + ": " + shown(item.items[1], true);
      continue;
    }
    if (value.type->kind != Kind::array) {
      const Field& field = value.type->variants[static_cast<size_t>(value.integer)].fields[i];
      text += field.name.empty() ? "" : field.name + ": ";
    }
    text += shown(item, true);
  }
  return text;
}

}  // namespace

bool Type::holds(Kind wanted) const {
  return kind == wanted ||
         std::ranges::any_of(parts, [&](TypeRef part) { return part->holds(wanted); });
}

std::string shown(const Value& value, bool quoted) {
  switch (value.type->kind) {
    case Kind::boolean:
      return value.is_true() ? "true" : "false";
    case Kind::integer:
      return fmt::format("{}", value.integer);
    case Kind::real:
      return shown_real(value);
    case Kind::string:
      return quoted ? '"' + value.text + '"' : value.text;
    case Kind::array:
      return '[' + shown_items(value) + ']';
    case Kind::map:
      return value.items.empty() ? "[:]" : '[' + shown_items(value) + ']';
    case Kind::box:
    case Kind::optional:
      return value.items.empty() ? "none" : shown(value.items[0], quoted);
    case Kind::function:
      return "fn";
    default:
      return value.type->variants[static_cast<size_t>(value.integer)].name +
             (value.items.empty() ? "" : '(' + shown_items(value) + ')');
  }
}

bool equal(const Value& a, const Value& b) {
  if (a.type != nullptr && a.type->kind == Kind::map) {
    return std::ranges::is_permutation(a.items, b.items, equal) &&
           std::ranges::equal(a.items, a.items, equal);
  }
  return a.integer == b.integer && a.real == b.real && a.text == b.text &&
         std::ranges::equal(a.items, b.items, equal);
}

size_t weight(const Value& value) {
  size_t total = 1 + value.text.size();
  for (const Value& item : value.items) {
    total += weight(item);
  }
  return total;
}

Value* find_entry(Value& map, const Value& key) {
  for (Value& entry : map.items) {
    if (equal(entry.items[0], key)) {
      return &entry.items[1];
    }
  }
  return nullptr;
}

Value& get_or_add(Value& map, const Value& key, const Value& initial) {
  if (Value* found = find_entry(map, key)) {
    return *found;
  }
  map.items.push_back({.items = {key, initial}});
  return map.items.back().items[1];
}

Value& item_at(Value& array, Wide index) {
  if (index < 0 || index >= std::ssize(array.items)) {
    throw Trap{"index"};
  }
  return array.items[static_cast<size_t>(index)];
}

}  // namespace apsis::generated
