sw_sources(sources)
add_library(softwarp-openmp STATIC ${sources})
target_compile_options(softwarp-openmp PRIVATE -g0)
set_target_properties(softwarp-openmp PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec)

# CUDA sources get GCC's omp.h, to match its runtime. clang does not know that header's form of the malloc attribute.
execute_process(COMMAND g++ -print-file-name=include/omp.h OUTPUT_VARIABLE omp_header
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/libexec/include/omp.h CONTENT
     "#define __malloc__(...) __malloc__\n#include \"@omp_header@\"\n#undef __malloc__\n" @ONLY)
