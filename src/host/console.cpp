#include <unistd.h>

#include <array>
#include <cstdio>

#include "host/natives.h"
#include "host/text.h"

namespace apsis::host {
namespace {

using runtime::Context;
using runtime::native;
using runtime::String;

constexpr size_t most_input_bytes = size_t{1} << 30U;

void flush_output(Context& /*context*/) {
  std::fflush(stdout);
}

/// False at the end.
bool read_more(Context& context, std::string& input) {
  // Otherwise a prompt would wait in the buffer while its answer is awaited.
  std::fflush(stdout);
  std::array<char, 65536> block;
  const ssize_t count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, block.data(), block.size()));
  if (count < 0) {
    trap(context, "cannot read the input: " + std::generic_category().message(errno));
  }
  if (input.size() + static_cast<size_t>(count) > most_input_bytes) {
    trap(context, "the input is longer than the limit of 1 GiB");
  }
  input.append(block.data(), static_cast<size_t>(count));
  return count > 0;
}

/// Up to and with the next line break, or all the rest. Empty at the end.
String read_input(Context& context, bool one_line) {
  Host& host = *static_cast<Host*>(context.host);
  const auto line_end = [&](size_t from) {
    return one_line ? host.input.find('\n', from) : std::string::npos;
  };
  size_t end = line_end(host.input_taken);
  while (end == std::string::npos) {
    host.input.erase(0, std::exchange(host.input_taken, 0));
    const size_t searched = host.input.size();
    end = read_more(context, host.input) ? line_end(searched) : searched;
  }
  const size_t start = std::exchange(host.input_taken, std::min(end + 1, host.input.size()));
  const std::string_view text =
      without_byte_order_mark(std::string_view(host.input).substr(start, host.input_taken - start));
  return is_utf8(text) ? make_string(context, text) : make_string(context, repaired_utf8(text));
}

}  // namespace

Natives console_natives() {
  return {native("flush_output", flush_output), native("read_input", read_input)};
}

}  // namespace apsis::host
