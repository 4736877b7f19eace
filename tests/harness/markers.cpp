#include "harness/markers.h"

#include <array>
#include <sstream>

namespace apsis::testing {
namespace {

constexpr std::array<std::string_view, 9> kinds{
    ">", "error:", "run error:", "trap:", "exit:", "stderr:", "args:", "stdin:", "flags:"};

struct Found {
  size_t start = std::string::npos;
  std::string_view kind;
};

/// The first marker at or after `from`. It follows a space or starts the line.
Found find_marker(std::string_view line, std::string_view comment, size_t from) {
  for (size_t at = line.find(comment, from); at != std::string::npos;
       at = line.find(comment, at + 1)) {
    for (const std::string_view kind : kinds) {
      if ((at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') &&
          line.substr(at + comment.size()).starts_with(kind)) {
        return {at, kind};
      }
    }
  }
  return {};
}

void add_words(const std::string& text, std::vector<std::string>& words) {
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
}

}  // namespace

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
  }
  return lines;
}

void Markers::add(std::string_view kind, Marked marked) {
  if (kind == ">") {
    output += marked.text + "\n";
  } else if (kind == "stdin:") {
    input += marked.text + "\n";
  } else if (kind == "exit:") {
    status = std::stoi(marked.text);
  } else if (kind == "stderr:") {
    error_texts.push_back(marked.text);
  } else if (kind == "args:" || kind == "flags:") {
    add_words(marked.text, kind == "args:" ? arguments : flags);
  } else {
    errors_need_run = errors_need_run || kind == "run error:";
    (kind == "trap:" ? traps : errors).push_back(std::move(marked));
  }
}

void Markers::read(const std::filesystem::path& file, std::string_view text) {
  const std::string_view comment = file.extension() == ".toml" ? "# " : "// ";
  int number = 0;
  for (const std::string& line : lines_of(text)) {
    ++number;
    has_main = has_main || line.find("fn main(") != std::string::npos;
    has_tests = has_tests || line.starts_with("test \"");
    for (Found found = find_marker(line, comment, 0); !found.kind.empty();) {
      const size_t start =
          std::min(found.start + comment.size() + found.kind.size() + 1, line.size());
      const Found next = find_marker(line, comment, start);
      std::string said = line.substr(start, next.start - start);
      if (!next.kind.empty()) {
        said.erase(said.find_last_not_of(' ') + 1);
      }
      add(found.kind, {file, number, said});
      found = next;
    }
  }
}

}  // namespace apsis::testing
