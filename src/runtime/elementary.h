#pragma once

// The functions that scripts call most. For everyday arguments SLEEF's deterministic versions take
// several times as long as the C library's, so those are worked out here, with plain arithmetic
// that rounds alike everywhere. All other arguments go to SLEEF.
//
// Each is within 1 unit in the last place, and `arc_tangent_of` within 1.5.

namespace apsis::runtime {

double sine_of(double angle);
double cosine_of(double angle);
double arc_tangent_of(double y, double x);
double exponential_of(double x);
double logarithm_of(double x);
double power_of(double x, double y);

}  // namespace apsis::runtime
