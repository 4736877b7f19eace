#include "lang/check/bodies/patterns.h"

#include <algorithm>

#include "lang/check/bodies/calls.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

using Kind = Pattern::Kind;

bool has_name(const Pattern& pattern) {
  return pattern.kind == Kind::any && pattern.syntax && pattern.syntax.token_text() != "_";
}

bool binds(const Pattern& pattern) {
  return has_name(pattern) || std::ranges::any_of(pattern.parts, binds);
}

/// Keeps its names, so that they are not reported as unknown.
Pattern failed(Frame& frame, Syntax syntax) {
  Pattern pattern{Kind::error, error_type, syntax};
  if (syntax.is(NodeKind::variant_pattern) || syntax.is(NodeKind::tuple_pattern)) {
    for (const Syntax part : syntax.is(NodeKind::variant_pattern) ? syntax[1] : syntax) {
      pattern.parts.push_back(
          resolve_pattern(frame, part.is(NodeKind::field_pattern) ? part[0] : part, error_type));
    }
  }
  return pattern;
}

Pattern resolve_value(Frame& frame, Syntax syntax, Syntax value, TypeId type) {
  Pattern pattern{Kind::value, type, syntax};
  if (value.is(NodeKind::range)) {
    if (!frame.context[type].is_number() || !value[0] || !value[1]) {
      frame.error(syntax.span(), "a range of two numbers cannot match `{}`",
                  frame.context.name(type));
      return failed(frame, syntax);
    }
    pattern.kind = Kind::range;
    pattern.high = expect(frame, value[1], type);
    value = value[0];
  } else if (value.is(NodeKind::string) && std::ranges::count(value.text(), '{') > 0) {
    plain_text(frame.context, value);
  }
  pattern.low = coerce(frame,
                       value.is(NodeKind::name_pattern)
                           ? value_of(frame, resolve_path(frame, value, type), value, type)
                           : infer(frame, value, type),
                       type);
  const Expression& low = frame[pattern.low];
  if (low.form == Form::error) {
    return failed(frame, syntax);
  }
  if ((type == bool_type && low.form == Form::integer) ||
      (low.form == Form::make && low.operands.empty())) {
    pattern.kind = Kind::shape;
    pattern.variant = low.form == Form::make ? low.id : static_cast<uint32_t>(low.number);
  }
  return pattern;
}

Pattern resolve_tuple(Frame& frame, Syntax syntax, TypeId id) {
  const Type& type = frame.context[id];
  if (type.kind != TypeKind::tuple || type.parts.size() != syntax.size()) {
    frame.error(syntax.span(), "a tuple of {} cannot match `{}`", syntax.size(),
                frame.context.name(id));
    return failed(frame, syntax);
  }
  Pattern pattern{Kind::shape, id, syntax};
  for (size_t index = 0; index < syntax.size(); ++index) {
    pattern.parts.push_back(resolve_pattern(frame, syntax[index], type.parts[index]));
  }
  return pattern;
}

/// The field that each of a variant pattern's parts is for, or nothing if that has been reported.
std::optional<std::vector<uint32_t>> place_fields(Frame& frame, Syntax syntax,
                                                  const Variant& variant) {
  std::vector<uint32_t> places;
  std::vector<std::string_view> names;
  names.reserve(variant.fields.size());
  for (const Field& field : variant.fields) {
    names.push_back(field.name);
  }
  bool has_labels = false;
  for (const Syntax part : syntax[1]) {
    auto place = static_cast<uint32_t>(places.size());
    if (part.has(NodeFlag::labelled)) {
      has_labels = true;
      place = static_cast<uint32_t>(std::ranges::find(names, part.token_text()) - names.begin());
      if (place == names.size()) {
        frame.context.suggest(frame.error(part.token_span(), "`{}` has no field `{}`", variant.name,
                                          part.token_text()),
                              part.token_text(), names);
        return std::nullopt;
      }
    }
    if (std::ranges::count(places, place) > 0) {
      frame.error(part.span(), "this field is given twice");
      return std::nullopt;
    }
    places.push_back(place);
  }
  if (places.size() > names.size() ||
      (places.size() < names.size() && syntax.has(NodeFlag::bracketed) && !has_labels)) {
    frame
        .error(syntax.span(), "`{}` has {} field{}, not {}", variant.name, names.size(),
               names.size() == 1 ? "" : "s", places.size())
        .help(places.size() < names.size() ? "write `_` for each that is not needed" : "");
    return std::nullopt;
  }
  return places;
}

