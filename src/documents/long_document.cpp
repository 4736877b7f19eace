#include "documents/long_document.h"

#include "documents/structure.h"

namespace apsis::documents {

/// Sorts the text between one table header and the next into the pieces or the rest.
class LongDocument::Splitter {
 public:
  Splitter(std::string_view text, std::string_view key, std::vector<Piece>& pieces)
      : text_(text),
        element_header_(fmt::format("[[{}", key)),
        inner_header_(fmt::format("[{}.", key)),
        pieces_(pieces) {}

  /// Returns the rest, in which blank lines stand for the pieces.
  std::string split() {
    int depth = 0;
    bool in_value = false;
    for_each_bare(text_, [&](size_t offset) {
      const char character = text_[offset];
      if (character == '[' && depth == 0 && !in_value) {
        start_table(offset);
      }
      if (character == '[' || character == '{') {
        ++depth;
      } else if ((character == ']' || character == '}') && depth > 0) {
        --depth;
      } else if (depth == 0 && (character == '=' || character == '\n')) {
        in_value = character == '=';
      }
    });
    take_until(text_.size());
    return std::move(rest_);
  }

 private:
  void start_table(size_t offset) {
    const size_t line_start = text_.substr(0, offset).find_last_not_of(" \t") + 1;
    if (line_start > 0 && text_[line_start - 1] != '\n') {
      return;
    }
    std::string header(text_.substr(offset, text_.find_first_of("]\n", offset) - offset));
    std::erase_if(header, [](char character) { return character == ' ' || character == '\t'; });
    // The inner header may be that of an array, with one more bracket.
    if (!in_piece_ || header.find(inner_header_) > 1) {
      take_until(line_start);
      in_piece_ = header == element_header_;
    }
  }

  void take_until(size_t end) {
    const std::string_view taken = text_.substr(start_, end - start_);
    const int lines = count_line_breaks(taken);
    if (in_piece_) {
      pieces_.push_back({taken, lines_});
      rest_.append(static_cast<size_t>(lines), '\n');
    } else {
      rest_ += taken;
    }
    start_ = end;
    lines_ += lines;
  }

  std::string_view text_;
  std::string element_header_;
  std::string inner_header_;
  std::vector<Piece>& pieces_;
  std::string rest_;

  /// Where the text that is not yet taken starts, and how many lines lie above that.
  size_t start_ = 0;
  int lines_ = 0;
  bool in_piece_ = false;
};

Result<LongDocument> LongDocument::open(std::string_view text, const std::string& file,
                                        std::string_view key) {
  if (constexpr std::string_view order_mark = "\xEF\xBB\xBF"; text.starts_with(order_mark)) {
    text.remove_prefix(order_mark.size());
  }
  LongDocument document;
  document.file_ = file;
  document.key_ = key;
  Result<Document> rest = Document::parse(Splitter(text, key, document.pieces_).split(), file);
  if (!document.pieces_.empty() && (!rest || rest->root().find(key))) {
    // The rest may depend on the pieces, as when it spells a header of theirs with quotes.
    document.pieces_.clear();
    rest = Document::parse(text, file);
  }
  if (!rest) {
    return failure(rest.error());
  }
  document.rest_ = *rest;
  return document;
}

Result<Document> LongDocument::operator[](size_t index) const {
  if (pieces_.empty()) {
    return rest_.part(root().find(key_)[index]);
  }
  return Document::parse(pieces_[index].text, file_, pieces_[index].lines_above)
      .map([&](const Document& piece) { return piece.part(piece.root().find(key_)[0]); });
}

}  // namespace apsis::documents
