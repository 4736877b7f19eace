#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/source/diagnostics.h"
#include "lang/syntax/token.h"

namespace apsis::lang {

/// Cuts a file into tokens. Strings are always closed, and so is every bracket within them.
class Lexer {
 public:
  Lexer(FileId file, std::string_view text) : file_(file), text_(text) {}

  /// The last token is `end_of_file`.
  std::vector<Token> run(Diagnostics& diagnostics);

 private:
  struct Problem {
    uint32_t begin;
    uint32_t end;
    std::string message;
    std::string_view help;
  };

  /// Where to go back to when a string turns out to have no end.
  struct Checkpoint {
    uint32_t at;
    size_t tokens;
    size_t problems;
  };

  char peek(uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool at_line_end() const { return peek() == '\n' || peek() == '\r' || peek() == '\0'; }
  std::string_view rest() const { return text_.substr(at_); }
  std::string_view since(uint32_t begin) const { return text_.substr(begin, at_ - begin); }

  /// Adds a token that ends here.
  void emit(TokenKind kind, uint32_t begin) {
    tokens_.push_back({kind, std::exchange(starts_line_, false), indentation_, begin, at_});
  }
  void take(TokenKind kind, uint32_t size) {
    at_ += size;
    emit(kind, at_ - size);
  }
  void refuse(uint32_t begin, std::string message, std::string_view help = {});

  void skip_gap();
  void skip_spaces();
  void skip_line();
  void skip_block_comment();
  void start_line();
  void skip_word();

  void token();
  void word();
  void number();
  void symbol();
  void unknown();

  // In lexer_strings.cpp. Those that give a problem have stopped short, and reported nothing.
  void character();
  void string();
  bool escape();
  void text(bool is_long);
  std::optional<Problem> short_string(int depth);
  std::optional<Problem> insert(int depth);
  std::optional<Problem> insert_token(std::string& closers, int depth);
  void long_string();
  void close_long_string(const Checkpoint& start);
  Checkpoint checkpoint() const { return {at_, tokens_.size(), problems_.size()}; }
  void give_up(const Checkpoint& start, Problem problem);

  FileId file_;
  std::string_view text_;
  uint32_t at_ = 0;
  bool starts_line_ = true;
  uint16_t indentation_ = 0;
  std::vector<Token> tokens_;
  std::vector<Problem> problems_;
};

}  // namespace apsis::lang
