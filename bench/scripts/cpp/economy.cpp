// Towns make, use and order goods. Events wait in a queue, and open orders in a map by number.

#include <algorithm>
#include <deque>
#include <iostream>
#include <unordered_map>
#include <variant>
#include <vector>

#include "common.h"

namespace {

constexpr int town_count = 200;
constexpr int good_count = 8;

struct Town {
  int gold = 1'000;
  std::vector<int> stock = std::vector(good_count, 10);
};

struct Order {
  int buyer;
  int good;
  int amount;
  int tries = 0;
};

struct Produce {
  int town;
  int good;
};
struct Consume {
  int town;
  int good;
};
struct Ask {
  int seller;
  int number;
};
struct Deliver {
  int number;
};
using Event = std::variant<Produce, Consume, Ask, Deliver>;

struct Economy {
  std::vector<Town> towns = std::vector<Town>(town_count);
  std::unordered_map<int, Order> orders;
  std::deque<Event> events;
  int placed = 0;
  Dice dice;

  void handle(Produce event) { towns[event.town].stock[event.good] += 3; }

  void handle(Consume event) {
    int& held = towns[event.town].stock[event.good];
    if (held >= 4) {
      held -= 4;
      return;
    }
    ++placed;
    orders.emplace(placed, Order{event.town, event.good, 2 + dice.below(6)});
    events.emplace_back(Ask{dice.below(town_count), placed});
  }

  void handle(Ask event) {
    Order& order = orders.at(event.number);
    Town& seller = towns[event.seller];
    Town& buyer = towns[order.buyer];
    const int held = seller.stock[order.good];
    const int price = order.amount * std::max(20 - held, 1);
    if (held >= order.amount && buyer.gold >= price) {
      seller.stock[order.good] -= order.amount;
      seller.gold += price;
      buyer.gold -= price;
      events.emplace_back(Deliver{event.number});
    } else if (++order.tries < 4) {
      events.emplace_back(Ask{dice.below(town_count), event.number});
    } else {
      orders.erase(event.number);
    }
  }

  void handle(Deliver event) {
    const Order order = orders.extract(event.number).mapped();
    towns[order.buyer].stock[order.good] += order.amount;
  }

  void run_day() {
    for (int town = 0; town < town_count; ++town) {
      events.emplace_back(Produce{town, dice.below(good_count)});
      events.emplace_back(Consume{town, dice.below(good_count)});
    }
    while (!events.empty()) {
      const Event event = events.front();
      events.pop_front();
      std::visit([this](auto held) { handle(held); }, event);
    }
  }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an Event always holds a value.
int main() {
  Economy economy;
  for (int day = 0; day < 50'000; ++day) {
    economy.run_day();
  }

  int64_t checksum = economy.placed;
  for (const Town& town : economy.towns) {
    checksum = fold_in(checksum, town.gold + town.stock[0]);
  }
  std::cout << checksum << '\n';
}
