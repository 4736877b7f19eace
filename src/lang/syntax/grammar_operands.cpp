#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;
using Lines = Parser::Lines;

void insert(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const Token opener = parser.peek();
  const Scoped inside(parser.lines, Lines::ignored);
  uint32_t token = parser.take();
  if (parser.at(close_insert) || parser.at(colon)) {
    parser.missing("an expression",
                   R"(the value goes inside, like "{x}"; for a brace in the text, write `\{`)");
  } else {
    expression(parser);
  }
  if (parser.at(colon) && parser.peek(1).kind == insert_format) {
    parser.take();
    token = parser.take();
  }
  parser.close(opener);
  parser.finish(start, NodeKind::string_insert, token);
}

/// `plain` names what the string is, if it may not have inserts.
void string(Parser& parser, std::string_view plain) {
  const Parser::Mark start = parser.mark();
  parser.take();
  bool is_valid = true;
  while (!parser.accept(close_quote)) {
    if (parser.at(text)) {
      parser.leaf(NodeKind::string_text);
    } else if (parser.at(open_insert) && plain.empty()) {
      insert(parser);
    } else {
      if (parser.at(open_insert)) {
        parser.fail(parser.peek(), fmt::format("{} cannot have a value inserted", plain),
                    "for a brace in the text, write `\\{`");
      }
      parser.skip();
      is_valid = false;
    }
  }
  if (is_valid) {
    parser.finish(start, NodeKind::string);
  } else {
    parser.abandon(start);
  }
}

void round(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool has_comma = parser.comma_list(&expression);
  const bool is_tuple = has_comma || parser.mark().stack == start.stack;
  parser.finish(start, is_tuple ? NodeKind::tuple : NodeKind::bracketed);
}

void square(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.peek(1).kind == colon && parser.peek(2).kind == close_square) {
    const Token opener = parser.peek();
    parser.take();
    parser.take();
    parser.close(opener);
    parser.finish(start, NodeKind::map);
    return;
  }
  bool is_map = false;
  parser.comma_list([&](Parser& inner) {
    const bool is_first = inner.mark().stack == start.stack;
    expression(inner);
    is_map = is_map || (is_first && inner.at(colon));
    if (is_map && inner.accept(colon)) {
      expression(inner);
    } else if (is_map) {
      inner.missing("`:` and a value");
    }
  });
  parser.finish(start, is_map ? NodeKind::map : NodeKind::array);
}

void closure(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  while (!parser.at(bar)) {
    closure_parameter(parser);
    if (!parser.accept(comma)) {
      break;
    }
  }
  if (!parser.expect(bar, "`,` or `|`")) {
    parser.abandon(start);
    return;
  }
  parser.finish(start, NodeKind::list);
  if (parser.accept(arrow)) {
    type(parser);
    block(parser);
  } else {
    parser.absent();
    expression(parser);
    if (!parser.at_break() && (parser.at(assign) || at_compound_assignment(parser))) {
      parser.fail(parser.peek(), "an assignment in a closure needs braces",
                  "write `|mut x| { x += 1 }`");
    }
  }
  parser.finish(start, NodeKind::closure);
}

void jump(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool is_return = parser.at(word_return);
  parser.take();
  const bool has_value = is_return && !parser.at_break() && !is_closer(parser.kind()) &&
                         !parser.at(comma) && !parser.at(semicolon);
  const bool is_lent = has_value && parser.accept(word_mut);
  if (has_value) {
    expression(parser);
  } else {
    parser.absent();
  }
  parser.finish(start, NodeKind::jump);
  parser.flag(NodeFlag::mut, is_lent);
}

void dot_name(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.at_pair(dot, integer)) {
    parser.fail(parser.peek(), "a number needs a digit before its point", "write it like `0.5`");
  }
  parser.take();
  if (parser.expect_name("the name of a variant")) {
    parser.finish(start, NodeKind::dot_name, parser.take());
  } else {
    parser.abandon(start);
  }
}

std::string_view help_for_operand(const Parser& parser) {
  if (parser.at(word_mut)) {
    return "`mut` lends a place to a call, a `for` or an `if let`; a variable is a `var`";
  }
  if (parser.at(word_fn)) {
    return "functions are declared at the top of a file; a closure is `|x| x + 1`";
  }
  const bool is_operator = parser.kind() >= plus && parser.kind() <= greater_equal;
  return is_operator && parser.at_break() && &parser.peek() == &parser.item_start()
             ? "to carry on a line, put the operator at its end"
             : "";
}

