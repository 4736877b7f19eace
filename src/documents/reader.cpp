#include "documents/reader.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "documents/suggestion.h"

namespace apsis::documents {
namespace {

/// A suggested id costs a search of every entity, so only this many errors get one.
constexpr size_t most_id_suggestions = 20;

bool is_record(const Type& type) {
  return std::holds_alternative<form::Record>(type.form);
}

}  // namespace

/// Reads one node into one value, for each form of type.
class Reader::ValueReader {
 public:
  ValueReader(Reader& reader, Node node, const Field& field, void* value)
      : reader_(reader), node_(node), field_(field), value_(value) {}

  void operator()(form::Plain<bool> /*form*/) const { store(node_.boolean(), "true or false"); }

  void operator()(form::Plain<std::string> /*form*/) const {
    store(std::optional<std::string>(node_.text()), "a string");
  }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void operator()(form::Plain<Number> /*form*/) const {
    using Limits = std::numeric_limits<Number>;
    if (Limits::is_integer && !node_.integer()) {
      refuse("must be a whole number, with no decimal point or quotes");
    } else if (const auto number =
                   number_in(node_, std::max<double>(field_.rules.least, Limits::lowest()),
                             std::min<double>(field_.rules.most, Limits::max()))) {
      form::Plain<Number>::of(value_) = static_cast<Number>(*number);
    }
  }

  void operator()(form::Plain<DQuat> /*form*/) const {
    if (!has_length(4)) {
      return;
    }
    const auto part = [&](size_t index) { return number_in(node_[index], -1e100, 1e100); };
    const std::array parts{part(0), part(1), part(2), part(3)};
    if (std::ranges::count(parts, std::optional<double>()) > 0) {
      return;
    }
    const auto value = [&](size_t index) { return parts[index].value_or(0); };
    const DQuat rotation(value(3), value(0), value(1), value(2));
    if (length(rotation) < 1e-6) {
      refuse("has no length, so it is not a rotation; write [0, 0, 0, 1] for none");
      return;
    }
    // One that is already of unit length keeps its bits.
    const bool is_unit = std::abs(length(rotation) - 1) < 1e-15;
    form::Plain<DQuat>::of(value_) = is_unit ? rotation : normalize(rotation);
  }

  void operator()(form::Plain<Color> /*form*/) const {
    const std::string_view text = node_.text().value_or("");
    const char* end = text.data() + text.size();
    uint32_t hex = 0;
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, hex, 16).ptr != end) {
      refuse("must be a colour written as \"#rrggbb\"");
      return;
    }
    form::Plain<Color>::of(value_) = Color::from_hex(hex);
  }

  void operator()(form::Plain<Entity> /*form*/) const {
    const std::optional<std::string_view> id = node_.text();
    if (!id) {
      reader_.mismatch(node_, field_.name, "the id of an entity");
    } else if (const auto found = reader_.ids_.find(std::string(*id));
               found != reader_.ids_.end()) {
      form::Plain<Entity>::of(value_) = found->second;
    } else {
      reader_.unresolved_.push_back({std::string(*id), field_.name, node_.location(),
                                     reader_.owner_, &form::Plain<Entity>::of(value_)});
    }
  }

  void operator()(const form::Tuple& tuple) const {
    if (has_length(tuple.count)) {
      read_elements(*tuple.element, value_);
    }
  }

  void operator()(const form::List& list) const {
    if (node_.is_array()) {
      read_elements(*list.element, list.resize(value_, node_.size()));
    } else {
      reader_.mismatch(node_, field_.name, "an array");
    }
  }

  void operator()(const form::Optional& optional) const {
    std::visit(ValueReader(reader_, node_, field_, optional.emplace(value_)),
               optional.element->form);
  }

  void operator()(const form::Record& record) const {
    reader_.read_table(node_, field_.name, record.fields,
                       [&](const Field& field) { return field.in(value_); });
  }

  /// Either "name" or `{ kind = "name", ... }`, or an array for an option that is not a record.
  void operator()(const form::Choice& choice) const {
    const Node kind = node_.is_table() ? node_.find("kind") : node_;
    const std::string_view name = kind.text().value_or("");
    for (size_t index = 0; index < choice.options.size(); ++index) {
      const Type& option = *choice.options[index];
      if (!is_record(option) && node_.is_array()) {
        std::visit(ValueReader(reader_, node_, field_, choice.select(value_, index)), option.form);
        return;
      }
      if (is_record(option) && option.name == name) {
        void* record = choice.select(value_, index);
        const auto locate = [&](const Field& field) { return field.in(record); };
        reader_.read_fields(node_, name, option.fields(), locate, "kind");
        return;
      }
    }
    std::vector<std::string_view> names;
    for (const auto& option : choice.options) {
      if (is_record(*option)) {
        names.emplace_back(option->name);
      }
    }
    const char* other = names.size() < choice.options.size() ? "an array" : "a table with a `kind`";
    const std::string cause = kind.text() ? fmt::format("has no kind `{}`", name)
                                          : fmt::format("must be a name, or {}", other);
    reader_.report((kind ? kind : node_).location(),
                   fmt::format("`{}` {}{}", field_.name, cause, suggestion(name, names)));
  }

 private:
  void refuse(std::string_view cause) const {
    reader_.report(node_.location(), fmt::format("`{}` {}", field_.name, cause));
  }

  template <typename T>
  void store(std::optional<T> value, std::string_view expected) const {
    if (value) {
      form::Plain<T>::of(value_) = std::move(*value);
    } else {
      reader_.mismatch(node_, field_.name, expected);
    }
  }

  std::optional<double> number_in(Node node, double least, double most) const {
    const std::optional<double> number = node.number();
    if (!number) {
      reader_.mismatch(node, field_.name, "a number");
      return std::nullopt;
    }
    if (*number >= least && *number <= most) {
      return number;
    }
    const bool is_low = *number < least;
    const std::string& unit = field_.rules.unit;
    const std::string expected =
        std::isfinite(*number) ? fmt::format("at {} {:g}{}{}", is_low ? "least" : "most",
                                             is_low ? least : most, unit.empty() ? "" : " ", unit)
                               : "a finite number";
    reader_.report(node.location(),
                   fmt::format("`{}` must be {}, but is {}", field_.name, expected, *number));
    return std::nullopt;
  }

  bool has_length(size_t count) const {
    if (!node_.is_array()) {
      reader_.mismatch(node_, field_.name, fmt::format("an array of {} numbers", count));
    } else if (node_.size() != count) {
      refuse(fmt::format("must have {} numbers, but has {}", count, node_.size()));
    }
    return node_.size() == count;
  }

  void read_elements(const Type& element, void* first) const {
    for (size_t index = 0; index < node_.size(); ++index) {
      std::visit(ValueReader(reader_, node_[index], field_, element.at(first, index)),
                 element.form);
    }
  }

  Reader& reader_;
  Node node_;
  const Field& field_;
  void* value_;
};

