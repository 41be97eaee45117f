sw_sources(sources)
add_library(sw_cc STATIC ${sources})
target_compile_definitions(sw_cc PRIVATE SW_CLANG="${llvm_bindir}/clang++" PUBLIC SW_VERSION="${PROJECT_VERSION}")
target_link_libraries(sw_cc PUBLIC sw_ptx)
