#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace apsis::lang {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A byte that is not UTF-8 is a character by itself.
struct Character {
  char32_t code = 0;
  uint32_t size = 1;
  bool is_valid = false;
};

/// `text` must not be empty.
Character first_character(std::string_view text);

void append_character(std::string& text, char32_t code);

/// Whether it makes the text round it show in another order than it is read.
bool changes_direction(char32_t code);

}  // namespace apsis::lang