Result<> check_format(Node root) {
  const Node node = root.find("format");
  const int64_t format = node ? node.integer().value_or(0) : current_format;
  if (format > current_format) {
    return failure(Error{fmt::format("format {} is newer than {}, the latest that this version of "
                                     "Apsis reads; update Apsis",
                                     format, current_format),
                         node.location()});
  }
  if (format < 1) {
    return failure(
        Error{fmt::format("`format` must be {}, with no decimal point or quotes", current_format),
              node.location()});
  }
  return {};
}

Entity Reader::declare(std::string_view id, Entity entity) {
  return ids_.try_emplace(std::string(id), entity).first->second;
}

std::vector<Entity> Reader::resolve_references() {
  std::vector<Entity> owners;
  for (const Reference& reference : std::exchange(unresolved_, {})) {
    if (const auto found = ids_.find(reference.id); found != ids_.end()) {
      *reference.target = found->second;
      continue;
    }
    report(reference.location,
           fmt::format("`{}` names `{}`, but no entity has that id{}", reference.field_name,
                       reference.id,
                       owners.size() < most_id_suggestions ? suggest_id(reference.id) : ""));
    owners.push_back(reference.owner);
  }
  return owners;
}

std::string Reader::suggest_id(std::string_view id) const {
  std::vector<std::string_view> ids;
  ids.reserve(ids_.size());
  for (const auto& entry : ids_) {
    ids.emplace_back(entry.first);
  }
  std::ranges::sort(ids);
  return suggestion(id, ids);
}

void Reader::read(Node node, const Field& field, void* value) {
  std::visit(ValueReader(*this, node, field, value), field.type->form);
}

void Reader::read_table(Node table, std::string_view name, std::span<const Field> fields,
                        Locate locate) {
  if (table.is_table()) {
    read_fields(table, name, fields, locate, {});
  } else {
    mismatch(table, name, "a table");
  }
}

void Reader::read_fields(Node table, std::string_view name, std::span<const Field> fields,
                         Locate locate, std::string_view skipped_key) {
  bool has_unknown_key = false;
  table.for_each_entry([&](std::string_view key, Node value) {
    if (const auto field = std::ranges::find(fields, key, &Field::name); field != fields.end()) {
      if (void* target = locate(*field)) {
        read(value, *field, target);
      }
    } else if (key.empty() || key != skipped_key) {
      std::vector<std::string_view> names(fields.size());
      std::ranges::transform(fields, names.begin(), &Field::name);
      report(table.location_of_key(key),
             fmt::format("`{}` has no field `{}`{}", name, key, suggestion(key, names)));
      has_unknown_key = true;
    }
  });
  // An unknown key is most likely the missing one, misspelt.
  for (const Field& field : fields) {
    if (field.rules.required && !has_unknown_key && !table.find(field.name)) {
      report(table.location(), fmt::format("`{}` needs `{}`", name, field.name));
    }
  }
}

void Reader::report(Location location, std::string message) {
  errors_.push_back({std::move(message), std::move(location)});
}

void Reader::mismatch(Node node, std::string_view name, std::string_view expected) {
  report(node.location(),
         fmt::format("`{}` must be {}, but is {}", name, expected, node.kind_name()));
}

Errors Reader::take_errors() {
  std::ranges::sort(errors_, {}, [](const Error& error) {
    return std::tie(error.location.line, error.location.column, error.message);
  });
  return std::exchange(errors_, {});
}

}  // namespace apsis::documents
