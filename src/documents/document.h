#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "base/result.h"

namespace apsis::documents {

/// The longest text that is parsed.
inline constexpr size_t most_bytes = size_t{256} << 20U;

/// A value in a `Document`, or none. Asking for what it is not gives nothing.
class Node {
 public:
  Node() = default;

  explicit operator bool() const { return node_ != nullptr; }

  Location location() const;

  /// Such as "a string", for errors.
  std::string_view kind_name() const;

  std::optional<bool> boolean() const;
  std::optional<int64_t> integer() const;

  /// An integer counts too.
  std::optional<double> number() const;
  std::optional<std::string_view> text() const;

  bool is_array() const;
  size_t size() const;
  Node operator[](size_t index) const;

  bool is_table() const;
  Node find(std::string_view key) const;
  Location location_of_key(std::string_view key) const;

  /// The value at a path such as "collider.shape", or the last one on the way that exists.
  Node nearest(std::string_view path) const;

  /// In order of key.
  void for_each_entry(FunctionRef<void(std::string_view key, Node value)> visit) const;

 private:
  friend class Document;

  explicit Node(const void* node) : node_(node) {}

  const void* node_ = nullptr;
};

/// Parsed TOML that knows where each value was written.
class Document {
 public:
  /// `file` is the name that locations give.
  static Result<Document> parse(std::string_view text, const std::string& file);

  Node root() const { return Node(root_.get()); }

 private:
  std::shared_ptr<const void> root_;
};

}  // namespace apsis::documents
