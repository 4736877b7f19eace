#pragma once

#include "codegen/constants.h"
#include "codegen/values/writer.h"

namespace apsis::codegen {

/// Reaches the places of one function. Each slot is a variable on the stack, which the optimiser
/// moves to registers.
class Places {
 public:
  Places(Writer& writer, const ir::Function& function, const std::vector<Ref>& parameters,
         const std::vector<KnownConstant>& constants);

  Ref ref(const ir::Place& place);
  std::vector<Ref> refs(std::span<const ir::Place> places);

  TypeKind kind(const ir::Place& place) const;
  bool is_literal(const ir::Place& place) const;

  /// For a number or a `bool`.
  Value number(const ir::Place& place);
  void set(const ir::Place& place, Value value);

  void copy(const Ref& to, const ir::Place& from);

  /// Sets an `address` slot.
  void point(ir::SlotId slot, Value address);

 private:
  Ref ref(ir::SlotId id);
  Value literal(const ir::Slot& slot) const;
  Ref constant(const ir::Slot& slot);
  Value table_of(ir::SlotId id) const;

  Writer& writer_;
  const ir::Unit& unit_;
  const ir::Function& function_;
  const std::vector<KnownConstant>& constants_;

  /// The variable of each slot that has one so far.
  Values slots_;
};

}  // namespace apsis::codegen
