#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "documents/document.h"

namespace apsis::documents {

/// TOML that is mostly one array of tables, each parsed when it is asked for. Parsed all at once,
/// such a file takes twenty times its size in memory and, with dotted keys, quadratic time.
class LongDocument {
 public:
  /// `key` names the array. `text` must outlive the result.
  static Result<LongDocument> open(std::string_view text, const std::string& file,
                                   std::string_view key);

  /// Holds every other key. It may or may not hold the array.
  Node root() const { return rest_.root(); }

  size_t size() const { return pieces_.empty() ? root().find(key_).size() : pieces_.size(); }

  /// Parses one element of the array.
  Result<Document> operator[](size_t index) const;

 private:
  class Splitter;

  /// From one `[[key]]` up to the next header that is not part of that table.
  struct Piece {
    std::string_view text;
    int lines_above = 0;
  };

  std::string file_;
  std::string key_;
  Document rest_;

  /// Empty when `rest_` is the whole file.
  std::vector<Piece> pieces_;
};

}  // namespace apsis::documents
