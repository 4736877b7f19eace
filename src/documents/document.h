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

/// How many parts a dotted key may have. The parser recurses on them.
inline constexpr int most_key_parts = 16;

/// A value in a `Document`, or none. Asking for what it is not gives nothing.
class Node {
 public:
  Node() = default;

  explicit operator bool() const { return node_ != nullptr; }

  Location location() const;
  int line() const;

  /// Such as "a string", for errors.
  std::string_view kind_name() const;

  std::optional<bool> boolean() const;
  std::optional<int64_t> integer() const;

  /// An integer counts too.
  std::optional<double> number() const;
  std::optional<std::string_view> text() const;

  /// A date, a time or both, as RFC 3339 writes them.
  std::optional<std::string> date_or_time() const;

  bool is_array() const;
  size_t size() const;
  Node operator[](size_t index) const;

  bool is_table() const;
  bool is_empty_table() const;
  Node find(std::string_view key) const;
  Location location_of_key(std::string_view key) const;

  /// The value at a path such as "collider.shape", or the last one on the way that exists.
  Node nearest(std::string_view path) const;

  /// In order of key.
  void for_each_entry(FunctionRef<void(std::string_view key, Node value)> visit) const;

 private:
  friend class Document;

  Node(const void* node, int lines_above) : node_(node), lines_above_(lines_above) {}

  const void* node_ = nullptr;
  int lines_above_ = 0;
};

/// Parsed TOML that knows where each value was written.
class Document {
 public:
  /// Locations give the name `file`, in which `lines_above` lines come before `text`.
  static Result<Document> parse(std::string_view text, const std::string& file,
                                int lines_above = 0);

  Node root() const { return root_; }

  /// One of this document's values, as a document that keeps it alive.
  Document part(Node node) const;

 private:
  std::shared_ptr<const void> tree_;
  Node root_;
};

}  // namespace apsis::documents
