#include "lang/ir/lowering/intrinsics.h"

#include <array>

namespace apsis::lang::ir {
namespace {

using Arguments = const std::vector<Place>&;

/// `type` is the intrinsic's first generic.
using Expansion = Place (*)(Builder& out, Arguments arguments, TypeId type);

Place plus(Builder& out, const Place& left, const Place& right) {
  return out.operate(Operation::wrapping_add, int_type, {left, right});
}

Place plus(Builder& out, const Place& value, int64_t amount) {
  return plus(out, value, out.integer(amount));
}

Place minus(Builder& out, const Place& left, const Place& right) {
  return out.operate(Operation::wrapping_subtract, int_type, {left, right});
}

/// Adds room for items at the end, and gives the length before.
Place grow(Builder& out, const Place& array, const Place& added) {
  const Place length = out.length_of(array);
  const Place longer = plus(out, length, added);
  out.emit(Op::reserve, array, {longer});
  out.emit(Op::set_length, array, {longer});
  return length;
}

Place push(Builder& out, Arguments arguments, TypeId /*type*/) {
  out.copy(out.item_of(arguments[0], grow(out, arguments[0], out.integer(1))), arguments[1],
           Transfer::fill);
  return out.nothing();
}

Place insert(Builder& out, Arguments arguments, TypeId /*type*/) {
  const Place& index = arguments[1];
  const Place length = grow(out, arguments[0], out.integer(1));
  out.emit(Op::move_items, arguments[0], {plus(out, index, 1), index, minus(out, length, index)});
  out.copy(out.item_of(arguments[0], index), arguments[2], Transfer::fill);
  return out.nothing();
}

Place extend(Builder& out, Arguments arguments, TypeId /*type*/) {
  const Place& array = arguments[0];
  const Place added = minus(out, arguments[3], arguments[2]);
  out.when(out.operate(Operation::greater, bool_type, {added, out.integer(0)}), [&] {
    const Place length = grow(out, array, added);
    out.count(out.integer(0), added, [&](const Place& index) {
      out.copy(out.item_of(array, plus(out, length, index)),
               out.item_of(arguments[1], plus(out, arguments[2], index)), Transfer::fill);
    });
  });
  return out.nothing();
}

Place pop(Builder& out, Arguments arguments, TypeId type) {
  const Place& array = arguments[0];
  const Place last = plus(out, out.length_of(array), -1);
  out.emit(Op::make_unique, array, {});
  const Place item = out.copy_of(out.item_of(array, last), type, Transfer::take);
  out.emit(Op::set_length, array, {last});
  return item;
}

Place remove(Builder& out, Arguments arguments, TypeId type) {
  const Place& array = arguments[0];
  const Place& index = arguments[1];
  const Place length = out.length_of(array);
  out.emit(Op::check_index, {}, {index, length});
  out.emit(Op::make_unique, array, {});
  const Place item = out.copy_of(out.item_of(array, index), type, Transfer::take);
  const Place after = plus(out, index, 1);
  out.emit(Op::move_items, array, {index, after, minus(out, length, after)});
  out.emit(Op::set_length, array, {plus(out, length, -1)});
  return item;
}

Place truncate(Builder& out, Arguments arguments, TypeId type) {
  const Place& array = arguments[0];
  const Place& shorter = arguments[1];
  const Place length = out.length_of(array);
  const BlockId emptied = out.add_block();
  const BlockId shared = out.add_block();
  const BlockId in_place = out.add_block();
  const BlockId after = out.add_block();
  out.branch(out.operate(Operation::equal, bool_type, {shorter, out.integer(0)}), emptied,
             in_place);
  out.enter(emptied);
  out.branch(out.compute(Op::is_unique, bool_type, {array}), in_place, shared);

  out.enter(shared);
  if (out.is_reached()) {
    out.copy(array, out.compute(Op::make, out.instances.unit.type_of(out.function, array), {}));
  }
  out.jump(after);

  out.enter(in_place);
  out.when(out.operate(Operation::less, bool_type, {shorter, length}), [&] {
    out.emit(Op::make_unique, array, {});
    if (out.instances.unit[type].is_counted) {
      out.count(shorter, length, [&](const Place& index) {
        out.copy_of(out.item_of(array, index), type, Transfer::take);
      });
    }
    out.emit(Op::set_length, array, {shorter});
  });
  out.jump(after);
  out.enter(after);
  return out.nothing();
}

Place swap(Builder& out, Arguments arguments, TypeId type) {
  const Place& array = arguments[0];
  const Place length = out.length_of(array);
  out.emit(Op::check_index, {}, {arguments[1], length});
  out.emit(Op::check_index, {}, {arguments[2], length});
  out.emit(Op::make_unique, array, {});
  const Place left = out.item_of(array, arguments[1]);
  const Place right = out.item_of(array, arguments[2]);
  const Place first = out.copy_of(left, type, Transfer::take);
  const Place second = out.copy_of(right, type, Transfer::take);
  out.copy(left, second, Transfer::fill);
  out.copy(right, first, Transfer::fill);
  return out.nothing();
}

Place reserve(Builder& out, Arguments arguments, TypeId /*type*/) {
  out.emit(Op::reserve, arguments[0], {arguments[1]});
  return out.nothing();
}

Place length(Builder& out, Arguments arguments, TypeId /*type*/) {
  return out.length_of(arguments[0]);
}

Place get(Builder& out, Arguments arguments, TypeId type) {
  return out.copy_of(out.item_of(arguments[0], arguments[1]), type);
}

Place at(Builder& out, Arguments arguments, TypeId /*type*/) {
  out.emit(Op::make_unique, arguments[0], {});
  return out.item_of(arguments[0], arguments[1]);
}

Place zeroed(Builder& out, Arguments /*arguments*/, TypeId type) {
  return out.compute(Op::clear, type, {});
}

Place replace(Builder& out, Arguments arguments, TypeId type) {
  const Place old = out.copy_of(arguments[0], type, Transfer::take);
  out.copy(arguments[0], arguments[1], Transfer::fill);
  return old;
}

Place take(Builder& out, Arguments arguments, TypeId type) {
  return replace(out, {at(out, arguments, type), zeroed(out, {}, type)}, type);
}

Place filled(Builder& out, const Intrinsic& call) {
  const Place& length = call.arguments[0];
  const lang::TypeId type = out.program.types.add({TypeKind::array, 0, {call.instance.types[0]}});
  const Place array = out.compute(Op::make, out.type(type), {});
  out.when(out.operate(Operation::greater, bool_type, {length, out.integer(0)}), [&] {
    out.emit(Op::reserve, array, {length});
    out.emit(Op::set_length, array, {length});
    out.count(out.integer(0), length, [&](const Place& index) {
      out.copy(out.item_of(array, index), call.arguments[1], Transfer::fill);
    });
  });
  return array;
}

constexpr auto expansions = std::to_array<std::pair<std::string_view, Expansion>>({
    {"array_len", length},
    {"array_get", get},
    {"array_at", at},
    {"array_push", push},
    {"array_extend", extend},
    {"array_pop", pop},
    {"array_insert", insert},
    {"array_remove", remove},
    {"array_reserve", reserve},
    {"array_truncate", truncate},
    {"array_swap", swap},
    {"array_take", take},
    {"replace", replace},
    {"zeroed", zeroed},
});

}  // namespace

std::optional<Place> expand_storage(Builder& out, const Intrinsic& call) {
  for (const auto& [name, expansion] : expansions) {
    if (name == call.name) {
      return expansion(out, call.arguments, out.type(call.instance.types[0]));
    }
  }
  if (call.name == "array_filled") {
    return filled(out, call);
  }
  return std::nullopt;
}

Instance resolved(Program& program, Instance instance) {
  if (program[instance.function].kind == FunctionKind::trait_method) {
    return resolve_method(program, instance);
  }
  return instance;
}

Place invoke(Builder& out, Instance instance, std::vector<Place> arguments) {
  if (!out.is_reached()) {
    return out.nothing();
  }
  instance = resolved(out.program, std::move(instance));
  const lang::Function& callee = out.program[instance.function];
  if (callee.kind == FunctionKind::intrinsic) {
    const Intrinsic call{callee.symbol, instance, arguments};
    if (call.name == "trap") {
      out.finish(Op::trap, std::move(arguments));
      return out.nothing();
    }
    for (const auto expand : {expand_storage, expand_reflection}) {
      if (const std::optional<Place> result = expand(out, call)) {
        return *result;
      }
    }
    if (call.name == "parallel_each" || call.name == "pointer_to_items") {
      out.emit(Op::make_unique, arguments[0], {});
    }
  }
  return out.call({instance.function, std::move(instance.types)}, std::move(arguments));
}

}  // namespace apsis::lang::ir
