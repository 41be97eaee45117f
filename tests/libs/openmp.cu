// Built by openmp.sh.
#include "check.h"
#include <omp.h>
#include <vector>

int thread_seen_by_gcc();

#define PRAGMA(text) _Pragma(#text)
#define CHECK_LOOP(type, count, ...)                                              \
    {                                                                             \
        long sum = 0;                                                             \
        type last = 0;                                                            \
        PRAGMA(omp parallel for reduction(+ : sum) lastprivate(last) __VA_ARGS__) \
        for (type i = 5; i < 5 + 2 * (count); i += 2) sum += last = i;            \
        CHECK_EQUAL(sum, (count) * ((count) + 4));                                \
        CHECK_EQUAL(last, 3 + 2 * (count));                                       \
    }

static int fibonacci(int n)
{
    if (n < 2) return n;
    int a, b;
#pragma omp task shared(a) untied
    a = fibonacci(n - 1);
#pragma omp task shared(b) if (n > 5)
    b = fibonacci(n - 2);
#pragma omp taskwait
    return a + b;
}

int main()
{
    int seen = 0, copies = 0, result = 0;
#pragma omp parallel num_threads(3)
    {
        int token = 0;
#pragma omp critical
        seen |= 1 << thread_seen_by_gcc();
#pragma omp single copyprivate(token)
        token = 7;
#pragma omp atomic
        copies += token;
#pragma omp master
        result = fibonacci(12);
    }
    CHECK_EQUAL(seen, 7);
    CHECK_EQUAL(copies, 21);
    CHECK_EQUAL(result, 144);

    for (int count : {1, 3, 4, 101}) {
        CHECK_LOOP(int, count, )
        CHECK_LOOP(unsigned, count, schedule(static, 7))
        CHECK_LOOP(long, count, schedule(dynamic, 2))
        CHECK_LOOP(size_t, count, schedule(guided))
        CHECK_LOOP(int, count, schedule(runtime))
        CHECK_LOOP(int, count, schedule(dynamic) if (count < 0))
    }

    std::vector<int> order;
#pragma omp parallel for ordered schedule(dynamic)
    for (int i = 0; i < 20; i++) {
        CHECK_LOOP(int, 9, schedule(dynamic))
#pragma omp ordered
        order.push_back(i);
    }
    CHECK_EQUAL(order.size(), 20);
    for (int i = 0; i < 20; i++) CHECK_EQUAL(order[i], i);
}
