#include "lang/project/uses.h"

#include <algorithm>
#include <set>

namespace apsis::lang {
namespace {

/// A report is as long as its chain, and a tangle can hold a cycle for each pair of modules.
constexpr size_t most_cycles = 20;

class CycleFinder {
 public:
  CycleFinder(Workspace& workspace, const std::vector<std::vector<Use>>& uses)
      : workspace_(workspace), uses_(uses), states_(uses.size()) {}

  void visit(const Use& arrival) {
    const uint32_t module = arrival.used.index;
    if (states_[module] == State::open) {
      report(arrival);
    } else if (states_[module] == State::unseen) {
      states_[module] = State::open;
      chain_.push_back(arrival);
      for (const Use& use : uses_[module]) {
        visit(use);
      }
      chain_.pop_back();
      states_[module] = State::done;
    }
  }

 private:
  enum class State : uint8_t { unseen, open, done };

  const std::string& name(const Use& use) const { return workspace_.modules[use.used].name; }

  void report(const Use& closing) {
    if (reported_.size() >= most_cycles ||
        !reported_.emplace(chain_.back().used, closing.used).second) {
      return;
    }
    if (chain_.back().used == closing.used) {
      workspace_.diagnostics.error(closing.span, "the module `{}` uses itself", name(closing))
          .help("remove this `use`; a module's files already see each other's names");
      return;
    }
    const auto first = std::ranges::find(chain_, closing.used, &Use::used);
    std::string names;
    for (auto link = first; link != chain_.end(); ++link) {
      names += name(*link) + " -> ";
    }
    Diagnostic& error =
        workspace_.diagnostics
            .error(closing.span, "modules use each other in a cycle: {}{}", names, name(closing))
            .help("move what they share to another module, or let one call the other by a `port`");
    for (auto link = first + 1; link != chain_.end(); ++link) {
      error.note(link->span, fmt::format("`{}` uses `{}` here", name(link[-1]), name(*link)));
    }
  }

  Workspace& workspace_;
  const std::vector<std::vector<Use>>& uses_;
  std::vector<State> states_;
  std::vector<Use> chain_;
  std::set<std::pair<ModuleId, ModuleId>> reported_;
};

}  // namespace

void report_cycles(Workspace& workspace, const std::vector<std::vector<Use>>& uses) {
  CycleFinder finder(workspace, uses);
  for (uint32_t module = 0; module < uses.size(); ++module) {
    finder.visit({{module}, {}});
  }
}

}  // namespace apsis::lang
