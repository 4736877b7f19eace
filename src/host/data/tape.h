#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// A document as flat arrays, which is how `std.data` reads and writes any type. A container's node
// is followed by those of its items, and a table's items are each a text, its key, and a value.

namespace apsis::host {

/// How deep arrays and tables may lie in one another.
inline constexpr size_t deepest_data = 256;

/// `std.data` has the same numbers.
enum class Kind : uint8_t { null, boolean, integer, large, real, single, text, array, table };

struct TapeNode {
  Kind kind() const { return static_cast<Kind>(kind_number); }

  int64_t kind_number = 0;

  /// A `large` is a `u64` above every `int`. A `real` or `single` is the bits of a double, a `text`
  /// an index of the texts, and a container the index of the node after its last.
  int64_t value = 0;

  /// The line in the high half and the column in the low; 0 in what is being written.
  int64_t place = 0;
};

inline int64_t place_at(int64_t line, int64_t column) {
  return line * (int64_t{1} << 32U) + column;
}

struct Tape {
  /// Gives the node's index.
  size_t add(Kind kind, int64_t value, int64_t place) {
    nodes.push_back({static_cast<int64_t>(kind), value, place});
    return nodes.size() - 1;
  }

  void add_text(std::string_view text, int64_t place) {
    add(Kind::text, static_cast<int64_t>(ends.size()), place);
    texts += text;
    ends.push_back(texts.size());
  }

  void close(size_t container) { nodes[container].value = static_cast<int64_t>(nodes.size()); }

  std::vector<TapeNode> nodes;

  /// All of them in a row, and where each ends.
  std::string texts;
  std::vector<size_t> ends;
};

struct TapeView {
  /// The index of the node that follows all of one.
  size_t after(size_t node) const {
    return nodes[node].kind() >= Kind::array ? static_cast<size_t>(nodes[node].value) : node + 1;
  }

  std::string_view text(size_t node) const { return texts[nodes[node].value]; }

  std::span<const TapeNode> nodes;
  std::vector<std::string_view> texts;
};

Result<Tape> parse_json(std::string_view text);
Result<Tape> parse_toml(std::string_view text);

/// With `indent` spaces for each level, or on one line if that is 0.
std::string write_json(const TapeView& tape, size_t indent);

/// The first node is a table. Entries that are null are left out, and no other node may be null.
std::string write_toml(const TapeView& tape);

/// Appends a node that is neither null nor a container. JSON and TOML both read what it writes,
/// except for numbers that one of them lacks.
void write_scalar(const TapeView& tape, size_t node, std::string& out);

}  // namespace apsis::host
