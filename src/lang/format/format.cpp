#include "lang/format/format.h"

#include <algorithm>

#include "lang/format/roles.h"

namespace apsis::lang {
namespace {

using enum TokenKind;

constexpr size_t nowhere = std::string_view::npos;

void append_without_returns(std::string& to, std::string_view text) {
  for (size_t end = text.find('\r'); end != nowhere; end = text.find('\r')) {
    to += text.substr(0, end);
    text.remove_prefix(end + 1);
  }
  to += text;
}

class Printer {
 public:
  explicit Printer(const Tree& tree)
      : tree_(tree), roles_(find_roles(tree)), levels_(tree.tokens.size()) {}

  std::string run() {
    text_.reserve(tree_.text.size());
    for (uint32_t index = 0; index < tree_.tokens.size(); ++index) {
      write_gap(index);
      index = write_token(index);
    }
    return std::move(text_);
  }

 private:
  /// An open bracket, or the file.
  struct Frame {
    /// That of its items. Its closing bracket is one less.
    uint32_t level = 0;
    bool has_lines = true;

    /// The `{` that ends the latest header.
    uint32_t header_end = 0;
  };

  TokenKind kind(uint32_t index) const { return tree_.tokens[index].kind; }

  uint32_t level_of(uint32_t index) const {
    const Frame& frame = frames_.back();
    const Role& role = roles_[index];
    if (is_closer(kind(index))) {
      return frame.level - 1;
    }
    if (role.owner != no_index && (kind(index) == open_curly || starts_line(role.owner))) {
      return levels_[role.owner];
    }
    if (role.starts_item || kind(index) == end_of_file ||
        (!frame.has_lines && (is_opener(kind(index - 1)) || kind(index - 1) == comma))) {
      return frame.level;
    }
    // The rest of a header stands apart from the body below it.
    return frame.level + (index < frame.header_end ? 2 : 1);
  }

  bool starts_line(uint32_t index) const { return tree_.tokens[index].starts_line; }

  bool joins_line_above(uint32_t index) const {
    return roles_[index].owner != no_index && (kind(index) == open_curly || starts_line(index - 1));
  }

  void start_line(uint32_t level, bool follows_blank) {
    if (!text_.empty()) {
      text_ += follows_blank ? "\n\n" : "\n";
    }
    text_.append(size_t{2} * level, ' ');
  }

  /// The comments and spaces before a token.
  void write_gap(uint32_t index) {
    const uint32_t begin = index == 0 ? 0 : tree_.tokens[index - 1].end;
    std::string_view gap = tree_.text.substr(begin, tree_.tokens[index].begin - begin);
    if (!starts_line(index) || (joins_line_above(index) && gap.find('/') == nowhere)) {
      text_ += roles_[index - 1].joins_right || roles_[index].joins_left ? "" : " ";
      return;
    }
    const bool is_last = is_closer(kind(index)) || kind(index) == end_of_file;
    level_ = level_of(index);
    bool is_first = index > 0 && is_opener(kind(index - 1));
    for (size_t slash = gap.find('/'); slash != nowhere; slash = gap.find('/')) {
      const auto breaks = std::ranges::count(gap.substr(0, slash), '\n');
      if (breaks == 0 && !text_.empty()) {
        text_ += "  ";
      } else {
        start_line(is_last ? frames_.back().level : level_, breaks > 1 && !is_first);
        is_first = false;
      }
      const std::string_view comment = gap.substr(slash, gap.find('\n', slash) - slash);
      text_ += comment.substr(0, comment.find_last_not_of(" \t\r") + 1);
      gap.remove_prefix(slash + comment.size());
    }
    start_line(level_, std::ranges::count(gap, '\n') > 1 && !is_first && !is_last);
  }

  /// A string is written whole. Gives the last token that was written.
  uint32_t write_token(uint32_t index) {
    const Role& role = roles_[index];
    levels_[index] = level_;
    frames_.back().header_end = std::max(frames_.back().header_end, role.body);
    uint32_t last = index;
    if (kind(index) == open_quote) {
      for (int depth = 1; depth > 0;) {
        ++last;
        depth += static_cast<int>(is_opener(kind(last))) - static_cast<int>(is_closer(kind(last)));
      }
    } else if (is_opener(kind(index))) {
      const uint32_t outer = role.owner == no_index ? level_ : levels_[role.owner];
      frames_.push_back({outer + 1, kind(index) == open_curly});
    } else if (is_closer(kind(index))) {
      frames_.pop_back();
    }
    const uint32_t begin = tree_.tokens[index].begin;
    append_without_returns(text_, tree_.text.substr(begin, tree_.tokens[last].end - begin));
    return last;
  }

  const Tree& tree_;
  std::vector<Role> roles_;

  /// That of each token's line.
  std::vector<uint32_t> levels_;
  uint32_t level_ = 0;
  std::vector<Frame> frames_{Frame{}};
  std::string text_;
};

std::string spelling(const Tree& tree, const Token& token) {
  std::string spelt;
  append_without_returns(spelt, tree.text.substr(token.begin, token.end - token.begin));
  return spelt;
}

}  // namespace

std::string format(const Tree& tree) {
  return Printer(tree).run();
}

bool has_same_code(const Tree& left, const Tree& right) {
  const auto is_same_token = [&](const Token& one, const Token& other) {
    return one.kind == other.kind && spelling(left, one) == spelling(right, other);
  };
  return std::ranges::equal(left.tokens, right.tokens, is_same_token) &&
         std::ranges::equal(left.nodes, right.nodes) && left.children == right.children;
}

}  // namespace apsis::lang
