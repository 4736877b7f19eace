set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds once where other CPUs round twice, which would change the hash.
add_compile_options(-ffp-contract=off -fno-math-errno)
# So would GCC 12's vectoriser, which drops the rounding from double to float and back.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wimplicit-fallthrough
                    -Wno-missing-field-initializers)
# GCC 12 warns falsely when a std::string is joined to a literal.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
