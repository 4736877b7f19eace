// Two bots play four in a row. Their alpha-beta search copies the board to try each move.

#include <array>
#include <cstdlib>
#include <iostream>
#include <utility>
#include <vector>

#include "common.h"

namespace {

constexpr int columns = 7;
constexpr int rows = 6;
constexpr int area = columns * rows;
constexpr int win = 100'000;
constexpr std::array order{3, 2, 4, 1, 5, 0, 6};
constexpr std::array<std::pair<int, int>, 4> lines{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

struct Board {
  std::vector<int> discs = std::vector(area, 0);
  std::vector<int> heights = std::vector(columns, 0);
  int turn = 1;
  /// How far ahead the player to move is.
  int lead = 0;
  bool lost = false;

  int run_from(int column, int row, int dx, int dy) const {
    int run = 0;
    int x = column + dx;
    int y = row + dy;
    while (x >= 0 && x < columns && y >= 0 && y < rows && discs[y * columns + x] == turn) {
      ++run;
      x += dx;
      y += dy;
    }
    return run;
  }

  void play(int column) {
    const int row = heights[column]++;
    discs[row * columns + column] = turn;
    for (const auto& [dx, dy] : lines) {
      const int run = 1 + run_from(column, row, dx, dy) + run_from(column, row, -dx, -dy);
      lead += run * run;
      if (run >= 4) {
        lost = true;
      }
    }
    lead = -lead;
    turn = -turn;
  }
};

/// The score for the player to move, and the column that gets it, or -1.
std::pair<int, int> search(const Board& board, int depth, int floor, int ceiling) {
  if (board.lost) {
    return {-win - depth, -1};
  }
  if (depth == 0) {
    return {board.lead, -1};
  }
  int best = floor;
  int choice = -1;
  for (const int column : order) {
    if (board.heights[column] == rows) {
      continue;
    }
    Board next = board;
    next.play(column);
    const int score = -search(next, depth - 1, -ceiling, -best).first;
    if (score > best) {
      best = score;
      choice = column;
      if (best >= ceiling) {
        break;
      }
    }
  }
  return {best, choice};
}

}  // namespace

int main() {
  Dice dice;
  int64_t checksum = 0;
  for (int game = 0; game < 10; ++game) {
    Board board;
    for (int move = 0; move < 4; ++move) {
      board.play(dice.below(columns));
    }
    while (true) {
      const auto [score, column] = search(board, 8, -2 * win, 2 * win);
      if (column < 0) {
        break;
      }
      board.play(column);
      checksum = fold_in(checksum, std::abs(score) + column);
    }
  }
  std::cout << checksum << '\n';
}
