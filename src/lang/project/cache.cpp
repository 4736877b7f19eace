#include "lang/project/cache.h"

#include <algorithm>
#include <vector>

#include "base/hash.h"
#include "os/files.h"
#include "os/paths.h"

namespace apsis::lang {
namespace {

namespace fs = std::filesystem;

constexpr size_t key_digits = 16;
constexpr std::string_view suffix = ".apsis.so";

std::string checksum(uint64_t key, std::string_view library) {
  Hasher hasher;
  hasher.add(key);
  hasher.add_array(library);
  return fmt::format("{:016x}", hasher.value());
}

/// Also true of what a writer that was killed left behind. Nothing else is ever removed.
bool is_entry(std::string_view name) {
  return name.size() > key_digits && name.substr(key_digits).starts_with(suffix);
}

}  // namespace

fs::path Cache::default_folder() {
  if (const fs::path chosen = os::environment("APSIS_CACHE"); !chosen.empty()) {
    return os::full_path(chosen);
  }
  if (const fs::path caches = os::environment("XDG_CACHE_HOME"); caches.is_absolute()) {
    return caches / "apsis/scripts";
  }
  const fs::path home = os::environment("HOME");
  return home.is_absolute() ? home / ".cache/apsis/scripts" : fs::path();
}

fs::path Cache::path_of(uint64_t key) const {
  return folder_ / fmt::format("{:016x}{}", key, suffix);
}

std::optional<std::string> Cache::find(uint64_t key) const {
  std::error_code ignored;
  if (folder_.empty() || !fs::is_regular_file(path_of(key), ignored)) {
    return std::nullopt;
  }
  fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), ignored);
  std::string bytes = os::read_file(path_of(key), most_bytes_).value_or("");
  const size_t size = bytes.size() - std::min(bytes.size(), key_digits);
  if (bytes.substr(size) != checksum(key, std::string_view(bytes).substr(0, size))) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

bool Cache::store(uint64_t key, std::string library) const {
  library += checksum(key, library);
  if (folder_.empty() || library.size() > most_bytes_) {
    return false;
  }
  std::error_code ignored;
  if (fs::create_directories(folder_, ignored)) {
    fs::permissions(folder_, fs::perms::owner_all, ignored);
  }
  make_room(library.size());
  return os::write_file(path_of(key), library).has_value();
}

void Cache::make_room(uint64_t bytes) const {
  struct Entry {
    fs::file_time_type used;
    uint64_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code failed;
  for (fs::directory_iterator entry(folder_, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    std::error_code is_gone;
    const uint64_t size = entry->file_size(is_gone);
    if (!is_gone && is_entry(entry->path().filename().native())) {
      entries.push_back({entry->last_write_time(is_gone), size, entry->path()});
    }
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  for (const Entry& entry : entries) {
    bytes += entry.size;
    if (bytes > most_bytes_) {
      fs::remove(entry.path, failed);
    }
  }
}

}  // namespace apsis::lang
