#pragma once

#include <set>
#include <unordered_map>

#include "lang/ir/passes/graph.h"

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
class Uniqueness {
 public:
  explicit Uniqueness(Unit& unit) : unit_(unit), disturbed_(unit.functions.size()) {}

  void run(const Group& group);

  /// The types of the arrays that a value may hold, at any depth.
  const std::set<TypeId>& arrays_in(TypeId type);

  /// The types of the arrays that a function may share or replace within its arguments.
  const std::set<TypeId>& disturbed_by(FunctionId id) const { return disturbed_[id.index]; }

 private:
  void summarise(const Function& function, std::set<TypeId>& disturbed);

  Unit& unit_;
  std::unordered_map<TypeId, std::set<TypeId>> arrays_;
  std::vector<std::set<TypeId>> disturbed_;
};

}  // namespace apsis::lang::ir
