#include <gmock/gmock.h>

#include "lang/syntax/laws.h"

namespace apsis::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::string_view_literals;

struct Mistake {
  /// `§` stands just before the place of the error.
  std::string_view code;

  /// Part of the message or the help.
  std::string_view said;
};

/// One mistake must give one error, in its place.
void expect_errors(std::initializer_list<Mistake> mistakes, std::string_view before = {},
                   std::string_view after = {}) {
  for (const auto& [code, said] : mistakes) {
    std::string text = std::string(before).append(code).append(after);
    const size_t place = text.find("§");
    text.erase(place, "§"sv.size());
    const Parsed parsed(text);
    SCOPED_TRACE(text + "\n" + parsed.errors());
    EXPECT_EQ(broken_law(text), "");
    EXPECT_EQ(parsed.diagnostics.all().size(), 1U);
    for (const lang::Diagnostic& error : parsed.diagnostics.all()) {
      EXPECT_EQ(error.span.begin, place);
      EXPECT_THAT(error.message + "; " + error.advice, HasSubstr(std::string(said)));
    }
  }
}

void expect_errors_in_function(std::initializer_list<Mistake> mistakes) {
  expect_errors(mistakes, "fn f() {\n  ", "\n  g()\n}\nfn g() {}\n");
}

TEST(SyntaxErrors, InTheEncoding) {
  expect_errors({
      {"§\xFF\xFE"
       "f\0n\0"sv,
       "UTF-16"},
      {"fn f() {}\n§\0"sv, "NUL"},
      {"// a§\rfn f() {}\r", "carriage return"},
      {"// caf§\xE9\n// caf\xE9\n", "not valid UTF-8"},
      {"const A = §\xED\xA0\x80", "not valid UTF-8"},
      {"// §\u202E a \u202C", "direction"},
  });
}

TEST(SyntaxErrors, InTokens) {
  expect_errors_in_function({
      {"let na§ïve = 1", "`ï` (U+00EF)"},
      {"let§\u00A0x = 1", "invisible"},
      {"print(§“a b”)", "straight quotes"},
      {"print(§`a b`)", "straight quotes"},
      {"§$x = 1", "unexpected character `$`"},
      {"x = 1 + §\\\n    2", "goes on by itself"},
      {"§# note", "starts with `//`"},
      {"§/* a\n b */", "no `/* */` comments"},
      {"x = §1.", "digit after its point"},
      {"x = §.5", "digit before its point"},
      {"x = §1.5f", "not a valid number"},
      {"x = §0b12", "not a valid number"},
      {"x = §0x", "not a valid number"},
      {"x = §18446744073709551616", "too large for any integer"},
      {"x = §1e999", "too large or too small"},
      {"x = §'ab'", "double quotes"},
      {"x = §''", "exactly one character"},
      {"f(§'a)", "`'` is never closed"},
  });
}

