#include "runtime/library.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>

#include "base/float_mode.h"
#include "runtime/natives.h"
#include "runtime/parallel.h"
#include "runtime/traps.h"

namespace apsis::runtime {
namespace {

using Handles = std::vector<std::shared_ptr<void>>;

Result<void*> open_library(const std::string& path, Handles& handles) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    return failure("{}", dlerror());  // NOLINT(concurrency-mt-unsafe): glibc's is per thread.
  }
  handles.emplace_back(handle, dlclose);
  return handle;
}

/// `name` is a file's, or what a C linker takes after `-l`.
Result<void*> open_c_library(const std::string& name, Handles& handles) {
  // These are parts of the C library, whose files for linkers cannot be loaded.
  for (const std::string_view part : {"", "c", "m", "dl", "pthread", "rt"}) {
    if (name == part) {
      return RTLD_DEFAULT;
    }
  }
  const bool is_file = name.find('/') != std::string::npos || name.find(".so") != std::string::npos;
  return open_library(is_file ? name : "lib" + name + ".so", handles).map_error([&](Error error) {
    return Error{fmt::format("cannot load the library `{}`: {}", name, error.message), {}};
  });
}

Result<void*> find_c_function(const char* name, const std::string& library, Handles& handles) {
  return open_c_library(library, handles).and_then([&](void* handle) -> Result<void*> {
    if (void* address = dlsym(handle, name)) {
      return address;
    }
    if (library.empty()) {
      return failure("there is no C function `{}`; name its library with `@link(\"name\")`", name);
    }
    return failure("the library `{}` has no C function `{}`", library, name);
  });
}

Result<void*> find_native(std::string_view name, std::string_view signature,
                          const std::vector<Native>& natives) {
  const auto found = std::ranges::find(natives, name, &Native::name);
  if (found == natives.end()) {
    return failure("this program has no native function `{}`", name);
  }
  if (found->signature != signature) {
    return failure("the native function `{}` has the signature `{}`, but is declared with `{}`",
                   name, found->signature, signature);
  }
  return reinterpret_cast<void*>(found->address);
}

Result<> bind_imports(const Manifest& manifest, std::span<const Native> given, Handles& handles) {
  std::vector<Native> natives(given.begin(), given.end());
  for (const auto& own : {support_natives(), text_natives(), math_natives()}) {
    natives.insert(natives.end(), own.begin(), own.end());
  }
  for (uint64_t index = 0; index < manifest.import_count; ++index) {
    const Import& import = manifest.imports[index];
    const char* name = manifest.texts + import.name;
    const std::string_view signature = manifest.texts + import.signature;
    const Result<void*> address =
        signature.empty() ? find_c_function(name, manifest.texts + import.library, handles)
                          : find_native(name, signature, natives);
    if (!address) {
      return failure(Error{address.error().message, location_of(manifest, import.declaration)});
    }
    manifest.addresses[index] = *address;
  }
  return {};
}

Outcome run_entry(const Manifest& manifest, Manifest::Entry entry, const RunOptions& options,
                  const Memory& memory, Strand& strand) {
  const DefaultFloatMode mode;
  Workers workers(memory, options.threads);
  Outcome outcome;
  const auto start_heap = [&](Offset range) {
    Context context = memory.start_heap(range, options.memory_quota);
    context.host = options.host;
    context.strand = &strand;
    return context;
  };
  const std::optional<Ending> ending = strand.run([&] {
    Context constants = start_heap(Memory::constants);
    manifest.make_constants(&constants, most_calls);
    strand.workers = &workers;
    Context world = start_heap(Memory::world);
    outcome.status = static_cast<int>(entry(&world, most_calls));
    outcome.leaked_bytes = world.heap->live_bytes();
  });
  strand.workers = nullptr;
  if (ending) {
    outcome.status = ending->status;
    if (ending->message) {
      outcome.trap = describe_trap(manifest, *ending->message, ending->frames);
    }
  }
  return outcome;
}

Outcome failed(const Error& error) {
  return {.status = 1, .trap = to_string(error) + "\n"};
}

}  // namespace

Result<Library> Library::load(const std::string& path, std::span<const Native> natives) {
  Library library;
  // Without a slash, the system's folders would be searched.
  const Result<void*> handle =
      open_library(path.find('/') == std::string::npos ? "./" + path : path, library.handles_);
  if (!handle) {
    return failure("cannot load the compiled script: {}", handle.error().message);
  }
  library.manifest_ = static_cast<const Manifest*>(dlsym(*handle, Manifest::symbol));
  if (library.manifest_ == nullptr || library.manifest_->version != Manifest::current_version) {
    return failure(Error{"this was not compiled by the same version of apsisc", {path}});
  }
  return bind_imports(*library.manifest_, natives, library.handles_).map([&] { return library; });
}

std::vector<Test> Library::tests() const {
  std::vector<Test> tests;
  for (const FrameId frame : std::span(manifest_->test_frames, manifest_->test_count)) {
    tests.push_back(
        {manifest_->texts + manifest_->frames[frame].function, location_of(*manifest_, frame)});
  }
  return tests;
}

Outcome Library::run(const RunOptions& options) const {
  Manifest::Entry entry = manifest_->main;
  if (options.test) {
    entry = *options.test < manifest_->test_count ? manifest_->tests[*options.test] : nullptr;
  }
  if (entry == nullptr) {
    return failed({options.test ? "there is no such test" : "it was compiled without `main`", {}});
  }
  const Result<Memory> memory = Memory::make({manifest_->literals, manifest_->literal_size});
  Result<Strand> strand = Strand::make(*manifest_);
  if (!memory || !strand) {
    return failed(memory ? strand.error() : memory.error());
  }
  Outcome outcome = run_entry(*manifest_, entry, options, *memory, *strand);
  if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && outcome.trap.empty()) {
    return failed({"could not write all of the script's output", {}});
  }
  return outcome;
}

#if defined(__x86_64__)

std::string_view baseline_processor() {
  return "x86-64";
}

std::string_view best_processor() {
  // Every processor that has these has the rest of the level.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma")) {
    return "x86-64-v3";
  }
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")
             ? "x86-64-v2"
             : baseline_processor();
}

#else

std::string_view baseline_processor() {
  return "generic";
}

std::string_view best_processor() {
  return baseline_processor();
}

#endif

}  // namespace apsis::runtime
