#include "lang/project/loader.h"

#include <gmock/gmock.h>

#include "lang/project/fingerprint.h"
#include "support/folder.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Loader : public ::testing::Test {
 protected:
  Loader() {
    folder.write("std/core/core.aps", "");
    folder.write("std/random/random.aps", "");
    folder.write("std/noise/noise.aps", "use std.random\n");
  }

  Checked<lang::Workspace> load(const std::string& path) const {
    return lang::load_workspace(folder.path() / path, {.standard_library = folder.path() / "std"});
  }

  std::vector<std::string> modules_of(const std::string& path) const {
    const lang::Workspace workspace = load(path).value();
    std::vector<std::string> names;
    for (const lang::Module& module : workspace.modules) {
      names.push_back(module.name);
    }
    return names;
  }

  /// Whether loading failed or reported them.
  std::string errors_of(const std::string& path) const {
    const Checked<lang::Workspace> workspace = load(path);
    if (workspace) {
      return render(workspace->diagnostics, workspace->sources);
    }
    std::string text;
    for (const Error& error : workspace.error()) {
      text += to_string(error) + "\n";
    }
    return text;
  }

  uint64_t fingerprint_of(const std::string& path) const {
    lang::Workspace workspace = load(path).value();
    return fingerprint(workspace);
  }

  void write_project(const std::string& rules) const {
    folder.write("game/apsis.toml", "format = 1\n" + rules);
    folder.write("game/src/main.aps", "use geo\n");
    folder.write("game/src/geo/geo.aps", "use std.random\n");
    folder.write("game/src/geo/shapes/a.aps", "");
    folder.write("game/src/arms/B.APS", "");
  }

  Folder folder;
};

TEST_F(Loader, ALoneScriptLoadsOnlyWhatItUses) {
  folder.write("main.aps", "use geo.shapes.{Circle, area}\nuse std.noise as n\nuse absent\n");
  folder.write("other.aps", "not a script");
  folder.write("geo/geo.aps", "not a script");
  folder.write("geo/shapes/a.aps", "");
  EXPECT_THAT(modules_of("main.aps"),
              ElementsAre("std.core", "main", "geo.shapes", "std.noise", "std.random"));
  EXPECT_EQ(errors_of("main.aps"), "");
}

TEST_F(Loader, AnyWayOfNamingAProjectLoadsAllItsModulesInOrder) {
  write_project("");
  folder.write("game/src/.hidden/a.aps", "not a script");
  folder.write("game/src/.#main.aps", "not a script");
  fs::create_directory_symlink("..", folder.path() / "game/src/geo/up");
  for (const char* path : {"game", "game/", "game/apsis.toml", "game/src/arms/B.APS"}) {
    EXPECT_THAT(modules_of(path),
                ElementsAre("std.core", "main", "arms", "geo", "geo.shapes", "std.random"));
    EXPECT_EQ(errors_of(path), "");
  }
}

TEST_F(Loader, AScriptInAProjectButOutsideSrcIsAlone) {
  write_project("");
  folder.write("game/tools/make.aps", "");
  EXPECT_THAT(modules_of("game/tools/make.aps"), ElementsAre("std.core", "main"));
}

TEST_F(Loader, AStandardModuleCanBeTheRoot) {
  const lang::Workspace workspace = load("std/noise").value();
  EXPECT_EQ(workspace.modules[workspace.root].name, "std.noise");
  EXPECT_TRUE(workspace.modules[workspace.root].is_standard);
}

TEST_F(Loader, ACycleIsReportedOnceWithItsChain) {
  folder.write("main.aps", "use a\nuse c\n");
  folder.write("a/a.aps", "use b\n");
  folder.write("b/b.aps", "use c\n");
  folder.write("c/c.aps", "\nuse a\nuse a.thing\n");
  EXPECT_EQ(load("main.aps")->diagnostics.all().size(), 1);
  EXPECT_THAT(errors_of("main.aps"),
              AllOf(HasSubstr("c/c.aps:2:1: error: "), HasSubstr("a -> b -> c -> a"),
                    HasSubstr("`b` uses `c` here")));
}

TEST_F(Loader, RulesGiveFriendsAndUnsafeCodeToTheirModuleAlone) {
  write_project(
      "[modules.geo.shapes]\nunsafe = true\nfriends = ['arms']\n[modules.geo]\nuses = []");
  const lang::Workspace workspace = load("game").value();
  EXPECT_TRUE(workspace.diagnostics.empty());
  for (const lang::Module& module : workspace.modules) {
    const bool is_shapes = module.name == "geo.shapes";
    EXPECT_EQ(module.allows_unsafe, is_shapes || module.is_standard) << module.name;
    ASSERT_EQ(module.friends.size(), is_shapes ? 1 : 0);
    EXPECT_TRUE(!is_shapes || workspace.modules[module.friends[0]].name == "arms");
  }
}

