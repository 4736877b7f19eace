#include "lang/ir/lowering/builder.h"

#include <optional>

namespace apsis::lang::ir {
namespace {

std::optional<bool> compare(Operation operation, std::strong_ordering order) {
  switch (operation) {
    case Operation::equal:
      return std::is_eq(order);
    case Operation::not_equal:
      return std::is_neq(order);
    case Operation::less:
      return std::is_lt(order);
    case Operation::less_equal:
      return std::is_lteq(order);
    case Operation::greater:
      return std::is_gt(order);
    case Operation::greater_equal:
      return std::is_gteq(order);
    default:
      return std::nullopt;
  }
}

}  // namespace

Place field_of(Place whole, uint32_t variant, uint32_t field) {
  whole.steps.push_back({{}, variant, field});
  return whole;
}

Builder::Builder(Instances& all, FunctionId id)
    : instances(all),
      program(all.program),
      function(all.unit[id]),
      span(all.unit.sites[function.site].span),
      id_(id),
      site_(function.site) {
  enter(add_block());
  is_reached_[0] = true;
  nothing_ = compute(Op::make, unit_type, {});
}

Place Builder::temporary(TypeId type, Storage storage) {
  return {function.slots.add({type, storage})};
}

Place Builder::number(TypeId type, uint64_t bits) {
  return {function.slots.add({type, Storage::number, bits})};
}

Place Builder::text(std::string_view text) {
  return {function.slots.add({string_type, Storage::text, instances.text(text)})};
}

Place Builder::constant(lang::FunctionId id) {
  const uint32_t index = instances.constant(id);
  return {function.slots.add({instances.unit.constants[index].type, Storage::constant, index})};
}

SiteId Builder::site() {
  const Span& last = instances.unit.sites[site_].span;
  if (span.file && (last.file != span.file || last.begin != span.begin)) {
    site_ = instances.unit.sites.add({span, id_});
  }
  return site_;
}

void Builder::emit(Op op, Place target, std::vector<Place> operands, uint32_t id) {
  if (is_reached()) {
    function.blocks[current_.index].instructions.push_back(
        {op, site(), std::move(target), std::move(operands), id});
  }
}

void Builder::copy(Place target, Place source, Transfer transfer) {
  emit(Op::copy, std::move(target), {std::move(source)}, static_cast<uint32_t>(transfer));
}

Place Builder::compute(Op op, TypeId type, std::vector<Place> operands, uint32_t id) {
  const Place target = temporary(type, op == Op::address ? Storage::address : Storage::local);
  emit(op, target, std::move(operands), id);
  return target;
}

Place Builder::copy_of(Place source, TypeId type, Transfer transfer) {
  return compute(Op::copy, type, {std::move(source)}, static_cast<uint32_t>(transfer));
}

Place Builder::operate(Operation operation, TypeId type, std::vector<Place> operands) {
  if (operands.size() == 2 && is_number(operands[0]) && is_number(operands[1])) {
    const Slot& left = slot(operands[0]);
    const auto order =
        static_cast<int64_t>(left.value) <=> static_cast<int64_t>(slot(operands[1]).value);
    const std::optional<bool> holds = compare(operation, order);
    if (holds && (left.type == int_type || left.type == bool_type)) {
      return boolean(*holds);
    }
  }
  return compute(Op::operation, type, std::move(operands), static_cast<uint32_t>(operation));
}

Place Builder::item_of(Place array, const Place& index) {
  const bool is_plain =
      index.steps.empty() && (slot(index).storage == Storage::local || is_number(index));
  array.steps.push_back({is_plain ? index.slot : copy_of(index, int_type).slot});
  return array;
}

Place Builder::call(Op op, uint32_t id, std::vector<Place> arguments, TypeId result,
                    bool yields_place) {
  const bool never_returns = instances.unit[result].kind == TypeKind::never;
  if (yields_place || (result != unit_type && !never_returns)) {
    const Place target = temporary(result, yields_place ? Storage::address : Storage::local);
    emit(op, target, std::move(arguments), id);
    return target;
  }
  emit(op, {}, std::move(arguments), id);
  if (never_returns) {
    finish(Op::unreachable);
  }
  return nothing();
}

Place Builder::call(Request request, std::vector<Place> arguments) {
  if (!is_reached()) {
    return nothing();
  }
  const FunctionId id = instances.function(std::move(request), span);
  const Function& callee = instances.unit[id];
  // One that is past a limit has no result.
  return call(Op::call, id.index, std::move(arguments), callee.result ? callee.result : unit_type,
              callee.yields_place);
}

BlockId Builder::add_block() {
  function.blocks.emplace_back();
  is_reached_.push_back(false);
  return {static_cast<uint32_t>(function.blocks.size() - 1)};
}

void Builder::finish(Op op, std::vector<Place> operands, std::vector<BlockId> next) {
  if (is_reached()) {
    emit(op, {}, std::move(operands));
    for (const BlockId block : next) {
      is_reached_[block.index] = true;
    }
    function.blocks[current_.index].next = std::move(next);
  }
  current_ = {};
}

void Builder::branch(const Place& condition, BlockId yes, BlockId no) {
  if (is_number(condition)) {
    jump(slot(condition).value != 0 ? yes : no);
  } else {
    finish(Op::branch, {condition}, {yes, no});
  }
}

void Builder::when(const Place& condition, FunctionRef<void()> body) {
  const BlockId yes = add_block();
  const BlockId after = add_block();
  branch(condition, yes, after);
  enter(yes);
  body();
  jump(after);
  enter(after);
}

void Builder::count(const Place& start, const Place& end, FunctionRef<void(const Place&)> body) {
  const Place index = copy_of(start, int_type);
  const BlockId head = add_block();
  jump(head);
  enter(head);
  when(operate(Operation::less, bool_type, {index, end}), [&] {
    body(index);
    copy(index, operate(Operation::wrapping_add, int_type, {index, integer(1)}));
    jump(head);
  });
}

}  // namespace apsis::lang::ir
