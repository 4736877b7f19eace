#include "documents/document.h"

// Some text that is not TOML breaks assertions in toml++ before it is refused. NDEBUG would turn
// those into promises to the optimiser, so they are switched off here instead.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <sstream>

#include "documents/structure.h"

namespace apsis::documents {
namespace {

template <typename T>
auto as(const void* node) {
  return node != nullptr ? static_cast<const toml::node*>(node)->as<T>() : nullptr;
}

template <typename T, typename Value = T>
std::optional<Value> value_of(const void* node) {
  const auto* value = as<T>(node);
  return value ? std::optional<Value>(value->get()) : std::nullopt;
}

Location start_of(const toml::source_region& region, int lines_above) {
  return {region.path ? *region.path : "", lines_above + static_cast<int>(region.begin.line),
          static_cast<int>(region.begin.column)};
}

const toml::source_region& source_of(const void* node) {
  return static_cast<const toml::node*>(node)->source();
}

/// The offset of the first key that has too many parts.
std::optional<size_t> find_deep_key(std::string_view text) {
  std::optional<size_t> found;
  int parts = 1;
  for_each_bare(text, [&](size_t offset) {
    const char character = text[offset];
    if (character == '=' || character == ',' || character == '\n') {
      parts = 1;
    } else if (character == '.' && ++parts > most_key_parts && !found) {
      found = offset;
    }
  });
  return found;
}

std::string describe_syntax_error(std::string_view description) {
  constexpr std::string_view preamble = "Error ";
  return description.starts_with(preamble)
             ? fmt::format("invalid TOML {}", description.substr(preamble.size()))
             : fmt::format("invalid TOML: {}", description);
}

}  // namespace

Location Node::location() const {
  return node_ != nullptr ? start_of(source_of(node_), lines_above_) : Location{};
}

int Node::line() const {
  return node_ != nullptr ? lines_above_ + static_cast<int>(source_of(node_).begin.line) : 0;
}

std::string_view Node::kind_name() const {
  if (number()) {
    return "a number";
  }
  if (boolean()) {
    return "a boolean";
  }
  if (text()) {
    return "a string";
  }
  if (is_array()) {
    return "an array";
  }
  return is_table() ? "a table" : "a date or time";
}

std::optional<bool> Node::boolean() const {
  return value_of<bool>(node_);
}

std::optional<int64_t> Node::integer() const {
  return value_of<int64_t>(node_);
}

std::optional<double> Node::number() const {
  const std::optional<int64_t> whole = integer();
  return whole ? static_cast<double>(*whole) : value_of<double>(node_);
}

std::optional<std::string_view> Node::text() const {
  return value_of<std::string, std::string_view>(node_);
}

std::optional<std::string> Node::date_or_time() const {
  std::ostringstream text;
  if (const auto* both = as<toml::date_time>(node_)) {
    text << both->get();
  } else if (const auto* date = as<toml::date>(node_)) {
    text << date->get();
  } else if (const auto* time = as<toml::time>(node_)) {
    text << time->get();
  } else {
    return std::nullopt;
  }
  return text.str();
}

bool Node::is_array() const {
  return as<toml::array>(node_) != nullptr;
}

size_t Node::size() const {
  return is_array() ? as<toml::array>(node_)->size() : 0;
}

Node Node::operator[](size_t index) const {
  return is_array() ? Node(as<toml::array>(node_)->get(index), lines_above_) : Node();
}

bool Node::is_table() const {
  return as<toml::table>(node_) != nullptr;
}

bool Node::is_empty_table() const {
  return is_table() && as<toml::table>(node_)->empty();
}

Node Node::find(std::string_view key) const {
  return is_table() ? Node(as<toml::table>(node_)->get(key), lines_above_) : Node();
}

Location Node::location_of_key(std::string_view key) const {
  return find(key) ? start_of(as<toml::table>(node_)->find(key)->first.source(), lines_above_)
                   : location();
}

Node Node::nearest(std::string_view path) const {
  const size_t dot = path.find('.');
  const Node next = find(path.substr(0, dot));
  if (!next) {
    return *this;
  }
  return dot == std::string_view::npos ? next : next.nearest(path.substr(dot + 1));
}

void Node::for_each_entry(FunctionRef<void(std::string_view, Node)> visit) const {
  if (const toml::table* table = as<toml::table>(node_)) {
    for (const auto& [key, value] : *table) {
      visit(key.str(), Node(&value, lines_above_));
    }
  }
}

Result<Document> Document::parse(std::string_view text, const std::string& file, int lines_above) {
  if (const std::optional<size_t> offset = find_deep_key(text)) {
    return failure(Error{fmt::format("a dotted key may have at most {} parts", most_key_parts),
                         {file, lines_above + count_line_breaks(text.substr(0, *offset)) + 1, 1}});
  }
  std::shared_ptr<const toml::table> table;
  try {
    table = std::make_shared<const toml::table>(toml::parse(text, std::string_view(file)));
  } catch (const toml::parse_error& error) {
    Location location = start_of(error.source(), lines_above);
    location.file = file;
    return failure(Error{describe_syntax_error(error.description()), location});
  }
  Document document;
  document.tree_ = table;
  document.root_ = Node(static_cast<const toml::node*>(table.get()), lines_above);
  return document;
}

Document Document::part(Node node) const {
  Document part = *this;
  part.root_ = node;
  return part;
}

}  // namespace apsis::documents
