#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/check/body.h"

// What a function does, as basic blocks over typed slots. Nothing is implicit: an instruction
// moves bits, and only those that say so check, count or allocate.

namespace apsis::lang::ir {

using TypeId = Id<struct IrTypeTag>;
using FunctionId = Id<struct IrFunctionTag>;
using SlotId = Id<struct SlotTag>;
using BlockId = Id<struct BlockTag>;
using SiteId = Id<struct SiteTag>;

enum class Storage : uint8_t {
  /// A variable of the function. It is written before it is read.
  local,
  /// A variable that holds the address of a value of its type. As a place it means that value.
  address,
  /// A number or `bool` that never changes. `value` is the integer, extended to 64 bits as its
  /// type would be, or the bits of a double (also for an `f32`, which it fits exactly).
  number,
  /// A string that never changes and is never freed. `value` is its index in `Unit::texts`.
  text,
  /// `value` is its index in `Unit::constants`. It never changes and is never freed.
  constant,
};

struct Slot {
  TypeId type;
  Storage storage = Storage::local;
  uint64_t value = 0;

  /// Empty for a temporary.
  std::string_view name;
  SiteId site;

  /// If there is one, this counts nothing, since all that it refers to lies within that slot's
  /// value or is never freed.
  SlotId owner;
};

/// From a value to a part of it. It checks nothing.
struct Step {
  bool operator==(const Step&) const = default;

  /// If there is one, this is the array's item at that `int`; the slot is a `local` or a `number`.
  SlotId index;

  /// Otherwise it is this field. A tuple or a struct has only variant 0.
  uint32_t variant = 0;
  uint32_t field = 0;
};

struct Place {
  bool operator==(const Place&) const = default;

  SlotId slot;
  std::vector<Step> steps;
};

/// Each comment gives the `operands`. An instruction reads them all before it writes its `target`.
enum class Op : uint8_t {
  /// A value, whose bits it copies. The two places are the same or do not overlap.
  copy,
  /// Clears the target's bits. Releasing such a value does nothing.
  clear,
  /// A place. The target is an `address` slot, which comes to mean that place.
  address,
  /// The fields of a tuple, a struct or the variant `id`, or the items of a new array. It takes
  /// them over. The target is a whole slot that no operand mentions.
  make,
  /// The tuple of the captures of `Unit::closures[id]`, which it takes over, and puts in a counted
  /// buffer unless it has no fields.
  closure,

  /// One or two numbers or `bool`s. `id` is the `Operation`, which traps as that says.
  operation,
  /// A number, made into the target's type. An integer that does not fit traps; a real saturates.
  convert,
  /// An enum. Gives the index of the variant that it holds, as an `int`.
  variant,
  /// An array. Gives its length.
  length,
  /// An array. Whether `make_unique` would leave it as it is, which is likely.
  is_unique,

  /// An index and a length. Traps unless the index is from 0 up to but not including the length.
  check_index,
  /// Two places of one type. Traps if they have one address.
  check_apart,

  /// A value. Counts one more reference to each buffer that it holds directly.
  retain,
  /// A value. Counts one fewer, and frees those that reach none, releasing what is in them.
  release,

  /// Gives the target, an array, a buffer of its own, unless it has one or is empty. A new
  /// buffer's items are retained, and the old buffer is released.
  make_unique,
  /// A length. The same, also for an empty array, and with room for at least so many items and
  /// for those that it has. It grows geometrically, and traps past the quota.
  reserve,
  /// A length, which the target, a unique or empty array, has room for. It touches no item.
  set_length,
  /// To, from and a count. Moves the bits of items within the target, a unique array.
  move_items,

  /// The arguments of the function `id`; see `Passing`. The target is a whole slot that no operand
  /// mentions, and owns the result. It is an `address` slot if the function yields a place, and
  /// none if the result is `()` or `never`.
  call,
  /// A function value, and then its arguments, which are borrowed or lent. The target is a call's.
  call_value,

  // A block's last instruction is one of these, and no other is.

  /// Goes to `next[0]`.
  jump,
  /// A `bool`. Goes to `next[0]` if it holds, and else to `next[1]`.
  branch,
  /// The result, which the caller takes over, or the place that the function yields. None if the
  /// result is `()`.
  give,
  /// A string, which is the message.
  trap,
  unreachable,
};

struct Instruction {
  Op op = Op::unreachable;
  SiteId site;

  /// It has no slot if the instruction writes nothing.
  Place target;
  std::vector<Place> operands;
  uint32_t id = 0;
};

struct Block {
  std::vector<Instruction> instructions;
  std::vector<BlockId> next;
};

/// During a call, nothing but the callee reads or changes what is `owned` or `lent`, and nothing
/// changes what is `borrowed`. So any of them may be passed by its address, with no copy.
enum class Passing : uint8_t {
  /// The callee neither changes nor releases it.
  borrowed,
  /// The callee takes it over and may change it. The argument is a whole `local` slot, which the
  /// caller does not read again.
  owned,
  /// The callee's slot is an `address`.
  lent,
};

enum class Linkage : uint8_t {
  /// It has blocks.
  script,
  /// An `@intrinsic` that the code generator writes in line, by its `symbol` and its types.
  primitive,
  /// `@runtime` or `@host`, by its `symbol`.
  runtime,
  /// A C function, by its `symbol`, in `library` if that is not empty.
  external,
};

struct Function {
  /// As a stack trace shows it. The instances of a generic function share it.
  std::string name;

  /// Of a script function, a name that no other has. It is made of `name`, the types that it is for
  /// and how many functions before it share that name, so most edits elsewhere leave it alone.
  std::string symbol;
  std::string library;
  Linkage linkage = Linkage::script;
  SiteId site;

  /// One for each of the first slots. Only a script function has any that is `owned`.
  std::vector<Passing> parameters;
  TypeId result;
  bool yields_place = false;

  bool is_inline = false;
  bool is_cold = false;
  bool touches_host = false;

  /// Whether a call of it counts towards the limit on depth. Every cycle of calls has one that
  /// does.
  bool counts_depth = false;

  Table<SlotId, Slot> slots;

  /// It starts at the first, which nothing jumps to. Each can be reached.
  std::vector<Block> blocks;
};

}  // namespace apsis::lang::ir
