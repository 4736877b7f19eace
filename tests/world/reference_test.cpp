#include "documents/reference.h"

#include <gtest/gtest.h>

#include "documents/module_rules.h"
#include "entities/schema.h"
#include "os/files.h"
#include "space/settings.h"
#include "support/folder.h"
#include "world/project.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

constexpr std::string_view introduction = R"(# Components

Every field of a [scene](scenes.md) and a project. The fields of `labels` and `place` are written
directly on an entity; every other component is a table of that name. A choice is written as its
name, or as `{ kind = "name", … }` when it has fields. A range applies to each number in a field.

This page is made from the types' descriptions. To bring it up to date, run
`APSIS_UPDATE_DOCS=1 scripts/test`.
)";

std::string components_page() {
  std::vector<const Type*> records{&type_of<space::Settings>()};
  for (const entities::Schema::Component& component : world::schema().components()) {
    records.push_back(component.type);
  }
  records.push_back(&type_of<world::Project>());
  records.push_back(&type_of<documents::ModuleRules>());
  return std::string(introduction) + documents::reference_markdown(records);
}

TEST(Reference, TheComponentsPageIsUpToDate) {
  const std::filesystem::path page = APSIS_DOCS "/components.md";
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  if (std::getenv("APSIS_UPDATE_DOCS") != nullptr) {
    ASSERT_TRUE(os::write_file(page, components_page()));
  }
  EXPECT_EQ(contents_of(page), components_page()) << "Run APSIS_UPDATE_DOCS=1 scripts/test";
}

TEST(Reference, EveryExampleOnTheScenesAndJointsPagesLoads) {
  const std::string page =
      contents_of(APSIS_DOCS "/scenes.md") + contents_of(APSIS_DOCS "/joints.md");
  constexpr std::string_view fence = "```toml\n";
  int examples = 0;
  for (size_t start = page.find(fence); start != std::string::npos;
       start = page.find(fence, start)) {
    start += fence.size();
    const std::string example = page.substr(start, page.find("```", start) - start);
    EXPECT_TRUE(example.starts_with("# apsis.toml") ? world::load_project(example, "p").has_value()
                                                    : !load(example).entities().empty());
    ++examples;
  }
  EXPECT_GE(examples, 3);
}

}  // namespace
}  // namespace apsis::testing
