#pragma once

#include "base/function_ref.h"
#include "lang/ir/lowering/instances.h"

namespace apsis::lang::ir {

Place field_of(Place whole, uint32_t variant, uint32_t field);

/// Appends instructions to a function. Where no run can come, it appends nothing.
class Builder {
 public:
  Builder(Instances& all, FunctionId id);

  TypeId type(lang::TypeId checked) { return instances.type(checked, span); }

  Place temporary(TypeId type, Storage storage = Storage::local);
  Place number(TypeId type, uint64_t bits);
  Place integer(int64_t value) { return number(int_type, value); }
  Place boolean(bool value) { return number(bool_type, value ? 1 : 0); }
  Place text(std::string_view text);
  Place constant(lang::FunctionId id);

  /// The value of `()`.
  Place nothing() const { return nothing_; }

  bool is_number(const Place& place) const { return slot(place).storage == Storage::number; }
  const Slot& slot(const Place& place) const { return function.slots[place.slot]; }
  SiteId site();

  void emit(Op op, Place target, std::vector<Place> operands, uint32_t id = 0);
  void copy(Place target, Place source, Transfer transfer = Transfer::value);

  /// Each gives a new temporary.
  Place compute(Op op, TypeId type, std::vector<Place> operands, uint32_t id = 0);
  Place copy_of(Place source, TypeId type, Transfer transfer = Transfer::value);
  Place length_of(Place array) { return compute(Op::length, int_type, {std::move(array)}); }

  /// A comparison of integer literals gives a literal.
  Place operate(Operation operation, TypeId type, std::vector<Place> operands);

  /// It checks nothing.
  Place item_of(Place array, const Place& index);

  /// A call, with a target that suits the result.
  Place call(Op op, uint32_t id, std::vector<Place> arguments, TypeId result, bool yields_place);
  Place call(Request request, std::vector<Place> arguments);

  BlockId add_block();
  void enter(BlockId block) { current_ = block; }
  bool is_reached() const { return current_ && is_reached_[current_.index]; }

  void finish(Op op, std::vector<Place> operands = {}, std::vector<BlockId> next = {});
  void jump(BlockId block) { finish(Op::jump, {}, {block}); }

  /// On a literal, it only jumps.
  void branch(const Place& condition, BlockId yes, BlockId no);

  void when(const Place& condition, FunctionRef<void()> body);

  /// For each `int` from `start` up to but not including `end`.
  void count(const Place& start, const Place& end, FunctionRef<void(const Place&)> body);

  Instances& instances;
  Program& program;
  Function& function;

  /// Where what is appended next comes from.
  Span span;

 private:
  FunctionId id_;
  Place nothing_;
  BlockId current_;
  std::vector<bool> is_reached_;
  SiteId site_;
};

}  // namespace apsis::lang::ir
