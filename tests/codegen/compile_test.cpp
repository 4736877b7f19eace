#include "codegen/compile.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "lang/ir/lower.h"
#include "lang/project/loader.h"
#include "runtime/library.h"

namespace apsis::codegen {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The parameter is whether to optimise.
class Compiled : public testing::TestWithParam<bool> {
 public:
  /// Gives the error if it cannot be compiled or loaded.
  static runtime::Outcome run(const std::string& text, const runtime::RunOptions& options = {}) {
    const std::string path = fmt::format("{}/compiled-{}.so", testing::TempDir(), getpid());
    const auto outcome =
        lowered(text, [&](const auto&... program) {
          return compile(program..., settings(), path);
        }).and_then([&] {
            return runtime::Library::load(path, {});
          }).map([&](const runtime::Library& library) { return library.run(options); });
    std::filesystem::remove(path);
    return outcome ? *outcome : runtime::Outcome{.status = 1, .trap = to_string(outcome.error())};
  }

  static std::string llvm_of(const std::string& text) {
    return lowered(text, [](const auto&... program) { return dump_llvm(program..., settings()); })
        .value();
  }

 private:
  static Options settings() { return {GetParam(), std::string(runtime::best_processor())}; }

  template <typename Use>
  static auto lowered(const std::string& text, const Use& use)
      -> std::invoke_result_t<Use, lang::ir::Unit, lang::Workspace> {
    lang::Workspace workspace = lang::workspace_from_text(text, {}, {.allow_unsafe = true}).value();
    lang::Program program = lang::check(workspace);
    if (!workspace.diagnostics.empty()) {
      return failure("{}", render(workspace.diagnostics, workspace.sources));
    }
    return use(lang::ir::lower(program, lang::ir::Roots::entry, workspace.diagnostics), workspace);
  }
};

INSTANTIATE_TEST_SUITE_P(OptimisedAndNot, Compiled, testing::Bool());

TEST_P(Compiled, ATrapListsEveryCallWhetherOrNotItWasInlined) {
  EXPECT_EQ(run("fn share(n: int) -> int { return 12 / n }\n"
                "fn down(n: int) -> int { return if n > 0 { down(n - 1) } else { share(n) } }\n"
                "fn main() { let _ = [1].map(|n| down(n)) }\n")
                .trap,
            "main.aps:1:34: error: division by zero\n"
            "  in share at main.aps:1:34\n"
            "  in down at main.aps:2:65\n"
            "  in down at main.aps:2:44\n"
            "  in closure in main at main.aps:3:33\n"
            "  in main at main.aps:3:21\n");
}

TEST_P(Compiled, TwoCallsOfOneFunctionKeepTheirOwnLines) {
  EXPECT_THAT(run("@cold fn fail(n: int) { let _ = [1][n] }\n"
                  "fn main() {\n"
                  "  if sin(1.0) < 0 {\n"
                  "    fail(2)\n"
                  "  } else {\n"
                  "    fail(3)\n"
                  "  }\n"
                  "}\n")
                  .trap,
              HasSubstr("  in main at main.aps:6:5\n"));
}

TEST_P(Compiled, CallsNestToTheLimitAndNoFurther) {
  const auto nest = [](int calls) {
    return run(
        fmt::format("fn nest(n: int) {{ if n > 1 {{ nest(n - 1) }} }}\n"
                    "fn main() {{ nest({}) }}\n",
                    calls));
  };
  EXPECT_EQ(nest(200'000).trap, "");
  EXPECT_THAT(nest(200'001).trap, HasSubstr("call depth"));
}

/// Structs `S1` and on, each twice the size of the last, from the 8 bytes of `S0`.
std::string doubling_structs(int count) {
  std::string text = "struct S0 { a: int = 1 }\n";
  for (int index = 0; index < count; ++index) {
    text += fmt::format("struct S{0} {{ a: S{1} = S{1}(), b: S{1} = S{1}() }}\n", index + 1, index);
  }
  return text;
}

TEST_P(Compiled, RecursionWithHugeVariablesTrapsBeforeTheStackEnds) {
  EXPECT_THAT(run(doubling_structs(13) + "fn nest(big: S13) -> S13 {\n"
                                         "  var copy = nest(S13(a: big.b, b: big.a))\n"
                                         "  return S13(a: copy.b, b: big.a)\n"
                                         "}\n"
                                         "fn main() { let _ = nest(S13()) }\n")
                  .trap,
              HasSubstr("call depth"));
}

TEST_P(Compiled, AValuePastTheSizeLimitIsRefused) {
  EXPECT_THAT(run(doubling_structs(18) + "fn main() { print(S18()) }").trap,
              HasSubstr("`S18` would take more than 1 MiB"));
}

TEST_P(Compiled, TheQuotaTrapsWhereItIsPassed) {
  const std::string text =
      "fn main() {\n"
      "  let kept = filled(1000, 0)\n"
      "  let more = filled(1000, 1)\n"
      "  let _ = kept[0] + more[0]\n"
      "}\n";
  // Each array takes a header of 16 bytes, and 8 for each item.
  EXPECT_EQ(run(text, {.memory_quota = uint64_t{2} * 8016}).trap, "");
  EXPECT_THAT(run(text, {.memory_quota = uint64_t{2} * 8016 - 1}).trap,
              StartsWith("main.aps:3:14: error: out of memory"));
}

TEST_P(Compiled, AParallelLoopTrapsAtItsFirstBadItemOnAnyThreads) {
  for (const int threads : {1, 2, 5}) {
    EXPECT_THAT(run("fn main() {\n"
                    "  var rows = filled(900, [0])\n"
                    "  parallel_for(mut rows, |mut row, i| { row.push(filled(500, 0)[i]) })\n"
                    "}\n",
                    {.threads = threads})
                    .trap,
                testing::AllOf(HasSubstr("index 500 is"), HasSubstr("  in main at main.aps:3:3")));
  }
}

TEST_P(Compiled, AMissingCFunctionOrLibraryIsNamedWithItsLine) {
  EXPECT_THAT(
      run("\nextern fn no_such_thing()\nfn main() { unsafe { no_such_thing() } }").trap,
      testing::AllOf(StartsWith("main.aps:2:"), HasSubstr("no C function `no_such_thing`")));
  EXPECT_THAT(run("@link(\"no_such\") extern fn f()\nfn main() { unsafe { f() } }").trap,
              HasSubstr("cannot load the library `no_such`"));
}

TEST_P(Compiled, AProductIsRoundedBeforeItIsAddedTo) {
  // (1 + 2^-30)^2 is 1 + 2^-29 + 2^-60, whose last part only a fused operation would keep.
  EXPECT_EQ(run("fn main() -> int {\n"
                "  let x = 1 + pow(2.0, -30.0)\n"
                "  return if x * x - (1 + pow(2.0, -29.0)) == 0 { 7 } else { 8 }\n"
                "}\n")
                .status,
            7);
}

TEST_P(Compiled, OnlyPlainCodeDescribesItsVariables) {
  const std::string text = llvm_of(
      "struct Tank { fuel: float }\n"
      "fn main() {\n  var tank = Tank(1)\n  tank.fuel += 1\n  print(tank.fuel)\n}\n");
  EXPECT_THAT(text, HasSubstr("DISubprogram(name: \"main\""));
  EXPECT_EQ(text.find("DILocalVariable(name: \"tank\"") == std::string::npos, GetParam());
  EXPECT_EQ(text.find("DW_TAG_member, name: \"fuel\"") == std::string::npos, GetParam());
}

}  // namespace
}  // namespace apsis::codegen