bool names_enum(Frame& frame, Syntax syntax, TypeId type) {
  Context& context = frame.context;
  const Record* const record = context.record(type);
  if (record == nullptr || !record->is_enum) {
    frame.error(syntax.span(), "a variant cannot match `{}`, which is not an enum",
                context.name(type));
    return false;
  }
  const TypeId named =
      syntax[0] ? resolve_type(context, frame.scope, syntax[0], Arguments::inferred) : type;
  if (!fits(context, type, named)) {
    frame.error(syntax[0].span(), "a variant of `{}` cannot match `{}`", context.name(named),
                context.name(type));
    return false;
  }
  return true;
}

Pattern resolve_variant(Frame& frame, Syntax syntax, TypeId type) {
  if (syntax.has(NodeFlag::damaged) || !names_enum(frame, syntax, type)) {
    return failed(frame, syntax);
  }
  const Record& record = *frame.context.record(type);
  Pattern pattern{Kind::shape, type, syntax, find_variant(record, syntax.token_text())};
  if (pattern.variant == no_index) {
    report_unknown_variant(frame, type, syntax);
    return failed(frame, syntax);
  }
  const Variant& variant = record.variants[pattern.variant];
  const auto places = place_fields(frame, syntax, variant);
  if (!places) {
    return failed(frame, syntax);
  }
  for (uint32_t field = 0; field < variant.fields.size(); ++field) {
    pattern.parts.push_back(
        {Kind::any, field_type(frame.context.program, type, pattern.variant, field)});
  }
  for (size_t index = 0; index < places->size(); ++index) {
    Pattern& part = pattern.parts[(*places)[index]];
    part = resolve_pattern(frame, syntax[1][index][0], part.type);
  }
  return pattern;
}

Pattern resolve_either(Frame& frame, Syntax syntax, TypeId type) {
  Pattern pattern{Kind::either, type, syntax};
  for (const Syntax part : syntax) {
    pattern.parts.push_back(resolve_pattern(frame, part, type));
  }
  if (const auto binder = std::ranges::find_if(pattern.parts, binds);
      binder != pattern.parts.end()) {
    frame.error(syntax.span(), "patterns joined by `|` cannot give names")
        .help("write `_`, or give each an arm of its own");
    return {Kind::error, error_type, syntax, 0, {*binder}};
  }
  return pattern;
}

Pattern resolve_name(Frame& frame, Syntax syntax, TypeId type) {
  const std::string_view name = syntax.token_text();
  if (name[0] >= 'A' && name[0] <= 'Z') {
    const Record* const record = frame.context.record(without_option(frame.context, type));
    const Symbol* const symbol = frame.context.find(frame.scope, name);
    if (symbol != nullptr && symbol->kind == SymbolKind::constant) {
      return resolve_value(frame, syntax, syntax, type);
    }
    if (record != nullptr && record->is_enum) {
      frame.error(syntax.span(), "`{}` here would be a new name that matches anything", name)
          .help(fmt::format("for the variant, write `.{}`", name));
      return failed(frame, syntax);
    }
  }
  return {Kind::any, type, syntax};
}

/// Whether it is for what an optional holds, and not for the optional itself.
bool looks_inside(Syntax syntax) {
  if (syntax.is(NodeKind::variant_pattern)) {
    return syntax.token_text() != "Some" && syntax.token_text() != "None";
  }
  return syntax.is(NodeKind::tuple_pattern) ||
         (syntax.is(NodeKind::value_pattern) && syntax.text() != "none");
}

ExpressionId part_of(Frame& frame, const Pattern& pattern, ExpressionId place, uint32_t index) {
  return frame.field(frame.clone(place), index, frame.span_of(place), pattern.variant);
}

/// None stands for true.
ExpressionId both(Frame& frame, ExpressionId first, ExpressionId second) {
  if (!first || !second) {
    return first ? first : second;
  }
  return frame.branch(first, second, frame.boolean(false, frame.span_of(first)));
}

ExpressionId test_of_shape(Frame& frame, const Pattern& pattern, ExpressionId place) {
  if (pattern.type == bool_type) {
    return pattern.variant == 1
               ? frame.clone(place)
               : frame.operation(Operation::invert, {frame.clone(place)}, frame.span_of(place));
  }
  ExpressionId test;
  if (frame.context.record(pattern.type) != nullptr) {
    test = frame.is_variant(frame.clone(place), pattern.variant);
  }
  for (uint32_t index = 0; index < pattern.parts.size(); ++index) {
    if (pattern.parts[index].kind != Kind::any) {
      test = both(frame, test,
                  test_of(frame, pattern.parts[index], part_of(frame, pattern, place, index)));
    }
  }
  return test;
}

