#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

void attribute(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  if (!parser.expect_name("the name of an attribute")) {
    parser.abandon(start);
    return;
  }
  const uint32_t word = parser.take();
  if (parser.at(open_round) && parser.previous().end == parser.peek().begin) {
    parser.comma_list(&argument);
  }
  parser.finish(start, NodeKind::attribute, word);
}

void optional_default(Parser& parser) {
  if (parser.accept(assign)) {
    expression(parser);
  } else {
    parser.absent();
  }
}

void parameter(Parser& parser, bool is_of_closure) {
  const Parser::Mark start = parser.mark();
  const Token first = parser.peek();
  bool is_lent = parser.peek(1).kind != colon && parser.accept(word_mut);
  if (is_of_closure && parser.at(open_round)) {
    parser.expected("a parameter", "take the tuple whole, and then write `let (a, b) = pair`");
  }
  if (!parser.expect_name("a parameter")) {
    parser.abandon(start);
    return;
  }
  const bool needs_type = !is_of_closure && !parser.at_word("self");
  if (is_lent && needs_type) {
    parser.complain(first, "`mut` goes before a parameter's type",
                    fmt::format("write `{}: mut Type`", parser.text(parser.peek())));
  }
  const uint32_t word = parser.take();
  if (!is_of_closure && !needs_type && parser.at(colon)) {
    parser.fail(parser.peek(), "`self` takes no type", "write `self` or `mut self`");
  }
  if ((is_of_closure || needs_type) && parser.accept(colon)) {
    is_lent = parser.accept(word_mut) || is_lent;
    type(parser);
  } else if (needs_type) {
    type_after_colon(parser);
  } else {
    parser.absent();
  }
  if (needs_type) {
    optional_default(parser);
  } else {
    parser.absent();
  }
  parser.finish(start, NodeKind::parameter, word);
  parser.flag(NodeFlag::mut, is_lent);
}

bool at_foreign_function(const Parser& parser) {
  return parser.peek(1).kind == name && !parser.peek(1).starts_line &&
         (parser.at_word("function") || parser.at_word("func") || parser.at_word("def") ||
          parser.at_word("fun"));
}

/// Goes past `fn` or `operator`, and gives whether the name or sign is next.
bool reach_function_name(Parser& parser) {
  if (parser.accept_word("operator")) {
    const bool is_allowed = parser.kind() >= plus && parser.kind() <= percent;
    if (!is_allowed) {
      parser.expected("one of `+ - * / %`", "`==` comes from `Equal`, and `<` from `Ordered`");
    }
    return is_allowed;
  }
  if (at_foreign_function(parser)) {
    parser.complain(parser.peek(), "a function is declared with `fn`",
                    fmt::format("write `fn {}`", parser.text(parser.peek(1))));
    parser.join(1, word_fn);
  }
  return parser.expect(word_fn, "`fn`") && parser.expect_name("the function's name");
}

/// Gives whether it is lent.
bool optional_result(Parser& parser) {
  if (parser.at(colon) && !parser.peek(1).starts_line) {
    parser.complain(parser.peek(), "a function's result follows `->`", "write `fn f() -> int`");
    parser.join(1, arrow);
  }
  if (!parser.accept(arrow)) {
    parser.absent();
    return false;
  }
  const bool is_lent = parser.accept(word_mut);
  type(parser);
  return is_lent;
}

void field(Parser& parser, const Prefix& before) {
  if ((parser.at(word_let) || parser.at(word_var)) && parser.peek(1).kind == name) {
    parser.complain(parser.peek(), "a field is declared by its name alone", "write `name: Type`");
    parser.take();
  }
  if (!parser.expect_name("a field or a method")) {
    parser.abandon(before.start);
    return;
  }
  const uint32_t word = parser.take();
  type_after_colon(parser);
  optional_default(parser);
  parser.finish(before.start, NodeKind::field, word);
  parser.flag(NodeFlag::pub, before.pub.has_value());
}

void variant_field(Parser& parser) {
  const Prefix before = prefix(parser);
  refuse_pub(parser, before, "a variant is as public as its enum");
  if (parser.peek(1).kind == colon && !parser.at(open_square)) {
    field(parser, before);
    return;
  }
  const uint32_t first = parser.mark().token;
  type(parser);
  parser.absent();
  parser.finish(before.start, NodeKind::field, first);
  parser.flag(NodeFlag::unnamed);
}

