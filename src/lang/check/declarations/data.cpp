#include "lang/check/declarations/data.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

using documents::Node;

/// `HTTPServer2Go` is `http_server2_go`.
std::string in_snake_case(std::string_view name) {
  const auto is_within = [&](size_t index, char low, char high) {
    return index < name.size() && name[index] >= low && name[index] <= high;
  };
  std::string text;
  for (size_t index = 0; index < name.size(); ++index) {
    const bool is_capital = is_within(index, 'A', 'Z');
    if (is_capital && index > 0 && name[index - 1] != '_' &&
        (!is_within(index - 1, 'A', 'Z') || is_within(index + 1, 'a', 'z'))) {
      text += '_';
    }
    text += is_capital ? static_cast<char>(name[index] - 'A' + 'a') : name[index];
  }
  return text;
}

class DataReader {
 public:
  DataReader(Frame& frame, FileId file) : frame_(frame), context_(frame.context), file_(file) {}

  ExpressionId read(Node node, TypeId id) {
    const Type& type = context_[id];
    if (type.is_integer()) {
      return read_integer(node, id);
    }
    if (type.is_real()) {
      return read_real(node, id);
    }
    switch (type.kind) {
      case TypeKind::boolean:
        return node.boolean() ? frame_.boolean(node.boolean() == true, span_of(node))
                              : mismatch(node, "`true` or `false`");
      case TypeKind::string:
        return node.text() ? frame_.text(std::string(node.text().value_or("")), span_of(node))
                           : mismatch(node, "a string");
      case TypeKind::array:
        return read_in_order(node, id, std::vector(node.size(), type.parts[0]));
      case TypeKind::tuple:
        return read_in_order(node, id, type.parts);
      case TypeKind::record:
        return read_record(node, id);
      case TypeKind::error:
        break;
      default:
        frame_.error(span_of(node), "a data file cannot give `{}`", context_.name(id));
    }
    return frame_.failed(span_of(node));
  }

 private:
  Span span_of(Node node) const { return span_at(context_, file_, node.location()); }

  ExpressionId mismatch(Node node, std::string_view wanted) {
    frame_.error(span_of(node), "expected {}, found {}", wanted, node.kind_name());
    return frame_.failed(span_of(node));
  }

  ExpressionId read_integer(Node node, TypeId id) {
    const std::optional<int64_t> value = node.integer();
    return value ? make_integer(*value, id, span_of(node)) : mismatch(node, "an integer");
  }

  ExpressionId make_integer(int64_t value, TypeId id, const Span& span) {
    const Type& type = context_[id];
    const int bits = std::min(type.bits() - static_cast<int>(type.is_signed()), 63);
    if (value >> bits != 0 && (!type.is_signed() || value >> bits != -1)) {
      frame_.error(span, "{} does not fit in `{}`", value, context_.name(id));
    }
    return frame_.integer(static_cast<uint64_t>(value), span, id);
  }

  ExpressionId read_real(Node node, TypeId id) {
    const std::optional<double> value = node.number();
    if (!value) {
      return mismatch(node, "a number");
    }
    if (std::isnan(*value) || (context_[id].bits() == 32 && std::isfinite(*value) &&
                               std::abs(*value) > std::numeric_limits<float>::max())) {
      frame_.error(span_of(node), "{} is not a number that `{}` can hold", *value,
                   context_.name(id));
    }
    return frame_.add(Form::real, id, span_of(node), {}, 0, std::bit_cast<uint64_t>(*value));
  }

  ExpressionId read_in_order(Node node, TypeId id, std::span<const TypeId> types) {
    if (!node.is_array()) {
      return mismatch(node, "an array");
    }
    if (node.size() != types.size()) {
      frame_.error(span_of(node), "`{}` takes {} values, not {}", context_.name(id), types.size(),
                   node.size());
      return frame_.failed(span_of(node));
    }
    Expressions values;
    for (size_t index = 0; index < types.size(); ++index) {
      values.push_back(read(node[index], types[index]));
    }
    return frame_.add(Form::make, id, span_of(node), std::move(values));
  }

  ExpressionId read_key(std::string_view key, TypeId id, const Span& span) {
    if (id == string_type) {
      return frame_.text(std::string(key), span);
    }
    if (!context_[id].is_integer()) {
      return read_variant(key, {}, id, span);
    }
    int64_t value = 0;
    const char* const end = std::to_address(key.end());
    if (const auto [stop, fault] = std::from_chars(std::to_address(key.begin()), end, value);
        fault != std::errc() || stop != end) {
      frame_.error(span, "expected an integer, found the key `{}`", key);
    }
    return make_integer(value, id, span);
  }

  /// A table if its keys can be written as names, and otherwise an array of pairs.
  ExpressionId read_map(Node node, TypeId id) {
    const std::vector<TypeId>& parts = context_[id].parts;
    const bool is_table = parts[0] == string_type || context_[parts[0]].is_integer() ||
                          is_plain_enum(context_.program, parts[0]);
    if (is_table ? !node.is_table() : !node.is_array()) {
      return mismatch(node, is_table ? "a table" : "an array of keys and values in pairs");
    }
    Expressions keys;
    Expressions values;
    for (const auto& [key, value] : entries_of(node)) {
      keys.push_back(read_key(key, parts[0], span_at(context_, file_, node.location_of_key(key))));
      values.push_back(read(value, parts[1]));
    }
    for (size_t index = 0; !is_table && index < node.size(); ++index) {
      if (!node[index].is_array() || node[index].size() != 2) {
        return mismatch(node[index], "a key and a value");
      }
      keys.push_back(read(node[index][0], parts[0]));
      values.push_back(read(node[index][1], parts[1]));
    }
    return make_map(frame_, id, keys, values, span_of(node));
  }

