#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "lang/check/program.h"
#include "lang/ir/transfer.h"
#include "lang/ir/unit.h"

namespace apsis::lang::ir {

using KnownId = Id<struct KnownTag>;

/// A function value whose function the compiler knows. It is held as its bare captures, and called
/// directly.
struct Known {
  auto operator<=>(const Known&) const = default;

  lang::FunctionId function;
  std::vector<lang::TypeId> types;

  /// For each capture, which it is if it is known too.
  std::vector<KnownId> captures;

  /// The tuple of the captures.
  lang::TypeId held;

  /// How many known values it is made of.
  uint32_t size = 1;
};

/// All that one function of the unit is made from.
struct Request {
  auto operator<=>(const Request&) const = default;

  lang::FunctionId function;
  std::vector<lang::TypeId> types;

  /// For each parameter, which it is if it is known.
  std::vector<KnownId> arguments;

  /// If it is called as a function value, which. It then takes the captures first.
  KnownId value;
};

/// Gives each type, text, constant and instance of a function one place in the unit.
class Instances {
 public:
  /// The most types that it may take to write one type out.
  static constexpr uint32_t max_type_size = 512;

  /// The most types, and the most functions, that a unit may have.
  static constexpr uint32_t max_count = 200'000;

  Instances(Program& checked, Unit& made, Diagnostics& diagnostics);

  /// `span` is the code that needs it.
  TypeId type(lang::TypeId checked, const Span& span);
  FunctionId function(Request request, const Span& span);
  uint32_t closure(KnownId id, const Span& span);
  uint32_t constant(lang::FunctionId id);
  uint32_t text(std::string_view text);

  KnownId known(Instance instance, std::vector<KnownId> captures);
  const Known& operator[](KnownId id) const { return knowns_[id.index]; }

  /// Whether a constant is a little arithmetic on literals, to be written out where it is used.
  bool is_simple(lang::FunctionId constant);

  /// A function that has been asked for and has no blocks yet. None once a limit is passed.
  FunctionId next();
  const Request& request(FunctionId id) const { return *requests_[id.index]; }

  Program& program;
  Unit& unit;

 private:
  TypeId add_type(lang::TypeId checked, const Span& span);
  std::vector<Variant> variants_of(lang::TypeId checked, const Span& span);
  bool fits(lang::TypeId checked, const Span& span);
  void declare(FunctionId id, const Span& span);
  std::string name_of_instance(lang::FunctionId function, std::span<const lang::TypeId> types);
  std::string name_of_known(KnownId id);
  std::string symbol_of(const Request& request);
  bool is_simple(const Body& body, ExpressionId id, uint32_t& budget);

  Diagnostics& diagnostics_;
  bool has_failed_ = false;

  std::unordered_map<lang::TypeId, TypeId> types_;
  std::vector<lang::TypeId> without_parts_;

  std::map<Request, FunctionId> functions_;
  std::vector<const Request*> requests_;
  std::vector<FunctionId> waiting_;

  /// For each checked function, how many before it have its name.
  std::vector<uint32_t> namesakes_;
  std::unordered_map<std::string, uint32_t> symbols_;

  std::map<Known, KnownId> known_ids_;
  std::deque<Known> knowns_;
  std::unordered_map<KnownId, uint32_t> closures_;
  std::set<uint32_t> stable_ids_{0};

  std::unordered_map<lang::FunctionId, uint32_t> constants_;
  std::unordered_map<std::string, uint32_t> texts_;
};

}  // namespace apsis::lang::ir
