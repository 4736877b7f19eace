// Guards patrol, chase and fight one another, each run by a state machine.

#include <algorithm>
#include <iostream>
#include <variant>
#include <vector>

#include "common.h"

namespace {

constexpr int count = 2'000;

struct Idle {
  int ticks;
};
struct Patrol {
  int x;
  int y;
};
struct Chase {
  int target;
  int patience;
};
struct Attack {
  int target;
  int cooldown;
};
struct Flee {
  int ticks;
};
using Mode = std::variant<Idle, Patrol, Chase, Attack, Flee>;

struct Guard {
  int x = 0;
  int y = 0;
  int health = 100;
  int hits = 0;
  Mode mode = Idle{0};

  /// Takes one step, and tells whether that reached the spot.
  bool walk_to(int to_x, int to_y) {
    x += std::clamp(to_x - x, -1, 1);
    y += std::clamp(to_y - y, -1, 1);
    return x == to_x && y == to_y;
  }
};

struct NextMode {
  Guard& guard;
  std::vector<Guard>& guards;
  Dice& dice;

  Mode operator()(Idle idle) const {
    if (idle.ticks > 0) {
      return Idle{idle.ticks - 1};
    }
    return Patrol{dice.below(64), dice.below(64)};
  }

  Mode operator()(Patrol patrol) const {
    if (guard.walk_to(patrol.x, patrol.y)) {
      return Idle{dice.below(10)};
    }
    if (dice.below(40) == 0) {
      return Chase{dice.below(count), 30};
    }
    return patrol;
  }

  Mode operator()(Chase chase) const {
    if (chase.patience == 0) {
      return Idle{5};
    }
    if (guard.walk_to(guards[chase.target].x, guards[chase.target].y)) {
      return Attack{chase.target, 0};
    }
    return Chase{chase.target, chase.patience - 1};
  }

  Mode operator()(Attack attack) const {
    if (guard.health < 30) {
      return Flee{20};
    }
    if (attack.cooldown > 0) {
      return Attack{attack.target, attack.cooldown - 1};
    }
    Guard& target = guards[attack.target];
    target.health = std::max(target.health - 5 - dice.below(20), 0);
    ++guard.hits;
    return target.health == 0 ? Mode{Idle{8}} : Attack{attack.target, 3};
  }

  Mode operator()(Flee flee) const {
    guard.health = std::min(guard.health + 4, 100);
    return guard.walk_to(0, 0) || flee.ticks == 0 ? Mode{Idle{3}} : Flee{flee.ticks - 1};
  }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a Mode always holds a value.
int main() {
  Dice dice;
  std::vector<Guard> guards(count);
  for (Guard& guard : guards) {
    guard = {.x = dice.below(64), .y = dice.below(64)};
  }

  for (int tick = 0; tick < 20'000; ++tick) {
    for (Guard& guard : guards) {
      guard.mode = std::visit(NextMode{guard, guards, dice}, guard.mode);
    }
  }

  int64_t checksum = 0;
  for (const Guard& guard : guards) {
    checksum = fold_in(checksum, guard.x + guard.health + guard.hits);
  }
  std::cout << checksum << '\n';
}
