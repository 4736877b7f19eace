#include "codegen/primitives.h"

#include <unordered_map>

#include "codegen/calls.h"
#include "codegen/values/numbers.h"
#include "codegen/values/ownership.h"
#include "codegen/values/strings.h"
#include "runtime/parallel.h"
#include "runtime/values.h"

namespace apsis::codegen {
namespace {

struct Call {
  Value number(size_t index) const { return writer.read(arguments[index])[0]; }
  Pair pair(size_t index) const { return writer.read_pair(arguments[index]); }
  TypeKind kind(size_t index) const { return writer.type(arguments[index]).kind; }
  LLVMTypeRef result_type() const { return scalar_type(writer.type(result).kind); }
  void give(Value value) const { writer.write(result, {value}); }

  /// What the first argument points to.
  Ref pointee() const {
    return {writer.cast(LLVMIntToPtr, number(0), pointer_type()),
            writer.type(arguments[0]).parts[0]};
  }

  Writer& writer;
  const std::vector<Ref>& arguments;
  const Ref& result;
};

void apply_to_real(const Call& call, std::string_view name) {
  call.give(call.writer.intrinsic(name, {call.result_type()}, {call.number(0)}));
}

void count_bits(const Call& call, std::string_view name) {
  Values arguments{call.number(0)};
  if (name != "llvm.ctpop") {
    arguments.push_back(LLVMConstNull(LLVMInt1Type()));
  }
  Value count = call.writer.intrinsic(name, {LLVMTypeOf(arguments[0])}, arguments);
  call.give(call.writer.resize(count, LLVMInt64Type()));
}

void multiply_high(const Call& call) {
  Writer& writer = call.writer;
  const unsigned bits = LLVMGetIntTypeWidth(call.result_type());
  Value left = writer.resize(call.number(0), LLVMIntType(2 * bits), is_signed(call.kind(0)));
  Value right = writer.resize(call.number(1), LLVMIntType(2 * bits), is_signed(call.kind(0)));
  Value high = writer.binary(LLVMLShr, writer.multiply(left, right), like(left, bits));
  call.give(writer.resize(high, call.result_type()));
}

void copy_sign(const Call& call) {
  call.give(call.writer.intrinsic("llvm.copysign", {call.result_type()},
                                  {call.number(0), with_one_nan(call.writer, call.number(1))}));
}

/// C's memory may be read as any type and need not be aligned.
void copy_unchecked(Writer& writer, const Ref& to, const Ref& from) {
  LLVMBuildMemMove(writer.raw(), to.address, 1, from.address, 1, int64(writer.layout(to).size));
}

void offset_pointer(const Call& call) {
  Writer& writer = call.writer;
  Value stride = int64(writer.generator.layouts[writer.type(call.arguments[0]).parts[0]].stride());
  Value bytes = writer.multiply(call.number(1), stride);
  call.give(writer.add(call.number(0), bytes));
}

void point_to_items(const Call& call) {
  Value items = call.writer.address_of(call.pair(0).first, sizeof(runtime::Header));
  call.give(call.writer.cast(LLVMPtrToInt, items, LLVMInt64Type()));
}

/// `ParallelLoop::run`.
void write_batch(Writer& writer, ir::TypeId body, const Values& parameters) {
  using runtime::ParallelLoop;
  writer.depth = parameters[0];
  const auto read = [&](LLVMTypeRef type, size_t offset) {
    return writer.load(type, writer.offset(parameters[1], offset));
  };
  const std::vector<ir::TypeId>& parts = writer.generator.unit[body].parts;
  Value items = read(pointer_type(), offsetof(ParallelLoop, items));
  const Pair function{read(LLVMInt64Type(), offsetof(ParallelLoop, body_id)),
                      read(LLVMInt64Type(), offsetof(ParallelLoop, body_captures))};
  const Ref index = writer.temporary(parts[1]);
  writer.repeat(parameters[2], parameters[3], [&](Value next) {
    writer.write(index, {next});
    Value bytes = writer.multiply(next, int64(writer.generator.layouts[parts[0]].stride()));
    call_value(writer, body, function, {{writer.offset(items, bytes), parts[0]}, index},
               writer.temporary(parts[2]));
  });
}

void run_parallel(const Call& call) {
  Writer& writer = call.writer;
  Generator& generator = writer.generator;
  const ir::TypeId item = writer.type(call.arguments[0]).parts[0];
  const ir::TypeId body = call.arguments[1].type;
  Value run = generator.helper(
      {.name = fmt::format("batch {}", body.index),
       .parameters = {LLVMInt64Type(), pointer_type(), LLVMInt64Type(), LLVMInt64Type()},
       .write = [body](Writer& inner, const Values& given) { write_batch(inner, body, given); }});
  Value settle = LLVMConstNull(pointer_type());
  if (generator.unit[item].is_counted) {
    settle = generator.helper({.name = fmt::format("settle {}", item.index),
                               .parameters = {pointer_type(), pointer_type()},
                               .write = [item](Writer& inner, const Values& given) {
                                 adopt(inner, {given[0], item});
                                 release(inner, {given[1], item});
                               }});
  }
  const Pair items = call.pair(0);
  const Pair function = call.pair(1);
  const Values fields{run,
                      settle,
                      writer.contents(items.first, item).address,
                      items.second,
                      int64(generator.layouts[item].stride()),
                      function.first,
                      function.second};
  static_assert(sizeof(runtime::ParallelLoop) == 7 * sizeof(uint64_t));
  Value loop = writer.variable(sizeof(runtime::ParallelLoop), alignof(runtime::ParallelLoop));
  for (size_t index = 0; index < fields.size(); ++index) {
    writer.store(fields[index], writer.offset(loop, index * sizeof(uint64_t)));
  }
  writer.call_support(".parallel", 'v', Effects::anything,
                      {writer.depth, writer.cast(LLVMPtrToInt, loop, LLVMInt64Type())});
}

using Table = std::unordered_map<std::string_view, void (*)(const Call&)>;

Table number_primitives() {
  return {
      {"wrap",
       [](const Call& call) {
         call.give(call.writer.resize(call.number(0), call.result_type(), is_signed(call.kind(0))));
       }},
      {"bit_cast",
       [](const Call& call) {
         Value value = with_one_nan(call.writer, call.number(0));
         call.give(call.writer.cast(LLVMBitCast, value, call.result_type()));
       }},
      {"count_ones", [](const Call& call) { count_bits(call, "llvm.ctpop"); }},
      {"leading_zeros", [](const Call& call) { count_bits(call, "llvm.ctlz"); }},
      {"trailing_zeros", [](const Call& call) { count_bits(call, "llvm.cttz"); }},
      {"multiply_high", multiply_high},
      {"real_sqrt", [](const Call& call) { apply_to_real(call, "llvm.sqrt"); }},
      {"real_floor", [](const Call& call) { apply_to_real(call, "llvm.floor"); }},
      {"real_ceil", [](const Call& call) { apply_to_real(call, "llvm.ceil"); }},
      {"real_trunc", [](const Call& call) { apply_to_real(call, "llvm.trunc"); }},
      {"real_round", [](const Call& call) { apply_to_real(call, "llvm.round"); }},
      {"real_abs", [](const Call& call) { apply_to_real(call, "llvm.fabs"); }},
      {"real_copysign", copy_sign},
  };
}

Table string_primitives() {
  return {
      {"string_len", [](const Call& call) { call.give(length_of(call.writer, call.pair(0))); }},
      {"string_byte",
       [](const Call& call) { call.give(byte_of(call.writer, call.pair(0), call.number(1))); }},
      {"string_equal",
       [](const Call& call) {
         call.give(to_bool(call.writer, strings_equal(call.writer, call.pair(0), call.pair(1))));
       }},
      {"string_compare",
       [](const Call& call) {
         call.give(compare_strings(call.writer, call.pair(0), call.pair(1)));
       }},
      {"string_hash", [](const Call& call) { call.give(hash_string(call.writer, call.pair(0))); }},
      {"string_append",
       [](const Call& call) {
         call.writer.write(call.arguments[0],
                           join_strings(call.writer, call.pair(0), call.pair(1)));
       }},
      {"string_push",
       [](const Call& call) {
         call.writer.write(call.arguments[0], push_byte(call.writer, call.pair(0), call.number(1)));
       }},
      {"string_slice",
       [](const Call& call) {
         call.writer.write(call.result,
                           slice_string(call.writer, call.pair(0), call.number(1), call.number(2)));
       }},
  };
}

Table memory_primitives() {
  return {
      {"zeroed", [](const Call& call) { call.writer.clear(call.result); }},
      {"parallel_each", run_parallel},
      {"pointer_null", [](const Call& call) { call.give(int64(0)); }},
      {"pointer_address", [](const Call& call) { call.give(call.number(0)); }},
      {"pointer_offset", offset_pointer},
      {"pointer_read",
       [](const Call& call) { copy_unchecked(call.writer, call.result, call.pointee()); }},
      {"pointer_write",
       [](const Call& call) { copy_unchecked(call.writer, call.pointee(), call.arguments[1]); }},
      {"pointer_to_items", point_to_items},
  };
}

const Table& primitives() {
  static const Table table = [] {
    Table all = number_primitives();
    all.merge(string_primitives());
    all.merge(memory_primitives());
    return all;
  }();
  return table;
}

}  // namespace

bool is_primitive(std::string_view symbol) {
  return primitives().contains(symbol);
}

void write_primitive(Writer& writer, std::string_view symbol, const std::vector<Ref>& arguments,
                     const Ref& result) {
  primitives().at(symbol)({writer, arguments, result});
}

}  // namespace apsis::codegen
