#include "physics/broadphase/broadphase.h"

#include <algorithm>
#include <utility>

namespace apsis::physics {

void Broadphase::add(uint32_t body, const Bounds& bounds, Motion motion, const Filter& filter) {
  proxies_.resize(std::max<size_t>(proxies_.size(), body + 1));
  Proxy& proxy = proxies_[body];
  proxy = {.bounds = bounds,
           .layers = filter.layers,
           .collides_with = filter.collides_with,
           .motion = motion,
           .has_moved = proxy.has_moved,
           .is_sensor = filter.is_sensor};
  tree_of(body).insert(body, bounds);
  mark_moved(body);
}

void Broadphase::remove(uint32_t body) {
  tree_of(body).remove(body);
  proxies_[body] = {.has_moved = proxies_[body].has_moved};
}

void Broadphase::move(uint32_t body, const Bounds& bounds) {
  proxies_[body].bounds = bounds;
  tree_of(body).move(body, bounds);
  mark_moved(body);
}

void Broadphase::mark_moved(uint32_t body) {
  if (!std::exchange(proxies_[body].has_moved, true)) {
    moved_.push_back(body);
  }
}

bool Broadphase::can_meet(const Proxy& a, const Proxy& b) {
  return (a.layers & b.collides_with) != 0 && (b.layers & a.collides_with) != 0 &&
         (a.is_sensor || b.is_sensor ? a.is_sensor != b.is_sensor
                                     : a.motion == Motion::dynamic || b.motion == Motion::dynamic);
}

void Broadphase::find_pairs_of(uint32_t body, std::vector<uint32_t>& found,
                               std::vector<BodyPair>& pairs) const {
  const Proxy& proxy = proxies_[body];
  if (proxy.collides_with == 0) {
    return;
  }
  found.clear();
  if (proxy.motion != Motion::fixed) {
    trees_[0].find_overlaps(proxy.bounds, found);
  }
  trees_[1].find_overlaps(proxy.bounds, found);
  // Few are new, and a branch could not foretell which. When both have moved, the pair is reported
  // by the one with the higher index.
  size_t count = 0;
  for (const uint32_t index : found) {
    const Proxy& other = proxies_[index];
    found[count] = index;
    count += static_cast<size_t>(index < body || !other.has_moved) &
             static_cast<size_t>(!proxy.searched_bounds.overlaps(other.searched_bounds));
  }
  found.resize(count);
  std::ranges::sort(found);
  for (const uint32_t index : found) {
    if (can_meet(proxy, proxies_[index])) {
      pairs.push_back({index, body});
    }
  }
}

void Broadphase::rebuild_worn_trees() {
  for (Tree& tree : trees_) {
    tree.rebuild_if_worn();
  }
}

std::vector<Broadphase::BodyPair> Broadphase::find_new_pairs(Jobs& jobs) {
  std::vector pairs = jobs.collect<BodyPair>(
      moved_.size(), 64, [&](size_t begin, size_t end, std::vector<BodyPair>& output) {
        std::vector<uint32_t> found;
        for (size_t index = begin; index < end; ++index) {
          find_pairs_of(moved_[index], found, output);
        }
      });
  for (const uint32_t body : moved_) {
    proxies_[body].searched_bounds = proxies_[body].bounds;
    proxies_[body].has_moved = false;
  }
  searched_.swap(moved_);
  moved_.clear();
  return pairs;
}

void Broadphase::hash_into(Hasher& hasher) const {
  hasher.add_array(proxies_);
  hasher.add_array(moved_);
}

}  // namespace apsis::physics
