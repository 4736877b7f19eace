#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "lang/source/id.h"

namespace apsis::lang {

using FileId = Id<struct FileTag>;

/// A range of bytes in a file.
struct Span {
  FileId file;
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// The texts that a program is made from: scripts and data files. They never move.
class Sources {
 public:
  /// `name` is what messages call it. The text is kept as it is, byte-order mark and all.
  FileId add(std::string name, std::string text);

  uint32_t count() const { return static_cast<uint32_t>(files_.size()); }
  const std::string& name(FileId file) const { return files_[file.index].name; }
  std::string_view text(FileId file) const { return files_[file.index].text; }
  std::string_view text(const Span& span) const {
    return text(span.file).substr(span.begin, span.end - span.begin);
  }

  /// Where a span begins. Columns count characters.
  Location location(const Span& span) const;

  /// The character at a line and column, which count from 1.
  Span span_at(FileId file, int line, int column) const;

 private:
  struct File {
    std::string name;
    std::string text;
    std::vector<uint32_t> line_starts;
  };

  std::deque<File> files_;
};

}  // namespace apsis::lang
