#pragma once

namespace apsis::physics {

struct Settings {
  /// The solver's passes in each step. More make stacks and chains stiffer, and cost in proportion.
  int substeps = 4;

  /// Whether bodies at rest on something stop being simulated until they are disturbed.
  bool sleep = true;
};

}  // namespace apsis::physics
