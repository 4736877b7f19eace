find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED GLOBAL)
find_package(TBB REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

apsis_module(
  PUBLIC fmt::fmt glm::glm tl::expected
  PRIVATE hwy::hwy TBB::tbb PkgConfig::sleef PkgConfig::xxhash)
target_compile_definitions(apsis_base PUBLIC GLM_FORCE_XYZW_ONLY GLM_FORCE_EXPLICIT_CTOR)

# Plain scalar code is the fallback under both compilers. SVE vectors cannot be struct members.
target_compile_definitions(apsis_base PUBLIC HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
# Highway would leave that fallback out where every CPU has vectors.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  target_compile_definitions(apsis_base PUBLIC HWY_COMPILE_ALL_ATTAINABLE)
endif()
