#include "cli/fmt_command.h"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "lang/format/format.h"
#include "lang/project/loader.h"
#include "lang/project/shelf.h"
#include "os/files.h"

namespace apsis::cli {
namespace {

namespace fs = std::filesystem;

struct Settings {
  std::vector<std::string> paths;
  bool only_checks = false;
};

Result<std::vector<fs::path>> find_scripts(const fs::path& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    if (fs::exists(path, ignored) && !lang::is_script(path)) {
      return failure(Error{"this is not a script; its name must end in `.aps`", {path.string()}});
    }
    return std::vector{path};
  }
  const lang::Shelf shelf(path, path);
  Result<std::vector<fs::path>> folders = shelf.script_folders("");
  if (!folders) {
    return failure(folders.error());
  }
  folders->insert(folders->begin(), fs::path());
  std::vector<fs::path> scripts;
  for (const fs::path& folder : *folders) {
    const Result<lang::Shelf::Listing> listing = shelf.list(folder);
    if (!listing) {
      return failure(listing.error());
    }
    for (const fs::path& script : listing->scripts) {
      scripts.emplace_back(shelf.name_of(script));
    }
  }
  if (scripts.empty()) {
    return failure(Error{"this folder holds no `.aps` files", {path.string()}});
  }
  return scripts;
}

Exit format_file(const fs::path& path, bool only_checks) {
  Result<std::string> read = lang::Shelf("", "").read(path);
  if (!read) {
    return fail(read.error());
  }
  lang::Sources sources;
  lang::Diagnostics diagnostics;
  const lang::FileId file = sources.add(path.string(), std::move(*read));
  const lang::Tree tree = lang::parse(sources, file, diagnostics);
  if (!diagnostics.empty()) {
    std::fputs(lang::render(diagnostics, sources).c_str(), stderr);
    return Exit::failure;
  }

  const std::string formatted = lang::format(tree);
  if (formatted == tree.text) {
    return Exit::success;
  }
  if (only_checks) {
    const auto first =
        static_cast<uint32_t>(std::ranges::mismatch(tree.text, formatted).in1 - tree.text.begin());
    return fail(
        Error{"this is not formatted; run `apsis fmt`", sources.location({file, first, first})});
  }
  if (formatted.size() > lang::most_file_bytes) {
    return fail(Error{fmt::format("formatted, this file would be larger than the limit of {} bytes",
                                  lang::most_file_bytes),
                      {path.string()}});
  }
  // A fault in the formatter must not cost anyone their code.
  const lang::Tree again = lang::parse(sources, sources.add("", formatted), diagnostics);
  if (!diagnostics.empty() || !lang::has_same_code(tree, again)) {
    return fail(
        Error{"formatting would change this file's meaning, which is a bug in Apsis; the "
              "file is untouched",
              {path.string()}});
  }
  const Result<> written = os::write_file(path, formatted);
  return written ? Exit::success : fail(written.error());
}

Exit run(const Settings& settings) {
  bool has_failed = false;
  for (const std::string& path : settings.paths) {
    const Result<std::vector<fs::path>> scripts = find_scripts(path);
    if (!scripts) {
      fail(scripts.error());
      has_failed = true;
      continue;
    }
    for (const fs::path& script : *scripts) {
      has_failed = format_file(script, settings.only_checks) != Exit::success || has_failed;
    }
  }
  return has_failed ? Exit::failure : Exit::success;
}

std::function<Exit()> declare(Options& options) {
  const auto settings = std::make_shared<Settings>(Settings{{"."}});
  options.texts("paths", settings->paths, "Scripts, or folders to search for them");
  options.flag("--check", settings->only_checks,
               "Change nothing, and fail if anything would change");
  return [settings] { return run(*settings); };
}

}  // namespace

Command fmt_command() {
  return {"fmt", "Format scripts in place", declare};
}

}  // namespace apsis::cli
