// Writes the operators and methods that are particular to a kind of type.

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

Value optional_of(TypeRef type, const Value* held) {
  return held == nullptr ? Value{type} : Value{.type = type, .integer = 1, .items = {*held}};
}

Code binary(const std::string& symbol, Codes operands) {
  return strict("($ " + symbol + " $)", std::move(operands),
                [=](Values& values) { return operate(symbol, values[0], values[1]); });
}

Value negated(Values& values) {
  const Value& value = values[0];
  return value.type->kind == Kind::real ? Value{.type = value.type, .real = -value.real}
                                        : operate("-", {value.type}, value);
}

}  // namespace

Writer::Attempt Writer::operation(TypeRef type) {
  switch (type->kind) {
    case Kind::boolean:
      return condition();
    case Kind::integer:
    case Kind::real:
      return arithmetic(type);
    case Kind::string:
      return text_operation();
    case Kind::array:
      return array_operation(type);
    case Kind::optional:
      return optional_operation(type);
    default:
      return std::nullopt;
  }
}

Code Writer::condition() {
  const TypeRef type = bool_;
  const auto truth = [=](bool holds) { return Value{type, holds ? 1 : 0}; };
  const int choice = below(8);
  if (choice == 0) {
    return strict("(not $)", {expression(type)},
                  [=](Values& values) { return truth(!values[0].is_true()); });
  }
  if (choice <= 2) {
    const bool is_or = choice == 1;
    const Codes sides{expression(type), expression(type)};
    return {fill(is_or ? "($ or $)" : "($ and $)", {sides[0].text, sides[1].text}),
            [=](Frame& frame) {
              return sides[0].run(frame).is_true() == is_or ? truth(is_or) : sides[1].run(frame);
            }};
  }
  const TypeRef compared = any_type(&Type::is_comparable);
  if (choice == 3) {
    const Codes sides{expression(compound(Kind::array, {compared})), expression(compared)};
    return strict("$.contains($)", sides, [=](Values& values) {
      return truth(std::ranges::any_of(values[0].items,
                                       [&](const Value& item) { return equal(item, values[1]); }));
    });
  }
  const bool is_ordered = compared->bits > 0 || compared == string_;
  const auto symbol = is_ordered ? pick<std::string>({"==", "!=", "<", "<=", ">", ">="})
                                 : pick<std::string>({"==", "!="});
  return strict("($ " + symbol + " $)", {expression(compared), expression(compared)},
                [=](Values& values) { return truth(compare(symbol, values[0], values[1])); });
}

std::pair<std::string, Code> Writer::operator_and_operand(TypeRef type) {
  if (type->kind == Kind::real) {
    return {pick<std::string>({"+", "-", "*", "/", "+", "*", "%"}), expression(type)};
  }
  if (type->kind != Kind::integer) {
    return {"+", expression(type)};
  }
  if (one_in(8)) {
    return {one_in(2) ? "<<" : ">>", one_in(3) ? expression(int_) : small_integer(type->bits)};
  }
  return {pick<std::string>({"+", "+", "-", "*", "/", "%", "&+", "&-", "&*", "&", "|", "^"}),
          expression(type)};
}

Code Writer::arithmetic(TypeRef type) {
  const int choice = below(10);
  if (choice <= 1) {
    const TypeRef from = one_in(2) ? pick(numbers_) : any_type(&Type::bits);
    // Without `same`, literals within would take the type that they are converted to.
    return strict(fill("$(same<$>($))", {type->name, from->name, "$"}), {expression(from)},
                  [=](Values& values) { return convert(values[0], type); });
  }
  if (choice == 2 && (type->is_signed || type->kind == Kind::real)) {
    return strict("(-$)", {expression(type)}, negated);
  }
  if (choice == 3 && type->kind == Kind::integer) {
    return strict("(~$)", {expression(type)}, [=](Values& values) {
      return Value{type, type->least() + type->most() - values[0].integer};
    });
  }
  if (choice == 4 && type == int_) {
    const TypeRef sized = any_type([](TypeRef other) {
      return other->kind == Kind::string || other->kind == Kind::array || other->kind == Kind::map;
    });
    return strict("$.len", {expression(sized == int_ ? string_ : sized)}, [=](Values& values) {
      return Value{type, std::ssize(values[0].text) + std::ssize(values[0].items)};
    });
  }
  const Code left = expression(type);
  const auto [symbol, right] = operator_and_operand(type);
  return binary(symbol, {left, right});
}

