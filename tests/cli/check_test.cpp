#include <gmock/gmock.h>

#include "cli/program.h"

namespace apsis::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Check : public Program {
 protected:
  /// Both commands must print one error, on that line and naming that cause.
  void expect_refused(const std::string& scene, int line, const std::string& cause) const {
    folder.write("bad.toml", scene);
    for (const char* command : {"check bad.toml", "sim bad.toml --steps 1 --json"}) {
      const Outcome outcome = apsis(command);
      EXPECT_EQ(outcome.status, 1) << command;
      EXPECT_EQ(outcome.out, "") << command;
      EXPECT_THAT(outcome.err, AllOf(StartsWith(fmt::format("bad.toml:{}:", line)),
                                     HasSubstr(": error: "), HasSubstr(cause)));
      EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }
  }

  /// `toml` starts on line 4.
  static std::string entity(const std::string& toml) {
    return "format = 1\n[[entity]]\nid = 'crate'\n" + toml;
  }
};

TEST_F(Check, RefusesAMisspeltKey) {
  expect_refused(entity("collider = { fricton = 1, shape = { kind = 'sphere', radius = 1 } }"), 4,
                 "4:14: error: `collider` has no field `fricton`; did you mean `friction`?");
  expect_refused(entity("colider = {}"), 4, "did you mean `collider`?");
  expect_refused("[setings]", 1, "did you mean `settings`?");
}

TEST_F(Check, RefusesAWrongType) {
  expect_refused(entity("position = 'up'"), 4, "must be an array of 3 numbers, but is a string");
}

TEST_F(Check, RefusesADuplicateId) {
  expect_refused(entity("[[entity]]\nid = 'crate'"), 5,
                 "duplicate id `crate`; it is first used on line 3");
}

TEST_F(Check, RefusesAMissingReference) {
  expect_refused(entity("joint = { a = 'crate', b = 'crat' }"), 4,
                 "`b` names `crat`, but no entity has that id; did you mean `crate`?");
}

TEST_F(Check, RefusesNan) {
  expect_refused(entity("body.velocity = [\n0,\nnan,\n0]"), 6, "must be a finite number");
}

TEST_F(Check, RefusesANegativeSize) {
  expect_refused(entity("collider.shape = { kind = 'box', half_extents = [1, -1, 1] }"), 4,
                 "`half_extents` must be at least 0.0001 m, but is -1");
}

TEST_F(Check, RefusesAFlatHull) {
  expect_refused(entity("[entity.collider]\nshape = { kind = 'hull', points = "
                        "[[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]] }"),
                 5, "flat");
}

TEST_F(Check, RefusesANewerFormatAndSaysNothingElse) {
  expect_refused("\nformat = 2\n[[entity]]\nhologram = {}", 2, "format 2 is newer than 1");
}

TEST_F(Check, RefusesAnEmptyFile) {
  expect_refused("", 1, "this file is empty");
}

TEST_F(Check, RefusesTextThatIsNotToml) {
  expect_refused(entity("position = [1, 2 3]"), 4, "invalid TOML");
}

TEST_F(Check, QuotedTextCannotDriveTheTerminal) {
  expect_refused(entity(R"(parent = "\u001b[2J\n")"), 4, R"(`\x1b[2J\x0a`)");
}

TEST_F(Check, NamesAPathThatHoldsNoScene) {
  EXPECT_THAT(apsis("check absent.toml").err, StartsWith("absent.toml: error: cannot read"));
  EXPECT_THAT(apsis("check").err, HasSubstr("this folder has no `apsis.toml`"));
  folder.write("apsis.toml", "format = 1\nscene = 'absent.toml'");
  EXPECT_THAT(apsis("check").err, StartsWith("apsis.toml:2:9: error: `scene` names `absent.toml`"));
}

TEST_F(Check, RefusesAFileOverTheSizeLimit) {
  std::filesystem::resize_file(folder.write("huge.toml", ""), (size_t{256} << 20U) + 1);
  EXPECT_THAT(apsis("check huge.toml").err, HasSubstr("larger than the limit"));
}

TEST_F(Check, ReportsTheErrorsOfEverySceneInAProject) {
  folder.write("apsis.toml", "format = 1");
  folder.write("scenes/main.toml", entity(""));
  EXPECT_EQ(apsis("check").status, 0);

  folder.write("scenes/caves/deep.TOML", entity("name = 1\ntags = 2"));
  folder.write("scenes/notes.txt", "not a scene");
  folder.write("apsis.toml", "window.size = [0, 1]");
  const Outcome outcome = apsis("check");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("apsis.toml:1:"), HasSubstr("scenes/caves/deep.TOML:4:"),
                                 HasSubstr("scenes/caves/deep.TOML:5:"), Not(HasSubstr("notes"))));
}

}  // namespace
}  // namespace apsis::testing
