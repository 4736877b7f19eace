#include "lang/check/program.h"

#include <array>

namespace apsis::lang {
namespace {

std::string list_of(const Program& program, const Type& type, size_t count) {
  std::string text;
  for (size_t index = 0; index < count; ++index) {
    text += index > 0 ? ", " : "";
    text += type.kind == TypeKind::function && type.lends(index) ? "mut " : "";
    text += name_of(program, type.parts[index]);
  }
  return text;
}

std::string name_of_record(const Program& program, const Type& type) {
  if (type.record() == program.option) {
    const std::string inner = name_of(program, type.parts[0]);
    return inner.starts_with("fn(") ? "(" + inner + ")?" : inner + "?";
  }
  if (type.record() == program.map) {
    return "[" + name_of(program, type.parts[0]) + ": " + name_of(program, type.parts[1]) + "]";
  }
  const std::string name(program.records[type.record()].name);
  return type.parts.empty() ? name : name + "<" + list_of(program, type, type.parts.size()) + ">";
}

}  // namespace

TypeId field_type(Program& program, TypeId whole, uint32_t variant, uint32_t field) {
  const Type& type = program.types[whole];
  if (type.kind == TypeKind::tuple) {
    return type.parts[field];
  }
  const Record& record = program.records[type.record()];
  return program.types.substitute(record.variants[variant].fields[field].type,
                                  {record.generics, type.parts});
}

std::string name_of(const Program& program, TypeId type) {
  static constexpr std::array<std::string_view, Types::unit.index> simple{
      "_",  "_",   "never", "bool", "i8",  "i16",   "i32",   "int",
      "u8", "u16", "u32",   "u64",  "f32", "float", "string"};
  const Type& whole = program.types[type];
  switch (whole.kind) {
    case TypeKind::pointer:
      return "Pointer<" + name_of(program, whole.parts[0]) + ">";
    case TypeKind::array:
      return "[" + name_of(program, whole.parts[0]) + "]";
    case TypeKind::tuple:
      return "(" + list_of(program, whole, whole.parts.size()) + ")";
    case TypeKind::function:
      return "fn(" + list_of(program, whole, whole.parts.size() - 1) + ")" +
             (whole.parts.back() == Types::unit ? ""
                                                : " -> " + name_of(program, whole.parts.back()));
    case TypeKind::record:
      return name_of_record(program, whole);
    case TypeKind::generic:
      return std::string(program.generics[whole.generic()].name);
    default:
      return std::string(simple[type.index]);
  }
}

}  // namespace apsis::lang
