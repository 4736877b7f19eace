// Writes a whole program: its types, constants, functions and `main`.

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

std::string text_of(const Callee::Parameter& parameter) {
  const std::string lent = parameter.is_lent ? "mut " : "";
  if (parameter.name == "self") {
    return lent + "self";
  }
  return fill("$: $$$", {parameter.name, lent, parameter.type->name,
                         parameter.initial ? " = " + parameter.initial->text : ""});
}

}  // namespace

Code Writer::declare_constant() {
  const Variable variable{fresh("CONSTANT"), any_type()};
  const Code value = simplest(variable.type, Hint::given);
  context_.variables.push_back(variable);
  return {fill("const $: $ = $", {variable.name, variable.type->name, value.text}),
          [=](Frame& frame) { return frame.run->constants[variable.name] = value.run(frame); }};
}

Callee Writer::signature() {
  Callee callee{fresh("function")};
  const TypeRef owner = any_type([](TypeRef type) {
    return type->kind == Kind::structure || type->kind == Kind::enumeration;
  });
  const bool is_method = owner != int_ && one_in(3);
  const bool is_generic = !is_method && one_in(4);
  if (is_method) {
    callee.parameters.push_back({"self", owner, !one_in(3)});
  } else if (is_generic) {
    callee.parameters.push_back({"given", generic_});
  }
  if (one_in(3)) {
    callee.parameters.push_back({"fuel", int_});
  }
  const auto some_type = [&] { return is_generic && one_in(2) ? generic_ : any_type(); };
  for (int count = 1 + below(3); count > 0; --count) {
    Callee::Parameter parameter{fresh("parameter"), some_type(), one_in(3)};
    if (!parameter.is_lent && parameter.type != generic_ && one_in(3)) {
      parameter.initial = simplest(parameter.type, Hint::given);
    }
    callee.parameters.push_back(parameter);
  }
  callee.result = some_type();
  if (callee.result != generic_ && one_in(4)) {
    callee.result = compound(one_in(2) ? Kind::optional : Kind::result, {callee.result});
  }
  return callee;
}

Code Writer::recursion(const Callee& callee) {
  const Nested nested(context_);
  context_.spends_fuel = true;
  const Attempt again = call(callee, generic_);
  if (!again) {
    return constant("", {});
  }
  const Code then = one_in(2) ? print_of(*again)
                              : strict("return $", {*again},
                                       [](Values& values) -> Value { throw Return{values[0]}; });
  return removable({"if fuel > 0 {\n" + then.text + "\n}", [then](Frame& frame) {
                      return frame.at("fuel").integer > 0 ? then.run(frame) : Value{};
                    }});
}

/// It calls only those before it, and itself while it has fuel, so every program ends.
Code Writer::declare_function() {
  const Nested nested(context_);
  Callee callee = signature();
  Code& body = bodies_.emplace_back();
  callee.body = [&body](Frame& frame) { return body.run(frame); };
  std::vector<std::string> parameters;
  for (const Callee::Parameter& parameter : callee.parameters) {
    parameters.push_back(text_of(parameter));
    context_.variables.push_back({parameter.name, parameter.type, parameter.is_lent});
  }
  const Callee::Parameter& first = callee.parameters[0];
  context_.result = callee.result;
  context_.is_generic = first.name == "given";

  context_.depth = 1;
  Codes lines{removable(declaration(any_type())), removable(declaration(any_type()))};
  context_.depth = 2 + below(3);
  const bool has_fuel = std::ranges::count(callee.parameters, "fuel", &Callee::Parameter::name) > 0;
  for (int count = 1 + below(5); count > 0; --count) {
    if (has_fuel && one_in(2)) {
      lines.push_back(recursion(callee));
    }
    lines.push_back(statement());
  }
  lines.push_back(strict("return $", {expression(callee.result, Hint::given)},
                         [](Values& values) { return values[0]; }));
  body = sequence(lines);
  callees_.push_back(callee);

  const std::string text =
      fill("fn $$($) -> $ {\n$\n}", {callee.name, context_.is_generic ? "<T>" : "",
                                     joined(parameters), callee.result->name, body.text});
  return constant(first.name == "self" ? fill("impl $ {\n$\n}", {first.type->name, text}) : text,
                  {});
}

Code Writer::declare_main() {
  Codes lines;
  context_.depth = 1;
  for (const TypeRef type : favourites_) {
    lines.push_back(removable(declaration(type)));
  }
  for (const Callee& callee : callees_) {
    context_.depth = 2 + below(3);
    for (int count = 1 + below(4); count > 0; --count) {
      lines.push_back(statement());
    }
    if (const Attempt code = call_statement(callee)) {
      lines.push_back(removable(*code));
    }
  }
  lines.push_back(print_variables(0));
  Code code = sequence(lines);
  code.text = "fn main() {\n" + code.text + "\n}";
  return code;
}

Code Writer::program() {
  add_generic_callees();
  Codes parts{constant(declare_types(), {})};
  for (int count = below(3); count > 0; --count) {
    parts.push_back(declare_constant());
  }
  for (int count = 2 + below(6); count > 0; --count) {
    // Once a function is simplified away, a call of it does not compile.
    parts.push_back(removable(declare_function()));
  }
  parts.push_back(declare_main());
  return sequence(parts);
}

}  // namespace apsis::generated
