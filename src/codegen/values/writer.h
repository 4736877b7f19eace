#pragma once

#include "codegen/generator.h"
#include "runtime/manifest.h"

namespace apsis::codegen {

/// The two words of a string, an array or a function value.
struct Pair {
  Value first;
  Value second;
};

/// Writes a function whose first parameter is a `runtime::Context`: reads and writes of typed
/// values, blocks, traps and calls of the runtime.
class Writer : public Builder {
 public:
  Writer(Generator& shared, Value function);

  const ir::Type& type(const Ref& ref) const { return generator.unit[ref.type]; }
  const Layout& layout(const Ref& ref) const { return generator.layouts[ref.type]; }

  Ref temporary(ir::TypeId type);
  Ref field_of(const Ref& whole, uint32_t variant, uint32_t field);

  /// What follows a block's header: its captures, or its items.
  Ref contents(Value block, ir::TypeId type);
  Ref item(Value block, ir::TypeId type, Value index);

  Value read(const Ref& ref, const Leaf& leaf);
  void write(const Ref& ref, const Leaf& leaf, Value value);

  /// For a type that has `Layout::leaves`.
  const std::vector<Leaf>& leaves(ir::TypeId type) const;
  Values read(const Ref& ref);
  void write(const Ref& ref, const Values& values);
  Pair read_pair(const Ref& ref);

  /// Of an enum, as an `int`.
  Value read_variant(const Ref& ref);

  /// These move bits, and count nothing.
  void copy(const Ref& to, const Ref& from);
  void clear(const Ref& ref);

  Value address_of(Value block, uint64_t bytes = 0);
  Value owns(Value block);
  Value read_count(Value block);
  void write_count(Value block, Value count);
  Value read_capacity(Value block);
  Value is_unique(Value block);

  /// A block with one owner. `size` includes its header.
  Value allocate(uint64_t size, uint64_t capacity);

  /// `decoy` counts as used until the optimiser has finished.
  void trap(runtime::Fault fault, Value first, Value second, Value decoy = int64(0));
  void trap_if(Value condition, runtime::Fault fault, Value first = int64(0),
               Value second = int64(0));

  /// Calls one of `runtime::support_natives`, or a helper, with the context first. `result` is a
  /// letter of `runtime::Native::signature`, and the arguments are integers.
  Value call_support(const std::string& name, char result, Effects effects, Values arguments);
  Value call_helper(Helper helper, Values arguments);

  Generator& generator;
  Value context;

  /// `Context::own`.
  Value own;

  /// How many more calls may nest. Null in a helper that calls no script.
  Value depth = nullptr;

 private:
  Value base_;
};

}  // namespace apsis::codegen
