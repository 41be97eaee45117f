/* Runs the problems on the first OpenCL platform. It must start in the folder that holds the kernels' sources. */
#define CL_TARGET_OPENCL_VERSION 300
#include "problems.h"

#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_context context;
static cl_device_id device;
static cl_command_queue queue;
static cl_program programs[2];
static cl_kernel kernel, empty;
static cl_mem buffers[MAX_INPUTS + 1];
static size_t global[2], local[2];
static double textbook_build_ms;

static void check(cl_int error, const char *what)
{
    if (error == CL_SUCCESS) return;
    fprintf(stderr, "%s: OpenCL error %d\n", what, error);
    exit(2);
}
#define CHECK(call) check(call, #call)

static cl_program build(const char *source)
{
    /* A forced width conflicts with a required sub-group size. */
    const char *flags = getenv("CL_CONFIG_CPU_VECTORIZER_MODE")
                            ? "-cl-std=CL3.0 -cl-mad-enable -cl-uniform-work-group-size -I. -DFORCED_WIDTH"
                            : "-cl-std=CL3.0 -cl-mad-enable -cl-uniform-work-group-size -I.";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (clBuildProgram(program, 1, &device, flags, NULL, NULL) == CL_SUCCESS) return program;
    static char log[1 << 16];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fprintf(stderr, "%s\n", log);
    exit(2);
}

static cl_kernel find_kernel(const char *name)
{
    cl_kernel found = clCreateKernel(programs[0], name, NULL);
    return found ? found : clCreateKernel(programs[1], name, NULL);
}

/* Softmax runs one row a group here, in sub-groups if SUB_GROUPS is set and the platform has them. */
static bool open_problem(const struct problem *p)
{
    bool is_softmax = !strcmp(p->name, "softmax");
    kernel = find_kernel(is_softmax && getenv("SUB_GROUPS") ? "softmax_sg" : p->name);
    if (!kernel) return false;
    for (unsigned axis = 0; axis < 2; axis++) global[axis] = (local[axis] = p->block[axis]) * p->grid[axis];
    if (is_softmax) global[0] = (local[0] = 32) * (size_t)p->n;
    cl_uint next = 0;
    for (int i = 0; i <= p->input_count; i++) {
        struct buffer host = i < p->input_count ? p->inputs[i] : p->output;
        buffers[i] = clCreateBuffer(context, CL_MEM_READ_WRITE, host.size, NULL, NULL);
        CHECK(clEnqueueWriteBuffer(queue, buffers[i], CL_TRUE, 0, host.size, host.bytes, 0, NULL, NULL));
        CHECK(clSetKernelArg(kernel, next++, sizeof(cl_mem), &buffers[i]));
    }
    CHECK(clSetKernelArg(kernel, next++, sizeof p->n, &p->n));
    if (p->m) CHECK(clSetKernelArg(kernel, next++, sizeof p->m, &p->m));
    if (p->factor != 0) CHECK(clSetKernelArg(kernel, next, sizeof p->factor, &p->factor));
    return true;
}

static void finish(void) { CHECK(clFinish(queue)); }

static double run_ms(const struct problem *p)
{
    double start_ms = now_ms();
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), p->name);
    finish();
    return now_ms() - start_ms;
}

static void read_output(const struct problem *p, void *bytes)
{
    CHECK(clEnqueueReadBuffer(queue, buffers[p->input_count], CL_TRUE, 0, p->output.size, bytes, 0, NULL, NULL));
}

static void close_problem(const struct problem *p)
{
    for (int i = 0; i <= p->input_count; i++) clReleaseMemObject(buffers[i]);
    clReleaseKernel(kernel);
}

static void launch_empty(void)
{
    CHECK(clEnqueueNDRangeKernel(queue, empty, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
}

static void report_build(void) { printf("build_ms %.1f\n", textbook_build_ms); }

int main(int count, char **arguments)
{
    cl_platform_id platform;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    double start_ms = now_ms();
    programs[0] = build("#include \"textbook.cl\"\n");
    textbook_build_ms = now_ms() - start_ms;
    programs[1] = build("#include \"added.cuh\"\n");
    empty = find_kernel("empty");
    return run_benchmark(
        &(struct runner){open_problem, run_ms, read_output, close_problem, launch_empty, finish, report_build}, count,
        arguments);
}
