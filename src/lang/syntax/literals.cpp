#include "lang/syntax/literals.h"

#include <algorithm>

#include "lang/source/characters.h"
#include "lang/syntax/spelling.h"

namespace apsis::lang {

uint64_t integer_value(Syntax literal) {
  const std::string_view text = literal.token_text();
  if (literal.token().kind != TokenKind::character) {
    return read_integer(text).value_or(0);
  }
  const std::string_view inside = text.substr(1);
  return inside[0] == '\\' ? read_escape(inside).code.value_or(0) : first_character(inside).code;
}

double real_value(Syntax literal) {
  return read_real(literal.token_text()).value_or(0);
}

std::string text_value(Syntax text) {
  std::string_view rest = text.token_text();
  bool starts_line = text.tree().text[text.token().begin - 1] == '\n';
  std::string value;
  while (!rest.empty()) {
    size_t size = 1;
    if (starts_line) {
      const std::string_view margin = rest.substr(0, text.token().indentation);
      size = std::min(margin.find_first_not_of(" \t"), margin.size());
      starts_line = false;
    } else if (rest[0] == '\\') {
      const Escape escape = read_escape(rest);
      append_character(value, escape.code.value_or(0));
      size = escape.size;
    } else if (rest[0] != '\r') {
      value += rest[0];
      starts_line = rest[0] == '\n';
    }
    rest.remove_prefix(size);
  }
  return value;
}

}  // namespace apsis::lang
