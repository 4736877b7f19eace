#pragma once

#include <map>
#include <unordered_map>

#include "codegen/values/layout.h"
#include "lang/project/workspace.h"

namespace apsis::codegen {

/// A line of a script's stack.
struct SourceFrame {
  std::string_view function;
  lang::FileId file;
  uint32_t line = 0;
  uint32_t column = 0;
};

/// Describes the source in DWARF. LLVM keeps this true as it inlines, so stack traces use it too.
class DebugInfo {
 public:
  DebugInfo(LLVMModuleRef module, const ir::Unit& unit, const lang::Workspace& workspace,
            const Layouts& layouts, bool is_optimised);

  /// The sites that follow are within this function.
  void begin_function(ir::FunctionId id, Value function);

  Metadata location(ir::SiteId site);

  /// `address` is of the slot's variable. It does nothing for a temporary.
  void describe_variable(Builder& builder, const ir::Slot& slot, Value address);

  void finish();

  /// One level of a location, which may have been inlined at another.
  SourceFrame frame_of(Metadata location) const;
  SourceFrame frame_of(std::string_view function, const lang::Span& span) const;

  /// Whether it is part of the standard library, and not the program being compiled.
  bool is_standard(lang::FileId file) const { return !file || standard_files_[file.index]; }

 private:
  Metadata file(lang::FileId id);
  Metadata add_subprogram(ir::FunctionId id);
  Metadata inlined_subprogram(ir::FunctionId id);
  Metadata type(ir::TypeId id);
  Metadata record_type(ir::TypeId id);
  Metadata basic_type(std::string_view name, uint64_t size, unsigned encoding);
  Metadata member(std::string_view name, uint64_t offset, uint64_t size, Metadata member_type);
  Metadata composite(std::string_view name, uint64_t size, std::vector<Metadata> members);

  const ir::Unit& unit_;
  const lang::Sources& sources_;
  const Layouts& layouts_;
  bool is_optimised_;
  std::unique_ptr<LLVMOpaqueDIBuilder, void (*)(LLVMDIBuilderRef)> builder_;

  std::vector<bool> standard_files_;
  std::map<lang::FileId, Metadata> files_;
  std::unordered_map<Metadata, lang::FileId> file_ids_;
  std::vector<Metadata> subprograms_;
  std::vector<Metadata> types_;

  Metadata current_ = nullptr;
  std::map<ir::SiteId, Metadata> locations_;
};

}  // namespace apsis::codegen
