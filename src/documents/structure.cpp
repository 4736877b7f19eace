#include "documents/structure.h"

#include <algorithm>

namespace apsis::documents {

size_t end_of_prose(std::string_view text, size_t start) {
  const char opener = text[start];
  if (opener == '#') {
    return std::min(text.find('\n', start), text.size());
  }
  const std::string_view triple = opener == '"' ? R"(""")" : "'''";
  const bool is_long = text.substr(start).starts_with(triple);
  for (size_t offset = start + (is_long ? triple.size() : 1); offset < text.size(); ++offset) {
    if (text[offset] == '\\' && opener == '"') {
      ++offset;
    } else if (is_long && text.substr(offset).starts_with(triple)) {
      // Quotes that touch the closing three are part of the string.
      return std::min(text.find_first_not_of(opener, offset), text.size());
    } else if (!is_long && (text[offset] == opener || text[offset] == '\n')) {
      return offset + (text[offset] == opener ? 1 : 0);
    }
  }
  return text.size();
}

int count_line_breaks(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

}  // namespace apsis::documents
