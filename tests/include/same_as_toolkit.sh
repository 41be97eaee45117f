# Our values, layouts and function types are those of NVIDIA's headers, where CUDA 13.0 happens to be installed.
# test: shell
theirs=${CUDA_HOME:-/usr/local/cuda}/include
if [ -e "$theirs/softwarp" ] || ! grep -qs '^#define CUDA_VERSION 13000' "$theirs/cuda.h"; then
    echo "NVIDIA's CUDA 13.0 headers are not in $theirs"
    exit 77
fi
clang=$(sed -n 's/^LLVM_CONFIG:[A-Z]*=//p' "$BUILD/CMakeCache.txt")
"$TESTS/../tools/compare-headers" "$("$clang" --bindir)/clang" "$BUILD/include" "$theirs"
