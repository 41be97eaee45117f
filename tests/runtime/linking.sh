# Device code in objects, an archive, a shared library and a plug-in, with the static and the shared runtime.
# test: shell

cat >archived.cu <<'END'
static __device__ int own = 1;
__managed__ int shared_total = 100;
__device__ int from_archive(int x) { return x + own; }
void set_archived(int value) { cudaMemcpyToSymbol(own, &value, sizeof value); }
END
cat >library.cu <<'END'
__device__ int from_library(int x) { return 2 * x; }
__managed__ int library_value = 3;
__global__ void bump() { library_value++; }
extern "C" int library_bump() { bump<<<1, 1>>>(); return cudaDeviceSynchronize() ? -1 : library_value; }
END
cat >plugin.cu <<'END'
__device__ int count = 10;
__managed__ int result = 1;
__global__ void step() { result += count++; }
extern "C" int plugin_step() { step<<<1, 1>>>(); return cudaDeviceSynchronize() ? -1 : result; }
END
cat >main.cu <<'END'
#include "check.h"
#include <dlfcn.h>
static __device__ int own = 1000;
extern __managed__ int shared_total;
__device__ int from_archive(int), from_library(int);
void set_archived(int);
extern "C" int library_bump();
extern "C" void sw_say() {} // the runtime's own names are not the program's concern
__global__ void combine() { shared_total += from_library(from_archive(own)); }
int main()
{
    CHECK_EQUAL(library_bump(), 4);
    set_archived(5);
    combine<<<1, 1>>>();
    CHECK_OK(cudaDeviceSynchronize());
    CHECK_EQUAL(shared_total, 2110);
    for (int round = 0; round < 2; round++) {
        void *plugin = dlopen("./plugin.so", RTLD_NOW);
        CHECK(plugin);
        int (*step)() = (int (*)())dlsym(plugin, "plugin_step");
        CHECK_EQUAL(step(), 11);
        CHECK_EQUAL(step(), 22);
        CHECK_OK(dlclose(plugin));
    }
    CHECK_EQUAL(library_bump(), 5);
}
END
"$SOFTWARP" cc -dc -Xcompiler -fPIC -I"$TESTS" archived.cu library.cu main.cu
"$SOFTWARP" cc -c -Xcompiler -fPIC plugin.cu
"$SOFTWARP" cc -lib archived.o -o libarchived.a
for runtime in "-lcudart_static -lrt -lpthread -ldl" "-lcudart -Wl,-rpath,$BUILD/lib64"; do
    read -ra flags <<<"-L$BUILD/lib64 -lcudadevrt $runtime"
    c++ -shared library.o "${flags[@]}" -o liblibrary.so
    c++ -shared plugin.o "${flags[@]}" -o plugin.so
    c++ main.o libarchived.a ./liblibrary.so "${flags[@]}" -o program
    ./program
done

# A C program needs no other library, and sees only CUDA's names.
cat >count.c <<'END'
#include <cuda_runtime.h>
int main(void) { int count; return cudaGetDeviceCount(&count) != cudaSuccess || count < 1; }
END
cc -std=c99 -pedantic -Wall -Werror -isystem "$BUILD/include" count.c -L"$BUILD/lib64" -lcudart_static -lrt -lpthread -ldl -o count
./count
nm -g --defined-only -j "$BUILD/lib64/libcudart_static.a" >names
nm -D --defined-only -j "$BUILD/lib64/libcudart.so" >>names
grep -qx cudaMalloc names
if grep -vE '^(cuda|__cuda|__sw_|$)' names; then exit 1; fi
readelf -d "$BUILD/lib64/libcudart.so" | grep 'SONAME.*libsoftwarp-cudart.so.1' >/dev/null
