#pragma once

#include "lang/ir/code.h"

// Lowering makes code with no `retain` or `release`, in which every instruction treats its operands
// as values. The passes work on that until `count_references` says who owns what.

namespace apsis::lang::ir {

/// Every unit starts with these types.
inline constexpr TypeId unit_type{0};
inline constexpr TypeId bool_type{1};
inline constexpr TypeId int_type{2};
inline constexpr TypeId string_type{3};

/// What the `id` of a `copy` means to the passes.
enum class Transfer : uint8_t {
  /// The target gets an equal value, and loses the one that it had.
  value,
  /// The same, but the target's bits are not a value.
  fill,
  /// The value moves, and the source's bits are left as no value.
  take,
  /// The target stands for the source, which does not change while the target is used.
  borrow,
};

inline bool is_copy(const Instruction& instruction, Transfer transfer) {
  return instruction.op == Op::copy && instruction.id == static_cast<uint32_t>(transfer);
}

}  // namespace apsis::lang::ir
