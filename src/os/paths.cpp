#include "os/paths.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <string>

namespace apsis::os {
namespace {

namespace fs = std::filesystem;

std::string capitals_from(size_t start, std::string_view text) {
  std::string result(text);
  for (size_t index = start; index < result.size(); ++index) {
    result[index] = static_cast<char>(std::toupper(static_cast<unsigned char>(result[index])));
  }
  return result;
}

}  // namespace

fs::path full_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

bool same_name(const fs::path& name, std::string_view other) {
  return capitals_from(0, name.native()) == capitals_from(0, other);
}

fs::path find_in(const fs::path& folder, std::string_view name) {
  for (const size_t start : {name.size(), name.rfind('.'), size_t{0}}) {
    const fs::path path = folder / capitals_from(start, name);
    if (std::error_code ignored; fs::exists(path, ignored)) {
      return path.lexically_normal();
    }
  }
  return {};
}

fs::path find_above(const fs::path& path, std::string_view name) {
  for (fs::path folder = full_path(path); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (const fs::path found = find_in(folder, name); !found.empty()) {
      std::error_code ignored;
      return path.is_absolute() ? found : fs::proximate(found, ignored);
    }
  }
  return {};
}

fs::path program_path() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

std::string_view environment(const char* name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace apsis::os
