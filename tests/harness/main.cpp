// Usage: script-test [--list] [--fast] [--apsis PROGRAM] PATH...
// Runs the script tests under each PATH. CONTRIBUTING.md says how they are written.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "harness/examples.h"
#include "harness/trial.h"
#include "os/paths.h"
#include "support/folder.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;

struct Case {
  std::string name() const { return path.string() + (line > 0 ? fmt::format(":{}", line) : ""); }

  /// A script, a folder that is one program, or a page.
  fs::path path;

  /// Of an example in a page.
  int line = 0;
};

bool is_script(const fs::path& path) {
  return os::same_name(path.extension(), ".aps");
}

template <typename Iterator = fs::directory_iterator>
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> paths{Iterator(folder), Iterator()};
  std::ranges::sort(paths);
  return paths;
}

bool is_standard_module(const fs::path& folder) {
  const fs::path library = os::full_path(folder).parent_path();
  return fs::is_directory(folder) && library.filename() == "std" &&
         library.parent_path().filename() != "scripts";
}

fs::path main_of(const fs::path& path) {
  if (!fs::is_directory(path) || is_standard_module(path)) {
    return path;
  }
  if (!fs::exists(path / "apsis.toml")) {
    return path / "main.aps";
  }
  const std::vector<fs::path> files = entries_of(path / "src");
  const auto first = std::ranges::find_if(files, is_script);
  return first == files.end() || fs::exists(path / "src/main.aps") ? path / "src/main.aps" : *first;
}

Markers markers_of(const fs::path& path) {
  Markers markers;
  const fs::path main = main_of(path);
  markers.read(main, fs::is_directory(main) ? "" : contents_of(main));
  if (fs::is_directory(path)) {
    for (const fs::path& file : entries_of<fs::recursive_directory_iterator>(path)) {
      if (file != main && (is_script(file) || file.extension() == ".toml")) {
        markers.read(file, contents_of(file));
      }
    }
  }
  return markers;
}

void find_cases(const Case& given, std::vector<Case>& cases) {
  const fs::path& path = given.path;
  if (path.extension() == ".md") {
    for (const Example& example : examples_in(contents_of(path))) {
      if (given.line == 0 || given.line == example.line) {
        cases.push_back({path, example.line});
      }
    }
  } else if (is_standard_module(path)) {
    if (markers_of(path).has_tests) {
      cases.push_back({path});
    }
  } else if (is_script(path) || fs::exists(path / "apsis.toml") || fs::exists(path / "main.aps")) {
    cases.push_back({path});
  } else if (fs::is_directory(path)) {
    for (const fs::path& entry : entries_of(path)) {
      find_cases({entry}, cases);
    }
  }
}

std::string run_case(const Case& given, const fs::path& apsis, bool fast) {
  if (given.line == 0) {
    const fs::path path = os::full_path(given.path);
    Markers markers = markers_of(path);
    if (is_standard_module(path)) {
      markers = {};
      markers.has_tests = true;
    }
    return run_trial({main_of(path), markers, fast}, apsis);
  }
  const std::vector<Example> examples = examples_in(contents_of(given.path));
  const Example& example = *std::ranges::find(examples, given.line, &Example::line);
  const Folder folder;
  for (const auto& [name, text] : example.files) {
    folder.write(name, text);
  }
  Trial trial{folder.path() / example.main_path, markers_of(folder.path()), fast, true};
  // Putting statements in `main` changes the order of the lines.
  Markers as_written;
  as_written.read(trial.path, example.text);
  trial.markers.output = as_written.output;
  if (!example.files.contains("apsis.toml") && example.text.find("unsafe") != std::string::npos &&
      trial.markers.flags.empty()) {
    trial.markers.flags.emplace_back("--allow-unsafe");
  }
  return run_trial(trial, apsis);
}

int run(const std::vector<std::string>& words) {
  fs::path apsis = os::program_path().replace_filename("apsis");
  std::vector<Case> cases;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (word == "--apsis") {
      apsis = words.at(++index);
    } else if (const size_t page_end = word.find(".md:"); page_end != std::string::npos) {
      find_cases({word.substr(0, page_end + 3), std::stoi(word.substr(page_end + 4))}, cases);
    } else if (!word.starts_with("--")) {
      find_cases({word.substr(0, word.find_last_not_of('/') + 1)}, cases);
    }
  }
  const auto is_set = [&](const char* flag) { return std::ranges::count(words, flag) > 0; };
  size_t failed = 0;
  for (const Case& one : cases) {
    if (is_set("--list")) {
      std::puts(one.name().c_str());
    } else if (const std::string wrong = run_case(one, apsis, is_set("--fast")); !wrong.empty()) {
      fmt::print("FAILED {}\n{}\n", one.name(), wrong);
      std::fflush(stdout);
      ++failed;
    }
  }
  if (!is_set("--list")) {
    fmt::print("{} passed, {} failed.\n", cases.size() - failed, failed);
  }
  return failed == 0 && !cases.empty() ? 0 : 1;
}

}  // namespace
}  // namespace apsis::testing

int main(int argument_count, char** arguments) {
  try {
    return apsis::testing::run({arguments + 1, arguments + argument_count});
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
  }
}