TEST_F(Loader, MistakesInRulesAreReportedAtTheirLines) {
  for (const auto& [rules, error] : std::map<std::string, std::string>{
           {"[modules.main]\nuses = ['arms']",
            "main.aps:1:1: error: the module `main` may not use"},
           {"[modules.goe]", ":2:1: error: the project has no module `goe`"},
           {"[modules.geo]\nfriends = ['armz']",
            ":3:12: error: the project has no module `armz`; "
            "did you mean `arms`?"},
           {"[modules.geo]\nunsfe = true", "has no field `unsfe`; did you mean `unsafe`?"},
           {"[modules.geo]\nuses = 'arms'", ":3:8: error: `uses` must be an array"},
           {"[modules.geo.shapes]\n[modules.'geo.shapes']", "has two tables"},
           {"modules = 1", "`modules` must be a table"}}) {
    write_project(rules);
    EXPECT_THAT(errors_of("game"), HasSubstr(error));
  }
}

TEST_F(Loader, AFolderThatNoUseCouldNameIsRefused) {
  write_project("");
  folder.write("game/src/my-arms/a.aps", "");
  folder.write("game/src/std/a.aps", "");
  EXPECT_THAT(errors_of("game"), AllOf(HasSubstr("src/my-arms: error: a folder of scripts"),
                                       HasSubstr("`std` is reserved")));
}

TEST_F(Loader, DataFilesStayInsideTheProject) {
  write_project("");
  const fs::path outside = folder.write("outside.toml", "");
  folder.write("game/data/arms.toml", "[laser]");
  fs::create_symlink(outside, folder.path() / "game/src/link.toml");
  lang::Workspace workspace = load("game").value();
  const auto read = [&](const std::string& path) -> std::string {
    const Result<lang::FileId> file = workspace.load_data(
        workspace.sources, workspace.modules[workspace.root].files[0]->file, path);
    return file ? std::string(workspace.sources.text(*file)) : file.error().message;
  };
  EXPECT_EQ(read("../data/arms.toml"), "[laser]");
  EXPECT_EQ(read("..\\data\\arms.toml"), "[laser]");
  EXPECT_THAT(read("absent.toml"), HasSubstr("No such file"));
  for (const char* path : {"../../outside.toml", "link.toml", outside.c_str()}) {
    EXPECT_THAT(read(path), HasSubstr("is not inside the project"));
  }
}

TEST_F(Loader, AScriptPastTheLimitIsRefused) {
  fs::resize_file(folder.write("main.aps", ""), lang::most_file_bytes + 1);
  EXPECT_THAT(errors_of("main.aps"), HasSubstr("larger than the limit of 16777216 bytes"));
}

TEST_F(Loader, TheFingerprintFollowsAllThatTheCompilerReadsAndNothingElse) {
  write_project("");
  folder.write("game/src/arms/B.APS", "registry arms: int from \"arms.toml\"\n");
  std::set<uint64_t> seen{fingerprint_of("game")};
  folder.write("game/src/notes.txt", "");
  folder.write("std/noise/noise.aps", "// Not used.");
  EXPECT_TRUE(seen.contains(fingerprint_of("game")));
  for (const auto& [path, text] : std::vector<std::pair<std::string, std::string>>{
           {"game/src/arms/arms.toml", ""},
           {"game/src/arms/arms.toml", "laser = 1"},
           {"game/src/geo/more.aps", ""},
           {"std/random/random.aps", "\n"},
           {"game/apsis.toml", "[modules.geo]\nunsafe = true"},
           {"game/apsis.toml", "[modules.geo]\nfriends = ['main']"},
           {"game/apsis.toml", "[modules.main]\nuses = []"}}) {
    folder.write(path, text);
    EXPECT_TRUE(seen.insert(fingerprint_of("game")).second) << path << ": " << text;
  }
}

TEST_F(Loader, TextInMemoryHasModulesAndDataBesideIt) {
  lang::Workspace workspace =
      lang::workspace_from_text("use geo", {{"geo/a.aps", ""}, {"geo/deep/b.aps", ""}, {"d", "1"}},
                                {.standard_library = folder.path() / "std"})
          .value();
  ASSERT_EQ(workspace.modules.size(), 3);
  const lang::FileId script = workspace.modules[{2}].files.at(0)->file;
  EXPECT_EQ(workspace.sources.text(workspace.load_data(workspace.sources, script, "../d").value()),
            "1");
  EXPECT_THAT(workspace.list_modules(),
              ElementsAre("std.core", "std.noise", "std.random", "geo", "geo.deep"));
}

}  // namespace
}  // namespace apsis::testing
