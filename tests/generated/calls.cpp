// Writes calls, with positional, named, default and lent arguments.

#include <algorithm>
#include <utility>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

struct Argument {
  std::string parameter;
  /// Unless it has a place, which is lent.
  Code value;
  std::optional<Place> place;
};

Value run_call(const std::vector<Argument>& arguments, const std::function<Value(Frame&)>& body,
               Frame& frame) {
  Frame inner{frame.run};
  std::vector<Values> operands(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (const auto& place = arguments[i].place) {
      operands[i] = place->prepare(frame);
    } else {
      inner.owned[arguments[i].parameter] = arguments[i].value.run(frame);
    }
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (const auto& place = arguments[i].place) {
      inner.lent[arguments[i].parameter] = &place->reach(frame, operands[i]);
    }
  }
  try {
    return body(inner);
  } catch (const Return& given) {
    return given.value;
  }
}

bool can_be_lent(const std::optional<Place>& place, const std::vector<Argument>& others) {
  return place && std::ranges::all_of(others, [&](const Argument& other) {
           return !other.place || place->is_apart_from(*other.place);
         });
}

std::string text_of_call(const std::string& name, const std::vector<Argument>& arguments,
                         size_t positional) {
  std::string receiver;
  std::vector<std::string> texts;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto& [parameter, value, place] = arguments[i];
    if (parameter == "self") {
      receiver = (place ? place->text : value.text) + '.';
    } else {
      texts.push_back((i < positional ? "" : parameter + ": ") +
                      (place ? "mut " + place->text : value.text));
    }
  }
  return fill("$$($)", {receiver, name, joined(texts)});
}

}  // namespace

/// Those that every program starts with.
void Writer::add_generic_callees() {
  callees_.push_back({"noted", {{"value", generic_}}, generic_, [](Frame& frame) {
                        frame.run->output += shown(frame.at("value")) + '\n';
                        return frame.at("value");
                      }});
  callees_.push_back(
      {"exchange", {{"place", generic_, true}, {"value", generic_}}, generic_, [](Frame& frame) {
         return std::exchange(frame.at("place"), frame.at("value"));
       }});
  callees_.push_back(
      {"trade", {{"a", generic_, true}, {"b", generic_, true}}, nullptr, [](Frame& frame) {
         std::swap(frame.at("a"), frame.at("b"));
         return Value{};
       }});
}

Writer::Attempt Writer::call_giving(TypeRef type) {
  std::vector<const Callee*> fitting;
  for (const Callee& callee : callees_) {
    if (callee.result == generic_ ? type->is_comparable() : callee.result == type) {
      fitting.push_back(&callee);
    }
  }
  if (fitting.empty()) {
    return std::nullopt;
  }
  const Callee& callee = *fitting[std::max({below(fitting.size()), below(fitting.size())})];
  return call(callee, callee.result == generic_ ? type : any_type(&Type::is_comparable));
}

Code Writer::fuel() {
  if (!context_.spends_fuel) {
    return small_integer(4);
  }
  return {"fuel - 1", [](Frame& frame) { return operate("-", frame.at("fuel"), {.integer = 1}); }};
}

/// The parameters that are given, in the order written.
std::vector<size_t> Writer::argument_order(const Callee& callee, size_t positional) {
  std::vector<size_t> order;
  for (size_t i = 0; i < callee.parameters.size(); ++i) {
    if (i < positional) {
      order.push_back(i);
    } else if (!callee.parameters[i].initial || one_in(2)) {
      order.insert(order.end() - below(order.size() - positional + 1), i);
    }
  }
  return order;
}

Writer::Attempt Writer::call(const Callee& callee, TypeRef generic) {
  const auto& parameters = callee.parameters;
  const bool is_method = !parameters.empty() && parameters[0].name == "self";
  const size_t positional =
      one_in(2) ? parameters.size() : std::max(below(parameters.size() + 1), is_method ? 1 : 0);
  const std::vector<size_t> order = argument_order(callee, positional);

  std::vector<Argument> arguments;
  for (const size_t index : order) {
    const Callee::Parameter& parameter = parameters[index];
    const bool is_generic = parameter.type == generic_;
    const TypeRef type = is_generic ? generic : parameter.type;
    if (!parameter.is_lent) {
      const Hint hint = is_generic || parameter.name == "self" ? Hint::absent : Hint::given;
      arguments.push_back(
          {parameter.name, parameter.name == "fuel" ? fuel() : expression(type, hint)});
      continue;
    }
    const auto lent = place(Use::write, type);
    if (!can_be_lent(lent, arguments)) {
      return std::nullopt;
    }
    arguments.push_back({parameter.name, {}, lent});
  }

  const std::string text = text_of_call(callee.name, arguments, positional);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (const auto& initial = parameters[i].initial; initial && std::ranges::count(order, i) == 0) {
      arguments.push_back({parameters[i].name, *initial});
    }
  }
  return Code{text, [arguments, body = callee.body](Frame& frame) {
                return run_call(arguments, body, frame);
              }};
}

Writer::Attempt Writer::call_of_value(TypeRef type) {
  const auto held = place(Use::read, [=](TypeRef other) {
    return other->kind == Kind::function && other->parts[1] == type;
  });
  const TypeRef function = held ? held->type : compound(Kind::function, {small_type(), type});
  const Codes operands{held ? held->read() : expression(function), expression(function->parts[0])};
  const std::string types = held ? "" : fill("<$, $>", {function->parts[0]->name, type->name});
  return strict(one_in(2) ? "($)($)" : "apply" + types + "($, $)", operands,
                [](Values& values) { return (*values[0].function)({values[1]}); });
}

}  // namespace apsis::generated
