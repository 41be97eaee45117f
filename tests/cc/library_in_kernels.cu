// test: run
// flags: --expt-relaxed-constexpr
// expect: no exception: out_of_range
// The C++ library's constexpr code gives in a kernel what it gives on the host, also for values that are not constant.
#include "device_check.h"
#include <array>
#include <optional>
#include <string_view>
#include <variant>

struct Answers {
    long length, found, missing;
    int less, same, more;
};

__host__ __device__ Answers ask(const char *text, const char *other)
{
    std::string_view view = text;
    return {(long)view.size(),       (long)view.find('l'),    (long)view.find('z'),
            view.compare(other) < 0, view.compare(text) == 0, std::string_view(other).compare(view) > 0};
}

__managed__ char text[] = "hello", other[] = "he\xe9";

__global__ void compare(Answers wanted)
{
    Answers got = ask(text, other);
    EXPECT(got.length == wanted.length && got.found == wanted.found && got.missing == wanted.missing);
    EXPECT(got.less == wanted.less && got.same == wanted.same && got.more == wanted.more);
}

__global__ void checked_access(int index)
{
    std::array<int, 3> list = {4, 5, 6};
    std::optional<int> some = list.at(index);
    std::variant<float, int> either = some.value();
    EXPECT(std::get<int>(either) == index + 4 && std::string_view(text).substr(index) == "llo");
}

int main()
{
    compare<<<1, 1>>>(ask(text, other));
    FINISH();
    checked_access<<<1, 1>>>(2);
    FINISH();
    checked_access<<<1, 1>>>(3);
    CHECK_EQUAL(cudaDeviceSynchronize(), cudaErrorAssert);
}
