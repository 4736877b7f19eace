#include "lang/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <span>

#include "lang/source/characters.h"
#include "lang/syntax/spelling.h"

namespace apsis::lang {
namespace {

using enum TokenKind;

struct Spelling {
  std::string_view text;
  TokenKind kind;
};

// Those with the same first character stand together, and a symbol comes before its prefixes.
// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"and", word_and}, {"break", word_break}, {"const", word_const}, {"continue", word_continue},
    {"else", word_else}, {"enum", word_enum}, {"false", word_false}, {"fn", word_fn},
    {"for", word_for}, {"if", word_if}, {"impl", word_impl}, {"in", word_in}, {"let", word_let},
    {"match", word_match}, {"mut", word_mut}, {"none", word_none}, {"not", word_not},
    {"or", word_or}, {"pub", word_pub}, {"return", word_return}, {"struct", word_struct},
    {"trait", word_trait}, {"true", word_true}, {"try", word_try}, {"unsafe", word_unsafe},
    {"use", word_use}, {"var", word_var}, {"while", word_while},
    {"(", open_round}, {")", close_round}, {"[", open_square}, {"]", close_square},
    {"{", open_curly}, {"}", close_curly}, {",", comma}, {"@", at}, {";", semicolon},
    {"+", plus}, {"*", star}, {"/", slash}, {"%", percent}, {"|", bar}, {"^", caret}, {"~", tilde},
    {"::", colon_colon}, {":", colon},
    {"..=", dot_dot_equal}, {"..", dot_dot}, {".", dot},
    {"??", question_question}, {"?.", question_dot}, {"?", question},
    {"->", arrow}, {"-", minus},
    {"=>", fat_arrow}, {"==", equal}, {"=", assign},
    {"!=", not_equal}, {"!", bang},
    {"&+", wrapping_plus}, {"&-", wrapping_minus}, {"&*", wrapping_star},
    {"&&", ampersand_ampersand}, {"&", ampersand},
    {"<<", shift_left}, {"<=", less_equal}, {"<", less},
    {">>", shift_right}, {">=", greater_equal}, {">", greater},
});
// clang-format on

/// A run of `spellings`.
struct Group {
  uint8_t end;
  uint8_t count;
};

constexpr auto groups_by_first_byte = [] {
  std::array<Group, 256> table{};
  uint8_t end = 0;
  for (const Spelling& spelling : spellings) {
    Group& group = table[static_cast<unsigned char>(spelling.text[0])];
    group.end = ++end;
    ++group.count;
  }
  return table;
}();

std::span<const Spelling> spellings_from(char first) {
  const Group group = groups_by_first_byte[static_cast<unsigned char>(first)];
  return std::span(spellings).first(group.end).last(group.count);
}

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

constexpr bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

constexpr auto word_bytes = [] {
  std::array<bool, 256> table{};
  for (char byte = '0'; byte <= 'z'; ++byte) {
    table[static_cast<unsigned char>(byte)] =
        is_digit(byte) || byte >= 'a' || (byte >= 'A' && byte <= 'Z') || byte == '_';
  }
  return table;
}();

bool is_in_word(char byte) {
  return word_bytes[static_cast<unsigned char>(byte)];
}

std::string_view help_for(char32_t code) {
  if (code == '`' || (code >= 0x2018 && code <= 0x201F)) {
    return "a string goes between straight quotes: \"text\"";
  }
  if (code == '\\') {
    return "a line goes on by itself after an operator or a comma";
  }
  if (code == 0xA0 || code == 0xFEFF || (code >= 0x2000 && code <= 0x200D)) {
    return "it is invisible; delete it, or type a plain space";
  }
  return code < 0x80 ? "" : "outside strings and comments, use ASCII letters, digits and `_`";
}

}  // namespace

std::vector<Token> Lexer::run(Diagnostics& diagnostics) {
  tokens_.reserve(text_.size() / 3 + 1);
  at_ = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  start_line();
  for (skip_gap(); at_ < text_.size(); skip_gap()) {
    token();
  }
  starts_line_ = true;
  indentation_ = 0;
  emit(end_of_file, at_);
  for (const Problem& problem : problems_) {
    diagnostics.error({file_, problem.begin, problem.end}, "{}", problem.message)
        .help(std::string(problem.help));
  }
  return std::move(tokens_);
}

void Lexer::refuse(uint32_t begin, std::string message, std::string_view help) {
  problems_.push_back({begin, at_, std::move(message), help});
  emit(invalid, begin);
}

void Lexer::skip_gap() {
  while (true) {
    const char next = peek();
    if (next == ' ' || next == '\t' || next == '\r') {
      ++at_;
    } else if (next == '\n') {
      ++at_;
      start_line();
    } else if (next == '/' && peek(1) == '/') {
      skip_line();
    } else if (next == '/' && peek(1) == '*') {
      skip_block_comment();
    } else if (next == '#') {
      problems_.push_back({at_, at_ + 1, "`#` does not start a comment",
                           "a comment starts with `//`, and an attribute with `@`"});
      skip_line();
    } else {
      return;
    }
  }
}

