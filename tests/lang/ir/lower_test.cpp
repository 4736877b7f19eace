#include "lang/ir/lower.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <climits>

#include "lang/ir/passes/graph.h"
#include "lang/project/loader.h"

// The script tests show that programs give the right results. These show what they cost.

namespace apsis::lang::ir {
namespace {

using testing::HasSubstr;
using testing::Not;

class Lowered {
 public:
  explicit Lowered(std::string text)
      : workspace_(workspace_from_text(std::move(text), {}, {APSIS_STD})) {
    Program program = check(*workspace_);
    EXPECT_EQ(errors(), "");
    if (workspace_->diagnostics.empty()) {
      unit = lower(program, Roots::entry, workspace_->diagnostics);
    }
  }

  std::string errors() const { return render(workspace_->diagnostics, workspace_->sources); }

  const Function& operator[](std::string_view name) const {
    const auto found = std::ranges::find(unit.functions, name, &Function::name);
    if (found == unit.functions.end() || found->blocks.empty()) {
      throw std::runtime_error(fmt::format("no `{}` in:\n{}", name, dump(unit)));
    }
    return *found;
  }

  Unit unit;

 private:
  Checked<Workspace> workspace_;
};

int count(const Block& block, Op op) {
  return static_cast<int>(std::ranges::count(block.instructions, op, &Instruction::op));
}

int count(const Function& function, Op op) {
  int total = 0;
  for (const Block& block : function.blocks) {
    total += count(block, op);
  }
  return total;
}

/// In the loop that has the fewest.
int least_in_a_loop(const Function& function, Op op) {
  Edges edges;
  for (const Block& block : function.blocks) {
    std::ranges::transform(block.next, std::back_inserter(edges.emplace_back()), &BlockId::index);
  }
  int least = INT_MAX;
  for (const Group& group : find_groups(edges, {0})) {
    int total = 0;
    for (const uint32_t block : group.nodes) {
      total += count(function.blocks[block], op);
    }
    least = group.is_cycle ? std::min(least, total) : least;
  }
  return least;
}

// `@cold` keeps a function from being inlined, so that it can be looked at.

TEST(Lowering, ReadingCountsNothing) {
  const Lowered code(R"(
    struct Ship { name: string, crew: [string] }
    @cold fn letters(ships: [Ship], ranks: [string: [int]]) -> int {
      var total = 0
      for ship in ships {
        let crew = ship.crew
        for name in crew { total += name.len }
      }
      for (name, years) in ranks { total += name.len + years.len }
      if let years = ranks["cook"] { total += years.len }
      return total
    }
    fn main() { print(letters([], [:])) })");
  EXPECT_EQ(count(code["letters"], Op::retain), 0);
  EXPECT_EQ(count(code["letters"], Op::release), 0);
}

TEST(Lowering, AValueThatIsAboutToBeReplacedMoves) {
  const Lowered code(R"(
    struct Log { lines: [int], text: string }
    @cold fn longer(items: [int]) -> [int] {
      var more = items
      more.push(1)
      return more
    }
    @cold fn note(log: mut Log, word: string) {
      log.lines = longer(log.lines)
      log.text = log.text + word
    }
    @cold fn note_all(logs: mut [Log]) { for mut log in logs { log.lines = longer(log.lines) } }
    fn main() {
      var logs = [Log([], "")]
      note(mut logs[0], "a")
      note_all(mut logs)
    })");
  EXPECT_EQ(code["longer"].parameters[0], Passing::owned);
  EXPECT_EQ(count(code["longer"], Op::retain), 0);
  EXPECT_EQ(count(code["note"], Op::retain), 0);
  EXPECT_EQ(count(code["note_all"], Op::retain), 0);
}

TEST(Lowering, ACopyThatOutlivesAChangeHoldsOnlyTheFieldsThatAreUsed) {
  const Lowered code(R"(
    struct Unit { health: int, path: [int] }
    @cold fn step(units: mut [Unit]) -> int {
      let before = units[0]
      units[0].path.push(1)
      return before.health
    }
    fn main() {
      var units = [Unit(1, [])]
      print(step(mut units))
    })");
  EXPECT_EQ(count(code["step"], Op::retain), 0);
}

TEST(Lowering, ASearchRetainsOnlyWhatItFinds) {
  const Lowered code(R"(
    struct Node { size: int, children: [Node] }
    @cold fn largest(node: mut Node) -> Node? {
      var best: Node? = none
      for child in node.children { if child.size > 0 { best = child } }
      node.size = 0
      return best
    }
    @cold fn depth(root: Node) -> int {
      var node = root
      var steps = 0
      while node.children.len > 0 {
        node = node.children[0]
        steps += 1
      }
      return steps
    }
    fn main() {
      var root = Node(0, [])
      print(depth(largest(mut root) ?? root))
    })");
  EXPECT_EQ(count(code["depth"], Op::retain), 0);
  EXPECT_EQ(count(code["largest"], Op::retain), 1);
  EXPECT_EQ(count(code["largest"], Op::release), 0);
}

TEST(Lowering, ALoopOverWhatItChangesRetainsOnce) {
  const Lowered code(R"(
    @cold fn double(items: mut [int]) { for item in items { items.push(item) } }
    fn main() {
      var items = [1]
      double(mut items)
    })");
  EXPECT_EQ(count(code["double"], Op::retain), 1);
  EXPECT_EQ(least_in_a_loop(code["double"], Op::retain), 0);
}

TEST(Lowering, ALoopNeedNotCheckThatItsArraysAreUnique) {
  const Lowered code(R"(
    struct Grid {
      cells: [[int]]
      fn set(mut self, x: int, y: int) { self.cells[y][x] = 1 }
    }
    @cold fn stripe(grid: mut Grid, y: int) { for x in 0..8 { if x % 2 == 0 { grid.set(x, y) } } }
    @cold fn record(items: mut [int], history: mut [[int]]) {
      for i in 0..8 {
        items[i] = i
        history.push(items)
      }
    }
    fn main() {
      var grid = Grid([])
      var items = [1]
      stripe(mut grid, 0)
      record(mut items, mut grid.cells)
    })");
  EXPECT_EQ(least_in_a_loop(code["stripe"], Op::make_unique), 0);
  EXPECT_EQ(least_in_a_loop(code["record"], Op::make_unique), 1);
}

TEST(Lowering, AClosureThatIsOnlyPassedDownIsCalledDirectly) {
  const Lowered code(R"(
    fn main() {
      let step = 2
      print([3, 1].map(|n| n * step).filter(|n| n > step))
    })");
  EXPECT_THAT(code.unit.closures, testing::IsEmpty());
}

TEST(Lowering, AClosureKeepsItsIdWhenOtherFunctionsChange) {
  const std::string rest = R"(
    @cold fn adder(step: int) -> fn(int) -> int { return |n| n + step }
    fn main() { print(adder(other())(1)) })";
  const Lowered before("fn other() -> int { return 1 }" + rest);
  const Lowered after("fn other() -> int { return [1].map(|n| n + 1)[0] }" + rest);
  ASSERT_EQ(before.unit.closures.size(), 1U);
  ASSERT_EQ(after.unit.closures.size(), 1U);
  EXPECT_EQ(before.unit.closures[0].stable_id, after.unit.closures[0].stable_id);
}

TEST(Lowering, OnlyCyclesOfCallsCountDepth) {
  const Lowered code(R"(
    @cold fn leaf(n: int) -> int { return n }
    fn even(n: int) -> bool { return leaf(n) == 0 or odd(n - 1) }
    fn odd(n: int) -> bool { return n != 0 and even(n - 1) }
    fn main() { print(even(4)) })");
  EXPECT_TRUE(code["even"].counts_depth);
  EXPECT_TRUE(code["odd"].counts_depth);
  EXPECT_FALSE(code["leaf"].counts_depth);
}

TEST(Lowering, ConstantsComeAfterThoseThatTheyRead) {
  const Lowered code(R"(
    const LAST = [first_len()]
    const FIRST = [SIZE]
    const SIZE = 4 * 4
    fn first_len() -> int { return FIRST.len }
    fn main() { print(LAST[0]) })");
  EXPECT_THAT(code.unit.constants, testing::ElementsAre(testing::Field(&Constant::name, "FIRST"),
                                                        testing::Field(&Constant::name, "LAST")));
}

TEST(Lowering, GenericsWithNoEndAreAnError) {
  for (const std::string_view text : {
           "fn grow<T>(x: T) { grow([x])\n grow((x, 1)) }\n fn main() { grow(1) }",
           "struct Nest<T> { deeper: [Nest<[T]>] }\n fn main() { print(Nest<int>([]).deeper.len) }",
       }) {
    EXPECT_THAT(Lowered(std::string(text)).errors(), HasSubstr("a type with more than 512 parts"));
  }
}

TEST(Lowering, ClosuresWrappedWithNoEndAreNoError) {
  const Lowered code(R"(
    fn wrap_up(f: fn(int) -> int, n: int) -> int {
      return if n == 0 { f(0) } else { wrap_up(|x| f(x) + 1, n - 1) }
    }
    fn main() { print(wrap_up(|x| x, 100)) })");
  EXPECT_EQ(code.errors(), "");
}

TEST(Lowering, DumpsWhatIsStillCalled) {
  const Lowered code(R"(
    fn inlined(items: [int]) -> [int] { return items }
    @cold fn first(items: [int]) -> int { return inlined(items)[0] }
    fn main() { print(first([7])) })");
  EXPECT_THAT(dump(code.unit), HasSubstr(R"(fn first(items%0: [int]) -> int
b0:
  %1 = length items%0
  check_index 0, %1
  %3 = copy items%0[0]
  give %3
)"));
  EXPECT_THAT(dump(code.unit), Not(HasSubstr("inlined")));
}

}  // namespace
}  // namespace apsis::lang::ir
