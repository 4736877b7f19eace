#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "lang/check/body.h"
#include "lang/project/workspace.h"

// A checked program. Its names and spans point into the `Workspace` that it was made from.

namespace apsis::lang {

using TraitId = Id<struct TraitTag>;

struct Generic {
  std::string_view name;
  std::vector<TraitId> bounds;
};

struct Field {
  /// Empty if it has only a position.
  std::string_view name;
  Span span;
  TypeId type;
  bool is_public = false;

  /// Gives its default, if it has one. It takes the record's generics and no arguments.
  FunctionId initial;
};

struct Variant {
  std::string_view name;
  Span span;
  std::vector<Field> fields;
};

/// A struct or an enum. None holds itself except through an array.
struct Record {
  std::string_view name;
  Span span;
  ModuleId module;
  bool is_enum = false;

  /// `@as_array`: data files give its fields in order, without their names.
  bool is_as_array = false;

  std::vector<GenericId> generics;

  /// A struct has one, with its own name.
  std::vector<Variant> variants;
};

struct Parameter {
  std::string_view name;
  Span span;
  TypeId type;
  bool is_lent = false;

  /// Gives its default, if it has one. It takes the function's generics and no arguments.
  FunctionId initial;
};

enum class FunctionKind : uint8_t {
  plain,
  /// It takes the generics of the function round it.
  closure,
  constant,
  test,
  /// Declared by a trait. Its generics are `Self` and then its own; see `resolve_method`.
  trait_method,
  /// `@intrinsic`: the compiler gives it a body, by its `symbol`.
  intrinsic,
  /// `@runtime`: the runtime or the host does, by its `symbol`.
  runtime,
  /// `extern`: a C function, by its `symbol`, in `library` if that is not empty.
  external,
};

struct Function {
  /// As a stack trace shows it, such as `Tank.burn`. For a test, its title.
  std::string name;
  Span span;
  ModuleId module;
  FunctionKind kind = FunctionKind::plain;

  /// Those of its struct, enum or `impl`, and then its own.
  std::vector<GenericId> generics;
  std::vector<Parameter> parameters;
  TypeId result = Types::unit;

  /// `-> mut T`. The place lies within its first parameter, which is lent.
  bool yields_place = false;

  /// `@inline` and `@cold`.
  bool is_inline = false;
  bool is_cold = false;

  /// Whether it may reach outside the program's own values: to print, a file, a clock or C.
  bool touches_host = false;

  std::string symbol;
  std::string library;

  /// The trait that declares it, if it is a `trait_method`. Its body is then the default, if any.
  TraitId trait;

  Body body;
};

struct Implementation {
  std::vector<GenericId> generics;
  TypeId type;
  Span span;

  /// For each of the trait's methods; none where the default serves.
  std::vector<FunctionId> methods;
};

/// The standard library's traits that the compiler grants by its own rules.
enum class TraitRole : uint8_t { none, number, integer, real, ordered };

struct Trait {
  std::string_view name;
  Span span;
  ModuleId module;
  TraitRole role = TraitRole::none;
  GenericId self;
  std::vector<TraitId> bases;
  std::vector<FunctionId> methods;

  /// No two are for one type, except that one for a bare generic serves where no other does.
  std::vector<Implementation> implementations;
};

struct Program {
  Function& operator[](FunctionId id) { return functions[id.index]; }
  const Function& operator[](FunctionId id) const { return functions[id.index]; }

  Types types;
  Table<GenericId, Generic> generics;
  Table<RecordId, Record> records;
  Table<TraitId, Trait> traits;
  std::deque<Function> functions;
  std::vector<std::string> texts;

  /// Takes nothing and gives the exit status, an `int`. None if the root module has no `main`.
  FunctionId entry;

  /// Of the modules that are not the standard library's, unless the root is; in the order written.
  /// Each takes nothing and gives `()`.
  std::vector<FunctionId> tests;

  /// `Option`, whose variants are `None` and `Some`, and `Result`, with `Ok` and `Error`.
  RecordId option;
  RecordId result;
  RecordId map;
};

/// A function with a type for each of its generics.
struct Instance {
  FunctionId function;
  std::vector<TypeId> types;
};

/// What a call of a `trait_method` runs, once no type is generic: the method of an `impl`, or else
/// the `trait_method` itself, for its default body.
Instance resolve_method(Program& program, const Instance& method);

/// The type of a field of a struct, an enum or a tuple.
TypeId field_type(Program& program, TypeId whole, uint32_t variant, uint32_t field);

/// As a script would write it.
std::string name_of(const Program& program, TypeId type);

/// Checks every module, and adds what is wrong to the workspace's diagnostics. If any are there
/// afterwards, the program is not fit to run.
Program check(Workspace& workspace);

/// The functions of the modules that are not the standard library's, as text.
std::string dump(const Program& program, const Workspace& workspace);

}  // namespace apsis::lang
