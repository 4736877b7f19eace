#include "host/data/tape.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "documents/json.h"

namespace apsis::host {
namespace {

void write_real(const TapeNode& node, std::string& out) {
  const auto value = std::bit_cast<double>(node.value);
  const size_t start = out.size();
  if (std::isnan(value)) {
    out += "nan";
  } else if (node.kind() == Kind::single) {
    fmt::format_to(std::back_inserter(out), "{}", static_cast<float>(value));
  } else {
    fmt::format_to(std::back_inserter(out), "{}", value);
  }
  if (out.find_first_of(".en", start) == std::string::npos) {
    out += ".0";
  }
}

void write_text(std::string_view text, std::string& out) {
  if (std::ranges::none_of(text, [](unsigned char byte) {
        return byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7F;
      })) {
    out.append("\"").append(text).append("\"");
    return;
  }
  for (const char byte : documents::json_string(text)) {
    // TOML counts DEL as a control character.
    out += byte == 0x7F ? std::string_view("\\u007f") : std::string_view(&byte, 1);
  }
}

}  // namespace

void write_scalar(const TapeView& tape, size_t node, std::string& out) {
  const int64_t value = tape.nodes[node].value;
  switch (tape.nodes[node].kind()) {
    case Kind::boolean:
      out += value != 0 ? "true" : "false";
      break;
    case Kind::integer:
      out += fmt::format_int(value).c_str();
      break;
    case Kind::large:
      out += fmt::format_int(static_cast<uint64_t>(value)).c_str();
      break;
    case Kind::text:
      write_text(tape.text(node), out);
      break;
    default:
      write_real(tape.nodes[node], out);
  }
}

}  // namespace apsis::host
