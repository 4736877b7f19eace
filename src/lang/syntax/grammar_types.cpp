#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

/// In tokens. It bounds how far the parser looks ahead.
constexpr size_t longest_type_arguments = 256;

bool accept_closing_angle(Parser& parser) {
  if (parser.at(shift_right) || parser.at(greater_equal)) {
    parser.take_part(greater, parser.at(shift_right) ? greater : assign);
    return true;
  }
  return parser.accept(greater);
}

void angle_list(Parser& parser, const Parser::Rule& item) {
  const Parser::Mark start = parser.mark();
  parser.take();
  while (true) {
    item(parser);
    const bool has_comma = parser.accept(comma);
    if (accept_closing_angle(parser)) {
      break;
    }
    if (!has_comma) {
      parser.expected("`,` or `>`");
      break;
    }
  }
  parser.finish(start, NodeKind::list);
}

void generic(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (!parser.expect_name("the name of a type parameter")) {
    parser.abandon(start);
    return;
  }
  parser.take();
  bounds(parser);
  parser.finish(start, NodeKind::generic);
}

void named_type(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.absent();
  while (true) {
    const uint32_t last_name = parser.take();
    if (parser.on_line(less)) {
      type_arguments(parser);
    } else {
      parser.empty_list();
    }
    parser.finish(start, NodeKind::named_type, last_name);
    if (!parser.on_line(dot)) {
      return;
    }
    parser.take();
    if (!parser.expect_name("the name of a type")) {
      parser.abandon(start);
      return;
    }
  }
}

void square_type(Parser& parser) {
  const Parser::Mark start = parser.mark();
  const Token opener = parser.peek();
  const Scoped inside(parser.lines, Parser::Lines::ignored);
  parser.take();
  type(parser);
  const bool is_map = parser.accept(colon);
  if (is_map) {
    type(parser);
  }
  parser.close(opener);
  parser.finish(start, is_map ? NodeKind::map_type : NodeKind::array_type);
}

void round_type(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.comma_list(&type) || parser.mark().stack == start.stack) {
    parser.finish(start, NodeKind::tuple_type);
  }
}

void function_type(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.take();
  if (!parser.at(open_round)) {
    parser.expected("`(`", "a function's type is written like `fn(int) -> int`");
    parser.abandon(start);
    return;
  }
  const Parser::Mark list = parser.mark();
  parser.comma_list([](Parser& inner) {
    const bool is_lent = inner.accept(word_mut);
    type(inner);
    inner.flag(NodeFlag::mut, is_lent);
  });
  parser.finish(list, NodeKind::list);
  if (parser.accept(arrow)) {
    type(parser);
  } else {
    parser.absent();
  }
  parser.finish(start, NodeKind::function_type);
}

void plain_type(Parser& parser) {
  switch (parser.kind()) {
    case name:
      named_type(parser);
      break;
    case open_square:
      square_type(parser);
      break;
    case open_round:
      round_type(parser);
      break;
    case word_fn:
      function_type(parser);
      break;
    default:
      parser.missing("a type", parser.at(word_mut) ? "only a parameter can be lent" : "");
  }
}

}  // namespace

void type(Parser& parser) {
  const Parser::Mark start = parser.mark();
  parser.nested([&] { plain_type(parser); });
  while (parser.on_line(question) || parser.on_line(question_question)) {
    if (parser.at(question)) {
      parser.take();
    } else {
      parser.take_part(question, question);
    }
    parser.finish(start, NodeKind::optional_type);
  }
  if (parser.on_line(open_square)) {
    parser.fail(parser.peek(), "a type cannot be followed by `[`",
                "an array's type is written like `[int]`, and a generic one like `Set<int>`");
    parser.skip();
    parser.abandon(start);
  }
}

void type_after_colon(Parser& parser) {
  if (!parser.accept(colon)) {
    parser.missing("`:` and a type", "the name comes first, like `count: int`");
  } else if (parser.at_break()) {
    parser.missing("a type");
  } else {
    type(parser);
  }
}

void bounds(Parser& parser) {
  if (parser.accept(colon)) {
    do {
      type(parser);
    } while (parser.accept(plus));
  }
}

void optional_generics(Parser& parser) {
  if (parser.on_line(less)) {
    angle_list(parser, &generic);
  } else {
    parser.empty_list();
  }
}

void type_arguments(Parser& parser) {
  angle_list(parser, &type);
}

bool at_type_arguments(const Parser& parser) {
  if (!parser.at(less) || parser.previous().kind != name ||
      parser.previous().end != parser.peek().begin) {
    return false;
  }
  int angles = 0;
  int brackets = 0;
  for (size_t ahead = 0; ahead < longest_type_arguments && brackets >= 0; ++ahead) {
    switch (parser.peek(ahead).kind) {
      case less:
        ++angles;
        break;
      case greater:
        --angles;
        break;
      case shift_right:
        angles -= 2;
        break;
      case open_round:
      case open_square:
        ++brackets;
        break;
      case close_round:
      case close_square:
        --brackets;
        break;
      case name:
      case dot:
      case comma:
      case colon:
      case question:
      case question_question:
      case word_fn:
      case word_mut:
      case arrow:
        break;
      default:
        return false;
    }
    if (angles <= 0) {
      const Token& after = parser.peek(ahead + 1);
      return angles == 0 && brackets == 0 && !after.starts_line &&
             (after.kind == open_round || after.kind == dot);
    }
  }
  return false;
}

}  // namespace apsis::lang::grammar
