// Writes branches, loops and jumps.

#include "generated/writer.h"

namespace apsis::generated {
namespace {

/// Tells whether the loop goes on.
bool run_turn(const Code& body, Frame& frame) {
  try {
    body.run(frame);
  } catch (const Break&) {
    return false;
  } catch (const Continue&) {
    return true;
  }
  return true;
}

Code if_else(const Code& test, const Code& then, const Code& otherwise) {
  return {fill("if $ $$$",
               {test.text, then.text, otherwise.text.empty() ? "" : " else ", otherwise.text}),
          [=](Frame& frame) { return (test.run(frame).is_true() ? then : otherwise).run(frame); }};
}

/// Runs `use` on the place if it is lent, and otherwise on a copy of it.
Value with_subject(const Place& place, bool lends, Frame& frame,
                   const std::function<Value(Value&)>& use) {
  Value& held = place.reach(frame, place.prepare(frame));
  if (lends) {
    return use(held);
  }
  Value copy = held;
  return use(copy);
}

}  // namespace

Code Writer::branch() {
  const Codes parts{expression(bool_), block(3), one_in(2) ? block(2) : constant("", {})};
  return if_else(parts[0], parts[1], parts[2]);
}

Writer::Attempt Writer::if_let() {
  const bool lends = one_in(2);
  const auto subject = place(lends ? Use::write : Use::read, [](TypeRef type) {
    return type->kind == Kind::optional || type->kind == Kind::map;
  });
  if (!subject || subject->adds()) {
    return std::nullopt;
  }
  const bool is_map = subject->type->kind == Kind::map;
  const Code key = is_map ? expression(subject->type->parts[0], Hint::given) : constant("", {});
  const Nested nested(context_);
  ++context_.depth;
  if (lends) {
    hide(*subject);
  }
  const Code otherwise = block(1);
  const Pattern pattern = binding(subject->type->parts.back(), lends);
  const Code then = block(3);

  const auto bind = [=, place = *subject](Frame& frame) {
    const Values operands = place.prepare(frame);
    Value copy = lends ? Value{} : place.reach(frame, operands);
    const Value wanted = key.run(frame);
    Value& whole = lends ? place.reach(frame, operands) : copy;
    Value* found = whole.items.empty() ? nullptr : whole.items.data();
    found = is_map ? find_entry(whole, wanted) : found;
    return Value{.integer = found != nullptr && pattern.matches(frame, *found) ? 1 : 0};
  };
  const std::string text =
      fill(is_map ? "let $ = $[$]" : "let $ = $$", {pattern.text, subject->text, key.text});
  return if_else({text, bind}, then, otherwise);
}

Writer::Attempt Writer::jump() {
  Code leave;
  if (context_.in_loop && !one_in(4)) {
    leave = one_in(2) ? Code{"break", [](Frame&) -> Value { throw Break{}; }}
                      : Code{"continue", [](Frame&) -> Value { throw Continue{}; }};
  } else if (context_.result != nullptr) {
    leave = strict("return $", {expression(context_.result, Hint::given)},
                   [](Values& values) -> Value { throw Return{values[0]}; });
  } else {
    return std::nullopt;
  }
  leave.text = "{\n" + leave.text + "\n}";
  return if_else(expression(bool_), leave, constant("", {}));
}

Code Writer::loop_body() {
  const Nested nested(context_);
  ++context_.depth;
  context_.in_loop = true;
  return block(4);
}

Code Writer::counted_loop() {
  const auto array = one_in(2) ? place(Use::read, Kind::array) : std::nullopt;
  const Code end =
      array ? strict("$.len", {array->read()},
                     [](Values& values) { return Value{.integer = std::ssize(values[0].items)}; })
            : small_integer(6);
  const std::string name = fresh("turn");
  const Nested nested(context_);
  ++context_.depth;
  context_.variables.push_back({name, int_});
  const Code body = loop_body();
  const bool is_while = !array && one_in(2);
  const std::string text = is_while ? fill("var $ = -1\nwhile $ + 1 < $ {\n$ += 1$",
                                           {name, name, end.text, name, body.text.substr(1)})
                                    : fill("for $ in 0..$ $", {name, end.text, body.text});
  return {text, [=, type = int_](Frame& frame) {
            const Wide count = end.run(frame).integer;
            bool goes_on = true;
            for (Wide turn = 0; goes_on && turn < count; ++turn) {
              frame.owned[name] = {type, turn};
              goes_on = run_turn(body, frame);
            }
            return Value{};
          }};
}

/// Unless it lends them, the body may change the very place that it walks.
Writer::Attempt Writer::loop_over_items() {
  const bool lends = one_in(2);
  const auto items = place(lends ? Use::write : Use::read, [](TypeRef type) {
    return type->kind == Kind::array || type->kind == Kind::map;
  });
  if (!items) {
    return std::nullopt;
  }
  const Nested nested(context_);
  ++context_.depth;
  if (lends) {
    hide(*items);
  }
  const bool is_map = items->type->kind == Kind::map;
  const Pattern key = binding(is_map ? items->type->parts[0] : int_, false);
  const Pattern item = binding(items->type->parts.back(), lends);
  const Code body = loop_body();
  const std::string text = fill(is_map ? "for ($, $) in $ $" : "for $, $ in $ $",
                                {key.text, item.text, items->text, body.text});
  return Code{text, [=, place = *items, type = int_](Frame& frame) {
                return with_subject(place, lends, frame, [&](Value& whole) {
                  bool goes_on = true;
                  for (int i = 0; goes_on && i < std::ssize(whole.items); ++i) {
                    Value index{type, i};
                    Value& each = whole.items[i];
                    key.matches(frame, is_map ? each.items[0] : index);
                    item.matches(frame, is_map ? each.items[1] : each);
                    goes_on = run_turn(body, frame);
                  }
                  return Value{};
                });
              }};
}

Writer::Attempt Writer::draining_loop() {
  const auto array = place(Use::read, Kind::array);
  if (!array) {
    return std::nullopt;
  }
  const std::string name = fresh("stack");
  const Nested nested(context_);
  ++context_.depth;
  const Pattern top = binding(array->type->parts[0], false);
  const Code body = loop_body();
  return Code{
      fill("var $ = $\nwhile let $ = $.pop() $", {name, array->text, top.text, name, body.text}),
      [=, copy = array->read()](Frame& frame) {
        Values stack = copy.run(frame).items;
        for (bool goes_on = true; goes_on && !stack.empty(); stack.pop_back()) {
          top.matches(frame, stack.back());
          goes_on = run_turn(body, frame);
        }
        return Value{};
      }};
}

}  // namespace apsis::generated
