#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace apsis::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Bench : public Program {
 protected:
  /// The report of the one benchmark that `arguments` choose.
  json report(const std::string& arguments) const {
    const Outcome outcome = apsis("bench --json " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const json all = json::parse(outcome.out).at("benchmarks");
    EXPECT_EQ(all.size(), 1);
    return all.at(0);
  }
};

TEST_F(Bench, ReportsPhasesAndQuality) {
  const json crates = report("--filter crates --steps 20");
  EXPECT_EQ(crates.at("name"), "crates");
  EXPECT_EQ(crates.at("bodies"), 1500);
  EXPECT_EQ(crates.at("steps"), 20);
  EXPECT_TRUE(crates.at("step_ms").is_number());
  for (const char* const phase : {"pairs", "contacts", "islands", "solver"}) {
    EXPECT_TRUE(crates.at("phase_ms").contains(phase)) << phase;
  }
  EXPECT_EQ(crates.at("quality").at(0).at("most"), 0.0002);
  EXPECT_EQ(crates.at("quality").at(0).at("holds"), true);
}

TEST_F(Bench, GivesOneHashOnAnyThreadsAndSimdLevel) {
  const std::string run = "--filter 'Large Pyramid' --steps ";
  const json hash = report(run + "3 --threads 1").at("hash");
  EXPECT_EQ(report(run + "3 --threads 3 --simd scalar").at("hash"), hash);
  EXPECT_NE(report(run + "4").at("hash"), hash);
}

TEST_F(Bench, SaysWhenAQualityIsMissed) {
  // The columns have not begun to collapse, so the pile is far too tall.
  const Outcome outcome = apsis("bench --filter convex_pile --steps 2");
  EXPECT_THAT(outcome.out, HasSubstr("ms a step, 5120 bodies"));
  EXPECT_THAT(outcome.out, HasSubstr("OUTSIDE"));
}

TEST_F(Bench, ListsItsNamesWhenNoneMatches) {
  const Outcome outcome = apsis("bench --filter tower");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("no benchmark matches \"tower\"; there are large_pyramid, "));
  EXPECT_EQ(apsis("bench --steps 1").status, 2);
}

}  // namespace
}  // namespace apsis::testing
