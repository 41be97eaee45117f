// test: run
// flags: -w -std=c++20
// Names, constants and asm strings that nvcc makes more of than clang does.
// clang-format off
#include <cstdio>

#if __GNUC__ < 7 || !__GNUC_PREREQ(7, 1)
#error "this needs __GNUC__ 7"
#endif
static_assert(__GNUC__ * 100 + __GNUC_MINOR__ >= 701);

__device__ int three = 3;

__device__ int jump(int choice)
{
    int a = 100;
    switch (choice) {
    case 1:
        int b = 1, c = 2;
        return b + c;
    case 2:
        auto d = 4;
        int &e = a;
        e += d;
    case 3:
        int f[] = {5, 6};
        a += f[1];
        break;
    default:;
    }
    return a;
}

template <int Count, class T> __device__ int hide(T first)
{
    struct { int Count; } member = {Count};
    int sum = Count + member.Count;
    { const int Count = 40; sum += Count; }
    for (int Count = 0; Count < 2; Count++) { sum += Count; }
    return sum * Count + first;
}

template <class T> struct Cast { template <int Count> __device__ static T apply(T x) { return x * Count; } };
template <class T> __device__ T without_keyword(T x) { return Cast<T>::apply<4>(x); }

template <class T> __device__ int choose(T x)
{
    enum class Turn : char { left = 2, right, };
    switch (Turn(x)) {
        using enum Turn;
    case left: return 10;
    case right: return 20 + (int)left;
    }
    return 0;
}

const float scale = 2.5f;
const int length = scale * 4;
template <class T, int Value> __device__ T echo() { return Value; }

#define SHARED __shared__
#define DECLARE(type, name) __shared__ type name
#define NESTED(type, name) __shared__ type name
#define COUNTER(name) NESTED(Counter, name)
struct Counter { int count = 1; };

__global__ void scopes()
{
    SHARED Counter counter;
    DECLARE(Counter, declared);
    COUNTER(nested);
    __shared__ struct { int count = 1; } unnamed, several[2];
    nested.count = three;
    declared.count = counter.count = unnamed.count = several[1].count = nested.count;
    printf("jumps %d %d %d %d\n", jump(three - 2), jump(three - 1), jump(three), jump(0));
    printf("names %d %d %d\n", hide<2>(three), without_keyword(three), choose(three));
    printf("others %d %d\n", echo<int, length>(), declared.count + counter.count + unnamed.count + several[1].count);
}

#define READ_AFTER(name, to) asm("mov.u32 %0, %" #name ";" : "=r"(to))
#define READ(name, to) asm("mov.u32 %0, " #name ";" : "=r"(to))

constexpr char upward[] = ".rp", nothing[] = "";
template <int> struct Mode { static constexpr char text[] = {'.', 'r', 'z', 0}; };
__device__ constexpr const char *mode(bool up) { return up ? upward : Mode<0>::text; }

template <bool Up> __device__ float add(float x, float y)
{
    asm("add%1%3.f32 %0, %0, %2;" : "+f"(x) : "C"(mode(Up)), "f"(y), "C"(nothing));
    return x;
}

__global__ void strings()
{
    unsigned lane, width;
    READ_AFTER(laneid, lane);
    READ(%ntid.x, width);
    if (lane == 2) printf("asm %u %u %a %a\n", lane, width, add<true>(1, 1e-9f * three), add<false>(1, 1e-9f * three));
}

int main(int one, char **)
{
    int values[one + 3] = {7, 8};
    char text[one + 3] = "ab";
    printf("arrays %d %d %s\n", values[1], values[3], text);
    scopes<<<1, 1>>>();
    strings<<<1, 4>>>();
    return cudaDeviceSynchronize();
}
