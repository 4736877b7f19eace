// Villagers follow recursive behaviour trees, which are grown afresh for each generation.

#include <algorithm>
#include <iostream>
#include <memory>
#include <vector>

#include "common.h"

namespace {

constexpr int need_count = 6;

struct Villager {
  std::vector<int> needs = std::vector(need_count, 50);
  int deeds = 0;
};

struct Node {
  virtual ~Node() = default;
  virtual bool tick(Villager& villager) const = 0;
};

using Tree = std::unique_ptr<Node>;

struct Sequence : Node {
  explicit Sequence(std::vector<Tree> trees) : children(std::move(trees)) {}
  bool tick(Villager& villager) const override {
    return std::ranges::all_of(children, [&](const Tree& child) { return child->tick(villager); });
  }
  std::vector<Tree> children;
};

struct Selector : Node {
  explicit Selector(std::vector<Tree> trees) : children(std::move(trees)) {}
  bool tick(Villager& villager) const override {
    return std::ranges::any_of(children, [&](const Tree& child) { return child->tick(villager); });
  }
  std::vector<Tree> children;
};

struct Invert : Node {
  explicit Invert(Tree tree) : child(std::move(tree)) {}
  bool tick(Villager& villager) const override { return !child->tick(villager); }
  Tree child;
};

struct Above : Node {
  explicit Above(Dice& dice) : need(dice.below(need_count)), level(dice.below(100)) {}
  bool tick(Villager& villager) const override { return villager.needs[need] > level; }
  int need;
  int level;
};

struct Spend : Node {
  explicit Spend(Dice& dice)
      : need(dice.below(need_count)), gain(dice.below(need_count)), amount(1 + dice.below(9)) {}
  bool tick(Villager& villager) const override {
    if (villager.needs[need] < amount) {
      return false;
    }
    villager.needs[need] -= amount;
    villager.needs[gain] += amount;
    ++villager.deeds;
    return true;
  }
  int need;
  int gain;
  int amount;
};

Tree grow(int depth, Dice& dice) {
  const int kind = depth == 0 ? 5 + dice.below(2) : dice.below(7);
  if (kind == 6) {
    return std::make_unique<Spend>(dice);
  }
  if (kind == 5) {
    return std::make_unique<Above>(dice);
  }
  if (kind == 4) {
    return std::make_unique<Invert>(grow(depth - 1, dice));
  }
  std::vector<Tree> children(2 + dice.below(3));
  for (Tree& child : children) {
    child = grow(depth - 1, dice);
  }
  if (kind < 2) {
    return std::make_unique<Sequence>(std::move(children));
  }
  return std::make_unique<Selector>(std::move(children));
}

}  // namespace

int main() {
  Dice dice;
  std::vector<Villager> villagers(100);
  int64_t checksum = 0;
  for (int generation = 0; generation < 8'000; ++generation) {
    const Tree tree = grow(7, dice);
    for (Villager& villager : villagers) {
      const int need = dice.below(need_count);
      villager.needs[need] = dice.below(100);
      for (int turn = 0; turn < 10; ++turn) {
        if (tree->tick(villager)) {
          ++checksum;
        }
      }
    }
  }
  for (const Villager& villager : villagers) {
    checksum = fold_in(checksum, villager.deeds);
  }
  std::cout << checksum << '\n';
}
