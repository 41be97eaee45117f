sw_sources(sources)
add_library(sw_base STATIC ${sources})
