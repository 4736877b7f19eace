#include "cli/scripts.h"

#include "app/project_files.h"
#include "base/hash.h"
#include "host/standalone.h"
#include "lang/project/cache.h"
#include "lang/project/fingerprint.h"
#include "lang/project/loader.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/temporary.h"
#include "runtime/library.h"

namespace apsis::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_library_bytes = size_t{1} << 30U;

/// The compiler and its flags.
std::vector<std::string> compiler_command(const ScriptOptions& options, Product product) {
  const std::string_view processor = product == Product::program_for_any_processor
                                         ? runtime::baseline_processor()
                                         : runtime::best_processor();
  std::vector<std::string> command{os::program_path().replace_filename("apsisc"), "--processor",
                                   std::string(processor)};
  for (const auto& [is_set, flag] : {std::pair(options.unoptimised, "--no-optimise"),
                                     std::pair(options.allow_unsafe, "--allow-unsafe"),
                                     std::pair(product == Product::tests, "--tests")}) {
    if (is_set) {
      command.emplace_back(flag);
    }
  }
  return command;
}

uint64_t key_of(lang::Workspace& workspace, const std::vector<std::string>& command) {
  Hasher hasher;
  std::error_code ignored;
  // Reading the compiler itself would take longer than all the rest of a cached start.
  hasher.add(lang::fingerprint(workspace), fs::file_size(command[0], ignored),
             fs::last_write_time(command[0], ignored).time_since_epoch().count());
  for (const std::string& word : command) {
    hasher.add_array(word);
  }
  return hasher.value();
}

Checked<std::string> run_compiler(std::vector<std::string> command, const fs::path& path) {
  const Result<os::TemporaryFolder> folder = os::TemporaryFolder::make();
  if (!folder) {
    return failures(folder.error());
  }
  const fs::path output = folder->path() / "script.so";
  command.insert(command.end(), {"--out", output, "--", path});
  const Result<os::Finished> finished =
      os::run_process({.command = std::move(command), .output = os::Output::shared});
  if (!finished) {
    return failures(finished.error());
  }
  if (finished->status == 1) {
    return tl::unexpected(Errors());
  }
  if (!finished->succeeded()) {
    return failures({"the compiler " + finished->how_it_ended(), {path.string()}});
  }
  return os::read_file(output, most_library_bytes).map_error([](const Error& error) {
    return Errors{error};
  });
}

}  // namespace

void declare_allow_unsafe(Options& options, bool& value) {
  options.flag("--allow-unsafe", value, "Let a script outside any project hold unsafe code");
}

void ScriptOptions::declare(Options& options) {
  options.flag("--unoptimised", unoptimised, "Compile scripts sooner, to slower code");
  declare_allow_unsafe(options, allow_unsafe);
}

Checked<lang::Workspace> load_scripts(const fs::path& path, bool allow_unsafe) {
  if (const fs::path project = lang::project_file_of(path); !project.empty()) {
    if (Errors errors = app::check_project_file(project); !errors.empty()) {
      return tl::unexpected(std::move(errors));
    }
  }
  return lang::load_workspace(path, {.allow_unsafe = allow_unsafe});
}

bool names_source(const fs::path& path) {
  return lang::is_script(path) || os::same_name(path.extension(), ".toml");
}

Checked<Compiled> compile(const fs::path& path, const ScriptOptions& options, Product product) {
  Checked<lang::Workspace> workspace = load_scripts(path, options.allow_unsafe);
  if (!workspace) {
    return tl::unexpected(workspace.error());
  }
  const std::vector<std::string> command = compiler_command(options, product);
  const uint64_t key = key_of(*workspace, command);
  const lang::Cache cache(lang::Cache::default_folder());
  Compiled compiled{.file = cache.path_of(key)};
  for (uint32_t file = 0; file < workspace->sources.count(); ++file) {
    compiled.sources.push_back(workspace->sources.name({file}));
  }
  if (std::optional<std::string> library = cache.find(key)) {
    compiled.library = std::move(*library);
    return compiled;
  }
  return run_compiler(command, path).map([&](std::string&& library) {
    // The compiler read the files for itself, and one may have been saved in between.
    Checked<lang::Workspace> now = load_scripts(path, options.allow_unsafe);
    if (!now || key_of(*now, command) != key || !cache.store(key, library)) {
      compiled.file.clear();
    }
    compiled.library = std::move(library);
    return std::move(compiled);
  });
}

Exit run_script(const fs::path& path, const ScriptOptions& options, int64_t threads,
                const std::vector<std::string>& arguments) {
  const Checked<Compiled> compiled = compile(path, options, Product::program);
  if (!compiled) {
    return fail(compiled.error());
  }
  // Debuggers and profilers need a file with a name, so that is used where there is one.
  const os::Descriptor copy =
      compiled->file.empty() ? os::file_in_memory(compiled->library) : os::Descriptor();
  std::vector<std::string> command{host::runner_path(),
                                   copy ? copy.share() : compiled->file.string(), "main",
                                   std::to_string(threads)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return fail(os::replace_process(command));
}

}  // namespace apsis::cli
