# What the runtime cannot do, it names on stderr, and the program lives on with an error.
# test: shell

# Builds and runs a program that launches `kernel` twice, expecting a launch error and one message.
refused() {
    local error=$1 message=$2
    cat - <(echo 'int main() { for (int i = 0; i < 2; i++) kernel<<<1, 1>>>(); puts(cudaGetErrorName(cudaGetLastError())); }') >program.cu
    "$SOFTWARP" cc program.cu -o program
    ./program >output 2>errors
    grep -x "$error" output && [ "$(grep -c "$message" errors)" = 1 ] || { cat output errors; exit 1; }
}

refused cudaErrorNotSupported '__managed__ variable pointer starts with an address' <<'END'
__device__ int target;
__managed__ int *pointer = &target;
__global__ void kernel() { *pointer = 1; }
END
refused cudaErrorInvalidPtx frobnicate <<'END'
__global__ void kernel() { asm volatile("frobnicate;"); }
END
refused cudaErrorSymbolNotFound 'the device code has no _Z6kernelv' <<'END'
#ifndef __CUDA_ARCH__
__global__ void kernel() {}
#else
__global__ void other();
#define kernel other
#endif
END

# With the driver's name changed in the executable, it is as if softwarp were not installed.
sed -i 's/libsoftwarp-cuda\.so/libsoftwarp-none.so/g' program
./program >output 2>errors
grep -x cudaErrorInsufficientDriver output
grep 'set SOFTWARP_HOME' errors
