// Writes patterns and `match`. A pattern's names join the context.

#include "generated/writer.h"

namespace apsis::generated {
namespace {

Pattern wildcard() {
  return {"_", [](Frame&, Value&) { return true; }};
}

struct Arm {
  Pattern pattern;
  std::optional<Code> guard;
  Code body;
};

Value run_arms(const std::vector<Arm>& arms, Frame& frame, Value& subject) {
  for (const auto& [pattern, guard, body] : arms) {
    if (pattern.matches(frame, subject) && (!guard || guard->run(frame).is_true())) {
      return body.run(frame);
    }
  }
  throw Unusable{};
}

}  // namespace

Pattern Writer::binding(TypeRef type, bool lends) {
  const std::string name = fresh("bound");
  context_.variables.push_back({name, type, lends});
  return {lends ? "mut " + name : name, [=](Frame& frame, Value& value) {
            if (lends) {
              frame.lent[name] = &value;
            } else {
              frame.owned[name] = value;
            }
            return true;
          }};
}

Pattern Writer::irrefutable(TypeRef type, bool lends) {
  if (type->kind == Kind::tuple && one_in(2)) {
    return fields_pattern(type, 0, lends, false);
  }
  return one_in(5) ? wildcard() : binding(type, lends && !one_in(4));
}

/// Irrefutable for a type that has no other patterns.
Pattern Writer::refutable(TypeRef type, bool lends) {
  if (type->kind == Kind::integer) {
    const int low = below(5);
    const int high = low + below(4);
    const std::string text = std::to_string(low) + (low < high ? "..=" + std::to_string(high) : "");
    return {text,
            [=](Frame&, Value& value) { return value.integer >= low && value.integer <= high; }};
  }
  if (type == bool_ || type == string_) {
    const Code wanted = simplest(type, Hint::given);
    return {wanted.text,
            [=](Frame& frame, Value& value) { return equal(wanted.run(frame), value); }};
  }
  if (type->is_choice() || type->kind == Kind::tuple) {
    return fields_pattern(type, below(type->variants.size()), lends, true);
  }
  return irrefutable(type, lends);
}

Pattern Writer::fields_pattern(TypeRef type, size_t variant, bool lends, bool may_fail) {
  const auto& [name, fields] = type->variants[variant];
  std::vector<Pattern> patterns;
  std::vector<std::string> texts;
  for (const Field& field : fields) {
    patterns.push_back(may_fail && one_in(2) ? refutable(field.type, lends)
                                             : irrefutable(field.type, lends));
    texts.push_back(patterns.back().text);
  }
  const std::string text =
      (name.empty() ? "" : '.' + name) + (texts.empty() ? "" : '(' + joined(texts) + ')');
  return {text == ".None" ? "none" : text, [=](Frame& frame, Value& value) {
            bool matches = static_cast<size_t>(value.integer) == variant;
            for (size_t i = 0; matches && i < patterns.size(); ++i) {
              matches = patterns[i].matches(frame, value.items[i]);
            }
            return matches;
          }};
}

/// Guarded arms come first, so that every arm can be reached.
Code Writer::match(const std::function<Code()>& body) {
  const Nested nested(context_);
  const auto lent = one_in(3) ? place(Use::write, &Type::is_choice) : std::nullopt;
  const bool lends = lent && !lent->adds();
  const TypeRef type =
      lends ? lent->type : any_type([&](TypeRef other) { return other->is_choice() || one_in(4); });
  const Code subject = lends ? lent->read() : expression(type);
  if (lends) {
    hide(*lent);
  }

  std::vector<Arm> arms;
  std::string text = "match " + subject.text + " {\n";
  const auto add_arm = [&](const std::function<Pattern()>& pattern, bool is_guarded) {
    const Nested arm(context_);
    ++context_.depth;
    arms.push_back({pattern(), is_guarded ? Attempt(expression(bool_)) : std::nullopt, body()});
    const auto& [written, guard, code] = arms.back();
    text += fill("$$ => $\n", {written.text, guard ? " if " + guard->text : "", code.text});
  };
  for (int count = below(3); count > 0; --count) {
    add_arm([&] { return refutable(type, lends); }, true);
  }
  const size_t named = type->is_choice() ? type->variants.size() - below(2) : 0;
  for (size_t variant = 0; variant < named; ++variant) {
    add_arm([&] { return fields_pattern(type, variant, lends, false); }, false);
  }
  if (type->kind == Kind::integer || type == string_) {
    add_arm([&] { return refutable(type, false); }, false);
  }
  if (!type->is_choice() || named < type->variants.size()) {
    add_arm([&] { return irrefutable(type, false); }, false);
  }
  if (lends) {
    // With no `mut` in any pattern this lends nothing, but as the arms cannot see the place, it
    // comes to the same.
    return {text + '}', [arms, place = *lent](Frame& frame) {
              return run_arms(arms, frame, place.reach(frame, place.prepare(frame)));
            }};
  }
  return {text + '}', [arms, subject](Frame& frame) {
            Value copy = subject.run(frame);
            return run_arms(arms, frame, copy);
          }};
}

}  // namespace apsis::generated
