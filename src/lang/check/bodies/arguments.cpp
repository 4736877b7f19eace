// Matching arguments to parameters, and working out generics from them.

#include <algorithm>
#include <memory>

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

bool is_literal(const Expression& expression) {
  return expression.form <= Form::text;
}

class Application {
 public:
  Application(Frame& frame, Signature signature, std::vector<Argument> arguments, const Span& span)
      : frame_(frame),
        context_(frame.context),
        signature_(std::move(signature)),
        bindings_(signature_.bindings),
        wishes_(bindings_.generics),
        arguments_(std::move(arguments)),
        span_(span),
        places_(arguments_.size(), no_index),
        operands_(signature_.parameters.size()) {}

  ExpressionId make(Form form, uint32_t id, TypeId hint) {
    const size_t errors = context_.diagnostics.all().size();
    place_arguments();
    learn_from(hint);
    check_arguments();
    is_sound_ = is_sound_ && errors == context_.diagnostics.all().size();
    settle_generics(hint);
    const TypeId result = known(signature_.result);
    Expressions before = put_in_order();
    fill_defaults();
    const ExpressionId made = frame_.add(form, result, span_, std::move(operands_), id);
    if (form == Form::call) {
      frame_[made].types = bindings_.types;
    }
    return frame_.then(std::move(before), made);
  }

 private:
  TypeId known(TypeId type) {
    return context_.program.types.substitute(type, bindings_.substitution());
  }

  template <typename... Arguments>
  Diagnostic& refuse(const Span& span, fmt::format_string<Arguments...> format,
                     Arguments&&... arguments) {
    is_sound_ = false;
    return (signature_.is_damaged ? unheard_ : context_.diagnostics)
        .error(span, format, std::forward<Arguments>(arguments)...);
  }

  uint32_t place_by_label(const Argument& argument) {
    const std::span<const Parameter> parameters = signature_.parameters;
    const auto found = std::ranges::find(parameters, argument.label, &Parameter::name);
    if (found != parameters.end()) {
      return static_cast<uint32_t>(found - parameters.begin());
    }
    std::vector<std::string_view> names;
    for (const Parameter& parameter : parameters) {
      names.push_back(parameter.name == "self" ? "" : parameter.name);
    }
    context_.suggest(refuse(argument.span, "`{}` has no {} `{}`", signature_.name, signature_.noun,
                            argument.label),
                     argument.label, names);
    return no_index;
  }

  void place_arguments() {
    const std::span<const Parameter> parameters = signature_.parameters;
    const auto implicit =
        static_cast<size_t>(std::ranges::count(arguments_, true, &Argument::is_implicit));
    std::vector<bool> is_given(parameters.size());
    bool has_labels = false;
    for (uint32_t index = 0; index < arguments_.size(); ++index) {
      const Argument& argument = arguments_[index];
      if (!argument.label.empty()) {
        has_labels = true;
        places_[index] = place_by_label(argument);
      } else if (has_labels) {
        refuse(argument.span, "an argument with no name cannot follow one with a name");
      } else if (index < parameters.size()) {
        places_[index] = index;
      } else if (index == parameters.size()) {
        const size_t most = parameters.size() - std::min(implicit, parameters.size());
        refuse(argument.span, "`{}` takes {} argument{}, not {}", signature_.name, most,
               most == 1 ? "" : "s", arguments_.size() - implicit)
            .help(signature_.name == "print"
                      ? "insert the values in one string, as in `\"{a} {b}\"`"
                      : "");
      }
      if (places_[index] != no_index && is_given[places_[index]]) {
        refuse(argument.span, "`{}` is given twice", argument.label);
        places_[index] = no_index;
      } else if (places_[index] != no_index) {
        is_given[places_[index]] = true;
      }
    }
    if (is_sound_) {
      report_missing(is_given);
    }
  }

  void report_missing(const std::vector<bool>& is_given) {
    std::string missing;
    for (size_t index = 0; index < is_given.size(); ++index) {
      const Parameter& parameter = signature_.parameters[index];
      if (!is_given[index] && !parameter.initial) {
        missing += fmt::format("{}`{}{}{}`", missing.empty() ? "" : ", ", parameter.name,
                               parameter.name.empty() ? "" : ": ", context_.name(parameter.type));
      }
    }
    if (!missing.empty()) {
      refuse(span_, "`{}` also needs {}", signature_.name, missing);
    }
  }

  /// Where the result is a bare generic, the hint is only a wish, for a `T` would do for a `T?`.
  void learn_from(TypeId hint) {
    const Types& types = context_.program.types;
    if (bindings_.generics.empty() || hint == error_type) {
      return;
    }
    const bool is_option = context_.is(signature_.result, context_.program.option);
    wishes_.match(types, signature_.result, is_option ? hint : without_option(context_, hint));
    if (types[signature_.result].kind != TypeKind::generic && !is_option) {
      for (size_t index = 0; index < wishes_.types.size(); ++index) {
        // Only a nested optional needs to be firm, so that its `T` is wrapped.
        if (bindings_.types[index] == unknown_type &&
            context_.is(wishes_.types[index], context_.program.option)) {
          bindings_.types[index] = wishes_.types[index];
        }
      }
    }
  }

