// A cellular automaton on nested arrays: trees spread, lightning strikes and fires burn out.

#include <algorithm>
#include <iostream>
#include <vector>

#include "common.h"

namespace {

constexpr int width = 256;
constexpr int height = 192;

enum class Tile : uint8_t { bare, tree, fire, ash };

using Tiles = std::vector<std::vector<Tile>>;

int count_around(const Tiles& tiles, int x, int y, Tile wanted) {
  int count = 0;
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column) {
      if (tiles[row][column] == wanted) {
        ++count;
      }
    }
  }
  return count;
}

Tile next_tile(const Tiles& tiles, int x, int y, Dice& dice) {
  switch (tiles[y][x]) {
    case Tile::bare:
      return dice.below(200) <= count_around(tiles, x, y, Tile::tree) ? Tile::tree : Tile::bare;
    case Tile::tree:
      return count_around(tiles, x, y, Tile::fire) > 0 || dice.below(50'000) == 0 ? Tile::fire
                                                                                  : Tile::tree;
    case Tile::fire:
      return Tile::ash;
    default:
      return Tile::bare;
  }
}

Tiles step(const Tiles& tiles, Dice& dice) {
  Tiles next(height, std::vector(width, Tile::bare));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      next[y][x] = next_tile(tiles, x, y, dice);
    }
  }
  return next;
}

}  // namespace

int main() {
  Dice dice;
  Tiles tiles(height, std::vector(width, Tile::bare));
  for (int season = 0; season < 700; ++season) {
    tiles = step(tiles, dice);
  }

  int64_t checksum = 0;
  for (const auto& row : tiles) {
    for (const Tile tile : row) {
      checksum = fold_in(checksum, static_cast<int>(tile));
    }
  }
  std::cout << checksum << '\n';
}
