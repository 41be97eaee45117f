// test: run
// Virtual inheritance and pointers to members, in objects that outlive a kernel.
#include <cstdio>

struct Root {
    int base = 1;
    __device__ virtual int value() const = 0;
    __device__ virtual ~Root() { printf("root ends\n"); }
};
struct Other {
    __device__ virtual int extra() { return 2; }
};
struct Left : virtual Root, Other {
    __device__ int value() const override { return base + 10; }
    __device__ int extra() final { return 20; }
    __device__ ~Left() { printf("left ends with %d\n", value()); }
};
struct Right : virtual Root {
    __device__ Right() { base += 3; }
};
struct Both : Left, Right {
};

__device__ Root *kept;

__global__ void make() { kept = new Both; }

__global__ void use()
{
    Both both;
    Other *other = &both;
    int (Other::*method)() = &Other::extra;
    int Root::*member = &Root::base;
    printf("%d %d %d\n", kept->value(), (other->*method)(), both.*member);
    delete kept;
}

int main()
{
    make<<<1, 1>>>();
    use<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
