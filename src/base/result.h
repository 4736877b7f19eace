#pragma once

#include <fmt/core.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace apsis {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
};

/// Why some input was refused and, where known, the way out.
struct Error {
  std::string message;
  Location location;
};

/// Formats as `file:line:column: error: message`, leaving out what is unknown. Control characters
/// are escaped, so that text quoted from a file cannot drive the terminal.
std::string to_string(const Error& error);

/// A value, or the reason why there is none.
template <typename T = void>
using Result = tl::expected<T, Error>;

/// A failed `Result` of any type: `return failure("radius {} is negative", radius);`
template <typename... Arguments>
tl::unexpected<Error> failure(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...), {}});
}

/// Passes on an error, as a failed `Result` of any type.
inline tl::unexpected<Error> failure(Error error) {
  return tl::unexpected(std::move(error));
}

}  // namespace apsis
