#include "cli/bench_command.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "base/simd.h"
#include "benchmarks/queries.h"
#include "benchmarks/snapshots.h"
#include "benchmarks/stacks.h"
#include "benchmarks/suite.h"
#include "cli/progress.h"
#include "cli/simd_option.h"
#include "documents/json.h"

namespace apsis::cli {
namespace {

using benchmarks::Benchmark;
using benchmarks::Measurement;
using documents::json_string;

struct Arguments {
  std::string filter;
  bool json = false;
  int64_t steps = 0;
  int64_t threads = 0;
  SimdOption simd;
};

/// "Large pyramid" finds `large_pyramid`.
bool matches(std::string_view name, std::string filter) {
  for (char& letter : filter) {
    letter = letter == ' ' || letter == '-'
                 ? '_'
                 : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return name.find(filter) != std::string_view::npos;
}

std::string as_text(const Benchmark& benchmark, const Measurement& result) {
  std::vector<std::string> phases;
  phases.reserve(result.phase_ms.size());
  for (const auto& [name, milliseconds] : result.phase_ms) {
    phases.push_back(fmt::format("{} {:.3f}", name, milliseconds));
  }
  std::string text = fmt::format("{:<16}{:>8.3f} ms a step, {} bodies\n  {}\n", benchmark.name,
                                 result.step_ms, result.bodies, fmt::join(phases, ", "));
  for (size_t index = 0; index < result.qualities.size(); ++index) {
    const benchmarks::Quality& quality = benchmark.qualities[index];
    const double value = result.qualities[index];
    text += fmt::format("  {}: {:.4g}, {} {:g} to {:g}\n", quality.name, value,
                        quality.holds(value) ? "within" : "OUTSIDE", quality.least, quality.most);
  }
  return text;
}

std::string as_json(const Benchmark& benchmark, const Measurement& result) {
  documents::JsonObject phases;
  for (const auto& [name, milliseconds] : result.phase_ms) {
    phases.add(name, milliseconds);
  }
  std::vector<std::string> qualities;
  qualities.reserve(result.qualities.size());
  for (size_t index = 0; index < result.qualities.size(); ++index) {
    const benchmarks::Quality& quality = benchmark.qualities[index];
    documents::JsonObject object;
    object.add("name", std::string(quality.name));
    object.add("value", result.qualities[index]);
    object.add("least", quality.least);
    object.add("most", quality.most);
    object.add("holds", quality.holds(result.qualities[index]));
    qualities.push_back(object.text());
  }
  return fmt::format(R"({{"name":{},"bodies":{},"steps":{},"step_ms":{},"phase_ms":{},)"
                     R"("quality":[{}],"hash":"{:016x}"}})",
                     json_string(benchmark.name), result.bodies, result.steps, result.step_ms,
                     phases.text(), fmt::join(qualities, ","), result.hash);
}

struct Report {
  std::string text;
  std::string json;
};

Report run_steps(const Benchmark& benchmark, const Arguments& arguments, Jobs& jobs) {
  const int steps = arguments.steps > 0 ? static_cast<int>(arguments.steps) : benchmark.steps;
  Progress progress(std::string(benchmark.name), steps);
  const Measurement result =
      measure(benchmark, steps, jobs, [&](int done) { progress.show(done); });
  return {as_text(benchmark, result), as_json(benchmark, result)};
}

Report run_queries(const benchmarks::QueryBenchmark& benchmark, Jobs& jobs) {
  const benchmarks::QueryMeasurement result = measure(benchmark.build(), 3, jobs);
  documents::JsonObject object;
  object.add("name", std::string(benchmark.name));
  object.add("query_ns", result.query_ns);
  object.add("setup_ms", result.setup_ms);
  object.add("hit_share", result.hit_share);
  object.add("mean_fraction", result.mean_fraction);
  return {fmt::format("{:<16}{:>8.0f} ns a query, {:.0f} ms to set up, {:.1f}% hit\n",
                      benchmark.name, result.query_ns, result.setup_ms, 100 * result.hit_share),
          object.text()};
}

Report run_snapshots(Jobs& jobs) {
  const auto [save_ms, restore_ms] = measure_snapshots(benchmarks::pyramids(100, 1), 50, jobs);
  documents::JsonObject object;
  object.add("name", std::string("snapshot"));
  object.add("save_ms", save_ms);
  object.add("restore_ms", restore_ms);
  return {fmt::format("{:<16}{:>8.3f} ms to save the large pyramid, {:.3f} ms to restore it\n",
                      "snapshot", save_ms, restore_ms),
          object.text()};
}

using Runs = std::vector<std::pair<std::string_view, std::function<Report()>>>;

Runs list_runs(const Arguments& arguments, Jobs& jobs) {
  Runs runs;
  for (const Benchmark& benchmark : benchmarks::suite()) {
    runs.emplace_back(benchmark.name, [&] { return run_steps(benchmark, arguments, jobs); });
  }
  runs.emplace_back("snapshot", [&] { return run_snapshots(jobs); });
  for (const benchmarks::QueryBenchmark& benchmark : benchmarks::query_suite()) {
    runs.emplace_back(benchmark.name, [&] { return run_queries(benchmark, jobs); });
  }
  return runs;
}

Exit run_benchmarks(const Arguments& arguments) {
  if (const Result<> chosen = arguments.simd.apply(); !chosen) {
    return fail(chosen.error());
  }
  Jobs jobs(static_cast<int>(arguments.threads));
  std::vector<std::string_view> names;
  std::vector<std::string> reports;
  for (const auto& [name, run] : list_runs(arguments, jobs)) {
    names.push_back(name);
    if (matches(name, arguments.filter)) {
      const Report report = run();
      reports.push_back(report.json);
      if (!arguments.json && print(report.text) != Exit::success) {
        return Exit::failure;
      }
    }
  }
  if (reports.empty()) {
    return fail(Error{fmt::format("no benchmark matches {}; there are {}",
                                  json_string(arguments.filter), fmt::join(names, ", "))});
  }
  return print(arguments.json
                   ? fmt::format("{{\"threads\":{},\"simd\":{},\"benchmarks\":[{}]}}\n",
                                 jobs.thread_count(), json_string(simd_name()),
                                 fmt::join(reports, ","))
                   : fmt::format("threads: {}, SIMD: {}\n", jobs.thread_count(), simd_name()));
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("--filter", arguments->filter, "Run only those with this in their names");
  options.flag("--json", arguments->json, "Print the figures as JSON");
  options.number("--steps", arguments->steps, 2, 1'000'000'000, "In place of each one's own count");
  options.threads(arguments->threads);
  arguments->simd.declare(options);
  return [arguments] { return run_benchmarks(*arguments); };
}

}  // namespace

Command bench_command() {
  return {"bench", "Time the benchmark suite", declare};
}

}  // namespace apsis::cli
