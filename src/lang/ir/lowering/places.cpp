#include "lang/ir/lowering/body_lowering.h"
#include "lang/ir/passes/access.h"

namespace apsis::lang::ir {

bool BodyLowering::is_place(const Expression& expression) {
  switch (expression.form) {
    case Form::local:
    case Form::field:
    case Form::payload:
    case Form::item:
    case Form::apart:
      return true;
    case Form::call:
      return out_.program[lang::FunctionId{expression.id}].yields_place;
    default:
      return false;
  }
}

void BodyLowering::prepare(ExpressionId id) {
  const Expression& expression = (*this)[id];
  if (!is_place(expression)) {
    const Place whole = value(id);
    prepared_[id] = {whole};
  } else if (expression.form == Form::call) {
    prepare_call(expression);
  } else if (expression.form != Form::local) {
    prepare(expression.operands[0]);
    if (expression.form == Form::item) {
      const Place index = value(expression.operands[1]);
      prepared_[expression.operands[1]] = {index};
    }
  }
}

Place BodyLowering::reach(ExpressionId id, bool to_change) {
  const Expression& expression = (*this)[id];
  if (!out_.is_reached()) {
    return out_.nothing();
  }
  if (!is_place(expression)) {
    const Place& whole = prepared_.at(id).place;
    return to_change ? out_.copy_of(whole, type_of(expression)) : whole;
  }
  if (expression.form == Form::local) {
    return boxed(locals_[expression.id]);
  }
  const Span outer = std::exchange(out_.span, expression.span);
  Place result = expression.form == Form::call ? finish_call(expression)
                                               : reach(expression.operands[0], to_change);
  if (expression.form == Form::field) {
    result = field_of(std::move(result), 0, expression.id);
  } else if (expression.form == Form::payload) {
    result = field_of(std::move(result), expression.id, expression.number);
  } else if (expression.form == Form::apart) {
    out_.emit(Op::check_apart, {}, {result, locals_[expression.id].place});
  } else if (expression.form == Form::item) {
    const Place& index = prepared_.at(expression.operands[1]).place;
    out_.emit(Op::check_index, {}, {index, out_.length_of(result)});
    if (to_change) {
      out_.emit(Op::make_unique, result, {});
    }
    result = out_.item_of(std::move(result), index);
  }
  out_.span = outer;
  return result;
}

Place BodyLowering::place(ExpressionId id, bool to_change) {
  prepare(id);
  return reach(id, to_change);
}

Place BodyLowering::read(ExpressionId id) {
  const Place source = place(id, false);
  const LocalId root = root_of(id);
  const bool may_change =
      (root && (body_->locals[root].is_mutable || body_->locals[root].is_loan)) ||
      out_.slot(source).storage == Storage::address;
  return may_change || has_index(source.steps) ? out_.copy_of(source, type_of((*this)[id]))
                                               : source;
}

LocalId BodyLowering::root_of(ExpressionId id) {
  while (is_place((*this)[id])) {
    if ((*this)[id].form == Form::local) {
      return {(*this)[id].id};
    }
    id = (*this)[id].operands[0];
  }
  return {};
}

void BodyLowering::check_apart(const Place& first, const Place& second) {
  if (first.slot != second.slot) {
    return;
  }
  // They overlap if they share the last item on the way that they may share.
  size_t length = 0;
  for (size_t step = 0; step < std::min(first.steps.size(), second.steps.size()); ++step) {
    if (first.steps[step].index) {
      length = step + 1;
    } else if (first.steps[step] != second.steps[step]) {
      return;
    }
  }
  if (length > 0) {
    std::vector<Place> items{first, second};
    items[0].steps.resize(length);
    items[1].steps.resize(length);
    out_.emit(Op::check_apart, {}, std::move(items));
  }
}

}  // namespace apsis::lang::ir