TEST(SyntaxErrors, InStrings) {
  expect_errors_in_function({
      {"if a { print(§\"abc) }", "string is never closed"},
      {"if a == §\"abc {\n    b()\n  }", "string is never closed"},
      {R"(print("C:§\dir"))", "unknown escape `\\d`"},
      {R"(print("§\u{D800}"))", "not a Unicode character"},
      {R"(print("§\u00e9"))", "not a Unicode character"},
      {R"(print("a §{ b"))", "write `\\{`"},
      {R"(print("§{a:.2"))", "`{` in a string is never closed"},
      {R"(print("§{{a}}"))", "`{{` is not an escape"},
      {R"(print("{§}", a))", "the value goes inside"},
      {R"(print("{f(a§}"))", "expected `)`, found `}`"},
      {R"(print("{a §b}"))", "expected `}`, found `b`"},
      {R"(print(§"""a"""))", "must start on the line after"},
      {"print(\"\"\"\n  a§\"\"\")", "must start its line"},
      {"print(\"\"\"\n §a\n  \"\"\")", "indented less"},
      {"print(§\"\"\"\n", "string is never closed"},
      {R"(match a { "§{b}" => 1 })", "a pattern cannot have a value inserted"},
  });
}

TEST(SyntaxErrors, InBrackets) {
  expect_errors_in_function({
      {"if a §{\n    b()\n", "`{` is never closed"},
      {"if a {\n    while b §{\n      c()\n  }", "`{` is never closed"},
      {"if a and\n      b §{\n    c()", "`{` is never closed"},
      {"f§(a, b", "`(` is never closed"},
      {"x = §[\n    1,\n    2,", "`[` is never closed"},
      {"if a { f§(b }", "`(` is never closed"},
      {"f(a)§)", "`)` closes nothing"},
      {"f(a§]", "`]` closes nothing"},
      {"if a§\n    b()\n  }", "expected `{`"},
      {"if a §b() }", "expected `{`"},
      {"if (a §{\n    b()\n  }", "expected `,` or `)`"},
  });
  expect_errors({{"fn f() {}\n§}", "`}` closes nothing"},
                 {"fn f() §{\n  a()\n\nfn g() {}", "`{` is never closed"},
                 {"struct S§\n  a: int\n}", "expected `{`"}});
}

TEST(SyntaxErrors, InExpressions) {
  expect_errors_in_function({
      {"x = 1 +§\n  let y = 2", "expected an expression after `+`"},
      {"x = a\n    §+ b", "put the operator at its end"},
      {"x = a §b", "expected a new line, found `b`"},
      {"f(a §b, c)", "expected `,` or `)`, found `b`"},
      {"x = [a: 1, b§]", "expected `:` and a value"},
      {"x = a < b §< c", "cannot be chained"},
      {"x = 1..2§..3", "only two ends"},
      {"for i in 0.. §{}", "the end of the range"},
      {"x = a == §not b", "put it in brackets"},
      {"x = a.§\n  b()", "start the next line with `.`"},
      {"x = a.§match", "`match` is a keyword"},
      {"let §in = 1", "`in` is a keyword"},
      {"x = §mut y", "`mut` lends a place"},
      {"f(|x| x §+= 1)", "needs braces"},
      {"f(|§(a, b)| a)", "take the tuple whole"},
      {"x §?\?= 1", "x = x ?? value"},
      {"var x: int§", "expected `=` and a value"},
      {"for x §xs {}", "expected `in`"},
      {"match a { 1 §-> 2 }", "expected `=>`"},
      {"match a { §else => 2 }", "`_` matches anything"},
      {"match a { -§b => 2 }", "expected a number"},
      {"§struct S {\n    a: int\n  }", "outside functions"},
      {"§fn inner() {\n  }", "a closure is"},
      {"§const A = 1", "outside functions"},
  });
}

TEST(SyntaxErrors, FromTheHabitsOfOtherLanguages) {
  expect_errors_in_function({
      {"a()§; b()", "no semicolons"},
      {"if a §&& b {}", "write `and`"},
      {"if a §|| b {}", "write `or`"},
      {"if §!a {}", "write `not`"},
      {"if a §=== b {}", "write `==`"},
      {"if a §~= b {}", "write `!=`"},
      {"if a §not in b {}", "not (item in items)"},
      {"if a §= b {}", "compare with `==`"},
      {"if a§:\n    b()", "between `{` and `}`"},
      {"if a §then b()", "between `{` and `}`"},
      {"if a {} §elif b {} else {}", "write `else if`"},
      {"if §var a = b {}", "binds with `let`"},
      {"i§++", "x += 1"},
      {"i§--", "x -= 1"},
      {"§--i", "x -= 1"},
      {"x = a *§* 2", "pow(x, y)"},
      {"x = a §? b : c", "if c { a } else { b }"},
      {"x = a §if b else c", "if c { a } else { b }"},
      {"x = a §as float", "float(x)"},
      {"x = Order§::Hold", "write `.`"},
      {"x = a§->b", "write `.`"},
      {"x = Point §{ x: 1 }", "made by a call"},
      {"x = new §Point()", "made by a call"},
      {"x = a[1§:2]", "items[a..b]"},
      {"f(§&a)", "no references"},
      {"f(a §= 1)", "write `a: value`"},
      {"f(x §=> x)", "a closure is"},
      {"println§!(\"a\")", "no macros"},
      {"let §mut x = 1", "write `var x`"},
      {"int §x = 1", "write `let name = value`"},
      {"x§: int = 1", "declare a variable with `let` or `var`"},
      {"for i in 0§...3 {}", "`a..=b`"},
      {"for §(i = 0; i < 3; i++) {\n    a()\n  }", "for i in 0..count"},
      {"switch (a) §{\n    case 1: b()\n  }", "match value"},
      {"loop §{}", "while true"},
      {"match a { §Some(b) => b }", "write `.Some(...)`"},
      {"match a { 1§, 2 => b }", "join patterns with `|`"},
  });
}

TEST(SyntaxErrors, InDeclarations) {
  expect_errors(
      {
          {"§function f() {}", "write `fn f`"},
          {"§class A {\n  x: int\n}", "declare a `struct`"},
          {"§import math", "with `use`"},
          {"§var count = 0", "no global variables"},
          {"§print(1)", "fn main()"},
          {"use std§::random", "write `.`"},
          {"use geo.§*", "list the names"},
          {"use geo.{§}", "expected a name"},
          {"§pub use geo", "`pub` has no meaning"},
          {"fn §(a: int) {}", "expected the function's name"},
          {"fn f §{}", "expected `(`"},
          {"fn f(a§) {}", "expected `:` and a type"},
          {"fn f(§mut a: int) {}", "write `a: mut Type`"},
          {"fn f(self§: S) {}", "`self` takes no type"},
          {"fn f()§: int {}", "follows `->`"},
          {"fn f<T §U>() {}", "expected `,` or `>`"},
          {"fn f(a: int§[]) {}", "like `[int]`"},
          {"fn f(a: fn§) {}", "fn(int) -> int"},
          {"operator §==(a: A, b: A) -> bool {}", "`Equal`"},
          {"struct S { §operator +(a: S, b: S) -> S {} }", "outside its type"},
          {"struct S { §var a: int }", "by its name alone"},
          {"struct S { a: §mut int }", "only a parameter can be lent"},
          {"struct S {\n  a:§\n  b: int\n}", "expected a type after `:`"},
          {"struct S { a: int §b: int }", "expected `,` or a new line"},
          {"enum E { A §= 1 }", "cannot be given a number"},
          {"enum E { A §{ x: int } }", "round brackets"},
          {"trait T§<A> {}", "no type parameters"},
          {"impl S { §a: int }", "expected a method"},
          {"type A §int", "expected `=` and a type"},
          {"registry r: T { §1 }", "write `name: value`"},
          {"test §works {}", "a test's name in quotes"},
      },
      "", "\nfn g() {}\n");
}

}  // namespace
}  // namespace apsis::testing
