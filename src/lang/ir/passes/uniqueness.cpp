#include <map>

#include "lang/ir/passes/passes.h"
#include "lang/ir/passes/sharing.h"

namespace apsis::lang::ir {
namespace {

/// How many instructions to look back over before keeping a check, so that time stays linear.
constexpr int max_looked_back = 600;

/// The most instructions in a loop that gets a second form.
constexpr size_t max_loop_size = 500;

/// An array that a `make_unique` names.
struct Array {
  Place place;
  Path path;
  TypeId type;
};

struct Loop {
  uint32_t head;
  std::set<uint32_t> blocks;
};

class Checks {
 public:
  Checks(const Unit& unit, Sharing& sharing, Function& function)
      : unit_(unit),
        sharing_(sharing),
        function_(function),
        paths_(function),
        predecessors_(predecessors_of(function)) {}

  void run() {
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
      std::vector<Instruction>& instructions = function_.blocks[block].instructions;
      for (auto index = static_cast<uint32_t>(instructions.size()); index-- > 0;) {
        budget_ = max_looked_back;
        if (instructions[index].op == Op::make_unique &&
            is_known(array_at(instructions[index].target), {block, index})) {
          instructions.erase(instructions.begin() + index);
        }
      }
    }
    for (const Loop& loop : find_loops()) {
      split(loop);
    }
    tidy(function_);
  }

 private:
  enum class Answer : uint8_t { no, yes, as_before };

  Array array_at(const Place& place) const {
    return {place, paths_.of(place), unit_.type_of(function_, place)};
  }

  /// Whether the array's place may come to mean another.
  bool moves(const Instruction& instruction, const Array& array) const {
    bool found = defined_by(function_, instruction) == array.place.slot;
    if (has_index(array.place.steps)) {
      each_write(unit_, function_, instruction, [&](const Place& written) {
        found = found || std::ranges::count(array.place.steps, paths_.root_of(written.slot),
                                            &Step::index) > 0;
      });
    }
    return found;
  }

  bool disturbs(const Instruction& instruction, const Array& array) const {
    bool found = moves(instruction, array);
    each_disturbance(unit_, instruction, [&](const Place& place, FunctionId callee) {
      if (found || paths_.root_of(place.slot) != array.path.root) {
        return;
      }
      const Path path = paths_.of(place);
      const bool is_within = array.path.is_exact && path.steps.size() > array.path.steps.size();
      found = !is_within && may_overlap(path, array.path) &&
              sharing_.arrays_in(unit_.type_of(function_, place)).contains(array.type) &&
              (!callee || sharing_.disturbed_by(callee).contains(array.type));
    });
    return found;
  }

  static bool makes_unique(const Instruction& instruction, const Array& array) {
    return (instruction.op == Op::make_unique || instruction.op == Op::reserve ||
            instruction.op == Op::make) &&
           instruction.target == array.place;
  }

  /// Whether every way to an instruction makes the array unique and then leaves it so.
  bool is_known(const Array& array, Position position) {
    std::vector<Position> waiting{position};
    std::set<uint32_t> seen;
    while (!waiting.empty()) {
      const uint32_t block = waiting.back().block;
      const Answer answer = look_back(array, waiting.back());
      waiting.pop_back();
      if (answer == Answer::no || (answer == Answer::as_before && block == 0)) {
        return false;
      }
      for (const uint32_t before : predecessors_[block]) {
        if (answer == Answer::as_before && seen.insert(before).second) {
          waiting.push_back(end_of(function_, before));
        }
      }
    }
    return true;
  }

  /// As far as the start of the block.
  Answer look_back(const Array& array, Position position) {
    while (position.index > 0 && --budget_ > 0) {
      --position.index;
      const Instruction& instruction = at(function_, position);
      if (makes_unique(instruction, array)) {
        return Answer::yes;
      }
      // A copy that is not a move has a `retain` of its source before it.
      if (is_copy(instruction, Transfer::value) && instruction.target == array.place) {
        return is_known(array_at(instruction.operands[0]), position) ? Answer::yes : Answer::no;
      }
      if (disturbs(instruction, array)) {
        return Answer::no;
      }
    }
    return budget_ > 0 ? Answer::as_before : Answer::no;
  }

  /// Those that are small enough, each before those within it.
  std::vector<Loop> find_loops() const {
    std::vector<Loop> loops;
    for (uint32_t head = 0; head < predecessors_.size(); ++head) {
      std::vector<uint32_t> waiting;
      std::ranges::copy_if(predecessors_[head], std::back_inserter(waiting),
                           [&](uint32_t before) { return before >= head; });
      if (waiting.empty()) {
        continue;
      }
      Loop loop{head, {head}};
      size_t size = function_.blocks[head].instructions.size();
      while (!waiting.empty() && size <= max_loop_size) {
        const uint32_t block = waiting.back();
        waiting.pop_back();
        if (loop.blocks.insert(block).second) {
          size += function_.blocks[block].instructions.size();
          waiting.insert(waiting.end(), predecessors_[block].begin(), predecessors_[block].end());
        }
      }
      if (size <= max_loop_size) {
        loops.push_back(std::move(loop));
      }
    }
    return loops;
  }

