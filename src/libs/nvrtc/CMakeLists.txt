sw_sources(sources)
sw_shared_library(softwarp-nvrtc ${sources})
target_link_libraries(softwarp-nvrtc PRIVATE sw_cc)
set_target_properties(softwarp-nvrtc PROPERTIES SOVERSION 1)
