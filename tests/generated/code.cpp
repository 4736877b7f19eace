#include "generated/code.h"

#include <algorithm>

namespace apsis::generated {
namespace {

constexpr int most_steps = 20'000;
constexpr size_t most_weight = 500;

// In a text, a site is: opens, its number, a space, its full form, divides, its simple form,
// closes.
constexpr char opens = '\1';
constexpr char divides = '\2';
constexpr char closes = '\3';

Values run_all(const Codes& codes, Frame& frame) {
  Values values;
  for (const Code& code : codes) {
    values.push_back(code.run(frame));
  }
  return values;
}

std::vector<std::string> texts_of(const Codes& codes) {
  std::vector<std::string> texts;
  for (const Code& code : codes) {
    texts.push_back(code.text);
  }
  return texts;
}

std::string indented(std::string_view text) {
  std::string result;
  size_t depth = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!line.empty()) {
      depth -= line.starts_with('}') ? 1 : 0;
      result.append(2 * depth, ' ').append(line).push_back('\n');
      depth += line.ends_with('{') ? 1 : 0;
    }
  }
  return result;
}

}  // namespace

Value& Frame::at(const std::string& name) {
  if (lent.contains(name)) {
    return *lent.at(name);
  }
  auto& values = owned.contains(name) ? owned : run->constants;
  if (!values.contains(name)) {
    throw Unusable{};
  }
  return values.at(name);
}

Code constant(std::string text, Value value) {
  return {std::move(text), [value = std::move(value)](Frame&) { return value; }};
}

std::string fill(std::string_view form, const std::vector<std::string>& texts) {
  std::string text;
  size_t next = 0;
  for (const char letter : form) {
    if (letter == '$') {
      text += texts.at(next++);
    } else {
      text += letter;
    }
  }
  return text;
}

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < texts.size(); ++i) {
    text.append(i > 0 ? separator : "").append(texts[i]);
  }
  return text;
}

Code strict(std::string_view form, Codes operands, std::function<Value(Values&)> combine) {
  return {fill(form, texts_of(operands)),
          [operands = std::move(operands), combine = std::move(combine)](Frame& frame) {
            Values values = run_all(operands, frame);
            return combine(values);
          }};
}

Code sequence(Codes lines) {
  return {joined(texts_of(lines), "\n"), [lines = std::move(lines)](Frame& frame) {
            return lines.empty() ? Value{} : run_all(lines, frame).back();
          }};
}

Code site(int number, Code full, Code simple) {
  return {opens + std::to_string(number) + ' ' + full.text + divides + simple.text + closes,
          [number, in_full = std::move(full.run), simply = std::move(simple.run)](Frame& frame) {
            if (++frame.run->steps > most_steps) {
              throw Unusable{};
            }
            if (frame.run->simplified.contains(number)) {
              return simply(frame);
            }
            try {
              Value value = in_full(frame);
              if (weight(value) > most_weight) {
                throw Trap{};
              }
              return value;
            } catch (Trap& trap) {
              trap.site = trap.site < 0 ? number : trap.site;
              throw;
            }
          }};
}

std::string source_of(std::string_view text, const Sites& simplified, Sites& present) {
  std::string source;
  // For the whole text, and then each site that is open, whether its present form is the one shown.
  std::vector<bool> chosen{true};
  bool is_shown = true;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == opens) {
      const size_t end = text.find(' ', i);
      const int number = std::stoi(std::string(text.substr(i + 1, end - i)));
      chosen.push_back(!simplified.contains(number));
      if (is_shown && chosen.back()) {
        present.insert(number);
      }
      i = end;
    } else if (text[i] == divides) {
      chosen.back().flip();
    } else if (text[i] == closes) {
      chosen.pop_back();
    } else {
      source.append(is_shown ? 1 : 0, text[i]);
      continue;
    }
    is_shown = std::count(chosen.begin(), chosen.end(), false) == 0;
  }
  return indented(source);
}

Values Place::prepare(Frame& frame) const {
  Values values;
  for (const Step& step : steps) {
    values.push_back({.items = run_all(step.operands, frame)});
  }
  return values;
}

Value& Place::reach(Frame& frame, const Values& operands) const {
  Value* value = &frame.at(root);
  for (size_t i = 0; i < steps.size(); ++i) {
    const Values& given = operands[i].items;
    if (given.empty()) {
      value = &value->items[steps[i].field];
    } else if (given.size() == 1) {
      value = &item_at(*value, given[0].integer);
    } else {
      value = &get_or_add(*value, given[0], given[1]);
    }
  }
  return *value;
}

Code Place::read() const {
  return {text, [place = *this](Frame& frame) { return place.reach(frame, place.prepare(frame)); }};
}

bool Place::adds() const {
  return std::ranges::any_of(steps, [](const Step& step) { return step.operands.size() == 2; });
}

bool Place::is_apart_from(const Place& other) const {
  if (root != other.root) {
    return true;
  }
  for (size_t i = 0; i < std::min(steps.size(), other.steps.size()); ++i) {
    if (steps[i].field != other.steps[i].field) {
      return !adds() && !other.adds();
    }
  }
  return false;
}

Code change(std::string_view form, Place place, Codes operands,
            std::function<Value(Value&, Values&)> apply) {
  std::vector<std::string> texts = texts_of(operands);
  texts.insert(texts.begin(), place.text);
  return {fill(form, texts), [place = std::move(place), operands = std::move(operands),
                              apply = std::move(apply)](Frame& frame) {
            const Values prepared = place.prepare(frame);
            Values values = run_all(operands, frame);
            return apply(place.reach(frame, prepared), values);
          }};
}

}  // namespace apsis::generated
