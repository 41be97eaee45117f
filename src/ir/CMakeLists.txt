sw_sources(sources)
add_library(sw_ir STATIC ${sources})
target_link_libraries(sw_ir PUBLIC sw_ptx)
