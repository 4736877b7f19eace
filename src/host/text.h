#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "runtime/values.h"

// Text on its way between the outside and a script, whose strings are always UTF-8.

namespace apsis::host {

bool is_utf8(std::string_view bytes);

/// With U+FFFD in place of whatever is not UTF-8.
std::string repaired_utf8(std::string_view bytes);

/// The line of the first byte that is not UTF-8, counting from 1; 0 if there is none.
int first_line_not_utf8(std::string_view bytes);

std::string_view without_byte_order_mark(std::string_view text);

/// `file:line:column: message`, leaving out what is unknown.
std::string text_of(const Error& error);

/// Writes an error into the `mut string` that a native has for it.
void report(runtime::Context& context, runtime::String& out, const Error& error);

runtime::Array<runtime::String> make_strings(runtime::Context& context,
                                             std::span<const std::string> texts);

std::vector<std::string> copy_strings(const runtime::Context& context,
                                      const runtime::Array<runtime::String>& strings);

}  // namespace apsis::host