void Lexer::skip_spaces() {
  while (peek() == ' ' || peek() == '\t') {
    ++at_;
  }
}

void Lexer::skip_line() {
  at_ = static_cast<uint32_t>(std::min(text_.find('\n', at_), text_.size()));
}

void Lexer::skip_block_comment() {
  problems_.push_back(
      {at_, at_ + 2, "there are no `/* */` comments", "start each line of it with `//`"});
  const size_t end = text_.find("*/", at_ + 2);
  const uint32_t begin = at_;
  at_ = static_cast<uint32_t>(end == std::string_view::npos ? text_.size() : end + 2);
  starts_line_ = starts_line_ || since(begin).find('\n') != std::string_view::npos;
}

void Lexer::start_line() {
  size_t columns = 0;
  for (; peek() == ' ' || peek() == '\t'; ++at_) {
    columns += peek() == ' ' ? 1 : 4;
  }
  starts_line_ = true;
  indentation_ = static_cast<uint16_t>(std::min<size_t>(columns, UINT16_MAX));
}

void Lexer::skip_word() {
  while (is_in_word(peek())) {
    ++at_;
  }
}

void Lexer::token() {
  const char first = peek();
  if (is_digit(first)) {
    number();
  } else if (is_in_word(first)) {
    word();
  } else if (first == '"') {
    string();
  } else if (first == '\'') {
    character();
  } else {
    symbol();
  }
}

void Lexer::word() {
  const uint32_t begin = at_;
  skip_word();
  if (!is_ascii(peek())) {
    unknown();
    tokens_.back().begin = begin;
    return;
  }
  const auto candidates = spellings_from(text_[begin]);
  const auto found = std::ranges::find(candidates, since(begin), &Spelling::text);
  emit(found == candidates.end() ? name : found->kind, begin);
}

void Lexer::number() {
  const uint32_t begin = at_;
  // The `0.1` in `pair.0.1` is two members.
  const bool is_member =
      !tokens_.empty() && (tokens_.back().kind == dot || tokens_.back().kind == question_dot);
  const bool may_be_real = !is_member && !rest().starts_with("0x") && !rest().starts_with("0b");
  skip_word();
  if (may_be_real && peek() == '.' && peek(1) != '.') {
    if (!is_in_word(peek(1))) {
      ++at_;
      refuse(begin, "a number needs a digit after its point", "write it like `1.0`");
      return;
    }
    if (is_digit(peek(1))) {
      ++at_;
      skip_word();
    }
  }
  const bool ends_in_e = text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E';
  if (may_be_real && ends_in_e && (peek() == '+' || peek() == '-') && is_digit(peek(1))) {
    ++at_;
    skip_word();
  }
  const auto finish = [&](const auto& value, TokenKind kind) {
    if (value) {
      emit(kind, begin);
    } else {
      refuse(begin, value.error().message,
             "numbers look like `1_000`, `0xff`, `0b11` or `1.5e3`, and take their type from "
             "where they are used");
    }
  };
  const auto marks_real = [](char byte) { return byte == '.' || byte == 'e' || byte == 'E'; };
  if (may_be_real && std::ranges::any_of(since(begin), marks_real)) {
    finish(read_real(since(begin)), real);
  } else {
    finish(read_integer(since(begin)), integer);
  }
}

void Lexer::symbol() {
  for (const Spelling& spelling : spellings_from(peek())) {
    if (spelling.text.size() == 1 || rest().starts_with(spelling.text)) {
      take(spelling.kind, static_cast<uint32_t>(spelling.text.size()));
      return;
    }
  }
  unknown();
}

void Lexer::unknown() {
  const uint32_t begin = at_;
  const Character first = first_character(rest());
  at_ += first.size;
  // `check_encoding` has reported the others.
  if (first.is_valid && !changes_direction(first.code)) {
    const std::string code = fmt::format(" (U+{:04X})", uint32_t{first.code});
    problems_.push_back(
        {begin, at_,
         fmt::format("unexpected character `{}`{}", since(begin), first.size > 1 ? code : ""),
         help_for(first.code)});
  }
  if (first.code == '`' || first.code == U'“') {
    // The rest of a string in the wrong quotes is no second error.
    const std::string_view quote = first.code == '`' ? "`" : "”";
    while (!at_line_end() && !since(begin + 1).ends_with(quote)) {
      ++at_;
    }
  }
  while (is_in_word(peek()) || !is_ascii(peek()) || peek() == text_[begin]) {
    ++at_;
  }
  emit(invalid, begin);
}

}  // namespace apsis::lang
