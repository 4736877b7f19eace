// Writes an expression of a wanted type.

#include "generated/writer.h"

namespace apsis::generated {

Code Writer::expression(TypeRef type, Hint hint) {
  const Nested nested(context_);
  if (context_.depth < -2) {
    return literal(type, hint);
  }
  Attempt full;
  if (type == bool_ && context_.depth >= -1 && !one_in(3)) {
    full = condition();
  } else if (context_.depth >= 0 && !one_in(3)) {
    full = compound_expression(type, hint);
  }
  if (!full && !one_in(5)) {
    if (const auto found = place(Use::read, type)) {
      full = found->read();
    }
  }
  Code chosen = full ? std::move(*full) : literal(type, hint);
  Code simple = simplest(type, hint);
  return site(++sites_, std::move(chosen), std::move(simple));
}

Writer::Attempt Writer::compound_expression(TypeRef type, Hint hint) {
  switch (below(14)) {
    case 0:
      return conditional(type, hint);
    case 1:
      return unwrapping(type);
    case 2:
      return projection(type);
    case 3:
      return call_of_value(type);
    case 4:
      return literal(type, hint);
    case 5:
    case 6:
    case 7:
      return call_giving(type);
    default:
      return operation(type);
  }
}

Code Writer::valued_block(TypeRef type, Hint hint) {
  const Nested nested(context_);
  ++context_.depth;
  Codes lines;
  for (int count = below(3); count > 0; --count) {
    lines.push_back(statement());
  }
  lines.push_back(expression(type, hint));
  // A line that starts with a dot would continue the one before.
  lines.back().text = '(' + lines.back().text + ')';
  Code code = sequence(lines);
  code.text = "{\n" + code.text + "\n}";
  return code;
}

Writer::Attempt Writer::conditional(TypeRef type, Hint hint) {
  if (context_.in_string) {
    return std::nullopt;
  }
  if (one_in(2)) {
    Code code = match([&] { return valued_block(type, hint); });
    code.text = '(' + code.text + ')';
    return code;
  }
  const Codes parts{expression(bool_), valued_block(type, hint), valued_block(type, hint)};
  return Code{
      fill("(if $ $ else $)", {parts[0].text, parts[1].text, parts[2].text}),
      [parts](Frame& frame) { return parts[parts[0].run(frame).is_true() ? 1 : 2].run(frame); }};
}

/// `try x`, or `x ?? y`.
Writer::Attempt Writer::unwrapping(TypeRef type) {
  const TypeRef result = context_.result;
  const auto holds_value = [](const Value& value) {
    return (value.integer == 1) == (value.type->kind == Kind::optional);
  };
  if (result != nullptr && (result->kind == Kind::optional || result->kind == Kind::result)) {
    return strict("(try $)", {expression(compound(result->kind, {type}))}, [=](Values& values) {
      if (!holds_value(values[0])) {
        values[0].type = result;
        throw Return{values[0]};
      }
      return values[0].items[0];
    });
  }
  if (type->kind == Kind::optional || type->kind == Kind::result) {
    return std::nullopt;
  }
  const Code held = expression(compound(one_in(4) ? Kind::result : Kind::optional, {type}));
  const Code otherwise = expression(type, Hint::given);
  return Code{fill("($ ?? $)", {held.text, otherwise.text}), [=](Frame& frame) {
                const Value value = held.run(frame);
                return holds_value(value) ? value.items[0] : otherwise.run(frame);
              }};
}

/// A part of a value that no variable holds.
Writer::Attempt Writer::projection(TypeRef type) {
  const auto first = [](Values& values) { return item_at(values[0], 0); };
  switch (below(3)) {
    case 0:
      return strict("$[0]", {expression(compound(Kind::array, {type}))}, first);
    case 1:
      return strict("$.value", {expression(compound(Kind::box, {type}))}, first);
    default:
      return strict("$.0", {expression(compound(Kind::tuple, {type, small_type()}))}, first);
  }
}

}  // namespace apsis::generated
