#include "codegen/values/ownership.h"

#include <algorithm>
#include <array>

#include "codegen/values/strings.h"
#include "runtime/memory.h"
#include "runtime/values.h"

namespace apsis::codegen {
namespace {

using runtime::Header;
using runtime::StringHeader;

enum class Action : uint8_t { retain, release, adopt };

/// How many blocks deep a walk goes before the runtime starts it afresh, to spare the stack.
constexpr uint64_t first_levels = 256;
constexpr uint64_t most_parts_in_line = 4;

void walk(Writer& writer, Action action, const Ref& ref, Value levels);

std::string helper_name(std::string_view verb, const Writer& writer, ir::TypeId type) {
  return fmt::format("{} {} {}", verb, writer.generator.unit[type].name.substr(0, 60), type.index);
}

Value is_owned(Writer& writer, TypeKind kind, const Pair& words) {
  if (kind == TypeKind::string) {
    return writer.both(is_long(writer, words), writer.owns(words.first));
  }
  return writer.owns(kind == TypeKind::function ? words.second : words.first);
}

Value block_of(TypeKind kind, const Pair& words) {
  return kind == TypeKind::function ? words.second : words.first;
}

void add_count(Writer& writer, Value block, int64_t change) {
  writer.write_count(block, writer.add(writer.read_count(block), int64(change)));
}

bool holds_blocks_in_blocks(const Generator& generator, ir::TypeId id) {
  const ir::Type& type = generator.unit[id];
  return type.kind == TypeKind::function ||
         (type.kind == TypeKind::array && generator.unit[type.parts[0]].is_counted);
}

/// The start of a helper that is a `runtime::DeepStep`. Gives the levels that are left after it.
Value descend(Writer& writer, ir::TypeId type, const Values& parameters) {
  if (holds_blocks_in_blocks(writer.generator, type)) {
    writer.when(writer.equal(parameters[2], int64(0)), Odds::rare, [&] {
      writer.call_support(".walk_deeper", 'v', Effects::anything,
                          {writer.cast(LLVMPtrToInt, writer.function(), LLVMInt64Type()),
                           parameters[0], parameters[1]});
      writer.give();
    });
  }
  return writer.subtract(parameters[2], int64(1));
}

/// Walks the items of an array or the captures of a function value.
void walk_contents(Writer& writer, Action action, ir::TypeId id, const Pair& words, Value levels) {
  const ir::Unit& unit = writer.generator.unit;
  if (unit[id].kind == TypeKind::function) {
    std::vector<uint64_t> ids;
    std::vector<ir::TypeId> captures;
    for (const uint32_t index : writer.generator.closures[id]) {
      if (unit[unit.closures[index].captures].is_counted) {
        ids.push_back(unit.closures[index].stable_id);
        captures.push_back(unit.closures[index].captures);
      }
    }
    writer.dispatch(words.first, ids, [&](size_t index) {
      walk(writer, action, writer.contents(words.second, captures[index]), levels);
    });
  } else if (holds_blocks_in_blocks(writer.generator, id)) {
    writer.repeat(int64(0), words.second, [&](Value index) {
      walk(writer, action, writer.item(words.first, unit[id].parts[0], index), levels);
    });
  }
}

/// A function value's capacity is the size of its captures.
Value size_of_block(Writer& writer, ir::TypeId id, Value capacity) {
  const ir::Type& type = writer.generator.unit[id];
  if (type.kind == TypeKind::array) {
    capacity = writer.multiply(capacity, int64(writer.generator.layouts[type.parts[0]].stride()));
  }
  return writer.add(capacity,
                    int64(type.kind == TypeKind::string ? sizeof(StringHeader) : sizeof(Header)));
}

void write_free(Writer& writer, ir::TypeId type, const Values& parameters) {
  const Pair words{parameters[0], parameters[1]};
  walk_contents(writer, Action::release, type, words, descend(writer, type, parameters));
  Value block = block_of(writer.generator.unit[type].kind, words);
  writer.call_support(".free", 'v', Effects::frees,
                      {block, size_of_block(writer, type, writer.read_capacity(block))});
}

/// Its first parameter is the address of a value whose block is another heap's.
void write_copy(Writer& writer, ir::TypeId type, const Values& parameters) {
  Value levels = descend(writer, type, parameters);
  const Ref ref{writer.cast(LLVMIntToPtr, parameters[0], pointer_type()), type};
  const TypeKind kind = writer.type(ref).kind;
  Pair words = writer.read_pair(ref);
  Value capacity = kind == TypeKind::string ? length_of(writer, words) : words.second;
  if (kind == TypeKind::function) {
    capacity = writer.read_capacity(words.second);
  }
  Value made =
      writer.call_support(".copy", '8', Effects::anything,
                          {block_of(kind, words), size_of_block(writer, type, capacity), capacity});
  (kind == TypeKind::function ? words.second : words.first) = made;
  writer.write(ref, {words.first, words.second});
  writer.when(writer.is_unique(made), Odds::even,
              [&] { walk_contents(writer, Action::adopt, type, words, levels); });
}

void release_owned(Writer& writer, ir::TypeId type, const Pair& words, Value levels) {
  Value block = block_of(writer.generator.unit[type].kind, words);
  writer.choose(
      writer.is_unique(block), Odds::even,
      [&] {
        writer.call_helper(
            {.name = helper_name("free", writer, type),
             .effects = Effects::frees,
             .may_inline = false,
             .write = [type](Writer& inner,
                             const Values& given) { write_free(inner, type, given); }},
            {words.first, words.second, levels});
        return Values{};
      },
      [&] {
        add_count(writer, block, -1);
        return Values{};
      });
}

void adopt_foreign(Writer& writer, const Ref& ref, const Pair& words, Value levels) {
  const TypeKind kind = writer.type(ref).kind;
  Value block = block_of(kind, words);
  Value is_foreign = writer.both(writer.compare(LLVMIntUGE, block, int64(runtime::Memory::world)),
                                 writer.invert(writer.owns(block)));
  if (kind == TypeKind::string) {
    is_foreign = writer.both(is_foreign, is_long(writer, words));
  }
  writer.when(is_foreign, Odds::even, [&] {
    writer.call_helper(
        {.name = helper_name("copy", writer, ref.type),
         .may_inline = false,
         .write = [type = ref.type](Writer& inner,
                                    const Values& given) { write_copy(inner, type, given); }},
        {writer.cast(LLVMPtrToInt, ref.address, LLVMInt64Type()), int64(0), levels});
  });
}

void walk_fields(Writer& writer, Action action, const Ref& ref, Value levels) {
  const ir::Type& type = writer.type(ref);
  const auto walk_variant = [&](uint32_t variant) {
    for (uint32_t field = 0; field < type.variants[variant].fields.size(); ++field) {
      if (writer.generator.unit[type.variants[variant].fields[field].type].is_counted) {
        walk(writer, action, writer.field_of(ref, variant, field), levels);
      }
    }
  };
  if (!type.is_enum) {
    walk_variant(0);
    return;
  }
  std::vector<uint64_t> counted;
  for (uint64_t variant = 0; variant < type.variants.size(); ++variant) {
    if (std::ranges::any_of(type.variants[variant].fields, [&](const ir::Field& field) {
          return writer.generator.unit[field.type].is_counted;
        })) {
      counted.push_back(variant);
    }
  }
  writer.dispatch(writer.read_variant(ref), counted,
                  [&](size_t index) { walk_variant(counted[index]); });
}

void walk_in_line(Writer& writer, Action action, const Ref& ref, Value levels) {
  const TypeKind kind = writer.type(ref).kind;
  if (kind == TypeKind::tuple || kind == TypeKind::record) {
    walk_fields(writer, action, ref, levels);
    return;
  }
  const Pair words = writer.read_pair(ref);
  writer.when(is_owned(writer, kind, words), Odds::even, [&] {
    if (action == Action::release) {
      release_owned(writer, ref.type, words, levels);
    } else {
      add_count(writer, block_of(kind, words), 1);
    }
  });
  if (action == Action::adopt) {
    adopt_foreign(writer, ref, words, levels);
  }
}

void walk(Writer& writer, Action action, const Ref& ref, Value levels) {
  if (!writer.type(ref).is_counted) {
    return;
  }
  if (writer.generator.options.optimise && writer.layout(ref).counted_parts <= most_parts_in_line) {
    walk_in_line(writer, action, ref, levels);
    return;
  }
  constexpr std::array verbs{"retain", "release", "adopt"};
  writer.call_helper({.name = helper_name(verbs[static_cast<size_t>(action)], writer, ref.type),
                      .effects = action == Action::adopt ? Effects::anything : Effects::frees,
                      .write =
                          [action, type = ref.type](Writer& inner, const Values& given) {
                            walk_in_line(inner, action, {given[0], type}, given[1]);
                          }},
                     {ref.address, levels});
}

}  // namespace

void retain(Writer& writer, const Ref& ref) {
  walk(writer, Action::retain, ref, int64(first_levels));
}

void release(Writer& writer, const Ref& ref) {
  walk(writer, Action::release, ref, int64(first_levels));
}

void adopt(Writer& writer, const Ref& ref) {
  walk(writer, Action::adopt, ref, int64(first_levels));
}

}  // namespace apsis::codegen
