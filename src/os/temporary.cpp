#include "os/temporary.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/paths.h"

namespace apsis::os {

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

std::string Descriptor::share() const {
  fcntl(number_, F_SETFD, 0);
  return fmt::format("/proc/self/fd/{}", number_);
}

Descriptor file_in_memory(std::string_view bytes) {
  Descriptor file(memfd_create("apsis", MFD_CLOEXEC));
  for (size_t done = 0; file && done < bytes.size();) {
    const ssize_t count =
        pwrite(file.number(), &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (count <= 0) {
      return {};
    }
    done += static_cast<size_t>(count);
  }
  return file;
}

Result<TemporaryFolder> TemporaryFolder::make() {
  const std::filesystem::path parent =
      environment("TMPDIR").empty() ? "/tmp" : environment("TMPDIR");
  std::string name = full_path(parent) / "apsis-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    return failure(
        Error{"cannot make a temporary folder here: " + std::generic_category().message(errno),
              {parent.string()}});
  }
  return TemporaryFolder(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace apsis::os
