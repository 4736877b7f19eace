#include "lang/ir/passes/views.h"

#include <optional>

namespace apsis::lang::ir {
namespace {

/// The most slots that become views together.
constexpr size_t max_members = 16;

/// Slots that get their values from each other, and otherwise from within one place.
struct Web {
  std::vector<SlotId> members;
  std::optional<Path> source;

  /// A text or a constant, which may be a source besides.
  SlotId immortal;

  /// Whether a source lies in an array. If none does, moving them may be better.
  bool reads_items = false;
};

class Views {
 public:
  Views(const Unit& unit, Function& function, Stability& stability)
      : unit_(unit),
        function_(function),
        stability_(stability),
        sources_(function.slots.size()),
        uses_(function.slots.size()) {
    for (uint32_t index = 0; index < function.slots.size(); ++index) {
      const Slot& slot = function.slots[{index}];
      may_be_view_.push_back(index >= function.parameters.size() &&
                             slot.storage == Storage::local && unit[slot.type].is_counted &&
                             !stability.usage[index].is_changed &&
                             stability.paths.root_of({index}).index == index);
      std::ranges::copy(stability.deep_uses({index}),
                        std::back_inserter(uses_[stability.paths.root_of({index}).index]));
    }
    for (const Block& block : function.blocks) {
      std::ranges::for_each(block.instructions, [&](const Instruction& each) { note(each); });
    }
  }

  void run() {
    for (uint32_t index = 0; index < function_.slots.size(); ++index) {
      Web web{{{index}}};
      if (may_be_view_[index] && stability_.usage[index].definitions > 1 && gather(web) &&
          holds(web)) {
        for (const SlotId member : web.members) {
          function_.slots[member].owner = web.source ? web.source->root : web.immortal;
          may_be_view_[member.index] = false;
          sources_[member.index] = {web.source.value_or(Path{web.immortal})};
        }
      }
    }
  }

 private:
  void note(const Instruction& instruction) {
    const SlotId slot = defined_by(function_, instruction);
    if (!slot || !may_be_view_[slot.index]) {
      return;
    }
    bool only_copies =
        is_copy(instruction, Transfer::value) ||
        (instruction.op == Op::make && unit_[function_.slots[slot].type].kind != TypeKind::array);
    for (const Place& operand : instruction.operands) {
      if (only_copies && unit_[unit_.type_of(function_, operand)].is_counted) {
        const Path& source = sources_[slot.index].emplace_back(stability_.paths.of(operand));
        only_copies = !is_new_value(source);
      }
    }
    may_be_view_[slot.index] = only_copies;
  }

  /// Whether it is a temporary that is there to be moved.
  bool is_new_value(const Path& path) const {
    const Slot& root = function_.slots[path.root];
    return path.is_direct() && root.storage == Storage::local && root.name.empty() &&
           path.root.index >= function_.parameters.size() && !may_be_view_[path.root.index];
  }

  bool gather(Web& web) const {
    for (size_t next = 0; next < web.members.size(); ++next) {
      for (const Path& source : sources_[web.members[next].index]) {
        web.reads_items = web.reads_items || !source.is_direct();
        if (!add_source(web, source)) {
          return false;
        }
      }
    }
    return web.source ? web.reads_items : bool{web.immortal};
  }

  bool add_source(Web& web, const Path& source) const {
    const Slot& root = function_.slots[source.root];
    if (root.owner) {
      return add_source(web, sources_[source.root.index][0]);
    }
    if (root.storage == Storage::text || root.storage == Storage::constant) {
      web.immortal = source.root;
    } else if (may_be_view_[source.root.index]) {
      if (std::ranges::count(web.members, source.root) == 0) {
        web.members.push_back(source.root);
      }
    } else if (!web.source) {
      web.source = source;
    } else if (web.source->root == source.root) {
      widen(*web.source, source);
    } else {
      return false;
    }
    return web.members.size() <= max_members;
  }

  bool holds(const Web& web) {
    return !web.source || std::ranges::all_of(web.members, [&](SlotId member) {
      const std::vector<Position>& uses = uses_[member.index];
      return stability_.has_value_at(web.source->root, uses) &&
             stability_.holds(member, uses, *web.source, false);
    });
  }

  const Unit& unit_;
  Function& function_;
  Stability& stability_;

  std::vector<bool> may_be_view_;

  /// For each slot, the counted values that it is made from, and the uses of it and its borrows.
  std::vector<std::vector<Path>> sources_;
  std::vector<std::vector<Position>> uses_;
};

}  // namespace

void find_views(const Unit& unit, Function& function, Stability& stability) {
  Views(unit, function, stability).run();
}

}  // namespace apsis::lang::ir
