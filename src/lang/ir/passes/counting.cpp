#include "lang/ir/passes/lifetimes.h"
#include "lang/ir/passes/passes.h"

namespace apsis::lang::ir {
namespace {

bool never_ends(const Block& block) {
  const Op last = block.instructions.back().op;
  return last == Op::trap || last == Op::unreachable;
}

/// Writes new blocks while the analysis still looks at the old.
class Counting {
 public:
  Counting(const Unit& unit, Function& function)
      : unit_(unit), function_(function), lifetimes_(unit, function) {}

  void run() {
    blocks_.resize(function_.blocks.size());
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
      rewrite_block(block);
    }
    function_.blocks = std::move(blocks_);
    tidy(function_);
  }

 private:
  /// What happens at one instruction to the values that the function owns.
  struct Ends {
    /// Those that it is the last to need.
    std::vector<SlotId> dying;

    /// What it defines, if nothing needs that.
    SlotId unused;
  };

  void rewrite_block(uint32_t index) {
    const Block& block = function_.blocks[index];
    site_ = block.instructions.back().site;
    for (const BlockId next : block.next) {
      const BlockId edge = release_on_the_way(block, next);
      blocks_[index].next.push_back(edge);
    }
    for (uint32_t slot = 0; index == 0 && slot < function_.parameters.size(); ++slot) {
      if (lifetimes_.is_owned({slot}) && !lifetimes_.counts().is_live_into({0}, {slot})) {
        release_all({{slot}});
      }
    }
    std::vector<Ends> ends = find_ends(block);
    for (uint32_t each = 0; each < ends.size(); ++each) {
      rewrite({index, each}, ends[each]);
    }
    blocks_[index].instructions = std::exchange(written_, {});
  }

  std::vector<Ends> find_ends(const Block& block) const {
    std::unordered_map<SlotId, bool> changes;
    const auto is_live = [&](SlotId slot) -> bool& {
      const bool after_block = std::ranges::any_of(
          block.next, [&](BlockId next) { return lifetimes_.counts().is_live_into(next, slot); });
      return changes.try_emplace(slot, after_block).first->second;
    };
    std::vector<Ends> ends(block.instructions.size());
    for (size_t index = ends.size(); index-- > 0;) {
      const Instruction& instruction = block.instructions[index];
      const SlotId defined = defined_by(function_, instruction);
      if (lifetimes_.is_owned(defined) && !std::exchange(is_live(defined), false)) {
        ends[index].unused = defined;
      }
      for (const SlotId slot : lifetimes_.used_by(instruction)) {
        if (!std::exchange(is_live(slot), true)) {
          ends[index].dying.push_back(slot);
        }
      }
    }
    return ends;
  }

  /// Releases what only the branch itself or its other way needs. Gives where to go first.
  BlockId release_on_the_way(const Block& block, BlockId next) {
    if (block.next.size() < 2 || never_ends(function_.blocks[next.index])) {
      return next;
    }
    std::vector<SlotId> dying =
        lifetimes_.counts().live_only_into(block.next[block.next[0] == next ? 1 : 0], next);
    for (const SlotId tested : lifetimes_.used_by(block.instructions.back())) {
      if (!lifetimes_.counts().is_live_into(next, tested) &&
          std::ranges::count(dying, tested) == 0) {
        dying.push_back(tested);
      }
    }
    if (dying.empty()) {
      return next;
    }
    release_all(dying);
    emit(Op::jump, {}, {});
    blocks_.push_back({std::exchange(written_, {}), {next}});
    return {static_cast<uint32_t>(blocks_.size() - 1)};
  }

  void rewrite(Position position, Ends& ends) {
    Instruction instruction = at(function_, position);
    site_ = instruction.site;
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
      if (passing_of(unit_, function_, instruction, index) == Passing::owned &&
          is_counted(instruction.operands[index])) {
        instruction.operands[index] = own(position, index, ends);
      }
    }
    if (is_copy(instruction, Transfer::value) && is_counted(instruction.target) &&
        !function_.slots[instruction.target.slot].owner) {
      const SlotId defined = defined_by(function_, instruction);
      if (!defined || std::erase(ends.dying, defined) > 0) {
        // The new value may lie within the old.
        instruction.operands[0] = set_aside(instruction.operands[0]);
        emit(Op::release, {}, {instruction.target});
      }
    } else if (instruction.op == Op::give && !ends.dying.empty()) {
      instruction.operands[0] = set_aside(instruction.operands[0]);
      release_all(std::exchange(ends.dying, {}));
    }
    const bool is_last = position.index + 1 == function_.blocks[position.block].instructions.size();
    written_.push_back(std::move(instruction));
    if (!is_last) {
      release_all(ends.dying);
      if (ends.unused) {
        release_all({ends.unused});
      }
    }
  }

  /// A place with an operand's bits and a count of its own.
  Place own(Position position, size_t operand, Ends& ends) {
    const Instruction& instruction = at(function_, position);
    const Place& place = instruction.operands[operand];
    const Path path = lifetimes_.paths.of(place);
    const bool is_owned = lifetimes_.is_owned(path.root);
    const bool may_change = is_owned || function_.slots[path.root].storage == Storage::address;
    const Place named = path.named();
    if (may_change && named.slot && is_alone(instruction, operand, path)) {
      const bool is_whole = is_owned && named == Place{path.root};
      if (is_whole && std::erase(ends.dying, path.root) > 0) {
        // A callee may change what it owns, and the slot's own bits may yet be read.
        return instruction.op == Op::call ? set_aside(named) : named;
      }
      if (!is_whole && lifetimes_.is_last_use(path, position)) {
        const Place taken = set_aside(place);
        emit(Op::clear, named, {});
        return taken;
      }
    }
    emit(Op::retain, {}, {place});
    return instruction.op == Op::call ? set_aside(place) : place;
  }

  /// Whether the instruction has no other use for the place.
  bool is_alone(const Instruction& instruction, size_t operand, const Path& path) const {
    // Each of a long list would be held against all the others.
    constexpr size_t max_operands = 64;
    if (instruction.operands.size() > max_operands) {
      return false;
    }
    for (size_t other = 0; other < instruction.operands.size(); ++other) {
      if (other != operand && may_overlap(lifetimes_.paths.of(instruction.operands[other]), path)) {
        return false;
      }
    }
    return !instruction.target.slot || defined_by(function_, instruction) ||
           !may_overlap(lifetimes_.paths.of(instruction.target), path);
  }

  bool is_counted(const Place& place) const {
    return unit_[unit_.type_of(function_, place)].is_counted;
  }

  Place set_aside(const Place& place) {
    const Place bits{function_.slots.add({unit_.type_of(function_, place)})};
    emit(Op::copy, bits, {place});
    return bits;
  }

  void release_all(const std::vector<SlotId>& slots) {
    for (const SlotId slot : slots) {
      emit(Op::release, {}, {{slot}});
    }
  }

  void emit(Op op, Place target, std::vector<Place> operands) {
    written_.push_back({op, site_, std::move(target), std::move(operands)});
  }

  const Unit& unit_;
  Function& function_;
  Lifetimes lifetimes_;

  std::vector<Block> blocks_;
  std::vector<Instruction> written_;
  SiteId site_;
};

}  // namespace

void count_references(const Unit& unit, Function& function) {
  Counting(unit, function).run();
}

}  // namespace apsis::lang::ir
