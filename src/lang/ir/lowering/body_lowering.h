#pragma once

#include "lang/ir/lowering/intrinsics.h"

namespace apsis::lang::ir {

/// Gives a function its blocks. It copies whenever the language says so, and leaves it to the
/// passes to find the copies that nobody could notice.
class BodyLowering {
 public:
  BodyLowering(Instances& instances, FunctionId id);

  void run();

 private:
  /// Where a local is. If it is a known function value, that holds its captures.
  struct Binding {
    Place place;
    KnownId known;
  };

  struct Label {
    BlockId after;
    Place result;
  };

  const Expression& operator[](ExpressionId id) const { return body_->expressions[id]; }
  lang::TypeId concrete(lang::TypeId type) {
    return out_.program.types.substitute(type, {source_.generics, request_.types});
  }
  TypeId type_of(const Expression& expression) { return out_.type(concrete(expression.type)); }
  Instance instance_of(const Expression& expression);

  // values.cpp

  /// A place that nothing changes while the value is needed.
  Place value(ExpressionId id);
  Place value_of_form(ExpressionId id);
  std::vector<Place> values(std::span<const ExpressionId> ids);
  Place integer(const Expression& expression);
  Place constant(const Expression& expression);

  /// A number or a `bool`, or the index of the variant that an enum holds.
  Place scalar(ExpressionId id);
  Place operation(const Expression& expression);
  Place convert(const Expression& expression);

  // statements.cpp

  void bind_parameters();
  void give(const Place& result);
  void test(ExpressionId id, BlockId yes, BlockId no);
  Place block(const Expression& expression);
  void end_locals(const Expression& block);
  void define(const Expression& expression);
  void lend(const Expression& expression);
  void assign(const Expression& expression);
  Place branch(const Expression& expression);
  void loop(const Expression& expression);
  Place labelled(const Expression& expression);
  void name(const Place& place, LocalId id);

  /// Where the ways through a `branch` or a `labelled` meet.
  Label add_label(const Expression& expression);
  void leave(const Label& label, const Place& result);

  // places.cpp

  bool is_place(const Expression& expression);

  /// Works out the operands within a place, or all of anything else.
  void prepare(ExpressionId id);

  /// Checks the indices of a prepared place. To change it, it makes the arrays on the way unique.
  Place reach(ExpressionId id, bool to_change);
  Place place(ExpressionId id, bool to_change);
  Place read(ExpressionId id);

  /// The local that a place lies in, if any.
  LocalId root_of(ExpressionId id);
  void check_apart(const Place& first, const Place& second);

  // calls.cpp

  /// Keeps a function value bare, if it is known.
  Binding known_value(ExpressionId id);
  Binding closure(const Expression& expression);
  Place boxed(const Binding& binding);

  bool is_lent(const Expression& call, size_t operand);
  void prepare_call(const Expression& call);
  std::vector<Binding> reach_arguments(const Expression& call);
  Place finish_call(const Expression& call);
  Place call_function(Instance instance, std::span<const Binding> arguments);
  Place call_value(std::span<const Binding> arguments, TypeId result);

  /// An array must outlive each use of a pointer to its items.
  void keep_pointed_at(const Expression& call);

  Builder out_;
  const Request& request_;
  const lang::Function& source_;
  const Body* body_;

  std::vector<Binding> locals_;
  std::unordered_map<uint32_t, Label> labels_;

  /// The operands of places and calls, between preparing and using them.
  std::unordered_map<ExpressionId, Binding> prepared_;
  std::vector<LocalId> pointed_at_;
};

}  // namespace apsis::lang::ir
