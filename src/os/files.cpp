#include "os/files.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace apsis::os {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, Close>;

/// The failure that `errno` describes.
tl::unexpected<Error> cannot(std::string_view action, const fs::path& path) {
  const std::string reason = std::generic_category().message(errno);
  return failure(Error{fmt::format("cannot {} this file: {}", action, reason), {path.string()}});
}

bool put(const File& file, std::string_view bytes) {
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0;
}

}  // namespace

Result<std::string> read_file(const fs::path& path, size_t most_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    return cannot("read", path);
  }
  std::error_code has_no_size;
  const uintmax_t size = fs::file_size(path, has_no_size);
  bool is_too_large = !has_no_size && size > most_bytes;

  std::string bytes;
  bytes.reserve(has_no_size || is_too_large ? 0 : size);
  std::array<char, 65536> block{};
  while (!is_too_large && std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
      return cannot("read", path);
    }
    is_too_large = bytes.size() > most_bytes;
  }
  if (is_too_large) {
    return failure(Error{fmt::format("this file is larger than the limit of {} bytes", most_bytes),
                         {path.string()}});
  }
  return bytes;
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_other(status)) {
    return put(File(std::fopen(path.c_str(), "wb")), bytes) ? Result<>() : cannot("write", path);
  }

  // Renaming over a link would replace the link rather than what it names.
  const fs::path target = fs::exists(status) ? fs::canonical(path, ignored) : path;
  static std::atomic<uint64_t> serial = 0;
  const std::string temporary = fmt::format("{}.{}-{}.tmp", target.string(), getpid(), serial++);
  const File file(std::fopen(temporary.c_str(), "wbx"));
  if (!file) {
    return cannot("write", path);
  }
  if (fs::exists(status)) {
    fs::permissions(temporary, status.permissions(), ignored);
  }
  if (!put(file, bytes) || fsync(fileno(file.get())) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const auto failed = cannot("write", path);
    fs::remove(temporary, ignored);
    return failed;
  }
  return {};
}

Result<> append_to_file(const fs::path& path, std::string_view bytes) {
  return put(File(std::fopen(path.c_str(), "ab")), bytes) ? Result<>() : cannot("write", path);
}

bool stderr_is_terminal() {
  return isatty(STDERR_FILENO) == 1;
}

}  // namespace apsis::os
