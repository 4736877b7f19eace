// Chooses and declares a program's types.

#include <algorithm>

#include "generated/writer.h"

namespace apsis::generated {
namespace {

int size_of(TypeRef type) {
  int size = 1;
  for (const TypeRef part : type->parts) {
    size += size_of(part);
  }
  return size;
}

std::string fields_text(const Variant& variant) {
  std::vector<std::string> texts;
  texts.reserve(variant.fields.size());
  for (const Field& field : variant.fields) {
    texts.push_back(field.name + ": " + field.type->name);
  }
  return texts.empty() ? "" : '(' + joined(texts) + ')';
}

}  // namespace

Writer::Writer(uint64_t seed) : random_(seed) {
  bool_ = intern({Kind::boolean, "bool"});
  string_ = intern({Kind::string, "string"});
  generic_ = intern({Kind::generic, "T"});
  int_ = intern({.kind = Kind::integer, .name = "int", .bits = 64, .is_signed = true});
  numbers_ = {int_, intern({.kind = Kind::real, .name = "float", .bits = 64}),
              intern({.kind = Kind::real, .name = "f32", .bits = 32})};
  for (const std::string name : {"i8", "i16", "i32", "u8", "u16", "u32", "u64"}) {
    const int bits = std::stoi(name.substr(1));
    numbers_.push_back(
        intern({.kind = Kind::integer, .name = name, .bits = bits, .is_signed = name[0] == 'i'}));
  }
  favourites_ = {int_, string_, bool_, pick(numbers_), pick(numbers_)};
}

TypeRef Writer::intern(Type type) {
  const auto known = std::ranges::find(types_, type.name, &Type::name);
  return known != types_.end() ? &*known : &types_.emplace_back(std::move(type));
}

TypeRef Writer::compound(Kind kind, std::vector<TypeRef> parts) {
  std::vector<std::string> names;
  Variant all;
  for (const TypeRef part : parts) {
    names.push_back(part->name);
    all.fields.push_back({"", part});
  }
  switch (kind) {
    case Kind::array:
      return intern({kind, fill("[$]", names), parts});
    case Kind::map:
      return intern({kind, fill("[$: $]", names), parts});
    case Kind::tuple:
      return intern({kind, '(' + joined(names) + ')', parts, {all}});
    case Kind::box:
      return intern({kind, fill("Box<$>", names), parts, {{"Box", {{"value", parts[0]}}}}});
    case Kind::optional: {
      const bool is_plain = parts[0]->kind != Kind::function && parts[0]->kind != kind;
      const std::string name = fill(is_plain ? "$?" : "Option<$>", names);
      return intern({kind, name, parts, {{"None"}, {"Some", all.fields}}});
    }
    case Kind::result:
      return intern({kind,
                     fill("Result<$>", names),
                     parts,
                     {{"Ok", all.fields}, {"Error", {{"", string_}}}}});
    default:
      names.pop_back();
      return intern({kind, fill("fn($) -> $", {joined(names), parts.back()->name}), parts});
  }
}

TypeRef Writer::any_type() {
  if (context_.is_generic && one_in(3)) {
    return pick<TypeRef>({generic_, generic_, compound(Kind::array, {generic_}),
                          compound(Kind::optional, {generic_}),
                          compound(Kind::tuple, {generic_, int_}),
                          compound(Kind::map, {string_, generic_})});
  }
  return pick(favourites_);
}

/// Gives `int` if it finds none.
TypeRef Writer::any_type(const Test& test) {
  for (int tries = 0; tries < 20; ++tries) {
    if (const TypeRef type = any_type(); test(type)) {
      return type;
    }
  }
  return int_;
}

TypeRef Writer::small_type() {
  const bool wants_parts = one_in(2);
  return any_type(
      [&](TypeRef type) { return size_of(type) <= 6 && type->parts.empty() != wants_parts; });
}

std::string Writer::declare_struct() {
  Type& type = types_.emplace_back(Type{Kind::structure, fresh("Struct")});
  type.variants = {{type.name}};
  std::string text = "struct " + type.name + " {\n";
  for (int count = 1 + below(4); count > 0; --count) {
    const Field field{fresh("field"), small_type()};
    text += field.name + ": " + field.type->name;
    if (one_in(3)) {
      const Code initial = simplest(field.type, Hint::given);
      text += " = " + initial.text;
      field_defaults_[{&type, type.parts.size()}] = initial;
    }
    text += '\n';
    type.parts.push_back(field.type);
    type.variants[0].fields.push_back(field);
  }
  favourites_.push_back(&type);
  return text + "}\n";
}

/// Only the last variant may hold the enum itself, which its `parts` leave out.
std::string Writer::declare_enum() {
  Type& type = types_.emplace_back(Type{Kind::enumeration, fresh("Enum")});
  for (int count = 2 + below(3); count > 0; --count) {
    Variant variant{fresh("Variant")};
    for (int fields = below(3); fields > 0; --fields) {
      variant.fields.push_back({fresh("field"), small_type()});
      type.parts.push_back(variant.fields.back().type);
    }
    type.variants.push_back(variant);
  }
  if (one_in(2)) {
    const TypeRef holder = compound(one_in(2) ? Kind::array : Kind::box, {&type});
    type.variants.back().fields.push_back({fresh("field"), holder});
  }
  favourites_.push_back(&type);
  std::string text = "enum " + type.name + " {\n";
  for (const Variant& variant : type.variants) {
    text += variant.name + fields_text(variant) + '\n';
  }
  return text + "}\n";
}

std::string Writer::declare_types() {
  const auto is_key = [](TypeRef type) {
    return !type->holds(Kind::real) && !type->holds(Kind::function) && size_of(type) <= 4;
  };
  std::string text;
  for (int count = 3 + below(8); count > 0; --count) {
    const Kind kind = pick<Kind>({Kind::array, Kind::array, Kind::array, Kind::map, Kind::map,
                                  Kind::tuple, Kind::structure, Kind::structure, Kind::box,
                                  Kind::enumeration, Kind::optional, Kind::result, Kind::function});
    if (kind == Kind::structure || kind == Kind::enumeration) {
      text += kind == Kind::structure ? declare_struct() : declare_enum();
    } else if (kind == Kind::map) {
      favourites_.push_back(compound(kind, {any_type(is_key), small_type()}));
    } else if (kind == Kind::tuple || kind == Kind::function) {
      favourites_.push_back(compound(kind, {small_type(), small_type()}));
    } else {
      favourites_.push_back(compound(kind, {small_type()}));
    }
  }
  return text;
}

}  // namespace apsis::generated
