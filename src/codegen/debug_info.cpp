#include "codegen/debug_info.h"

#include <llvm-c/DebugInfo.h>

#include <filesystem>

namespace apsis::codegen {
namespace {

// From the DWARF standard.
constexpr unsigned encoding_boolean = 2;
constexpr unsigned encoding_real = 4;
constexpr unsigned encoding_signed = 5;
constexpr unsigned encoding_unsigned = 7;
constexpr uint64_t operation_dereference = 6;

Value operand_of(Metadata metadata, unsigned index) {
  Value value = LLVMMetadataAsValue(LLVMGetGlobalContext(), metadata);
  Values operands(LLVMGetMDNodeNumOperands(value));
  LLVMGetMDNodeOperands(value, operands.data());
  return operands[index];
}

void add_flag(LLVMModuleRef module, std::string_view name, uint32_t value) {
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorWarning, name.data(), name.size(),
                    LLVMValueAsMetadata(int32(value)));
}

}  // namespace

DebugInfo::DebugInfo(LLVMModuleRef module, const ir::Unit& unit, const lang::Workspace& workspace,
                     const Layouts& layouts, bool is_optimised)
    : unit_(unit),
      sources_(workspace.sources),
      layouts_(layouts),
      is_optimised_(is_optimised),
      builder_(LLVMCreateDIBuilder(module), LLVMDisposeDIBuilder),
      standard_files_(workspace.sources.count()),
      subprograms_(unit.functions.size()),
      types_(unit.types.size()) {
  const lang::Module& root = workspace.modules[workspace.root];
  for (const lang::Module& each : workspace.modules) {
    for (const lang::Tree* tree : each.files) {
      standard_files_[tree->file.index] = each.is_standard && &each != &root;
    }
  }
  add_flag(module, "Debug Info Version", LLVMDebugMetadataVersion());
  add_flag(module, "Dwarf Version", 4);
  constexpr std::string_view producer = "apsisc";
  // Debuggers know nothing of Apsis, and its expressions are near enough to C's.
  LLVMDIBuilderCreateCompileUnit(
      builder_.get(), LLVMDWARFSourceLanguageC99,
      file(root.files.empty() ? lang::FileId{} : root.files[0]->file), producer.data(),
      producer.size(), static_cast<LLVMBool>(is_optimised), "", 0, 0, "", 0,
      is_optimised ? LLVMDWARFEmissionLineTablesOnly : LLVMDWARFEmissionFull, 0, 0, 0, "", 0, "",
      0);
}

void DebugInfo::begin_function(ir::FunctionId id, Value function) {
  current_ = add_subprogram(id);
  locations_.clear();
  LLVMSetSubprogram(function, current_);
}

Metadata DebugInfo::location(ir::SiteId site) {
  Metadata& known = locations_[site];
  if (known == nullptr) {
    const ir::Site found = site ? unit_.sites[site] : ir::Site{};
    const Location place = sources_.location(found.span);
    Metadata scope = found.caller ? inlined_subprogram(found.function) : current_;
    if (LLVMDIScopeGetFile(scope) != file(found.span.file)) {
      scope = LLVMDIBuilderCreateLexicalBlockFile(builder_.get(), scope, file(found.span.file), 0);
    }
    known =
        LLVMDIBuilderCreateDebugLocation(LLVMGetGlobalContext(), place.line, place.column, scope,
                                         found.caller ? location(found.caller) : nullptr);
  }
  return known;
}

void DebugInfo::describe_variable(Builder& builder, const ir::Slot& slot, Value address) {
  if (is_optimised_ || slot.name.empty() || !slot.site ||
      is_standard(unit_.sites[slot.site].span.file)) {
    return;
  }
  Metadata place = location(slot.site);
  Metadata scope = LLVMDILocationGetScope(place);
  Metadata variable = LLVMDIBuilderCreateAutoVariable(
      builder_.get(), scope, slot.name.data(), slot.name.size(), LLVMDIScopeGetFile(scope),
      LLVMDILocationGetLine(place), type(slot.type), 0, LLVMDIFlagZero, 0);
  uint64_t operation = operation_dereference;
  Metadata expression = LLVMDIBuilderCreateExpression(builder_.get(), &operation,
                                                      slot.storage == ir::Storage::address ? 1 : 0);
  LLVMDIBuilderInsertDeclareRecordAtEnd(builder_.get(), address, variable, expression, place,
                                        builder.block());
}

void DebugInfo::finish() {
  LLVMDIBuilderFinalize(builder_.get());
}

SourceFrame DebugInfo::frame_of(Metadata location) const {
  // The operands of a scope begin with its file, the scope round it, and a subprogram's name.
  Metadata scope = LLVMDILocationGetScope(location);
  const lang::FileId id = file_ids_.at(LLVMDIScopeGetFile(scope));
  while (LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind) {
    scope = LLVMValueAsMetadata(operand_of(scope, 1));
  }
  unsigned size = 0;
  Value name = operand_of(scope, 2);
  const char* text = name == nullptr ? "" : LLVMGetMDString(name, &size);
  return {{text, size}, id, LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location)};
}

