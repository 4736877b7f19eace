#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "runtime/context.h"

// How the values of scripts lie in memory. These are plain bits: whoever owns one releases it.
// All zeros is an empty string or array.

namespace apsis::runtime {

/// The start of every block. An array's items or a closure's captures follow it.
struct Header {
  /// `Context::own` plus the number of owners, so that one comparison tells a block that may be
  /// changed in place.
  uint64_t count;

  /// In items, or in bytes for a string.
  uint64_t capacity;
};

/// The start of a long string's block. Its bytes follow.
struct StringHeader {
  Header header;

  /// 0 until it is worked out.
  uint64_t hash;
};

struct String {
  static constexpr uint64_t longest_short = 15;
  static constexpr uint64_t long_flag = uint64_t{1} << 63U;

  bool is_long() const { return high >= long_flag; }
  uint64_t size() const { return is_long() ? high - long_flag : high >> 56U; }

  /// A string that is short enough is always held here: its bytes, zeros, and its size in the last
  /// byte. Otherwise `low` is its block, and `high` its size plus `long_flag`.
  uint64_t low = 0;
  uint64_t high = 0;
};

/// All who share a block have the same length.
struct RawArray {
  Offset block = 0;
  uint64_t length = 0;
};

template <typename Item>
struct Array : RawArray {};

/// It lasts while `string` stays where it is, unchanged.
inline std::string_view view(const Context& context, const String& string) {
  return {string.is_long() ? context.at<char>(string.low + sizeof(StringHeader))
                           : reinterpret_cast<const char*>(&string),
          string.size()};
}

/// The caller sees to it that `text` is UTF-8.
String make_string(Context& context, std::string_view text);

/// `text` may be part of `string`.
void append(Context& context, String& string, std::string_view text);

/// Leaves it empty.
void release(Context& context, String& string);

template <typename Item>
std::span<const Item> view(const Context& context, const Array<Item>& array) {
  return {context.at<Item>(array.block + sizeof(Header)), array.length};
}

/// An array with one owner, whose items are yet to be written.
RawArray allocate_array(Context& context, uint64_t length, uint64_t item_size);

/// It takes over whatever the items own.
template <typename Item>
  requires std::is_trivially_copyable_v<Item>
Array<Item> make_array(Context& context, std::span<const Item> items) {
  const RawArray array = allocate_array(context, items.size(), sizeof(Item));
  Item* next = context.at<Item>(array.block + sizeof(Header));
  for (const Item& item : items) {
    *next++ = item;
  }
  return {array};
}

}  // namespace apsis::runtime
