// Usage: apsis-script LIBRARY main|TEST_NUMBER THREADS [ARGUMENT...]
//        apsis-script --libraries

#include <cstdio>
#include <cstdlib>

#include "host/natives.h"
#include "host/standalone.h"
#include "os/paths.h"
#include "runtime/library.h"

namespace apsis::host {
namespace {

int fail(const Error& error) {
  std::fputs((to_string(error) + "\n").c_str(), stderr);
  return 1;
}

int run(const std::vector<std::string>& words) {
  const Result<runtime::Library> library = runtime::Library::load(words[1], natives());
  if (!library) {
    return fail(library.error());
  }
  Host host{.arguments = {words.begin() + 4, words.end()}};
  runtime::RunOptions options{.threads = std::atoi(words[3].c_str()), .host = &host};
  if (words[2] != "main") {
    options.test = std::atoi(words[2].c_str());
    // What a test printed is kept even if it is killed.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  }
  const runtime::Outcome outcome = library->run(options);
  std::fputs(outcome.trap.c_str(), stderr);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return fail({"cannot write the output", {}});
  }
  if (outcome.leaked_bytes > 0 && !os::environment("APSIS_CHECK_LEAKS").empty()) {
    return fail({fmt::format("{} bytes were never freed", outcome.leaked_bytes), {}});
  }
  // The system keeps only the low byte, which would turn 256 into success.
  return outcome.status >= 0 && outcome.status <= 255 ? outcome.status : 255;
}

}  // namespace
}  // namespace apsis::host

int main(int argument_count, char** arguments) {
  const std::vector<std::string> words(arguments, arguments + argument_count);
  if (words.size() >= 4) {
    return apsis::host::run(words);
  }
  if (words.size() != 2 || words[1] != "--libraries") {
    apsis::host::fail({"this program is a part of `apsis`; try `apsis run FILE.aps`", {}});
    return 2;
  }
  for (const std::string& path : apsis::host::libraries_to_carry()) {
    std::puts(path.c_str());
  }
  return 0;
}
