#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace apsis::lang {

/// A tree of scripts and data files, on disk or in memory. Paths are from its top, with `/`.
class Shelf {
 public:
  /// Messages call its files by their paths from `shown_as`.
  Shelf(std::filesystem::path top, std::filesystem::path shown_as)
      : top_(std::move(top)), shown_as_(std::move(shown_as)) {}

  explicit Shelf(std::map<std::string, std::string> texts) : texts_(std::move(texts)) {}

  struct Listing {
    std::vector<std::filesystem::path> scripts;
    std::vector<std::filesystem::path> folders;
  };

  /// What is directly in a folder and not hidden, in order. A missing folder is empty.
  Result<Listing> list(const std::filesystem::path& folder) const;

  /// The folders under `folder` that hold scripts, in order. Fails if there are too many to search.
  Result<std::vector<std::filesystem::path>> script_folders(
      const std::filesystem::path& folder) const;

  Result<std::string> read(const std::filesystem::path& path) const;

  /// False if the path leads out, by `..` or through a link.
  bool holds(const std::filesystem::path& path) const;

  std::string name_of(const std::filesystem::path& path) const;

 private:
  Listing list_texts(const std::filesystem::path& folder) const;
  bool is_link_upwards(const std::filesystem::path& folder) const;

  std::filesystem::path top_;
  std::filesystem::path shown_as_;
  std::optional<std::map<std::string, std::string>> texts_;
};

}  // namespace apsis::lang
