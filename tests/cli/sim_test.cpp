#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace apsis::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

constexpr std::string_view scene = R"(format = 1

[settings]
gravity = [0, -10, 0]

[[entity]]
id = "ground"
position = [0, -1, 0]
collider = { shape = { kind = "box", half_extents = [50, 1, 50] } }

[[entity]]
id = "crate"
tags = ["loot"]
position = [0, 3, 0]
collider = { shape = { kind = "box", half_extents = [0.5, 0.5, 0.5] } }
body = {}

[[entity]]
id = "a \"cart\""
rotation = [0, 1, 0, 0]
body = { motion = "kinematic", velocity = [0.1, 0, 0] }
)";

class Sim : public Program {
 protected:
  Sim() { folder.write("scene.toml", scene); }

  json report(const std::string& arguments) const {
    const Outcome outcome = apsis("sim --json " + arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return json::parse(outcome.out);
  }

  std::string hash(const std::string& arguments) const {
    return report("--steps 60 " + arguments)["hash"];
  }
};

TEST_F(Sim, ListsEachEventWithItsStep) {
  EXPECT_FALSE(report("scene.toml --steps 60").contains("events"));
  EXPECT_EQ(report("scene.toml --steps 10 --events")["events"], json::array());

  // The crate falls 2.5 m in 0.707 s, which is in step 43, and lands at 7.07 m/s.
  json events = report("scene.toml --steps 180 --events --frame ground")["events"];
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0],
            json::parse(R"({"step": 43, "kind": "begin", "a": "ground", "b": "crate"})"));
  EXPECT_EQ(events[1]["step"], 43);
  EXPECT_EQ(events[1]["kind"], "impact");
  EXPECT_NEAR(events[1]["point"][1], 1, 0.06);
  EXPECT_NEAR(events[1]["normal"][1], 1, 1e-6);
  EXPECT_NEAR(events[1]["speed"], 7.07, 0.15);
}

TEST_F(Sim, ReportsEachEntityAsJson) {
  json state = report("scene.toml --steps 180");
  EXPECT_EQ(state["steps"], 180);
  EXPECT_EQ(state["time"], 3);
  EXPECT_GT(state["step_ms"], 0);
  EXPECT_THAT(state["hash"].get<std::string>(), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(state["state"], json::object());

  json crate = state["entities"]["crate"];
  EXPECT_NEAR(crate["position"][1].get<double>(), 0.5, 0.005);
  EXPECT_EQ(crate["velocity"], json({0, 0, 0}));
  EXPECT_EQ(crate["asleep"], true);
  EXPECT_EQ(crate["tags"], json::array({"loot"}));
  EXPECT_EQ(crate["collider"]["shape"]["kind"], "box");
  EXPECT_EQ(state["entities"]["a \"cart\""]["position"][0], 0.1 * 3);
}

TEST_F(Sim, ReportsAsSeenFromAnEntity) {
  json ground = report("scene.toml --steps 600 --frame 'a \"cart\"'")["entities"]["ground"];
  EXPECT_EQ(ground["position"], json({1, -1, 0}));
  EXPECT_EQ(ground["velocity"], json({0.1, 0, 0}));
}

TEST_F(Sim, PrintsOneLineWithoutJson) {
  EXPECT_THAT(apsis("sim scene.toml --steps 060").out,
              MatchesRegex("60 steps, 1 s, .* hash " + hash("scene.toml") + "\n"));
}

TEST_F(Sim, TheHashDependsOnTheSeedButNotOnThreadsOrSimd) {
  EXPECT_EQ(hash("scene.toml --threads 3 --simd scalar --seed 0"), hash("scene.toml"));
  EXPECT_NE(hash("scene.toml --seed 1"), hash("scene.toml"));
}

TEST_F(Sim, OpensAProjectByItsFolderItsFileOrOneOfItsScenes) {
  folder.write("game/apsis.toml", "format = 1\nscene = 'scenes/first.toml'");
  folder.write("game/scenes/first.toml", scene);
  for (const char* path : {"game", "game/", "game/apsis.toml", "game/scenes/first.toml"}) {
    EXPECT_EQ(hash(path), hash("scene.toml")) << path;
  }
  folder.write("apsis.toml", "scene = 'scene.toml'");
  EXPECT_EQ(hash(""), hash("scene.toml"));
}

TEST_F(Sim, AByteOrderMarkCrlfOrCapitalsChangeNothing) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char character : scene) {
    saved += character == '\n' ? "\r\n" : std::string(1, character);
  }
  folder.write("game/apsis.TOML", "\xEF\xBB\xBF\r\nscene = 'Scene.TOML'\r\n");
  folder.write("game/Scene.TOML", saved);
  EXPECT_EQ(hash("game/Scene.TOML"), hash("scene.toml"));
  EXPECT_EQ(hash("game"), hash("scene.toml"));
}

TEST_F(Sim, AnUnknownFrameFailsAndSuggestsAnId) {
  const Outcome outcome = apsis("sim scene.toml --steps 1 --frame grond");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("did you mean `ground`?"));
}

TEST_F(Sim, FailsWhenItsOutputCannotBeWritten) {
  EXPECT_EQ(apsis("sim scene.toml --steps 1 --json >/dev/full").status, 1);
}

TEST_F(Sim, WrongUsageExitsWithTwo) {
  for (const char* arguments :
       {"", "fly", "sim scene.toml", "sim scene.toml --steps -1", "sim scene.toml --steps 1.5",
        "sim scene.toml --steps 99999999999999999999", "sim scene.toml --steps 1 --simd mmx",
        "sim scene.toml --steps 1 --threads 257", "check scene.toml extra"}) {
    const Outcome outcome = apsis(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_NE(outcome.err, "") << arguments;
  }
  EXPECT_EQ(apsis("sim --help").status, 0);
}

}  // namespace
}  // namespace apsis::testing
