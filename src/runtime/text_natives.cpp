#include <fmt/compile.h>
#include <fmt/format.h>
#include <utf8cpp/utf8/core.h>
#include <utf8cpp/utf8/unchecked.h>

#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runtime/natives.h"

namespace apsis::runtime {
namespace {

void write_to(std::FILE* file, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), file);
}

void write_output(Context& context, const String& text) {
  write_to(stdout, view(context, text));
}

void write_output_line(Context& context, const String& text) {
  write_to(stdout, view(context, text));
  std::fputc('\n', stdout);
}

void write_error_line(Context& context, const String& text) {
  std::fflush(stdout);
  write_to(stderr, view(context, text));
  std::fputc('\n', stderr);
}

void append_integer(Context& context, String& out, int64_t value) {
  const fmt::format_int digits(value);
  append(context, out, {digits.data(), digits.size()});
}

void append_unsigned(Context& context, String& out, uint64_t value, int64_t base) {
  std::array<char, 64> digits{};
  append(context, out,
         {digits.data(),
          std::to_chars(digits.begin(), digits.end(), value, static_cast<int>(base)).ptr});
}

/// The shortest text that reads back, with `.0` if it would read as an integer.
void append_shortest(Context& context, String& out, double value, bool single) {
  std::array<char, 32> digits{};
  const std::string_view text(
      digits.data(),
      single ? fmt::format_to(digits.data(), FMT_COMPILE("{}"), static_cast<float>(value))
             : fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
  append(context, out, text);
  if (text.find_first_not_of("-0123456789") == std::string_view::npos) {
    append(context, out, ".0");
  }
}

void append_real(Context& context, String& out, double value, int64_t precision, bool scientific,
                 bool single) {
  if (std::isnan(value)) {
    append(context, out, "nan");
    return;
  }
  if (precision < 0 && !scientific) {
    append_shortest(context, out, value, single);
    return;
  }
  constexpr int64_t most_precision = 1000;
  std::array<char, most_precision + 320> digits;
  const auto style = scientific ? std::chars_format::scientific : std::chars_format::fixed;
  std::to_chars_result result{};
  if (precision >= 0) {
    result = std::to_chars(digits.begin(), digits.end(), value, style,
                           static_cast<int>(std::min(precision, most_precision)));
  } else if (single) {
    result = std::to_chars(digits.begin(), digits.end(), static_cast<float>(value), style);
  } else {
    result = std::to_chars(digits.begin(), digits.end(), value, style);
  }
  append(context, out, {digits.data(), result.ptr});
}

void append_code_point(Context& context, String& out, uint32_t code) {
  std::array<char, 4> bytes{};
  append(context, out, {bytes.data(), utf8::unchecked::append(code, bytes.data())});
}

bool append_utf8(Context& context, String& out, const Array<char>& bytes) {
  const std::span<const char> text = view(context, bytes);
  if (!utf8::is_valid(text.begin(), text.end())) {
    return false;
  }
  append(context, out, {text.data(), text.size()});
  return true;
}

bool read_real(Context& context, const String& string, double& value) {
  const std::string_view text = view(context, string);
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::result_out_of_range) {
    // Unlike `from_chars`, this tells too large from too small.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    value = strtod_l(std::string(text).c_str(), nullptr, plain);
  }
  return error != std::errc::invalid_argument && end == text.end();
}

int64_t find_text(Context& context, const String& string, const String& part, int64_t start) {
  const std::string_view text = view(context, string);
  const std::string_view wanted = view(context, part);
  const void* found =
      memmem(text.data() + start, text.size() - start, wanted.data(), wanted.size());
  return found == nullptr ? -1 : static_cast<const char*>(found) - text.data();
}

}  // namespace

std::vector<Native> text_natives() {
  return {native("write_output", write_output),
          native("write_output_line", write_output_line),
          native("write_error_line", write_error_line),
          native("append_integer", append_integer),
          native("append_unsigned", append_unsigned),
          native("append_real", append_real),
          native("append_code_point", append_code_point),
          native("append_utf8", append_utf8),
          native("read_real", read_real),
          native("find_text", find_text)};
}

}  // namespace apsis::runtime
