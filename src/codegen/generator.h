#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "codegen/compile.h"
#include "codegen/debug_info.h"

namespace apsis::codegen {

class Writer;

/// What a call may do, as far as the optimiser has to know.
enum class Effects : uint8_t {
  /// Its result depends only on its arguments.
  none,
  /// It reads memory, and returns.
  reads,
  /// It may change any memory, but cannot trap.
  frees,
  /// It may read memory, make new blocks and trap.
  allocates,
  /// It traps.
  traps,
  anything,
};

/// A function that loading finds by name; see `runtime::Import`.
struct Import {
  std::string name;
  std::string signature;
  std::string library;
  lang::Span span;

  /// The optimiser sees calls of a function with this name. Afterwards they go through a table.
  std::string symbol;
};

/// A function that the code generator makes up, such as one that frees an array of some type. It
/// takes the context first, and is left out of stack traces.
struct Helper {
  std::string name;
  LLVMTypeRef result = LLVMVoidType();
  std::vector<LLVMTypeRef> parameters;
  Effects effects = Effects::anything;
  bool may_inline = true;

  /// It is given the other parameters. It runs later, so it captures by value.
  std::function<void(Writer&, const Values&)> write;
};

/// All that the functions of one LLVM module share.
class Generator {
 public:
  Generator(LLVMModuleRef made, const ir::Unit& source, const lang::Workspace& scripts,
            const Options& chosen);

  /// Only this module sees it. Its first parameter is the context.
  Value add_function(const std::string& name, LLVMTypeRef type) const;

  /// Each of these gives the same function for the same name.
  Value import(Import wanted, LLVMTypeRef type, Effects effects);
  Value helper(Helper wanted);

  /// Writes the bodies of all the helpers that were asked for.
  void write_helpers();

  Value add_constant(Value initial) const;

  /// A `runtime::String` for one of `Unit::texts`.
  Value text(size_t index);

  /// Whether it goes to and from a script's functions in registers, leaf by leaf.
  bool is_passed_by_value(ir::TypeId type) const;

  LLVMModuleRef module;
  const ir::Unit& unit;
  const lang::Workspace& workspace;
  const Options& options;
  Layouts layouts;
  DebugInfo debug;

  /// For each of the unit's functions that has blocks.
  Values functions;

  /// For each function type, the indices in `Unit::closures` that its values can be.
  std::map<ir::TypeId, std::vector<uint32_t>> closures;

  /// What `runtime::Memory` begins with, and where in that each of `Unit::constants` is put.
  std::string literals;
  std::vector<uint64_t> constant_offsets;

  std::vector<Import> imports;

 private:
  uint64_t add_literal_room(uint64_t size);

  Values texts_;
  std::deque<std::pair<Value, Helper>> unwritten_;
};

/// Whether it was declared with effects that include a trap.
bool may_trap(Value function);

}  // namespace apsis::codegen
