#include "lang/ir/passes/access.h"
#include "lang/ir/passes/passes.h"

namespace apsis::lang::ir {
namespace {

// In instructions. Larger sizes save more counting and take longer to compile.
constexpr size_t max_size = 48;
constexpr size_t max_size_if_marked = 400;
constexpr size_t max_growth = 8000;

/// So small that the call is no smaller.
constexpr size_t trivial_size = 4;

/// Of calls inlined within inlined calls. Each is a frame that a stack trace must be able to show.
constexpr int max_depth = 12;

int depth_of(const Unit& unit, const Function& function) {
  int most = 0;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      int depth = 0;
      for (SiteId site = instruction.site; site; site = unit.sites[site].caller) {
        most = std::max(most, ++depth);
      }
    }
  }
  return most;
}

size_t size_of(const Function& function) {
  size_t size = 0;
  for (const Block& block : function.blocks) {
    size += block.instructions.size();
  }
  return size;
}

/// Writes out one call.
class Inliner {
 public:
  Inliner(Unit& unit, Function& caller, const Instruction& call)
      : unit_(unit), caller_(caller), callee_(unit[FunctionId{call.id}]), call_(call) {}

  /// Ends the block `from`, and gives the empty one that follows the call.
  BlockId run(BlockId from) {
    for (uint32_t slot = 0; slot < callee_.slots.size(); ++slot) {
      places_.push_back(slot < callee_.parameters.size() ? pass(slot, from) : add_slot(slot));
    }
    const auto first = static_cast<uint32_t>(caller_.blocks.size());
    const BlockId after{static_cast<uint32_t>(first + callee_.blocks.size())};
    caller_.blocks[from.index].instructions.push_back({Op::jump, call_.site});
    caller_.blocks[from.index].next = {{first}};
    for (Block block : callee_.blocks) {
      for (Instruction& instruction : block.instructions) {
        translate(instruction);
      }
      for (BlockId& next : block.next) {
        next.index += first;
      }
      if (block.instructions.back().op == Op::give) {
        give(block, after);
      }
      add_block(caller_, std::move(block));
    }
    return add_block(caller_, {});
  }

 private:
  Place add_slot(uint32_t index) {
    Slot slot = callee_.slots[{index}];
    slot.name = {};
    slot.site = {};
    return {caller_.slots.add(slot)};
  }

  Place pass(uint32_t index, BlockId from) {
    const Place& argument = call_.operands[index];
    const bool is_lent = callee_.parameters[index] == Passing::lent;
    // Nothing changes an argument during its call, but an index must be a whole slot.
    const bool may_be_index = callee_.slots[{index}].type == int_type && !is_lent;
    if (!has_index(argument.steps) && !may_be_index) {
      return argument;
    }
    const Place own = add_slot(index);
    caller_.blocks[from.index].instructions.push_back(
        {is_lent ? Op::address : Op::copy, call_.site, own, {argument}});
    return own;
  }

  SiteId translate(SiteId id) {
    if (!id) {
      return call_.site;
    }
    if (const auto found = sites_.find(id); found != sites_.end()) {
      return found->second;
    }
    Site site = unit_.sites[id];
    site.caller = translate(site.caller);
    return sites_[id] = unit_.sites.add(site);
  }

  void translate(Place& place) const {
    for (Step& step : place.steps) {
      step.index = step.index ? places_[step.index.index].slot : step.index;
    }
    rebase(place, places_[place.slot.index]);
  }

  void translate(Instruction& instruction) {
    instruction.site = translate(instruction.site);
    if (instruction.target.slot) {
      translate(instruction.target);
    }
    for (Place& operand : instruction.operands) {
      translate(operand);
    }
  }

  void give(Block& block, BlockId after) const {
    Instruction& last = block.instructions.back();
    if (call_.target.slot) {
      last.op = callee_.yields_place ? Op::address : Op::copy;
      last.target = call_.target;
    } else {
      block.instructions.pop_back();
    }
    block.instructions.push_back({Op::jump, call_.site});
    block.next = {after};
  }

  Unit& unit_;
  Function& caller_;
  const Function& callee_;
  const Instruction& call_;
  std::vector<Place> places_;
  std::unordered_map<SiteId, SiteId> sites_;
};

}  // namespace

bool is_worth_inlining(const Unit& unit, const Function& function) {
  if (function.linkage != Linkage::script || function.is_cold ||
      unit[function.result].kind == TypeKind::never) {
    return false;
  }
  // The rest are left to the code generator, which knows what its instructions cost.
  bool counts = function.yields_place || unit[function.result].is_counted;
  for (uint32_t slot = 0; slot < function.parameters.size(); ++slot) {
    const Type& type = unit[function.slots[{slot}].type];
    counts = counts || (function.parameters[slot] == Passing::lent && type.is_counted &&
                        type.kind != TypeKind::string);
  }
  const size_t most = function.is_inline ? max_size_if_marked : max_size;
  return size_of(function) <= (counts ? most : trivial_size) &&
         depth_of(unit, function) < max_depth;
}

void inline_calls(Unit& unit, Function& function, const std::vector<bool>& is_inlined) {
  size_t growth = 0;
  const auto count = static_cast<uint32_t>(function.blocks.size());
  for (uint32_t index = 0; index < count; ++index) {
    Block block = std::exchange(function.blocks[index], {});
    BlockId current{index};
    for (Instruction& instruction : block.instructions) {
      if (instruction.op == Op::call && is_inlined[instruction.id]) {
        const size_t size = size_of(unit[FunctionId{instruction.id}]);
        if (size <= trivial_size || growth < max_growth) {
          growth += size;
          current = Inliner(unit, function, instruction).run(current);
          continue;
        }
      }
      function.blocks[current.index].instructions.push_back(std::move(instruction));
    }
    function.blocks[current.index].next = std::move(block.next);
  }
  tidy(function);
}

}  // namespace apsis::lang::ir
