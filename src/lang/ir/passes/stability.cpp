#include "lang/ir/passes/stability.h"

namespace apsis::lang::ir {
namespace {

/// How many instructions to look at before keeping a copy, so that time stays linear.
constexpr int64_t max_scanned = 4000;

}  // namespace

Stability::Stability(const Unit& unit, const Function& function)
    : usage(find_usage(unit, function)),
      paths(function),
      unit_(unit),
      function_(function),
      predecessors_(predecessors_of(function)) {}

bool Stability::fixes_a_slot(const Instruction& instruction) const {
  const SlotId slot = defined_by(function_, instruction);
  return slot && usage[slot.index].is_fixed();
}

bool Stability::disturbs(const Instruction& instruction, const Question& question) const {
  // These leave each item's value as it is, though perhaps in another buffer.
  const bool keeps_items = instruction.op == Op::make_unique || instruction.op == Op::reserve ||
                           instruction.op == Op::set_length;
  bool found = false;
  each_write(unit_, function_, instruction, [&](const Place& place) {
    if (paths.root_of(place.slot) != question.source.root) {
      return;
    }
    const Path written = paths.of(place);
    const bool is_harmless = keeps_items && !question.in_place && written.is_exact &&
                             written.steps.size() < question.source.steps.size();
    found = found || (!is_harmless && may_overlap(written, question.source));
  });
  return found;
}

bool Stability::scan(Position end, const Question& question, std::vector<Position>& waiting) {
  const bool has_copy = end.block == question.copy.block;
  const auto [place, is_new] =
      scanned_.try_emplace(end.block, has_copy ? question.copy.index + 1 : 0);
  for (uint32_t& index = place->second; index < end.index; ++index) {
    if (--budget_ < 0 || disturbs(at(function_, {end.block, index}), question)) {
      return false;
    }
  }
  if (is_new && !has_copy) {
    for (const uint32_t block : predecessors_[end.block]) {
      waiting.push_back(end_of(function_, block));
    }
  }
  return true;
}

bool Stability::holds(Position copy, bool in_place) {
  const Instruction& instruction = at(function_, copy);
  const Question question{copy, paths.of(instruction.operands[0]), in_place};
  if (usage[question.source.root.index].is_fixed()) {
    return true;
  }
  std::vector<Position> waiting = usage[instruction.target.slot.index].uses;
  for (const Position use : waiting) {
    // Only a copy has read all that it needs before it starts to write.
    const Instruction& user = at(function_, use);
    if (!is_copy(user, Transfer::value) && disturbs(user, question)) {
      return false;
    }
  }
  scanned_ = decltype(scanned_)();
  budget_ = max_scanned;
  while (!waiting.empty()) {
    const Position end = waiting.back();
    waiting.pop_back();
    if (!scan(end, question, waiting)) {
      return false;
    }
  }
  return true;
}

}  // namespace apsis::lang::ir
