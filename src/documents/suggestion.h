#pragma once

#include <span>
#include <string>
#include <string_view>

namespace apsis::documents {

/// The one of `known` that `name` is likeliest to be a misspelling of; empty if none is close.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

/// The end of an error about an unknown `name`: "; did you mean `nearest`?" if one of `known` is
/// close, or else a list of them if they are few, or else nothing.
std::string suggestion(std::string_view name, std::span<const std::string_view> known);

}  // namespace apsis::documents
