#include <getopt.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

#include "codegen/compile.h"
#include "lang/ir/lower.h"
#include "lang/project/loader.h"
#include "runtime/library.h"

namespace apsis::codegen {
namespace {

constexpr std::string_view usage =
    "Compiles scripts to a library that apsis can run.\n"
    "Usage: apsisc PATH (--out FILE | --dump tokens|syntax|checked|ir|llvm)\n"
    "              [--no-optimise] [--tests] [--allow-unsafe] [--processor NAME]\n";

struct Request {
  std::string path;
  std::string out;
  std::string dump;
  lang::ir::Roots roots = lang::ir::Roots::entry;
  lang::LoadOptions loading;
  Options options{.processor = std::string(runtime::best_processor())};
};

std::optional<Request> read_arguments(int count, char** arguments) {
  const std::array<option, 7> options{{{"out", required_argument, nullptr, 'o'},
                                       {"dump", required_argument, nullptr, 'd'},
                                       {"processor", required_argument, nullptr, 'p'},
                                       {"no-optimise", no_argument, nullptr, 'n'},
                                       {"tests", no_argument, nullptr, 't'},
                                       {"allow-unsafe", no_argument, nullptr, 'u'},
                                       {}}};
  Request request;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  for (int key = 0; (key = getopt_long(count, arguments, "", options.data(), nullptr)) != -1;) {
    switch (key) {
      case 'o':
        request.out = optarg;
        break;
      case 'd':
        request.dump = optarg;
        break;
      case 'p':
        request.options.processor = optarg;
        break;
      case 'n':
        request.options.optimise = false;
        break;
      case 't':
        request.roots = lang::ir::Roots::tests;
        break;
      case 'u':
        request.loading.allow_unsafe = true;
        break;
      default:
        return std::nullopt;
    }
  }
  constexpr std::array<std::string_view, 6> phases{"", "tokens", "syntax", "checked", "ir", "llvm"};
  if (optind != count - 1 || request.out.empty() == request.dump.empty() ||
      std::ranges::count(phases, request.dump) == 0) {
    return std::nullopt;
  }
  if (request.options.processor != runtime::best_processor() &&
      request.options.processor != runtime::baseline_processor()) {
    fmt::print(stderr, "error: the processor must be `{}` or `{}`\n", runtime::best_processor(),
               runtime::baseline_processor());
    return std::nullopt;
  }
  request.path = arguments[optind];
  return request;
}

int print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() ? 0 : 1;
}

int report(const Error& error) {
  fmt::print(stderr, "{}\n", to_string(error));
  return 1;
}

/// Gives the exit status so far.
int report(const lang::Workspace& workspace) {
  fmt::print(stderr, "{}", render(workspace.diagnostics, workspace.sources));
  return workspace.diagnostics.empty() ? 0 : 1;
}

std::string dump_tokens(const lang::Tree& tree) {
  std::string text;
  for (const lang::Token& token : tree.tokens) {
    text += fmt::format("{}..{}\t{}\n", token.begin, token.end,
                        tree.text.substr(token.begin, token.end - token.begin));
  }
  return text;
}

int dump_files(const lang::Workspace& workspace, bool only_tokens) {
  for (const lang::Tree* tree : workspace.modules[workspace.root].files) {
    print(only_tokens ? dump_tokens(*tree) : dump(*tree));
  }
  return report(workspace);
}

int run_back_end(const Request& request, const lang::ir::Unit& unit,
                 const lang::Workspace& workspace) {
  if (request.dump == "ir") {
    return print(dump(unit));
  }
  if (request.dump == "llvm") {
    const Result<std::string> text = dump_llvm(unit, workspace, request.options);
    return text ? print(*text) : report(text.error());
  }
  const Result<> compiled = compile(unit, workspace, request.options, request.out);
  return compiled ? 0 : report(compiled.error());
}

int run(const Request& request) {
  Checked<lang::Workspace> workspace = lang::load_workspace(request.path, request.loading);
  if (!workspace) {
    for (const Error& error : workspace.error()) {
      report(error);
    }
    return 1;
  }
  if (request.dump == "tokens" || request.dump == "syntax") {
    return dump_files(*workspace, request.dump == "tokens");
  }
  lang::Program program = lang::check(*workspace);
  if (report(*workspace) != 0) {
    return 1;
  }
  if (request.dump == "checked") {
    return print(dump(program, *workspace));
  }
  if (request.roots == lang::ir::Roots::entry && !program.entry) {
    return report(Error{"there is no `fn main()` to run", {request.path}});
  }
  const lang::ir::Unit unit = lang::ir::lower(program, request.roots, workspace->diagnostics);
  return report(*workspace) != 0 ? 1 : run_back_end(request, unit, *workspace);
}

}  // namespace
}  // namespace apsis::codegen

int main(int argument_count, char** arguments) {
  const auto request = apsis::codegen::read_arguments(argument_count, arguments);
  if (!request) {
    fmt::print(stderr, "{}", apsis::codegen::usage);
    return 2;
  }
  return apsis::codegen::run(*request);
}
