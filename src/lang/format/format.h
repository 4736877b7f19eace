#pragma once

#include <string>

#include "lang/syntax/tree.h"

namespace apsis::lang {

/// The text of a tree that has no errors, with the standard indentation, spaces and blank lines,
/// LF line endings and no byte-order mark. Comments, strings and the author's line breaks stay,
/// except that a body's `{` joins its header, and `else` joins a `}` that starts a line.
std::string format(const Tree& tree);

/// Whether two trees differ in nothing but what lies between their tokens, and line endings.
bool has_same_code(const Tree& left, const Tree& right);

}  // namespace apsis::lang
