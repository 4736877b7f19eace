#include "codegen/llvm_api/builder.h"

#include <algorithm>

#include "base/assert.h"

namespace apsis::codegen {

Value int64(uint64_t value) {
  return LLVMConstInt(LLVMInt64Type(), value, 0);
}

Value int32(uint32_t value) {
  return LLVMConstInt(LLVMInt32Type(), value, 0);
}

Value like(Value model, uint64_t value) {
  return LLVMConstInt(LLVMTypeOf(model), value, 0);
}

LLVMTypeRef pointer_type() {
  return LLVMPointerTypeInContext(LLVMGetGlobalContext(), 0);
}

LLVMTypeRef function_type(LLVMTypeRef result, std::vector<LLVMTypeRef> parameters) {
  return LLVMFunctionType(result, parameters.data(), parameters.size(), 0);
}

LLVMTypeRef struct_type(std::vector<LLVMTypeRef> fields) {
  return LLVMStructType(fields.data(), fields.size(), 0);
}

std::vector<LLVMTypeRef> types_of(const Values& values) {
  std::vector<LLVMTypeRef> types(values.size());
  std::ranges::transform(values, types.begin(), LLVMTypeOf);
  return types;
}

Metadata node(std::vector<Metadata> operands) {
  return LLVMMDNodeInContext2(LLVMGetGlobalContext(), operands.data(), operands.size());
}

void attach(Value instruction, std::string_view kind, Metadata metadata) {
  if (metadata != nullptr) {
    LLVMSetMetadata(instruction, LLVMGetMDKindID(kind.data(), kind.size()),
                    LLVMMetadataAsValue(LLVMGetGlobalContext(), metadata));
  }
}

void add_attribute(Value function, std::string_view name, uint64_t value, unsigned index) {
  const unsigned kind = LLVMGetEnumAttributeKindForName(name.data(), name.size());
  APSIS_ASSERT(kind != 0);
  LLVMAddAttributeAtIndex(function, index,
                          LLVMCreateEnumAttribute(LLVMGetGlobalContext(), kind, value));
}

void forbid_inlining(Value function) {
  constexpr std::string_view always = "alwaysinline";
  LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                 LLVMGetEnumAttributeKindForName(always.data(), always.size()));
  add_attribute(function, "noinline");
}

void add_text_attribute(Value function, std::string_view name, std::string_view value) {
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateStringAttribute(LLVMGetGlobalContext(), name.data(),
                                                    name.size(), value.data(), value.size()));
}

Builder::Builder(Value function)
    : function_(function),
      builder_(LLVMCreateBuilder(), LLVMDisposeBuilder),
      variables_(LLVMCreateBuilder(), LLVMDisposeBuilder) {
  move_to(add_block());
  Block body = add_block();
  LLVMPositionBuilderBefore(variables_.get(), LLVMBuildBr(raw(), body));
  move_to(body);
}

Value Builder::binary(LLVMOpcode opcode, Value left, Value right) {
  return LLVMBuildBinOp(raw(), opcode, left, right, "");
}

Value Builder::invert(Value value) {
  return LLVMBuildNot(raw(), value, "");
}

Value Builder::compare(LLVMIntPredicate predicate, Value left, Value right) {
  return LLVMBuildICmp(raw(), predicate, left, right, "");
}

Value Builder::select(Value condition, Value yes, Value no) {
  return LLVMBuildSelect(raw(), condition, yes, no, "");
}

Value Builder::cast(LLVMOpcode opcode, Value value, LLVMTypeRef type) {
  return LLVMBuildCast(raw(), opcode, value, type, "");
}

Value Builder::resize(Value integer, LLVMTypeRef type, bool is_signed) {
  return LLVMBuildIntCast2(raw(), integer, type, static_cast<LLVMBool>(is_signed), "");
}

Value Builder::field(Value aggregate, unsigned index) {
  return LLVMBuildExtractValue(raw(), aggregate, index, "");
}

Value Builder::variable(uint64_t size, unsigned alignment) {
  Value room = LLVMBuildAlloca(variables_.get(), LLVMArrayType2(LLVMInt8Type(), size), "");
  LLVMSetAlignment(room, alignment);
  return room;
}

Value Builder::offset(Value address, Value bytes) {
  return LLVMBuildInBoundsGEP2(raw(), LLVMInt8Type(), address, &bytes, 1, "");
}

Value Builder::offset(Value address, uint64_t bytes) {
  return bytes == 0 ? address : offset(address, int64(bytes));
}

