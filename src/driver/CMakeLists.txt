sw_sources(sources)
sw_shared_library(softwarp-driver ${sources})
target_link_libraries(softwarp-driver PRIVATE sw_check sw_profile sw_device sw_ptx)
