#include "codegen/values/strings.h"

#include "runtime/values.h"

namespace apsis::codegen {
namespace {

using runtime::String;
using runtime::StringHeader;

constexpr uint64_t short_size_shift = 56;

Value long_length(Writer& writer, const Pair& string) {
  return writer.both(string.second, int64(String::long_flag - 1));
}

Value byte_address(Writer& writer, const Pair& string, Value index) {
  return writer.offset(writer.address_of(string.first, sizeof(StringHeader)), index);
}

Value hash_address(Writer& writer, const Pair& string) {
  return writer.address_of(string.first, offsetof(StringHeader, hash));
}

Value compare_in_runtime(Writer& writer, const Pair& left, const Pair& right) {
  return writer.call_support(".compare", '8', Effects::reads,
                             {left.first, left.second, right.first, right.second});
}

/// The two halves of a 128-bit product, folded together.
Value mix(Writer& writer, Value left, Value right) {
  LLVMTypeRef wide = LLVMInt128Type();
  Value wide_left = writer.resize(left, wide);
  Value product = writer.multiply(wide_left, writer.resize(right, wide));
  Value high = writer.binary(LLVMLShr, product, like(product, 64));
  return writer.resize(writer.binary(LLVMXor, product, high), LLVMInt64Type());
}

Values halves(Writer& writer, Value string) {
  return {writer.field(string, 0), writer.field(string, 1)};
}

}  // namespace

Value is_long(Writer& writer, const Pair& string) {
  return writer.compare(LLVMIntSLT, string.second, int64(0));
}

Value length_of(Writer& writer, const Pair& string) {
  Value short_length = writer.binary(LLVMLShr, string.second, int64(short_size_shift));
  Value otherwise = long_length(writer, string);
  return writer.select(is_long(writer, string), otherwise, short_length);
}

Value byte_of(Writer& writer, const Pair& string, Value index) {
  Value length = length_of(writer, string);
  writer.trap_if(writer.compare(LLVMIntUGE, index, length), runtime::Fault::index, index, length);
  return writer.choose(
      is_long(writer, string), Odds::even,
      [&] {
        return Values{writer.load(LLVMInt8Type(), byte_address(writer, string, index),
                                  writer.generator.layouts.text_alias())};
      },
      [&] {
        Value word = writer.select(writer.below(index, int64(8)), string.first, string.second);
        Value shift = writer.both(writer.multiply(index, int64(8)), int64(63));
        return Values{writer.resize(writer.binary(LLVMLShr, word, shift), LLVMInt8Type())};
      })[0];
}

// Equal strings have the same second word, and the same first one too unless they are long.
Value strings_equal(Writer& writer, const Pair& left, const Pair& right) {
  Value same_second = writer.equal(left.second, right.second);
  Value same_words = writer.both(same_second, writer.equal(left.first, right.first));
  Value both_long = writer.both(same_second, is_long(writer, left));
  return writer.choose(
      writer.both(both_long, writer.invert(same_words)), Odds::even,
      [&] { return Values{writer.equal(compare_in_runtime(writer, left, right), int64(0))}; },
      [&] { return Values{same_words}; })[0];
}

// Read with its first byte highest, a short string is a number that sorts as it does.
Value compare_strings(Writer& writer, const Pair& left, const Pair& right) {
  return writer.choose(
      is_long(writer, {nullptr, writer.either(left.second, right.second)}), Odds::even,
      [&] { return Values{compare_in_runtime(writer, left, right)}; },
      [&] {
        Value tied = writer.equal(left.first, right.first);
        const auto key = [&](const Pair& string) {
          return writer.intrinsic("llvm.bswap", {LLVMInt64Type()},
                                  {writer.select(tied, string.second, string.first)});
        };
        Value first = key(left);
        Value second = key(right);
        Value after = writer.resize(writer.below(second, first), LLVMInt64Type());
        return Values{writer.select(writer.below(first, second), int64(-1), after)};
      })[0];
}

Value hash_string(Writer& writer, const Pair& string) {
  const auto hash_long = [&] {
    Value known = writer.load(LLVMInt64Type(), hash_address(writer, string),
                              writer.generator.layouts.text_alias());
    return writer.choose(
        writer.equal(known, int64(0)), Odds::even,
        [&] {
          return Values{
              writer.call_support(".hash", '8', Effects::frees, {string.first, string.second})};
        },
        [&] { return Values{known}; });
  };
  return writer.choose(is_long(writer, string), Odds::even, hash_long, [&] {
    // Each has the byte 0xFF, which no text has, so neither factor is ever 0.
    Value left = writer.binary(LLVMXor, string.first, int64(0x9E37'79B9'7F4A'FF15));
    Value right = writer.binary(LLVMXor, string.second, int64(0xD1B5'4A32'D192'FF03));
    return Values{mix(writer, left, right)};
  })[0];
}

Values join_strings(Writer& writer, const Pair& string, const Pair& other) {
  return halves(writer,
                writer.call_support(".join", 's', Effects::anything,
                                    {string.first, string.second, other.first, other.second}));
}

Values push_byte(Writer& writer, const Pair& string, Value byte) {
  Value has_room = writer.choose(
      is_long(writer, string), Odds::even,
      [&] {
        Value is_unique = writer.is_unique(string.first);
        Value capacity = writer.read_capacity(string.first);
        return Values{writer.both(is_unique, writer.below(long_length(writer, string), capacity))};
      },
      [&] { return Values{LLVMConstNull(LLVMInt1Type())}; })[0];
  return writer.choose(
      has_room, Odds::even,
      [&] {
        Metadata alias = writer.generator.layouts.text_alias();
        writer.store(byte, byte_address(writer, string, long_length(writer, string)), alias);
        writer.store(int64(0), hash_address(writer, string), alias);
        return Values{string.first, writer.add(string.second, int64(1))};
      },
      [&] {
        return join_strings(
            writer, string,
            {writer.resize(byte, LLVMInt64Type()), int64(uint64_t{1} << short_size_shift)});
      });
}

Values slice_string(Writer& writer, const Pair& string, Value start, Value end) {
  return halves(writer, writer.call_support(".slice", 's', Effects::allocates,
                                            {string.first, string.second, start, end}));
}

}  // namespace apsis::codegen