Value Builder::load(LLVMTypeRef type, Value address, Metadata alias) {
  Value value = LLVMBuildLoad2(raw(), type, address, "");
  attach(value, "tbaa", alias);
  return value;
}

void Builder::store(Value value, Value address, Metadata alias) {
  attach(LLVMBuildStore(raw(), value, address), "tbaa", alias);
}

Value Builder::call(Value callee, Values arguments) {
  return LLVMBuildCall2(raw(), LLVMGlobalGetValueType(callee), callee, arguments.data(),
                        arguments.size(), "");
}

Value Builder::intrinsic(std::string_view name, std::vector<LLVMTypeRef> overloads,
                         Values arguments) {
  const unsigned id = LLVMLookupIntrinsicID(name.data(), name.size());
  APSIS_ASSERT(id != 0);
  return call(LLVMGetIntrinsicDeclaration(LLVMGetGlobalParent(function_), id, overloads.data(),
                                          overloads.size()),
              std::move(arguments));
}

Block Builder::add_block() {
  return LLVMAppendBasicBlock(function_, "");
}

Block Builder::block() const {
  return LLVMGetInsertBlock(builder_.get());
}

void Builder::move_to(Block block) {
  LLVMPositionBuilderAtEnd(raw(), block);
}

bool Builder::has_ended() const {
  return LLVMGetBasicBlockTerminator(block()) != nullptr;
}

void Builder::jump(Block to) {
  if (!has_ended()) {
    LLVMBuildBr(raw(), to);
  }
}

void Builder::branch(Value condition, Block yes, Block no, Odds odds) {
  Value instruction = LLVMBuildCondBr(raw(), condition, yes, no);
  if (odds != Odds::even) {
    constexpr std::string_view name = "branch_weights";
    attach(instruction, "prof",
           node({LLVMMDStringInContext2(LLVMGetGlobalContext(), name.data(), name.size()),
                 LLVMValueAsMetadata(int32(odds == Odds::likely ? 2000 : 1)),
                 LLVMValueAsMetadata(int32(odds == Odds::likely ? 1 : 2000))}));
  }
}

void Builder::unreachable() {
  LLVMBuildUnreachable(raw());
}

void Builder::give(Values results) {
  if (results.empty()) {
    LLVMBuildRetVoid(raw());
  } else if (results.size() == 1) {
    LLVMBuildRet(raw(), results[0]);
  } else {
    LLVMBuildAggregateRet(raw(), results.data(), results.size());
  }
}

void Builder::when(Value condition, Odds odds, FunctionRef<void()> then) {
  Block yes = add_block();
  Block after = add_block();
  branch(condition, yes, after, odds);
  move_to(yes);
  then();
  jump(after);
  move_to(after);
}

Values Builder::choose(Value condition, Odds odds, FunctionRef<Values()> yes,
                       FunctionRef<Values()> no) {
  std::vector<Block> sides{add_block(), add_block()};
  Block after = add_block();
  branch(condition, sides[0], sides[1], odds);
  std::vector<Values> results;
  for (Block& side : sides) {
    move_to(side);
    results.push_back(results.empty() ? yes() : no());
    side = block();
    jump(after);
  }
  move_to(after);
  Values joined;
  for (size_t index = 0; index < results[0].size(); ++index) {
    Values incoming{results[0][index], results[1][index]};
    joined.push_back(LLVMBuildPhi(raw(), LLVMTypeOf(incoming[0]), ""));
    LLVMAddIncoming(joined.back(), incoming.data(), sides.data(), 2);
  }
  return joined;
}

void Builder::repeat(Value begin, Value end, FunctionRef<void(Value)> body) {
  Block before = block();
  Block top = add_block();
  jump(top);
  move_to(top);
  Value index = LLVMBuildPhi(raw(), LLVMInt64Type(), "");
  LLVMAddIncoming(index, &begin, &before, 1);
  when(below(index, end), Odds::even, [&] {
    body(index);
    Value next = add(index, int64(1));
    Block bottom = block();
    LLVMAddIncoming(index, &next, &bottom, 1);
    jump(top);
  });
}

void Builder::dispatch(Value value, std::span<const uint64_t> cases,
                       FunctionRef<void(size_t)> write_case) {
  Block after = add_block();
  Value table = LLVMBuildSwitch(raw(), value, after, cases.size());
  for (size_t index = 0; index < cases.size(); ++index) {
    move_to(add_block());
    LLVMAddCase(table, like(value, cases[index]), block());
    write_case(index);
    jump(after);
  }
  move_to(after);
}

}  // namespace apsis::codegen
