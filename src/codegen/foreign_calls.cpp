#include "codegen/foreign_calls.h"

#include "codegen/values/numbers.h"
#include "runtime/memory.h"

namespace apsis::codegen {
namespace {

bool is_scalar(TypeKind kind) {
  return (kind >= TypeKind::boolean && kind <= TypeKind::f64) || kind == TypeKind::pointer;
}

/// As `runtime::signature_of`.
std::string letter_of(const Writer& writer, const Ref& ref) {
  switch (writer.type(ref).kind) {
    case TypeKind::boolean:
      return "b";
    case TypeKind::f32:
      return "f";
    case TypeKind::f64:
      return "d";
    case TypeKind::string:
      return "s";
    case TypeKind::array:
      return "a";
    default:
      break;
  }
  if (is_scalar(writer.type(ref).kind)) {
    return std::to_string(writer.layout(ref).size);
  }
  return writer.layout(ref).size == 0 ? "v" : "?";
}

/// C expects the caller to widen a small integer.
Value scalar_argument(Writer& writer, const Ref& ref) {
  Value value = writer.read(ref)[0];
  return writer.layout(ref).size < 4
             ? writer.resize(value, LLVMInt32Type(), is_signed(writer.type(ref).kind))
             : value;
}

LLVMTypeRef result_type(const Writer& writer, const Ref& result) {
  if (is_scalar(writer.type(result).kind)) {
    return scalar_type(writer.type(result).kind);
  }
  return writer.layout(result).size == 0 ? LLVMVoidType()
                                         : struct_type({LLVMInt64Type(), LLVMInt64Type()});
}

}  // namespace

void call_foreign(Writer& writer, const ir::Function& function, const std::vector<Ref>& arguments,
                  const Ref& result) {
  const bool is_native = function.linkage == ir::Linkage::runtime;
  const bool touches_host = !is_native || function.touches_host;
  if (touches_host) {
    // The checker rules this out, except through a function value.
    writer.trap_if(writer.differ(writer.own, int64(runtime::Memory::world)), runtime::Fault::host);
  }

  Values passed;
  if (is_native) {
    passed.push_back(writer.context);
  }
  std::string signature = letter_of(writer, result);
  std::vector<unsigned> addresses;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Ref& argument = arguments[index];
    const bool is_lent = function.parameters[index] == ir::Passing::lent;
    signature += (is_lent ? "&" : "") + letter_of(writer, argument);
    if (is_lent || !is_scalar(writer.type(argument).kind)) {
      passed.push_back(argument.address);
      addresses.push_back(passed.size());
    } else {
      Value value = scalar_argument(writer, argument);
      passed.push_back(is_native ? value : with_one_nan(writer, value));
    }
  }

  const bool is_pure = !touches_host && addresses.empty() && is_scalar(writer.type(result).kind);
  Value callee = writer.generator.import(
      {function.symbol, is_native ? signature : "", function.library,
       function.site ? writer.generator.unit.sites[function.site].span : lang::Span{}},
      function_type(result_type(writer, result), types_of(passed)),
      is_pure ? Effects::none : Effects::anything);
  for (const unsigned index : addresses) {
    add_attribute(callee, "nocapture", 0, index);
  }
  Value given = writer.call(callee, passed);
  if (is_scalar(writer.type(result).kind)) {
    writer.write(result, {given});
  } else if (writer.type(result).is_counted) {
    writer.write(result, {writer.field(given, 0), writer.field(given, 1)});
  }
}

}  // namespace apsis::codegen
