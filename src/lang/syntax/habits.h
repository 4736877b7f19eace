#pragma once

#include <string_view>

namespace apsis::lang {

class Parser;

/// How to write what the code seems to mean, if the token at which the parser is stuck looks like
/// another language. Otherwise empty.
std::string_view help_for_habit(const Parser& parser);

}  // namespace apsis::lang
