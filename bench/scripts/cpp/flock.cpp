// Birds steer by their neighbours, which they find in a spatial hash that is rebuilt every step.

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <iostream>
#include <unordered_map>
#include <vector>

#include "common.h"

namespace {

using glm::dvec2;

constexpr double world = 600;
constexpr double sight = 10;
constexpr double top_speed = 3;

struct Bird {
  dvec2 position;
  dvec2 velocity;
};

struct Cell {
  int x;
  int y;
  bool operator==(const Cell&) const = default;
};

struct CellHash {
  size_t operator()(Cell cell) const noexcept {
    return static_cast<size_t>(cell.x) * 73'856'093 ^ static_cast<size_t>(cell.y) * 19'349'663;
  }
};

using Grid = std::unordered_map<Cell, std::vector<size_t>, CellHash>;

Cell cell_of(dvec2 position) {
  return {static_cast<int>(position.x / sight), static_cast<int>(position.y / sight)};
}

double wrapped(double x) {
  if (x < 0) {
    return x + world;
  }
  return x >= world ? x - world : x;
}

dvec2 steering(size_t index, const std::vector<Bird>& birds, const Grid& grid) {
  const Bird& bird = birds[index];
  const Cell home = cell_of(bird.position);
  dvec2 steer{0, 0};
  int seen = 0;
  for (int y = home.y - 1; y <= home.y + 1; ++y) {
    for (int x = home.x - 1; x <= home.x + 1; ++x) {
      const auto nearby = grid.find({x, y});
      if (nearby == grid.end()) {
        continue;
      }
      for (const size_t other : nearby->second) {
        const dvec2 offset = birds[other].position - bird.position;
        const double squared = dot(offset, offset);
        if (other == index || squared > sight * sight) {
          continue;
        }
        steer += offset * (0.01 - 0.6 / (squared + 0.1));
        steer += (birds[other].velocity - bird.velocity) * 0.05;
        ++seen;
      }
    }
  }
  return steer * (1.0 / std::max(seen, 1));
}

void step(std::vector<Bird>& birds) {
  Grid grid;
  for (size_t i = 0; i < birds.size(); ++i) {
    grid[cell_of(birds[i].position)].push_back(i);
  }
  std::vector<dvec2> steers(birds.size());
  for (size_t i = 0; i < birds.size(); ++i) {
    steers[i] = steering(i, birds, grid);
  }
  for (size_t i = 0; i < birds.size(); ++i) {
    Bird& bird = birds[i];
    bird.velocity += steers[i];
    const double speed = length(bird.velocity);
    if (speed > top_speed) {
      bird.velocity *= top_speed / speed;
    }
    const dvec2 moved = bird.position + bird.velocity;
    bird.position = {wrapped(moved.x), wrapped(moved.y)};
  }
}

}  // namespace

int main() {
  Dice dice;
  std::vector<Bird> birds(4'000);
  for (Bird& bird : birds) {
    bird.position = {dice.between(0, world), dice.between(0, world)};
    bird.velocity = {dice.between(-2, 2), dice.between(-2, 2)};
  }

  for (int frame = 0; frame < 200; ++frame) {
    step(birds);
  }

  int64_t checksum = 0;
  for (const Bird& bird : birds) {
    checksum = fold_in(checksum, static_cast<int64_t>(length(bird.position) * 1000));
  }
  std::cout << checksum << '\n';
}
