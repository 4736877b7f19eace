#include "base/result.h"

#include <string_view>

namespace apsis {
namespace {

std::string escape_controls(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte == 0x7F) {
      escaped += fmt::format("\\x{:02x}", byte);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace

std::string to_string(const Error& error) {
  std::string place = error.location.file;
  if (error.location.line > 0) {
    place += fmt::format(":{}", error.location.line);
  }
  if (error.location.column > 0) {
    place += fmt::format(":{}", error.location.column);
  }
  return escape_controls(
      fmt::format("{}{}error: {}", place, place.empty() ? "" : ": ", error.message));
}

}  // namespace apsis
