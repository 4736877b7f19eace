#include <algorithm>

#include "lang/source/characters.h"
#include "lang/syntax/lexer.h"
#include "lang/syntax/spelling.h"

namespace apsis::lang {
namespace {

constexpr int deepest_inserts = 16;
constexpr std::string_view long_quote = R"(""")";
constexpr std::string_view brace_help = "for a brace in the text, write `\\{`";
constexpr size_t nowhere = std::string_view::npos;

}  // namespace

void Lexer::character() {
  const uint32_t begin = at_++;
  int count = 0;
  bool is_valid = true;
  for (; !at_line_end() && peek() != '\''; ++count) {
    if (peek() == '\\') {
      is_valid = escape() && is_valid;
    } else {
      at_ += first_character(rest()).size;
    }
  }
  const bool is_closed = !at_line_end();
  at_ += is_closed ? 1 : 0;
  if (!is_valid) {
    emit(TokenKind::invalid, begin);
  } else if (!is_closed) {
    refuse(begin, "this `'` is never closed", "a character is written like `'a'` or `'\\''`");
  } else if (count != 1) {
    refuse(begin, "single quotes hold exactly one character",
           "a string goes between double quotes");
  } else {
    emit(TokenKind::character, begin);
  }
}

bool Lexer::escape() {
  const Escape read = read_escape(rest());
  if (!read.code && peek(1) == 'u') {
    problems_.push_back({at_, at_ + read.size, "this is not a Unicode character",
                         "write its code in hexadecimal, like `\\u{1F600}`"});
  } else if (!read.code) {
    problems_.push_back({at_, at_ + read.size,
                         fmt::format("unknown escape `{}`", rest().substr(0, read.size)),
                         R"(the escapes are \n \t \r \0 \\ \" \' \{ \} and \u{1F600})"});
  }
  at_ += read.size;
  return read.code.has_value();
}

void Lexer::string() {
  const Checkpoint start = checkpoint();
  if (rest().starts_with(long_quote)) {
    long_string();
  } else if (std::optional<Problem> problem = short_string(0)) {
    skip_line();
    give_up(start, std::move(*problem));
  }
}

void Lexer::give_up(const Checkpoint& start, Problem problem) {
  starts_line_ = tokens_[start.tokens].starts_line;
  tokens_.resize(start.tokens);
  problems_.resize(start.problems);
  problems_.push_back(std::move(problem));
  emit(TokenKind::invalid, start.at);
}

void Lexer::text(bool is_long) {
  const uint32_t begin = at_;
  bool is_valid = true;
  while (is_long ? peek() != '\0' : !at_line_end()) {
    if (peek() == '\\') {
      is_valid = escape() && is_valid;
    } else if (peek() == '{' && peek(1) == '{') {
      problems_.push_back({at_, at_ + 2, "`{{` is not an escape", brace_help});
      is_valid = false;
      at_ += 2;
    } else if (peek() == '{' || (peek() == '"' && (!is_long || rest().starts_with(long_quote)))) {
      break;
    } else {
      ++at_;
    }
  }
  if (at_ > begin) {
    emit(is_valid ? TokenKind::text : TokenKind::invalid, begin);
  }
}

