#include "lang/ir/lower.h"

#include <algorithm>

#include "lang/ir/lowering/body_lowering.h"
#include "lang/ir/passes/passes.h"

namespace apsis::lang::ir {
namespace {

void each_instruction(const Function& function, FunctionRef<void(const Instruction&)> visit) {
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      visit(instruction);
    }
  }
}

/// For each function, those that it calls by name.
Edges direct_calls(const Unit& unit) {
  Edges edges(unit.functions.size());
  for (size_t id = 0; id < edges.size(); ++id) {
    each_instruction(unit.functions[id], [&](const Instruction& instruction) {
      if (instruction.op == Op::call) {
        edges[id].push_back(instruction.id);
      }
    });
  }
  return edges;
}

/// Also those that it makes values of, and those of the constants that it reads.
Edges dependencies(const Unit& unit) {
  Edges edges = direct_calls(unit);
  for (size_t id = 0; id < edges.size(); ++id) {
    each_instruction(unit.functions[id], [&](const Instruction& instruction) {
      if (instruction.op == Op::closure) {
        edges[id].push_back(unit.closures[instruction.id].function.index);
      }
    });
    for (const Slot& slot : unit.functions[id].slots) {
      if (slot.storage == Storage::constant) {
        edges[id].push_back(unit.constants[slot.value].initial.index);
      }
    }
  }
  return edges;
}

/// The functions that are called from outside the unit's code.
std::vector<uint32_t> roots_of(const Unit& unit) {
  std::vector<uint32_t> roots;
  roots.reserve(unit.constants.size() + unit.closures.size() + unit.tests.size() + 1);
  for (const Constant& constant : unit.constants) {
    roots.push_back(constant.initial.index);
  }
  for (const Closure& closure : unit.closures) {
    roots.push_back(closure.function.index);
  }
  for (const Test& test : unit.tests) {
    roots.push_back(test.function.index);
  }
  if (unit.entry) {
    roots.push_back(unit.entry.index);
  }
  return roots;
}

void lower_functions(Program& program, Roots roots, Unit& unit, Diagnostics& diagnostics) {
  Instances instances(program, unit, diagnostics);
  if (roots == Roots::tests) {
    for (const lang::FunctionId test : program.tests) {
      const lang::Function& source = program[test];
      unit.tests.push_back({source.name, source.span, instances.function({test}, source.span)});
    }
  } else if (program.entry) {
    unit.entry = instances.function({program.entry}, program[program.entry].span);
  }
  while (const FunctionId id = instances.next()) {
    BodyLowering(instances, id).run();
    tidy(unit[id]);
  }
}

void sort_constants(Unit& unit, Diagnostics& diagnostics) {
  std::unordered_map<uint32_t, uint32_t> by_function;
  for (uint32_t index = 0; index < unit.constants.size(); ++index) {
    by_function[unit.constants[index].initial.index] = index;
  }
  std::vector<Constant> sorted;
  std::vector<uint64_t> moved(unit.constants.size());
  for (const Group& group : find_groups(dependencies(unit), roots_of(unit))) {
    for (const uint32_t id : group.nodes) {
      if (const auto found = by_function.find(id); found != by_function.end()) {
        moved[found->second] = sorted.size();
        sorted.push_back(unit.constants[found->second]);
        if (group.is_cycle) {
          diagnostics.error(unit.sites[unit.functions[id].site].span,
                            "the constant `{}` depends on itself", sorted.back().name);
        }
      }
    }
  }
  unit.constants = std::move(sorted);
  for (Function& function : unit.functions) {
    for (uint32_t index = 0; index < function.slots.size(); ++index) {
      Slot& slot = function.slots[{index}];
      slot.value = slot.storage == Storage::constant ? moved[slot.value] : slot.value;
    }
  }
}

void inline_and_forward(Unit& unit) {
  std::vector<bool> is_inlined(unit.functions.size());
  for (const Group& group : find_groups(direct_calls(unit), roots_of(unit))) {
    for (const uint32_t id : group.nodes) {
      Function& function = unit.functions[id];
      if (function.linkage == Linkage::script) {
        inline_calls(unit, function, is_inlined);
        forward_copies(unit, function);
        if (skip_known_tests(unit, function)) {
          forward_copies(unit, function);
        }
        count_without_branching(unit, function);
        is_inlined[id] = !group.is_cycle && is_worth_inlining(unit, function);
      }
    }
  }
  for (Function& function : unit.functions) {
    fold_constant_lengths(unit, function);
  }
}

/// Takes the blocks from the functions that nothing calls any more, and gives the rest.
std::vector<Group> keep_called(Unit& unit) {
  std::vector<Group> groups = find_groups(direct_calls(unit), roots_of(unit));
  std::erase_if(groups, [&](const Group& group) {
    return unit.functions[group.nodes[0]].linkage != Linkage::script;
  });
  std::vector<bool> is_called(unit.functions.size());
  for (const Group& group : groups) {
    for (const uint32_t id : group.nodes) {
      is_called[id] = true;
    }
  }
  for (size_t id = 0; id < is_called.size(); ++id) {
    if (!is_called[id]) {
      unit.functions[id].blocks.clear();
    }
  }
  return groups;
}

void settle_ownership(Unit& unit) {
  std::vector<bool> is_value(unit.functions.size());
  for (const Closure& closure : unit.closures) {
    is_value[closure.function.index] = true;
  }
  Sharing sharing(unit);
  for (const Group& group : keep_called(unit)) {
    for (const uint32_t id : group.nodes) {
      borrow_copies(unit, unit.functions[id]);
    }
    // In a cycle, one function's choice bears on another's.
    for (int round = group.is_cycle ? 0 : 1; round < 2; ++round) {
      for (const uint32_t id : group.nodes) {
        if (!is_value[id]) {
          choose_owned_parameters(unit, unit.functions[id]);
        }
      }
    }
    for (const uint32_t id : group.nodes) {
      count_references(unit, unit.functions[id]);
    }
    sharing.add(group);
    for (const uint32_t id : group.nodes) {
      drop_unique_checks(unit, sharing, unit.functions[id]);
    }
  }
}

/// A call of a function value, be it by the runtime, may reach any closure.
void mark_recursion(Unit& unit) {
  Edges edges = direct_calls(unit);
  const auto any_closure = static_cast<uint32_t>(edges.size());
  for (uint32_t id = 0; id < any_closure; ++id) {
    const Function& function = unit.functions[id];
    bool calls_values = function.linkage != Linkage::script &&
                        std::ranges::any_of(function.slots, [&](const Slot& parameter) {
                          return unit[parameter.type].kind == TypeKind::function;
                        });
    each_instruction(function, [&](const Instruction& instruction) {
      calls_values = calls_values || instruction.op == Op::call_value;
    });
    if (calls_values) {
      edges[id].push_back(any_closure);
    }
  }
  edges.emplace_back();
  for (const Closure& closure : unit.closures) {
    edges.back().push_back(closure.function.index);
  }
  for (const Group& group : find_groups(edges, roots_of(unit))) {
    for (const uint32_t id : group.nodes) {
      if (id != any_closure && unit.functions[id].linkage == Linkage::script) {
        unit.functions[id].counts_depth = group.is_cycle;
      }
    }
  }
}

}  // namespace

Unit lower(Program& program, Roots roots, Diagnostics& diagnostics) {
  Unit unit;
  lower_functions(program, roots, unit, diagnostics);
  if (diagnostics.empty()) {
    sort_constants(unit, diagnostics);
    inline_and_forward(unit);
    settle_ownership(unit);
    mark_recursion(unit);
  }
  return unit;
}

}  // namespace apsis::lang::ir
