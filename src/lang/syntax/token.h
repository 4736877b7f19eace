#pragma once

#include <cstdint>

namespace apsis::lang {

enum class TokenKind : uint8_t {
  end_of_file,
  /// The lexer has reported it.
  invalid,
  name,
  integer,
  real,
  character,

  // A string is its quotes round runs of text and `{` expression `:format` `}`.
  open_quote,
  close_quote,
  text,
  open_insert,
  insert_format,
  close_insert,

  // Words that are never names. Others, such as `test` and `port`, count only where they begin a
  // declaration.
  word_and,
  word_break,
  word_const,
  word_continue,
  word_else,
  word_enum,
  word_false,
  word_fn,
  word_for,
  word_if,
  word_impl,
  word_in,
  word_let,
  word_match,
  word_mut,
  word_none,
  word_not,
  word_or,
  word_pub,
  word_return,
  word_struct,
  word_trait,
  word_true,
  word_try,
  word_unsafe,
  word_use,
  word_var,
  word_while,

  open_round,
  close_round,
  open_square,
  close_square,
  open_curly,
  close_curly,
  comma,
  colon,
  dot,
  at,
  question,
  question_dot,
  arrow,
  fat_arrow,
  assign,

  plus,
  minus,
  star,
  slash,
  percent,
  wrapping_plus,
  wrapping_minus,
  wrapping_star,
  ampersand,
  bar,
  caret,
  tilde,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  question_question,
  dot_dot,
  dot_dot_equal,

  // These are only ever errors: the habits of other languages, and a bracket that closes nothing.
  semicolon,
  bang,
  ampersand_ampersand,
  colon_colon,
  stray,
};

/// Spaces and comments lie in the gaps between tokens, so a file's tokens and text are lossless.
/// An empty bracket stands for one that is missing.
struct Token {
  TokenKind kind;
  bool starts_line;

  /// That of its line, in columns. For `text`, the bytes that its string takes off each line.
  uint16_t indentation;

  uint32_t begin;
  uint32_t end;
};

inline bool is_keyword(TokenKind kind) {
  return kind >= TokenKind::word_and && kind <= TokenKind::word_while;
}

/// Quotes and the braces of an insert count as brackets.
inline bool is_opener(TokenKind kind) {
  using enum TokenKind;
  return kind == open_round || kind == open_square || kind == open_curly || kind == open_quote ||
         kind == open_insert;
}

inline bool is_closer(TokenKind kind) {
  using enum TokenKind;
  return kind == close_round || kind == close_square || kind == close_curly ||
         kind == close_quote || kind == close_insert;
}

}  // namespace apsis::lang
