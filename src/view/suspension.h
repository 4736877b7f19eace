#pragma once

#include <algorithm>

#include "base/math.h"

namespace apsis::view {

/// A critically damped spring that carries a camera on a point and takes up its jolts along one
/// axis, such as those of stairs. Steady motion, however fast, does not stretch it.
class Suspension {
 public:
  /// `travel` is the farthest that it stretches each way, in metres.
  Suspension(const DVec3& point, const DVec3& velocity, double travel)
      : point_(point), velocity_(velocity), travel_(travel) {}

  /// Moves its base to `point` over `seconds`, and returns how far along `up` the camera then is.
  double carry(const DVec3& point, const DVec3& up, double seconds) {
    if (seconds <= 0) {
      return stretch_;
    }
    const DVec3 velocity = (point - point_) / seconds;
    const double slope = rate_ - dot(velocity - velocity_, up) + frequency * stretch_;
    const double decay = std::exp(-frequency * seconds);
    const double stretch = (stretch_ + slope * seconds) * decay;
    stretch_ = std::clamp(stretch, -travel_, travel_);
    rate_ = stretch_ == stretch ? slope * decay - frequency * stretch : 0;
    point_ = point;
    velocity_ = velocity;
    return stretch_;
  }

 private:
  /// In rad/s. Lower is smoother, but sinks farther on landing.
  static constexpr double frequency = 8;

  DVec3 point_;
  DVec3 velocity_;
  double travel_;
  double stretch_ = 0;
  double rate_ = 0;
};

}  // namespace apsis::view
