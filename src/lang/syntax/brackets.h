#pragma once

#include <optional>
#include <vector>

#include "lang/syntax/token.h"

namespace apsis::lang {

/// Makes every bracket match, guided by indentation: one that is missing is put in as an empty
/// token, and one too many becomes `stray`. The parser reports both.
void balance_brackets(std::vector<Token>& tokens);

/// The first bracket that opens inside `limit` others.
std::optional<Token> find_too_deep(const std::vector<Token>& tokens, uint32_t limit);

}  // namespace apsis::lang
