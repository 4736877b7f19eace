#pragma once

#include <map>
#include <set>

#include "generated/values.h"

// A piece of a program is its text together with what it does.
//
// Every expression and statement is a numbered site, which has a simple form beside its full one: a
// literal, or nothing. Simplifying sites takes unwanted traps out of a program, and shrinks one
// that shows a fault.

namespace apsis::generated {

using Sites = std::set<int>;

/// What all the calls of one run share.
struct Run {
  Sites simplified;
  std::string output;
  std::map<std::string, Value> constants;
  int steps = 0;
};

/// Thrown when a run goes on too long, or uses a name whose declaration was simplified away.
struct Unusable {};

// Thrown by `break`, `continue` and `return`.
struct Break {};
struct Continue {};
struct Return {
  Value value;
};

/// The variables of one call. No two in a program have the same name.
struct Frame {
  Run* run = nullptr;
  std::map<std::string, Value> owned;
  std::map<std::string, Value*> lent;

  Value& at(const std::string& name);
};

struct Code {
  std::string text;
  std::function<Value(Frame&)> run;
};
using Codes = std::vector<Code>;

Code constant(std::string text, Value value);

/// `form`, with each `$` replaced by the next of the texts.
std::string fill(std::string_view form, const std::vector<std::string>& texts);

std::string joined(const std::vector<std::string>& texts, std::string_view separator = ", ");

/// Works out the operands from left to right, and then `combine`s them. They `fill` the form.
Code strict(std::string_view form, Codes operands, std::function<Value(Values&)> combine);

/// Lines that run in turn. Its value is that of the last.
Code sequence(Codes lines);

Code site(int number, Code full, Code simple);

/// The source that `text` stands for, indented. Adds the sites that are there in full to `present`.
std::string source_of(std::string_view text, const Sites& simplified, Sites& present);

/// A variable, or something within one.
struct Place {
  struct Step {
    /// None for a field, an index for an item, and a key and first value for `get_or_add`.
    Codes operands;
    size_t field = 0;
  };

  std::string text;
  TypeRef type = nullptr;
  std::string root;
  std::vector<Step> steps;

  /// Works out the operands of all its steps.
  Values prepare(Frame& frame) const;
  Value& reach(Frame& frame, const Values& operands) const;
  Code read() const;

  /// Whether reaching it may add an entry to a map.
  bool adds() const;
  bool is_apart_from(const Place& other) const;
};

/// Works out the place's operands, then the others, and then reaches the place and changes it. The
/// place and the operands `fill` the form.
Code change(std::string_view form, Place place, Codes operands,
            std::function<Value(Value&, Values&)> apply);

}  // namespace apsis::generated
