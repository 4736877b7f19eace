#include "lang/check/bodies/calls.h"
#include "lang/check/bodies/patterns.h"

namespace apsis::lang {
namespace {

/// Puts a loop together from what comes before it, and before and after each turn's body.
class LoopMaker {
 public:
  LoopMaker(Frame& frame, Syntax syntax)
      : exit(frame.new_label()), frame_(frame), span_(syntax.token_span()), region_(frame) {}

  /// A counter that `step` follows each turn with.
  LocalId count_from(ExpressionId start) { return frame_.hold(start, before, true); }

  void step(LocalId counter) {
    const ExpressionId one = frame_.integer(1, span_, frame_.body.locals[counter].type);
    after.push_back(frame_.assign(
        read(counter), frame_.operation(Operation::add, {read(counter), one}, span_), span_));
  }

  void go_on_while(Operation comparison, LocalId counter, ExpressionId limit) {
    turn.push_back(
        frame_.leave_unless(frame_.operation(comparison, {read(counter), limit}, span_), exit));
  }

  ExpressionId read(LocalId local) { return frame_.read(local, span_); }

  ExpressionId finish(Syntax block, bool is_endless = false) {
    const uint32_t next = frame_.new_label();
    frame_.loops.push_back({exit, next});
    const ExpressionId body = check_statement(frame_, block);
    const bool ends = !is_endless || frame_.loops.back().breaks;
    frame_.loops.pop_back();
    turn.push_back(frame_.add(Form::labelled, Types::unit, span_, {body}, next));
    // What the turn has lent comes back before the next is prepared.
    after.insert(after.begin(), frame_.block(std::move(turn), span_));
    const ExpressionId loop =
        frame_.add(Form::loop, never_type, span_, {frame_.block(std::move(after), span_)});
    return frame_.then(std::move(before),
                       ends ? frame_.add(Form::labelled, Types::unit, span_, {loop}, exit) : loop);
  }

  uint32_t exit;
  Expressions before;
  Expressions turn;
  Expressions after;

 private:
  Frame& frame_;
  Span span_;
  Frame::Region region_;
};

void bind_item(Frame& frame, LoopMaker& loop, Syntax pattern, ExpressionId item) {
  const Pattern resolved = resolve_declared(frame, pattern, frame.type_of(item));
  if (lends(pattern) && resolved.kind != Pattern::Kind::any) {
    bind_place(frame, resolved, pin(frame, item, loop.turn), Binder::pattern, loop.turn);
  } else {
    bind_value(frame, resolved, item, Binder::pattern, loop.turn);
  }
}

void refuse_loan(Frame& frame, Syntax pattern, std::string_view what) {
  if (lends(pattern)) {
    frame.error(pattern.span(), "{} cannot be lent", what).help("leave out `mut`");
  }
}

void count_through(Frame& frame, LoopMaker& loop, Syntax pattern, Syntax range) {
  const auto [start, given_end] =
      check_operands(frame, range[0], range[1], TokenKind::less, unknown_type);
  TypeId type = frame.type_of(start);
  if (!implements(frame.context.program, type, {frame.context.core("Integer")})) {
    frame.error(range.span(), "a loop counts in integers, not `{}`", frame.context.name(type));
    type = error_type;
  }
  const LocalId counter = loop.count_from(start);
  const LocalId end = frame.hold(coerce(frame, given_end, type), loop.before);
  const bool has_end = range.token().kind == TokenKind::dot_dot_equal;
  loop.go_on_while(has_end ? Operation::less_equal : Operation::less, counter, loop.read(end));
  if (has_end) {
    loop.after.push_back(frame.leave_unless(
        frame.operation(Operation::less, {loop.read(counter), loop.read(end)}, range.span()),
        loop.exit));
  }
  loop.step(counter);
  refuse_loan(frame, pattern, "a range's numbers");
  bind_item(frame, loop, pattern,
            type == error_type ? frame.failed(range.span()) : loop.read(counter));
}

/// Goes through a container by its `seek` and `item_at`.
class Walk {
 public:
  Walk(Frame& frame, LoopMaker& loop, ExpressionId whole)
      : frame_(frame),
        loop_(loop),
        whole_(whole),
        span_(frame.span_of(whole)),
        cursor_(loop.count_from(frame.integer(0, span_))) {}

  void through_array(Syntax pattern) {
    const ExpressionId length = call_method(frame_, frame_.clone(whole_), "len", {}, span_);
    loop_.go_on_while(
        Operation::less, cursor_,
        loop_.read(frame_.hold(length ? length : frame_.failed(span_), loop_.before)));
    loop_.step(cursor_);
    const LocalId index = frame_.hold(loop_.read(cursor_), loop_.turn);
    bind_item(frame_, loop_, pattern, frame_.item(frame_.clone(whole_), loop_.read(index), span_));
  }

