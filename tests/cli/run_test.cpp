#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace apsis::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

constexpr std::string_view scene = R"(format = 1
settings.gravity = [0, -10, 0]

[[entity]]
id = "ground"
collider.shape = { kind = "box", half_extents = [9, 1, 9] }

[[entity]]
id = "walker"
position = [0, 2, 0]
character = {}

[[entity]]
id = "eye"
position = [3, 2, 9]
camera.active = false
)";

class Playing : public Program {
 protected:
  Playing() {
    folder.write("apsis.toml", "format = 1\nwindow.size = [64, 48]\n");
    folder.write("scenes/main.toml", scene);
  }

  std::string screenshot(std::string_view options) const {
    const Outcome outcome = apsis(fmt::format("run --headless --screenshot shot.PNG {}", options));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return contents_of(folder.path() / "shot.PNG");
  }
};

/// A PNG file's width and height are big-endian, from its 16th byte. These fit in a byte.
std::pair<int, int> size_of(const std::string& png) {
  EXPECT_EQ(png.substr(0, 4), "\x89PNG");
  return {png.at(19), png.at(23)};
}

TEST_F(Playing, HeadlessReportsWhatSimDoes) {
  json played = json::parse(apsis("run --headless --frames 40 --threads 2 --json").out);
  json simulated = json::parse(apsis("sim --steps 40 --json").out);
  played.erase("step_ms");
  simulated.erase("step_ms");
  EXPECT_EQ(played, simulated);
  EXPECT_EQ(played["steps"], 40);
}

TEST_F(Playing, AScreenshotHasTheProjectsSizeUnlessOneIsGiven) {
  EXPECT_EQ(size_of(screenshot("")), std::pair(64, 48));
  EXPECT_EQ(size_of(screenshot("--size 31X70 scenes/main.toml")), std::pair(31, 70));
}

TEST_F(Playing, AScreenshotDependsOnlyOnTheFrameAndTheCamera) {
  const std::string start = screenshot("--frames 0");
  EXPECT_TRUE(start == screenshot("--frames 0"));
  EXPECT_FALSE(start == screenshot("--frames 30"));
  EXPECT_FALSE(start == screenshot("--frames 0 --camera eye"));
}

TEST_F(Playing, AnEmptySceneShowsTheSky) {
  folder.write("empty.toml", "format = 1");
  EXPECT_EQ(size_of(screenshot("empty.toml")), std::pair(64, 48));
}

TEST_F(Playing, WrongUsageIsExplained) {
  for (const char* options :
       {"--size 64", "--size 0x9", "--size 8193x9", "--size 9x9x9", "--size x",
        "--size 99999999999x9", "--frames -1", "--screenshot scenes/main.toml"}) {
    const Outcome outcome = apsis(fmt::format("run --headless {}", options));
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, HasSubstr(std::string(options, std::strchr(options, ' '))));
  }
  EXPECT_EQ(contents_of(folder.path() / "scenes/main.toml"), scene);
}

TEST_F(Playing, FailuresNameTheirCause) {
  for (const auto& [options, cause] :
       {std::pair("--camera ground", "no entity with a `camera` has the id `ground`"),
        std::pair("--screenshot nowhere/shot.png", "nowhere/shot.png: error: cannot write"),
        std::pair("missing.toml", "missing.toml: error: cannot read")}) {
    const Outcome outcome = apsis(fmt::format("run --headless {}", options));
    EXPECT_EQ(outcome.status, 1) << options;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Playing, CheckFindsAnUnknownKeyToo) {
  folder.write("apsis.toml", "format = 1\n[input]\njump = ['key:spcae']\n");
  for (const char* command : {"check", "run --headless"}) {
    const Outcome outcome = apsis(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr("apsis.toml:3:9: error: there is no key `spcae`"));
  }
}

}  // namespace
}  // namespace apsis::testing
