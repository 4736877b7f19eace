#pragma once

#include <vector>

#include "lang/project/workspace.h"

namespace apsis::lang {

/// Where one module names another.
struct Use {
  ModuleId used;
  Span span;
};

/// Reports the uses that close a cycle. `uses` has those of each module, by its index.
void report_cycles(Workspace& workspace, const std::vector<std::vector<Use>>& uses);

}  // namespace apsis::lang
