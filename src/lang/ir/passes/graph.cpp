#include "lang/ir/passes/graph.h"

#include <map>

#include "lang/ir/passes/access.h"

namespace apsis::lang::ir {
namespace {

struct Frame {
  uint32_t node;
  uint32_t edge = 0;
};

/// Tarjan's algorithm, with a stack of its own because chains of calls may be long.
class GroupFinder {
 public:
  explicit GroupFinder(const Edges& edges)
      : edges_(edges), order_(edges.size(), no_index), lowest_(edges.size()) {}

  void search(uint32_t root) {
    if (order_[root] == no_index) {
      open(root);
    }
    while (!frames_.empty()) {
      const auto [node, edge] = frames_.back();
      if (edge == edges_[node].size()) {
        close(node);
      } else if (const uint32_t next = edges_[node][edge]; order_[next] == no_index) {
        open(next);
      } else {
        lowest_[node] = std::min(lowest_[node], lowest_[next]);
        ++frames_.back().edge;
      }
    }
  }

  std::vector<Group> groups;

 private:
  void open(uint32_t node) {
    order_[node] = lowest_[node] = count_++;
    frames_.push_back({node});
    open_.push_back(node);
  }

  void close(uint32_t node) {
    frames_.pop_back();
    if (lowest_[node] != order_[node]) {
      return;
    }
    Group& group = groups.emplace_back();
    while (lowest_[node] != no_index) {
      group.nodes.push_back(open_.back());
      lowest_[open_.back()] = no_index;
      open_.pop_back();
    }
    group.is_cycle = group.nodes.size() > 1 || std::ranges::count(edges_[node], node) > 0;
  }

  const Edges& edges_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> lowest_;
  std::vector<Frame> frames_;
  std::vector<uint32_t> open_;
  uint32_t count_ = 0;
};

bool only_jumps(const Block& block) {
  return block.instructions.size() == 1 && block.instructions[0].op == Op::jump;
}

void skip_empty_blocks(Function& function) {
  // An empty loop has no end to skip to.
  constexpr int max_skips = 16;
  for (Block& block : function.blocks) {
    if (!block.next.empty() && block.instructions.back().op == Op::branch) {
      const Slot& condition = function.slots[block.instructions.back().operands[0].slot];
      if (condition.storage == Storage::number) {
        block.instructions.back() = {Op::jump, block.instructions.back().site};
        block.next = {block.next[condition.value != 0 ? 0 : 1]};
      }
    }
    for (BlockId& next : block.next) {
      for (int skips = 0; skips < max_skips && only_jumps(function.blocks[next.index]); ++skips) {
        next = function.blocks[next.index].next[0];
      }
    }
  }
}

void join_blocks(Function& function) {
  const Edges predecessors = predecessors_of(function);
  for (Block& block : function.blocks) {
    while (block.next.size() == 1 && predecessors[block.next[0].index].size() == 1) {
      Block after = std::exchange(function.blocks[block.next[0].index], {});
      block.instructions.pop_back();
      std::ranges::move(after.instructions, std::back_inserter(block.instructions));
      block.next = std::move(after.next);
    }
  }
}

/// Equal literals come to share a slot, so that equal places look equal.
void renumber_slots(Function& function) {
  Table<SlotId, Slot> slots;
  std::vector<SlotId> moved(function.slots.size());
  std::map<std::tuple<Storage, TypeId, uint64_t>, SlotId> literals;
  for (uint32_t slot = 0; slot < function.parameters.size(); ++slot) {
    moved[slot] = slots.add(function.slots[{slot}]);
  }
  const auto renumber = [&](SlotId& id) {
    SlotId& now = moved[id.index];
    const Slot& slot = function.slots[id];
    if (!now && (slot.storage == Storage::local || slot.storage == Storage::address)) {
      now = slots.add(slot);
    } else if (!now) {
      SlotId& shared = literals[{slot.storage, slot.type, slot.value}];
      shared = shared ? shared : slots.add(slot);
      now = shared;
    }
    id = now;
  };
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      each_slot(instruction, renumber);
    }
  }
  for (uint32_t slot = 0; slot < slots.size(); ++slot) {
    SlotId& owner = slots[{slot}].owner;
    owner = owner ? moved[owner.index] : owner;
  }
  function.slots = std::move(slots);
}

}  // namespace

std::vector<Group> find_groups(const Edges& edges, const std::vector<uint32_t>& roots) {
  GroupFinder finder(edges);
  for (const uint32_t root : roots) {
    finder.search(root);
  }
  return std::move(finder.groups);
}

Edges predecessors_of(const Function& function) {
  Edges edges(function.blocks.size());
  for (uint32_t block = 0; block < edges.size(); ++block) {
    for (const BlockId next : function.blocks[block].next) {
      edges[next.index].push_back(block);
    }
  }
  return edges;
}

void sort_blocks(Function& function) {
  std::vector<uint32_t> finished;
  std::vector<uint32_t> moved(function.blocks.size(), no_index);
  std::vector<Frame> frames{{0}};
  while (!frames.empty()) {
    const std::vector<BlockId>& next = function.blocks[frames.back().node].next;
    if (frames.back().edge == next.size()) {
      finished.push_back(frames.back().node);
      frames.pop_back();
    } else if (const uint32_t to = next[next.size() - ++frames.back().edge].index;
               moved[to] == no_index) {
      moved[to] = 0;
      frames.push_back({to});
    }
  }
  std::ranges::reverse(finished);
  std::vector<Block> blocks;
  for (const uint32_t block : finished) {
    moved[block] = blocks.size();
    blocks.push_back(std::move(function.blocks[block]));
  }
  for (Block& block : blocks) {
    for (BlockId& next : block.next) {
      next.index = moved[next.index];
    }
  }
  function.blocks = std::move(blocks);
}

void tidy(Function& function) {
  skip_empty_blocks(function);
  sort_blocks(function);
  join_blocks(function);
  sort_blocks(function);
  renumber_slots(function);
}

BlockId add_block(Function& function, Block block) {
  function.blocks.push_back(std::move(block));
  return {static_cast<uint32_t>(function.blocks.size() - 1)};
}

}  // namespace apsis::lang::ir
