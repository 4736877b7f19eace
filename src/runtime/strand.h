#pragma once

#include <ucontext.h>

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/function_ref.h"
#include "runtime/manifest.h"
#include "runtime/memory.h"

namespace apsis::runtime {

class Workers;

/// Why a script did not run to its end.
struct Ending {
  int status = 1;

  /// If it trapped.
  std::optional<std::string> message;

  /// From the innermost call outwards, without those of the standard library.
  std::vector<FrameId> frames;
};

/// A step of a walk over a value that holds its own type, which may go `levels` further down.
struct DeepStep {
  void (*function)(Context* context, uint64_t first, uint64_t second, int64_t levels);
  uint64_t first;
  uint64_t second;
};

/// A stack for scripts to run on, deep enough for `most_calls`. A trap leaves it as it is, so
/// nothing is unwound.
struct Strand {
  static Result<Strand> make(const Manifest& manifest);

  /// Gives nothing if `work` returned.
  std::optional<Ending> run(FunctionRef<void()> work);

  /// From within `run`, which then gives `ending`.
  [[noreturn]] void leave();

  const Manifest* manifest = nullptr;

  /// Null where `parallel_for` has to run in place.
  Workers* workers = nullptr;

  /// Those that were put off so that the stack stays shallow, while the first of them runs.
  std::optional<std::vector<DeepStep>> deep_steps;

  /// While a value is being adopted, the copy of each shared block that it has come to.
  std::unordered_map<Offset, Offset> adopted;

  std::optional<Ending> ending;
  Reservation stack;

  /// The caller of `run`.
  ucontext_t* outside = nullptr;
  const void* outside_stack = nullptr;
  size_t outside_stack_size = 0;
};

}  // namespace apsis::runtime
