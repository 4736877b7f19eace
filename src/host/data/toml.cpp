#include <algorithm>
#include <bit>
#include <cctype>

#include "documents/document.h"
#include "host/data/tape.h"

namespace apsis::host {
namespace {

using documents::Node;

int64_t place_of(const Location& location) {
  return place_at(location.line, location.column);
}

/// Gives the place of a value that lies too deep, if there is one.
std::optional<Location> add_node(Node node, size_t depth, Tape& tape);

std::optional<Location> add_entries(Node table, size_t depth, Tape& tape) {
  struct Entry {
    int64_t place;
    std::string_view key;
    Node value;
  };
  std::vector<Entry> entries;
  table.for_each_entry([&](std::string_view key, Node value) {
    entries.push_back({place_of(table.location_of_key(key)), key, value});
  });
  std::ranges::sort(entries, {}, &Entry::place);
  for (const Entry& entry : entries) {
    tape.add_text(entry.key, entry.place);
    if (std::optional<Location> too_deep = add_node(entry.value, depth, tape)) {
      return too_deep;
    }
  }
  return std::nullopt;
}

std::optional<Location> add_node(Node node, size_t depth, Tape& tape) {
  const int64_t place = place_of(node.location());
  std::optional<Location> too_deep;
  if (const std::optional<int64_t> whole = node.integer()) {
    tape.add(Kind::integer, *whole, place);
  } else if (const std::optional<double> real = node.number()) {
    tape.add(Kind::real, std::bit_cast<int64_t>(*real), place);
  } else if (const std::optional<bool> truth = node.boolean()) {
    tape.add(Kind::boolean, *truth ? 1 : 0, place);
  } else if (const std::optional<std::string_view> text = node.text()) {
    tape.add_text(*text, place);
  } else if (!node.is_array() && !node.is_table()) {
    tape.add_text(node.date_or_time().value_or(""), place);
  } else if (depth >= deepest_data) {
    too_deep = node.location();
  } else {
    const size_t container = tape.add(node.is_table() ? Kind::table : Kind::array, 0, place);
    too_deep = add_entries(node, depth + 1, tape);
    for (size_t index = 0; index < node.size() && !too_deep; ++index) {
      too_deep = add_node(node[index], depth + 1, tape);
    }
    tape.close(container);
  }
  return too_deep;
}

/// Tables and arrays of tables at the end of a table get headers. Any before a plain value stay in
/// line, since a header would have to move them and so change the order of a map.
class TomlWriter {
 public:
  explicit TomlWriter(const TapeView& tape) : tape_(tape) {}

  void write_section(size_t table, const std::string& path, int depth) {
    const std::vector<size_t> keys = keys_of(table);
    size_t plain = keys.size();
    while (plain > 0 && depth < deepest_header && can_have_header(keys[plain - 1] + 1)) {
      --plain;
    }
    for (const size_t key : std::span(keys).first(plain)) {
      write_entry(key);
      out += '\n';
    }
    for (const size_t key : std::span(keys).subspan(plain)) {
      write_headed(key + 1, path + (path.empty() ? "" : ".") + key_text(key), depth + 1);
    }
  }

  std::string out;

 private:
  static constexpr int deepest_header = 4;

  Kind kind(size_t node) const { return tape_.nodes[node].kind(); }

  std::vector<size_t> keys_of(size_t table) const {
    std::vector<size_t> keys;
    for (size_t key = table + 1; key < tape_.after(table); key = tape_.after(key + 1)) {
      if (kind(key + 1) != Kind::null) {
        keys.push_back(key);
      }
    }
    return keys;
  }

  bool can_have_header(size_t node) const {
    if (kind(node) != Kind::array) {
      return kind(node) == Kind::table;
    }
    size_t item = node + 1;
    while (item < tape_.after(node) && kind(item) == Kind::table) {
      item = tape_.after(item);
    }
    return item > node + 1 && item == tape_.after(node);
  }

  std::string key_text(size_t key) const {
    const std::string_view text = tape_.text(key);
    const auto is_bare = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || c == '-';
    };
    if (!text.empty() && std::ranges::all_of(text, is_bare)) {
      return std::string(text);
    }
    std::string quoted;
    write_scalar(tape_, key, quoted);
    return quoted;
  }

  void write_headed(size_t node, const std::string& path, int depth) {
    const bool is_table = kind(node) == Kind::table;
    for (size_t table = is_table ? node : node + 1; table < tape_.after(node);
         table = tape_.after(table)) {
      out += out.empty() ? "" : "\n";
      out += is_table ? "[" + path + "]\n" : "[[" + path + "]]\n";
      write_section(table, path, depth);
    }
  }

  void write_entry(size_t key) {
    out += key_text(key) + " = ";
    write_in_line(key + 1);
  }

  void write_in_line(size_t node) {
    if (kind(node) == Kind::array) {
      out += '[';
      for (size_t item = node + 1; item < tape_.after(node); item = tape_.after(item)) {
        out += item > node + 1 ? ", " : "";
        write_in_line(item);
      }
      out += ']';
    } else if (kind(node) == Kind::table) {
      const std::vector<size_t> keys = keys_of(node);
      for (const size_t key : keys) {
        out += key == keys[0] ? "{ " : ", ";
        write_entry(key);
      }
      out += keys.empty() ? "{}" : " }";
    } else {
      write_scalar(tape_, node, out);
    }
  }

  const TapeView& tape_;
};

}  // namespace

Result<Tape> parse_toml(std::string_view text) {
  const Result<documents::Document> document = documents::Document::parse(text, "");
  if (!document) {
    return failure(document.error());
  }
  Tape tape;
  if (const std::optional<Location> too_deep = add_node(document->root(), 0, tape)) {
    return failure(
        Error{fmt::format("arrays and tables may lie at most {} deep", deepest_data), *too_deep});
  }
  return tape;
}

std::string write_toml(const TapeView& tape) {
  TomlWriter writer(tape);
  writer.write_section(0, "", 0);
  return std::move(writer.out);
}

}  // namespace apsis::host
