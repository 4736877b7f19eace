#include "lang/syntax/habits.h"

#include <array>

#include "lang/syntax/parser.h"

namespace apsis::lang {
namespace {

using enum TokenKind;

constexpr std::string_view struct_help = "a struct is made by a call, like `Point(x: 1, y: 2)`";

struct Habit {
  /// Each has a space on both sides.
  std::string_view words;
  std::string_view help;
};

/// Words that begin a statement or declaration.
constexpr auto leading_habits = std::to_array<Habit>({
    {" function func def fun void ", "a function is declared with `fn`, outside any other"},
    {" class record ", "declare a `struct`"},
    {" interface protocol ", "declare a `trait`"},
    {" import include require using from ", "bring in a module with `use`, like `use std.random`"},
    {" typedef ", "write `type Name = Other`"},
    {" public export ", "write `pub`"},
    {" private static ", "leave it out: names are private unless `pub`, and static without `self`"},
    {" local auto val int float double bool string ",
     "write `let name = value` or `var name: Type = value`; a field is `name: Type`"},
    {" elif elseif elsif ", "write `else if`"},
    {" switch case when default ",
     "write `match value { pattern => result }`, with `_` for the rest"},
    {" loop do repeat ", "write `while true { }`"},
    {" foreach ", "write `for item in items { }`"},
    {" throw raise catch ", "return `.Error(\"why\")` as a `Result`, and pass one on with `try`"},
});

/// Words that follow an expression.
constexpr auto trailing_habits = std::to_array<Habit>({
    {" as ", "convert with a call, like `float(x)`"},
    {" then do ", "a body goes between `{` and `}`"},
    {" of ", "write `for item in items { }`"},
    {" is ", "compare with `==`, or test a variant with `if let .Name = value`"},
    {" extends implements ", "write `impl Trait for Type { }`"},
    {" where ", "bounds go with the parameter: `<T: Trait>`"},
});

template <size_t Count>
std::string_view look_up(const std::array<Habit, Count>& habits, const Parser& parser,
                         const Token& token) {
  if (token.kind != name || token.end - token.begin > 16) {
    return {};
  }
  const std::string word = fmt::format(" {} ", parser.text(token));
  for (const Habit& habit : habits) {
    if (habit.words.find(word) != std::string_view::npos) {
      return habit.help;
    }
  }
  return {};
}

std::string_view help_for_symbol(const Parser& parser) {
  const Token& before = parser.previous();
  const TokenKind item = parser.item_start().kind;
  const bool in_header = item == word_if || item == word_while;
  switch (parser.kind()) {
    case semicolon:
      return "there are no semicolons; a new line ends a statement";
    case question:
      return "choose with `if c { a } else { b }`, and pass on a failure with `try value`";
    case bang:
      return "there are no macros, and `value ?? fallback` or `if let` unwraps an optional";
    case colon_colon:
      return "write `.` between the parts of a path";
    case ampersand:
      return "there are no references; `mut` lends a place";
    case star:
      return before.kind == star ? "write `pow(x, y)`" : "";
    case assign:
      return in_header ? "compare with `==`" : "";
    case fat_arrow:
      return before.kind == name || before.kind == close_round ? "a closure is `|x| x + 1`" : "";
    case colon:
      return in_header || item == word_for ? "a body goes between `{` and `}`" : "";
    case word_if:
      return parser.peek().starts_line ? "" : "choose with `if c { a } else { b }`";
    case open_curly:
      return before.kind == name && parser.text(before)[0] <= 'Z' && item != word_fn ? struct_help
                                                                                     : "";
    default:
      return {};
  }
}

}  // namespace

std::string_view help_for_habit(const Parser& parser) {
  if (parser.text(parser.previous()) == "new" && parser.at(name)) {
    return struct_help;
  }
  std::string_view help = look_up(trailing_habits, parser, parser.peek());
  // A word that is assigned to or given a type is just a name.
  const TokenKind second = parser.item_start(1).kind;
  if (help.empty() && second != colon && second != assign && second != dot) {
    help = look_up(leading_habits, parser, parser.item_start());
  }
  return help.empty() ? help_for_symbol(parser) : help;
}

}  // namespace apsis::lang
