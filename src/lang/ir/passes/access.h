#pragma once

#include <algorithm>
#include <span>
#include <unordered_map>

#include "base/function_ref.h"
#include "lang/ir/transfer.h"
#include "lang/ir/unit.h"

// What instructions read and write.

namespace apsis::lang::ir {

inline bool has_index(std::span<const Step> steps) {
  return std::ranges::any_of(steps, [](const Step& step) { return bool{step.index}; });
}

/// Each slot that an instruction names, indices too. A slot may come more than once.
template <typename AnyInstruction, typename Visit>
void each_slot(AnyInstruction& instruction, const Visit& visit) {
  const auto visit_place = [&](auto& place) {
    visit(place.slot);
    for (auto& step : place.steps) {
      if (step.index) {
        visit(step.index);
      }
    }
  };
  if (instruction.target.slot) {
    visit_place(instruction.target);
  }
  for (auto& operand : instruction.operands) {
    visit_place(operand);
  }
}

/// Puts `whole` where the place has its slot.
void rebase(Place& place, const Place& whole);

/// The slot that an instruction gives a new value, or a new address, without using the old one.
SlotId defined_by(const Function& function, const Instruction& instruction);

/// How an instruction treats an operand. It takes over what is `owned` and changes what is `lent`.
Passing passing_of(const Unit& unit, const Function& function, const Instruction& instruction,
                   size_t operand);

/// Whether an instruction needs more of one of its places than the bits of a local slot.
bool is_deep(const Unit& unit, const Function& function, const Instruction& instruction,
             const Place& place);

/// Each place whose value an instruction may change.
void each_write(const Unit& unit, const Function& function, const Instruction& instruction,
                FunctionRef<void(const Place&)> visit);

struct Position {
  uint32_t block = 0;
  uint32_t index = 0;
};

inline const Instruction& at(const Function& function, Position position) {
  return function.blocks[position.block].instructions[position.index];
}

inline Position end_of(const Function& function, uint32_t block) {
  return {block, static_cast<uint32_t>(function.blocks[block].instructions.size())};
}

struct Usage {
  /// A parameter has one to begin with.
  uint32_t definitions = 0;

  /// Whether it may change in any other way.
  bool is_changed = false;

  /// Whether anything needs more of it than single fields.
  bool is_used_whole = false;

  std::vector<Position> uses;

  /// Those that read it and are deep.
  std::vector<Position> deep_uses;

  bool is_fixed() const { return definitions <= 1 && !is_changed; }
};

/// For each slot.
std::vector<Usage> find_usage(const Unit& unit, const Function& function);

/// A place, as reached from a slot that stands for no other. Two such slots never overlap.
struct Path {
  SlotId root;
  std::vector<Step> steps;

  /// If not, the place is somewhere within.
  bool is_exact = true;

  /// The same place as reached from the nearest address, if there is one and no array since.
  Place from_address;

  /// Whether it is one place, with no array on the way.
  bool is_direct() const { return is_exact && !has_index(steps); }

  /// A place with no index that is this one, or none.
  Place named() const { return is_direct() ? Place{root, steps} : from_address; }
};

bool may_overlap(const Path& first, const Path& second);

/// Makes a path stand also for another with the same root.
void widen(Path& both, const Path& path);

/// Sees through addresses and borrows. The function's blocks must be in order; see `tidy`.
class Paths {
 public:
  explicit Paths(const Function& function);

  Path of(const Place& place) const;
  SlotId root_of(SlotId slot) const;

  /// Records what an instruction makes a slot stand for, if it does.
  void add(const Function& function, const Instruction& instruction);

 private:
  void merge(SlotId slot, const Path& path);

  std::unordered_map<SlotId, Path> aliases_;
};

}  // namespace apsis::lang::ir
