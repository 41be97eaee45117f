sw_sources(sources)
sw_shared_library(softwarp-cuda ${sources})
target_link_libraries(softwarp-cuda PRIVATE sw_trace)
set_target_properties(softwarp-cuda PROPERTIES SOVERSION 1)
