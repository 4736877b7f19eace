// While a place is lent, nothing else may reach it.

#include <algorithm>

#include "lang/check/bodies/expressions.h"
#include "lang/check/bodies/functions.h"

namespace apsis::lang {
namespace {

/// A place as the expressions from its local outwards.
using Path = Expressions;

class Loans {
 public:
  explicit Loans(Frame& frame) : frame_(frame) {}

  void visit(ExpressionId id) {
    if (frame_[id].form == Form::block) {
      visit_block(id);
    } else if (frame_[id].form == Form::local || is_place_form(frame_, id)) {
      visit_place(id, false);
    } else if (asks_length(id)) {
      visit_place(frame_[id].operands[0], true);
    } else {
      // A copy, since visiting adds expressions.
      for (const ExpressionId operand : Expressions(frame_[id].operands)) {
        visit(operand);
      }
    }
  }

 private:
  struct Loan {
    LocalId local;
    Path path;

    /// By depth, loans of the items that hold the place, and the statements that make them.
    std::map<size_t, LocalId> holders;
    Expressions before;
  };

  bool asks_length(ExpressionId id) {
    const Expression& call = frame_[id];
    if (call.form != Form::call || call.operands.size() != 1) {
      return false;
    }
    const FunctionSource& source = frame_.context.source({call.id});
    return source.is_property && frame_.context.is_standard(source.scope) &&
           source.syntax.token_text() == "len";
  }

  Path path_of(ExpressionId place) {
    Path path{place};
    while (is_place_form(frame_, path.back())) {
      path.push_back(frame_[path.back()].operands[0]);
    }
    std::erase_if(path, [&](ExpressionId step) { return frame_[step].form == Form::apart; });
    std::ranges::reverse(path);
    return path;
  }

  void visit_block(ExpressionId block) {
    const size_t outer = loans_.size();
    const Expressions statements = frame_[block].operands;
    for (const ExpressionId statement : statements) {
      visit(statement);
      if (frame_[statement].form == Form::lend) {
        loans_.push_back({{frame_[statement].id}, path_of(frame_[statement].operands[0])});
      }
    }
    if (loans_.size() == outer) {
      return;
    }
    Expressions all;
    size_t next = outer;
    for (const ExpressionId statement : statements) {
      if (frame_[statement].form == Form::lend) {
        all.insert(all.end(), loans_[next].before.begin(), loans_[next].before.end());
        ++next;
      }
      all.push_back(statement);
    }
    frame_[block].operands = std::move(all);
    loans_.resize(outer);
  }

  void visit_place(ExpressionId place, bool is_only_counted) {
    const Path path = path_of(place);
    if (frame_[path[0]].form != Form::local) {
      visit(path[0]);
    }
    for (const ExpressionId step : std::span(path).subspan(1)) {
      for (size_t index = 1; index < frame_[step].operands.size(); ++index) {
        visit(frame_[step].operands[index]);
      }
    }
    for (Loan& loan : loans_) {
      const Expression& root = frame_[path[0]];
      const Expression& lent_root = frame_[loan.path[0]];
      if (root.form == Form::local && lent_root.form == Form::local && root.id == lent_root.id &&
          !keep_apart(loan, path_of(place), is_only_counted)) {
        report(path[0], place, loan);
        return;
      }
    }
  }

  void report(ExpressionId root, ExpressionId place, const Loan& loan) {
    const Local& borrower = frame_.body.locals[loan.local];
    const std::string_view used =
        root == place ? frame_.body.locals[{frame_[root].id}].name : frame_.text_of(place);
    const std::string_view lent = frame_.text_of(loan.path.back());
    frame_
        .error(frame_.span_of(place), "`{}` cannot be used while {} is lent{}", used,
               used == lent ? "it" : fmt::format("`{}`", lent),
               borrower.name.empty() ? "" : fmt::format(" to `{}`", borrower.name))
        .note(borrower.span, "it is lent here")
        .help("copy what is needed first, or go by index");
  }

  enum class Steps : uint8_t { same, different, unsure };

  Steps compare_steps(const Expression& one, const Expression& other) {
    if (one.form == Form::item) {
      const Expression& first = frame_[one.operands[1]];
      const Expression& second = frame_[other.operands[1]];
      if (first.form == Form::integer && second.form == Form::integer) {
        return first.number == second.number ? Steps::same : Steps::different;
      }
      return first.form == Form::local && second.form == Form::local && first.id == second.id
                 ? Steps::same
                 : Steps::unsure;
    }
    const bool differ = one.form == Form::field ? one.id != other.id
                                                : one.id == other.id && one.number != other.number;
    return differ ? Steps::different : Steps::same;
  }

  /// False if they surely overlap.
  bool keep_apart(Loan& loan, const Path& path, bool is_only_counted) {
    if (is_only_counted && path.size() < loan.path.size() &&
        std::ranges::none_of(path,
                             [&](ExpressionId step) { return frame_[step].form == Form::call; })) {
      return true;
    }
    size_t unsure = 0;
    for (size_t depth = 1; depth < std::min(path.size(), loan.path.size()); ++depth) {
      const Expression& step = frame_[path[depth]];
      const Expression& lent = frame_[loan.path[depth]];
      if (step.form != lent.form || step.form == Form::call) {
        break;
      }
      const Steps steps = compare_steps(step, lent);
      if (steps == Steps::different) {
        return true;
      }
      unsure = steps == Steps::unsure ? depth : unsure;
    }
    if (unsure == 0) {
      return false;
    }
    const LocalId holder = holder_at(loan, unsure);
    const ExpressionId moved = frame_.body.expressions.add(frame_[path[unsure]]);
    Expression& wrapper = frame_[path[unsure]];
    wrapper = {Form::apart, wrapper.type, wrapper.span, holder.index, 0, {moved}};
    return true;
  }

  LocalId holder_at(Loan& loan, size_t depth) {
    if (depth + 1 == loan.path.size()) {
      return loan.local;
    }
    LocalId& holder = loan.holders[depth];
    if (!holder) {
      holder = frame_.lend(frame_.clone(loan.path[depth]), loan.before);
    }
    return holder;
  }

  Frame& frame_;
  std::vector<Loan> loans_;
};

}  // namespace

void check_loans(Frame& frame) {
  if (!frame.lenders.empty()) {
    Loans(frame).visit(frame.body.root);
  }
}

}  // namespace apsis::lang
