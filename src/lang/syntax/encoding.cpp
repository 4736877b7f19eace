#include "lang/syntax/encoding.h"

#include "lang/source/characters.h"

namespace apsis::lang {

bool check_encoding(const Sources& sources, FileId file, Diagnostics& diagnostics) {
  const std::string_view text = sources.text(file);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    diagnostics.error({file, 0, 2}, "this file is UTF-16").help("save it as UTF-8");
    return false;
  }
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    const auto at = static_cast<uint32_t>(zero);
    diagnostics.error({file, at, at + 1}, "a script cannot hold a NUL byte")
        .help("save it as UTF-8 text; in a string, write `\\0`");
    return false;
  }
  for (size_t end = text.find('\r'); end != std::string_view::npos;
       end = text.find('\r', end + 1)) {
    if (!text.substr(end).starts_with("\r\n")) {
      const auto at = static_cast<uint32_t>(end);
      diagnostics.error({file, at, at + 1}, "this carriage return has no line feed after it")
          .help("save the file with LF or CRLF line endings");
      return false;
    }
  }
  bool is_utf8 = true;
  bool is_in_order = true;
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      continue;
    }
    const Character character = first_character(text.substr(at));
    const Span span{file, at, at + character.size};
    if (!character.is_valid && std::exchange(is_utf8, false)) {
      diagnostics.error(span, "this file is not valid UTF-8").help("save it as UTF-8");
    } else if (changes_direction(character.code) && std::exchange(is_in_order, false)) {
      diagnostics.error(span, "this hidden character changes the direction of the text")
          .help(fmt::format("in a string, write `\\u{{{:x}}}`", uint32_t{character.code}));
    }
    at += character.size - 1;
  }
  return true;
}

}  // namespace apsis::lang
