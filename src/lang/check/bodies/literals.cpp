// Numbers, and the arrays, maps and tuples that are written out.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "lang/check/bodies/calls.h"
#include "lang/syntax/literals.h"

namespace apsis::lang {
namespace {

bool has_core_trait(const Frame& frame, TypeId type, std::string_view name) {
  return frame.context[type].kind > TypeKind::never &&
         implements(frame.context.program, type, {frame.context.core(name)});
}

ExpressionId check_real(Frame& frame, double value, TypeId type, const Span& span) {
  if (frame.context[type].kind == TypeKind::f32 &&
      std::abs(value) > std::numeric_limits<float>::max()) {
    frame.error(span, "this is too large for `f32`");
  }
  return frame.add(Form::real, type, span, {}, 0, std::bit_cast<uint64_t>(value));
}

ExpressionId check_integer(Frame& frame, uint64_t size, bool is_negative, TypeId id,
                           const Span& span) {
  const Type& type = frame.context[id];
  // A generic may be any number that it is bounded by.
  const int bits = type.is_integer() ? type.bits() - static_cast<int>(type.is_signed()) : 7;
  const uint64_t most = UINT64_MAX >> (64 - bits);
  const uint64_t most_below = type.is_signed() ? most + 1 : 0;
  if (size > (is_negative ? most_below : most)) {
    if (!type.is_integer()) {
      return frame.add(Form::convert, id, span,
                       {check_integer(frame, size, is_negative, int_type, span)});
    }
    frame.error(span, "this does not fit in `{}`", frame.context.name(id))
        .help(fmt::format("that holds {}{} to {}", type.is_signed() ? "-" : "", most_below, most));
  }
  return frame.integer(is_negative ? 0 - size : size, span, id);
}

/// The parts of the hint if it is like `type`; errors if it is an error; otherwise those of `type`.
std::vector<TypeId> parts_of_hint(const Context& context, TypeId hint, Type type) {
  const Type& wanted = context[without_option(context, hint)];
  if (wanted.kind == TypeKind::error) {
    std::ranges::fill(type.parts, error_type);
  }
  const bool is_like =
      wanted.kind == type.kind && wanted.id == type.id && wanted.parts.size() == type.parts.size();
  return is_like ? wanted.parts : type.parts;
}

/// Checks every `stride`th child from `first`, and makes `type` theirs.
Expressions check_items(Frame& frame, Syntax parent, size_t first, size_t stride, TypeId& type) {
  std::vector<Syntax> items;
  for (size_t index = first; index < parent.size(); index += stride) {
    items.push_back(parent[index]);
  }
  const bool is_known = !frame.context.has_unknown(type);
  Expressions values = check_alike(frame, items, type, [&](size_t index, TypeId hint) {
    return is_known ? expect(frame, items[index], type) : infer(frame, items[index], hint);
  });
  if (!is_known && !values.empty()) {
    type = common_type(frame, values);
    type = type == never_type ? Types::unit : type;
  }
  return values;
}

}  // namespace

std::optional<Number> number_of(Syntax syntax) {
  const bool is_negative = syntax.is(NodeKind::unary) && syntax.token().kind == TokenKind::minus;
  const Syntax literal = is_negative ? syntax[0] : syntax;
  if (!literal.is(NodeKind::literal) || literal.token().kind > TokenKind::character) {
    return std::nullopt;
  }
  return Number{literal, is_negative};
}

std::optional<Number> number_of(Context& context, FunctionId constant) {
  const Syntax syntax = context.source(constant).syntax;
  return syntax.is(NodeKind::constant) && !syntax[1] ? number_of(syntax[2]) : std::nullopt;
}

ExpressionId check_number(Frame& frame, const Number& number, TypeId hint, const Span& span) {
  const TypeId wanted = without_option(frame.context, hint);
  if (number.literal.token().kind == TokenKind::real) {
    const double size = real_value(number.literal);
    return check_real(frame, number.is_negative ? -size : size,
                      has_core_trait(frame, wanted, "Real") ? wanted : float_type, span);
  }
  const uint64_t size = integer_value(number.literal);
  if (has_core_trait(frame, wanted, "Real")) {
    const auto real = static_cast<double>(size);
    return check_real(frame, number.is_negative ? 0 - real : real, wanted, span);
  }
  if (wanted == error_type) {
    return frame.failed(span);
  }
  return check_integer(frame, size, number.is_negative,
                       has_core_trait(frame, wanted, "Number") ? wanted : int_type, span);
}

ExpressionId check_literal(Frame& frame, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  if (const std::optional<Number> number = number_of(syntax)) {
    return check_number(frame, *number, hint, syntax.span());
  }
  if (syntax.token().kind != TokenKind::word_none) {
    return frame.boolean(syntax.token().kind == TokenKind::word_true, syntax.span());
  }
  if (context.has_unknown(hint)) {
    report_unclear_type(frame, syntax, "var target: int? = none");
    return frame.failed(syntax.span());
  }
  return frame.add(Form::make,
                   context.is(hint, context.program.option) ? hint : context.option_of(hint),
                   syntax.span());
}

ExpressionId check_array(Frame& frame, Syntax syntax, TypeId hint) {
  TypeId item = parts_of_hint(frame.context, hint, {TypeKind::array, 0, {unknown_type}})[0];
  Expressions items = check_items(frame, syntax, 0, 1, item);
  if (frame.context.has_unknown(item)) {
    report_unclear_type(frame, syntax, "var items: [int] = []");
    return frame.failed(syntax.span());
  }
  return frame.add(Form::make, frame.context.array_of(item), syntax.span(), std::move(items));
}

ExpressionId make_map(Frame& frame, TypeId type, const Expressions& keys, const Expressions& values,
                      const Span& span) {
  const ExpressionId empty = construct(frame, type, 0, {}, type, span);
  if (keys.empty() || frame.has_error(empty)) {
    return empty;
  }
  Expressions statements;
  const LocalId map = frame.hold(empty, statements, true);
  for (size_t index = 0; index < keys.size(); ++index) {
    const ExpressionId set =
        call_method(frame, frame.read(map, span), "set",
                    {argument_of(frame, keys[index]), argument_of(frame, values[index])}, span);
    statements.push_back(set ? set : frame.failed(span));
  }
  return frame.then(std::move(statements), frame.read(map, span));
}

ExpressionId check_map(Frame& frame, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  std::vector<TypeId> parts = parts_of_hint(
      context, hint, {TypeKind::record, context.program.map.index, {unknown_type, unknown_type}});
  const Expressions keys = check_items(frame, syntax, 0, 2, parts[0]);
  const Expressions values = check_items(frame, syntax, 1, 2, parts[1]);
  const TypeId type = context.record_of(context.program.map, parts);
  if (context.has_unknown(type) && !syntax.has(NodeFlag::damaged)) {
    report_unclear_type(frame, syntax, "var counts: [string: int] = [:]");
  }
  if (context.has_unknown(type) || keys.size() != values.size()) {
    return frame.failed(syntax.span());
  }
  std::map<std::string_view, Span> written;
  for (const ExpressionId key : keys) {
    const bool is_literal = frame[key].form == Form::text || frame[key].form == Form::integer;
    if (const auto [first, is_new] = written.emplace(frame.text_of(key), frame.span_of(key));
        !is_new && is_literal) {
      frame.error(frame.span_of(key), "this key is given twice").note(first->second, "first here");
    }
  }
  return make_map(frame, type, keys, values, syntax.span());
}

ExpressionId check_tuple(Frame& frame, Syntax syntax, TypeId hint) {
  std::vector<TypeId> parts = parts_of_hint(
      frame.context, hint, {TypeKind::tuple, 0, std::vector(syntax.size(), unknown_type)});
  Expressions fields;
  for (size_t index = 0; index < syntax.size(); ++index) {
    ExpressionId field = infer(frame, syntax[index], parts[index]);
    if (fits(frame.context, frame.type_of(field), parts[index])) {
      field = coerce(frame, field, parts[index]);
    }
    if (frame.diverges(field)) {
      return frame.then(std::move(fields), field);
    }
    parts[index] = frame.type_of(field);
    fields.push_back(field);
  }
  return frame.add(Form::make, frame.context.program.types.add({TypeKind::tuple, 0, parts}),
                   syntax.span(), std::move(fields));
}

}  // namespace apsis::lang
