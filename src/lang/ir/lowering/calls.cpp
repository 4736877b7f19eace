#include <algorithm>

#include "lang/ir/lowering/body_lowering.h"

namespace apsis::lang::ir {
namespace {

/// The most closures that one known value is made of. Without a limit, a function that calls itself
/// with a closure round its own argument would have no last instance.
constexpr uint32_t max_known_size = 4;

}  // namespace

BodyLowering::Binding BodyLowering::known_value(ExpressionId id) {
  const Expression& expression = (*this)[id];
  if (out_.is_reached() && expression.form == Form::closure) {
    return closure(expression);
  }
  if (expression.form == Form::local && locals_[expression.id].known) {
    return locals_[expression.id];
  }
  return {value(id)};
}

BodyLowering::Binding BodyLowering::closure(const Expression& expression) {
  std::vector<Place> captures;
  std::vector<KnownId> knowns;
  uint32_t size = 1;
  for (const ExpressionId operand : expression.operands) {
    Binding capture = known_value(operand);
    size += capture.known ? out_.instances[capture.known].size : 0;
    if (size > max_known_size) {
      capture = {boxed(capture)};
    }
    captures.push_back(capture.place);
    knowns.push_back(capture.known);
  }
  const KnownId known = out_.instances.known(instance_of(expression), std::move(knowns));
  return {out_.compute(Op::make, out_.type(out_.instances[known].held), std::move(captures)),
          known};
}

Place BodyLowering::boxed(const Binding& binding) {
  if (!binding.known) {
    return binding.place;
  }
  const Known& known = out_.instances[binding.known];
  const lang::Function& source = out_.program[known.function];
  lang::Type type{TypeKind::function};
  for (const Parameter& parameter : source.parameters) {
    type.id |= parameter.is_lent ? 1U << type.parts.size() : 0;
    type.parts.push_back(parameter.type);
  }
  type.parts.push_back(source.result);
  Types& types = out_.program.types;
  const lang::TypeId whole = types.substitute(types.add(type), {source.generics, known.types});
  return out_.compute(Op::closure, out_.type(whole), {binding.place},
                      out_.instances.closure(binding.known, out_.span));
}

bool BodyLowering::is_lent(const Expression& call, size_t operand) {
  if (call.form == Form::call) {
    return out_.program[lang::FunctionId{call.id}].parameters[operand].is_lent;
  }
  const lang::Type& callee = out_.program.types[concrete((*this)[call.operands[0]].type)];
  return operand > 0 && operand <= 32 && callee.lends(operand - 1);
}

void BodyLowering::prepare_call(const Expression& call) {
  for (size_t index = 0; index < call.operands.size(); ++index) {
    const ExpressionId operand = call.operands[index];
    if (is_lent(call, index)) {
      prepare(operand);
    } else {
      Binding argument = known_value(operand);
      prepared_[operand] = std::move(argument);
    }
  }
}

std::vector<BodyLowering::Binding> BodyLowering::reach_arguments(const Expression& call) {
  std::vector<Binding> arguments;
  for (size_t index = 0; index < call.operands.size(); ++index) {
    if (!is_lent(call, index)) {
      arguments.push_back(prepared_.at(call.operands[index]));
      continue;
    }
    arguments.push_back({reach(call.operands[index], true)});
    for (size_t before = 0; before < index; ++before) {
      if (is_lent(call, before)) {
        check_apart(arguments[before].place, arguments[index].place);
      }
    }
  }
  return arguments;
}

Place BodyLowering::finish_call(const Expression& call) {
  if (!out_.is_reached()) {
    return out_.nothing();
  }
  const std::vector<Binding> arguments = reach_arguments(call);
  Place result = call.form == Form::call ? call_function(instance_of(call), arguments)
                                         : call_value(arguments, type_of(call));
  keep_pointed_at(call);
  return result;
}

Place BodyLowering::call_function(Instance instance, std::span<const Binding> arguments) {
  const Body& body = out_.program[instance.function].body;
  std::vector<Place> places;
  std::vector<KnownId> knowns;
  for (const Binding& argument : arguments) {
    const bool stays_known =
        body.root && !body.locals[{static_cast<uint32_t>(places.size())}].is_mutable;
    places.push_back(stays_known ? argument.place : boxed(argument));
    knowns.push_back(stays_known ? argument.known : KnownId{});
  }
  if (!body.root) {
    return invoke(out_, std::move(instance), std::move(places));
  }
  return out_.call({instance.function, std::move(instance.types), std::move(knowns)},
                   std::move(places));
}

Place BodyLowering::call_value(std::span<const Binding> arguments, TypeId result) {
  std::vector<Place> places{arguments[0].place};
  for (const Binding& argument : arguments.subspan(1)) {
    places.push_back(boxed(argument));
  }
  if (const KnownId id = arguments[0].known) {
    const Known& known = out_.instances[id];
    return out_.call({known.function, known.types, {}, id}, std::move(places));
  }
  return out_.call(Op::call_value, 0, std::move(places), result, false);
}

void BodyLowering::keep_pointed_at(const Expression& call) {
  const auto has_pointer = [&](lang::TypeId type) {
    return out_.program.types.mentions(concrete(type), TypeKind::pointer);
  };
  bool takes_pointer = false;
  for (size_t index = 0; index < call.operands.size(); ++index) {
    const ExpressionId operand = call.operands[index];
    takes_pointer = takes_pointer || (!pointed_at_.empty() && has_pointer((*this)[operand].type));
    if (is_lent(call, index) && has_pointer(call.type) && root_of(operand)) {
      pointed_at_.push_back(root_of(operand));
    }
  }
  if (takes_pointer) {
    for (const LocalId local : pointed_at_) {
      out_.compute(Op::address, out_.type(concrete(body_->locals[local].type)),
                   {locals_[local.index].place});
    }
  }
}

}  // namespace apsis::lang::ir
