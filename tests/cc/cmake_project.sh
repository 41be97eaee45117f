# test: shell
# CMake takes bin/nvcc for a CUDA compiler and its folder for a toolkit.
. "$TESTS/cc/lib.sh"
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(example LANGUAGES CXX CUDA)
find_package(CUDAToolkit 13 REQUIRED)
add_executable(example "$TESTS/../examples/vector_add.cu")
set_target_properties(example PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "75;90")
target_link_libraries(example CUDA::cuda_driver)
END
cmake -B out -G Ninja -DCMAKE_CUDA_COMPILER="$BUILD/bin/nvcc"
cmake --build out
same "$(out/example)" '1000000 of 1000000 sums are right'
