#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/syntax/tree.h"

namespace apsis::lang {

/// Gives a variable a value until the end of a scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

/// What the rules in grammar.h work with: a cursor over tokens whose brackets match, and a stack of
/// nodes, on which each rule leaves exactly one.
class Parser {
 public:
  /// What a line break means here.
  enum class Lines : uint8_t { ignored, end_statements, end_arms };

  /// Where a node begins.
  struct Mark {
    uint32_t token;
    uint32_t stack;
    uint32_t faults;
  };

  using Rule = std::function<void(Parser&)>;

  Parser(Tree& tree, std::vector<Token> tokens, Diagnostics& diagnostics);

  // Looking.
  const Token& peek(size_t ahead = 0) const {
    return input_[std::min(next_ + ahead, input_.size() - 1)];
  }
  const Token& previous() const { return input_[std::max<size_t>(next_, 1) - 1]; }
  TokenKind kind() const { return input_[next_].kind; }
  bool at(TokenKind wanted) const { return kind() == wanted; }
  bool at_word(std::string_view word) const { return at(TokenKind::name) && text(peek()) == word; }
  bool at_break() const { return input_[next_].starts_line && lines != Lines::ignored; }
  bool on_line(TokenKind wanted) const { return at(wanted) && !at_break(); }

  /// Whether the next two tokens are these, with no space between.
  bool at_pair(TokenKind first, TokenKind second) const {
    return at(first) && peek(1).kind == second && peek().end == peek(1).begin;
  }
  std::string_view text(const Token& token) const {
    return tree_.text.substr(token.begin, token.end - token.begin);
  }

  // Moving on. Those that give a number give the token's index in the tree.
  uint32_t take() {
    tree_.tokens.push_back(input_[next_++]);
    return static_cast<uint32_t>(tree_.tokens.size() - 1);
  }
  uint32_t take_as(TokenKind meant);

  /// Takes one character of a token such as `>>`, and leaves the rest.
  void take_part(TokenKind first, TokenKind rest);

  /// Makes the next `count` tokens one.
  void join(size_t count, TokenKind meant);

  bool accept(TokenKind wanted);
  bool accept_word(std::string_view word);
  bool expect(TokenKind wanted, std::string_view what);

  /// Fails unless a name is next. A keyword in its place is reported, and made a name.
  bool expect_name(std::string_view what);

  // Building.
  Mark mark() const {
    return {static_cast<uint32_t>(tree_.tokens.size()), static_cast<uint32_t>(stack_.size()),
            faults_};
  }

  /// Makes a node whose children are all those made since the mark.
  void finish(const Mark& start, NodeKind made, uint32_t token);
  void finish(const Mark& start, NodeKind made) { finish(start, made, start.token); }

  /// Makes a node of the next token.
  void leaf(NodeKind made);
  void absent() { stack_.push_back({}); }
  void absent_before_last() { stack_.insert(stack_.end() - 1, Entry{}); }
  void empty_list() { finish(mark(), NodeKind::list); }
  void flag(NodeFlag flag, bool is_set = true);
  Syntax last() const { return {tree_, stack_.back().id}; }
  NodeId last_id() const { return stack_.back().id; }

  /// Puts an `error` in place of all that was made since the mark.
  void abandon(const Mark& start);

  // Reporting. After a failure nothing more is reported until an item starts a new line.
  void expected(std::string_view what, std::string_view help = {});
  void fail(const Token& token, std::string_view message, std::string_view help = {});

  /// Reports a mistake whose meaning is plain, so that parsing goes on as if it were mended.
  void complain(const Token& token, std::string_view message, std::string_view help = {});

  /// Fails, and leaves an `error` for the node that was wanted.
  void missing(std::string_view what, std::string_view help = {});

  bool is_recovering() const { return is_recovering_; }

  /// The first tokens of the innermost statement or declaration.
  const Token& item_start(size_t ahead = 0) const {
    return input_[std::min(item_start_ + ahead, input_.size() - 1)];
  }

  /// Runs a rule that may recur, unless that would go too deep.
  template <typename Inner>
  void nested(const Inner& inner) {
    if (depth_ == deepest_nesting) {
      too_deep(mark());
      return;
    }
    const Scoped deeper(depth_, depth_ + 1);
    inner();
  }

  // Sequences, in parser_lists.cpp. They leave a node for each item.
  /// From the `(` or `[` that is next to its partner. Gives whether there was a comma.
  bool comma_list(const Rule& item);

  /// From the `{` that is next to its partner. Line breaks part the items, and perhaps commas.
  void curly_list(const Rule& item, bool has_commas);

  /// The same without brackets, up to a closing bracket or the end of the file.
  void items(const Rule& item, bool has_commas);

  /// Skips to the partner of an opening bracket, and takes it.
  void close(const Token& opener);

  /// Fails unless `{` is next, and then skips to one if this line has it.
  bool find_curly();

  /// Skips a token, or a bracket with all that it holds.
  void skip();

  Lines lines = Lines::end_statements;

 private:
  struct Entry {
    NodeId id;
    uint32_t height = 0;
  };

  bool at_end() const { return is_closer(kind()) || at(TokenKind::end_of_file); }
  Diagnostic* report(uint32_t begin, uint32_t end, std::string_view message, std::string_view help);
  void start_recovering();
  void too_deep(const Mark& start);
  void start_item();
  void end_item(bool has_commas);
  void skip_item(bool has_commas);

  Tree& tree_;
  Diagnostics& diagnostics_;
  std::vector<Token> input_;
  size_t next_ = 0;
  size_t item_start_ = 0;
  std::vector<Entry> stack_;
  uint32_t depth_ = 0;

  /// A node is damaged if this grows while it is parsed.
  uint32_t faults_ = 0;
  bool is_recovering_ = false;
  bool was_too_deep_ = false;
};

}  // namespace apsis::lang
