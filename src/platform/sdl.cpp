#include "platform/sdl.h"

#include <dlfcn.h>

#include <cstdlib>

#include "base/result.h"

namespace apsis::platform {

void* find_in_sdl(const char* function) {
  static void* const library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
  void* const address = library != nullptr ? dlsym(library, function) : nullptr;
  if (address == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread.
    fmt::print(stderr, "error: cannot load SDL 2: {}\n", dlerror());
    std::_Exit(1);
  }
  return address;
}

}  // namespace apsis::platform