ExpressionId test_of_either(Frame& frame, const Pattern& pattern, ExpressionId place) {
  const Span span = pattern.syntax.span();
  const uint32_t label = frame.new_label();
  Expressions statements;
  for (const Pattern& part : pattern.parts) {
    const ExpressionId test = test_of(frame, part, place);
    if (!test) {
      return {};
    }
    const ExpressionId found = frame.leave(label, span, frame.boolean(true, span));
    statements.push_back(frame.branch(test, found, frame.unit(span)));
  }
  return frame.add(Form::labelled, bool_type, span,
                   {frame.then(std::move(statements), frame.boolean(false, span))}, label);
}

void bind_name(Frame& frame, const Pattern& pattern, ExpressionId value, Binder binder,
               Expressions& statements) {
  const bool is_loan = binder == Binder::pattern && pattern.syntax.has(NodeFlag::mut);
  const LocalId local =
      frame.add_local({pattern.syntax.token_text(), pattern.type, pattern.syntax.token_span(),
                       binder == Binder::var || pattern.syntax.has(NodeFlag::mut), is_loan},
                      binder == Binder::pattern ? Origin::pattern : Origin::variable);
  frame.introduce(local, value, statements);
  frame.declare(local);
}

}  // namespace

Pattern resolve_pattern(Frame& frame, Syntax syntax, TypeId type) {
  const Context& context = frame.context;
  if (syntax.is(NodeKind::name_pattern)) {
    return resolve_name(frame, syntax, type);
  }
  if (type == error_type || type == never_type) {
    return failed(frame, syntax);
  }
  if (context.is(type, context.program.option) && looks_inside(syntax)) {
    return {Kind::shape, type, syntax, 1, {resolve_pattern(frame, syntax, context[type].parts[0])}};
  }
  switch (syntax.kind()) {
    case NodeKind::value_pattern:
      return resolve_value(frame, syntax, syntax[0], type);
    case NodeKind::tuple_pattern:
      return resolve_tuple(frame, syntax, type);
    case NodeKind::variant_pattern:
      return resolve_variant(frame, syntax, type);
    case NodeKind::either_pattern:
      return resolve_either(frame, syntax, type);
    default:
      return failed(frame, syntax);
  }
}

Pattern resolve_declared(Frame& frame, Syntax syntax, TypeId type) {
  if (syntax.is(NodeKind::name_pattern)) {
    return {Kind::any, type, syntax};
  }
  Pattern pattern = resolve_pattern(frame, syntax, type);
  require_irrefutable(frame, pattern, syntax);
  return pattern;
}

bool lends(Syntax pattern) {
  if (!pattern || pattern.is(NodeKind::value_pattern)) {
    return false;
  }
  for (const Syntax part : pattern) {
    if (lends(part)) {
      return true;
    }
  }
  return pattern.is(NodeKind::name_pattern) && pattern.has(NodeFlag::mut);
}

ExpressionId test_of(Frame& frame, const Pattern& pattern, ExpressionId place) {
  const auto against = [&](TokenKind symbol, ExpressionId value) {
    return compare(frame, symbol, frame.clone(place), value, pattern.syntax.span());
  };
  if (frame.has_error(place)) {
    return frame.add(Form::error, bool_type, frame.span_of(place));
  }
  switch (pattern.kind) {
    case Kind::shape:
      return test_of_shape(frame, pattern, place);
    case Kind::value:
      return against(TokenKind::equal, pattern.low);
    case Kind::range:
      return both(
          frame, against(TokenKind::greater_equal, pattern.low),
          against(pattern.syntax[0].token().kind == TokenKind::dot_dot ? TokenKind::less
                                                                       : TokenKind::less_equal,
                  pattern.high));
    case Kind::either:
      return test_of_either(frame, pattern, place);
    case Kind::error:
      return frame.add(Form::error, bool_type, frame.span_of(place));
    case Kind::any:
      break;
  }
  return {};
}

void bind_place(Frame& frame, const Pattern& pattern, ExpressionId place, Binder binder,
                Expressions& statements) {
  if (has_name(pattern)) {
    bind_name(frame, pattern, frame.clone(place), binder, statements);
  }
  const bool is_sound = pattern.kind == Kind::shape && frame.type_of(place) == pattern.type;
  for (uint32_t index = 0; index < pattern.parts.size(); ++index) {
    if (binds(pattern.parts[index])) {
      bind_place(
          frame, pattern.parts[index],
          is_sound ? part_of(frame, pattern, place, index) : frame.failed(frame.span_of(place)),
          binder, statements);
    }
  }
}

void bind_value(Frame& frame, const Pattern& pattern, ExpressionId value, Binder binder,
                Expressions& statements) {
  if (has_name(pattern)) {
    bind_name(frame, pattern, value, binder, statements);
    return;
  }
  const LocalId whole = frame.hold(value, statements);
  bind_place(frame, pattern, frame.read(whole, frame.span_of(value)), binder, statements);
}

}  // namespace apsis::lang
