#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "runtime/heap.h"

namespace apsis::runtime {

struct Strand;

/// The hidden first argument of every function of a script, and of each that a script calls.
struct Context {
  template <typename T>
  T* at(Offset offset) const {
    return reinterpret_cast<T*>(base + offset);
  }

  /// Only these blocks are counted and changed. All others are borrowed, and outlive the borrower.
  bool owns(Offset block) const { return block - own < Heap::range; }

  /// What offsets count from.
  std::byte* base = nullptr;

  /// Where `heap` lies.
  Offset own = 0;
  Heap* heap = nullptr;

  /// `RunOptions::host`.
  void* host = nullptr;

  Strand* strand = nullptr;
};

/// Ends the script with an error at the line that is running. Neither this nor `stop` runs any
/// destructor.
[[noreturn]] void trap(Context& context, std::string_view message);

/// Ends the script with an exit status.
[[noreturn]] void stop(Context& context, int status);

}  // namespace apsis::runtime