  TypeId hint_for(const Argument& argument, TypeId type) {
    if (!context_.program.types.mentions(type, TypeKind::generic)) {
      return type;
    }
    Bindings hoped = bindings_;
    const bool is_whole =
        argument.syntax && freedom_of(frame_, argument.syntax) == Freedom::integer;
    for (size_t index = 0; index < hoped.types.size(); ++index) {
      TypeId& each = hoped.types[index];
      each = each == unknown_type ? wishes_.types[index] : each;
      if (is_whole && bindings_.types[index] == unknown_type) {
        each = number_within_bounds(index, each);
      }
    }
    return context_.program.types.substitute(type, hoped.substitution());
  }

  /// So that `sqrt(2)` is of a `float`.
  TypeId number_within_bounds(size_t generic, TypeId wish) const {
    Bindings one(bindings_.generics.subspan(generic, 1));
    const auto allows = [&](TypeId type) {
      one.types[0] = type;
      return meets_bounds(context_.program, one);
    };
    return !allows(wish == unknown_type ? int_type : wish) && allows(float_type) ? float_type
                                                                                 : wish;
  }

  void check_loan(const Argument& argument, const Parameter& parameter, ExpressionId value) {
    if (argument.is_lent && !parameter.is_lent) {
      frame_.error(argument.span, "`{}` does not change this argument", signature_.name)
          .help("leave out `mut`");
    } else if (parameter.is_lent && !argument.is_lent && !argument.is_implicit) {
      frame_.error(argument.span, "`{}` changes this argument, so it must be lent", signature_.name)
          .help(fmt::format("write `mut {}`", frame_.text_of(value)));
    } else if (parameter.is_lent) {
      require_mutable(frame_, value);
    }
  }

  void check_argument(const Argument& argument, uint32_t place) {
    const Types& types = context_.program.types;
    const Parameter& parameter = signature_.parameters[place];
    if (const Type& callback = context_[known(parameter.type)];
        callback.kind == TypeKind::function && context_.has_unknown(callback.parts.back())) {
      frame_.hopeful_closure = argument.syntax;
      while (frame_.hopeful_closure.is(NodeKind::bracketed)) {
        frame_.hopeful_closure = frame_.hopeful_closure[0];
      }
    }
    ExpressionId value = argument.syntax
                             ? infer(frame_, argument.syntax, hint_for(argument, parameter.type))
                             : argument.value;
    check_loan(argument, parameter, value);
    TypeId pattern = parameter.type;
    if (!context_.is(frame_.type_of(value), context_.program.option)) {
      pattern = without_option(context_, pattern);
    }
    if (!frame_.diverges(value)) {
      bindings_.match(types, pattern, frame_.type_of(value));
    }
    const TypeId wanted = known(parameter.type);
    if (parameter.is_lent && frame_.type_of(value) != wanted &&
        fits(context_, frame_.type_of(value), wanted) && !frame_.has_error(value) &&
        !context_.has_error(wanted)) {
      frame_.error(argument.span, "expected `mut {}`, found `{}`", context_.name(wanted),
                   frame_.name_of_type(value));
    }
    operands_[place] = coerce(frame_, value, wanted);
    is_sound_ = is_sound_ && !frame_.has_error(operands_[place]);
  }

  void check_arguments() {
    std::vector<std::pair<Freedom, size_t>> order;
    order.reserve(arguments_.size());
    for (size_t index = 0; index < arguments_.size(); ++index) {
      const Syntax syntax = arguments_[index].syntax;
      order.emplace_back(
          syntax && !bindings_.generics.empty() ? freedom_of(frame_, syntax) : Freedom::fixed,
          index);
    }
    std::ranges::sort(order);
    for (const auto& [freedom, index] : order) {
      if (!is_sound_ && freedom >= Freedom::shapeless) {
        std::ranges::replace(bindings_.types, unknown_type, error_type);
      }
      if (places_[index] != no_index) {
        check_argument(arguments_[index], places_[index]);
      } else if (arguments_[index].syntax) {
        check_aside(frame_, arguments_[index].syntax);
      }
    }
  }

  void settle_generics(TypeId hint) {
    for (size_t index = 0; index < bindings_.types.size(); ++index) {
      TypeId& type = bindings_.types[index];
      if (type == unknown_type) {
        type = is_sound_ && hint != error_type ? wishes_.types[index] : error_type;
      }
    }
    if (is_sound_) {
      check_bindings(frame_, signature_.name, bindings_, span_);
    }
  }

  ExpressionId root_of(ExpressionId place) {
    while (is_place_form(frame_, place)) {
      place = frame_[place].operands[0];
    }
    return place;
  }

  bool lends_one_root_twice() {
    std::vector<uint32_t> roots;
    for (size_t place = 0; place < operands_.size(); ++place) {
      if (signature_.parameters[place].is_lent && operands_[place]) {
        roots.push_back(frame_[root_of(operands_[place])].id);
      }
    }
    std::ranges::sort(roots);
    return std::ranges::adjacent_find(roots) != roots.end();
  }

