#include "space/shapes.h"

#include <gtest/gtest.h>

namespace apsis::space {
namespace {

TEST(Shapes, EachKindCooksToItsVolume) {
  ShapeCache cache;
  EXPECT_NEAR(cache.cook(Sphere{2})->volume(), 4 * pi * 8 / 3, 1e-4);
  EXPECT_NEAR(cache.cook(Box{{1, 2, 3}})->volume(), 48, 1e-4);
  EXPECT_NEAR(cache.cook(Capsule{1, 2})->volume(), 4 * pi / 3 + 4 * pi, 1e-4);
  EXPECT_NEAR(cache.cook(Hull{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}})->volume(), 1, 1e-4);
}

TEST(Shapes, EqualOnesShareTheirData) {
  ShapeCache cache;
  const physics::Geometry* first = &cache.cook(Box{{1, 2, 3}})->geometry();
  EXPECT_NE(&cache.cook(Box{{1, 2, 4}})->geometry(), first);
  EXPECT_EQ(&cache.cook(Box{{1, 2, 3}})->geometry(), first);
}

}  // namespace
}  // namespace apsis::space
