#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

/// An expression that stops in the middle of its line is not what was meant, so it is not checked.
void abandon_if_cut_short(Parser& parser, const Parser::Mark& start) {
  if (!parser.at_break() && !is_closer(parser.kind()) && !parser.at(semicolon) &&
      !parser.at(comma)) {
    parser.expected("a new line", parser.at(colon)
                                      ? "declare a variable with `let` or `var`; a map "
                                        "is written `[key: value]`"
                                      : "");
    parser.abandon(start);
  }
}

void variable(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.at(word_const)) {
    parser.complain(parser.peek(), "a `const` is declared outside functions",
                    "write `let`, or move it to the top of the file");
    parser.join(1, word_let);
  } else if (parser.peek(1).kind == word_mut && parser.peek(2).kind == name) {
    parser.complain(parser.peek(1), "a variable is not declared with `mut`",
                    fmt::format("write `var {}`", parser.text(parser.peek(2))));
    parser.join(2, word_var);
  }
  parser.take();
  pattern(parser);
  if (parser.at(colon)) {
    type_after_colon(parser);
  } else {
    parser.absent();
  }
  const Parser::Mark value = parser.mark();
  value_after_assign(parser);
  abandon_if_cut_short(parser, value);
  parser.finish(start, NodeKind::variable);
}

void single_condition(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.at(word_var)) {
    parser.complain(parser.peek(), "a condition binds with `let`",
                    "write `let name`, or `let mut name` to change the value in place");
  } else if (!parser.at(word_let)) {
    expression(parser);
    return;
  }
  parser.take_as(word_let);
  pattern(parser);
  value_after_assign(parser);
  parser.finish(start, NodeKind::condition_let);
}

void condition(Parser& parser) {
  const Parser::Mark start = parser.mark();
  single_condition(parser);
  if (parser.at(comma)) {
    while (parser.accept(comma)) {
      single_condition(parser);
    }
    parser.finish(start, NodeKind::conditions);
  }
  // What was read is only a part of what was meant.
  if (!parser.at(open_curly)) {
    parser.expected("`{`");
    parser.abandon(start);
  }
}

void while_loop(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  condition(parser);
  block(parser);
  parser.finish(start, NodeKind::while_loop);
}

/// Whether the brackets that are next hold all of a loop's header, as in C.
bool at_bracketed_header(const Parser& parser) {
  const TokenKind third = parser.peek(2).kind;
  return parser.at(open_round) &&
         (parser.peek(1).kind == word_let || parser.peek(1).kind == word_var || third == assign ||
          third == word_in || (third == name && parser.peek(1).kind == name));
}

void for_loop(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  if (at_bracketed_header(parser) || parser.peek(1).kind == assign) {
    parser.fail(parser.peek(), "a `for` loop goes through a range or a collection",
                "write `for i in 0..count { }` or `for item in items { }`");
    parser.abandon(start);
    return;
  }
  pattern(parser);
  if (parser.accept(comma)) {
    pattern(parser);
  } else {
    parser.absent_before_last();
  }
  if (parser.accept(word_in)) {
    expression(parser);
  } else {
    parser.missing("`in`");
  }
  block(parser);
  parser.finish(start, NodeKind::for_loop);
}

void assignment_or_expression(Parser& parser) {
  const Parser::Mark start = parser.mark();
  expression(parser);
  const bool is_compound = at_compound_assignment(parser);
  if (parser.at_break() || (!is_compound && !parser.at(assign))) {
    return;
  }
  const bool is_valid = !parser.at(question_question);
  if (!is_valid) {
    parser.fail(parser.peek(), "there is no `?\?=`", "write `x = x ?? value`");
  }
  const uint32_t sign = parser.take();
  if (is_compound) {
    parser.take();
  }
  expression(parser);
  if (is_valid) {
    parser.finish(start, NodeKind::assignment, sign);
  } else {
    parser.abandon(start);
  }
}

void arm(Parser& parser) {
  const Parser::Mark start = parser.mark();
  pattern(parser);
  if (parser.accept(word_if)) {
    expression(parser);
  } else {
    parser.absent();
  }
  if (parser.accept(fat_arrow)) {
    const Scoped inside(parser.lines, Parser::Lines::end_arms);
    statement(parser);
  } else {
    parser.missing("`=>`", parser.at(comma) ? "join patterns with `|`" : "");
  }
  parser.finish(start, NodeKind::arm);
}

}  // namespace

void value_after_assign(Parser& parser) {
  if (parser.accept(assign)) {
    expression(parser);
  } else {
    parser.missing("`=` and a value");
  }
}

void statement(Parser& parser) {
  switch (parser.kind()) {
    case word_let:
    case word_var:
    case word_const:
      variable(parser);
      break;
    case word_while:
      parser.nested([&] { while_loop(parser); });
      break;
    case word_for:
      parser.nested([&] { for_loop(parser); });
      break;
    case word_enum:
    case word_impl:
    case word_pub:
    case word_struct:
    case word_trait:
    case word_use:
      parser.missing("a statement", "declarations go at the top of a file, outside functions");
      break;
    default: {
      const Parser::Mark start = parser.mark();
      assignment_or_expression(parser);
      abandon_if_cut_short(parser, start);
    }
  }
}

void block(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool is_unsafe = parser.accept(word_unsafe);
  if (!parser.find_curly()) {
    parser.abandon(start);
    return;
  }
  parser.curly_list(&statement, false);
  parser.finish(start, NodeKind::block);
  parser.flag(NodeFlag::unsafe, is_unsafe);
}

void if_else(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  condition(parser);
  block(parser);
  const bool is_foreign =
      !parser.at_break() && (parser.at_word("elif") || parser.at_word("elseif"));
  if (is_foreign) {
    parser.complain(parser.peek(), fmt::format("there is no `{}`", parser.text(parser.peek())),
                    "write `else if`");
    parser.join(1, word_if);
  }
  if (!is_foreign && !parser.accept(word_else)) {
    parser.absent();
  } else if (parser.at(word_if)) {
    parser.nested([&] { if_else(parser); });
  } else {
    block(parser);
  }
  parser.finish(start, NodeKind::if_else);
}

void match(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  expression(parser);
  if (!parser.find_curly()) {
    parser.abandon(start);
    return;
  }
  parser.curly_list(&arm, true);
  parser.finish(start, NodeKind::match);
}

}  // namespace apsis::lang::grammar
