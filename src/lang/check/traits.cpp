#include "lang/check/traits.h"

#include <algorithm>

namespace apsis::lang {
namespace {

bool is_bare(const Program& program, const Implementation& implementation) {
  return program.types[implementation.type].kind == TypeKind::generic;
}

bool is_fallback(const Program& program, const Implementation& implementation) {
  return is_bare(program, implementation) &&
         program.generics[program.types[implementation.type].generic()].bounds.empty();
}

bool applies(const Program& program, const Implementation& implementation, TypeId type,
             Fallbacks fallbacks) {
  if (implementation.generics.empty()) {
    return implementation.type == type;
  }
  Bindings bindings(implementation.generics);
  return bindings.match(program.types, implementation.type, type) &&
         meets_bounds(program, bindings, fallbacks);
}

bool is_ordered_by_nature(const Program& program, TypeId type, TraitId trait) {
  const Type& whole = program.types[type];
  if (whole.kind == TypeKind::tuple || whole.kind == TypeKind::array ||
      (whole.kind == TypeKind::record && whole.record() == program.option)) {
    return std::ranges::all_of(whole.parts,
                               [&](TypeId part) { return implements(program, part, trait); });
  }
  return whole.is_number() || whole.kind == TypeKind::boolean || whole.kind == TypeKind::string ||
         is_plain_enum(program, type);
}

}  // namespace

bool Bindings::match(const Types& table, TypeId pattern, TypeId type) {
  if (type == unknown_type || pattern == error_type) {
    return true;
  }
  const Type& wanted = table[pattern];
  if (wanted.kind == TypeKind::generic) {
    if (const auto found = std::ranges::find(generics, wanted.generic()); found != generics.end()) {
      TypeId& bound = types[found - generics.begin()];
      if (table.mentions(type, TypeKind::unknown)) {
        return true;
      }
      bound = bound == unknown_type ? type : bound;
      return bound == type || table.mentions(type, TypeKind::error) ||
             table.mentions(bound, TypeKind::error);
    }
  }
  const Type& given = table[type];
  const bool is_error = type == error_type;
  if (!is_error && (wanted.kind != given.kind || wanted.id != given.id ||
                    wanted.parts.size() != given.parts.size())) {
    return false;
  }
  bool fits = true;
  for (size_t index = 0; index < wanted.parts.size(); ++index) {
    fits = match(table, wanted.parts[index], is_error ? type : given.parts[index]) && fits;
  }
  return fits;
}

bool implements(const Program& program, TypeId type, TraitId trait, Fallbacks fallbacks) {
  const Type& given = program.types[type];
  if (given.kind <= TypeKind::never) {
    return true;
  }
  if (given.kind == TypeKind::generic &&
      std::ranges::any_of(program.generics[given.generic()].bounds, [&](TraitId bound) {
        return bound == trait || std::ranges::count(program.traits[bound].bases, trait) > 0;
      })) {
    return true;
  }
  switch (program.traits[trait].role) {
    case TraitRole::number:
      return given.is_number();
    case TraitRole::integer:
      return given.is_integer();
    case TraitRole::real:
      return given.is_real();
    case TraitRole::ordered:
      return fallbacks == Fallbacks::all || is_ordered_by_nature(program, type, trait) ||
             (given.kind != TypeKind::array && has_own_implementation(program, type, trait));
    case TraitRole::none:
      break;
  }
  return std::ranges::any_of(program.traits[trait].implementations, [&](const auto& each) {
    return applies(program, each, type, fallbacks);
  });
}

bool meets_bounds(const Program& program, const Bindings& bindings, Fallbacks fallbacks) {
  for (size_t index = 0; index < bindings.generics.size(); ++index) {
    for (const TraitId bound : program.generics[bindings.generics[index]].bounds) {
      if (!implements(program, bindings.types[index], bound, fallbacks)) {
        return false;
      }
    }
  }
  return true;
}

bool has_own_implementation(const Program& program, TypeId type, TraitId trait) {
  return std::ranges::any_of(program.traits[trait].implementations, [&](const auto& each) {
    return !is_fallback(program, each) && applies(program, each, type, Fallbacks::granted);
  });
}

bool is_plain_enum(const Program& program, TypeId type) {
  const Type& given = program.types[type];
  return given.kind == TypeKind::record && program.records[given.record()].is_enum &&
         std::ranges::all_of(program.records[given.record()].variants,
                             [](const Variant& variant) { return variant.fields.empty(); });
}

Instance resolve_method(Program& program, const Instance& method) {
  const Trait& trait = program.traits[program[method.function].trait];
  const TypeId self = method.types[0];
  const Implementation* best = nullptr;
  const auto breadth = [&](const Implementation& each) {
    return static_cast<int>(is_bare(program, each)) + static_cast<int>(is_fallback(program, each));
  };
  for (const Implementation& each : trait.implementations) {
    if ((best == nullptr || breadth(each) < breadth(*best)) &&
        applies(program, each, self, Fallbacks::all)) {
      best = &each;
    }
  }
  const auto place = std::ranges::find(trait.methods, method.function) - trait.methods.begin();
  if (best == nullptr || !best->methods[place]) {
    return method;
  }
  Bindings bindings(best->generics);
  bindings.match(program.types, best->type, self);
  bindings.types.insert(bindings.types.end(), method.types.begin() + 1, method.types.end());
  return {best->methods[place], std::move(bindings.types)};
}

}  // namespace apsis::lang
