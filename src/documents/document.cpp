#include "documents/document.h"

#include <toml++/toml.h>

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

Location start_of(const toml::source_region& region) {
  return {region.path ? *region.path : "", static_cast<int>(region.begin.line),
          static_cast<int>(region.begin.column)};
}

}  // namespace

Location Node::location() const {
  return node_ != nullptr ? start_of(static_cast<const toml::node*>(node_)->source()) : Location{};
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

bool Node::is_array() const {
  return as<toml::array>(node_) != nullptr;
}

size_t Node::size() const {
  return is_array() ? as<toml::array>(node_)->size() : 0;
}

Node Node::operator[](size_t index) const {
  return is_array() ? Node(as<toml::array>(node_)->get(index)) : Node();
}

bool Node::is_table() const {
  return as<toml::table>(node_) != nullptr;
}

Node Node::find(std::string_view key) const {
  return is_table() ? Node(as<toml::table>(node_)->get(key)) : Node();
}

Location Node::location_of_key(std::string_view key) const {
  return find(key) ? start_of(as<toml::table>(node_)->find(key)->first.source()) : location();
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
      visit(key.str(), Node(&value));
    }
  }
}

Result<Document> Document::parse(std::string_view text, const std::string& file) {
  toml::parse_result parsed = toml::parse(text, std::string_view(file));
  if (!parsed) {
    Location location = start_of(parsed.error().source());
    location.file = file;
    return failure(Error{std::string(parsed.error().description()), location});
  }
  Document document;
  document.root_ = std::shared_ptr<const toml::node>(
      std::make_shared<const toml::table>(std::move(parsed).table()));
  return document;
}

}  // namespace apsis::documents
