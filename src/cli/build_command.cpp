#include "cli/build_command.h"

#include <algorithm>
#include <memory>

#include "cli/scripts.h"
#include "host/standalone.h"
#include "os/files.h"

namespace apsis::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string path;
  std::string out;
  ScriptOptions script;
};

Result<> write_executable(const fs::path& path, const std::string& bytes) {
  return os::write_file(path, bytes).and_then([&]() -> Result<> {
    std::error_code failed;
    if (const fs::file_status status = fs::status(path, failed); fs::is_regular_file(status)) {
      // Whoever may read it may run it.
      const auto readers = static_cast<unsigned>(status.permissions()) & 0444U;
      fs::permissions(path, static_cast<fs::perms>(readers >> 2U), fs::perm_options::add, failed);
    }
    if (failed) {
      return failure(Error{"cannot make this file executable: " + failed.message(), {path}});
    }
    return {};
  });
}

Exit build(const Arguments& arguments) {
  if (arguments.out.empty() || names_source(arguments.out)) {
    return misuse(fmt::format("--out is `{}`; name the executable, not a script or a data file",
                              arguments.out));
  }
  const Checked<Compiled> compiled =
      compile(arguments.path, arguments.script, Product::program_for_any_processor);
  if (!compiled) {
    return fail(compiled.error());
  }
  if (std::ranges::any_of(compiled->sources, [&](const std::string& source) {
        std::error_code ignored;
        return fs::equivalent(source, arguments.out, ignored);
      })) {
    return misuse(fmt::format("--out is `{}`, which the program is made from", arguments.out));
  }
  const Result<> written =
      host::make_standalone(compiled->library).and_then([&](const std::string& bytes) {
        return write_executable(arguments.out, bytes);
      });
  return written ? Exit::success : fail(written.error());
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("path", arguments->path, "A script, or a project's folder");
  options.text("--out", arguments->out, "The executable to write");
  options.require("path");
  options.require("--out");
  arguments->script.declare(options);
  return [arguments] { return build(*arguments); };
}

}  // namespace

Command build_command() {
  return {"build", "Make a script into an executable that needs no Apsis", declare};
}

}  // namespace apsis::cli
