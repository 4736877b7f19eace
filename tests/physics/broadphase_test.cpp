#include "physics/broadphase/broadphase.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/random.h"

namespace apsis::physics {
namespace {

using PairSet = std::set<Broadphase::BodyPair>;

struct Box {
  Bounds bounds;
  Motion motion;
};

PairSet all_pairs(const std::map<uint32_t, Box>& boxes) {
  PairSet pairs;
  for (const auto& [first, a] : boxes) {
    for (const auto& [second, b] : boxes) {
      if (first < second && a.bounds.overlaps(b.bounds) &&
          (a.motion == Motion::dynamic || b.motion == Motion::dynamic)) {
        pairs.insert({first, second});
      }
    }
  }
  return pairs;
}

TEST(Broadphase, FindsEachPairOnceAsAllPairsDoes) {
  Random random(11);
  Jobs jobs(2);
  Broadphase broadphase;
  std::map<uint32_t, Box> boxes;
  PairSet known;
  for (int round = 0; round < 150; ++round) {
    for (int edit = 0; edit < 40; ++edit) {
      const auto body = static_cast<uint32_t>(random.bits() % 400);
      const DVec3 center = random.in_cube(12);
      const Bounds bounds = Bounds::around(center, Vec3(abs(random.in_cube(body < 5 ? 9 : 2))));
      if (!boxes.contains(body)) {
        boxes[body] = {bounds, static_cast<Motion>(random.bits() % 3)};
        broadphase.add(body, bounds, boxes[body].motion, {});
      } else if (random.bits() % 4 == 0) {
        boxes.erase(body);
        broadphase.remove(body);
        std::erase_if(known, [&](const auto& pair) { return pair[0] == body || pair[1] == body; });
      } else {
        boxes[body].bounds = bounds;
        broadphase.move(body, bounds);
      }
    }
    broadphase.rebuild_worn_trees();
    for (const auto [a, b] : broadphase.find_new_pairs(jobs)) {
      ASSERT_TRUE(known.insert({std::min(a, b), std::max(a, b)}).second) << round;
    }
    std::erase_if(known, [&](const auto& pair) {
      return !boxes[pair[0]].bounds.overlaps(boxes[pair[1]].bounds);
    });
    ASSERT_EQ(known, all_pairs(boxes)) << round;
  }
}

/// The fraction at which a sweep enters a box, or 2 if it misses.
double entry(const BoxSweep& sweep, const Bounds& box) {
  const DVec3 one = DVec3(box.low - sweep.half_extents - sweep.origin) / DVec3(sweep.path);
  const DVec3 other = DVec3(box.high + sweep.half_extents - sweep.origin) / DVec3(sweep.path);
  const DVec3 enters = min(one, other);
  const DVec3 leaves = max(one, other);
  const double enter = std::max({enters.x, enters.y, enters.z, 0.0});
  return enter <= std::min({leaves.x, leaves.y, leaves.z, 1.0}) ? enter : 2;
}

TEST(Tree, ACastMeetsEachBoxOnItsWayOnceAndCanStopAtTheFirst) {
  Random random(12);
  Tree tree;
  std::vector<Bounds> boxes(3000);
  for (uint32_t item = 0; item < boxes.size(); ++item) {
    boxes[item] = Bounds::around(random.in_cube(20), Vec3(abs(random.in_cube(1))));
    tree.insert(item, boxes[item]);
  }
  for (int round = 0; round < 200; ++round) {
    if (round == 100) {
      tree.rebuild_if_worn();
    }
    const BoxSweep sweep{Vec3(random.in_cube(30)), Vec3(random.in_cube(60)),
                         Vec3(abs(random.in_cube(round % 20)))};
    std::vector<int> visits(boxes.size());
    tree.cast(sweep, 1, [&](uint32_t item) {
      ++visits[item];
      return 1.0F;
    });
    double first = 2;
    for (uint32_t item = 0; item < boxes.size(); ++item) {
      ASSERT_GE(visits[item], entry(sweep, boxes[item]) <= 1 ? 1 : 0) << round;
      ASSERT_LE(visits[item], entry(sweep, boxes[item].grown(1e-3F)) <= 1 ? 1 : 0) << round;
      first = std::min(first, entry(sweep, boxes[item]));
    }
    double found = 2;
    tree.cast(sweep, 1, [&](uint32_t item) {
      found = std::min(found, entry(sweep, boxes[item]));
      return static_cast<float>(std::min(found, 1.0));
    });
    ASSERT_EQ(found, first) << round;
  }
}

TEST(Broadphase, LayersMustAgreeBothWays) {
  Jobs jobs(1);
  Broadphase broadphase;
  const Bounds bounds{Vec3(0), Vec3(1)};
  broadphase.add(0, bounds, Motion::dynamic, {.layers = 1, .collides_with = 6});
  broadphase.add(1, bounds, Motion::dynamic, {.layers = 2, .collides_with = 1});
  broadphase.add(2, bounds, Motion::dynamic, {.layers = 4, .collides_with = 2});
  EXPECT_EQ(broadphase.find_new_pairs(jobs), (std::vector<Broadphase::BodyPair>{{0, 1}}));
}

}  // namespace
}  // namespace apsis::physics
