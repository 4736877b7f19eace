#include "host/standalone.h"

#include <link.h>

#include <algorithm>
#include <sstream>

#include "host/launcher/bundle.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"

namespace apsis::host {
namespace {

constexpr size_t most_part_bytes = size_t{1} << 30U;

bool is_on_every_machine(const std::filesystem::path& library) {
  constexpr std::array<std::string_view, 8> names{"ld-",     "libc.",  "libm.",     "libdl.",
                                                  "libgcc_", "librt.", "libstdc++", "libpthread."};
  return std::ranges::any_of(
      names, [&](std::string_view name) { return library.filename().native().starts_with(name); });
}

Result<std::vector<std::string>> runner_libraries() {
  const Result<os::Finished> asked =
      os::run_process({.command = {runner_path(), "--libraries"}, .environment = {"LD_PRELOAD="}});
  if (!asked) {
    return failure(asked.error());
  }
  if (!asked->succeeded()) {
    return failure("`{}` {}: {}", runner_path().string(), asked->how_it_ended(), asked->err);
  }
  std::vector<std::string> paths;
  std::istringstream lines(asked->out);
  for (std::string line; std::getline(lines, line);) {
    paths.push_back(line);
  }
  return paths;
}

}  // namespace

std::filesystem::path runner_path() {
  return os::program_path().replace_filename("apsis-script");
}

std::vector<std::string> libraries_to_carry() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* loaded, size_t /*size*/, void* found) {
        if (loaded->dlpi_name[0] == '/' && !is_on_every_machine(loaded->dlpi_name)) {
          static_cast<std::vector<std::string>*>(found)->emplace_back(loaded->dlpi_name);
        }
        return 0;
      },
      &paths);
  return paths;
}

Result<std::string> make_standalone(std::string library) {
  const Result<std::vector<std::string>> libraries = runner_libraries();
  if (!libraries) {
    return failure(libraries.error());
  }
  std::vector<Result<std::string>> pieces{
      os::read_file(runner_path().replace_filename("apsis-launcher"), most_part_bytes),
      os::read_file(runner_path(), most_part_bytes), std::move(library)};
  for (const std::string& path : *libraries) {
    pieces.push_back(os::read_file(path, most_part_bytes));
  }
  BundleIndex index{.part_count = pieces.size() - 1};
  if (index.part_count > BundleIndex::most_parts) {
    return failure("`{}` needs too many shared libraries", runner_path().string());
  }
  std::string bytes;
  for (size_t piece = 0; piece < pieces.size(); ++piece) {
    if (!pieces[piece]) {
      return pieces[piece];
    }
    bytes += *pieces[piece];
    index.starts[piece] = bytes.size();
  }
  return bytes.append(reinterpret_cast<const char*>(&index), sizeof(index));
}

}  // namespace apsis::host
