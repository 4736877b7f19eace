#include "runtime/strand.h"

#include <sys/mman.h>

#include <cstdlib>
#include <utility>

// Only a program that is built with the address sanitizer has these.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* stack, size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** stack, size_t* size);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace apsis::runtime {
namespace {

/// Ten times what the limit on depth reckons with, as it cannot know what the optimiser spills.
constexpr size_t stack_size = size_t{4} << 30U;
static_assert(stack_size > 10 * most_calls * bytes_per_call);
constexpr size_t guard_size = size_t{1} << 20U;

void announce_switch(void** saved, const void* stack, size_t size) {
  if (__sanitizer_start_switch_fiber != nullptr) {
    __sanitizer_start_switch_fiber(saved, stack, size);
  }
}

void confirm_switch(void* saved, const void** left_stack, size_t* left_size) {
  if (__sanitizer_finish_switch_fiber != nullptr) {
    __sanitizer_finish_switch_fiber(saved, left_stack, left_size);
  }
}

struct Start {
  Strand* strand;
  FunctionRef<void()> work;
};

/// `makecontext` cannot pass a pointer.
const Start*& next_start() {
  static thread_local const Start* start = nullptr;
  return start;
}

void begin() {
  const Start start = *std::exchange(next_start(), nullptr);
  confirm_switch(nullptr, &start.strand->outside_stack, &start.strand->outside_stack_size);
  start.work();
  start.strand->leave();
}

}  // namespace

Result<Strand> Strand::make(const Manifest& manifest) {
  auto stack = Reservation::make(stack_size);
  if (!stack) {
    return failure(stack.error());
  }
  mprotect(stack->begin(), guard_size, PROT_NONE);
  return Strand{.manifest = &manifest, .stack = std::move(*stack)};
}

std::optional<Ending> Strand::run(FunctionRef<void()> work) {
  const Start start{this, work};
  deep_steps.reset();

  ucontext_t inside{};
  getcontext(&inside);
  inside.uc_stack = {.ss_sp = stack.begin(), .ss_size = stack_size};
  makecontext(&inside, begin, 0);

  // This is `swapcontext`, which the address sanitizer would print a warning about.
  ucontext_t here{};
  void* saved = nullptr;
  volatile bool has_started = false;
  getcontext(&here);
  if (!has_started) {
    has_started = true;
    outside = &here;
    next_start() = &start;
    announce_switch(&saved, stack.begin(), stack_size);
    setcontext(&inside);
  }
  confirm_switch(saved, nullptr, nullptr);
  outside = nullptr;
  return std::exchange(ending, std::nullopt);
}

void Strand::leave() {
  announce_switch(nullptr, outside_stack, outside_stack_size);
  setcontext(std::exchange(outside, nullptr));
  std::abort();
}

}  // namespace apsis::runtime
