#pragma once

#include "lang/check/program.h"
#include "lang/ir/unit.h"

namespace apsis::lang::ir {

enum class Roots : uint8_t { entry, tests };

/// All that the roots of a program without errors can reach. If its generics have no end, that is
/// added to the diagnostics, and the unit is not fit to run.
///
/// Optimised and plain machine code come from the same unit, so they allocate and trap alike.
Unit lower(Program& program, Roots roots, Diagnostics& diagnostics);

}  // namespace apsis::lang::ir
