#include "host/text.h"

#include <utf8.h>

#include <algorithm>

namespace apsis::host {

bool is_utf8(std::string_view bytes) {
  return utf8::is_valid(bytes.begin(), bytes.end());
}

std::string repaired_utf8(std::string_view bytes) {
  // The library throws on a character that is cut short by the end, so one more follows.
  const std::string ended = std::string(bytes) + '\n';
  std::string text;
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

int first_line_not_utf8(std::string_view bytes) {
  const std::string_view valid(bytes.begin(), utf8::find_invalid(bytes.begin(), bytes.end()));
  return valid.size() == bytes.size() ? 0 : 1 + static_cast<int>(std::ranges::count(valid, '\n'));
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string text_of(const Error& error) {
  std::string place = error.location.file;
  for (const int number : {error.location.line, error.location.column}) {
    if (number > 0) {
      place += fmt::format("{}{}", place.empty() ? "" : ":", number);
    }
  }
  return repaired_utf8(place.empty() ? error.message : place + ": " + error.message);
}

void report(runtime::Context& context, runtime::String& out, const Error& error) {
  append(context, out, text_of(error));
}

runtime::Array<runtime::String> make_strings(runtime::Context& context,
                                             std::span<const std::string> texts) {
  std::vector<runtime::String> strings;
  strings.reserve(texts.size());
  for (const std::string& text : texts) {
    strings.push_back(make_string(context, text));
  }
  return runtime::make_array<runtime::String>(context, strings);
}

std::vector<std::string> copy_strings(const runtime::Context& context,
                                      const runtime::Array<runtime::String>& strings) {
  std::vector<std::string> texts;
  for (const runtime::String& string : view(context, strings)) {
    texts.emplace_back(view(context, string));
  }
  return texts;
}

}  // namespace apsis::host