std::optional<Lexer::Problem> Lexer::short_string(int depth) {
  const uint32_t begin = at_;
  take(TokenKind::open_quote, 1);
  for (text(false); peek() == '{'; text(false)) {
    const uint32_t brace = at_;
    if (std::optional<Problem> problem = insert(depth)) {
      if (at_line_end() && since(brace).find('"') == nowhere) {
        break;
      }
      return problem;
    }
  }
  if (at_line_end()) {
    return Problem{begin, at_, "this string is never closed",
                   R"(end it with `"`; a string of several lines goes between `"""`)"};
  }
  take(TokenKind::close_quote, 1);
  return {};
}

std::optional<Lexer::Problem> Lexer::insert(int depth) {
  const uint32_t begin = at_;
  const auto unclosed = [&] {
    return Problem{begin, begin + 1, "this `{` in a string is never closed", brace_help};
  };
  if (depth == deepest_inserts) {
    return Problem{
        begin, begin + 1, fmt::format("strings nest more than {} deep", deepest_inserts), {}};
  }
  take(TokenKind::open_insert, 1);
  std::string closers;
  for (skip_spaces(); !closers.empty() || (peek() != '}' && peek() != ':'); skip_spaces()) {
    if (at_line_end() || rest().starts_with(long_quote)) {
      return unclosed();
    }
    if (std::optional<Problem> problem = insert_token(closers, depth)) {
      // The quote that was meant to end the outer string has begun an inner one.
      return at_line_end() ? unclosed() : *problem;
    }
  }
  if (peek() == ':') {
    take(TokenKind::colon, 1);
    const size_t size = std::min(rest().find_first_of("}\"\r\n"), rest().size());
    take(TokenKind::insert_format, static_cast<uint32_t>(size));
    if (peek() != '}') {
      return unclosed();
    }
  }
  take(TokenKind::close_insert, 1);
  return {};
}

std::optional<Lexer::Problem> Lexer::insert_token(std::string& closers, int depth) {
  constexpr std::string_view opening = "([{";
  constexpr std::string_view closing = ")]}";
  const char next = peek();
  if (next == '"') {
    return short_string(depth + 1);
  }
  if (const size_t kind = opening.find(next); kind != nowhere) {
    closers += closing[kind];
  } else if (closers.ends_with(next)) {
    closers.pop_back();
  } else if (closing.find(next) != nowhere) {
    return Problem{
        at_, at_ + 1,
        fmt::format("expected `{}`, found `{}`", closers.empty() ? '}' : closers.back(), next),
        brace_help};
  }
  token();
  return {};
}

void Lexer::long_string() {
  const Checkpoint start = checkpoint();
  at_ += long_quote.size();
  skip_spaces();
  at_ += peek() == '\r' ? 1 : 0;
  const bool starts_well = peek() == '\n';
  at_ += starts_well ? 1 : 0;
  emit(TokenKind::open_quote, start.at);
  for (text(true); peek() == '{'; text(true)) {
    const Checkpoint brace = checkpoint();
    if (std::optional<Problem> problem = insert(0)) {
      give_up(brace, std::move(*problem));
    }
  }
  if (peek() == '\0') {
    give_up(start, {start.at, start.at + 3, "this string is never closed",
                    R"(end it with `"""` on a line of its own)"});
    return;
  }
  if (!starts_well) {
    at_ += long_quote.size();
    give_up(start, {start.at, start.at + 3, R"(the text must start on the line after `"""`)",
                    R"(a string of one line goes between single `"`)"});
    return;
  }
  close_long_string(start);
}

void Lexer::close_long_string(const Checkpoint& start) {
  const uint32_t quote = at_;
  const auto last_break = static_cast<uint32_t>(text_.rfind('\n', quote));
  const std::string_view margin = since(last_break + 1);
  at_ += long_quote.size();
  if (margin.find_first_not_of(" \t") != nowhere || margin.size() > UINT16_MAX) {
    give_up(start, {quote, at_, R"(the closing `"""` must start its line)",
                    "its indentation is taken off every line of the text"});
    return;
  }
  const uint32_t first_line = tokens_[start.tokens].end;
  for (size_t line = first_line; line < last_break; line = text_.find('\n', line) + 1) {
    const auto first = static_cast<uint32_t>(text_.find_first_not_of(" \t\r", line));
    if (text_[first] != '\n' && !text_.substr(line).starts_with(margin)) {
      give_up(start, {first, first + 1, R"(this line is indented less than the closing `"""`)",
                      "start every line of the text with the same spaces or tabs as that one"});
      return;
    }
  }

  // The last line break and the margin belong to the closing quotes.
  const uint32_t end = std::max(first_line, last_break - (text_[last_break - 1] == '\r' ? 1 : 0));
  if (tokens_.back().begin >= end) {
    tokens_.pop_back();
  }
  tokens_.back().end = std::min(tokens_.back().end, end);
  for (size_t index = start.tokens; index < tokens_.size(); ++index) {
    if (tokens_[index].kind == TokenKind::text) {
      tokens_[index].indentation = static_cast<uint16_t>(margin.size());
    }
  }
  emit(TokenKind::close_quote, end);
}

}  // namespace apsis::lang
