#include "lang/source/sources.h"

#include <algorithm>

#include "lang/source/characters.h"

namespace apsis::lang {
namespace {

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

}  // namespace

FileId Sources::add(std::string name, std::string text) {
  std::vector<uint32_t> starts{text.starts_with(byte_order_mark) ? 3U : 0U};
  for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) {
    starts.push_back(static_cast<uint32_t>(end + 1));
  }
  files_.push_back({std::move(name), std::move(text), std::move(starts)});
  return {count() - 1};
}

Location Sources::location(const Span& span) const {
  if (!span.file) {
    return {};
  }
  const File& file = files_[span.file.index];
  const uint32_t offset = std::max(span.begin, file.line_starts[0]);
  const auto next = std::ranges::upper_bound(file.line_starts, offset);
  const std::string_view before = text({span.file, next[-1], offset});
  return {file.name, static_cast<int>(next - file.line_starts.begin()),
          1 + static_cast<int>(std::ranges::count_if(before, starts_character))};
}

Span Sources::span_at(FileId file, int line, int column) const {
  const std::vector<uint32_t>& starts = files_[file.index].line_starts;
  const std::string_view whole = text(file);
  const auto after = [&](uint32_t offset) {
    if (offset < whole.size() && whole[offset] != '\n') {
      ++offset;
      while (offset < whole.size() && !starts_character(whole[offset])) {
        ++offset;
      }
    }
    return offset;
  };
  uint32_t begin = starts[std::clamp(line, 1, static_cast<int>(starts.size())) - 1];
  for (int passed = 1; passed < column && after(begin) > begin; ++passed) {
    begin = after(begin);
  }
  return {file, begin, after(begin)};
}

}  // namespace apsis::lang
