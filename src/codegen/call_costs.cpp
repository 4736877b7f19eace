#include "codegen/call_costs.h"

#include <algorithm>

#include "runtime/manifest.h"

namespace apsis::codegen {
namespace {

/// Finds how many bytes of variables a call takes, down to the next call that is counted.
class StackNeeds {
 public:
  StackNeeds(const ir::Unit& unit, const Layouts& layouts)
      : unit_(unit), layouts_(layouts), known_(unit.functions.size()) {}

  uint64_t of(ir::FunctionId id) {
    std::optional<uint64_t>& known = known_[id.index];
    if (known) {
      return *known;
    }
    known = 0;
    uint64_t callees = 0;
    for (const ir::Block& block : unit_[id].blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        if (instruction.op == ir::Op::call) {
          callees = std::max(callees, of_uncounted({instruction.id}));
        } else if (instruction.op == ir::Op::call_value) {
          callees = std::max(callees, of_any_closure());
        }
      }
    }
    uint64_t own = 0;
    for (const ir::Slot& slot : unit_[id].slots) {
      own += slot.storage == ir::Storage::local ? layouts_[slot.type].size : sizeof(uint64_t);
    }
    return known.emplace(own + callees);
  }

 private:
  uint64_t of_uncounted(ir::FunctionId id) { return unit_[id].counts_depth ? 0 : of(id); }

  uint64_t of_any_closure() {
    if (!std::exchange(has_seen_closures_, true)) {
      for (const ir::Closure& closure : unit_.closures) {
        closures_ = std::max(closures_, of_uncounted(closure.function));
      }
    }
    return closures_;
  }

  const ir::Unit& unit_;
  const Layouts& layouts_;
  std::vector<std::optional<uint64_t>> known_;
  bool has_seen_closures_ = false;
  uint64_t closures_ = 0;
};

}  // namespace

std::vector<uint64_t> call_costs(const ir::Unit& unit, const Layouts& layouts) {
  StackNeeds needs(unit, layouts);
  std::vector<uint64_t> costs(unit.functions.size());
  for (uint32_t index = 0; index < costs.size(); ++index) {
    if (unit.functions[index].counts_depth) {
      costs[index] = 1 + needs.of({index}) / runtime::bytes_per_call;
    }
  }
  return costs;
}

}  // namespace apsis::codegen
