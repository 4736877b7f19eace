// Writes blocks, and the statements that declare and change variables.

#include <algorithm>
#include <tuple>

#include "generated/writer.h"

namespace apsis::generated {

Code Writer::block(int most) {
  const Nested nested(context_);
  const size_t first = context_.variables.size();
  Codes lines;
  for (int count = 1 + below(most); count > 0; --count) {
    lines.push_back(statement());
  }
  lines.push_back(print_variables(first));
  const Code code = sequence(lines);
  return {"{\n" + code.text + "\n}", [run = code.run](Frame& frame) {
            run(frame);
            return Value{};
          }};
}

Code Writer::statement() {
  for (;;) {
    if (Attempt code = some_statement()) {
      return removable(std::move(*code));
    }
  }
}

Code Writer::removable(Code code) {
  return site(++sites_, std::move(code), constant("", {}));
}

Writer::Attempt Writer::some_statement() {
  switch (below(context_.depth > 0 ? 24 : 15)) {
    case 0:
    case 1:
      return declaration(any_type());
    case 2:
      return one_in(2) ? destructuring() : declaration(any_type());
    case 3:
      return print_of(expression(any_type()));
    case 4:
    case 5:
      return array_change();
    case 6:
      return map_change();
    case 7:
    case 8:
    case 9:
      return call_statement(pick(callees_));
    case 10:
      return jump();
    case 15:
    case 16:
      return branch();
    case 17:
      return if_let();
    case 18:
      return match([&] { return block(2); });
    case 19:
    case 20:
      return counted_loop();
    case 21:
    case 22:
      return loop_over_items();
    case 23:
      return draining_loop();
    default:
      return assignment();
  }
}

Writer::Attempt Writer::call_statement(const Callee& callee) {
  Attempt code = call(callee, any_type(&Type::is_comparable));
  if (!code || callee.result == nullptr) {
    return code;
  }
  return one_in(2) ? print_of(*code)
                   : strict("let _ = $", {*code}, [](Values&) { return Value{}; });
}

Code Writer::declaration(TypeRef type) {
  const Hint hint = one_in(2) ? Hint::given : Hint::absent;
  const Code value = expression(type, hint);
  const Variable variable{fresh("local"), type, !one_in(4)};
  context_.variables.push_back(variable);
  return {fill("$ $$ = $", {variable.is_mutable ? "var" : "let", variable.name,
                            hint == Hint::given ? ": " + type->name : "", value.text}),
          [name = variable.name, run = value.run](Frame& frame) {
            Value initial = run(frame);
            frame.owned[name] = std::move(initial);
            return Value{};
          }};
}

Code Writer::destructuring() {
  const TypeRef type = compound(Kind::tuple, {any_type(), any_type()});
  const Code value = expression(type);
  const Pattern pattern = fields_pattern(type, 0, false, false);
  return {fill("let $ = $", {pattern.text, value.text}), [=](Frame& frame) {
            Value whole = value.run(frame);
            pattern.matches(frame, whole);
            return Value{};
          }};
}

Writer::Attempt Writer::assignment() {
  const auto target = place(Use::write, [](TypeRef) { return true; });
  if (!target) {
    return std::nullopt;
  }
  const TypeRef type = target->type;
  if ((type->bits > 0 || type == string_ || type->kind == Kind::array) && !one_in(3)) {
    std::string symbol;
    Code operand;
    std::tie(symbol, operand) = operator_and_operand(type);
    return change("$ " + symbol + "= $", *target, {operand}, [=](Value& held, Values& values) {
      held = operate(symbol, held, values[0]);
      return Value{};
    });
  }
  return change("$ = $", *target, {expression(type, Hint::given)}, [](Value& held, Values& values) {
    held = values[0];
    return Value{};
  });
}

Writer::Attempt Writer::array_change() {
  const auto array = place(Use::write, Kind::array);
  if (!array) {
    return std::nullopt;
  }
  const TypeRef item = array->type->parts[0];
  switch (below(7)) {
    case 0:
      return change("$.swap($, $)", *array, {index_into(*array), index_into(*array)},
                    [](Value& held, Values& values) {
                      std::swap(item_at(held, values[0].integer), item_at(held, values[1].integer));
                      return Value{};
                    });
    case 1:
      return change("let _ = $.remove($)", *array, {index_into(*array)},
                    [](Value& held, Values& values) {
                      const auto index = &item_at(held, values[0].integer) - held.items.data();
                      held.items.erase(held.items.begin() + index);
                      return Value{};
                    });
    case 2:
      return change("$.insert(0, $)", *array, {expression(item, Hint::given)},
                    [](Value& held, Values& values) {
                      held.items.insert(held.items.begin(), values[0]);
                      return Value{};
                    });
    case 3:
      return change("$.truncate(2)", *array, {}, [](Value& held, Values&) {
        held.items.resize(std::min<size_t>(held.items.size(), 2));
        return Value{};
      });
    default:
      return change("$.push($)", *array, {expression(item, Hint::given)},
                    [](Value& held, Values& values) {
                      held.items.push_back(values[0]);
                      return Value{};
                    });
  }
}

Writer::Attempt Writer::map_change() {
  const auto map = place(Use::write, Kind::map);
  if (!map) {
    return std::nullopt;
  }
  const Codes operands{expression(map->type->parts[0], Hint::given),
                       expression(map->type->parts[1], Hint::given)};
  return change("$[$] = $", *map, operands, [](Value& held, Values& values) {
    get_or_add(held, values[0], {}) = values[1];
    return Value{};
  });
}

Code Writer::print_of(Code value) {
  const std::string text = "print(" + value.text + ')';
  return removable({text, [run = std::move(value.run)](Frame& frame) {
                      const Value printed = run(frame);
                      frame.run->output += shown(printed) + '\n';
                      return Value{};
                    }});
}

/// Prints most variables from the `first` on. The rest have their last use earlier, and may move.
Code Writer::print_variables(size_t first) {
  Codes lines;
  for (size_t i = first; i < context_.variables.size(); ++i) {
    const auto& [name, type, is_mutable] = context_.variables[i];
    if (!one_in(3)) {
      lines.push_back(print_of(Place{name, type, name}.read()));
    }
  }
  return sequence(lines);
}

}  // namespace apsis::generated
