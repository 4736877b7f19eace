#pragma once

#include "lang/source/diagnostics.h"

namespace apsis::lang {

/// Reports the first byte that is not UTF-8, and the first character that could hide code from a
/// reader. Gives false if the file is not worth reading further.
bool check_encoding(const Sources& sources, FileId file, Diagnostics& diagnostics);

}  // namespace apsis::lang
