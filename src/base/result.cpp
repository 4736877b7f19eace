#include "base/result.h"

#include "base/escape.h"

namespace apsis {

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
