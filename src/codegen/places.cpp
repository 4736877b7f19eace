#include "codegen/places.h"

#include <bit>

#include "codegen/calls.h"

namespace apsis::codegen {

using ir::Storage;

Places::Places(Writer& writer, const ir::Function& function, const std::vector<Ref>& parameters,
               const std::vector<KnownConstant>& constants)
    : writer_(writer),
      unit_(writer.generator.unit),
      function_(function),
      constants_(constants),
      slots_(function.slots.size()) {
  for (uint32_t index = 0; index < slots_.size(); ++index) {
    const ir::Slot& slot = function_.slots[{index}];
    const bool is_parameter = index < parameters.size();
    if (slot.storage == Storage::address) {
      slots_[index] = writer_.variable(sizeof(void*), alignof(void*));
      if (is_parameter) {
        writer_.store(parameters[index].address, slots_[index]);
      }
    } else if (is_parameter) {
      slots_[index] = parameters[index].address;
    } else if (slot.storage == Storage::local && !slot.name.empty()) {
      slots_[index] = writer_.temporary(slot.type).address;
    }
    if (slots_[index] != nullptr) {
      writer_.generator.debug.describe_variable(writer_, slot, slots_[index]);
    }
  }
}

Value Places::literal(const ir::Slot& slot) const {
  const TypeKind kind = unit_[slot.type].kind;
  return is_real(kind) ? LLVMConstReal(scalar_type(kind), std::bit_cast<double>(slot.value))
                       : LLVMConstInt(scalar_type(kind), slot.value, 0);
}

Ref Places::constant(const ir::Slot& slot) {
  Generator& generator = writer_.generator;
  if (generator.options.optimise && constants_[slot.value].is_foldable) {
    const Ref value = writer_.temporary(slot.type);
    call_function(writer_, unit_.constants[slot.value].initial, {}, value);
    return value;
  }
  return {.address = writer_.address_of(int64(generator.constant_offsets[slot.value])),
          .type = slot.type,
          .is_constant = true};
}

Ref Places::ref(ir::SlotId id) {
  const ir::Slot& slot = function_.slots[id];
  Value& room = slots_[id.index];
  switch (slot.storage) {
    case Storage::address:
      return {writer_.load(pointer_type(), room), slot.type};
    case Storage::text:
      return {writer_.generator.text(slot.value), slot.type};
    case Storage::constant:
      return constant(slot);
    case Storage::local:
    case Storage::number:
      break;
  }
  if (room == nullptr) {
    room = writer_.temporary(slot.type).address;
  }
  if (slot.storage == Storage::number) {
    writer_.write({room, slot.type}, {literal(slot)});
  }
  return {room, slot.type};
}

Ref Places::ref(const ir::Place& place) {
  Ref found = ref(place.slot);
  for (const ir::Step& step : place.steps) {
    if (step.index && &step == place.steps.data() && table_of(place.slot) != nullptr) {
      const ir::TypeId item = writer_.type(found).parts[0];
      Value bytes =
          writer_.multiply(number({step.index}), int64(writer_.generator.layouts[item].stride()));
      found = {writer_.offset(table_of(place.slot), bytes), item};
    } else if (step.index) {
      Value block = writer_.read(found, writer_.leaves(found.type)[0]);
      found = writer_.item(block, writer_.type(found).parts[0], number({step.index}));
    } else {
      found = writer_.field_of(found, step.variant, step.field);
    }
  }
  return found;
}

std::vector<Ref> Places::refs(std::span<const ir::Place> places) {
  std::vector<Ref> found;
  found.reserve(places.size());
  for (const ir::Place& place : places) {
    found.push_back(ref(place));
  }
  return found;
}

bool Places::is_literal(const ir::Place& place) const {
  return function_.slots[place.slot].storage == Storage::number;
}

Value Places::number(const ir::Place& place) {
  return is_literal(place) ? literal(function_.slots[place.slot]) : writer_.read(ref(place))[0];
}

TypeKind Places::kind(const ir::Place& place) const {
  return unit_[unit_.type_of(function_, place)].kind;
}

void Places::set(const ir::Place& place, Value value) {
  writer_.write(ref(place), {value});
}

void Places::copy(const Ref& to, const ir::Place& from) {
  if (writer_.layout(to).size == 0 || kind(from) == TypeKind::never) {
    return;
  }
  if (is_literal(from)) {
    writer_.write(to, {number(from)});
  } else {
    writer_.copy(to, ref(from));
  }
}

void Places::point(ir::SlotId slot, Value address) {
  writer_.store(address, slots_[slot.index]);
}

Value Places::table_of(ir::SlotId id) const {
  const ir::Slot& slot = function_.slots[id];
  return slot.storage == Storage::constant ? constants_[slot.value].table : nullptr;
}

}  // namespace apsis::codegen
