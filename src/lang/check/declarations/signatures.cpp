// What functions take and give.

#include <algorithm>

#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

void read_attributes(Context& context, Function& function, FunctionSource& source) {
  const Syntax syntax = source.syntax;
  Attributes attributes(context, syntax);
  function.is_inline = attributes.take_flag("inline");
  function.is_cold = attributes.take_flag("cold");
  source.is_property = attributes.take_flag("property");
  if (syntax.has(NodeFlag::external)) {
    function.kind = FunctionKind::external;
    function.touches_host = true;
    function.symbol = attributes.take_text("symbol");
    function.library = attributes.take_text("link");
  } else if (context.is_standard(source.scope)) {
    function.touches_host = attributes.take_flag("host");
    if (attributes.take_flag("intrinsic")) {
      function.kind = FunctionKind::intrinsic;
    } else if (attributes.take_flag("runtime") || function.touches_host) {
      function.kind = FunctionKind::runtime;
    }
  }
  if (function.kind >= FunctionKind::intrinsic && function.symbol.empty()) {
    function.symbol = syntax.token_text();
  }
  attributes.refuse_the_rest();
}

TypeId type_of_self(Context& context, FunctionSource& source, Syntax parameter, bool is_first) {
  if (!source.scope.self) {
    context.diagnostics.error(parameter.span(), "only a method can take `self`")
        .help("move the function into a struct, an enum or an `impl`");
    return error_type;
  }
  if (!is_first || parameter[0]) {
    context.diagnostics.error(parameter.span(), "`self` must come first, with no type");
  }
  source.has_self = source.has_self || is_first;
  return source.scope.self;
}

void resolve_parameters(Context& context, Function& function, FunctionSource& source) {
  const Syntax list = source.syntax[2];
  source.is_damaged = list.has(NodeFlag::damaged);
  for (const Syntax syntax : list) {
    if (!syntax.is(NodeKind::parameter)) {
      continue;
    }
    if (function.parameters.size() == most_parameters) {
      context.diagnostics
          .error(syntax.span(), "a function may have at most {} parameters", most_parameters)
          .help("gather them in a struct");
      source.is_damaged = true;
      return;
    }
    Parameter parameter{syntax.token_text(), syntax.token_span(), error_type,
                        syntax.has(NodeFlag::mut)};
    if (parameter.name == "self") {
      parameter.type = type_of_self(context, source, syntax, function.parameters.empty());
    } else if (syntax[0]) {
      parameter.type = resolve_type(context, source.scope, syntax[0]);
    }
    if (syntax[1] && parameter.is_lent) {
      context.diagnostics.error(syntax[1].span(), "a `mut` parameter cannot have a default");
    } else if (syntax[1]) {
      parameter.initial =
          declare_value(context, source.scope, syntax[1],
                        fmt::format("{}.{}", function.name, parameter.name), parameter.type);
    }
    function.parameters.push_back(parameter);
  }
}

bool is_c_type(const Context& context, TypeId id) {
  const Type& type = context[id];
  return type.is_number() || type.kind == TypeKind::boolean || type.kind == TypeKind::pointer ||
         id == error_type;
}

void check_external(Context& context, const Function& function) {
  const auto refuse = [&](const Span& span, const std::string& what) {
    context.diagnostics.error(span, "a C function cannot {}", what)
        .help("it can take and give numbers, `bool` and `Pointer<T>`");
  };
  for (const Parameter& parameter : function.parameters) {
    if (!is_c_type(context, parameter.type) || parameter.is_lent) {
      refuse(parameter.span, fmt::format("take `{}{}`", parameter.is_lent ? "mut " : "",
                                         context.name(parameter.type)));
    }
  }
  if (!is_c_type(context, function.result) && function.result != Types::unit) {
    refuse(function.span, fmt::format("give `{}`", context.name(function.result)));
  }
  if (!function.generics.empty()) {
    refuse(function.span, "be generic");
  }
}

void add_operator(Context& context, FunctionId id) {
  const Function& function = context.program[id];
  const FunctionSource& source = context.source(id);
  const std::vector<Parameter>& operands = function.parameters;
  const TokenKind symbol = source.syntax.token().kind;
  const auto is_own = [&](const Parameter& operand) {
    const Record* const record = context.record(operand.type);
    return context.has_error(operand.type) ||
           (record != nullptr && record->module == function.module);
  };
  Diagnostics& diagnostics = context.diagnostics;
  if (operands.size() != 2 && (operands.size() != 1 || symbol != TokenKind::minus)) {
    diagnostics.error(function.span, "an operator takes two operands, or `-` one");
  } else if (!function.generics.empty() || std::ranges::any_of(operands, &Parameter::is_lent)) {
    diagnostics.error(function.span, "an operator cannot be generic or take `mut`");
  } else if (std::ranges::none_of(operands, is_own)) {
    diagnostics.error(function.span, "an operator must take a struct or enum of its own module");
  } else if (const auto [first, is_new] = context.operators.emplace(
                 OperatorKey{symbol, operands.size() == 2 ? operands[0].type : TypeId{},
                             operands.back().type},
                 id);
             !is_new) {
    context.report_duplicate(function.span, function.name, context.program[first->second].span);
  }
}

