#include "documents/reader.h"

#include <gmock/gmock.h>

#include "documents/suggestion.h"
#include "support/specimen.h"

namespace apsis::documents {
namespace {

using testing::Disc;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using testing::Specimen;
using ::testing::StartsWith;

constexpr Entity ada{4, 1};

struct Reading {
  Specimen value;
  std::vector<std::string> errors;
};

Reading read(std::string_view text) {
  Reading reading;
  Reader reader;
  reader.read(Document::parse(text, "f").value().root(),
              {.name = "specimen", .type = &type_of<Specimen>()}, &reading.value);
  reader.declare("ada", ada);
  reader.resolve_references();
  for (const Error& error : reader.take_errors()) {
    reading.errors.push_back(to_string(error));
  }
  return reading;
}

TEST(Reader, ReadsEveryForm) {
  const auto [value, errors] = read(R"(
    open = true
    length = 5
    count = -2
    label = "é"
    size = [1, 2.5, 3]
    rotation = [0, 2, 0, 0]
    color = "#FF0033"
    owner = "ada"
    marks = [7, 8]
    limit = 0.5
    finish = "gloss"
    outline = { kind = "disc", radius = 4 })");
  EXPECT_THAT(errors, IsEmpty());
  EXPECT_TRUE(value.open);
  EXPECT_EQ(value.length, 5);
  EXPECT_EQ(value.count, -2);
  EXPECT_EQ(value.label, "é");
  EXPECT_EQ(value.size, Vec3(1, 2.5, 3));
  EXPECT_EQ(value.rotation, DQuat(0, 0, 1, 0));
  EXPECT_EQ(value.color.srgb, Vec3(1, 0, 0.2));
  EXPECT_EQ(value.owner, ada);
  EXPECT_THAT(value.marks, ElementsAre(7, 8));
  EXPECT_EQ(value.limit, 0.5F);
  EXPECT_EQ(value.finish, testing::Finish::gloss);
  EXPECT_EQ(std::get<Disc>(value.outline).radius, 4);
}

TEST(Reader, AnOmittedOrRefusedFieldKeepsItsDefault) {
  const Specimen value = read("length = -1").value;
  EXPECT_EQ(value.length, 2);
  EXPECT_EQ(value.count, 3);
}

TEST(Reader, NamesThePlaceAndCauseOfEachMistake) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"lenght = 1", "1:1: error: `specimen` has no field `lenght`; did you mean `length`?"},
      {"open = 1", "1:8: error: `open` must be true or false, but is a number"},
      {"length = '1'", "1:10: error: `length` must be a number, but is a string"},
      {"length = -1", "1:10: error: `length` must be at least 0 m, but is -1"},
      {"length = nan", "1:10: error: `length` must be a finite number, but is nan"},
      {"length = inf", "1:10: error: `length` must be a finite number, but is inf"},
      {"limit = 1e39", "1:9: error: `limit` must be at most 3.40282e+38"},
      {"count = 1.5", "1:9: error: `count` must be a whole number"},
      {"count = 3000000000", "1:9: error: `count` must be at most"},
      {"label = 2020-01-01", "1:9: error: `label` must be a string, but is a date or time"},
      {"size = [1, 2]", "1:8: error: `size` must have 3 numbers, but has 2"},
      {"size = [1, true, 2]", "1:12: error: `size` must be a number, but is a boolean"},
      {"rotation = [0, 0, 0, 0]", "1:12: error: `rotation` has no length"},
      {"color = '#12345g'", "1:9: error: `color` must be a colour written as \"#rrggbb\""},
      {"owner = 'Ada'", "1:9: error: `owner` names `Ada`, but no entity has that id; did you mean"},
      {"marks = 1", "1:9: error: `marks` must be an array, but is a number"},
      {"finish = 'rough'", "1:10: error: `finish` has no kind `rough`; the choices are `matt`, `"},
      {"outline = 'disc'", "1:11: error: `disc` needs `radius`"},
      {"outline = { radius = 1 }",
       "1:11: error: `outline` must be a name, or a table with a `kind`"},
      {"outline = { kind = 'disc', radios = 1 }", "1:28: error: `disc` has no field `radios`"}};
  for (const auto& [text, error] : cases) {
    EXPECT_THAT(read(text).errors, ElementsAre(StartsWith(std::string("f:") + error))) << text;
  }
}

TEST(Reader, ReportsEveryErrorInTheOrderOfTheFile) {
  EXPECT_THAT(read("size = 1\nopen = 1\ncount = ''").errors,
              ElementsAre(StartsWith("f:1:"), StartsWith("f:2:"), StartsWith("f:3:")));
}

TEST(Suggestion, OffersOnlyWhatIsClose) {
  const std::vector<std::string_view> known{"friction", "density", "a"};
  EXPECT_EQ(suggestion("fricton", known), "; did you mean `friction`?");
  EXPECT_EQ(suggestion("DENSITY", known), "; did you mean `density`?");
  EXPECT_EQ(suggestion("z", known), "; the choices are `friction`, `density`, `a`");
  EXPECT_EQ(suggestion("z", {}), "");
}

}  // namespace
}  // namespace apsis::documents
