#include <array>

#include "lang/syntax/grammar.h"

namespace apsis::lang::grammar {
namespace {

using enum TokenKind;

/// The main token of a declaration, or none if it has no name.
using Made = std::optional<uint32_t>;

Made take_name(Parser& parser, std::string_view what) {
  return parser.expect_name(what) ? Made(parser.take()) : Made();
}

void body(Parser& parser, void (*member)(Parser&)) {
  const Parser::Mark start = parser.mark();
  if (parser.find_curly()) {
    parser.curly_list(member, true);
  } else {
    parser.abandon(start);
  }
  parser.finish(start, NodeKind::list);
}

void imported(Parser& parser) {
  const Parser::Mark start = parser.mark();
  if (parser.at(star)) {
    parser.expected("a name", "list the names that you need, like `use geo.{Circle, area}`");
  }
  bool is_valid = take_name(parser, "the name of a module or of something in it").has_value();
  if (!is_valid || !parser.accept_word("as")) {
    parser.absent();
  } else if (parser.expect_name("a name")) {
    parser.leaf(NodeKind::name);
  } else {
    is_valid = false;
  }
  if (is_valid) {
    parser.finish(start, NodeKind::import);
  } else {
    parser.abandon(start);
  }
}

Made use(Parser& parser, uint32_t word) {
  const Parser::Mark path = parser.mark();
  while (parser.at(name) && (parser.peek(1).kind == dot || parser.peek(1).kind == colon_colon)) {
    parser.leaf(NodeKind::name);
    if (parser.at(colon_colon)) {
      parser.complain(parser.peek(), "there is no `::` here", "write `.`, as in `use std.random`");
    }
    parser.take_as(dot);
  }
  parser.finish(path, NodeKind::list);
  const Parser::Mark imports = parser.mark();
  if (parser.at(open_curly) && parser.previous().kind == dot) {
    if (parser.peek(1).kind == close_curly) {
      parser.fail(parser.peek(1), "expected a name, found `}`");
    }
    parser.curly_list(&imported, true);
  } else if (parser.at_break()) {
    parser.missing("a name");
  } else {
    imported(parser);
  }
  parser.finish(imports, NodeKind::list);
  return word;
}

Made constant(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the constant's name");
  if (parser.at(colon)) {
    type_after_colon(parser);
  } else {
    parser.absent();
  }
  value_after_assign(parser);
  return named;
}

Made alias(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the type's name");
  optional_generics(parser);
  if (parser.accept(assign)) {
    type(parser);
  } else {
    parser.missing("`=` and a type");
  }
  return named;
}

Made structure(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the struct's name");
  optional_generics(parser);
  body(parser, struct_member);
  return named;
}

Made enumeration(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the enum's name");
  optional_generics(parser);
  body(parser, enum_member);
  return named;
}

Made trait(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the trait's name");
  if (parser.at(less)) {
    parser.fail(parser.peek(), "a trait has no type parameters",
                "use `Self`, or make its methods generic");
  }
  const Parser::Mark bases = parser.mark();
  bounds(parser);
  parser.finish(bases, NodeKind::list);
  body(parser, method);
  return named;
}

Made implementation(Parser& parser, uint32_t word) {
  optional_generics(parser);
  type(parser);
  if (parser.accept(word_for)) {
    type(parser);
  } else {
    parser.absent_before_last();
  }
  body(parser, method);
  return word;
}

Made port(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the port's name");
  body(parser, method);
  return named;
}

Made binding(Parser& parser, uint32_t /*word*/) {
  type(parser);
  const uint32_t last_name = parser.last().node().token;
  body(parser, method);
  return last_name;
}

void entry(Parser& parser) {
  if (parser.peek(1).kind == colon && (parser.at(name) || is_keyword(parser.kind()))) {
    argument(parser);
  } else {
    parser.missing("an entry", "write `name: value`");
  }
}

void entries(Parser& parser) {
  if (parser.accept_word("from")) {
    plain_string(parser, "a file's name");
  } else {
    parser.absent();
  }
  if (parser.at(open_curly)) {
    body(parser, entry);
  } else {
    parser.empty_list();
  }
}

Made registry(Parser& parser, uint32_t /*word*/) {
  const Made named = take_name(parser, "the registry's name");
  type_after_colon(parser);
  entries(parser);
  return named;
}

Made extension(Parser& parser, uint32_t word) {
  if (!parser.expect_name("the name of a registry")) {
    return {};
  }
  postfix(parser);
  entries(parser);
  return word;
}

Made test(Parser& parser, uint32_t word) {
  plain_string(parser, "a test's name");
  block(parser);
  return word;
}

struct Form {
  std::string_view word;
  NodeKind kind;

  /// Parses what follows the word, leaving the children.
  Made (*rest)(Parser&, uint32_t word);

  /// Why it cannot be `pub`, if it cannot.
  std::string_view never_pub;
};

constexpr auto forms = std::to_array<Form>({
    {"use", NodeKind::use, use, "a `use` holds only for its own file"},
    {"const", NodeKind::constant, constant},
    {"type", NodeKind::alias, alias},
    {"struct", NodeKind::structure, structure},
    {"enum", NodeKind::enumeration, enumeration},
    {"trait", NodeKind::trait, trait},
    {"impl", NodeKind::implementation, implementation, "put it on each method"},
    {"port", NodeKind::port, port},
    {"bind", NodeKind::binding, binding, "remove it"},
    {"registry", NodeKind::registry, registry},
    {"extend", NodeKind::extension, extension, "remove it"},
    {"test", NodeKind::test, test, "remove it"},
});

std::string_view help_for_declaration(const Parser& parser) {
  if (parser.at(word_let) || parser.at(word_var)) {
    return "there are no global variables; write `const`, or move it into a function";
  }
  const TokenKind second = parser.peek(1).kind;
  const bool is_statement = parser.at(word_if) || parser.at(word_for) || parser.at(word_while) ||
                            second == open_round || second == assign || second == dot;
  return is_statement ? "statements go in a function, such as `fn main() { }`"
                      : "a file holds `fn`, `struct`, `enum`, `const`, `use` and the like";
}

}  // namespace

void declaration(Parser& parser) {
  const Prefix before = prefix(parser);
  if (at_function(parser) || parser.at_word("operator") || parser.at_word("extern")) {
    function(parser, before);
    return;
  }
  const bool is_open = parser.text(parser.peek(1)) == "registry" && parser.accept_word("open");
  const auto* const form = std::ranges::find(forms, parser.text(parser.peek()), &Form::word);
  if (form == forms.end()) {
    parser.expected("a declaration", help_for_declaration(parser));
    parser.abandon(before.start);
    return;
  }
  if (!form->never_pub.empty()) {
    refuse_pub(parser, before, form->never_pub);
  }
  const Made token = form->rest(parser, parser.take());
  if (!token) {
    parser.abandon(before.start);
    return;
  }
  parser.finish(before.start, form->kind, *token);
  parser.flag(NodeFlag::pub, before.pub.has_value());
  parser.flag(NodeFlag::open, is_open);
}

}  // namespace apsis::lang::grammar
