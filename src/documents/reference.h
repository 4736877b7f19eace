#pragma once

#include <span>
#include <string>

#include "base/description.h"

namespace apsis::documents {

/// A Markdown section for each of `records`, then one for each option with fields that they use.
std::string reference_markdown(std::span<const Type* const> records);

}  // namespace apsis::documents
