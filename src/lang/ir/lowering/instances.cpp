#include "lang/ir/lowering/instances.h"

#include <algorithm>

#include "base/hash.h"

namespace apsis::lang::ir {
namespace {

/// The most expressions in a constant that is written out where it is used.
constexpr uint32_t max_simple_cost = 48;

Linkage linkage_of(FunctionKind kind) {
  switch (kind) {
    case FunctionKind::intrinsic:
      return Linkage::primitive;
    case FunctionKind::runtime:
      return Linkage::runtime;
    case FunctionKind::external:
      return Linkage::external;
    default:
      return Linkage::script;
  }
}

}  // namespace

Instances::Instances(Program& checked, Unit& made, Diagnostics& diagnostics)
    : program(checked), unit(made), diagnostics_(diagnostics) {
  for (const lang::TypeId first : {Types::unit, Types::of(TypeKind::boolean),
                                   Types::of(TypeKind::i64), Types::of(TypeKind::string)}) {
    type(first, {});
  }
  std::unordered_map<std::string_view, uint32_t> counts;
  for (const lang::Function& each : program.functions) {
    namesakes_.push_back(counts[each.name]++);
  }
}

bool Instances::fits(lang::TypeId checked, const Span& span) {
  if (has_failed_) {
    return false;
  }
  if (program.types.size_of(checked) > max_type_size) {
    diagnostics_.error(span, "this needs a type with more than {} parts", max_type_size)
        .help("a generic function or type that uses itself with a larger type has no end");
    has_failed_ = true;
  } else if (std::max(unit.types.size(), unit.functions.size()) > max_count) {
    diagnostics_.error(span, "the program needs more than {} types or functions", max_count)
        .help("each generic is compiled again for each type that it is used with");
    has_failed_ = true;
  }
  return !has_failed_;
}

TypeId Instances::type(lang::TypeId checked, const Span& span) {
  const TypeId id = add_type(checked, span);
  // Parts come afterwards because a type may hold itself through them.
  while (!without_parts_.empty()) {
    const lang::TypeId whole = without_parts_.back();
    without_parts_.pop_back();
    for (const lang::TypeId part : program.types[whole].parts) {
      const TypeId added = add_type(part, span);
      unit.types[types_.at(whole).index].parts.push_back(added);
    }
  }
  return id;
}

TypeId Instances::add_type(lang::TypeId checked, const Span& span) {
  if (const auto found = types_.find(checked); found != types_.end()) {
    return found->second;
  }
  if (!fits(checked, span)) {
    return unit_type;
  }
  const lang::Type& source = program.types[checked];
  Type made{source.kind, name_of(program, checked)};
  made.is_enum = source.kind == TypeKind::record && program.records[source.record()].is_enum;
  made.is_counted = source.kind == TypeKind::string || source.kind == TypeKind::array ||
                    source.kind == TypeKind::function;
  made.lent = source.kind == TypeKind::function ? source.id : 0;
  made.variants = variants_of(checked, span);
  for (const Variant& variant : made.variants) {
    for (const Field& field : variant.fields) {
      made.is_counted = made.is_counted || unit[field.type].is_counted;
    }
  }
  if (source.kind != TypeKind::record && source.kind != TypeKind::tuple) {
    without_parts_.push_back(checked);
  }
  unit.types.push_back(std::move(made));
  return types_[checked] = {static_cast<uint32_t>(unit.types.size() - 1)};
}

std::vector<Variant> Instances::variants_of(lang::TypeId checked, const Span& span) {
  const lang::Type& source = program.types[checked];
  std::vector<Variant> variants;
  if (source.kind == TypeKind::tuple) {
    std::vector<Field>& fields = variants.emplace_back().fields;
    for (const lang::TypeId part : source.parts) {
      fields.push_back({std::to_string(fields.size()), add_type(part, span)});
    }
  } else if (source.kind == TypeKind::record) {
    for (const lang::Variant& variant : program.records[source.record()].variants) {
      std::vector<Field> fields;
      for (const lang::Field& field : variant.fields) {
        const lang::TypeId held = field_type(program, checked, variants.size(), fields.size());
        fields.push_back(
            {field.name.empty() ? std::to_string(fields.size()) : std::string(field.name),
             add_type(held, span)});
      }
      variants.push_back({std::string(variant.name), std::move(fields)});
    }
  }
  return variants;
}

FunctionId Instances::function(Request request, const Span& span) {
  request.arguments.resize(program[request.function].parameters.size());
  const auto [place, is_new] = functions_.try_emplace(
      std::move(request), FunctionId{static_cast<uint32_t>(unit.functions.size())});
  if (is_new) {
    unit.functions.emplace_back();
    requests_.push_back(&place->first);
    declare(place->second, span);
  }
  return place->second;
}

void Instances::declare(FunctionId id, const Span& span) {
  const Request& wanted = request(id);
  if (!std::ranges::all_of(wanted.types, [&](lang::TypeId each) { return fits(each, span); })) {
    return;
  }
  const lang::Function& source = program[wanted.function];
  const Substitution substitution{source.generics, wanted.types};
  Function& made = unit[id];
  made.name = source.name;
  made.linkage = wanted.value ? Linkage::script : linkage_of(source.kind);
  made.symbol = made.linkage == Linkage::script ? symbol_of(wanted) : source.symbol;
  made.library = source.library;
  made.site = unit.sites.add({source.span, id});
  made.result = type(program.types.substitute(source.result, substitution), span);
  made.yields_place = source.yields_place && !wanted.value;
  made.is_inline = source.is_inline;
  made.is_cold = source.is_cold;
  made.touches_host = source.touches_host;

  if (wanted.value) {
    made.parameters.push_back(Passing::borrowed);
    made.slots.add({type((*this)[wanted.value].held, span), Storage::local, 0, {}, made.site});
  }
  for (size_t index = 0; index < source.parameters.size(); ++index) {
    const Parameter& parameter = source.parameters[index];
    const KnownId argument = wanted.arguments[index];
    const lang::TypeId held =
        argument ? (*this)[argument].held : program.types.substitute(parameter.type, substitution);
    made.parameters.push_back(parameter.is_lent ? Passing::lent : Passing::borrowed);
    made.slots.add({type(held, span), parameter.is_lent ? Storage::address : Storage::local, 0,
                    parameter.name, made.site});
  }
  if (made.linkage == Linkage::script) {
    waiting_.push_back(id);
  }
}

std::string Instances::name_of_instance(lang::FunctionId function,
                                        std::span<const lang::TypeId> types) {
  std::string name = program[function].name;
  if (namesakes_[function.index] > 0) {
    name += fmt::format("#{}", namesakes_[function.index]);
  }
  for (size_t index = 0; index < types.size(); ++index) {
    name += (index == 0 ? "<" : ", ") + name_of(program, types[index]);
  }
  return types.empty() ? name : name + ">";
}

std::string Instances::name_of_known(KnownId id) {
  const Known& value = (*this)[id];
  std::string name = "{" + name_of_instance(value.function, value.types);
  for (const KnownId capture : value.captures) {
    name += capture ? name_of_known(capture) : "";
  }
  return name + "}";
}

std::string Instances::symbol_of(const Request& request) {
  std::string symbol = request.value ? name_of_known(request.value)
                                     : name_of_instance(request.function, request.types);
  for (const KnownId argument : request.arguments) {
    symbol += argument ? name_of_known(argument) : "";
  }
  // Types in two modules may have one name.
  const uint32_t before = symbols_[symbol]++;
  return before == 0 ? symbol : fmt::format("{}~{}", symbol, before);
}

FunctionId Instances::next() {
  if (has_failed_ || waiting_.empty()) {
    return {};
  }
  // The newest first, so that generics that grow in several ways at once soon pass the limit.
  const FunctionId id = waiting_.back();
  waiting_.pop_back();
  return id;
}

KnownId Instances::known(Instance instance, std::vector<KnownId> captures) {
  const lang::Function& source = program[instance.function];
  lang::Type held{TypeKind::tuple};
  uint32_t size = 1;
  for (size_t index = 0; index < captures.size(); ++index) {
    if (captures[index]) {
      held.parts.push_back((*this)[captures[index]].held);
      size += (*this)[captures[index]].size;
    } else {
      held.parts.push_back(program.types.substitute(
          source.body.locals[source.body.captures[index]].type, {source.generics, instance.types}));
    }
  }
  const auto [place, is_new] =
      known_ids_.try_emplace({instance.function, std::move(instance.types), std::move(captures),
                              program.types.add(std::move(held)), size},
                             KnownId{static_cast<uint32_t>(knowns_.size())});
  if (is_new) {
    knowns_.push_back(place->first);
  }
  return place->second;
}

uint32_t Instances::closure(KnownId id, const Span& span) {
  const auto [place, is_new] = closures_.try_emplace(id, unit.closures.size());
  if (is_new) {
    const Known& value = (*this)[id];
    const FunctionId called = function({value.function, value.types, {}, id}, span);
    Hasher hasher;
    hasher.add_array(unit[called].symbol);
    auto stable_id = static_cast<uint32_t>(hasher.value());
    while (!stable_ids_.insert(stable_id).second) {
      ++stable_id;
    }
    unit.closures.push_back({called, type(value.held, span), stable_id});
  }
  return place->second;
}

uint32_t Instances::constant(lang::FunctionId id) {
  const auto [place, is_new] = constants_.try_emplace(id, unit.constants.size());
  if (is_new) {
    const lang::Function& source = program[id];
    unit.constants.push_back(
        {source.name, type(source.result, source.span), function({id}, source.span)});
  }
  return place->second;
}

uint32_t Instances::text(std::string_view text) {
  const auto [place, is_new] = texts_.try_emplace(std::string(text), unit.texts.size());
  if (is_new) {
    unit.texts.emplace_back(text);
  }
  return place->second;
}

bool Instances::is_simple(lang::FunctionId constant) {
  uint32_t budget = max_simple_cost;
  return is_simple(program[constant].body, program[constant].body.root, budget);
}

bool Instances::is_simple(const Body& body, ExpressionId id, uint32_t& budget) {
  if (budget == 0) {
    return false;
  }
  --budget;
  const Expression& expression = body.expressions[id];
  switch (expression.form) {
    case Form::constant: {
      const Body& other = program[lang::FunctionId{expression.id}].body;
      return is_simple(other, other.root, budget);
    }
    case Form::make:
      if (unit[type(expression.type, expression.span)].is_counted) {
        return false;
      }
      [[fallthrough]];
    case Form::integer:
    case Form::real:
    case Form::text:
    case Form::operation:
    case Form::convert:
    case Form::block:
      return std::ranges::all_of(expression.operands, [&](ExpressionId operand) {
        return is_simple(body, operand, budget);
      });
    default:
      return false;
  }
}

}  // namespace apsis::lang::ir