SourceFrame DebugInfo::frame_of(std::string_view function, const lang::Span& span) const {
  const Location place = sources_.location(span);
  return {function, span.file, static_cast<uint32_t>(place.line),
          static_cast<uint32_t>(place.column)};
}

Metadata DebugInfo::file(lang::FileId id) {
  Metadata& known = files_[id];
  if (known == nullptr) {
    std::error_code ignored;
    const std::string folder = std::filesystem::current_path(ignored);
    const std::string name = id ? sources_.name(id) : "<compiler>";
    known = LLVMDIBuilderCreateFile(builder_.get(), name.data(), name.size(), folder.data(),
                                    folder.size());
    file_ids_[known] = id;
  }
  return known;
}

Metadata DebugInfo::add_subprogram(ir::FunctionId id) {
  const ir::Function& function = unit_[id];
  const lang::Span span = function.site ? unit_.sites[function.site].span : lang::Span{};
  const int line = sources_.location(span).line;
  Metadata home = file(span.file);
  return LLVMDIBuilderCreateFunction(
      builder_.get(), home, function.name.data(), function.name.size(), "", 0, home, line,
      LLVMDIBuilderCreateSubroutineType(builder_.get(), home, nullptr, 0, LLVMDIFlagZero), 1, 1,
      line, LLVMDIFlagZero, static_cast<LLVMBool>(is_optimised_));
}

Metadata DebugInfo::inlined_subprogram(ir::FunctionId id) {
  Metadata& known = subprograms_[id.index];
  if (known == nullptr) {
    known = add_subprogram(id);
  }
  return known;
}

Metadata DebugInfo::type(ir::TypeId id) {
  Metadata& known = types_[id.index];
  if (known != nullptr) {
    return known;
  }
  const ir::Type& described = unit_[id];
  const uint64_t size = layouts_[id].size;
  const auto pair = [&](std::string_view first, std::string_view second) {
    Metadata word = basic_type("u64", 8, encoding_unsigned);
    return composite(described.name, size, {member(first, 0, 8, word), member(second, 8, 8, word)});
  };
  switch (described.kind) {
    case TypeKind::string:
      return known = pair("low", "high");
    case TypeKind::array:
      return known = pair("block", "len");
    case TypeKind::function:
      return known = pair("id", "captures");
    case TypeKind::never:
    case TypeKind::tuple:
    case TypeKind::record:
      return known = record_type(id);
    case TypeKind::boolean:
      return known = basic_type(described.name, size, encoding_boolean);
    case TypeKind::f32:
    case TypeKind::f64:
      return known = basic_type(described.name, size, encoding_real);
    default:
      return known = basic_type(described.name, size,
                                is_signed(described.kind) ? encoding_signed : encoding_unsigned);
  }
}

/// An enum is shown as its variant's name, and then each variant that has fields, all at one place.
Metadata DebugInfo::record_type(ir::TypeId id) {
  const ir::Type& record = unit_[id];
  const Layout& layout = layouts_[id];
  std::vector<Metadata> names;
  std::vector<Metadata> members;
  for (size_t index = 0; index < record.variants.size(); ++index) {
    const ir::Variant& variant = record.variants[index];
    std::vector<Metadata> fields;
    fields.reserve(variant.fields.size());
    for (const ir::Field& field : variant.fields) {
      fields.push_back(member(field.name, layout.offsets[index][fields.size()],
                              layouts_[field.type].size, type(field.type)));
    }
    if (!layout.tag) {
      return composite(record.name, layout.size, fields);
    }
    names.push_back(LLVMDIBuilderCreateEnumerator(
        builder_.get(), variant.name.data(), variant.name.size(), static_cast<int64_t>(index), 1));
    if (!fields.empty()) {
      members.push_back(
          member(variant.name, 0, layout.size, composite(variant.name, layout.size, fields)));
    }
  }
  if (layout.tag) {
    const uint64_t size = LLVMGetIntTypeWidth(layout.tag->type) / 8;
    members.insert(members.begin(),
                   member("variant", 0, size,
                          LLVMDIBuilderCreateEnumerationType(
                              builder_.get(), nullptr, "", 0, nullptr, 0, 8 * size, 0, names.data(),
                              names.size(), basic_type("index", size, encoding_unsigned))));
  }
  return composite(record.name, layout.size, members);
}

Metadata DebugInfo::basic_type(std::string_view name, uint64_t size, unsigned encoding) {
  return LLVMDIBuilderCreateBasicType(builder_.get(), name.data(), name.size(), 8 * size, encoding,
                                      LLVMDIFlagZero);
}

Metadata DebugInfo::member(std::string_view name, uint64_t offset, uint64_t size,
                           Metadata member_type) {
  return LLVMDIBuilderCreateMemberType(builder_.get(), nullptr, name.data(), name.size(), nullptr,
                                       0, 8 * size, 0, 8 * offset, LLVMDIFlagZero, member_type);
}

Metadata DebugInfo::composite(std::string_view name, uint64_t size, std::vector<Metadata> members) {
  return LLVMDIBuilderCreateStructType(builder_.get(), nullptr, name.data(), name.size(), nullptr,
                                       0, 8 * size, 0, LLVMDIFlagZero, nullptr, members.data(),
                                       members.size(), 0, nullptr, "", 0);
}

}  // namespace apsis::codegen
