#include "lang/syntax/brackets.h"

#include <algorithm>
#include <array>

namespace apsis::lang {
namespace {

using enum TokenKind;

/// Strings are left out, since the lexer has balanced them.
bool is_bracket(TokenKind kind) {
  return kind >= open_round && kind <= close_curly;
}

/// Round, square or curly.
size_t shape_of(TokenKind bracket) {
  return (static_cast<size_t>(bracket) - static_cast<size_t>(open_round)) / 2;
}

bool is_balanced(const std::vector<Token>& tokens) {
  std::vector<size_t> open;
  for (const Token& token : tokens) {
    if (!is_bracket(token.kind)) {
      continue;
    }
    if (is_opener(token.kind)) {
      open.push_back(shape_of(token.kind));
    } else if (open.empty() || open.back() != shape_of(token.kind)) {
      return false;
    } else {
      open.pop_back();
    }
  }
  return open.empty();
}

/// Indentation is trusted only as far as the file's count of each shape bears it out.
class Mender {
 public:
  std::vector<Token> run(const std::vector<Token>& tokens) {
    for (const Token& token : tokens) {
      if (is_bracket(token.kind)) {
        unclosed_[shape_of(token.kind)] += is_opener(token.kind) ? 1 : -1;
      }
    }
    for (const Token& token : tokens) {
      add(token);
    }
    return std::move(mended_);
  }

 private:
  struct Open {
    size_t shape;
    uint16_t indentation;
    size_t index;
  };

  void add(const Token& token) {
    if (token.starts_line) {
      while (!open_.empty() && ends_before(open_.back(), token)) {
        supply_closer();
      }
      line_start_ = mended_.size();
      if (!continues_line(token)) {
        indentation_ = token.indentation;
      }
    }
    if (is_bracket(token.kind) && is_closer(token.kind)) {
      add_closer(token);
      return;
    }
    if (is_bracket(token.kind)) {
      const bool is_block = token.kind == open_curly;
      open_.push_back(
          {shape_of(token.kind), is_block ? indentation_ : token.indentation, mended_.size()});
      ++open_count_[shape_of(token.kind)];
    } else if (token.kind == open_quote || token.kind == close_quote) {
      strings_ += token.kind == open_quote ? 1 : -1;
    }
    mended_.push_back(token);
  }

  bool continues_line(const Token& token) const {
    const auto joins = [](TokenKind kind) { return kind == word_and || kind == word_or; };
    return joins(token.kind) || (!mended_.empty() && joins(mended_.back().kind));
  }

  bool ends_before(const Open& open, const Token& first) const {
    if (first.kind == end_of_file) {
      return true;
    }
    if (unclosed_[open.shape] <= 0) {
      return false;
    }
    return is_closer(first.kind) ? first.indentation < open.indentation
                                 : first.indentation <= open.indentation;
  }

  void add_closer(Token token) {
    const size_t shape = shape_of(token.kind);
    const bool is_spare = unclosed_[shape] < 0 && strings_ == 0;
    const bool fits = !open_.empty() && open_.back().shape == shape;
    const bool is_too_far_in =
        fits && open_.back().index < line_start_ && token.indentation > open_.back().indentation;
    if (open_count_[shape] == 0 || (is_spare && (!fits || is_too_far_in))) {
      ++unclosed_[shape];
      if (token.kind != close_curly || !token.starts_line || !supply_opener(token)) {
        token.kind = stray;
      }
      searched_ = mended_.size();
    } else {
      while (open_.back().shape != shape) {
        supply_closer();
      }
      pop();
    }
    mended_.push_back(token);
  }

  void pop() {
    indentation_ = open_.back().indentation;
    --open_count_[open_.back().shape];
    open_.pop_back();
  }

  void supply_closer() {
    constexpr std::array closers{close_round, close_square, close_curly};
    const uint32_t end = mended_.back().end;
    mended_.push_back({closers[open_.back().shape], false, 0, end, end});
    --unclosed_[open_.back().shape];
    pop();
  }

  /// Puts a `{` at the end of the line that heads those indented above `closer`, if there is one.
  bool supply_opener(const Token& closer) {
    const size_t first = std::max(searched_, open_.empty() ? 0 : open_.back().index + 1);
    size_t body = 0;
    int depth = 0;
    for (size_t index = mended_.size(); index-- > first;) {
      const Token& token = mended_[index];
      depth += static_cast<int>(is_closer(token.kind)) - static_cast<int>(is_opener(token.kind));
      if (token.starts_line && token.indentation > closer.indentation) {
        body = depth == 0 ? index : 0;
      } else if (token.starts_line) {
        if (body == 0 || token.indentation < closer.indentation) {
          return false;
        }
        const uint32_t end = mended_[body - 1].end;
        mended_.insert(mended_.begin() + static_cast<ptrdiff_t>(body),
                       {open_curly, false, token.indentation, end, end});
        return true;
      }
    }
    return false;
  }

  std::vector<Token> mended_;
  std::vector<Open> open_;

  // For each shape: how many are open now, and how many more the file opens than it closes.
  std::array<int, 3> open_count_{};
  std::array<int, 3> unclosed_{};

  int strings_ = 0;
  size_t line_start_ = 0;

  /// That of the line on which the present statement began.
  uint16_t indentation_ = 0;

  /// No search goes back past this, so that time stays linear.
  size_t searched_ = 0;
};

}  // namespace

void balance_brackets(std::vector<Token>& tokens) {
  if (!is_balanced(tokens)) {
    tokens = Mender().run(tokens);
  }
}

std::optional<Token> find_too_deep(const std::vector<Token>& tokens, uint32_t limit) {
  uint32_t depth = 0;
  for (const Token& token : tokens) {
    if (is_bracket(token.kind)) {
      depth = is_opener(token.kind) ? depth + 1 : depth - 1;
      if (depth > limit) {
        return token;
      }
    }
  }
  return {};
}

}  // namespace apsis::lang
