/* For tests whose output is recorded on a GPU: they print what calls return, and assert nothing themselves. */
#pragma once
#include "check.h"
#include <cuda_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

/* Prints a result, and the last error too unless it is the same. That clears the last error. */
static inline void show(const char *call, cudaError_t result)
{
    cudaError_t last = cudaGetLastError();
    printf("%s: %s", call, cudaGetErrorName(result));
    if (last != result) printf(", last error %s", cudaGetErrorName(last));
    printf("\n");
}

#define SHOW(...) show(#__VA_ARGS__, __VA_ARGS__)
#define SHOW_VALUE(value) printf("%s = %lld\n", #value, (long long)(value))

/* Runs a part of the test in a process that has not used CUDA yet. */
static inline void run_alone(const char *name, void (*part)(void))
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("== %s\n", name);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        part();
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    CHECK_EQUAL(waitpid(child, &status, 0), child);
    if (status != 0) printf("ended with status %d\n", status);
}

#define RUN_ALONE(part) run_alone(#part, part)
