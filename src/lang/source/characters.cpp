#include "lang/source/characters.h"

#include <utf8.h>

#include <iterator>

namespace apsis::lang {

Character first_character(std::string_view text) {
  const char* const begin = text.data();
  const std::string_view longest = text.substr(0, 4);
  if (utf8::find_invalid(begin, begin + longest.size()) == begin) {
    return {static_cast<unsigned char>(text[0]), 1, false};
  }
  const char* end = begin;
  const char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<uint32_t>(end - begin), true};
}

void append_character(std::string& text, char32_t code) {
  utf8::unchecked::append(code, std::back_inserter(text));
}

bool changes_direction(char32_t code) {
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace apsis::lang
