#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "lang/check/traits.h"

// What the checker knows of a program's declarations, beyond what later phases need.

namespace apsis::lang {

/// The most that it may take to write a type out, counted in types.
inline constexpr uint32_t largest_type = 2000;

/// Function types keep a bit for each parameter.
inline constexpr size_t most_parameters = 32;

/// How long a chain of aliases, of traits' bases or of structs within each other may be.
inline constexpr int longest_chain = 200;

enum class SymbolKind : uint8_t {
  /// What could not be found or imported, which has been reported.
  error,
  function,
  constant,
  /// `id` is a `TypeId`.
  simple_type,
  pointer_type,
  record,
  alias,
  trait,
  module,
  port,
  registry,
};

/// What a name outside any function stands for.
struct Symbol {
  SymbolKind kind = SymbolKind::error;
  uint32_t id = no_index;
  ModuleId module;
  bool is_public = true;
  Span span;
};

using Names = std::unordered_map<std::string_view, Symbol>;

/// Where something is written.
struct Scope {
  ModuleId module;
  FileId file;
  std::vector<GenericId> generics;

  /// What `Self` is, if anything.
  TypeId self;
};

enum class Progress : uint8_t { waiting, begun, done };

struct FunctionSource {
  /// A `function`, a `test`, or the expression that gives a constant or a default. None if the
  /// compiler makes the body.
  Syntax syntax;
  Scope scope;

  /// How many of its generics are those of what it is in.
  size_t outer_generics = 0;

  bool is_public = false;
  bool has_self = false;
  bool is_property = false;
  bool is_unsafe = false;

  /// Its parameters could not all be parsed, so calls of it are not faulted.
  bool is_damaged = false;

  Progress progress = Progress::waiting;
};

struct RecordSource {
  Syntax syntax;
  Scope scope;

  /// Its list of members could not all be parsed.
  bool is_damaged = false;
};

struct Alias {
  Syntax syntax;
  Scope scope;
  TypeId type;
  Progress progress = Progress::waiting;
};

struct Port {
  Syntax syntax;
  std::vector<FunctionId> functions;
  Syntax binding;

  /// For each function, that of the `bind`, if it has one.
  std::vector<FunctionId> answers;
};

struct Registry {
  Syntax syntax;
  Scope scope;
  TypeId entry_type = error_type;

  /// The constant that is the whole map.
  FunctionId whole;

  /// The constant of each key, and those keys in order.
  std::unordered_map<std::string, FunctionId> entries;
  std::vector<std::string> keys;

  /// Whether some keys may be missing through an error.
  bool is_damaged = false;
};

/// A declaration that waits until all names are known.
struct Pending {
  Syntax syntax;
  Scope scope;
};

/// The operator, and the types on its left and right. A unary one has no left.
using OperatorKey = std::tuple<TokenKind, TypeId, TypeId>;

struct Context {
  explicit Context(Workspace& source) : workspace(source), diagnostics(source.diagnostics) {}

  const Type& operator[](TypeId type) const { return program.types[type]; }
  std::string name(TypeId type) const { return name_of(program, type); }
  bool has_error(TypeId type) const { return program.types.mentions(type, TypeKind::error); }
  bool has_unknown(TypeId type) const { return program.types.mentions(type, TypeKind::unknown); }

  TypeId array_of(TypeId item) { return program.types.add({TypeKind::array, 0, {item}}); }
  TypeId record_of(RecordId record, std::vector<TypeId> parts) {
    return program.types.add({TypeKind::record, record.index, std::move(parts)});
  }
  TypeId option_of(TypeId value) { return record_of(program.option, {value}); }
  std::vector<TypeId> types_of(std::span<const GenericId> generics);
  TypeId type_of_function(std::span<const Parameter> parameters, TypeId result);

  /// The struct or enum that it is, if it is one.
  const Record* record(TypeId type) const;
  bool is(TypeId type, RecordId wanted) const {
    return (*this)[type].kind == TypeKind::record && (*this)[type].record() == wanted;
  }

  FunctionId add_function(Function function, FunctionSource source);
  FunctionSource& source(FunctionId function) { return function_sources[function.index]; }

  /// What a name means in a file: its import, its module's, the core's or the compiler's.
  const Symbol* find(const Scope& scope, std::string_view name) const;

  /// That, or else an error.
  Symbol require(const Scope& scope, Syntax name, std::string_view noun,
                 std::vector<std::string_view> locals = {});
  Symbol require_member(const Scope& scope, ModuleId module, Syntax name);

  bool can_see(const Scope& scope, ModuleId owner, bool is_public) const;
  bool is_standard(const Scope& scope) const { return workspace.modules[scope.module].is_standard; }

  /// Past some number of errors nobody reads the advice, and finding it would take long.
  bool wants_advice() const { return diagnostics.all().size() < 200; }

  /// Gives "did you mean" as the advice, if one of `known` is close.
  void suggest(Diagnostic& diagnostic, std::string_view name,
               std::vector<std::string_view> known) const;

  void report_duplicate(const Span& span, std::string_view name, const Span& first);

  /// One of those that `has_core` has made sure of.
  uint32_t core(std::string_view name) const { return modules[workspace.core.index].at(name).id; }

  Workspace& workspace;
  Diagnostics& diagnostics;
  Program program;

  Names built_in;
  std::vector<Names> modules;

  /// By file.
  std::vector<Names> imports;

  /// By module: whether a declaration may have been lost to a syntax error.
  std::vector<bool> has_lost_names;

  /// Those with a bound that could not be found, and so with methods that are not known.
  std::vector<GenericId> unsure_generics;

  /// Likewise the `head_of` each type that implements a trait that could not be found.
  std::vector<uint64_t> unsure_heads;

  std::deque<FunctionSource> function_sources;
  std::vector<RecordSource> record_sources;
  std::vector<Pending> trait_sources;
  std::vector<Alias> aliases;
  std::vector<Port> ports;
  std::vector<Registry> registries;
  std::vector<Pending> implementations;
  std::vector<Pending> bindings;
  std::vector<Pending> extensions;

  /// Those that are no trait's, by `head_of` their type and by name.
  std::map<std::pair<uint64_t, std::string_view>, std::vector<FunctionId>> methods;
  std::unordered_map<std::string_view, std::vector<FunctionId>> trait_methods;
  std::map<OperatorKey, FunctionId> operators;

  FunctionId parallel_for;

  /// The functions that it is given, and where.
  std::vector<std::pair<FunctionId, Span>> parallel_bodies;

  /// How deeply the checker has recursed.
  int depth = 0;
};

/// What a type is, whatever its parts. All generics have one head.
inline uint64_t head_of(const Type& type) {
  return uint64_t{type.kind == TypeKind::record ? type.id : 0} << 8U |
         static_cast<uint64_t>(type.kind);
}

}  // namespace apsis::lang
