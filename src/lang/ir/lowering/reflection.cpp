#include "lang/ir/lowering/intrinsics.h"

namespace apsis::lang::ir {
namespace {

/// What `kind_of` gives. The standard library has the same numbers.
enum class Kind : uint8_t {
  boolean,
  signed_integer,
  unsigned_integer,
  real,
  string,
  array,
  tuple,
  structure,
  enumeration,
  function,
  pointer,
};

/// The intrinsics that look into the type that is their first generic.
class Reflection {
 public:
  Reflection(Builder& out, const Intrinsic& call)
      : out_(out),
        call_(call),
        id_(call.instance.types[0]),
        type_(out.program.types[id_]),
        record_(type_.kind == TypeKind::record ? &out.program.records[type_.record()] : nullptr) {}

  std::optional<Place> expand() {
    const std::string_view name = call_.name;
    if (name == "kind_of") {
      return out_.integer(static_cast<int64_t>(kind()));
    }
    if (name == "bits_of") {
      return out_.integer(type_.is_number() ? type_.bits() : 0);
    }
    if (name == "is_same") {
      return out_.boolean(id_ == call_.instance.types[1]);
    }
    if (name == "is_as_array") {
      return out_.boolean(record_ != nullptr && record_->is_as_array);
    }
    if (name == "type_name") {
      return out_.text(record_ != nullptr ? record_->name : name_of(out_.program, id_));
    }
    if (name == "same_as") {
      return same_as();
    }
    return expand_by_variant();
  }

 private:
  std::optional<Place> expand_by_variant() {
    const std::string_view name = call_.name;
    if (name == "variant_count") {
      return out_.integer(variant_count());
    }
    if (name == "variant_of") {
      return held_variant();
    }
    if (name == "variant_name") {
      return choose(out_.text(""), [&](uint32_t variant) {
        return out_.text(record_ != nullptr ? record_->variants[variant].name : "");
      });
    }
    if (name == "field_count") {
      return choose(out_.integer(0),
                    [&](uint32_t variant) { return out_.integer(field_count(variant)); });
    }
    if (name == "visit_fields" || name == "visit_pairs") {
      each_variant(held_variant(), [&](uint32_t variant) { visit(variant); });
      return out_.nothing();
    }
    if (name == "build") {
      return build();
    }
    return std::nullopt;
  }

  Kind kind() const {
    switch (type_.kind) {
      case TypeKind::boolean:
        return Kind::boolean;
      case TypeKind::string:
        return Kind::string;
      case TypeKind::array:
        return Kind::array;
      case TypeKind::tuple:
      case TypeKind::never:
        return Kind::tuple;
      case TypeKind::record:
        return record_->is_enum ? Kind::enumeration : Kind::structure;
      case TypeKind::function:
        return Kind::function;
      case TypeKind::pointer:
        return Kind::pointer;
      case TypeKind::f32:
      case TypeKind::f64:
        return Kind::real;
      default:
        return type_.is_signed() ? Kind::signed_integer : Kind::unsigned_integer;
    }
  }

  uint32_t variant_count() const { return record_ != nullptr ? record_->variants.size() : 1; }

  uint32_t field_count(uint32_t variant) const {
    if (record_ != nullptr) {
      return record_->variants[variant].fields.size();
    }
    return type_.kind == TypeKind::tuple ? type_.parts.size() : 0;
  }

  Place field_name(uint32_t variant, uint32_t field) {
    return out_.text(record_ != nullptr ? record_->variants[variant].fields[field].name : "");
  }

  Place held_variant() {
    return kind() == Kind::enumeration ? out_.compute(Op::variant, int_type, {call_.arguments[0]})
                                       : out_.integer(0);
  }

  void each_variant(const Place& index, FunctionRef<void(uint32_t)> body) {
    const BlockId after = out_.add_block();
    for (uint32_t variant = 0; variant < variant_count(); ++variant) {
      out_.when(out_.operate(Operation::equal, bool_type, {index, out_.integer(variant)}), [&] {
        body(variant);
        out_.jump(after);
      });
    }
    out_.jump(after);
    out_.enter(after);
  }

