// `try`, `??` and `?.`, which open an `Option` or a `Result`.

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

/// One of those, held in a local.
class Wrapper {
 public:
  Wrapper(Frame& frame, ExpressionId value)
      : frame_(frame),
        span_(frame.span_of(value)),
        is_option_(frame.context.is(frame.type_of(value), frame.context.program.option)),
        local_(frame.hold(value, before_)) {}

  bool is_option() const { return is_option_; }
  ExpressionId contents() { return frame_.field(read(), 0, span_, full_variant()); }
  ExpressionId message() { return frame_.field(read(), 0, span_, 1); }

  ExpressionId choose(ExpressionId if_full, ExpressionId if_empty, const Span& span) {
    const ExpressionId choice =
        frame_.branch(frame_.is_variant(read(), full_variant()), if_full, if_empty);
    frame_[choice].span = span;
    return frame_.then(std::move(before_), choice);
  }

 private:
  uint32_t full_variant() const { return is_option_ ? 1 : 0; }
  ExpressionId read() { return frame_.read(local_, span_); }

  Frame& frame_;
  Span span_;
  bool is_option_;
  Expressions before_;
  LocalId local_;
};

bool require_wrapper(Frame& frame, ExpressionId value, std::string_view symbol) {
  const Context& context = frame.context;
  const TypeId type = frame.type_of(value);
  if (context.is(type, context.program.option) || context.is(type, context.program.result)) {
    return true;
  }
  if (!context.has_error(type)) {
    frame
        .error(frame.span_of(value), "`{}` needs an optional or a `Result`, not `{}`", symbol,
               context.name(type))
        .help(frame[value].form == Form::item
                  ? "an index outside an array traps; `get(index)` gives an optional"
                  : "this always has a value");
  }
  return false;
}

}  // namespace

ExpressionId check_try(Frame& frame, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  const Span span = syntax.span();
  const TypeId result = frame.function.result;
  const ExpressionId value =
      infer(frame, syntax[0],
            hint == error_type ? hint : context.record_of(context.program.result, {hint}));
  if (!require_wrapper(frame, value, "try")) {
    return frame.failed(span);
  }
  Wrapper wrapper(frame, value);
  ExpressionId failure;
  if (frame.function.kind == FunctionKind::test) {
    failure = frame.call_core(
        "trap", {},
        {wrapper.is_option() ? frame.text("`try` met `none`", span) : wrapper.message()}, span);
  } else if (context.is(result, context[frame.type_of(value)].record()) &&
             !context.has_unknown(result)) {
    const ExpressionId passed = wrapper.is_option()
                                    ? frame.add(Form::make, result, span)
                                    : frame.add(Form::make, result, span, {wrapper.message()}, 1);
    failure = frame.add(Form::give, never_type, span, {passed});
  } else {
    if (!context.has_error(result)) {
      const std::string_view needed = wrapper.is_option() ? "T?" : "Result<T>";
      frame
          .error(span, "`try` on `{}` needs a function that gives `{}`", frame.name_of_type(value),
                 needed)
          .help(fmt::format("declare it with `-> {}`, or use `match` or `??`", needed));
    }
    return wrapper.contents();
  }
  return wrapper.choose(wrapper.contents(), failure, span);
}

ExpressionId check_otherwise(Frame& frame, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  const bool is_bare = freedom_of(frame, syntax[0]) != Freedom::fixed;
  const ExpressionId value = infer(
      frame, syntax[0], is_bare ? context.option_of(without_option(context, hint)) : unknown_type);
  if (!require_wrapper(frame, value, "??")) {
    check_aside(frame, syntax[1]);
    return frame.failed(syntax.span());
  }
  Wrapper wrapper(frame, value);
  ExpressionId contents = wrapper.contents();
  const ExpressionId other = infer(frame, syntax[1], frame.type_of(contents));
  if (frame.type_of(other) == context.option_of(frame.type_of(contents))) {
    contents = frame.some(contents);
  }
  return wrapper.choose(contents, coerce(frame, other, frame.type_of(contents)), syntax.span());
}

ExpressionId check_optional_chain(Frame& frame, Syntax member, Syntax call) {
  Context& context = frame.context;
  const Span span = call ? call.span() : member.span();
  const ExpressionId value = infer(frame, member[0]);
  if (!context.is(frame.type_of(value), context.program.option)) {
    if (!frame.has_error(value)) {
      frame
          .error(member.token_span(), "`?.` needs an optional, not `{}`", frame.name_of_type(value))
          .help("write `.`");
    }
    return frame.failed(span);
  }
  const FunctionId method =
      call ? find_method(frame, context[frame.type_of(value)].parts[0], member.token_text(), span)
           : FunctionId{};
  if (method && context.source(method).has_self && context.program[method].parameters[0].is_lent) {
    frame
        .error(member.token_span(), "`?.` cannot call `{}`, which changes its value",
               member.token_text())
        .help(fmt::format("use `if let mut value = {} {{ ... }}`", member[0].text()));
    return frame.failed(span);
  }
  Wrapper wrapper(frame, value);
  ExpressionId inner =
      call ? check_method_call(frame, wrapper.contents(), member, {}, call, unknown_type)
           : check_member(frame, wrapper.contents(), member);
  if (frame.type_of(inner) == Types::unit || frame.diverges(inner)) {
    return wrapper.choose(inner, frame.unit(span), span);
  }
  if (!context.is(frame.type_of(inner), context.program.option)) {
    inner = frame.some(inner);
  }
  return wrapper.choose(inner, frame.add(Form::make, frame.type_of(inner), span), span);
}

}  // namespace apsis::lang
