// Towers pick their targets with filter, map and sort, each by a rule that is held as a closure.

#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <vector>

#include "common.h"

namespace {

struct Creep {
  int id;
  int x;
  int y;
  int health;
  int speed;
};

using Rule = std::function<int(const Creep&)>;

struct Tower {
  int x;
  int y;
  int range;
  Rule urgency;
};

struct Target {
  int id;
  int urgency;
};

int squared_distance(const Creep& creep, int x, int y) {
  return (creep.x - x) * (creep.x - x) + (creep.y - y) * (creep.y - y);
}

Rule rule(int kind, int x, int y, int weight) {
  if (kind == 0) {
    return [=](const Creep& creep) { return -squared_distance(creep, x, y); };
  }
  if (kind == 1) {
    return [=](const Creep& creep) { return creep.x * weight - creep.health; };
  }
  return [=](const Creep& creep) { return creep.health + creep.speed * weight; };
}

std::vector<Target> targets_of(const Tower& tower, const std::vector<Creep>& creeps) {
  std::vector<Creep> in_range;
  std::ranges::copy_if(creeps, std::back_inserter(in_range), [&](const Creep& creep) {
    return squared_distance(creep, tower.x, tower.y) <= tower.range * tower.range;
  });
  std::vector<Target> targets(in_range.size());
  std::ranges::transform(in_range, targets.begin(), [&](const Creep& creep) {
    return Target{creep.id, tower.urgency(creep)};
  });
  std::ranges::sort(targets, [](Target a, Target b) {
    return a.urgency > b.urgency || (a.urgency == b.urgency && a.id < b.id);
  });
  return targets;
}

Creep spawn(int id, Dice& dice) {
  return {id, 0, dice.below(200), 200 + dice.below(800), 1 + dice.below(4)};
}

}  // namespace

int main() {
  Dice dice;
  std::vector<Tower> towers(40);
  for (int i = 0; i < std::ssize(towers); ++i) {
    const int x = dice.below(400);
    const int y = dice.below(200);
    towers[i] = {x, y, 40 + dice.below(40), rule(i % 3, x, y, 1 + i)};
  }
  std::vector<Creep> creeps(600);
  for (int id = 0; id < std::ssize(creeps); ++id) {
    creeps[id] = spawn(id, dice);
  }

  int64_t checksum = 0;
  for (int tick = 0; tick < 3'000; ++tick) {
    for (const Tower& tower : towers) {
      const std::vector<Target> targets = targets_of(tower, creeps);
      for (int rank = 0; rank < 3 && rank < std::ssize(targets); ++rank) {
        creeps[targets[rank].id].health -= 12 - 4 * rank;
        checksum = fold_in(checksum, targets[rank].id);
      }
    }
    for (Creep& creep : creeps) {
      creep.x += creep.speed;
      if (creep.health <= 0 || creep.x > 400) {
        creep = spawn(creep.id, dice);
      }
    }
  }
  std::cout << checksum << '\n';
}
