#include "runtime/strings.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "runtime/blocks.h"

namespace apsis::runtime {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr BlockShape string_shape{sizeof(StringHeader), 1};

template <typename Word>
uint64_t read(const char* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

char* bytes_of(Context& context, Offset block) {
  return context.at<char>(block + sizeof(StringHeader));
}

/// Its bytes are yet to be written.
String allocate_long(Context& context, uint64_t size, uint64_t least_capacity) {
  const uint64_t bytes = Heap::rounded(sizeof(StringHeader) + std::max(size, least_capacity));
  const Offset block = allocate_block(context, bytes, bytes - sizeof(StringHeader));
  context.at<StringHeader>(block)->hash = 0;
  return {block, size + String::long_flag};
}

String append_to_short(Context& context, String string, std::string_view text) {
  const uint64_t size = string.size();
  // A string that has been added to tends to be added to again.
  const String made = allocate_long(context, size + text.size(), 40);
  std::memcpy(bytes_of(context, made.low), &string, sizeof(string));
  std::memcpy(bytes_of(context, made.low) + size, text.data(), text.size());
  return made;
}

/// Makes room, and keeps `text` good if it lies in the block that moves.
Offset grow_long(Context& context, String string, std::string_view& text) {
  const uint64_t size = string.size();
  const auto place = reinterpret_cast<uintptr_t>(text.data()) -
                     reinterpret_cast<uintptr_t>(bytes_of(context, string.low));
  const Offset block = reserve_block(context, string.low, size, size + text.size(), string_shape);
  if (place < size) {
    text = {bytes_of(context, block) + place, text.size()};
  }
  return block;
}

}  // namespace

String make_short(std::string_view text) {
  const char* bytes = text.data();
  const uint64_t size = text.size();
  String string{0, size << 56U};
  if (size > 8) {
    string.low = read<uint64_t>(bytes);
    string.high |= read<uint64_t>(bytes + size - 8) >> (8 * (16 - size));
  } else if (size >= 4) {
    string.low = read<uint32_t>(bytes) | read<uint32_t>(bytes + size - 4) << (8 * (size - 4));
  } else if (size > 0) {
    string.low = read<uint8_t>(bytes) | read<uint8_t>(bytes + size / 2) << (8 * (size / 2)) |
                 read<uint8_t>(bytes + size - 1) << (8 * (size - 1));
  }
  return string;
}

String make_string(Context& context, std::string_view text) {
  if (text.size() <= String::longest_short) {
    return make_short(text);
  }
  const String made = allocate_long(context, text.size(), 0);
  std::memcpy(bytes_of(context, made.low), text.data(), text.size());
  return made;
}

String joined(Context& context, String string, String other) {
  const uint64_t size = string.size();
  if (size + other.size() <= String::longest_short) {
    const Wide bytes = (Wide{other.high << 8U >> 8U} << 64U | other.low) << (8 * size);
    return {string.low | static_cast<uint64_t>(bytes),
            (string.high | static_cast<uint64_t>(bytes >> 64U)) + (other.size() << 56U)};
  }
  if (size == 0) {
    if (context.owns(other.low)) {
      ++context.at<Header>(other.low)->count;
    }
    return other;
  }
  if (string.is_long() && !other.is_long() && is_unique(context, string.low)) {
    auto& header = *context.at<StringHeader>(string.low);
    if (size + sizeof(other) <= header.header.capacity) {
      header.hash = 0;
      std::memcpy(bytes_of(context, string.low) + size, &other, sizeof(other));
      return {string.low, string.high + other.size()};
    }
  }
  append(context, string, view(context, other));
  return string;
}

void append(Context& context, String& string, std::string_view text) {
  const uint64_t size = string.size();
  if (size + text.size() <= String::longest_short) {
    string = joined(context, string, make_short(text));
  } else if (!string.is_long()) {
    string = append_to_short(context, string, text);
  } else if (!text.empty()) {
    if (!is_unique(context, string.low) ||
        size + text.size() > context.at<Header>(string.low)->capacity) {
      string.low = grow_long(context, string, text);
    }
    context.at<StringHeader>(string.low)->hash = 0;
    std::memcpy(bytes_of(context, string.low) + size, text.data(), text.size());
    string.high += text.size();
  }
}

void release(Context& context, String& string) {
  if (string.is_long() && context.owns(string.low)) {
    Header& header = *context.at<Header>(string.low);
    if (--header.count == context.own) {
      context.heap->free(string.low, sizeof(StringHeader) + header.capacity);
    }
  }
  string = {};
}

uint64_t hash_of_long(std::string_view text) {
  return XXH3_64bits(text.data(), text.size()) | 1U;
}

}  // namespace apsis::runtime