  ExpressionId read_set(Node node, TypeId id) {
    const Span span = span_of(node);
    const ExpressionId items = read(node, context_.array_of(context_[id].parts[0]));
    const ExpressionId set = call_method(frame_, items, "to_set", {}, span);
    return set ? set : frame_.failed(span);
  }

  ExpressionId read_record(Node node, TypeId id) {
    const Record& record = *context_.record(id);
    const Span span = span_of(node);
    if (context_.is(id, context_.program.option)) {
      return frame_.some(read(node, context_[id].parts[0]));
    }
    if (context_.is(id, context_.program.map)) {
      return read_map(node, id);
    }
    if (context_.is(id, {context_.core("Set")})) {
      return read_set(node, id);
    }
    if (context_.is(id, {context_.core("Box")})) {
      const TypeId inner = context_[id].parts[0];
      return frame_.add(
          Form::make, id, span,
          {frame_.add(Form::make, context_.array_of(inner), span, {read(node, inner)})});
    }
    if (record.is_enum) {
      const Node kind = node.is_table() ? node.find("kind") : node;
      const std::optional<std::string_view> name = kind ? kind.text() : std::nullopt;
      return name ? read_variant(*name, node.is_table() ? node : Node(), id, span_of(kind))
                  : mismatch(node, "a variant's name, or a table with that as its `kind`");
    }
    if (record.is_as_array) {
      std::vector<TypeId> types;
      types.reserve(record.variants[0].fields.size());
      for (uint32_t field = 0; field < record.variants[0].fields.size(); ++field) {
        types.push_back(field_type(context_.program, id, 0, field));
      }
      return read_in_order(node, id, types);
    }
    return node.is_table() ? read_fields(node, id, 0, span) : mismatch(node, "a table");
  }

  ExpressionId read_variant(std::string_view name, Node fields, TypeId id, const Span& span) {
    const Record& record = *context_.record(id);
    std::vector<std::string> names;
    for (const Variant& variant : record.variants) {
      names.push_back(in_snake_case(variant.name));
      if (names.back() == name) {
        return read_fields(fields, id, static_cast<uint32_t>(names.size() - 1), span);
      }
    }
    context_.suggest(frame_.error(span, "`{}` has no variant `{}`", record.name, name), name,
                     {names.begin(), names.end()});
    return frame_.failed(span);
  }

  /// `table` may be none. False if it has a key that is not among `keys`.
  bool has_only(Node table, const std::vector<std::string>& keys, std::string_view owner,
                bool has_kind) {
    bool is_sound = true;
    for (const auto& [key, value] : entries_of(table)) {
      if (std::ranges::count(keys, key) == 0 && !(has_kind && key == "kind")) {
        context_.suggest(frame_.error(span_at(context_, file_, table.location_of_key(key)),
                                      "`{}` has no field `{}`", owner, key),
                         key, {keys.begin(), keys.end()});
        is_sound = false;
      }
    }
    return is_sound;
  }

  ExpressionId read_fields(Node table, TypeId id, uint32_t index, const Span& span) {
    const Record& record = *context_.record(id);
    const Variant& variant = record.variants[index];
    std::vector<std::string> keys;
    for (const Field& field : variant.fields) {
      const std::string unnamed =
          variant.fields.size() == 1 ? "value" : std::to_string(keys.size());
      keys.push_back(field.name.empty() ? unnamed : std::string(field.name));
    }
    const bool is_sound = has_only(table, keys, variant.name, record.is_enum);
    Expressions values;
    for (uint32_t place = 0; place < keys.size(); ++place) {
      const Field& field = variant.fields[place];
      const TypeId type = field_type(context_.program, id, index, place);
      if (const Node value = table ? table.find(keys[place]) : table) {
        values.push_back(read(value, type));
      } else if (field.initial) {
        values.push_back(frame_.call(field.initial, context_[id].parts, {}, span));
      } else if (context_.is(type, context_.program.option)) {
        values.push_back(frame_.add(Form::make, type, span));
      } else if (is_sound) {
        frame_.error(span, "`{}` also needs `{}`", variant.name, keys[place])
            .note(field.span, "it is declared here, with no default");
      }
    }
    return frame_.add(Form::make, id, span, std::move(values), index);
  }

  Frame& frame_;
  Context& context_;
  FileId file_;
};

}  // namespace

ExpressionId read_data(Frame& frame, FileId file, documents::Node node, TypeId type) {
  return DataReader(frame, file).read(node, type);
}

std::vector<std::pair<std::string_view, documents::Node>> entries_of(documents::Node table) {
  std::vector<std::pair<std::string_view, documents::Node>> entries;
  if (table) {
    table.for_each_entry(
        [&](std::string_view key, documents::Node value) { entries.emplace_back(key, value); });
  }
  std::ranges::sort(entries, {}, [](const auto& entry) {
    const Location location = entry.second.location();
    return std::pair(location.line, location.column);
  });
  return entries;
}

Span span_at(const Context& context, FileId file, const Location& location) {
  return context.workspace.sources.span_at(file, location.line, location.column);
}

}  // namespace apsis::lang
