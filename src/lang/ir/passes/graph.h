#pragma once

#include "lang/ir/unit.h"

namespace apsis::lang::ir {

/// For each node, those that it leads to, or those that lead to it.
using Edges = std::vector<std::vector<uint32_t>>;

/// Nodes that can each reach all the others.
struct Group {
  std::vector<uint32_t> nodes;
  bool is_cycle = false;
};

/// The nodes that the roots can reach. A group comes after all that it leads to.
std::vector<Group> find_groups(const Edges& edges, const std::vector<uint32_t>& roots);

Edges predecessors_of(const Function& function);

/// Drops the blocks that cannot be reached, and puts the rest in order: the only jumps back are
/// those to the head of a loop.
void sort_blocks(Function& function);

/// Also joins blocks that run straight on, and drops the slots that nothing names.
void tidy(Function& function);

BlockId add_block(Function& function, Block block);

}  // namespace apsis::lang::ir
