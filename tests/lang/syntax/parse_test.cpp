#include <gmock/gmock.h>

#include "lang/syntax/laws.h"
#include "lang/syntax/literals.h"

namespace apsis::testing {
namespace {

using namespace lang;

/// The source of a node, with `«»` round each operation within it.
std::string grouped(Syntax node) {
  std::string text;
  uint32_t at = node.span().begin;
  for (const Syntax child : node) {
    if (child && !child.text().empty()) {
      text += node.tree().text.substr(at, child.span().begin - at);
      text += grouped(child);
      at = child.span().end;
    }
  }
  text += node.tree().text.substr(at, node.span().end - at);
  const bool is_operation = node.is(NodeKind::binary) || node.is(NodeKind::unary) ||
                            node.is(NodeKind::range) || node.is(NodeKind::instance) ||
                            node.is(NodeKind::closure) || node.is(NodeKind::optional_type);
  return is_operation ? "«" + text + "»" : text;
}

struct Body : Parsed {
  explicit Body(const std::string& code) : Parsed("fn f() {\n" + code + "\n}") {
    EXPECT_EQ(errors(), "");
  }

  Syntax block() const { return root()[0][4]; }
};

TEST(Parser, GroupsOperatorsByPrecedence) {
  for (const std::string_view expected : {
           "«a or «b and «not «c == d»»»»",
           "«a in «b..«c ?? «d ?? «e | «f ^ «g & «h << «i + «j * «-k»»»»»»»»»»»",
           "«««a - b» &+ c» - d»",
           "««a / b» % c»",
           "««try a.b(c)» + «~d[0]»»",
           "«|x| «x + 1»»",
           "«|| «a | b»»",
           "«a - «-b»»",
           "x[«..2»][«1..»][«..»][«1..=2»]",
           "«f<int, [string: Set<«int?»>]>»(x)",
           "«Option<int>».None",
           "f(«a < b», «c > (d)»)",
           "«a<«b >> c»»",
           "let x: Set<Set<««int?»?»>>= y",
           "x >>= «1 + 2»",
       }) {
    std::string code(expected);
    for (const std::string_view mark : {"«", "»"}) {
      for (size_t at = code.find(mark); at != std::string::npos; at = code.find(mark)) {
        code.erase(at, mark.size());
      }
    }
    EXPECT_EQ(grouped(Body(code).block()[0]), expected);
  }
}

TEST(Parser, CarriesALineOnOnlyWhereItMust) {
  for (const char* one : {"a +\nb", "x =\n1", "a\n.b()\n?.c", "a\nand b\nor c", "a\n?? b",
                          "f(a\n+ b,\n)", "[\n1\n, 2]", "if a {}\nelse {}", "if a\n{}"}) {
    EXPECT_EQ(Body(one).block().size(), 1U) << one;
  }
  for (const char* two : {"a\n-b", "a\n(b)", "a\n[b]", "return\na", "a\n|x| x", "if a {}\n.B"}) {
    EXPECT_EQ(Body(two).block().size(), 2U) << two;
  }
  EXPECT_EQ(Body("match a {\n.A => b\n.B => c\n}").block()[0].size(), 3U);
  EXPECT_EQ(Body("f(|| {\na\n-b\n})").block()[0][1][0][2].size(), 2U);
}

TEST(Parser, LeavesTheWordsOfDeclarationsFreeAsNames) {
  for (const char* word : {"test", "type", "port", "bind", "open", "registry", "extend", "from",
                           "as", "extern", "operator", "state", "event", "start", "system", "on"}) {
    EXPECT_EQ(Parsed(fmt::format("struct S {{ {0}: int }}\n"
                                 "fn {0}({0}: int) {{ {0}.{0}({0}: {0}) }}",
                                 word))
                  .errors(),
              "");
  }
}

TEST(Parser, DumpsKindsTokensFlagsAndEmptySlots) {
  EXPECT_EQ(dump(Parsed("pub fn at(mut self) -> mut T { return mut self.0 }").tree), R"(file
  function `at` pub mut
    list
    list
    list
      parameter `self` mut
        -
        -
    named_type `T`
      -
      list
    block
      jump `return` mut
        member `0`
          name `self`
)");
}

TEST(Literals, GiveTheirNumbers) {
  const Body body("1_000\n0xfF\n0b101\n'é'\n'\\n'\n18446744073709551615\n1.5e3\n25E-2\nt.0.12");
  const std::vector<uint64_t> integers{1000, 255, 5, 0xE9, 10, UINT64_MAX};
  for (size_t index = 0; index < integers.size(); ++index) {
    EXPECT_EQ(integer_value(body.block()[index]), integers[index]);
  }
  EXPECT_EQ(real_value(body.block()[6]), 1500);
  EXPECT_EQ(real_value(body.block()[7]), 0.25);
  EXPECT_EQ(integer_value(body.block()[8]), 12U);
}

/// An insert shows as its expression and format.
std::string value_of(const std::string& code) {
  const Body body(code);
  std::string value;
  for (const Syntax part : body.block()[0]) {
    if (part.is(NodeKind::string_text)) {
      value += text_value(part);
    } else {
      value += fmt::format("<{} {}>", part[0].text(), part.token_text());
    }
  }
  return value;
}

TEST(Literals, GiveTheirText) {
  EXPECT_EQ(value_of(R"("a\t\"\\\{\}\u{1F600} // }")"), "a\t\"\\{}😀 // }");
  EXPECT_EQ(value_of(R"("{x::>5}{f(k: "{y}")}")"), R"(<x :>5><f(k: "{y}") {>)");
  EXPECT_EQ(value_of("\"\"\"\n  a \"b\"\n\n    {c} d\n  \"\"\""), "a \"b\"\n\n  <c {> d");
  EXPECT_EQ(value_of("\"\"\"\r\n\ta\r\n\r\n\t\"\"\""), "a\n");
  EXPECT_EQ(value_of("\"\"\"\n  \"\"\""), "");
}

std::string repeated(std::string_view piece, size_t count) {
  std::string text;
  while (count-- > 0) {
    text += piece;
  }
  return text;
}

TEST(Parser, TakesLongChainsAndDeepBrackets) {
  EXPECT_EQ(Body(repeated("1 + ", 1900) + "1").block().size(), 1U);
  EXPECT_EQ(Body(repeated("if a {} else ", 1900) + "{}").block().size(), 1U);
  EXPECT_EQ(Body(repeated("(", 255) + "1" + repeated(")", 255)).block().size(), 1U);
}

TEST(Parser, RefusesNestingPastItsLimitsOnce) {
  constexpr size_t count = 20'000;
  for (const std::string& code :
       {repeated("(", 256) + "1" + repeated(")", 256), repeated("[", count), repeated("{", count),
        repeated("1 + ", count) + "1", repeated("- ", count) + "1", repeated("|| ", count) + "1",
        repeated("a ?? ", count) + "1", repeated("a().", count) + "b",
        repeated("if a {\n} else ", count) + "{}", repeated("return ", count),
        repeated("\"{", count), "let a: " + repeated("A<", count),
        "let a: A" + repeated("?", count) + " = 1", "let a: " + repeated("fn() -> ", count)}) {
    const std::string text = "fn f() {\n" + code + "\n}";
    const Parsed parsed(text);
    ASSERT_EQ(parsed.diagnostics.all().size(), 1U) << code.substr(0, 30);
    EXPECT_THAT(
        parsed.diagnostics.all()[0].message,
        ::testing::AnyOf(::testing::HasSubstr("more than"), ::testing::HasSubstr("never closed")));
    EXPECT_EQ(broken_law(text), "") << code.substr(0, 30);
  }
}

TEST(Parser, DamagesOnlyTheDeclarationThatIsWrong) {
  const Parsed parsed("fn a() {\n  if x {\n    f(1\n}\n\nfn b() {}\nstruct C { x int }\nenum D {}");
  std::vector<bool> damaged;
  for (const Syntax declaration : parsed.root()) {
    damaged.push_back(declaration.has(NodeFlag::damaged));
  }
  EXPECT_THAT(damaged, ::testing::ElementsAre(true, false, true, false));
}

}  // namespace
}  // namespace apsis::testing
