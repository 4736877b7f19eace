#pragma once

#include "codegen/values/writer.h"

// What is quick to do to a `runtime::String` in line. The rest goes to the runtime.

namespace apsis::codegen {

Value is_long(Writer& writer, const Pair& string);
Value length_of(Writer& writer, const Pair& string);

/// It traps outside the string.
Value byte_of(Writer& writer, const Pair& string, Value index);

Value strings_equal(Writer& writer, const Pair& left, const Pair& right);
Value compare_strings(Writer& writer, const Pair& left, const Pair& right);
Value hash_string(Writer& writer, const Pair& string);

/// These take over `string`, and give the two words of what it becomes.
Values join_strings(Writer& writer, const Pair& string, const Pair& other);
Values push_byte(Writer& writer, const Pair& string, Value byte);

Values slice_string(Writer& writer, const Pair& string, Value start, Value end);

}  // namespace apsis::codegen
