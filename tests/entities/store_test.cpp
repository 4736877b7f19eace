#include <gmock/gmock.h>

#include <map>

#include "base/jobs.h"
#include "base/random.h"
#include "entities/schema.h"
#include "support/specimen.h"

namespace apsis::entities {
namespace {

using testing::Disc;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using testing::Specimen;

struct Log {
  void hash_into(Hasher& hasher) const { hasher.add_array(text); }

  std::string text;
};

template <char letter>
void write_letter(Store& store, Jobs& /*jobs*/) {
  store.state<Log>().text += letter;
}

Schema make_schema() {
  Schema schema;
  schema.add_component<Specimen>();
  schema.add_component<Disc>(Role::presentation);
  schema.add_state<Log>();
  schema.add_event<int>();
  return schema;
}

uint64_t hash_of(const Store& store) {
  Hasher hasher;
  store.hash_into(hasher);
  return hasher.value();
}

class Entities : public ::testing::Test {
 protected:
  Schema schema = make_schema();
  Store store{schema};
};

TEST_F(Entities, AStaleIdNamesNothing) {
  const Entity old = store.create();
  store.column<Specimen>().add(old);
  store.destroy(old);
  const Entity heir = store.create();
  store.column<Specimen>().add(heir);

  ASSERT_EQ(heir.index, old.index);
  EXPECT_FALSE(store.contains(old));
  EXPECT_EQ(store.find<Specimen>(old), nullptr);
  EXPECT_NE(store.find<Specimen>(heir), nullptr);
}

TEST_F(Entities, AColumnAgreesWithAMapThroughRandomEdits) {
  Random random(1);
  std::vector<Entity> all(40);
  std::ranges::generate(all, [&] { return store.create(); });
  auto& column = store.column<Specimen>();
  std::map<Entity, std::string> expected;
  for (int edit = 0; edit < 2000; ++edit) {
    const Entity entity = all[random.bits() % all.size()];
    if (random.bits() % 2 == 0) {
      column.add(entity).label = expected[entity] = std::to_string(edit);
    } else {
      column.remove(entity);
      expected.erase(entity);
    }
    std::map<Entity, std::string> actual;
    column.for_each([&](Entity one, const Specimen& value) {
      ASSERT_EQ(column.find(one), &value);
      actual[one] = value.label;
    });
    ASSERT_EQ(actual, expected);
  }
}

TEST_F(Entities, ACopyIsASnapshot) {
  const Entity entity = store.create();
  store.column<Specimen>().add(entity).count = 7;
  const Store snapshot = store;
  const Entity next = store.create();
  store.destroy(entity);
  store.state<Log>().text = "later";

  store = snapshot;
  EXPECT_EQ(store.find<Specimen>(entity)->count, 7);
  EXPECT_EQ(store.state<Log>().text, "");
  EXPECT_EQ(store.create(), next);
}

TEST_F(Entities, TheHashCoversSimulationButNotPresentationOrEvents) {
  const Entity entity = store.create();
  const uint64_t bare = hash_of(store);
  store.column<Disc>().add(entity);
  store.post(1);
  EXPECT_EQ(hash_of(store), bare);

  store.column<Specimen>().add(entity);
  const uint64_t with_component = hash_of(store);
  EXPECT_NE(with_component, bare);
  store.state<Log>().text = "changed";
  EXPECT_NE(hash_of(store), with_component);
}

TEST_F(Entities, EventsKeepTheirOrderUntilCleared) {
  store.post(2);
  store.post(1);
  EXPECT_THAT(std::vector(store.events<int>().begin(), store.events<int>().end()),
              ElementsAre(2, 1));
  store.clear_events();
  EXPECT_THAT(store.events<int>(), IsEmpty());
}

TEST_F(Entities, StagesRunByPhaseAndThenInTheOrderAdded) {
  schema.add_stage(Phase::reactions, write_letter<'d'>);
  schema.add_stage(Phase::forces, write_letter<'a'>);
  schema.add_stage(Phase::motion, write_letter<'c'>);
  schema.add_stage(Phase::forces, write_letter<'b'>);
  Jobs jobs(1);
  schema.run_stages(store, jobs);
  EXPECT_EQ(store.state<Log>().text, "abcd");
}

}  // namespace
}  // namespace apsis::entities
