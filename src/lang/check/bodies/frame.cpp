#include "lang/check/bodies/frame.h"

#include <algorithm>

namespace apsis::lang {

Frame::Frame(Context& whole, FunctionId id, Frame* outer)
    : context(whole),
      function_id(id),
      function(whole.program[id]),
      scope(whole.source(id).scope),
      parent(outer),
      is_unsafe(outer != nullptr ? outer->is_unsafe : whole.source(id).is_unsafe),
      is_damaged(outer != nullptr && outer->is_damaged) {}

ExpressionId Frame::add(Form form, TypeId type, const Span& span, Expressions operands, uint32_t id,
                        uint64_t number) {
  if (context.program.types.size_of(type) > largest_type) {
    error(span, "the type of this has more than {} parts", largest_type);
    return failed(span);
  }
  return body.expressions.add({form, type, span, id, number, std::move(operands)});
}

ExpressionId Frame::text(std::string value, const Span& span) {
  std::vector<std::string>& texts = context.program.texts;
  texts.push_back(std::move(value));
  return add(Form::text, string_type, span, {}, static_cast<uint32_t>(texts.size() - 1));
}

ExpressionId Frame::read(LocalId local, const Span& span) {
  return add(Form::local, body.locals[local].type, span, {}, local.index);
}

ExpressionId Frame::constant(FunctionId id, const Span& span) {
  return add(Form::constant, context.program[id].result, span, {}, id.index);
}

ExpressionId Frame::operation(Operation which, Expressions operands, const Span& span) {
  const bool compares = which >= Operation::equal && which <= Operation::greater_equal;
  const TypeId type = compares ? bool_type : type_of(operands[0]);
  return add(Form::operation, type, span, std::move(operands), static_cast<uint32_t>(which));
}

ExpressionId Frame::call(FunctionId id, std::vector<TypeId> types, Expressions arguments,
                         const Span& span) {
  const Function& callee = context.program[id];
  types.resize(callee.generics.size(), error_type);
  const ExpressionId made =
      add(Form::call, context.program.types.substitute(callee.result, {callee.generics, types}),
          span, std::move(arguments), id.index);
  (*this)[made].types = std::move(types);
  return made;
}

ExpressionId Frame::field(ExpressionId whole, uint32_t index, const Span& span, uint32_t variant) {
  const TypeId type = field_type(context.program, type_of(whole), variant, index);
  const Record* const record = context.record(type_of(whole));
  return record != nullptr && record->is_enum
             ? add(Form::payload, type, span, {whole}, variant, index)
             : add(Form::field, type, span, {whole}, index);
}

ExpressionId Frame::item(ExpressionId array, ExpressionId index, const Span& span) {
  return add(Form::item, context[type_of(array)].parts[0], span, {array, index});
}

ExpressionId Frame::is_variant(ExpressionId value, uint32_t variant) {
  return add(Form::is_variant, bool_type, span_of(value), {value}, variant);
}

ExpressionId Frame::some(ExpressionId value) {
  return add(Form::make, context.option_of(type_of(value)), span_of(value), {value}, 1);
}

ExpressionId Frame::block(Expressions statements, const Span& span) {
  const auto end = std::ranges::find_if(statements, [&](auto each) { return diverges(each); });
  if (end != statements.end()) {
    statements.erase(end + 1, statements.end());
  }
  const TypeId type = statements.empty() ? Types::unit : type_of(statements.back());
  return add(Form::block, type, span, std::move(statements));
}

ExpressionId Frame::then(Expressions before, ExpressionId last) {
  if (before.empty()) {
    return last;
  }
  before.push_back(last);
  return block(std::move(before), span_of(last));
}

ExpressionId Frame::branch(ExpressionId condition, ExpressionId yes, ExpressionId no) {
  return add(Form::branch, type_of(diverges(yes) ? no : yes), span_of(condition),
             {condition, yes, no});
}

ExpressionId Frame::leave(uint32_t label, const Span& span, ExpressionId value) {
  if (value && diverges(value)) {
    return value;
  }
  return add(Form::leave, never_type, span, {value ? value : unit(span)}, label);
}

ExpressionId Frame::leave_unless(ExpressionId condition, uint32_t label) {
  const Span span = span_of(condition);
  const ExpressionId nothing = unit(span);
  return branch(condition, nothing, leave(label, span));
}

ExpressionId Frame::assign(ExpressionId place, ExpressionId value, const Span& span) {
  return add(Form::assign, Types::unit, span, {place, value});
}

ExpressionId Frame::clone(ExpressionId expression) {
  Expression copy = (*this)[expression];
  for (ExpressionId& operand : copy.operands) {
    operand = clone(operand);
  }
  return body.expressions.add(std::move(copy));
}

LocalId Frame::add_local(const Local& local, Origin origin) {
  origins_.push_back(origin);
  return body.locals.add(local);
}

void Frame::introduce(LocalId local, ExpressionId value, Expressions& statements) {
  if (body.locals[local].is_loan) {
    lenders[local] = value;
  }
  statements.push_back(diverges(value) && !body.locals[local].is_loan
                           ? value
                           : add(body.locals[local].is_loan ? Form::lend : Form::define,
                                 Types::unit, span_of(value), {value}, local.index));
}

LocalId Frame::hold(ExpressionId value, Expressions& statements, bool is_mutable) {
  const LocalId local = add_local({{}, type_of(value), span_of(value), is_mutable}, Origin::hidden);
  introduce(local, value, statements);
  return local;
}

LocalId Frame::lend(ExpressionId place, Expressions& statements) {
  const LocalId local = add_local({{}, type_of(place), span_of(place), true, true}, Origin::hidden);
  introduce(local, place, statements);
  return local;
}

void Frame::declare(LocalId local) {
  const Local& declared = body.locals[local];
  if (declared.name == "_") {
    return;
  }
  uint32_t& latest = latest_.try_emplace(declared.name, no_index).first->second;
  if (latest != no_index && latest >= region_start_) {
    context.report_duplicate(declared.span, declared.name,
                             body.locals[bindings_[latest].local].span);
  }
  bindings_.push_back({local, std::exchange(latest, static_cast<uint32_t>(bindings_.size()))});
}

LocalId Frame::find(std::string_view name) {
  if (const auto found = latest_.find(name); found != latest_.end() && found->second != no_index) {
    return bindings_[found->second].local;
  }
  if (parent == nullptr) {
    return {};
  }
  if (const auto found = captures_.find(name); found != captures_.end()) {
    return found->second;
  }
  const LocalId outer = parent->find(name);
  if (!outer) {
    return {};
  }
  const Local& original = parent->body.locals[outer];
  const LocalId copy = add_local({original.name, original.type, original.span}, Origin::captured);
  captured.push_back(outer);
  body.captures.push_back(copy);
  return captures_[name] = copy;
}

bool Frame::has_local(std::string_view name) const {
  const auto found = latest_.find(name);
  return (found != latest_.end() && found->second != no_index) ||
         (parent != nullptr && parent->has_local(name));
}

std::vector<std::string_view> Frame::local_names() const {
  constexpr size_t most = 200;
  std::vector<std::string_view> names;
  if (parent != nullptr) {
    names = parent->local_names();
  }
  for (const Binding& binding : std::span(bindings_).last(std::min(bindings_.size(), most))) {
    names.push_back(body.locals[binding.local].name);
  }
  return names;
}

Frame::Region::Region(Frame& frame)
    : frame_(frame), outer_start_(std::exchange(frame.region_start_, frame.bindings_.size())) {}

Frame::Region::~Region() {
  for (; frame_.bindings_.size() > frame_.region_start_; frame_.bindings_.pop_back()) {
    const Binding& binding = frame_.bindings_.back();
    frame_.latest_[frame_.body.locals[binding.local].name] = binding.hidden;
  }
  frame_.region_start_ = outer_start_;
}

}  // namespace apsis::lang
