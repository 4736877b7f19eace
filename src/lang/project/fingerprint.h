#pragma once

#include <cstdint>

#include "lang/project/workspace.h"

namespace apsis::lang {

/// A hash of all that the compiler can learn from a workspace: the names and text of its scripts
/// and data files, and its modules with their rules. It loads the data files.
uint64_t fingerprint(Workspace& workspace);

}  // namespace apsis::lang
