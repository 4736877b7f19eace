// Players loot, craft and sell items that are known by name, and each day ends with a report.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

#include "common.h"

namespace {

using Counts = std::unordered_map<std::string, int>;

const std::array<std::string, 8> materials{"iron",     "oak",          "silver", "bone",
                                           "obsidian", "dragon scale", "glass",  "moonstone"};
const std::array<std::string, 8> things{"axe",     "ring",        "shield", "arrow",
                                        "lantern", "breastplate", "key",    "fishing rod"};

std::string name_of(const std::string& material, const std::string& thing) {
  return material + ' ' + thing;
}

struct Player {
  std::string name;
  int gold = 0;
  Counts bag;

  void give(const std::string& item, int count) { bag[item] += count; }

  bool take(const std::string& item, int count) {
    const auto held = bag.find(item);
    if (held == bag.end() || held->second < count) {
      return false;
    }
    held->second -= count;
    if (held->second == 0) {
      bag.erase(held);
    }
    return true;
  }

  std::string report() const {
    std::vector<std::pair<std::string, int>> items(bag.begin(), bag.end());
    std::ranges::sort(items);
    std::string text = name + " has " + std::to_string(gold) + " gold\n";
    for (const auto& [item, count] : items) {
      text += "  " + item + " x" + std::to_string(count) + '\n';
    }
    return text;
  }
};

void act(Player& player, const Counts& prices, std::vector<std::string>& log, Dice& dice) {
  const std::string& material = materials[dice.below(materials.size())];
  const std::string item = name_of(material, things[dice.below(things.size())]);
  switch (dice.below(3)) {
    case 0:
      player.give(material, 1 + dice.below(3));
      break;
    case 1:
      if (player.take(material, 3)) {
        player.give(item, 1);
      }
      break;
    default:
      if (player.take(item, 1)) {
        const int price = prices.at(item);
        player.gold += price;
        log.push_back(player.name + " sold one " + item + " for " + std::to_string(price) +
                      " gold");
      }
  }
}

std::string join(const std::vector<std::string>& lines) {
  std::string page;
  for (const std::string& line : lines) {
    if (!page.empty()) {
      page += '\n';
    }
    page += line;
  }
  return page;
}

}  // namespace

int main() {
  Dice dice;
  Counts prices;
  for (const std::string& material : materials) {
    for (const std::string& thing : things) {
      prices[name_of(material, thing)] = 5 + dice.below(200);
    }
  }
  std::vector<Player> players(50);
  for (size_t i = 0; i < players.size(); ++i) {
    players[i].name = "player " + std::to_string(i);
  }

  int64_t checksum = 0;
  for (int day = 0; day < 500; ++day) {
    std::vector<std::string> log;
    for (Player& player : players) {
      for (int turn = 0; turn < 150; ++turn) {
        act(player, prices, log, dice);
      }
      log.push_back(player.report());
    }
    const std::string page = join(log);
    const int length = static_cast<int>(page.size());
    checksum = fold_in(checksum, length + page[dice.below(length)]);
  }
  std::cout << checksum << '\n';
}
