#pragma once

#include "runtime/values.h"

namespace apsis::runtime {

/// `text` has at most `String::longest_short` bytes.
String make_short(std::string_view text);

/// Takes over `string`, and borrows `other`.
String joined(Context& context, String string, String other);

/// What `StringHeader::hash` holds. Never 0.
uint64_t hash_of_long(std::string_view text);

}  // namespace apsis::runtime
