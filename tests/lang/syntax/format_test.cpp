#include "lang/format/format.h"

#include <gtest/gtest.h>

#include <random>

#include "lang/syntax/laws.h"
#include "support/folder.h"

namespace apsis::testing {
namespace {

using namespace lang;

std::string every_form() {
  return contents_of(APSIS_EVERY_FORM);
}

std::string formatted(const std::string& text) {
  const Parsed parsed(text);
  EXPECT_EQ(parsed.errors(), "");
  EXPECT_EQ(broken_law(text), "") << text;
  return parsed.diagnostics.empty() ? format(parsed.tree) : "";
}

/// The same code and line breaks, with other indentation, more spaces and some CRLFs.
std::string disordered(const Tree& tree, std::mt19937& random) {
  std::string text;
  uint32_t at = 0;
  int strings = 0;
  for (const Token& token : tree.tokens) {
    for (const char byte : tree.text.substr(at, token.begin - at)) {
      text += byte == '\n' && random() % 2 == 0 ? " \r" : "";
      text += byte;
    }
    if (token.starts_line) {
      text.erase(text.find_last_not_of(' ') + 1);
    }
    // Space would part `+` from `=`, and `f` from `<int>`.
    const bool must_touch =
        token.begin == at &&
        (token.kind == TokenKind::assign || token.kind == TokenKind::less ||
         (token.kind == TokenKind::open_round && at > 0 && (&token)[-2].kind == TokenKind::at));
    if (strings == 0 && !must_touch) {
      text.append(random() % 4, random() % 2 == 0 ? ' ' : '\t');
    }
    strings += static_cast<int>(token.kind == TokenKind::open_quote) -
               static_cast<int>(token.kind == TokenKind::close_quote);
    text += tree.text.substr(token.begin, token.end - token.begin);
    at = token.end;
  }
  return text;
}

TEST(Formatter, RestoresEveryFormFromAnySpacing) {
  const Parsed tidy(every_form());
  ASSERT_GT(tidy.tree.tokens.size(), 500U);
  EXPECT_EQ(formatted(every_form()), every_form());
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    ASSERT_EQ(formatted("\xEF\xBB\xBF" + disordered(tidy.tree, random)), every_form());
  }
}

TEST(Formatter, AddsMissingSpaces) {
  EXPECT_EQ(formatted("fn f(a:int,b:Set<int>=[])->int{x+=a<b|-1}//c"),
            "fn f(a: int, b: Set<int> = []) -> int { x += a < b | -1 }  //c\n");
}

TEST(Formatter, KeepsOneBlankLineAndNoneInsideBrackets) {
  EXPECT_EQ(formatted("\n\n// a\n\n\n\nfn f() {\n\n// b\n\n\na\n\n// c\n\n}\n\n\n"),
            "// a\n\nfn f() {\n  // b\n\n  a\n\n  // c\n}\n");
  EXPECT_EQ(formatted(" \n\n"), "");
}

TEST(Formatter, JoinsBracesAndElseUnlessACommentIsBetween) {
  EXPECT_EQ(formatted("fn f()\n{\nif a\n{\nb\n}\nelse\n{\nc\n}\n}"),
            "fn f() {\n  if a {\n    b\n  } else {\n    c\n  }\n}\n");
  EXPECT_EQ(formatted("fn f() // why\n{\nif a {\n}\n// how\nelse {}\n}"),
            "fn f()  // why\n{\n  if a {\n  }\n  // how\n  else {}\n}\n");
}

TEST(Formatter, NeverJoinsTokensIntoOthers) {
  const std::string code = "const A = [1 .0, a.. .B, - -c, d - -e]\n";
  EXPECT_EQ(formatted(code), code);
}

TEST(SyntaxLaws, HoldForEveryPrefixOfAFile) {
  const std::string text = every_form();
  for (size_t size = 0; size < text.size(); ++size) {
    ASSERT_EQ(broken_law(text.substr(0, size)), "") << text.substr(0, size);
  }
}

TEST(SyntaxLaws, HoldAfterRandomEdits) {
  const Parsed tidy(every_form());
  const std::vector<Token>& tokens = tidy.tree.tokens;
  std::mt19937 random(1);
  int sound = 0;
  for (int round = 0; round < 3000; ++round) {
    const Token& place = tokens[random() % tokens.size()];
    const Token& other = tokens[random() % tokens.size()];
    const std::array<std::string, 5> pieces{
        "", "\n", " // note\n\n", std::string(1, static_cast<char>(random())),
        std::string(tidy.tree.text.substr(other.begin, other.end - other.begin))};
    std::string text(tidy.tree.text);
    text.replace(place.begin, random() % 2 * (place.end - place.begin), pieces.at(random() % 5));
    ASSERT_EQ(broken_law(text), "") << text;
    sound += static_cast<int>(Parsed(text).diagnostics.empty());
  }
  EXPECT_GT(sound, 500);
}

}  // namespace
}  // namespace apsis::testing
