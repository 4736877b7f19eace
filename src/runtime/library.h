#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "runtime/native.h"

namespace apsis::runtime {

struct Manifest;

struct RunOptions {
  /// Which of `Library::tests` to run, in place of `main`.
  std::optional<size_t> test;

  /// For `parallel_for`; 0 means one for each core.
  int threads = 0;

  /// The most bytes that the script's strings, arrays and closures may take at one time.
  uint64_t memory_quota = uint64_t{4} << 30U;

  /// For the natives, as `Context::host`.
  void* host = nullptr;
};

struct Outcome {
  /// What `main` gave, 0 for a test that passed, or 1 after a trap.
  int status = 0;

  /// Empty, or the lines to print: `file:line:column: error: message`, and the script's stack.
  std::string trap;

  /// What was never freed, if the script ran to its end. Above 0 is a bug in the compiler.
  uint64_t leaked_bytes = 0;
};

struct Test {
  std::string title;
  Location location;
};

/// A program that apsisc has compiled.
class Library {
 public:
  /// `natives` are added to the runtime's own. Fails, naming the line that declares it, if a native
  /// or a C function is missing.
  static Result<Library> load(const std::string& path, std::span<const Native> natives);

  /// Empty unless it was compiled with `--tests`.
  std::vector<Test> tests() const;

  /// Runs on this thread, with fresh memory and a large stack of its own. Scripts print through C's
  /// `stdout`, which is flushed at the end.
  Outcome run(const RunOptions& options) const;

 private:
  Library() = default;

  std::vector<std::shared_ptr<void>> handles_;
  const Manifest* manifest_ = nullptr;
};

/// LLVM's names for the least processor of this kind, and for the best that this machine can stand
/// in for. Code for either gives the same results.
std::string_view baseline_processor();
std::string_view best_processor();

}  // namespace apsis::runtime
