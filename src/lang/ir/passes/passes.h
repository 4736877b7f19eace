#pragma once

#include "lang/ir/passes/sharing.h"

// In the order that they run. Each takes a function that is tidy, and leaves it so. A function goes
// through a pass after those that it calls, unless they also call it.

namespace apsis::lang::ir {

/// Whether its callers could count or check less if they saw its code, and it is small enough.
bool is_worth_inlining(const Unit& unit, const Function& function);

/// `is_inlined` has a flag for each function.
void inline_calls(Unit& unit, Function& function, const std::vector<bool>& is_inlined);

/// Reads a value from where it is, instead of from a copy, wherever that gives the same.
void forward_copies(const Unit& unit, Function& function);

/// Goes straight from where an enum is made to the side of a test that its variant takes, so that
/// an optional need not be made at all. Gives whether it changed anything.
bool skip_known_tests(const Unit& unit, Function& function);

/// Makes `if c { n += k }` into `n += if c { k } else { 0 }`. LLVM does not, since the sum may
/// trap.
void count_without_branching(const Unit& unit, Function& function);

/// Writes out the length of each constant that is a list of items, so that loops over it unroll.
void fold_constant_lengths(const Unit& unit, Function& function);

/// Turns the copies that are left into borrows or addresses, wherever that gives the same.
void borrow_copies(const Unit& unit, Function& function);

/// Makes `owned` the parameters that it would otherwise have to retain, or even to clone.
void choose_owned_parameters(const Unit& unit, Function& function);

/// Moves each value at its last use, retains it at the others, and releases what is left.
void count_references(const Unit& unit, Function& function);

/// Takes out each `make_unique` of an array that is known to be unique. A loop finds out before it
/// starts, and keeps a second form with the checks for as long as an array is shared.
void drop_unique_checks(const Unit& unit, Sharing& sharing, Function& function);

}  // namespace apsis::lang::ir
