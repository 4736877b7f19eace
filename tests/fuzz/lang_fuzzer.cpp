// A libFuzzer target on the parser, the formatter and the checker. scripts/fuzz runs it.

#include <algorithm>
#include <cstdio>
#include <random>

#include "lang/check/program.h"
#include "lang/project/loader.h"
#include "lang/project/shelf.h"
#include "lang/syntax/laws.h"
#include "support/folder.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most_size);

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;
using lang::NodeKind;
using lang::Syntax;

/// The tokens of a node, without tests and with a trap for each function's body.
void write_outline(Syntax node, uint32_t& next_token, std::string& text) {
  const lang::Tree& tree = node.tree();
  const auto write_up_to = [&](uint32_t end) {
    for (; next_token < end; ++next_token) {
      const lang::Token& token = tree.tokens[next_token];
      const uint32_t last = next_token == 0 ? 0 : tree.tokens[next_token - 1].end;
      text += token.starts_line ? "\n" : tree.text.substr(last, token.begin - last);
      text += tree.text.substr(token.begin, token.end - token.begin);
    }
  };
  // `print` keeps its body, so that there is something that touches the host.
  const bool has_body = node.is(NodeKind::function) && node[4] && node.token_text() != "print";
  if (has_body || node.is(NodeKind::test)) {
    write_up_to((has_body ? node[4] : node).node().first_token);
    text += has_body ? R"({ trap("") })" : "";
    next_token = node.node().end_token;
    return;
  }
  for (const Syntax child : node) {
    if (child) {
      write_outline(child, next_token, text);
    }
  }
  write_up_to(node.node().end_token);
}

/// The standard library's declarations alone, since checking its bodies for each input would take
/// most of the time.
class Outline {
 public:
  Outline() {
    const fs::path library = lang::standard_library_folder();
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(library)) {
      if (lang::is_script(entry.path())) {
        const Parsed parsed(contents_of(entry.path()));
        std::string text;
        uint32_t next_token = 0;
        write_outline(parsed.root(), next_token, text);
        folder_.write(entry.path().lexically_relative(library), text);
      }
    }
    const std::string errors = check("fn main() { print([1: 2]) }");
    std::fputs(errors.c_str(), stderr);
    APSIS_ASSERT(errors.empty());
  }

  std::string check(const std::string& text) const {
    auto workspace = lang::workspace_from_text(text, {}, {folder_.path(), true});
    APSIS_ASSERT(workspace.has_value());
    lang::check(*workspace);
    return lang::render(workspace->diagnostics, workspace->sources);
  }

 private:
  Folder folder_;
};

/// Nodes of one family can mostly stand for each other.
int family_of(Syntax node) {
  using enum NodeKind;
  const NodeKind kind = node.kind();
  for (const auto& [first, last] : {std::pair{constant, test},
                                    {named_type, function_type},
                                    {variable, for_loop},
                                    {name, string},
                                    {name_pattern, variant_pattern}}) {
    if (kind >= first && kind <= last) {
      return static_cast<int>(first);
    }
  }
  const bool is_expression = kind >= dot_name && kind <= jump && kind != argument && kind != arm;
  return static_cast<int>(is_expression ? name : kind);
}

/// Puts a node of `donor` in place of one of `text`. Changed bytes seldom get past the parser.
std::string graft(std::string text, const std::string& donor, unsigned seed) {
  const Parsed target(text);
  const Parsed source(donor);
  std::minstd_rand random(seed);
  const auto pick = [&](const lang::Tree& tree) {
    return Syntax(tree, {static_cast<uint32_t>(random() % tree.nodes.size())});
  };
  const Syntax old = pick(target.tree);
  for (int tries = 0; tries < 100; ++tries) {
    const Syntax fresh = pick(source.tree);
    if (family_of(fresh) == family_of(old) && fresh.text() != old.text()) {
      return text.replace(old.span().begin, old.text().size(), fresh.text());
    }
  }
  return text;
}

size_t put(const std::string& text, uint8_t* data, size_t most_size) {
  const size_t size = std::min(text.size(), most_size);
  std::copy_n(text.begin(), size, data);
  return size;
}

}  // namespace
}  // namespace apsis::testing

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const apsis::testing::Outline library;
  const std::string text(data, data + size);
  const std::string broken = apsis::testing::broken_law(text);
  std::fputs(broken.c_str(), stderr);
  APSIS_ASSERT(broken.empty());
  library.check(text);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most_size,
                                          unsigned seed) {
  if (seed % 2 == 0) {
    return LLVMFuzzerMutate(data, size, most_size);
  }
  const std::string text(data, data + size);
  return apsis::testing::put(apsis::testing::graft(text, text, seed), data, most_size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size,
                                            uint8_t* data, size_t most_size, unsigned seed) {
  const std::string text =
      apsis::testing::graft({first, first + first_size}, {second, second + second_size}, seed);
  return apsis::testing::put(text, data, most_size);
}
// NOLINTEND(readability-identifier-naming)