  bool is_out_of_order() {
    std::vector<uint32_t> places;
    for (const uint32_t place : places_) {
      if (!is_literal(frame_[operands_[place]])) {
        places.push_back(place);
      }
    }
    return !std::ranges::is_sorted(places);
  }

  void refuse_same_loans() {
    std::map<std::string_view, Span> texts;
    for (const uint32_t place : places_) {
      const std::string_view text = frame_.text_of(operands_[place]);
      if (signature_.parameters[place].is_lent && text.find('(') == std::string_view::npos &&
          !texts.emplace(text, frame_.span_of(operands_[place])).second) {
        frame_.error(frame_.span_of(operands_[place]), "`{}` is lent twice at once", text)
            .note(texts[text], "it is first lent here");
        is_sound_ = false;
      }
    }
  }

  /// Arguments are worked out as they are written. Loans that may overlap get names, to be checked.
  Expressions put_in_order() {
    Expressions before;
    const bool may_overlap = is_sound_ && lends_one_root_twice();
    if (may_overlap) {
      refuse_same_loans();
    }
    if (is_sound_ && signature_.yields_place && is_out_of_order()) {
      frame_.error(span_, "the arguments of `{}` must be in order, since it gives `mut`",
                   signature_.name);
      return before;
    }
    if (!is_sound_ || (!may_overlap && !is_out_of_order())) {
      return before;
    }
    for (const uint32_t place : places_) {
      ExpressionId& operand = operands_[place];
      if (signature_.parameters[place].is_lent) {
        hoist_operands(frame_, operand, before);
      } else if (!is_literal(frame_[operand])) {
        operand = frame_.read(frame_.hold(operand, before), frame_.span_of(operand));
      }
    }
    for (const uint32_t place : places_) {
      if (may_overlap && signature_.parameters[place].is_lent) {
        operands_[place] =
            frame_.read(frame_.lend(operands_[place], before), frame_.span_of(operands_[place]));
      }
    }
    return before;
  }

  void fill_defaults() {
    for (size_t place = 0; place < operands_.size(); ++place) {
      const FunctionId initial = signature_.parameters[place].initial;
      if (!operands_[place]) {
        operands_[place] =
            initial ? frame_.call(initial, bindings_.types, {}, span_) : frame_.failed(span_);
      }
    }
  }

  Frame& frame_;
  Context& context_;
  Signature signature_;
  Bindings& bindings_;

  /// What the hint would have the generics be.
  Bindings wishes_;
  std::vector<Argument> arguments_;
  Span span_;

  /// The parameter of each argument.
  std::vector<uint32_t> places_;
  Expressions operands_;
  Diagnostics unheard_;
  bool is_sound_ = true;
};

std::string advice_for_bound(Frame& frame, TypeId type, const Trait& trait) {
  const Context& context = frame.context;
  const std::string name = context.name(type);
  if (context[type].kind == TypeKind::generic) {
    return fmt::format("give it that bound: `<{}: {}>`", name, trait.name);
  }
  if (context[type].is_integer() &&
      implements(context.program, float_type, context.program.generics[trait.self].bounds[0])) {
    return "convert it with `float(...)`";
  }
  const Record* const record = context.record(type);
  return record != nullptr && !context.workspace.modules[record->module].is_standard &&
                 (trait.role == TraitRole::none || trait.role == TraitRole::ordered)
             ? fmt::format("add `impl {} for {}`", trait.name, name)
             : "";
}

}  // namespace

ExpressionId apply(Frame& frame, Signature signature, std::vector<Argument> arguments, Form form,
                   uint32_t id, TypeId hint, const Span& span) {
  return std::make_unique<Application>(frame, std::move(signature), std::move(arguments), span)
      ->make(form, id, hint);
}

bool check_bindings(Frame& frame, std::string_view name, Bindings& bindings, const Span& span) {
  const Context& context = frame.context;
  const Fallbacks fallbacks =
      context.is_standard(frame.scope) ? Fallbacks::all : Fallbacks::granted;
  for (size_t index = 0; index < bindings.types.size(); ++index) {
    const Generic& generic = context.program.generics[bindings.generics[index]];
    const TypeId type = bindings.types[index];
    const auto lacking = std::ranges::find_if(generic.bounds, [&](TraitId bound) {
      return !implements(context.program, type, bound, fallbacks);
    });
    if (type == unknown_type) {
      frame.error(span, "cannot infer `{}` for `{}`", generic.name, name)
          .help("give the variable a type, or write the generics in `<>` after the name");
    } else if (lacking == generic.bounds.end()) {
      continue;
    } else if (context[type].kind != TypeKind::generic ||
               std::ranges::count(context.unsure_generics, context[type].generic()) == 0) {
      const Trait& trait = context.program.traits[*lacking];
      frame
          .error(span, "`{}` needs a type that is `{}`, and `{}` is not", name, trait.name,
                 context.name(type))
          .help(advice_for_bound(frame, type, trait));
    }
    std::ranges::fill(bindings.types, error_type);
    return false;
  }
  return true;
}

}  // namespace apsis::lang
