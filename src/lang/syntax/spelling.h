#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/result.h"

// How numbers and escapes are written. The lexer checks by these, and literals.h reads by them.

namespace apsis::lang {

Result<uint64_t> read_integer(std::string_view text);
Result<double> read_real(std::string_view text);

struct Escape {
  /// None if it is malformed.
  std::optional<char32_t> code;
  uint32_t size = 1;
};

/// `text` starts with the backslash.
Escape read_escape(std::string_view text);

}  // namespace apsis::lang
