// A* with a heap finds routes across a grid of rough ground and walls.

#include <array>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <queue>
#include <vector>

#include "common.h"

namespace {

struct Cell {
  int x;
  int y;
  bool operator==(const Cell&) const = default;
};

constexpr int size = 160;
constexpr int area = size * size;
constexpr int wall = 0;
constexpr std::array<Cell, 4> moves{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

int index_of(Cell cell) {
  return cell.y * size + cell.x;
}

Cell cell_at(int index) {
  return {index % size, index / size};
}

int estimate(Cell from, Cell to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

std::vector<Cell> trace(const std::vector<int>& came_from, int goal) {
  std::vector<Cell> route;
  for (int index = goal; index >= 0; index = came_from[index]) {
    route.push_back(cell_at(index));
  }
  return route;
}

/// The cheapest route, from the goal back to the start.
std::optional<std::vector<Cell>> find_route(const std::vector<int>& ground, Cell start, Cell goal) {
  using Lead = std::pair<int, int>;
  std::vector<int> costs(ground.size(), 1'000'000);
  std::vector<int> came_from(ground.size(), -1);
  std::priority_queue<Lead, std::vector<Lead>, std::greater<>> frontier;
  costs[index_of(start)] = 0;
  frontier.emplace(estimate(start, goal), index_of(start));
  while (!frontier.empty()) {
    const auto [score, index] = frontier.top();
    frontier.pop();
    const Cell cell = cell_at(index);
    if (cell == goal) {
      return trace(came_from, index);
    }
    if (score > costs[index] + estimate(cell, goal)) {
      continue;
    }
    for (const auto [dx, dy] : moves) {
      const Cell next{cell.x + dx, cell.y + dy};
      if (next.x < 0 || next.y < 0 || next.x >= size || next.y >= size) {
        continue;
      }
      const int to = index_of(next);
      const int cost = costs[index] + ground[to];
      if (ground[to] != wall && cost < costs[to]) {
        costs[to] = cost;
        came_from[to] = index;
        frontier.emplace(cost + estimate(next, goal), to);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

int main() {
  Dice dice;
  std::vector<int> ground(area);
  for (int& cost : ground) {
    cost = dice.below(5);
  }

  int64_t checksum = 0;
  for (int trip = 0; trip < 600; ++trip) {
    const Cell start = cell_at(dice.below(area));
    const Cell goal = cell_at(dice.below(area));
    if (const auto route = find_route(ground, start, goal)) {
      for (const Cell cell : *route) {
        checksum = fold_in(checksum, index_of(cell));
      }
    }
  }
  std::cout << checksum << '\n';
}
