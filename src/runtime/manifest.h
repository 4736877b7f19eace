#pragma once

#include <cstdint>

#include "runtime/context.h"

// What a compiled library tells the runtime about itself. The code generator writes these.

namespace apsis::runtime {

/// How deep calls may nest. One with large variables counts once more for each `bytes_per_call`.
inline constexpr int64_t most_calls = 200'000;
inline constexpr uint64_t bytes_per_call = 2048;

/// Where a text that ends in a zero begins in `Manifest::texts`.
using TextOffset = uint32_t;

/// The index of a `Frame`. 0 is none.
using FrameId = uint32_t;

/// A line of a stack trace.
struct Frame {
  TextOffset function;
  TextOffset file;
  uint32_t line;
  uint32_t column;
  uint32_t is_standard;

  /// The call that this was inlined in place of.
  FrameId caller;
};

/// Each call that may trap has one, after it and before the next call.
struct CallMark {
  /// From this struct to the marked instruction.
  int32_t distance;
  FrameId frame;
};

struct Import {
  TextOffset name;

  /// As in `Native`. Empty for a C function.
  TextOffset signature;
  TextOffset library;
  FrameId declaration;
};

struct Manifest {
  static constexpr const char* symbol = "apsis_manifest";
  static constexpr uint64_t current_version = 1;

  /// Each gives an exit status. `depth` is how many more calls may nest.
  using Entry = int64_t (*)(Context* context, int64_t depth);

  uint64_t version;
  const char* texts;
  const Frame* frames;

  const std::byte* code_begin;
  const std::byte* code_end;
  const CallMark* marks_begin;
  const CallMark* marks_end;

  /// Loading writes the address of each import.
  uint64_t import_count;
  const Import* imports;
  void** addresses;

  /// What `Memory` begins with.
  uint64_t literal_size;
  const std::byte* literals;

  Entry make_constants;

  /// Null if it was compiled for its tests.
  Entry main;

  /// The function of each test's frame is its title.
  uint64_t test_count;
  const FrameId* test_frames;
  const Entry* tests;
};

/// What a check in compiled code found. Each comment gives the numbers that come with it.
enum class Fault : uint8_t {
  /// The two halves of a `String`.
  message,
  /// An index and a length.
  index,
  overflow,
  division_by_zero,
  /// A count and the bits of the type.
  shift,
  /// The value, and the bits of the type, negated if that is signed.
  signed_conversion,
  unsigned_conversion,
  overlap,
  depth,
  /// A call of the host where the result could depend on timing.
  host,
};

}  // namespace apsis::runtime
