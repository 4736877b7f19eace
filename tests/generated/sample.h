#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "generated/code.h"

namespace apsis::generated {

class Writer;

/// What the evaluator says a program does.
struct Expectation {
  /// Without the prelude.
  std::string source;
  std::string output;
  /// A part of the message, if it ends in a trap.
  std::string trap;
};

/// A random, well-typed program that ends. About one in six ends in a trap, late in its run.
class Sample {
 public:
  explicit Sample(uint64_t seed);

  const Expectation& expectation() const { return expectation_; }

  /// Simplifies the program for as long as it goes on to show some fault.
  void shrink(const std::function<bool(const Expectation&)>& shows_fault);

 private:
  /// Throws `Unusable`.
  std::optional<Trap> evaluate(const Sites& simplified, Expectation& expectation) const;
  void remove_traps(bool keeps_last);
  bool try_without(const std::vector<int>& sites,
                   const std::function<bool(const Expectation&)>& shows_fault);

  std::shared_ptr<Writer> writer_;
  Code code_;
  Sites simplified_;
  Expectation expectation_;
};

}  // namespace apsis::generated
