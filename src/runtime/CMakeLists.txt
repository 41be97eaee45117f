sw_sources(sources)
add_library(cudart_static STATIC ${sources} $<TARGET_OBJECTS:sw_base>)
target_compile_definitions(cudart_static PRIVATE SW_BUILD_HOME="${CMAKE_BINARY_DIR}")
set_target_properties(cudart_static PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib64)
