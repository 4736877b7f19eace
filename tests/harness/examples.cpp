#include "harness/examples.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "harness/markers.h"

namespace apsis::testing {
namespace {

bool starts_declaration(std::string_view line) {
  constexpr std::array<std::string_view, 20> starts{
      "@",         "///",     "bind ",   "const ", "enum ",     "extend ",   "extern ",
      "fn ",       "impl ",   "impl<",   "open ",  "operator ", "port ",     "pub ",
      "registry ", "struct ", "test \"", "trait ", "type ",     "unsafe fn "};
  return line.starts_with("use ") || std::ranges::any_of(starts, [&](std::string_view start) {
           return line.starts_with(start);
         });
}

std::string with_main(const std::string& text) {
  if (text.find("fn main(") != std::string::npos) {
    return text;
  }
  std::string declarations;
  std::string statements;
  bool is_declaration = false;
  for (const std::string& line : lines_of(text)) {
    if (starts_declaration(line)) {
      is_declaration = true;
    } else if (!line.empty() && (std::isalpha(static_cast<unsigned char>(line[0])) != 0 ||
                                 line[0] == '(' || line[0] == '[')) {
      is_declaration = false;
    }
    (is_declaration ? declarations : statements) += line + "\n";
  }
  const bool may_fail = statements.find("try ") != std::string::npos;
  return declarations + (may_fail ? "fn main() -> Result<()> {\n" : "fn main() {\n") + statements +
         "}\n";
}

/// The path that a block's first line gives, if that is all that the line says.
std::string path_in(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::string_view path = line.substr(line.find(' ') + 1);
  const bool is_path = (line.starts_with("// ") || line.starts_with("# ")) &&
                       path.find(' ') == std::string_view::npos &&
                       (path.ends_with(".aps") || path.ends_with(".toml"));
  return is_path ? std::string(path) : "";
}

}  // namespace

std::vector<Example> examples_in(std::string_view page) {
  const std::vector<std::string> lines = lines_of(page);
  std::vector<Example> examples;
  std::map<std::string, std::string> beside;
  for (size_t fence = 0; fence < lines.size(); ++fence) {
    if (lines[fence] != "```aps" && lines[fence] != "```toml") {
      continue;
    }
    std::string text;
    for (size_t line = fence + 1; line < lines.size() && lines[line] != "```"; ++line) {
      text += lines[line] + "\n";
    }
    const std::string path = path_in(text);
    const bool is_main = path == "main.aps" || path == "src/main.aps";
    if (!path.empty() && !is_main) {
      beside[path] = text;
    } else if (lines[fence] == "```aps") {
      const std::string main_path = beside.contains("apsis.toml") ? "src/main.aps" : "main.aps";
      beside[main_path] = with_main(text);
      examples.push_back({static_cast<int>(fence) + 1, text, std::move(beside), main_path});
      beside.clear();
    }
  }
  return examples;
}

}  // namespace apsis::testing
