#pragma once

#include <optional>

#include "lang/ir/lowering/builder.h"

namespace apsis::lang::ir {

/// Calls a function with no generic types, be it a trait's method or an intrinsic. Each argument is
/// a lent place or a value that nothing changes.
Place invoke(Builder& out, Instance instance, std::vector<Place> arguments);

/// The function that a call runs.
Instance resolved(Program& program, Instance instance);

/// A call of an `@intrinsic`.
struct Intrinsic {
  std::string_view name;
  const Instance& instance;
  const std::vector<Place>& arguments;
};

/// Each writes out the intrinsics of its kind, and gives none for any other.
std::optional<Place> expand_storage(Builder& out, const Intrinsic& call);
std::optional<Place> expand_reflection(Builder& out, const Intrinsic& call);

}  // namespace apsis::lang::ir
