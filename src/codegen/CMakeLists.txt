find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

find_program(LLVM_CONFIG llvm-config-19 REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix OUTPUT_VARIABLE llvm
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

apsis_module(PRIVATE ${llvm}/lib/liblldELF.a ${llvm}/lib/liblldCommon.a ${llvm}/lib/libLLVM.so
             ZLIB::ZLIB PkgConfig::zstd)
target_include_directories(apsis_codegen SYSTEM PRIVATE ${llvm}/include)

add_executable(apsisc main.cpp)
target_link_libraries(apsisc PRIVATE apsis_codegen)
