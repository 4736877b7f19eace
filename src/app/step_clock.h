#pragma once

#include <algorithm>
#include <cmath>

namespace apsis::app {

/// Deals out real time as whole steps, and says how much is left over.
class StepClock {
 public:
  /// A frame counts for no more than this many seconds, so a game picks up from a pause or a stall
  /// where it left off.
  static constexpr double longest_frame = 0.25;

  explicit StepClock(double step_seconds) : step_seconds_(step_seconds) {}

  /// Returns the seconds that the frame counts for.
  double add_frame(double seconds) {
    seconds = std::min(seconds, longest_frame);
    owed_ += seconds / step_seconds_;
    return seconds;
  }

  /// Whether a step is due. If so, it counts as taken.
  bool take_step() {
    const bool is_due = owed_ >= 1;
    owed_ -= is_due ? 1 : 0;
    return is_due;
  }

  /// Gives up the steps that are still due, and returns how far the next one has come, from 0 to 1.
  double finish_frame() {
    owed_ -= std::floor(owed_);
    return owed_;
  }

 private:
  double step_seconds_;

  /// In steps.
  double owed_ = 0;
};

}  // namespace apsis::app
