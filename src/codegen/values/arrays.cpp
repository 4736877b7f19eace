#include "codegen/values/arrays.h"

#include "codegen/values/ownership.h"

namespace apsis::codegen {
namespace {

/// Takes an array's two words and the length wanted, and gives its new block.
void write_reserve(Writer& writer, ir::TypeId item, const Values& parameters) {
  Value was_shared = writer.invert(writer.is_unique(parameters[0]));
  Value block = writer.call_support(".reserve", '8', Effects::anything,
                                    {parameters[0], parameters[1], parameters[2],
                                     int64(writer.generator.layouts[item].stride())});
  if (writer.generator.unit[item].is_counted) {
    writer.when(was_shared, Odds::even, [&] {
      writer.repeat(int64(0), parameters[1],
                    [&](Value index) { retain(writer, writer.item(block, item, index)); });
    });
  }
  writer.give({block});
}

void replace_block(Writer& writer, const Ref& array, const Pair& words, Value wanted) {
  const ir::TypeId item = writer.type(array).parts[0];
  Value block = writer.call_helper(
      {.name = fmt::format("reserve {}", item.index),
       .result = LLVMInt64Type(),
       .may_inline = false,
       .write = [item](Writer& inner, const Values& given) { write_reserve(inner, item, given); }},
      {words.first, words.second, wanted});
  writer.write(array, writer.leaves(array.type)[0], block);
}

}  // namespace

Value is_unique_array(Writer& writer, const Ref& array) {
  const Pair words = writer.read_pair(array);
  Value holds = writer.either(writer.is_unique(words.first), writer.equal(words.second, int64(0)));
  return writer.intrinsic("llvm.expect", {LLVMInt1Type()}, {holds, like(holds, 1)});
}

void make_unique(Writer& writer, const Ref& array) {
  const Pair words = writer.read_pair(array);
  writer.when(writer.invert(writer.is_unique(words.first)), Odds::rare, [&] {
    writer.when(writer.differ(words.second, int64(0)), Odds::even,
                [&] { replace_block(writer, array, words, words.second); });
  });
}

void reserve(Writer& writer, const Ref& array, Value wanted) {
  const Pair words = writer.read_pair(array);
  Block check_room = writer.add_block();
  Block grow = writer.add_block();
  Block after = writer.add_block();
  writer.branch(writer.is_unique(words.first), check_room, grow, Odds::likely);
  writer.move_to(check_room);
  writer.branch(writer.below(writer.read_capacity(words.first), wanted), grow, after, Odds::rare);
  writer.move_to(grow);
  replace_block(writer, array, words, wanted);
  writer.jump(after);
  writer.move_to(after);
}

void move_items(Writer& writer, const Ref& array, Value to, Value from, Value count) {
  const ir::TypeId item = writer.type(array).parts[0];
  const Layout& layout = writer.generator.layouts[item];
  Value block = writer.read_pair(array).first;
  Value target = writer.item(block, item, to).address;
  Value source = writer.item(block, item, from).address;
  attach(LLVMBuildMemMove(writer.raw(), target, layout.alignment, source, layout.alignment,
                          writer.multiply(count, int64(layout.stride()))),
         "tbaa", writer.generator.layouts.alias(item));
}

}  // namespace apsis::codegen
