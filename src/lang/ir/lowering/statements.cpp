#include "lang/ir/lowering/body_lowering.h"
#include "lang/ir/passes/access.h"

namespace apsis::lang::ir {

BodyLowering::BodyLowering(Instances& instances, FunctionId id)
    : out_(instances, id),
      request_(instances.request(id)),
      source_(instances.program[request_.function]),
      body_(&source_.body),
      locals_(body_->locals.size()) {}

void BodyLowering::run() {
  if (body_->root) {
    bind_parameters();
    give(source_.yields_place ? place(body_->root, true) : value(body_->root));
    return;
  }
  // A function with no body, used as a value.
  std::vector<Place> arguments;
  for (uint32_t slot = 1; slot < out_.function.parameters.size(); ++slot) {
    arguments.push_back({{slot}});
  }
  give(invoke(out_, {request_.function, request_.types}, std::move(arguments)));
}

void BodyLowering::bind_parameters() {
  const uint32_t first = request_.value ? 1 : 0;
  for (uint32_t index = 0; index < source_.parameters.size(); ++index) {
    Place place{{first + index}};
    if (!source_.parameters[index].is_lent && body_->locals[{index}].is_mutable) {
      place = out_.copy_of(place, out_.slot(place).type);
    }
    locals_[index] = {place, request_.arguments[index]};
  }
  for (uint32_t index = 0; index < body_->captures.size(); ++index) {
    locals_[body_->captures[index].index] = {field_of({{0}}, 0, index),
                                             out_.instances[request_.value].captures[index]};
  }
}

void BodyLowering::give(const Place& result) {
  if (out_.function.result == unit_type && !out_.function.yields_place) {
    out_.finish(Op::give);
  } else {
    out_.finish(Op::give, {result});
  }
}

void BodyLowering::test(ExpressionId id, BlockId yes, BlockId no) {
  const Expression& expression = (*this)[id];
  if (expression.form == Form::branch) {
    const BlockId first = out_.add_block();
    const BlockId second = out_.add_block();
    test(expression.operands[0], first, second);
    out_.enter(first);
    test(expression.operands[1], yes, no);
    out_.enter(second);
    test(expression.operands[2], yes, no);
  } else if (expression.form == Form::operation &&
             static_cast<Operation>(expression.id) == Operation::invert) {
    const BlockId if_holds = no;
    const BlockId if_not = yes;
    test(expression.operands[0], if_holds, if_not);
  } else if (expression.form == Form::block && !expression.operands.empty()) {
    values(std::span(expression.operands).first(expression.operands.size() - 1));
    test(expression.operands.back(), yes, no);
    end_locals(expression);
  } else {
    out_.branch(value(id), yes, no);
  }
}

Place BodyLowering::block(const Expression& expression) {
  Place result = out_.nothing();
  for (const ExpressionId statement : expression.operands) {
    result = value(statement);
  }
  end_locals(expression);
  return expression.type == Types::unit ? out_.nothing() : result;
}

void BodyLowering::end_locals(const Expression& block) {
  for (const ExpressionId id : block.operands) {
    const Expression& statement = (*this)[id];
    if (statement.form == Form::define || statement.form == Form::lend) {
      std::erase(pointed_at_, LocalId{statement.id});
    }
  }
}

void BodyLowering::name(const Place& place, LocalId id) {
  const Local& local = body_->locals[id];
  if (!local.name.empty()) {
    const SiteId site = out_.site();
    out_.function.slots[place.slot].name = local.name;
    out_.function.slots[place.slot].site = site;
  }
}

void BodyLowering::define(const Expression& expression) {
  const Local& local = body_->locals[{expression.id}];
  Binding binding = local.is_mutable ? Binding{value(expression.operands[0])}
                                     : known_value(expression.operands[0]);
  // A literal stays one, so that conditions on it fold.
  const bool is_same = binding.known || local.name.empty() || out_.is_number(binding.place);
  if (local.is_mutable || !is_same) {
    binding.place = out_.copy_of(binding.place, out_.type(concrete(local.type)));
    name(binding.place, {expression.id});
  }
  locals_[expression.id] = std::move(binding);
}

void BodyLowering::lend(const Expression& expression) {
  Place lent = place(expression.operands[0], true);
  if (has_index(lent.steps)) {
    lent = out_.compute(Op::address, type_of((*this)[expression.operands[0]]), {lent});
    name(lent, {expression.id});
  }
  locals_[expression.id] = {lent};
}

void BodyLowering::assign(const Expression& expression) {
  prepare(expression.operands[0]);
  const Place source = value(expression.operands[1]);
  out_.copy(reach(expression.operands[0], true), source);
}

BodyLowering::Label BodyLowering::add_label(const Expression& expression) {
  const lang::TypeId type = concrete(expression.type);
  const bool has_value = type != Types::unit && type != Types::of(TypeKind::never);
  return {out_.add_block(), has_value ? out_.temporary(out_.type(type)) : out_.nothing()};
}

void BodyLowering::leave(const Label& label, const Place& result) {
  if (label.result != out_.nothing()) {
    out_.copy(label.result, result);
  }
  out_.jump(label.after);
}

Place BodyLowering::branch(const Expression& expression) {
  const Label label = add_label(expression);
  // A chain of `else if` may be longer than any nesting.
  const Expression* link = &expression;
  while (link != nullptr) {
    const BlockId yes = out_.add_block();
    const BlockId no = out_.add_block();
    test(link->operands[0], yes, no);
    out_.enter(yes);
    leave(label, value(link->operands[1]));
    out_.enter(no);
    const ExpressionId otherwise = link->operands.size() > 2 ? link->operands[2] : ExpressionId{};
    link = otherwise && (*this)[otherwise].form == Form::branch ? &(*this)[otherwise] : nullptr;
    if (link == nullptr) {
      leave(label, otherwise ? value(otherwise) : out_.nothing());
    }
  }
  out_.enter(label.after);
  return label.result;
}

void BodyLowering::loop(const Expression& expression) {
  const BlockId head = out_.add_block();
  out_.jump(head);
  out_.enter(head);
  value(expression.operands[0]);
  out_.jump(head);
}

Place BodyLowering::labelled(const Expression& expression) {
  const Label label = labels_[expression.id] = add_label(expression);
  leave(label, value(expression.operands[0]));
  out_.enter(label.after);
  return label.result;
}

}  // namespace apsis::lang::ir
