#pragma once

#include <cstdint>
#include <string>

#include "lang/syntax/tree.h"

// The values of literals. One that is malformed or too large has been reported, and is an `error`
// node instead.

namespace apsis::lang {

/// Of a `literal` that is an `integer` or a `character`, or of a `member` that is a number.
uint64_t integer_value(Syntax literal);

double real_value(Syntax literal);

/// Of a `string_text`, with escapes undone, indentation taken off and each line ending in LF.
std::string text_value(Syntax text);

}  // namespace apsis::lang
