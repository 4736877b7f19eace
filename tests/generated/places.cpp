// Finds places among the variables in scope.

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

/// A way into a variable: at each step, which of the type's `parts` it goes to.
struct Route {
  Variable variable;
  std::vector<size_t> parts;
};

void add_routes(Route route, TypeRef type, Use use, const std::function<bool(TypeRef)>& test,
                std::vector<Route>& routes) {
  if (test(type)) {
    routes.push_back(route);
  }
  const bool is_map = type->kind == Kind::map && use == Use::write;
  if (!type->is_record() && type->kind != Kind::array && !is_map) {
    return;
  }
  route.parts.push_back(0);
  for (size_t part = is_map ? 1 : 0; part < type->parts.size(); ++part) {
    route.parts.back() = part;
    add_routes(route, type->parts[part], use, test, routes);
  }
}

}  // namespace

std::optional<Place> Writer::place(Use use, const Test& test) {
  std::vector<Route> routes;
  for (const Variable& variable : context_.variables) {
    if (variable.is_mutable || use == Use::read) {
      add_routes({variable}, variable.type, use, test, routes);
    }
  }
  if (routes.empty()) {
    return std::nullopt;
  }
  // The later of two, as the newest variables are the likeliest to share buffers or be loans.
  const Route& route = routes[std::max({below(routes.size()), below(routes.size())})];
  Place found{route.variable.name, route.variable.type, route.variable.name};
  for (const size_t part : route.parts) {
    step_into(found, part);
  }
  return found;
}

std::optional<Place> Writer::place(Use use, TypeRef type) {
  return place(use, [=](TypeRef other) { return other == type; });
}

std::optional<Place> Writer::place(Use use, Kind kind) {
  return place(use, [=](TypeRef other) { return other->kind == kind; });
}

void Writer::step_into(Place& place, size_t part) {
  const Nested nested(context_);
  const Type& type = *place.type;
  if (type.kind == Kind::array) {
    const Code index = index_into(place);
    place.text += '[' + index.text + ']';
    place.steps.push_back({{index}});
  } else if (type.kind == Kind::map) {
    const Codes operands{expression(type.parts[0], Hint::given),
                         expression(type.parts[1], Hint::given)};
    place.text += fill(".get_or_add($, $)", {operands[0].text, operands[1].text});
    place.steps.push_back({operands});
  } else {
    const std::string& name = type.variants[0].fields[part].name;
    place.text += '.' + (name.empty() ? std::to_string(part) : name);
    place.steps.push_back({{}, part});
  }
  place.type = type.parts[part];
}

Code Writer::index_into(const Place& array) {
  if (array.adds() || context_.depth < -1 || one_in(4)) {
    return small_integer(one_in(4) ? 2 : 1);
  }
  if (one_in(5)) {
    return expression(int_);
  }
  const Code length = strict("$.len", {array.read()}, [type = int_](Values& values) {
    return Value{type, std::ssize(values[0].items)};
  });
  if (one_in(3)) {
    return strict("$ - 1", {length},
                  [](Values& values) { return Value{values[0].type, values[0].integer - 1}; });
  }
  return strict("slot($, $)", {expression(int_), length}, [](Values& values) {
    return operate("%", operate("&", values[0], {values[0].type, 255}), values[1]);
  });
}

void Writer::hide(const Place& place) {
  std::erase_if(context_.variables,
                [&](const Variable& variable) { return variable.name == place.root; });
}

}  // namespace apsis::generated
