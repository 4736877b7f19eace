#pragma once

#include "codegen/generator.h"

namespace apsis::codegen {

/// The functions that the runtime calls, each a `runtime::Manifest::Entry`.
struct Entries {
  Value make_constants = nullptr;
  Value main = nullptr;
  Values tests;
};

Entries write_entries(Generator& generator);

/// The last step, as it has to follow inlining: gives each call its frame of the script's stack,
/// sends imports through their table, and writes the `runtime::Manifest`.
void write_manifest(Generator& generator, const Entries& entries);

}  // namespace apsis::codegen
