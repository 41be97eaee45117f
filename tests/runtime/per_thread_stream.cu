// With a default stream per thread, one thread's work does not wait for another's.
// test: run
// flags: --default-stream per-thread
#include "check.h"
#include <pthread.h>
#include <semaphore.h>

static sem_t released;

__global__ void increment(int *value) { ++*value; }

static void block(void *) { sem_wait(&released); }

static void *work(void *device)
{
    int value = 40;
    cudaLaunchConfig_t configuration = {};
    CHECK_OK(cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice));
    increment<<<1, 1>>>((int *)device);
    CHECK_OK(cudaLaunchKernelEx(&configuration, increment, (int *)device));
    CHECK_OK(cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost));
    CHECK_EQUAL(value, 42);
    CHECK_OK(cudaStreamQuery(0));
    return NULL;
}

int main()
{
    int *device;
    pthread_t thread;
    CHECK_OK(sem_init(&released, 0, 0));
    CHECK_OK(cudaMalloc(&device, sizeof *device));
    work(device); // a GPU's driver may wait for all streams when it first loads a kernel
    CHECK_OK(cudaLaunchHostFunc(0, block, NULL));
    CHECK_OK(pthread_create(&thread, NULL, work, device));
    CHECK_OK(pthread_join(thread, NULL));
    CHECK_EQUAL(cudaStreamQuery(cudaStreamPerThread), cudaErrorNotReady);
    CHECK_OK(sem_post(&released));
    CHECK_OK(cudaStreamSynchronize(0));
}
