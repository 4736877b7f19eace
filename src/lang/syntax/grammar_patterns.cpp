#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

void constant(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool is_negative = parser.accept(minus);
  if (!parser.at(integer) && !parser.at(real) && (is_negative || !parser.at(character))) {
    parser.expected("a number");
    parser.abandon(start);
    return;
  }
  parser.leaf(NodeKind::literal);
  if (is_negative) {
    parser.finish(start, NodeKind::unary);
  }
}

void value_pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.at(open_quote)) {
    plain_string(parser, "a pattern");
  } else if (is_keyword(parser.kind())) {
    parser.leaf(NodeKind::literal);
  } else {
    constant(parser);
    if (parser.at(dot_dot) || parser.at(dot_dot_equal)) {
      const uint32_t dots = parser.take();
      constant(parser);
      parser.finish(start, NodeKind::range, dots);
    }
  }
  parser.finish(start, NodeKind::value_pattern);
}

void field_pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool is_labelled = parser.at(name) && parser.peek(1).kind == colon;
  if (is_labelled) {
    parser.take();
    parser.take();
  }
  pattern(parser);
  parser.finish(start, NodeKind::field_pattern);
  parser.flag(NodeFlag::labelled, is_labelled);
}

void variant_pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.absent();
  const bool has_path = !parser.accept(dot);
  while (has_path && parser.at(name) && parser.peek(1).kind == dot && !parser.peek(1).starts_line) {
    const uint32_t part = parser.take();
    parser.empty_list();
    parser.finish(start, NodeKind::named_type, part);
    parser.take();
  }
  if (!parser.expect_name("the name of a variant")) {
    parser.abandon(start);
    return;
  }
  const uint32_t variant = parser.take();
  const Parser::Mark fields = parser.mark();
  const bool is_bracketed = parser.on_line(open_round);
  if (is_bracketed) {
    parser.comma_list(&field_pattern);
  }
  parser.finish(fields, NodeKind::list);
  parser.finish(start, NodeKind::variant_pattern, variant);
  parser.flag(NodeFlag::bracketed, is_bracketed);
}

void name_pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const bool is_lent = parser.accept(word_mut);
  if (!parser.expect_name("a name or a pattern")) {
    parser.abandon(start);
    return;
  }
  parser.finish(start, NodeKind::name_pattern, parser.take());
  parser.flag(NodeFlag::mut, is_lent);
}

void tuple_pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.comma_list(&pattern) || parser.mark().stack == start.stack) {
    parser.finish(start, NodeKind::tuple_pattern);
  }
}

void single_pattern(Parser& parser) {
  const Token& second = parser.peek(1);
  switch (parser.kind()) {
    case integer:
    case real:
    case character:
    case minus:
    case open_quote:
    case word_true:
    case word_false:
    case word_none:
      value_pattern(parser);
      break;
    case open_round:
      tuple_pattern(parser);
      break;
    case dot:
      variant_pattern(parser);
      break;
    case word_else:
    case dot_dot:
      parser.missing("a pattern", "`_` matches anything");
      break;
    default:
      if (!parser.at(name) || second.starts_line ||
          (second.kind != dot && second.kind != open_round)) {
        name_pattern(parser);
        break;
      }
      if (second.kind == open_round) {
        parser.complain(parser.peek(), "a variant in a pattern starts with `.`",
                        fmt::format("write `.{}(...)`", parser.text(parser.peek())));
      }
      variant_pattern(parser);
  }
}

}  // namespace

void pattern(Parser& parser) {
  const Parser::Mark start = parser.mark();
  single_pattern(parser);
  if (parser.at(bar)) {
    while (parser.accept(bar)) {
      single_pattern(parser);
    }
    parser.finish(start, NodeKind::either_pattern);
  }
}

}  // namespace apsis::lang::grammar
