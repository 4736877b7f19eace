#include <gmock/gmock.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "base/random.h"
#include "documents/json.h"
#include "documents/reference.h"
#include "support/specimen.h"

namespace apsis::documents {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using testing::Specimen;

template <typename T>
json parsed(const T& value) {
  return json::parse(to_json(type_of<T>(), &value, [](Entity) { return "ada"; }));
}

TEST(Json, HasTheShapeOfTheToml) {
  const Specimen specimen{.color = Color::from_hex(0xC8843C),
                          .owner = {0, 1},
                          .marks = {1, 2},
                          .outline = testing::Disc{0.1F}};
  EXPECT_EQ(parsed(specimen), json::parse(R"({
    "open": false, "length": 2, "count": 3, "label": "", "size": [1, 1, 1],
    "rotation": [0, 0, 0, 1], "color": "#c8843c", "owner": "ada", "marks": [1, 2],
    "finish": "matt", "outline": {"kind": "disc", "radius": 0.1}})"));
}

TEST(Json, NumbersRoundTripExactly) {
  Random random(1);
  for (int trial = 0; trial < 10'000; ++trial) {
    if (const auto number = std::bit_cast<double>(random.bits()); std::isfinite(number)) {
      ASSERT_EQ(parsed(number).get<double>(), number);
    }
  }
}

TEST(Json, TextStaysText) {
  const std::string text = "\"}, \\ \n\x1b é";
  EXPECT_EQ(parsed(text), text);
}

TEST(Reference, GivesEachFieldItsDefaultRangeAndMeaning) {
  const std::array records{&type_of<Specimen>()};
  const std::string page = reference_markdown(records);
  EXPECT_THAT(page, HasSubstr("| `length` | number | `2` | at least 0 m | End to end. |"));
  EXPECT_THAT(page, HasSubstr("## `disc`"));
  EXPECT_THAT(page, HasSubstr("| `radius` | number | required | 0 to 10 m | Half its width. |"));
}

}  // namespace
}  // namespace apsis::documents
