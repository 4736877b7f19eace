#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

/// How tightly an operator binds, from loose to tight.
enum class Level : uint8_t {
  none,
  either,
  both,
  negation,
  comparison,
  range,
  fallback,
  bit_or,
  bit_xor,
  bit_and,
  shift,
  sum,
  product,
  prefix,
};

Level above(Level level) {
  return static_cast<Level>(static_cast<int>(level) + 1);
}

Level level_of(TokenKind kind) {
  switch (kind) {
    case word_or:
      return Level::either;
    case word_and:
      return Level::both;
    case equal:
    case not_equal:
    case less:
    case less_equal:
    case greater:
    case greater_equal:
    case word_in:
      return Level::comparison;
    case dot_dot:
    case dot_dot_equal:
      return Level::range;
    case question_question:
      return Level::fallback;
    case bar:
      return Level::bit_or;
    case caret:
      return Level::bit_xor;
    case ampersand:
      return Level::bit_and;
    case shift_left:
    case shift_right:
      return Level::shift;
    case plus:
    case minus:
    case wrapping_plus:
    case wrapping_minus:
      return Level::sum;
    case star:
    case slash:
    case percent:
    case wrapping_star:
      return Level::product;
    default:
      return Level::none;
  }
}

/// Turns an operator of another language into ours.
void mend_operator(Parser& parser) {
  const auto mend = [&](size_t count, TokenKind meant, std::string_view spelling) {
    parser.join(count, meant);
    parser.complain(parser.peek(), fmt::format("there is no `{}`", parser.text(parser.peek())),
                    fmt::format("write `{}`", spelling));
  };
  if (parser.at(ampersand_ampersand)) {
    mend(1, word_and, "and");
  } else if (parser.at_pair(bar, bar) && !parser.at_break()) {
    mend(2, word_or, "or");
  } else if (parser.at_pair(equal, assign)) {
    mend(2, equal, "==");
  } else if (parser.at_pair(not_equal, assign) || parser.at_pair(tilde, assign)) {
    mend(2, not_equal, "!=");
  } else if (parser.at_pair(dot_dot, dot) || parser.at_pair(dot_dot, less)) {
    mend(2, dot_dot, "a..b` to leave `b` out, or `a..=b");
  } else if (parser.on_line(word_not) && parser.peek(1).kind == word_in) {
    mend(2, word_in, "not (item in items)");
  }
}

/// Whether `++` or `--` follows an operand, where `a--b` is a subtraction.
bool at_increment(const Parser& parser) {
  const Token& after = parser.peek(2);
  return parser.at_pair(plus, plus) ||
         (parser.at_pair(minus, minus) &&
          (after.starts_line || is_closer(after.kind) || after.kind == semicolon));
}

void refuse_increment(Parser& parser, const Parser::Mark& start) {
  const char sign = parser.at(plus) ? '+' : '-';
  parser.join(2, invalid);
  parser.fail(parser.peek(), fmt::format("there is no `{0}{0}`", sign),
              fmt::format("write `x {}= 1`", sign));
  parser.take();
  parser.abandon(start);
}

/// That of the operator that carries the expression on.
Level next_level(Parser& parser) {
  mend_operator(parser);
  const Level level = level_of(parser.kind());
  const bool may_lead = level <= Level::both || level == Level::fallback;
  if ((parser.at_break() && !may_lead) || at_compound_assignment(parser)) {
    return Level::none;
  }
  return level;
}

void operation(Parser& parser, Level loosest, bool is_subscript = false);

void operand(Parser& parser, Level loosest) {
  const Parser::Mark start = parser.mark();
  const bool starts_item = &parser.peek() == &parser.item_start();
  if (parser.at_pair(plus, plus) || (starts_item && parser.at_pair(minus, minus))) {
    refuse_increment(parser, start);
    return;
  }
  Level level = Level::prefix;
  if (parser.at(bang)) {
    parser.complain(parser.peek(), "there is no `!`", "write `not`");
    parser.join(1, word_not);
  } else if (parser.at(word_not) && loosest > Level::negation) {
    parser.complain(parser.peek(), "`not` binds more loosely than the operator before it",
                    "put it in brackets: `(not x)`");
  } else if (parser.at(word_not)) {
    level = Level::negation;
  } else if (!parser.at(minus) && !parser.at(tilde) && !parser.at(word_try)) {
    postfix(parser);
    return;
  }
  parser.take();
  operation(parser, level);
  parser.finish(start, NodeKind::unary);
}

void range_end(Parser& parser, const Parser::Mark& start, bool is_subscript) {
  const bool may_be_open = is_subscript && parser.at(dot_dot);
  const uint32_t dots = parser.take();
  if (may_be_open && parser.at(close_square)) {
    parser.absent();
  } else if (parser.at(open_curly) || is_closer(parser.kind())) {
    parser.missing("the end of the range");
  } else {
    operation(parser, above(Level::range));
  }
  parser.finish(start, NodeKind::range, dots);
}

void chain(Parser& parser, Level loosest, bool is_subscript) {
  const Parser::Mark start = parser.mark();
  operand(parser, loosest);
  Level last = Level::none;
  for (Level level = next_level(parser); level >= loosest; level = next_level(parser)) {
    if (at_increment(parser)) {
      refuse_increment(parser, start);
      return;
    }
    const bool is_chained = level == last && (level == Level::comparison || level == Level::range);
    if (is_chained && level == Level::range) {
      parser.fail(parser.peek(), "a range has only two ends");
    } else if (is_chained) {
      parser.fail(parser.peek(), "comparisons cannot be chained",
                  "write `a < b and b < c`; a generic call has no spaces: `f<int>(x)`");
    }
    if (level == Level::range) {
      range_end(parser, start, is_subscript);
    } else {
      const uint32_t sign = parser.take();
      operation(parser, level == Level::fallback ? level : above(level));
      parser.finish(start, NodeKind::binary, sign);
    }
    if (is_chained) {
      parser.abandon(start);
    }
    last = level;
  }
}

void operation(Parser& parser, Level loosest, bool is_subscript) {
  parser.nested([&] { chain(parser, loosest, is_subscript); });
}

}  // namespace

bool at_compound_assignment(const Parser& parser) {
  return level_of(parser.kind()) >= Level::fallback && parser.at_pair(parser.kind(), assign);
}

void expression(Parser& parser) {
  operation(parser, Level::either);
}

void subscript(Parser& parser) {
  if (parser.at(dot_dot) || parser.at(dot_dot_equal)) {
    const Parser::Mark start = parser.mark();
    parser.absent();
    range_end(parser, start, true);
  } else {
    operation(parser, Level::either, true);
  }
}

}  // namespace apsis::lang::grammar