void primary(Parser& parser) {
  switch (parser.kind()) {
    case name:
      parser.leaf(NodeKind::name);
      break;
    case integer:
    case real:
    case character:
    case word_true:
    case word_false:
    case word_none:
      parser.leaf(NodeKind::literal);
      break;
    case open_quote:
      string(parser, {});
      break;
    case open_round:
      round(parser);
      break;
    case open_square:
      square(parser);
      break;
    case open_curly:
    case word_unsafe:
      block(parser);
      break;
    case dot:
      dot_name(parser);
      break;
    case bar:
      closure(parser);
      break;
    case word_if:
      if_else(parser);
      break;
    case word_match:
      match(parser);
      break;
    case word_return:
    case word_break:
    case word_continue:
      jump(parser);
      break;
    default:
      parser.missing("an expression", help_for_operand(parser));
      break;
  }
}

void member(Parser& parser, const Parser::Mark& start) {
  const NodeKind kind = parser.at(question_dot) ? NodeKind::optional_member : NodeKind::member;
  if (parser.at(colon_colon) || parser.at(arrow)) {
    parser.complain(parser.peek(), fmt::format("there is no `{}` here", parser.text(parser.peek())),
                    "write `.`, as in `Order.Hold`, `ship.fuel` or `Set<int>.new()`");
    parser.join(1, dot);
  }
  parser.take();
  if (!parser.at_break() && (parser.at(integer) || parser.expect_name("a field or method"))) {
    parser.finish(start, kind, parser.take());
  } else {
    parser.expected("a field or method",
                    parser.at_break() ? "to carry on a chain, start the next line with `.`" : "");
    parser.abandon(start);
  }
}

void index(Parser& parser, const Parser::Mark& start) {
  const Token opener = parser.peek();
  const Scoped inside(parser.lines, Lines::ignored);
  parser.take();
  subscript(parser);
  if (parser.at(colon)) {
    parser.expected("`]`", "a slice is written like `items[a..b]`");
  }
  parser.close(opener);
  parser.finish(start, NodeKind::index);
}

bool at_member(const Parser& parser, bool may_chain) {
  if (parser.at(dot)) {
    return may_chain || !parser.at_break();
  }
  return parser.at(question_dot) || parser.on_line(colon_colon) ||
         (parser.at_pair(arrow, name) && parser.previous().end == parser.peek().begin);
}

}  // namespace

void postfix(Parser& parser) {
  const Parser::Mark start = parser.mark();
  // After a statement in braces, `.Name` on the next line is the value of the block round it.
  const bool is_statement_in_braces =
      &parser.peek() == &parser.item_start() && (parser.at(word_if) || parser.at(word_match) ||
                                                 parser.at(open_curly) || parser.at(word_unsafe));
  const bool may_chain = !is_statement_in_braces && parser.lines != Lines::end_arms;
  const bool ends_openly =
      parser.at(bar) || parser.at(word_return) || parser.at(word_break) || parser.at(word_continue);
  primary(parser);
  while (!ends_openly && !parser.last().is(NodeKind::error)) {
    if (parser.on_line(open_round)) {
      parser.comma_list(&argument);
      parser.finish(start, NodeKind::call);
    } else if (at_member(parser, may_chain)) {
      member(parser, start);
    } else if (parser.on_line(open_square)) {
      index(parser, start);
    } else if (at_type_arguments(parser)) {
      type_arguments(parser);
      parser.finish(start, NodeKind::instance);
    } else {
      return;
    }
  }
}

void argument(Parser& parser) {
  const Parser::Mark start = parser.mark();
  bool is_labelled = parser.peek(1).kind == colon && (parser.at(name) || is_keyword(parser.kind()));
  if (parser.at(name) && parser.peek(1).kind == assign) {
    parser.complain(parser.peek(1), "a named argument takes `:`",
                    fmt::format("write `{}: value`", parser.text(parser.peek())));
    is_labelled = true;
  }
  if (is_labelled) {
    parser.expect_name("a label");
    parser.take();
    parser.take();
  }
  const bool is_lent = parser.accept(word_mut);
  expression(parser);
  parser.finish(start, NodeKind::argument);
  parser.flag(NodeFlag::labelled, is_labelled);
  parser.flag(NodeFlag::mut, is_lent);
}

void plain_string(Parser& parser, std::string_view what) {
  if (parser.at(open_quote)) {
    string(parser, what);
  } else {
    parser.missing(fmt::format("{} in quotes", what));
  }
}

}  // namespace apsis::lang::grammar