void variant(Parser& parser, const Prefix& before) {
  refuse_pub(parser, before, "a variant is as public as its enum");
  if (!parser.expect_name("a variant or a method")) {
    parser.abandon(before.start);
    return;
  }
  const uint32_t word = parser.take();
  const Parser::Mark fields = parser.mark();
  if (parser.on_line(open_round)) {
    parser.comma_list(&variant_field);
  } else if (parser.on_line(assign)) {
    parser.fail(parser.peek(), "a variant cannot be given a number",
                "`int(value)` gives its index; for other numbers, write a method with a `match`");
  } else if (parser.on_line(open_curly)) {
    parser.fail(parser.peek(), "a variant's fields go in round brackets",
                "write `Move(x: int, y: int)`");
  }
  parser.finish(fields, NodeKind::list);
  parser.finish(before.start, NodeKind::variant, word);
}

/// Parses a method if one is next, and otherwise `other`.
void member(Parser& parser, void (*other)(Parser&, const Prefix&)) {
  const Prefix before = prefix(parser);
  if (parser.at_word("operator") && parser.peek(1).kind >= plus) {
    parser.fail(parser.peek(), "an operator is declared outside its type",
                "write `operator +(a: T, b: T) -> T { }` at the top of the file");
    parser.abandon(before.start);
  } else if (at_function(parser)) {
    function(parser, before);
  } else {
    other(parser, before);
  }
}

}  // namespace

Prefix prefix(Parser& parser) {
  Prefix before{parser.mark(), {}};
  while (parser.at(at)) {
    attribute(parser);
  }
  parser.finish(before.start, NodeKind::list);
  if (parser.at(word_pub) && parser.peek(1).kind != colon) {
    before.pub = parser.peek();
    parser.take();
  }
  return before;
}

void refuse_pub(Parser& parser, const Prefix& before, std::string_view help) {
  if (before.pub) {
    parser.complain(*before.pub, "`pub` has no meaning here", help);
  }
}

bool at_function(const Parser& parser) {
  const TokenKind second = parser.peek(1).kind;
  return ((parser.at(word_fn) || parser.at(word_unsafe)) && second != colon) ||
         (parser.at_word("extern") && (second == word_fn || second == word_unsafe)) ||
         at_foreign_function(parser);
}

void function(Parser& parser, const Prefix& before) {
  bool is_unsafe = parser.accept(word_unsafe);
  const bool is_external = parser.accept_word("extern");
  is_unsafe = is_unsafe || parser.accept(word_unsafe);
  if (!reach_function_name(parser)) {
    parser.abandon(before.start);
    return;
  }
  const uint32_t word = parser.take();
  optional_generics(parser);
  const Parser::Mark parameters = parser.mark();
  if (parser.at(open_round)) {
    parser.comma_list([](Parser& inner) { parameter(inner, false); });
  } else {
    parser.missing("`(`");
  }
  parser.finish(parameters, NodeKind::list);
  const bool is_lent = optional_result(parser);
  const bool has_ended =
      parser.at_break() || parser.at(close_curly) || parser.at(comma) || parser.at(semicolon);
  if (parser.at(open_curly) || !has_ended) {
    block(parser);
  } else if (parser.is_recovering()) {
    parser.missing("`{`");
  } else {
    parser.absent();
  }
  parser.finish(before.start, NodeKind::function, word);
  parser.flag(NodeFlag::pub, before.pub.has_value());
  parser.flag(NodeFlag::mut, is_lent);
  parser.flag(NodeFlag::external, is_external);
  parser.flag(NodeFlag::unsafe, is_unsafe);
}

void closure_parameter(Parser& parser) {
  parameter(parser, true);
}

void method(Parser& parser) {
  member(parser, [](Parser& inner, const Prefix& before) {
    inner.expected("a method", "only `fn` declarations go here");
    inner.abandon(before.start);
  });
}

void struct_member(Parser& parser) {
  member(parser, field);
}

void enum_member(Parser& parser) {
  member(parser, variant);
}

}  // namespace apsis::lang::grammar
