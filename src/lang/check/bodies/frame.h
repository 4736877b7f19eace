#pragma once

#include <unordered_set>

#include "lang/check/context.h"

namespace apsis::lang {

using Expressions = std::vector<ExpressionId>;

/// Why a name cannot be changed, which decides the advice.
enum class Origin : uint8_t { hidden, variable, parameter, pattern, captured };

/// The function whose body is being made, and the names in scope there.
class Frame {
 public:
  Frame(Context& whole, FunctionId id, Frame* outer = nullptr);

  /// The reference lasts until the next expression is added.
  Expression& operator[](ExpressionId expression) { return body.expressions[expression]; }
  TypeId type_of(ExpressionId expression) const { return body.expressions[expression].type; }
  Span span_of(ExpressionId expression) const { return body.expressions[expression].span; }
  bool has_error(ExpressionId expression) const { return context.has_error(type_of(expression)); }
  bool diverges(ExpressionId expression) const { return type_of(expression) == never_type; }
  std::string name_of_type(ExpressionId expression) const {
    return context.name(type_of(expression));
  }
  std::string_view text_of(ExpressionId expression) const {
    return context.workspace.sources.text(span_of(expression));
  }

  template <typename... Arguments>
  Diagnostic& error(const Span& span, fmt::format_string<Arguments...> format,
                    Arguments&&... arguments) {
    return context.diagnostics.error(span, format, std::forward<Arguments>(arguments)...);
  }

  ExpressionId add(Form form, TypeId type, const Span& span, Expressions operands = {},
                   uint32_t id = 0, uint64_t number = 0);
  ExpressionId failed(const Span& span) { return add(Form::error, error_type, span); }
  ExpressionId unit(const Span& span) { return add(Form::make, Types::unit, span); }
  ExpressionId integer(uint64_t value, const Span& span, TypeId type = int_type) {
    return add(Form::integer, type, span, {}, 0, value);
  }
  ExpressionId boolean(bool value, const Span& span) {
    return integer(value ? 1 : 0, span, bool_type);
  }
  ExpressionId text(std::string value, const Span& span);
  ExpressionId read(LocalId local, const Span& span);
  ExpressionId constant(FunctionId id, const Span& span);
  ExpressionId operation(Operation which, Expressions operands, const Span& span);

  /// With no checks. The arguments must be of the parameters' types.
  ExpressionId call(FunctionId id, std::vector<TypeId> types, Expressions arguments,
                    const Span& span);
  ExpressionId call_core(std::string_view name, std::vector<TypeId> types, Expressions arguments,
                         const Span& span) {
    return call({context.core(name)}, std::move(types), std::move(arguments), span);
  }

  /// A field of a struct, a tuple or the variant that an enum holds.
  ExpressionId field(ExpressionId whole, uint32_t index, const Span& span, uint32_t variant = 0);
  ExpressionId item(ExpressionId array, ExpressionId index, const Span& span);
  ExpressionId is_variant(ExpressionId value, uint32_t variant);
  ExpressionId some(ExpressionId value);

  /// Its value is that of the last statement. Those after one that diverges are dropped.
  ExpressionId block(Expressions statements, const Span& span);
  ExpressionId then(Expressions before, ExpressionId last);

  /// Its type is that of whichever side does not diverge.
  ExpressionId branch(ExpressionId condition, ExpressionId yes, ExpressionId no);
  ExpressionId leave(uint32_t label, const Span& span, ExpressionId value = {});
  ExpressionId leave_unless(ExpressionId condition, uint32_t label);
  ExpressionId assign(ExpressionId place, ExpressionId value, const Span& span);
  uint32_t new_label() { return label_count_++; }

  /// A second copy of a tree that defines no locals.
  ExpressionId clone(ExpressionId expression);

  LocalId add_local(const Local& local, Origin origin);

  /// Appends the statement that gives a local its value or its place.
  void introduce(LocalId local, ExpressionId value, Expressions& statements);

  /// Both of those, for a local with no name.
  LocalId hold(ExpressionId value, Expressions& statements, bool is_mutable = false);
  LocalId lend(ExpressionId place, Expressions& statements);

  /// Brings a local's name into the innermost `Region`.
  void declare(LocalId local);

  /// Captures it, if it belongs to a function round this one.
  LocalId find(std::string_view name);
  bool has_local(std::string_view name) const;
  std::vector<std::string_view> local_names() const;
  Origin origin_of(LocalId local) const { return origins_[local.index]; }

  /// The names declared while it lives end with it.
  class Region {
   public:
    explicit Region(Frame& frame);
    ~Region();
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;

   private:
    Frame& frame_;
    size_t outer_start_;
  };

  struct Loop {
    uint32_t break_label;
    uint32_t continue_label;
    bool breaks = false;
  };

  Context& context;
  FunctionId function_id;
  Function& function;
  const Scope& scope;
  Frame* parent;
  Body body;

  /// In the parent, the local that each of `body.captures` copies.
  std::vector<LocalId> captured;

  std::vector<Loop> loops;
  bool is_unsafe = false;

  /// Part of it could not be parsed, so what is missing may not be the user's fault.
  bool is_damaged = false;

  /// The last statement has failed, and may have been meant to diverge.
  bool ends_unsurely = false;

  /// The closure whose hint gives a result that is only wished for.
  Syntax hopeful_closure;

  /// Whether a `return` has relied on the function's result.
  bool has_returned = false;

  /// The place that each loan is of.
  std::unordered_map<LocalId, ExpressionId> lenders;

  /// The calls that stand for `x[key]`.
  std::unordered_set<ExpressionId> lookups;

 private:
  struct Binding {
    LocalId local;

    /// The binding that it hides.
    uint32_t hidden;
  };

  std::vector<Origin> origins_;
  std::vector<Binding> bindings_;
  std::unordered_map<std::string_view, uint32_t> latest_;
  std::unordered_map<std::string_view, LocalId> captures_;
  size_t region_start_ = 0;
  uint32_t label_count_ = 0;
};

}  // namespace apsis::lang
