#include "codegen/values/writer.h"

#include "base/assert.h"
#include "runtime/values.h"

namespace apsis::codegen {

using runtime::Header;

Writer::Writer(Generator& shared, Value function)
    : Builder(function),
      generator(shared),
      context(LLVMGetParam(function, 0)),
      own(load(LLVMInt64Type(), offset(context, offsetof(runtime::Context, own)))),
      base_(load(pointer_type(), offset(context, offsetof(runtime::Context, base)))) {
  attach(own, "invariant.load", node({}));
  attach(base_, "invariant.load", node({}));
}

Ref Writer::temporary(ir::TypeId type) {
  const Layout& room = generator.layouts[type];
  Value address = variable(room.stride(), room.alignment);
  // Empty assembly that takes its address keeps it whole.
  if (room.size > most_bytes_to_split && generator.options.optimise) {
    LLVMTypeRef keeper = function_type(LLVMVoidType(), {pointer_type()});
    LLVMBuildCall2(raw(), keeper,
                   LLVMGetInlineAsm(keeper, "", 0, "r", 1, 1, 0, LLVMInlineAsmDialectATT, 0),
                   &address, 1, "");
  }
  return {address, type};
}

Ref Writer::field_of(const Ref& whole, uint32_t variant, uint32_t field) {
  const uint64_t bytes = layout(whole).offsets[variant][field];
  Ref part{.address = offset(whole.address, bytes),
           .type = type(whole).variants[variant].fields[field].type,
           .is_constant = whole.is_constant};
  if (!layout(whole).is_union) {
    part.whole = whole.whole ? whole.whole : whole.type;
    part.offset = whole.offset + bytes;
  }
  return part;
}

Ref Writer::contents(Value block, ir::TypeId type) {
  return {address_of(block, sizeof(Header)), type};
}

Ref Writer::item(Value block, ir::TypeId type, Value index) {
  LLVMTypeRef bytes = LLVMArrayType2(LLVMInt8Type(), generator.layouts[type].stride());
  return {LLVMBuildInBoundsGEP2(raw(), bytes, contents(block, type).address, &index, 1, ""), type};
}

Value Writer::read(const Ref& ref, const Leaf& leaf) {
  Value address = offset(ref.address, leaf.offset);
  if (!generator.options.optimise) {
    return load(leaf.type, address);
  }
  Value value = load(leaf.type, address, generator.layouts.alias(ref, leaf));
  if (ref.is_constant) {
    attach(value, "invariant.load", node({}));
  }
  if (generator.layouts.is_length(leaf)) {
    attach(value, "range",
           node({LLVMValueAsMetadata(int64(0)), LLVMValueAsMetadata(int64(runtime::Heap::range))}));
  }
  return value;
}

void Writer::write(const Ref& ref, const Leaf& leaf, Value value) {
  store(value, offset(ref.address, leaf.offset),
        generator.options.optimise ? generator.layouts.alias(ref, leaf) : nullptr);
}

const std::vector<Leaf>& Writer::leaves(ir::TypeId type) const {
  const auto& all = generator.layouts[type].leaves;
  if (!all) {
    fail_assertion("the type has leaves", __FILE__, __LINE__);
  }
  return *all;
}

Values Writer::read(const Ref& ref) {
  Values values;
  for (const Leaf& leaf : leaves(ref.type)) {
    values.push_back(read(ref, leaf));
  }
  return values;
}

void Writer::write(const Ref& ref, const Values& values) {
  for (size_t index = 0; index < values.size(); ++index) {
    write(ref, leaves(ref.type)[index], values[index]);
  }
}

Pair Writer::read_pair(const Ref& ref) {
  const Values words = read(ref);
  return {words[0], words[1]};
}

Value Writer::read_variant(const Ref& ref) {
  const std::optional<Leaf>& tag = layout(ref).tag;
  return tag ? resize(read(ref, *tag), LLVMInt64Type()) : int64(0);
}

void Writer::copy(const Ref& to, const Ref& from) {
  const Layout& room = layout(to);
  if (room.leaves && (generator.options.optimise || room.leaves->size() <= 2)) {
    write(to, read(from));
    return;
  }
  // LLVM's `memcpy` allows the two to be the same.
  attach(LLVMBuildMemCpy(raw(), to.address, room.alignment, from.address, room.alignment,
                         int64(room.size)),
         "tbaa", generator.layouts.alias(to.type));
}

void Writer::clear(const Ref& ref) {
  const Layout& room = layout(ref);
  if (room.leaves) {
    for (const Leaf& leaf : *room.leaves) {
      write(ref, leaf, LLVMConstNull(leaf.type));
    }
    return;
  }
  attach(LLVMBuildMemSet(raw(), ref.address, LLVMConstNull(LLVMInt8Type()), int64(room.size),
                         room.alignment),
         "tbaa", generator.layouts.alias(ref.type));
}

Value Writer::address_of(Value block, uint64_t bytes) {
  return offset(offset(base_, block), bytes);
}

Value Writer::owns(Value block) {
  return below(subtract(block, own), int64(runtime::Heap::range));
}

Value Writer::read_count(Value block) {
  return load(LLVMInt64Type(), address_of(block, offsetof(Header, count)),
              generator.layouts.count_alias());
}

void Writer::write_count(Value block, Value count) {
  store(count, address_of(block, offsetof(Header, count)), generator.layouts.count_alias());
}

Value Writer::read_capacity(Value block) {
  return load(LLVMInt64Type(), address_of(block, offsetof(Header, capacity)),
              generator.layouts.capacity_alias());
}

Value Writer::is_unique(Value block) {
  return equal(read_count(block), add(own, int64(1)));
}

Value Writer::allocate(uint64_t size, uint64_t capacity) {
  return call_support(".allocate", '8', Effects::allocates, {int64(size), int64(capacity)});
}

// The frame is filled in once it is known where the call was inlined.
void Writer::trap(runtime::Fault fault, Value first, Value second, Value decoy) {
  call_support(".trap", 'v', fault == runtime::Fault::message ? Effects::anything : Effects::traps,
               {int32(0), int32(static_cast<uint32_t>(fault)), first, second, decoy});
  unreachable();
}

void Writer::trap_if(Value condition, runtime::Fault fault, Value first, Value second) {
  if (condition != LLVMConstNull(LLVMInt1Type())) {
    when(condition, Odds::even, [&] { trap(fault, first, second); });
  }
}

Value Writer::call_support(const std::string& name, char result, Effects effects,
                           Values arguments) {
  std::string signature{result};
  for (Value argument : arguments) {
    signature += std::to_string(LLVMGetIntTypeWidth(LLVMTypeOf(argument)) / 8);
  }
  LLVMTypeRef given = result == 'v' ? LLVMVoidType() : LLVMInt64Type();
  if (result == 's') {
    given = struct_type({given, given});
  }
  arguments.insert(arguments.begin(), context);
  Value callee =
      generator.import({name, signature}, function_type(given, types_of(arguments)), effects);
  return call(callee, std::move(arguments));
}

Value Writer::call_helper(Helper helper, Values arguments) {
  helper.parameters = types_of(arguments);
  arguments.insert(arguments.begin(), context);
  return call(generator.helper(std::move(helper)), std::move(arguments));
}

}  // namespace apsis::codegen
