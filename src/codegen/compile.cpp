#include "codegen/compile.h"

#include "codegen/functions.h"
#include "codegen/llvm_api/machine.h"
#include "codegen/manifest.h"
#include "codegen/primitives.h"

namespace apsis::codegen {
namespace {

/// Refuses what only this phase can know to be wrong.
Result<> check_limits(const Generator& generator) {
  const auto location = [&](ir::SiteId site) {
    return site ? generator.workspace.sources.location(generator.unit.sites[site].span)
                : Location{};
  };
  for (const ir::Function& function : generator.unit.functions) {
    if (function.linkage == ir::Linkage::primitive && !is_primitive(function.symbol)) {
      return failure(Error{fmt::format("the compiler has no intrinsic `{}`", function.symbol),
                           location(function.site)});
    }
    for (const ir::Slot& slot : function.slots) {
      if (generator.layouts[slot.type].size > most_value_bytes) {
        return failure(Error{
            fmt::format("a value of type `{:.80}` would take more than {} MiB; keep its parts "
                        "in an array or a `Box`",
                        generator.unit[slot.type].name, most_value_bytes >> 20U),
            location(slot.site ? slot.site : function.site)});
      }
    }
  }
  return {};
}

Result<Module> generate(const Machine& machine, const ir::Unit& unit,
                        const lang::Workspace& workspace, const Options& options) {
  Module module = machine.make_module();
  Generator generator(module.get(), unit, workspace, options);
  if (const Result<> checked = check_limits(generator); !checked) {
    return failure(checked.error());
  }
  write_functions(generator);
  const Entries entries = write_entries(generator);
  generator.write_helpers();
  generator.debug.finish();
  if (const Result<> optimised = machine.optimise(module.get()); !optimised) {
    return failure(optimised.error());
  }
  write_manifest(generator, entries);
  return module;
}

}  // namespace

Result<> compile(const ir::Unit& unit, const lang::Workspace& workspace, const Options& options,
                 const std::string& path) {
  return Machine::make(options).and_then([&](const Machine& machine) {
    return generate(machine, unit, workspace, options).and_then([&](const Module& module) {
      return machine.write_library(module.get(), path);
    });
  });
}

Result<std::string> dump_llvm(const ir::Unit& unit, const lang::Workspace& workspace,
                              const Options& options) {
  return Machine::make(options).and_then([&](const Machine& machine) {
    return generate(machine, unit, workspace, options).map([](const Module& module) {
      const std::unique_ptr<char, void (*)(char*)> text(LLVMPrintModuleToString(module.get()),
                                                        LLVMDisposeMessage);
      return std::string(text.get());
    });
  });
}

}  // namespace apsis::codegen
