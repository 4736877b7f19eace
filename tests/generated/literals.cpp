// Writes literals, and whatever else makes a value from its parts.

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

/// Gives the text a context that states its type, if it has none.
Code stated(Code code, TypeRef type, Hint hint) {
  if (hint == Hint::absent) {
    code.text = fill("same<$>($)", {type->name, code.text});
  }
  return code;
}

Code number(const Value& value, Hint hint) {
  const std::string digits = shown(value);
  const std::string& type = value.type->name;
  if (hint == Hint::given || type == "int" || type == "float") {
    return constant(digits[0] == '-' ? '(' + digits + ')' : digits, value);
  }
  return constant(fill("$($)", {type, digits}), value);
}

auto maker_of(TypeRef type, size_t variant) {
  return [=](Values& values) {
    return Value{.type = type, .integer = static_cast<Wide>(variant), .items = values};
  };
}

}  // namespace

Code Writer::literal(TypeRef type, Hint hint) {
  switch (type->kind) {
    case Kind::boolean:
      return one_in(2) ? constant("true", {type, 1}) : constant("false", {type, 0});
    case Kind::integer:
      return integer_literal(type, hint);
    case Kind::real:
      return real_literal(type, hint);
    case Kind::string: {
      // Short strings are stored in another way than long ones.
      const auto text =
          pick<std::string>({"", "a", "ore", "né", "fourteen bytes", "fifteen letters",
                             "just sixteen now", "a text that is far too long for that"});
      return constant('"' + text + '"', {.type = type, .text = text});
    }
    case Kind::array:
    case Kind::map:
      return collection(type, hint);
    case Kind::function:
      return closure(type, hint);
    case Kind::generic:
      return Place{"given", type, "given"}.read();
    case Kind::tuple:
    case Kind::box:
      return tuple_or_box(type, hint);
    case Kind::optional:
    case Kind::result:
      return optional_or_result(type, hint);
    default:
      return struct_or_enum(type, hint);
  }
}

Code Writer::simplest(TypeRef type, Hint hint) {
  const Nested nested(context_);
  context_.depth = -2;
  return literal(type, hint);
}

Code Writer::integer_literal(TypeRef type, Hint hint) {
  Wide value = below(12) - (type->is_signed ? 3 : 0);
  if (one_in(5)) {
    const Wide anywhere = type->least() + random_.bits() % (Wide{1} << type->bits);
    value = pick<Wide>({type->least(), type->most(), type->most() - 1, type->most() / 2, anywhere,
                        anywhere >> (type->bits / 2)});
  }
  return number({type, value}, hint);
}

Code Writer::real_literal(TypeRef type, Hint hint) {
  const Value exact{.type = type, .real = (below(200) - 50) / 10.0};
  const Value scaled{.type = type, .real = exact.real * pick<double>({1, 1, 10, 1e3, 1e10})};
  return number(convert(scaled, type), hint);
}

Code Writer::small_integer(int limit) {
  return number({int_, below(limit)}, Hint::absent);
}

Code Writer::collection(TypeRef type, Hint hint) {
  const bool is_map = type->kind == Kind::map;
  if (one_in(10)) {
    return stated(constant(is_map ? "[:]" : "[]", {type}), type, hint);
  }
  const int count = 1 + below(context_.depth < 0 ? 2 : 4);
  Codes operands;
  for (int i = 0; i < count; ++i) {
    for (const TypeRef part : type->parts) {
      operands.push_back(expression(part, hint));
    }
  }
  std::vector<std::string> forms(count, "$");
  if (is_map) {
    // Two keys that are the same literal are an error.
    std::ranges::fill(forms, "same<" + type->parts[0]->name + ">($): $");
    forms[0] = "$: $";
  }
  return strict('[' + joined(forms) + ']', operands, [=](Values& values) {
    if (!is_map) {
      return Value{.type = type, .items = values};
    }
    Value map{type};
    for (size_t i = 0; i < values.size(); i += 2) {
      get_or_add(map, values[i], {}) = values[i + 1];
    }
    return map;
  });
}

Code Writer::tuple_or_box(TypeRef type, Hint hint) {
  Codes operands;
  for (const TypeRef part : type->parts) {
    operands.push_back(expression(part, hint));
  }
  return strict(type->kind == Kind::box ? "Box($)" : "($, $)", operands, maker_of(type, 0));
}

Code Writer::optional_or_result(TypeRef type, Hint hint) {
  const size_t index = one_in(4) == (type->kind == Kind::result) ? 1 : 0;
  const Variant& variant = type->variants[index];
  if (variant.fields.empty()) {
    return stated(constant("none", {type}), type, hint);
  }
  const TypeRef held = variant.fields[0].type;
  const bool is_bare = type->kind == Kind::optional && held->kind != Kind::optional && one_in(2);
  const Code value = expression(held, is_bare ? Hint::absent : Hint::given);
  const std::string form = is_bare ? "$" : '.' + variant.name + "($)";
  return stated(strict(form, {value}, maker_of(type, index)), type, hint);
}

Code Writer::struct_or_enum(TypeRef type, Hint hint) {
  // Deep down, an enum takes its first variant, which cannot hold itself.
  const size_t index = context_.depth < -2 ? 0 : below(type->variants.size());
  const Variant& variant = type->variants[index];
  Callee maker{variant.name};
  if (type->kind == Kind::enumeration) {
    maker.name = (hint == Hint::given ? "" : type->name) + '.' + variant.name;
  }
  for (const Field& field : variant.fields) {
    const auto initial = field_defaults_.find({type, maker.parameters.size()});
    maker.parameters.push_back({field.name, field.type});
    if (initial != field_defaults_.end()) {
      maker.parameters.back().initial = initial->second;
    }
  }
  maker.body = [make = maker_of(type, index), fields = variant.fields](Frame& frame) {
    Values values;
    for (const Field& field : fields) {
      values.push_back(frame.at(field.name));
    }
    return make(values);
  };
  const Code bare{maker.name, maker.body};
  return variant.fields.empty() ? bare : call(maker).value_or(bare);
}

Code Writer::closure(TypeRef type, Hint hint) {
  const Nested nested(context_);
  context_.result = nullptr;
  context_.in_loop = false;
  for (Variable& variable : context_.variables) {
    variable.is_mutable = false;
  }
  const std::vector<Variable> captures = context_.variables;
  const Variable parameter{fresh("argument"), type->parts[0]};
  context_.variables.push_back(parameter);
  const TypeRef result = type->parts[1];
  const bool has_block = context_.depth > 0 && !context_.in_string && one_in(3);
  const Code body = has_block ? valued_block(result, Hint::absent) : expression(result);

  const std::string typed = hint == Hint::given ? "" : ": " + parameter.type->name;
  return {fill("(|$$| $)", {parameter.name, typed, body.text}), [=, run = body.run](Frame& frame) {
            Frame captured{frame.run};
            for (const Variable& variable : captures) {
              if (frame.owned.contains(variable.name) || frame.lent.contains(variable.name)) {
                captured.owned[variable.name] = frame.at(variable.name);
              }
            }
            return Value{.type = type,
                         .function = std::make_shared<std::function<Value(Values)>>(
                             [captured, parameter, run](Values arguments) {
                               Frame inner = captured;
                               inner.owned[parameter.name] = std::move(arguments[0]);
                               return run(inner);
                             })};
          }};
}

}  // namespace apsis::generated
