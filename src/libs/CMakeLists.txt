add_subdirectory(nvrtc)
add_subdirectory(openmp)