void resolve_signature(Context& context, FunctionId id) {
  Function& function = context.program[id];
  FunctionSource& source = context.source(id);
  const Syntax syntax = source.syntax;
  read_attributes(context, function, source);
  bound_generics(context, source.scope, syntax[1]);
  resolve_parameters(context, function, source);
  function.result = syntax[3] ? resolve_type(context, source.scope, syntax[3]) : Types::unit;
  if (source.is_damaged) {
    function.result = syntax[3] ? function.result : error_type;
    return;
  }
  if (syntax.has(NodeFlag::mut)) {
    function.yields_place =
        std::ranges::count(function.parameters, true, &Parameter::is_lent) == 1 &&
        function.parameters[0].is_lent;
    if (!function.yields_place) {
      context.diagnostics.error(function.span,
                                "to give `mut`, a function must take `mut` first, and only there");
    }
  }
  if (source.is_property &&
      (!source.has_self || function.parameters.size() != 1 || function.parameters[0].is_lent)) {
    context.diagnostics.error(function.span, "a `@property` must take only `self`");
    source.is_property = false;
  }
  if (const Record* const record = source.is_property ? context.record(source.scope.self) : nullptr;
      record != nullptr && !record->is_enum) {
    const std::vector<Field>& fields = record->variants[0].fields;
    if (const auto field = std::ranges::find(fields, syntax.token_text(), &Field::name);
        field != fields.end() && (field->is_public || !source.is_public)) {
      context.report_duplicate(function.span, field->name, field->span);
    }
  }
  if (function.kind == FunctionKind::external) {
    check_external(context, function);
  }
  if (syntax.token().kind != TokenKind::name) {
    add_operator(context, id);
  }
}

}  // namespace

FunctionId declare_function(Context& context, const Scope& scope, Syntax syntax,
                            std::string_view owner) {
  FunctionSource source{
      .syntax = syntax,
      .scope = scope,
      .outer_generics = scope.generics.size(),
      .is_public = syntax.has(NodeFlag::pub),
      .is_unsafe = syntax.has(NodeFlag::unsafe) || syntax.has(NodeFlag::external)};
  add_generics(context, source.scope, syntax[1]);
  std::string name = owner.empty() ? "" : std::string(owner) + ".";
  name += syntax.token().kind == TokenKind::name ? "" : "operator ";
  name += syntax.token_text();
  return context.add_function({.name = std::move(name), .span = syntax.token_span()},
                              std::move(source));
}

void declare_methods(Context& context, const Scope& scope, Syntax members) {
  const Record* const record = context.record(scope.self);
  const std::string owner =
      record != nullptr ? std::string(record->name) : context.name(scope.self);
  for (const Syntax member : members) {
    if (!member.is(NodeKind::function)) {
      continue;
    }
    const FunctionId id = declare_function(context, scope, member, owner);
    std::vector<FunctionId>& alike =
        context.methods[{head_of(context[scope.self]), member.token_text()}];
    const auto clashes = [&](FunctionId other) {
      const Scope& theirs = context.source(other).scope;
      Bindings bindings(theirs.generics);
      return theirs.module == scope.module && scope.self != error_type &&
             bindings.match(context.program.types, theirs.self, scope.self) &&
             meets_bounds(context.program, bindings);
    };
    if (const auto first = std::ranges::find_if(alike, clashes);
        first != alike.end() && member.token().kind == TokenKind::name) {
      context.report_duplicate(member.token_span(), member.token_text(),
                               context.program[*first].span);
    } else {
      alike.push_back(id);
    }
  }
}

FunctionId declare_value(Context& context, const Scope& scope, Syntax value, std::string name,
                         TypeId type, FunctionKind kind) {
  return context.add_function({.name = std::move(name),
                               .span = value.span(),
                               .kind = kind,
                               .result = type,
                               .is_inline = kind == FunctionKind::plain},
                              {value, scope});
}

void resolve_signatures(Context& context) {
  for (FunctionId id{0}; id.index < context.function_sources.size(); ++id.index) {
    const FunctionSource& source = context.source(id);
    if (source.syntax.is(NodeKind::function)) {
      resolve_signature(context, id);
    } else if (source.syntax.is(NodeKind::constant) && source.syntax[1]) {
      context.program[id].result = resolve_type(context, source.scope, source.syntax[1]);
    }
  }
}

}  // namespace apsis::lang
