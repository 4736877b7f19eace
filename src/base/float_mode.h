#pragma once

#include <cfenv>

namespace apsis {

/// For its lifetime, this thread rounds to nearest and keeps subnormal numbers. Audio and graphics
/// drivers are known to change both, which would change a simulation's results.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    fegetmode(&saved_);
    fesetmode(FE_DFL_MODE);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() { fesetmode(&saved_); }

 private:
  femode_t saved_{};
};

}  // namespace apsis