  /// Whether it can be looked at before the loop: a test of its indices shows that it is there.
  bool can_be_tested(const Place& place) const {
    Place part{place.slot};
    for (const Step& step : place.steps) {
      if (unit_[unit_.type_of(function_, part)].is_enum) {
        return false;
      }
      part.steps.push_back(step);
    }
    return true;
  }

  bool is_steady(const Loop& loop, const Array& array) const {
    return std::ranges::none_of(loop.blocks, [&](uint32_t block) {
      return std::ranges::any_of(function_.blocks[block].instructions,
                                 [&](const Instruction& each) { return disturbs(each, array); });
    });
  }

  std::vector<Place> steady_arrays(const Loop& loop) const {
    std::vector<Place> arrays;
    for (const uint32_t block : loop.blocks) {
      for (const Instruction& each : function_.blocks[block].instructions) {
        if (each.op == Op::make_unique && std::ranges::count(arrays, each.target) == 0 &&
            can_be_tested(each.target) && is_steady(loop, array_at(each.target))) {
          arrays.push_back(each.target);
        }
      }
    }
    return arrays;
  }

  /// The head becomes a test, to which the form with the checks comes back after each turn.
  void split(const Loop& loop) {
    const std::vector<Place> arrays = steady_arrays(loop);
    if (arrays.empty()) {
      return;
    }
    std::map<uint32_t, BlockId> checked;
    for (const uint32_t block : loop.blocks) {
      checked[block] = add_block(function_, function_.blocks[block]);
    }
    const BlockId fast{static_cast<uint32_t>(function_.blocks.size())};
    for (const uint32_t index : loop.blocks) {
      Block& block = function_.blocks[index];
      std::erase_if(block.instructions, [&](const Instruction& each) {
        return each.op == Op::make_unique && std::ranges::count(arrays, each.target) > 0;
      });
      for (size_t edge = 0; edge < block.next.size(); ++edge) {
        if (const uint32_t next = block.next[edge].index; next == loop.head) {
          block.next[edge] = fast;
        } else if (loop.blocks.contains(next)) {
          function_.blocks[checked[index].index].next[edge] = checked[next];
        }
      }
    }
    site_ = function_.blocks[loop.head].instructions.back().site;
    add_block(function_, std::exchange(function_.blocks[loop.head], {}));

    current_ = {loop.head};
    for (const Place& array : arrays) {
      test(array, checked[loop.head]);
    }
    function_.blocks[current_.index] = {{{Op::jump, site_}}, {fast}};
  }

  void test(const Place& array, BlockId otherwise) {
    Place part{array.slot};
    for (const Step& step : array.steps) {
      if (step.index) {
        // An item of a shared array is shared too, whatever its own count.
        require(compute(Op::is_unique, bool_type, {part}), otherwise);
        const Place zero{function_.slots.add({int_type, Storage::number})};
        require(compute(Op::operation, bool_type, {{step.index}, zero}, Operation::greater_equal),
                otherwise);
        const Place length = compute(Op::length, int_type, {part});
        require(compute(Op::operation, bool_type, {{step.index}, length}, Operation::less),
                otherwise);
      }
      part.steps.push_back(step);
    }
    require(compute(Op::is_unique, bool_type, {array}), otherwise);
  }

  Place compute(Op op, TypeId type, std::vector<Place> operands, Operation operation = {}) {
    const Place target{function_.slots.add({type})};
    function_.blocks[current_.index].instructions.push_back(
        {op, site_, target, std::move(operands), static_cast<uint32_t>(operation)});
    return target;
  }

  void require(const Place& condition, BlockId otherwise) {
    const BlockId next = add_block(function_, {});
    Block& block = function_.blocks[std::exchange(current_, next).index];
    block.instructions.push_back({Op::branch, site_, {}, {condition}});
    block.next = {next, otherwise};
  }

  const Unit& unit_;
  Sharing& sharing_;
  Function& function_;
  Paths paths_;
  Edges predecessors_;

  int budget_ = 0;
  BlockId current_;
  SiteId site_;
};

}  // namespace

void drop_unique_checks(const Unit& unit, Sharing& sharing, Function& function) {
  Checks(unit, sharing, function).run();
}

}  // namespace apsis::lang::ir
