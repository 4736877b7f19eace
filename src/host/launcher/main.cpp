// The front of a standalone executable. It copies the parts behind it into files in memory, and has
// the system's loader start them, so that nothing is written to disk.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <vector>

#include "host/launcher/bundle.h"

namespace {

using apsis::host::BundleIndex;

bool read_index(int self, BundleIndex& index) {
  constexpr auto size = static_cast<off_t>(sizeof(index));
  return pread(self, &index, size, lseek(self, 0, SEEK_END) - size) == size &&
         index.mark == BundleIndex::our_mark && index.part_count >= 2 &&
         index.part_count <= BundleIndex::most_parts;
}

/// The path of the copy; empty on failure.
std::string unpack(int self, uint64_t start, uint64_t end) {
  const int copy = memfd_create("apsis", 0);
  for (auto offset = static_cast<off_t>(start); static_cast<uint64_t>(offset) < end;) {
    if (sendfile(copy, self, &offset, end - offset) <= 0) {
      return "";
    }
  }
  return "/proc/self/fd/" + std::to_string(copy);
}

int cannot_start() {
  std::perror("error: cannot start this program");
  return 1;
}

}  // namespace

int main(int argument_count, char** arguments) {
  const int self = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (self < 0) {
    return cannot_start();
  }
  BundleIndex index;
  if (!read_index(self, index)) {
    std::fputs("error: this program is incomplete; make it again with `apsis build`\n", stderr);
    return 1;
  }
  std::vector<std::string> parts;
  std::string libraries;
  for (uint64_t part = 0; part < index.part_count; ++part) {
    parts.push_back(unpack(self, index.starts[part], index.starts[part + 1]));
    if (parts.back().empty()) {
      return cannot_start();
    }
    libraries += part >= 2 ? parts.back() + " " : "";
  }
  Dl_info loader{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &loader);
  std::vector<const char*> command{
      arguments[0], "--preload", libraries.c_str(), parts[0].c_str(), parts[1].c_str(),
      "main",       "0"};
  command.insert(command.end(), arguments + 1, arguments + argument_count + 1);
  execv(loader.dli_fname, const_cast<char* const*>(command.data()));
  return cannot_start();
}
