#include "codegen/llvm_api/linker.h"

#include <lld/Common/Driver.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

LLD_HAS_DRIVER(elf)

namespace apsis::codegen {

Result<> link_library(std::string_view object, const std::string& path) {
  const int file = memfd_create("script.o", MFD_CLOEXEC);
  if (file < 0) {
    return failure("cannot hold the machine code: {}", std::generic_category().message(errno));
  }
  llvm::raw_fd_ostream stream(file, true);
  stream << object;
  stream.flush();

  const std::string input = fmt::format("/proc/self/fd/{}", file);
  const std::string output = "--output=" + path;
  const std::vector<const char*> arguments{"ld.lld",      "--shared",    "--eh-frame-hdr",
                                           "--threads=1", input.c_str(), output.c_str()};
  std::string messages;
  llvm::raw_string_ostream errors(messages);
  if (lld::lldMain(arguments, errors, errors, {{lld::Gnu, &lld::elf::link}}).retCode != 0) {
    return failure("cannot link: {}", llvm::StringRef(messages).trim().str());
  }
  return {};
}

}  // namespace apsis::codegen
