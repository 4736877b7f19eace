#pragma once

#include <vector>

#include "base/result.h"

namespace apsis {

using Errors = std::vector<Error>;

/// A value, or everything that is wrong with the input for it, in the order of the file.
template <typename T>
using Checked = tl::expected<T, Errors>;

/// Passes on an error, as a failed `Checked` of any type.
inline tl::unexpected<Errors> failures(Error error) {
  return tl::unexpected(Errors{std::move(error)});
}

}  // namespace apsis
