#include <sleef.h>

#include "runtime/elementary.h"
#include "runtime/natives.h"

// SLEEF promises that its "cinz" functions give the same result on every platform.

namespace apsis::runtime {
namespace {

template <auto Function>
Native unary(std::string_view name) {
  return native(name, +[](Context&, double x) -> double { return Function(x); });
}

template <auto Function>
Native binary(std::string_view name) {
  return native(name, +[](Context&, double a, double b) -> double { return Function(a, b); });
}

}  // namespace

std::vector<Native> math_natives() {
  return {unary<sine_of>("real_sin"),
          unary<cosine_of>("real_cos"),
          unary<Sleef_cinz_tand1_u10purec>("real_tan"),
          unary<Sleef_cinz_asind1_u10purec>("real_asin"),
          unary<Sleef_cinz_acosd1_u10purec>("real_acos"),
          unary<Sleef_cinz_atand1_u10purec>("real_atan"),
          unary<Sleef_cinz_sinhd1_u10purec>("real_sinh"),
          unary<Sleef_cinz_coshd1_u10purec>("real_cosh"),
          unary<Sleef_cinz_tanhd1_u10purec>("real_tanh"),
          unary<exponential_of>("real_exp"),
          unary<logarithm_of>("real_log"),
          unary<Sleef_cinz_log2d1_u10purec>("real_log2"),
          unary<Sleef_cinz_log10d1_u10purec>("real_log10"),
          unary<Sleef_cinz_cbrtd1_u10purec>("real_cbrt"),
          binary<arc_tangent_of>("real_atan2"),
          binary<power_of>("real_pow")};
}

}  // namespace apsis::runtime
