#include <sleef.h>

#include "base/math.h"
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
  return {unary<sine>("real_sin"),
          unary<cosine>("real_cos"),
          unary<Sleef_cinz_tand1_u10purec>("real_tan"),
          unary<Sleef_cinz_asind1_u10purec>("real_asin"),
          unary<Sleef_cinz_acosd1_u10purec>("real_acos"),
          unary<Sleef_cinz_atand1_u10purec>("real_atan"),
          unary<Sleef_cinz_sinhd1_u10purec>("real_sinh"),
          unary<Sleef_cinz_coshd1_u10purec>("real_cosh"),
          unary<Sleef_cinz_tanhd1_u10purec>("real_tanh"),
          unary<Sleef_cinz_expd1_u10purec>("real_exp"),
          unary<Sleef_cinz_logd1_u10purec>("real_log"),
          unary<Sleef_cinz_log2d1_u10purec>("real_log2"),
          unary<Sleef_cinz_log10d1_u10purec>("real_log10"),
          unary<Sleef_cinz_cbrtd1_u10purec>("real_cbrt"),
          binary<arc_tangent>("real_atan2"),
          binary<Sleef_cinz_powd1_u10purec>("real_pow")};
}

}  // namespace apsis::runtime
