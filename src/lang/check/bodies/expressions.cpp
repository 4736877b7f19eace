#include "lang/check/bodies/expressions.h"

#include <algorithm>

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

/// Constants that use each other add their depths together.
constexpr int deepest_recursion = deepest_nesting + 500;

ExpressionId check_effect(Frame& frame, Syntax syntax) {
  switch (syntax.kind()) {
    case NodeKind::assignment:
      return check_assignment(frame, syntax);
    case NodeKind::while_loop:
      return check_while(frame, syntax);
    case NodeKind::for_loop:
      return check_for(frame, syntax);
    case NodeKind::jump:
      return check_jump(frame, syntax);
    case NodeKind::variable:
      frame.error(syntax.span(), "a variable can only be declared right inside a block");
      break;
    default:
      break;
  }
  return frame.failed(syntax.span());
}

ExpressionId check_any(Frame& frame, Syntax syntax, TypeId hint) {
  const TypeId wanted = hint ? hint : unknown_type;
  switch (syntax.kind()) {
    case NodeKind::literal:
      return check_literal(frame, syntax, wanted);
    case NodeKind::string:
      return check_string(frame, syntax);
    case NodeKind::name:
    case NodeKind::dot_name:
    case NodeKind::member:
    case NodeKind::instance:
      return value_of(frame, resolve_path(frame, syntax, wanted), syntax, wanted);
    case NodeKind::optional_member:
      return check_optional_chain(frame, syntax, {});
    case NodeKind::array:
      return check_array(frame, syntax, wanted);
    case NodeKind::map:
      return check_map(frame, syntax, wanted);
    case NodeKind::tuple:
      return check_tuple(frame, syntax, wanted);
    case NodeKind::bracketed:
      return infer(frame, syntax[0], hint);
    case NodeKind::call:
      return check_call(frame, syntax, wanted);
    case NodeKind::index:
      return check_index(frame, syntax);
    case NodeKind::unary:
      return check_unary(frame, syntax, wanted);
    case NodeKind::binary:
      return check_binary(frame, syntax, wanted);
    case NodeKind::range:
      return check_range(frame, syntax);
    case NodeKind::closure:
      return check_closure(frame, syntax, wanted);
    case NodeKind::block:
      return check_block(frame, syntax, hint);
    case NodeKind::if_else:
      return check_if(frame, syntax, hint);
    case NodeKind::match:
      return check_match(frame, syntax, hint);
    default:
      return check_effect(frame, syntax);
  }
}

std::string advice_for_mismatch(Frame& frame, ExpressionId value, TypeId wanted) {
  const Context& context = frame.context;
  const Type& given = context[frame.type_of(value)];
  const std::string_view text = frame.text_of(value);
  const std::string_view shown =
      text.size() <= 30 && text.find('\n') == std::string_view::npos ? text : "...";
  if (given.is_number() && context[wanted].is_number()) {
    return fmt::format("convert it with `{}({})`", context.name(wanted), shown);
  }
  if (context.is(frame.type_of(value), context.program.option) && given.parts[0] == wanted) {
    return "it may be `none`: use `if let`, or give a value for that case with `??`";
  }
  if (context.is(frame.type_of(value), context.program.result) && given.parts[0] == wanted) {
    return "it may be an error: use `try`, `match` or `??`";
  }
  if (context.is(wanted, context.program.result) &&
      context[wanted].parts[0] == frame.type_of(value)) {
    return fmt::format("write `.Ok({})`", shown);
  }
  if (context[wanted].kind == TypeKind::array && context[wanted].parts[0] == frame.type_of(value)) {
    return "for an array of one, put it in `[]`; to add one item, use `push`";
  }
  if (given.kind == TypeKind::function && given.parts.back() == wanted) {
    return "it is a function: call it";
  }
  if (given.is_number() && wanted == bool_type) {
    return fmt::format("compare it, as in `{} != 0`", shown);
  }
  return given.is_number() && wanted == string_type ? fmt::format("write `\"{{{}}}\"`", shown) : "";
}

bool is_same(const Context& context, TypeId given, TypeId wanted) {
  return given == wanted || given == never_type || context.has_error(given) ||
         context.has_error(wanted) ||
         (context.has_unknown(wanted) && Bindings({}).match(context.program.types, given, wanted));
}

Freedom freedom_of_name(Frame& frame, Syntax name) {
  const Symbol* const symbol = frame.has_local(name.token_text())
                                   ? nullptr
                                   : frame.context.find(frame.scope, name.token_text());
  if (symbol != nullptr && symbol->kind == SymbolKind::constant) {
    if (const std::optional<Number> number = number_of(frame.context, FunctionId{symbol->id})) {
      return freedom_of(frame, number->literal);
    }
  }
  return symbol != nullptr && symbol->kind == SymbolKind::function &&
                 !frame.context.program[{symbol->id}].generics.empty()
             ? Freedom::closure
             : Freedom::fixed;
}

Freedom freedom_of_literal(TokenKind kind) {
  switch (kind) {
    case TokenKind::integer:
    case TokenKind::character:
      return Freedom::integer;
    case TokenKind::real:
      return Freedom::real;
    case TokenKind::word_none:
      return Freedom::shapeless;
    default:
      return Freedom::fixed;
  }
}

/// `first` should be the one that is likely to be smaller.
Freedom freedom_of_both(Frame& frame, Syntax first, Syntax second) {
  const Freedom freedom = freedom_of(frame, first);
  return freedom == Freedom::fixed ? freedom : std::min(freedom, freedom_of(frame, second));
}

