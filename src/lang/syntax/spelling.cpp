#include "lang/syntax/spelling.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "lang/source/characters.h"

namespace apsis::lang {
namespace {

std::string without_underscores(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return digits;
}

Escape read_code_point(std::string_view text) {
  const size_t end = text.find_first_not_of("0123456789abcdefABCDEF", 3);
  if (!text.starts_with("\\u{") || end == std::string_view::npos) {
    return {{}, 2};
  }
  if (text[end] != '}') {
    return {{}, static_cast<uint32_t>(end)};
  }
  const auto size = static_cast<uint32_t>(end + 1);
  uint32_t code = 0;
  const std::errc error = std::from_chars(&text[3], &text[end], code, 16).ec;
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (error != std::errc() || code > 0x10FFFF || is_surrogate) {
    return {{}, size};
  }
  return {code, size};
}

}  // namespace

Result<uint64_t> read_integer(std::string_view text) {
  int base = 10;
  if (text.starts_with("0x") || text.starts_with("0b")) {
    base = text[1] == 'x' ? 16 : 2;
    text.remove_prefix(2);
  }
  const std::string digits = without_underscores(text);
  const char* const end = digits.data() + digits.size();
  uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (stop != end || digits.empty()) {
    return failure("this is not a valid number");
  }
  if (error != std::errc()) {
    return failure("this number is too large for any integer type");
  }
  return value;
}

Result<double> read_real(std::string_view text) {
  const std::string digits = without_underscores(text);
  const char* const end = digits.data() + digits.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (stop != end) {
    return failure("this is not a valid number");
  }
  if (error != std::errc()) {
    return failure("this number is too large or too small for a `float`");
  }
  return value;
}

Escape read_escape(std::string_view text) {
  if (text.size() < 2 || text[1] == '\n' || text[1] == '\r') {
    return {};
  }
  switch (text[1]) {
    case 'n':
      return {U'\n', 2};
    case 't':
      return {U'\t', 2};
    case 'r':
      return {U'\r', 2};
    case '0':
      return {U'\0', 2};
    case '\\':
    case '"':
    case '\'':
    case '{':
    case '}':
      return {static_cast<char32_t>(text[1]), 2};
    case 'u':
      return read_code_point(text);
    default:
      return {{}, 1 + first_character(text.substr(1)).size};
  }
}

}  // namespace apsis::lang
