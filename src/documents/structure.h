#pragma once

#include <string_view>

// Finds the punctuation of TOML text without parsing it. On text that is not TOML it still ends,
// and the parser then says what is wrong.

namespace apsis::documents {

/// Where the string or comment that starts at `start` ends. A line break is not part of either,
/// unless the string has triple quotes.
size_t end_of_prose(std::string_view text, size_t start);

/// Calls `visit(offset)` for each character outside strings and comments.
void for_each_bare(std::string_view text, const auto& visit) {
  for (size_t offset = 0; offset < text.size();) {
    const char character = text[offset];
    if (character == '"' || character == '\'' || character == '#') {
      offset = end_of_prose(text, offset);
    } else {
      visit(offset++);
    }
  }
}

int count_line_breaks(std::string_view text);

}  // namespace apsis::documents
