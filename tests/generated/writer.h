#pragma once

#include <deque>
#include <optional>

#include "base/random.h"
#include "generated/code.h"

namespace apsis::generated {

/// Whether the context states the type, so that `none`, `[]`, `.Variant` and bare numbers will do.
enum class Hint : uint8_t { absent, given };

enum class Use : uint8_t { read, write };

struct Variable {
  std::string name;
  TypeRef type = nullptr;
  bool is_mutable = false;
};

/// A function, method or constructor.
struct Callee {
  struct Parameter {
    std::string name;
    TypeRef type = nullptr;
    bool is_lent = false;
    std::optional<Code> initial;
  };

  std::string name;
  std::vector<Parameter> parameters;
  /// Null if it gives nothing.
  TypeRef result = nullptr;
  std::function<Value(Frame&)> body;
};

struct Pattern {
  std::string text;
  /// Binds its names too.
  std::function<bool(Frame&, Value&)> matches;
};

/// Writes one random, well-typed program. It owns the types, so it must outlive the code.
///
/// Random draws are made in separate statements or within braces, where C++ fixes their order.
class Writer {
 public:
  explicit Writer(uint64_t seed);

  Code program();

 private:
  /// What code may do at the point being written.
  struct Context {
    /// Without those that are lent.
    std::vector<Variable> variables;
    /// What `return` and `try` give; null where they are not written.
    TypeRef result = nullptr;
    /// How much deeper expressions and blocks may nest. Below -1 there are only literals.
    int depth = 0;
    bool in_loop = false;
    bool in_string = false;
    bool is_generic = false;
    /// Calls here pass on what is left of the `fuel` that ends a recursion.
    bool spends_fuel = false;
  };

  /// Goes a level deeper, and puts the context back when it ends.
  class Nested {
   public:
    explicit Nested(Context& context) : context_(context), saved_(context) { --context.depth; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { context_ = std::move(saved_); }

   private:
    Context& context_;
    Context saved_;
  };

  /// Nothing if it cannot be written here.
  using Attempt = std::optional<Code>;
  using Test = std::function<bool(TypeRef)>;

  int below(size_t limit) { return static_cast<int>(random_.bits() % limit); }
  bool one_in(size_t count) { return below(count) == 0; }
  template <typename T>
  T pick(const std::vector<T>& options) {
    return options[below(options.size())];
  }
  std::string fresh(std::string_view stem) { return std::string(stem) + std::to_string(++names_); }

  // types.cpp
  TypeRef intern(Type type);
  TypeRef compound(Kind kind, std::vector<TypeRef> parts);
  TypeRef any_type();
  TypeRef any_type(const Test& test);
  TypeRef small_type();
  std::string declare_types();
  std::string declare_struct();
  std::string declare_enum();

  // literals.cpp
  Code literal(TypeRef type, Hint hint);
  Code simplest(TypeRef type, Hint hint);
  Code integer_literal(TypeRef type, Hint hint);
  Code real_literal(TypeRef type, Hint hint);
  Code collection(TypeRef type, Hint hint);
  Code tuple_or_box(TypeRef type, Hint hint);
  Code optional_or_result(TypeRef type, Hint hint);
  Code struct_or_enum(TypeRef type, Hint hint);
  Code closure(TypeRef type, Hint hint);
  Code small_integer(int limit);

  // places.cpp
  std::optional<Place> place(Use use, const Test& test);
  std::optional<Place> place(Use use, TypeRef type);
  std::optional<Place> place(Use use, Kind kind);
  void step_into(Place& place, size_t part);
  Code index_into(const Place& array);
  void hide(const Place& place);

  // expressions.cpp
  Code expression(TypeRef type, Hint hint = Hint::absent);
  Attempt compound_expression(TypeRef type, Hint hint);
  Attempt conditional(TypeRef type, Hint hint);
  Attempt unwrapping(TypeRef type);
  Attempt projection(TypeRef type);
  Code valued_block(TypeRef type, Hint hint);

  // operators.cpp
  Attempt operation(TypeRef type);
  Code condition();
  Code arithmetic(TypeRef type);
  std::pair<std::string, Code> operator_and_operand(TypeRef type);
  Code text_operation();
  Attempt array_operation(TypeRef type);
  Attempt optional_operation(TypeRef type);

  // calls.cpp
  void add_generic_callees();
  Attempt call_giving(TypeRef type);
  Attempt call(const Callee& callee, TypeRef generic = nullptr);
  Code fuel();
  std::vector<size_t> argument_order(const Callee& callee, size_t positional);
  Attempt call_of_value(TypeRef type);

  // patterns.cpp
  Pattern binding(TypeRef type, bool lends);
  Pattern irrefutable(TypeRef type, bool lends);
  Pattern refutable(TypeRef type, bool lends);
  Pattern fields_pattern(TypeRef type, size_t variant, bool lends, bool may_fail);
  Code match(const std::function<Code()>& body);

  // statements.cpp
  Code block(int most);
  Code statement();
  Code removable(Code code);
  Attempt some_statement();
  Attempt call_statement(const Callee& callee);
  Code declaration(TypeRef type);
  Code destructuring();
  Attempt assignment();
  Attempt array_change();
  Attempt map_change();
  Code print_of(Code value);
  Code print_variables(size_t first);

  // control.cpp
  Code branch();
  Attempt if_let();
  Attempt jump();
  Code loop_body();
  Code counted_loop();
  Attempt loop_over_items();
  Attempt draining_loop();

  // declarations.cpp
  Code declare_constant();
  Callee signature();
  Code recursion(const Callee& callee);
  Code declare_function();
  Code declare_main();

  Random random_;
  int names_ = 0;
  int sites_ = 0;
  Context context_;

  std::deque<Type> types_;
  /// The few types that this program mostly uses, so that values often meet.
  std::vector<TypeRef> favourites_;
  std::vector<TypeRef> numbers_;
  TypeRef bool_ = nullptr;
  TypeRef int_ = nullptr;
  TypeRef string_ = nullptr;
  TypeRef generic_ = nullptr;

  std::vector<Callee> callees_;
  std::deque<Code> bodies_;
  /// By struct and field.
  std::map<std::pair<TypeRef, size_t>, Code> field_defaults_;
};

}  // namespace apsis::generated