  void through_container(Syntax pattern) {
    loop_.turn.push_back(
        frame_.assign(loop_.read(cursor_), coerce(frame_, at("seek"), int_type), span_));
    loop_.go_on_while(Operation::greater_equal, cursor_, frame_.integer(0, span_));
    loop_.step(cursor_);
    if (!lends(pattern)) {
      bind_item(frame_, loop_, pattern, at("item_at"));
    } else if (frame_.context.is(frame_.type_of(whole_), frame_.context.program.map) &&
               pattern.is(NodeKind::tuple_pattern) && pattern.size() == 2) {
      refuse_loan(frame_, pattern[0], "a map's keys");
      bind_item(frame_, loop_, pattern[0], at("key_at"));
      bind_item(frame_, loop_, pattern[1], at("value_at"));
    } else if (const FunctionId method =
                   find_method(frame_, frame_.type_of(whole_), "at", span_, true);
               method && frame_.context.program[method].yields_place) {
      bind_item(frame_, loop_, pattern, at("at"));
    } else {
      refuse_loan(frame_, pattern, fmt::format("the items of `{}`", frame_.name_of_type(whole_)));
      bind_item(frame_, loop_, pattern, frame_.failed(span_));
    }
  }

 private:
  ExpressionId at(std::string_view method) {
    const ExpressionId made = call_method(frame_, frame_.clone(whole_), method,
                                          {argument_of(frame_, loop_.read(cursor_))}, span_);
    return made ? made : frame_.failed(span_);
  }

  Frame& frame_;
  LoopMaker& loop_;
  ExpressionId whole_;
  Span span_;
  LocalId cursor_;
};

void report_not_iterable(Frame& frame, ExpressionId value) {
  const Context& context = frame.context;
  const TypeId type = frame.type_of(value);
  Diagnostic& diagnostic =
      frame.error(frame.span_of(value), "`for` cannot go through `{}`", context.name(type));
  if (type == string_type) {
    diagnostic.help("use `.chars()` or `.bytes()`");
  } else if (context[type].is_integer()) {
    diagnostic.help(fmt::format("count with a range, as in `0..{}`", frame.text_of(value)));
  } else if (context.is(type, context.program.option)) {
    diagnostic.help("it may be `none`: use `if let`, or give a value for that case with `??`");
  }
}

void walk_through(Frame& frame, LoopMaker& loop, Syntax pattern, Syntax syntax) {
  const ExpressionId value = infer(frame, syntax);
  const TypeId type = frame.type_of(value);
  const bool is_array = frame.context[type].kind == TypeKind::array;
  if (!is_array && (!find_method(frame, type, "seek", syntax.span(), true) ||
                    !find_method(frame, type, "item_at", syntax.span(), true))) {
    if (!frame.has_error(value)) {
      report_not_iterable(frame, value);
    }
    bind_item(frame, loop, pattern, frame.failed(syntax.span()));
    return;
  }
  const bool is_lent = lends(pattern) && require_mutable(frame, value);
  Walk walk(frame, loop,
            is_lent ? pin(frame, value, loop.before)
                    : frame.read(frame.hold(value, loop.before, lends(pattern)), syntax.span()));
  if (is_array) {
    walk.through_array(pattern);
  } else {
    walk.through_container(pattern);
  }
}

}  // namespace

ExpressionId check_while(Frame& frame, Syntax syntax) {
  LoopMaker loop(frame, syntax);
  const bool is_endless =
      syntax[0].is(NodeKind::literal) && syntax[0].token().kind == TokenKind::word_true;
  if (!is_endless) {
    check_condition(frame, syntax[0], loop.exit, loop.turn);
  }
  return loop.finish(syntax[1], is_endless);
}

ExpressionId check_for(Frame& frame, Syntax syntax) {
  LoopMaker loop(frame, syntax);
  Syntax source = syntax[2];
  while (source.is(NodeKind::bracketed)) {
    source = source[0];
  }
  if (source.is(NodeKind::range) && source[0] && source[1]) {
    count_through(frame, loop, syntax[1], source);
  } else {
    walk_through(frame, loop, syntax[1], source);
  }
  if (syntax[0]) {
    const LocalId index = loop.count_from(frame.integer(0, syntax[0].span()));
    loop.step(index);
    refuse_loan(frame, syntax[0], "the index");
    bind_item(frame, loop, syntax[0], loop.read(index));
  }
  return loop.finish(syntax[3]);
}

}  // namespace apsis::lang
