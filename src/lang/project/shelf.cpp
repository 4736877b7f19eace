#include "lang/project/shelf.h"

#include <algorithm>

#include "lang/project/loader.h"
#include "os/files.h"
#include "os/paths.h"

namespace apsis::lang {

namespace fs = std::filesystem;

bool is_script(const fs::path& path) {
  return os::same_name(path.extension(), ".aps");
}

Shelf::Listing Shelf::list_texts(const fs::path& folder) const {
  Listing listing;
  if (!texts_) {
    return listing;
  }
  const std::string prefix = (folder / "").string();
  for (const auto& [path, text] : *texts_) {
    if (!path.starts_with(prefix)) {
      continue;
    }
    if (const size_t slash = path.find('/', prefix.size()); slash == std::string::npos) {
      if (is_script(path)) {
        listing.scripts.emplace_back(path);
      }
    } else if (listing.folders.empty() || listing.folders.back() != path.substr(0, slash)) {
      listing.folders.emplace_back(path.substr(0, slash));
    }
  }
  return listing;
}

Result<Shelf::Listing> Shelf::list(const fs::path& folder) const {
  std::error_code ignored;
  if (texts_ || !fs::is_directory(top_ / folder, ignored)) {
    return list_texts(folder);
  }
  Listing listing;
  std::error_code failed;
  for (fs::directory_iterator entry(top_ / folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const fs::path name = entry->path().filename();
    if (name.native().starts_with('.')) {
      continue;
    }
    if (entry->is_directory(ignored)) {
      listing.folders.push_back(folder / name);
    } else if (is_script(name)) {
      listing.scripts.push_back(folder / name);
    }
  }
  if (failed) {
    return failure(Error{"cannot read this folder: " + failed.message(), {name_of(folder)}});
  }
  std::ranges::sort(listing.scripts);
  std::ranges::sort(listing.folders);
  return listing;
}

bool Shelf::is_link_upwards(const fs::path& folder) const {
  std::error_code ignored;
  return !texts_ && fs::is_symlink(top_ / folder, ignored) &&
         os::is_within(os::full_path(top_ / folder.parent_path()), os::full_path(top_ / folder));
}

Result<std::vector<fs::path>> Shelf::script_folders(const fs::path& folder) const {
  std::vector<fs::path> found;
  std::vector<fs::path> waiting{folder};
  for (size_t next = 0; next < waiting.size(); ++next) {
    const Result<Listing> listing = list(waiting[next]);
    if (!listing) {
      return failure(listing.error());
    }
    if (next > 0 && !listing->scripts.empty()) {
      found.push_back(waiting[next]);
    }
    std::ranges::copy_if(listing->folders, std::back_inserter(waiting),
                         [&](const fs::path& inner) { return !is_link_upwards(inner); });
    if (waiting.size() > most_modules + 1) {
      return failure(
          Error{fmt::format("this holds more than the limit of {} folders", most_modules),
                {name_of(folder)}});
    }
  }
  std::ranges::sort(found);
  return found;
}

Result<std::string> Shelf::read(const fs::path& path) const {
  const auto refuse = [&](std::string why) {
    return failure(Error{std::move(why), {name_of(path)}});
  };
  if (texts_) {
    const auto found = texts_->find(path.string());
    return found != texts_->end() ? Result<std::string>(found->second)
                                  : refuse("cannot read this file: No such file or directory");
  }
  // Opening a pipe would wait for its writer.
  if (std::error_code ignored; fs::is_other(top_ / path, ignored)) {
    return refuse("cannot read this file: it is a device or a pipe");
  }
  Result<std::string> text = os::read_file(top_ / path, most_file_bytes);
  if (!text) {
    return refuse(text.error().message);
  }
  return text;
}

bool Shelf::holds(const fs::path& path) const {
  return os::is_within(path, ".") &&
         (texts_ || os::is_within(os::full_path(top_ / path), os::full_path(top_)));
}

std::string Shelf::name_of(const fs::path& path) const {
  return (shown_as_ / path).lexically_normal().string();
}

}  // namespace apsis::lang