Code Writer::text_operation() {
  if (one_in(2)) {
    return binary("+", {expression(string_), expression(string_)});
  }
  const Nested nested(context_);
  context_.in_string = true;
  // Text within a container is quoted, and quoting that again would call for escapes.
  const auto is_flat = [](TypeRef type) {
    return type->kind == Kind::string ||
           (!type->holds(Kind::string) && !type->holds(Kind::result) &&
            !type->holds(Kind::generic));
  };
  const Codes inserts{expression(any_type(is_flat)), expression(any_type(is_flat))};
  return strict("\"{$}/{$}\"", inserts, [type = string_](Values& values) {
    return Value{.type = type, .text = shown(values[0]) + '/' + shown(values[1])};
  });
}

Writer::Attempt Writer::array_operation(TypeRef type) {
  const TypeRef item = type->parts[0];
  switch (below(7)) {
    case 0:
      return binary("+", {expression(type), expression(type)});
    case 1:
      return strict("filled($, $)", {small_integer(5), expression(item)}, [=](Values& values) {
        return Value{.type = type,
                     .items = Values(static_cast<size_t>(values[0].integer), values[1])};
      });
    case 2:
      return strict("$.reversed()", {expression(type)}, [](Values& values) {
        std::ranges::reverse(values[0].items);
        return values[0];
      });
    case 3: {
      const TypeRef from = small_type();
      const Codes operands{expression(compound(Kind::array, {from})),
                           expression(compound(Kind::function, {from, item}))};
      return strict("$.map($)", operands, [=](Values& values) {
        Value mapped{type};
        for (const Value& each : values[0].items) {
          mapped.items.push_back((*values[1].function)({each}));
        }
        return mapped;
      });
    }
    case 4: {
      const Codes operands{expression(type),
                           expression(compound(Kind::function, {item, bool_}), Hint::given)};
      return strict("$.filter($)", operands, [=](Values& values) {
        Value kept{type};
        std::ranges::copy_if(
            values[0].items, std::back_inserter(kept.items),
            [&](const Value& each) { return (*values[1].function)({each}).is_true(); });
        return kept;
      });
    }
    case 5:
      return strict("$.skip($)", {expression(type), small_integer(3)}, [](Values& values) {
        Values& items = values[0].items;
        const auto count = std::min<Wide>(values[1].integer, std::ssize(items));
        items.erase(items.begin(), items.begin() + static_cast<ptrdiff_t>(count));
        return values[0];
      });
    default:
      return std::nullopt;
  }
}

Writer::Attempt Writer::optional_operation(TypeRef type) {
  const auto is_source = [=](TypeRef other) {
    return (other->kind == Kind::array || other->kind == Kind::map) &&
           other->parts.back() == type->parts[0];
  };
  const bool takes = one_in(2);
  const auto source = place(takes ? Use::write : Use::read, is_source);
  if (!source) {
    return std::nullopt;
  }
  if (source->type->kind == Kind::array) {
    const auto pop = [=](Value& array, Values&) {
      Value last = optional_of(type, array.items.empty() ? nullptr : &array.items.back());
      array.items.resize(array.items.size() - last.items.size());
      return last;
    };
    return takes ? change("$.pop()", *source, {}, pop)
                 : strict("$.last()", {source->read()},
                          [=](Values& values) { return pop(values[0], values); });
  }
  const Code key = expression(source->type->parts[0], Hint::given);
  if (!takes) {
    return strict("$[$]", {source->read(), key}, [=](Values& values) {
      return optional_of(type, find_entry(values[0], values[1]));
    });
  }
  return change("$.remove($)", *source, {key}, [=](Value& map, Values& values) {
    Value removed = optional_of(type, find_entry(map, values[0]));
    std::erase_if(map.items, [&](const Value& entry) { return equal(entry.items[0], values[0]); });
    return removed;
  });
}

}  // namespace apsis::generated
