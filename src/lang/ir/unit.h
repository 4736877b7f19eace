#pragma once

#include <deque>
#include <string>
#include <vector>

#include "lang/ir/code.h"

// A whole program with no generics left, ready to become machine code.
//
// It says when to retain, release and make unique. The code generator decides how: it lays out the
// types, and writes for each the code that retains, releases, adopts and clones one.

namespace apsis::lang::ir {

struct Field {
  /// Its position, in digits, if it has no name.
  std::string name;
  TypeId type;
};

struct Variant {
  std::string name;
  std::vector<Field> fields;
};

struct Type {
  /// Never `error`, `unknown` or `generic`. A `never` has no bits, like `()`.
  TypeKind kind = TypeKind::never;

  /// As a script would write it.
  std::string name;

  bool is_enum = false;

  /// Whether it is or holds a string, an array or a function value.
  bool is_counted = false;

  /// A tuple or a struct has one. No type holds itself except through `parts`.
  std::vector<Variant> variants;

  /// What an array holds or a pointer points to, or a function's parameters and then its result.
  std::vector<TypeId> parts;

  /// A bit for each parameter of a function that is lent.
  uint32_t lent = 0;
};

/// A place in the source, and how the code there came to be where it is.
struct Site {
  Span span;

  /// The function that it was written in.
  FunctionId function;

  /// If that function was inlined, the call that it replaced. A stack trace shows both.
  SiteId caller;
};

/// What a function value can be.
struct Closure {
  /// Takes the captures, borrowed, and then the value's arguments, borrowed or lent.
  FunctionId function;

  /// A tuple.
  TypeId captures;

  /// Never 0, and no other has it. It comes from the function's `symbol`.
  uint32_t stable_id = 0;
};

struct Constant {
  std::string name;
  TypeId type;

  /// Takes nothing and gives its value.
  FunctionId initial;
};

struct Test {
  std::string title;
  Span span;
  FunctionId function;
};

struct Unit {
  Function& operator[](FunctionId id) { return functions[id.index]; }
  const Function& operator[](FunctionId id) const { return functions[id.index]; }
  const Type& operator[](TypeId id) const { return types[id.index]; }

  TypeId type_of(const Function& function, const Place& place) const {
    TypeId type = function.slots[place.slot].type;
    for (const Step& step : place.steps) {
      const Type& whole = (*this)[type];
      type = step.index ? whole.parts[0] : whole.variants[step.variant].fields[step.field].type;
    }
    return type;
  }

  std::deque<Type> types;

  /// A script function with no blocks was inlined wherever it is called; only sites name it.
  std::deque<Function> functions;
  Table<SiteId, Site> sites;

  /// No two are equal.
  std::vector<std::string> texts;
  std::vector<Closure> closures;

  /// They are worked out in this order, in the static heap, before anything else runs.
  std::vector<Constant> constants;

  /// Takes nothing and gives the exit status. None if the unit is of the tests.
  FunctionId entry;

  /// Each takes nothing and gives `()`.
  std::vector<Test> tests;
};

/// As text, for people.
std::string dump(const Unit& unit);

}  // namespace apsis::lang::ir
