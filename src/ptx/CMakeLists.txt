sw_sources(sources)
add_library(sw_ptx STATIC ${sources})
target_link_libraries(sw_ptx PUBLIC sw_base)
