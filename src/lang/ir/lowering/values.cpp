#include <bit>

#include "lang/ir/lowering/body_lowering.h"

namespace apsis::lang::ir {
namespace {

uint64_t bits_of_real(double value, const lang::Type& type) {
  return std::bit_cast<uint64_t>(type.kind == TypeKind::f32 ? double{static_cast<float>(value)}
                                                            : value);
}

bool holds(const lang::Type& type, uint64_t bits) {
  if (!type.is_integer() || type.bits() == 64) {
    return true;
  }
  const uint64_t bias = type.is_signed() ? uint64_t{1} << (type.bits() - 1) : 0;
  return (bits + bias) >> type.bits() == 0;
}

}  // namespace

Instance BodyLowering::instance_of(const Expression& expression) {
  Instance instance{{expression.id}, expression.types};
  for (lang::TypeId& type : instance.types) {
    type = concrete(type);
  }
  return resolved(out_.program, std::move(instance));
}

Place BodyLowering::value(ExpressionId id) {
  if (!out_.is_reached()) {
    return out_.nothing();
  }
  const Span outer = std::exchange(out_.span, (*this)[id].span);
  Place result = value_of_form(id);
  if (concrete((*this)[id].type) == Types::of(TypeKind::never)) {
    out_.finish(Op::unreachable);
  }
  out_.span = outer;
  return result;
}

std::vector<Place> BodyLowering::values(std::span<const ExpressionId> ids) {
  std::vector<Place> places;
  for (const ExpressionId id : ids) {
    places.push_back(value(id));
  }
  return places;
}

Place BodyLowering::value_of_form(ExpressionId id) {
  const Expression& expression = (*this)[id];
  if (is_place(expression)) {
    return read(id);
  }
  switch (expression.form) {
    case Form::integer:
      return integer(expression);
    case Form::real:
      return out_.number(type_of(expression),
                         bits_of_real(std::bit_cast<double>(expression.number),
                                      out_.program.types[concrete(expression.type)]));
    case Form::text:
      return out_.text(out_.program.texts[expression.id]);
    case Form::constant:
      return constant(expression);
    case Form::make:
      return expression.type == Types::unit
                 ? out_.nothing()
                 : out_.compute(Op::make, type_of(expression), values(expression.operands),
                                expression.id);
    case Form::closure:
      return boxed(closure(expression));
    case Form::is_variant:
      return out_.operate(Operation::equal, bool_type,
                          {scalar(expression.operands[0]), out_.integer(expression.id)});
    case Form::operation:
      return operation(expression);
    case Form::convert:
      return convert(expression);
    case Form::call:
    case Form::call_value:
      prepare_call(expression);
      return finish_call(expression);
    case Form::block:
      return block(expression);
    case Form::branch:
      return branch(expression);
    case Form::labelled:
      return labelled(expression);
    case Form::define:
      define(expression);
      break;
    case Form::lend:
      lend(expression);
      break;
    case Form::assign:
      assign(expression);
      break;
    case Form::loop:
      loop(expression);
      break;
    case Form::leave: {
      const Place result =
          expression.operands.empty() ? out_.nothing() : value(expression.operands[0]);
      leave(labels_.at(expression.id), result);
      break;
    }
    case Form::give:
      if (expression.operands.empty()) {
        give(out_.nothing());
      } else {
        give(source_.yields_place ? place(expression.operands[0], true)
                                  : value(expression.operands[0]));
      }
      break;
    default:
      out_.finish(Op::unreachable);
  }
  return out_.nothing();
}

Place BodyLowering::integer(const Expression& expression) {
  const lang::Type& type = out_.program.types[concrete(expression.type)];
  const auto number = static_cast<int64_t>(expression.number);
  if (type.is_real()) {
    return out_.number(type_of(expression), bits_of_real(static_cast<double>(number), type));
  }
  // The checker cannot tell whether a literal fits a generic type.
  const bool is_generic = out_.program.types[expression.type].kind == TypeKind::generic;
  if (is_generic && (number < 0 || !holds(type, expression.number))) {
    return out_.compute(Op::convert, type_of(expression), {out_.integer(number)});
  }
  return out_.number(type_of(expression), expression.number);
}

Place BodyLowering::constant(const Expression& expression) {
  const lang::FunctionId id{expression.id};
  if (!out_.instances.is_simple(id)) {
    return out_.constant(id);
  }
  const Body* outer = std::exchange(body_, &out_.program[id].body);
  Place result = value(body_->root);
  body_ = outer;
  return result;
}

Place BodyLowering::scalar(ExpressionId id) {
  const Expression& expression = (*this)[id];
  if (out_.program.types[concrete(expression.type)].kind != TypeKind::record) {
    return value(id);
  }
  return out_.compute(Op::variant, int_type, {is_place(expression) ? place(id, false) : value(id)});
}

Place BodyLowering::operation(const Expression& expression) {
  std::vector<Place> operands;
  operands.reserve(expression.operands.size());
  for (const ExpressionId operand : expression.operands) {
    operands.push_back(scalar(operand));
  }
  return out_.operate(static_cast<Operation>(expression.id), type_of(expression),
                      std::move(operands));
}

Place BodyLowering::convert(const Expression& expression) {
  Place operand = scalar(expression.operands[0]);
  if (concrete((*this)[expression.operands[0]].type) == concrete(expression.type)) {
    return operand;
  }
  const TypeId type = type_of(expression);
  if (operand.steps.empty() && out_.slot(operand).type == type) {
    return operand;
  }
  return out_.compute(Op::convert, type, {operand});
}

}  // namespace apsis::lang::ir
