#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hash.h"
#include "base/jobs.h"
#include "physics/body.h"
#include "physics/broadphase/tree.h"

namespace apsis::physics {

/// Finds the bodies whose boxes have begun to overlap. The boxes are loose, so most steps change
/// few of them, and only those are looked at. A pair is new when its boxes overlap now and did not
/// at the last search, so no set of known pairs is needed.
class Broadphase {
 public:
  using BodyPair = std::array<uint32_t, 2>;

  void add(uint32_t body, const Bounds& bounds, Motion motion, const Filter& filter);
  void remove(uint32_t body);
  void move(uint32_t body, const Bounds& bounds);

  const Bounds& bounds(uint32_t body) const { return proxies_[body].bounds; }
  Filter filter(uint32_t body) const {
    return {proxies_[body].layers, proxies_[body].collides_with, proxies_[body].is_sensor};
  }

  /// The bodies whose boxes had changed at the last search, and perhaps some that were removed.
  std::span<const uint32_t> searched() const { return searched_; }

  /// The new pairs that pass their filters and have a dynamic body, or a sensor and a body that can
  /// move, in a fixed order.
  std::vector<BodyPair> find_new_pairs(Jobs& jobs);

  void rebuild_worn_trees();

  /// One of static bodies, and one of the rest.
  const std::array<Tree, 2>& trees() const { return trees_; }

  void hash_into(Hasher& hasher) const;

 private:
  struct alignas(64) Proxy {
    Bounds bounds;
    Bounds searched_bounds;
    uint32_t layers = 0;
    uint32_t collides_with = 0;
    Motion motion = Motion::fixed;
    bool has_moved = false;
    bool is_sensor = false;
    std::array<uint8_t, 5> padding{};
  };

  static bool can_meet(const Proxy& a, const Proxy& b);

  Tree& tree_of(uint32_t body) { return trees_[proxies_[body].motion == Motion::fixed ? 0 : 1]; }
  void mark_moved(uint32_t body);
  void find_pairs_of(uint32_t body, std::vector<uint32_t>& found,
                     std::vector<BodyPair>& pairs) const;

  std::vector<Proxy> proxies_;
  std::vector<uint32_t> moved_;
  std::vector<uint32_t> searched_;
  std::array<Tree, 2> trees_;
};

}  // namespace apsis::physics
