#pragma once

#include <set>

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/graph.h"

// What can make a unique array shared again, in code whose references are counted.

namespace apsis::lang::ir {

/// Each place that an instruction may share with something else or give another buffer, with the
/// function that does it if that is a script's.
void each_disturbance(const Unit& unit, const Instruction& instruction,
                      FunctionRef<void(const Place&, FunctionId)> visit);

class Sharing {
 public:
  explicit Sharing(const Unit& unit) : unit_(unit), disturbed_(unit.functions.size()) {}

  /// Takes in some functions, after all others that they call.
  void add(const Group& group);

  /// The types of the arrays that a value may hold, at any depth.
  const std::set<TypeId>& arrays_in(TypeId type);

  /// The types of the arrays that a function may share or replace within its arguments.
  const std::set<TypeId>& disturbed_by(FunctionId id) const { return disturbed_[id.index]; }

 private:
  void summarise(const Function& function, std::set<TypeId>& disturbed);

  const Unit& unit_;
  std::unordered_map<TypeId, std::set<TypeId>> arrays_;
  std::vector<std::set<TypeId>> disturbed_;
};

}  // namespace apsis::lang::ir