Freedom freedom_of_binary(Frame& frame, Syntax syntax) {
  const TokenKind symbol = syntax.token().kind;
  if (symbol == TokenKind::shift_left || symbol == TokenKind::shift_right) {
    return freedom_of(frame, syntax[0]);
  }
  if (symbol < TokenKind::plus || symbol > TokenKind::caret) {
    return Freedom::fixed;
  }
  return freedom_of_both(frame, syntax[1], syntax[0]);
}

}  // namespace

ExpressionId infer(Frame& frame, Syntax syntax, TypeId hint) {
  if (frame.context.depth >= deepest_recursion) {
    frame.error(syntax.span(), "this is nested too deeply, with the constants that lead to it")
        .help("declare constants before those that use them, or write their types");
    return frame.failed(syntax.span());
  }
  ++frame.context.depth;
  const ExpressionId value = check_any(frame, syntax, hint);
  --frame.context.depth;
  return value;
}

ExpressionId expect(Frame& frame, Syntax syntax, TypeId type) {
  return coerce(frame, infer(frame, syntax, type), type);
}

bool fits(const Context& context, TypeId given, TypeId wanted) {
  return is_same(context, given, wanted) || (context.is(wanted, context.program.option) &&
                                             fits(context, given, context[wanted].parts[0]));
}

ExpressionId coerce(Frame& frame, ExpressionId value, TypeId type) {
  const Context& context = frame.context;
  if (is_same(context, frame.type_of(value), type)) {
    return value;
  }
  if (fits(context, frame.type_of(value), type)) {
    return frame.some(coerce(frame, value, context[type].parts[0]));
  }
  ExpressionId last = value;
  while (frame[last].form == Form::block && !frame[last].operands.empty()) {
    last = frame[last].operands.back();
  }
  const std::string found =
      frame.type_of(value) == Types::unit ? "no value" : "`" + frame.name_of_type(value) + "`";
  frame.error(frame.span_of(last), "expected `{}`, found {}", context.name(type), found)
      .help(advice_for_mismatch(frame, last, type));
  return frame.failed(frame.span_of(value));
}

void check_aside(Frame& frame, Syntax syntax) {
  infer(frame, syntax, error_type);
}

TypeId without_option(const Context& context, TypeId hint) {
  while (context.is(hint, context.program.option)) {
    hint = context[hint].parts[0];
  }
  return hint;
}

Freedom freedom_of(Frame& frame, Syntax syntax) {
  switch (syntax.kind()) {
    case NodeKind::literal:
      return freedom_of_literal(syntax.token().kind);
    case NodeKind::name:
      return freedom_of_name(frame, syntax);
    case NodeKind::binary:
      return freedom_of_binary(frame, syntax);
    case NodeKind::bracketed:
      return freedom_of(frame, syntax[0]);
    case NodeKind::unary:
      return syntax.token().kind == TokenKind::word_try ? Freedom::fixed
                                                        : freedom_of(frame, syntax[0]);
    case NodeKind::block:
      return syntax.size() == 1 ? freedom_of(frame, syntax[0]) : Freedom::fixed;
    case NodeKind::if_else:
      return syntax[2] ? freedom_of_both(frame, syntax[1], syntax[2]) : Freedom::fixed;
    case NodeKind::array:
    case NodeKind::map:
      return syntax.size() == 0 ? Freedom::shapeless : freedom_of(frame, syntax[0]);
    case NodeKind::tuple:
      return syntax.size() < 2 ? Freedom::fixed : freedom_of_both(frame, syntax[0], syntax[1]);
    case NodeKind::dot_name:
      return Freedom::shapeless;
    case NodeKind::call:
      return syntax[0].is(NodeKind::dot_name) ? Freedom::shapeless : Freedom::fixed;
    case NodeKind::closure:
      return Freedom::closure;
    default:
      return Freedom::fixed;
  }
}

TypeId common_type(Frame& frame, const Expressions& values) {
  const auto first = std::ranges::find_if(values, [&](auto each) { return !frame.diverges(each); });
  return first == values.end() ? never_type : frame.type_of(*first);
}

Expressions check_alike(Frame& frame, std::span<const Syntax> values, TypeId hint,
                        const std::function<ExpressionId(size_t, TypeId)>& check) {
  const Context& context = frame.context;
  std::vector<std::pair<Freedom, size_t>> order;
  order.reserve(values.size());
  for (size_t index = 0; index < values.size(); ++index) {
    order.emplace_back(hint ? freedom_of(frame, values[index]) : Freedom::fixed, index);
  }
  std::ranges::sort(order);
  Expressions results(values.size());
  TypeId common = never_type;
  for (const auto& [freedom, index] : order) {
    const bool follows_hint = !hint || common == never_type ||
                              (!context.has_unknown(hint) && fits(context, common, hint));
    results[index] = check(index, follows_hint ? hint : common);
    const TypeId type = frame.type_of(results[index]);
    const bool is_wanted = hint && type == hint && !fits(context, common, type);
    if (common == never_type || is_wanted ||
        (!fits(context, type, common) && fits(context, common, type))) {
      common = type;
    }
  }
  if (hint) {
    for (ExpressionId& result : results) {
      result = coerce(frame, result, common);
    }
  }
  return results;
}

void report_unclear_type(Frame& frame, Syntax syntax, std::string_view example) {
  frame.error(syntax.span(), "cannot infer the type of this")
      .help(fmt::format("say what it is, as in `{}`", example));
}

}  // namespace apsis::lang
