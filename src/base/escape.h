#pragma once

#include <string>
#include <string_view>

namespace apsis {

/// Writes control characters as `\xNN`, except those in `kept`, so that a user's text cannot drive
/// the terminal.
std::string escape_controls(std::string_view text, std::string_view kept = "");

}  // namespace apsis
