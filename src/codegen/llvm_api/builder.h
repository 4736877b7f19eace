#pragma once

#include <llvm-c/Core.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/function_ref.h"

// All of this module uses LLVM through its C interface, whose headers are light, and in its global
// context.

namespace apsis::codegen {

using Value = LLVMValueRef;
using Values = std::vector<Value>;
using Block = LLVMBasicBlockRef;
using Metadata = LLVMMetadataRef;

/// How often a condition holds.
enum class Odds : uint8_t { even, likely, rare };

Value int64(uint64_t value);
Value int32(uint32_t value);

/// An integer of the same type as `model`.
Value like(Value model, uint64_t value);

LLVMTypeRef pointer_type();
LLVMTypeRef function_type(LLVMTypeRef result, std::vector<LLVMTypeRef> parameters);
LLVMTypeRef struct_type(std::vector<LLVMTypeRef> fields);
std::vector<LLVMTypeRef> types_of(const Values& values);

Metadata node(std::vector<Metadata> operands);
void attach(Value instruction, std::string_view kind, Metadata metadata);

/// `index` counts parameters from 1.
void add_attribute(Value function, std::string_view name, uint64_t value = 0,
                   unsigned index = LLVMAttributeFunctionIndex);
void forbid_inlining(Value function);
void add_text_attribute(Value function, std::string_view name, std::string_view value);

/// Writes the instructions of one function, with structured control flow.
class Builder {
 public:
  explicit Builder(Value function);

  Value function() const { return function_; }
  LLVMBuilderRef raw() { return builder_.get(); }

  Value binary(LLVMOpcode opcode, Value left, Value right);
  Value add(Value left, Value right) { return binary(LLVMAdd, left, right); }
  Value subtract(Value left, Value right) { return binary(LLVMSub, left, right); }
  Value multiply(Value left, Value right) { return binary(LLVMMul, left, right); }
  Value both(Value left, Value right) { return binary(LLVMAnd, left, right); }
  Value either(Value left, Value right) { return binary(LLVMOr, left, right); }
  Value invert(Value value);

  Value compare(LLVMIntPredicate predicate, Value left, Value right);
  Value equal(Value left, Value right) { return compare(LLVMIntEQ, left, right); }
  Value differ(Value left, Value right) { return compare(LLVMIntNE, left, right); }
  /// Unsigned.
  Value below(Value left, Value right) { return compare(LLVMIntULT, left, right); }
  Value select(Value condition, Value yes, Value no);

  Value cast(LLVMOpcode opcode, Value value, LLVMTypeRef type);
  Value resize(Value integer, LLVMTypeRef type, bool is_signed = false);
  Value field(Value aggregate, unsigned index);

  /// Room on the stack for the whole call.
  Value variable(uint64_t size, unsigned alignment);
  Value offset(Value address, Value bytes);
  Value offset(Value address, uint64_t bytes);

  /// `alias` is a tag of LLVM's type-based alias analysis, or null.
  Value load(LLVMTypeRef type, Value address, Metadata alias = nullptr);
  void store(Value value, Value address, Metadata alias = nullptr);

  Value call(Value callee, Values arguments);
  Value intrinsic(std::string_view name, std::vector<LLVMTypeRef> overloads, Values arguments);

  Block add_block();
  Block block() const;
  void move_to(Block block);
  bool has_ended() const;
  void jump(Block to);
  void branch(Value condition, Block yes, Block no, Odds odds = Odds::even);
  void unreachable();

  /// Several values go as a struct.
  void give(Values results = {});

  // The code that a callback writes may end with `give` or `unreachable`, except in `choose`.

  void when(Value condition, Odds odds, FunctionRef<void()> then);
  Values choose(Value condition, Odds odds, FunctionRef<Values()> yes, FunctionRef<Values()> no);
  void repeat(Value begin, Value end, FunctionRef<void(Value)> body);

  /// Goes to `write_case(i)` if `value` is `cases[i]`, and on if it is none of them.
  void dispatch(Value value, std::span<const uint64_t> cases, FunctionRef<void(size_t)> write_case);

 private:
  using Owner = std::unique_ptr<LLVMOpaqueBuilder, void (*)(LLVMBuilderRef)>;

  Value function_;
  Owner builder_;

  /// At the end of the first block, which holds only the variables.
  Owner variables_;
};

}  // namespace apsis::codegen
