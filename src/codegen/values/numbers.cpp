#include "codegen/values/numbers.h"

#include <array>

namespace apsis::codegen {
namespace {

using lang::Operation;
using runtime::Fault;

unsigned bits_of(Value integer) {
  return LLVMGetIntTypeWidth(LLVMTypeOf(integer));
}

Value checked(Writer& writer, std::string_view name, bool has_sign, Value left, Value right) {
  Value result =
      writer.intrinsic(fmt::format("llvm.{}{}.with.overflow", has_sign ? 's' : 'u', name),
                       {LLVMTypeOf(left)}, {left, right});
  Value value = writer.field(result, 0);
  writer.trap_if(writer.field(result, 1), Fault::overflow);
  return value;
}

Value divide(Writer& writer, bool is_remainder, bool has_sign, Value left, Value right) {
  writer.trap_if(writer.equal(right, like(right, 0)), Fault::division_by_zero);
  if (!has_sign) {
    return writer.binary(is_remainder ? LLVMURem : LLVMUDiv, left, right);
  }
  Value is_minus_one = writer.equal(right, LLVMConstAllOnes(LLVMTypeOf(right)));
  if (is_remainder) {
    // The processor faults on the least integer and -1, though the remainder fits.
    return writer.binary(LLVMSRem, left, writer.select(is_minus_one, like(right, 1), right));
  }
  if (is_minus_one != LLVMConstNull(LLVMInt1Type())) {
    writer.when(is_minus_one, Odds::rare, [&] {
      writer.trap_if(writer.equal(left, like(left, uint64_t{1} << (bits_of(left) - 1))),
                     Fault::overflow);
    });
  }
  return writer.binary(LLVMSDiv, left, right);
}

Value shift(Writer& writer, LLVMOpcode opcode, Value value, Value count) {
  Value bits = int64(bits_of(value));
  writer.trap_if(writer.compare(LLVMIntUGE, count, bits), Fault::shift, count, bits);
  return writer.binary(opcode, value, writer.resize(count, LLVMTypeOf(value)));
}

Value compare(Writer& writer, Operation operation, TypeKind kind, Value left, Value right) {
  constexpr std::array reals{LLVMRealOEQ, LLVMRealUNE, LLVMRealOLT,
                             LLVMRealOLE, LLVMRealOGT, LLVMRealOGE};
  constexpr std::array signed_integers{LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                       LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
  constexpr std::array unsigned_integers{LLVMIntEQ,  LLVMIntNE,  LLVMIntULT,
                                         LLVMIntULE, LLVMIntUGT, LLVMIntUGE};
  const size_t index = static_cast<size_t>(operation) - static_cast<size_t>(Operation::equal);
  if (is_real(kind)) {
    return LLVMBuildFCmp(writer.raw(), reals.at(index), left, right, "");
  }
  return writer.compare((is_signed(kind) ? signed_integers : unsigned_integers).at(index), left,
                        right);
}

// With no fast-math flags, LLVM neither fuses nor reorders these.
Value operate_on_reals(Writer& writer, Operation operation, Value left, Value right) {
  switch (operation) {
    case Operation::add:
    case Operation::wrapping_add:
      return writer.binary(LLVMFAdd, left, right);
    case Operation::subtract:
    case Operation::wrapping_subtract:
      return writer.binary(LLVMFSub, left, right);
    case Operation::multiply:
    case Operation::wrapping_multiply:
      return writer.binary(LLVMFMul, left, right);
    case Operation::divide:
      return writer.binary(LLVMFDiv, left, right);
    case Operation::remainder:
      return writer.binary(LLVMFRem, left, right);
    default:
      return LLVMBuildFNeg(writer.raw(), left, "");
  }
}

Value operate_on_integers(Writer& writer, Operation operation, TypeKind kind, Value left,
                          Value right) {
  const bool has_sign = is_signed(kind);
  switch (operation) {
    case Operation::add:
      return checked(writer, "add", has_sign, left, right);
    case Operation::subtract:
      return checked(writer, "sub", has_sign, left, right);
    case Operation::multiply:
      return checked(writer, "mul", has_sign, left, right);
    case Operation::negate:
      return checked(writer, "sub", has_sign, like(left, 0), left);
    case Operation::divide:
    case Operation::remainder:
      return divide(writer, operation == Operation::remainder, has_sign, left, right);
    case Operation::wrapping_add:
      return writer.add(left, right);
    case Operation::wrapping_subtract:
      return writer.subtract(left, right);
    case Operation::wrapping_multiply:
      return writer.multiply(left, right);
    case Operation::bit_and:
      return writer.both(left, right);
    case Operation::bit_or:
      return writer.either(left, right);
    case Operation::bit_xor:
      return writer.binary(LLVMXor, left, right);
    case Operation::shift_left:
      return shift(writer, LLVMShl, left, right);
    case Operation::shift_right:
      return shift(writer, has_sign ? LLVMAShr : LLVMLShr, left, right);
    default:
      return kind == TypeKind::boolean ? to_bool(writer, writer.equal(left, like(left, 0)))
                                       : writer.invert(left);
  }
}

Value convert_integer(Writer& writer, Value value, TypeKind from, TypeKind to) {
  Value wide = writer.resize(value, LLVMInt64Type(), is_signed(from));
  Value result = writer.resize(wide, scalar_type(to));
  Value misfit = LLVMConstNull(LLVMInt1Type());
  if (bits_of(result) < 64) {
    misfit = writer.differ(writer.resize(result, LLVMInt64Type(), is_signed(to)), wide);
  }
  if (is_signed(from) != is_signed(to)) {
    misfit = writer.either(misfit, writer.compare(LLVMIntSLT, wide, int64(0)));
  }
  const int64_t bits = bits_of(result);
  writer.trap_if(misfit, is_signed(from) ? Fault::signed_conversion : Fault::unsigned_conversion,
                 wide, int64(is_signed(to) ? -bits : bits));
  return result;
}

}  // namespace

Value to_bool(Writer& writer, Value condition) {
  return writer.resize(condition, LLVMInt8Type());
}

Value to_condition(Writer& writer, Value boolean) {
  return writer.differ(boolean, like(boolean, 0));
}

Value operate(Writer& writer, Operation operation, TypeKind kind, Value left, Value right) {
  if (operation >= Operation::equal && operation <= Operation::greater_equal) {
    return to_bool(writer, compare(writer, operation, kind, left, right));
  }
  return is_real(kind) ? operate_on_reals(writer, operation, left, right)
                       : operate_on_integers(writer, operation, kind, left, right);
}

Value convert(Writer& writer, Value value, TypeKind from, TypeKind to) {
  LLVMTypeRef type = scalar_type(to);
  if (from == to) {
    return value;
  }
  if (is_real(from) && is_real(to)) {
    return LLVMBuildFPCast(writer.raw(), value, type, "");
  }
  if (is_real(from)) {
    return writer.intrinsic(is_signed(to) ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                            {type, LLVMTypeOf(value)}, {value});
  }
  if (is_real(to)) {
    return writer.cast(is_signed(from) ? LLVMSIToFP : LLVMUIToFP, value, type);
  }
  return convert_integer(writer, value, from, to);
}

Value with_one_nan(Writer& writer, Value value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (type != LLVMDoubleType() && type != LLVMFloatType()) {
    return value;
  }
  // The choice is between integers, as the optimiser may take any NaN for another.
  const bool is_double = type == LLVMDoubleType();
  Value bits = writer.cast(LLVMBitCast, value, is_double ? LLVMInt64Type() : LLVMInt32Type());
  Value is_nan = LLVMBuildFCmp(writer.raw(), LLVMRealUNO, value, value, "");
  Value nan = is_double ? int64(0x7FF8'0000'0000'0000) : int32(0x7FC0'0000);
  return writer.cast(LLVMBitCast, writer.select(is_nan, nan, bits), type);
}

}  // namespace apsis::codegen
