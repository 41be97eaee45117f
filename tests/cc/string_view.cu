// test: run
// flags: --expt-relaxed-constexpr
// std::string_view of text that is not constant gives in a kernel what it gives on the host.
#include "device_check.h"
#include <string_view>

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

int main()
{
    compare<<<1, 1>>>(ask(text, other));
    FINISH();
}