  /// A value for the variant that the first argument names.
  Place choose(const Place& otherwise, FunctionRef<Place(uint32_t)> value) {
    const Place result = out_.copy_of(otherwise, out_.slot(otherwise).type);
    each_variant(call_.arguments[0], [&](uint32_t variant) { out_.copy(result, value(variant)); });
    return result;
  }

  /// Calls the method of the trait that bounds the second generic, on the last argument.
  Place call_back(lang::TypeId field, Place first, Place second) {
    const Program& program = out_.program;
    const Generic& visitor = program.generics[program[call_.instance.function].generics[1]];
    return invoke(out_,
                  {program.traits[visitor.bounds[0]].methods[0], {call_.instance.types[1], field}},
                  {call_.arguments.back(), std::move(first), std::move(second)});
  }

  void visit(uint32_t variant) {
    const std::vector<Place>& arguments = call_.arguments;
    for (uint32_t field = 0; field < field_count(variant); ++field) {
      const lang::TypeId type = field_type(out_.program, id_, variant, field);
      const Place own = field_of(arguments[0], variant, field);
      if (call_.name == "visit_pairs") {
        call_back(type, own, field_of(arguments[1], variant, field));
      } else {
        call_back(type, field_name(variant, field), own);
      }
    }
  }

  TypeId optional(lang::TypeId type) {
    return out_.type(out_.program.types.add({TypeKind::record, out_.program.option.index, {type}}));
  }

  Place initial_value(uint32_t variant, uint32_t field, lang::TypeId type) {
    const lang::FunctionId initial =
        record_ != nullptr ? record_->variants[variant].fields[field].initial : lang::FunctionId{};
    if (!initial) {
      return out_.compute(Op::make, optional(type), {});
    }
    return out_.compute(Op::make, optional(type), {invoke(out_, {initial, type_.parts}, {})}, 1);
  }

  Place build() {
    const Place result = out_.copy_of(out_.compute(Op::make, optional(id_), {}), optional(id_));
    if (record_ == nullptr && type_.kind != TypeKind::tuple) {
      return result;
    }
    const BlockId after = out_.add_block();
    each_variant(call_.arguments[0], [&](uint32_t variant) {
      std::vector<Place> fields;
      for (uint32_t field = 0; field < field_count(variant); ++field) {
        const lang::TypeId type = field_type(out_.program, id_, variant, field);
        const Place found =
            call_back(type, field_name(variant, field), initial_value(variant, field, type));
        const Place held = out_.compute(Op::variant, int_type, {found});
        out_.when(out_.operate(Operation::equal, bool_type, {held, out_.integer(0)}),
                  [&] { out_.jump(after); });
        fields.push_back(field_of(found, 1, 0));
      }
      const Place whole = out_.compute(Op::make, out_.type(id_), std::move(fields), variant);
      out_.copy(result, out_.compute(Op::make, optional(id_), {whole}, 1));
    });
    out_.jump(after);
    out_.enter(after);
    return result;
  }

  Place same_as() {
    const lang::TypeId from = call_.instance.types[1];
    if (from == id_) {
      return call_.arguments[0];
    }
    if (type_.is_number() && out_.program.types[from].is_number()) {
      return out_.compute(Op::convert, out_.type(id_), {call_.arguments[0]});
    }
    out_.finish(Op::unreachable);
    return out_.nothing();
  }

  Builder& out_;
  const Intrinsic& call_;
  lang::TypeId id_;
  const lang::Type& type_;
  const Record* record_;
};

}  // namespace

std::optional<Place> expand_reflection(Builder& out, const Intrinsic& call) {
  return call.instance.types.empty() ? std::nullopt : Reflection(out, call).expand();
}

}  // namespace apsis::lang::ir
