#include "os/files.h"

#include <algorithm>

#include "host/natives.h"
#include "host/text.h"
#include "os/paths.h"

namespace apsis::host {
namespace {

namespace fs = std::filesystem;

using runtime::Array;
using runtime::Context;
using runtime::native;
using runtime::String;

constexpr size_t most_file_bytes = size_t{1} << 30U;

/// Does `work` on a path, and reports its failure. Gives its value, or else an empty one.
template <typename Work>
auto at_path(Context& context, const String& path, String& error, const Work& work) {
  const std::string_view text = view(context, path);
  // The system would take the path to end at the zero.
  const bool is_path = !text.empty() && text.find('\0') == std::string_view::npos;
  auto result = is_path ? work(fs::path(text)) : failure("a path cannot be empty or hold `\\0`");
  using Value = typename decltype(result)::value_type;
  if (!result) {
    report(context, error, result.error());
    return Value();
  }
  if constexpr (!std::is_void_v<Value>) {
    return std::move(*result);
  }
}

Result<> outcome(const std::error_code& failed, std::string_view action, const fs::path& path) {
  if (failed) {
    return failure(Error{fmt::format("cannot {}: {}", action, failed.message()), {path}});
  }
  return {};
}

Result<std::string> read_utf8(const fs::path& path) {
  Result<std::string> bytes = os::read_file(path, most_file_bytes);
  if (const int line = bytes ? first_line_not_utf8(*bytes) : 0; line > 0) {
    return failure(Error{"this is not UTF-8; save the file as UTF-8", {path, line}});
  }
  return bytes;
}

String file_read_text(Context& context, const String& path, String& error) {
  return make_string(context, without_byte_order_mark(at_path(context, path, error, read_utf8)));
}

Array<uint8_t> file_read_bytes(Context& context, const String& path, String& error) {
  const std::string bytes = at_path(context, path, error, [](const fs::path& file) {
    return os::read_file(file, most_file_bytes);
  });
  return runtime::make_array<uint8_t>(
      context, {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
}

void file_write_text(Context& context, const String& path, const String& text, String& error) {
  at_path(context, path, error,
          [&](const fs::path& file) { return os::write_file(file, view(context, text)); });
}

void file_write_bytes(Context& context, const String& path, const Array<uint8_t>& bytes,
                      String& error) {
  const std::string_view text(reinterpret_cast<const char*>(view(context, bytes).data()),
                              bytes.length);
  at_path(context, path, error, [&](const fs::path& file) { return os::write_file(file, text); });
}

void file_append_text(Context& context, const String& path, const String& text, String& error) {
  at_path(context, path, error,
          [&](const fs::path& file) { return os::append_to_file(file, view(context, text)); });
}

/// 0 for nothing, 1 for a folder, 2 for anything else.
int64_t file_kind(Context& context, const String& path) {
  const std::string_view text = view(context, path);
  std::error_code ignored;
  const fs::file_status status = fs::status(text, ignored);
  if (!fs::exists(status) || text.find('\0') != std::string_view::npos) {
    return 0;
  }
  return fs::is_directory(status) ? 1 : 2;
}

int64_t file_size(Context& context, const String& path, String& error) {
  return at_path(context, path, error, [](const fs::path& file) {
    std::error_code failed;
    const auto size = static_cast<int64_t>(fs::file_size(file, failed));
    return outcome(failed, "find the size of this file", file).map([&] { return size; });
  });
}

double file_modified(Context& context, const String& path, String& error) {
  return at_path(context, path, error, [](const fs::path& file) {
    std::error_code failed;
    const fs::file_time_type time = fs::last_write_time(file, failed);
    return outcome(failed, "find when this was changed", file).map([&] {
      return std::chrono::duration<double>(std::chrono::file_clock::to_sys(time).time_since_epoch())
          .count();
    });
  });
}

/// Paths from `folder`, in order.
template <typename Iterator>
Result<std::vector<std::string>> entries_of(const fs::path& folder) {
  std::vector<std::string> paths;
  std::error_code failed;
  const size_t prefix = (folder / "").native().size();
  for (Iterator entry(folder, failed), end; !failed && entry != end; entry.increment(failed)) {
    paths.push_back(entry->path().native().substr(prefix));
    if (!is_utf8(paths.back())) {
      return failure(Error{"this name is not UTF-8; rename it", {entry->path()}});
    }
  }
  std::ranges::sort(paths);
  return outcome(failed, "list this folder", folder).map([&] { return std::move(paths); });
}

Array<String> folder_list(Context& context, const String& path, bool deep, String& error) {
  return make_strings(context, at_path(context, path, error,
                                       deep ? entries_of<fs::recursive_directory_iterator>
                                            : entries_of<fs::directory_iterator>));
}

void folder_make(Context& context, const String& path, String& error) {
  at_path(context, path, error, [](const fs::path& folder) {
    std::error_code failed;
    fs::create_directories(folder, failed);
    return outcome(failed, "make this folder", folder);
  });
}

void file_remove(Context& context, const String& path, bool deep, String& error) {
  at_path(context, path, error, [&](const fs::path& file) {
    std::error_code failed;
    if (deep) {
      fs::remove_all(file, failed);
    } else if (!fs::remove(file, failed) && !failed) {
      failed = std::make_error_code(std::errc::no_such_file_or_directory);
    }
    return outcome(failed, "remove this", file);
  });
}

Result<> transfer(const fs::path& from, const fs::path& to, bool keep, bool replace) {
  std::error_code failed;
  if (std::error_code ignored; !replace && fs::exists(fs::symlink_status(to, ignored))) {
    return failure(Error{"this exists already; pass `replace: true` to replace it", {to}});
  }
  if (keep) {
    fs::copy_file(from, to, fs::copy_options::overwrite_existing, failed);
  } else {
    fs::rename(from, to, failed);
  }
  return outcome(failed, fmt::format("{} this to `{}`", keep ? "copy" : "move", to.string()), from);
}

void file_transfer(Context& context, const String& from, const String& to, bool keep, bool replace,
                   String& error) {
  at_path(context, from, error, [&](const fs::path& source) {
    at_path(context, to, error,
            [&](const fs::path& target) { return transfer(source, target, keep, replace); });
    return Result<>();
  });
}

String path_absolute(Context& context, const String& path, String& error) {
  return make_string(context, at_path(context, path, error, [](const fs::path& file) {
                       const std::string full = os::full_path(file);
                       return !full.empty() && is_utf8(full)
                                  ? Result<std::string>(full)
                                  : failure(Error{"cannot find the whole of this path", {file}});
                     }));
}

String path_normal(Context& context, const String& path) {
  return make_string(context, fs::path(view(context, path)).lexically_normal().native());
}

}  // namespace

Natives file_natives() {
  return {native("file_read_text", file_read_text),
          native("file_read_bytes", file_read_bytes),
          native("file_write_text", file_write_text),
          native("file_write_bytes", file_write_bytes),
          native("file_append_text", file_append_text),
          native("file_kind", file_kind),
          native("file_size", file_size),
          native("file_modified", file_modified),
          native("file_remove", file_remove),
          native("file_transfer", file_transfer),
          native("folder_list", folder_list),
          native("folder_make", folder_make),
          native("path_absolute", path_absolute),
          native("path_normal", path_normal)};
}

}  // namespace apsis::host
