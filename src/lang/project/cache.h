#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace apsis::lang {

/// A folder of compiled libraries by key, which any number of processes may use at once. Whatever
/// goes wrong with it is only a miss.
class Cache {
 public:
  static constexpr uint64_t default_most_bytes = uint64_t{512} << 20U;

  /// What `APSIS_CACHE` names, or else `apsis/scripts` in the user's cache folder. Empty if the
  /// user has none.
  static std::filesystem::path default_folder();

  explicit Cache(std::filesystem::path folder, uint64_t most_bytes = default_most_bytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// The file of an entry. It is the library and a checksum, so it can be loaded as it is.
  std::filesystem::path path_of(uint64_t key) const;

  /// Nothing if it is absent or damaged.
  std::optional<std::string> find(uint64_t key) const;

  /// Gives whether it was stored. Makes room by removing the entries that were used longest ago.
  bool store(uint64_t key, std::string library) const;

 private:
  void make_room(uint64_t bytes) const;

  std::filesystem::path folder_;
  uint64_t most_bytes_;
};

}  // namespace apsis::lang
