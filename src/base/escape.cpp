#include "base/escape.h"

#include <fmt/core.h>

namespace apsis {

std::string escape_controls(std::string_view text, std::string_view kept) {
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if ((byte < 0x20 || byte == 0x7F) && kept.find(character) == std::string_view::npos) {
      escaped += fmt::format("\\x{:02x}", byte);
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace apsis
