#include "base/assert.h"

#include <fmt/core.h>

#include <cstdlib>

namespace apsis {

void fail_assertion(const char* condition, const char* file, int line) {
  fmt::print(stderr, "{}:{}: internal error: `{}` does not hold\n", file, line, condition);
  std::abort();
}

}  // namespace apsis
