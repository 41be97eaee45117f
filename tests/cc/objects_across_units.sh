# test: shell
# With -rdc=true a function gets the very object that its caller destroys, and units that pass copies still link.
. "$TESTS/lib.sh"
cat >common.h <<'EOF'
struct Owner {
    int *releases;
#ifndef COPIES /* without its destructor, the class is passed as the first releases passed every class */
    __device__ ~Owner() { if (releases) ++*releases; }
#endif
};
typedef Owner Alias;
__device__ float2 take(float2 plain, Alias owner);
template <class T> __device__ T take_as(T value, Owner owner);
extern template __device__ short take_as(short, Owner);
struct Taker {
    __device__ Taker(Owner owner);
};
EOF
cat >callee.cu <<'EOF'
#include "common.h"
__device__ float2 take(float2 plain, Alias owner) { return owner.releases = nullptr, plain.x++, plain; }
template <class T> __device__ T take_as(T value, Owner owner) { return owner.releases = nullptr, value; }
template __device__ short take_as(short, Owner);
__device__ Taker::Taker(Owner owner) { owner.releases = nullptr; }
EOF
cat >caller.cu <<'EOF'
#include "common.h"
inline __device__ __noinline__ void take_here(Owner owner) { owner.releases = nullptr; }
__global__ void give()
{
    int releases = 0;
    float2 plain = {1, 2}, changed = take(plain, Owner{&releases});
    int value = take_as<short>(-7, Owner{&releases});
    Taker taker(Owner{&releases});
    take_here(Owner{&releases});
    printf("%g %g %d released %d\n", plain.x, changed.x, value, releases);
}
int main()
{
    give<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
EOF
run() { "$SOFTWARP" cc "$@" -o program && ./program; }
for unit in caller callee; do
    "$SOFTWARP" cc -dc $unit.cu 2>message
    lacks message warning
    "$SOFTWARP" cc -dc -G $unit.cu -o debug_$unit.o
    "$SOFTWARP" cc -dc -DCOPIES $unit.cu -o old_$unit.o
done
same "$(run caller.o callee.o)" '1 2 -7 released 0'
same "$(run debug_callee.o debug_caller.o)" '1 2 -7 released 0'
same "$(run caller.o old_callee.o)" '1 2 -7 released 3'
same "$(run old_caller.o callee.o)" '1 2 -7 released 0'

cat >pointer.cu <<'EOF'
#include "common.h"
__global__ void give(void (*take)(Owner), int *count) { take(Owner{count}); }
EOF
"$SOFTWARP" cc -dc pointer.cu 2>message
holds message 'bitwise copy of Owner,'
