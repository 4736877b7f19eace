#pragma once

#include <optional>

#include "lang/syntax/parser.h"

// The rules that cross files. Each leaves one node on the parser's stack unless it says otherwise.

namespace apsis::lang::grammar {

// grammar_declarations.cpp
void declaration(Parser& parser);

// grammar_members.cpp
/// What comes before a declaration or member, whose list of attributes is on the stack.
struct Prefix {
  Parser::Mark start;
  std::optional<Token> pub;
};
Prefix prefix(Parser& parser);
void refuse_pub(Parser& parser, const Prefix& before, std::string_view help);
bool at_function(const Parser& parser);
void function(Parser& parser, const Prefix& before);
void closure_parameter(Parser& parser);
void method(Parser& parser);
void struct_member(Parser& parser);
void enum_member(Parser& parser);

// grammar_types.cpp
void type(Parser& parser);
void type_after_colon(Parser& parser);
void optional_generics(Parser& parser);
void type_arguments(Parser& parser);

/// Leaves a node for each type in `: A + B`, if that is next.
void bounds(Parser& parser);

/// Whether `<` is next and begins the types of a call such as `f<int>(x)`.
bool at_type_arguments(const Parser& parser);

// grammar_statements.cpp
void statement(Parser& parser);
void value_after_assign(Parser& parser);
void block(Parser& parser);
void if_else(Parser& parser);
void match(Parser& parser);

// grammar_operators.cpp
void expression(Parser& parser);

/// What is between the brackets of `e[i]`, where a range may lack its ends.
void subscript(Parser& parser);

/// Whether an operator and `=` are next.
bool at_compound_assignment(const Parser& parser);

// grammar_operands.cpp
/// An operand with its calls, members and indices.
void postfix(Parser& parser);
void argument(Parser& parser);

/// A string without inserts.
void plain_string(Parser& parser, std::string_view what);

// grammar_patterns.cpp
void pattern(Parser& parser);

}  // namespace apsis::lang::grammar
