#include "base/errors.h"

#include "base/arena.h"
#include <cuda.h>
#include <driver_types.h>

struct error {
    int number;
    bool sticky;
    const char *driver_name, *runtime_name, *message;
};

static const struct error errors[] = {
    {0, false, "CUDA_SUCCESS", "cudaSuccess", "no error"},
#define SW_ERROR(driver, runtime, sticky, message) \
    {CUDA_ERROR_##driver, sticky, "CUDA_ERROR_" #driver, "cudaError" #runtime, message},
#define SW_DRIVER_ERROR(driver, sticky, message) {CUDA_ERROR_##driver, sticky, "CUDA_ERROR_" #driver, NULL, message},
#define SW_RUNTIME_ERROR(runtime, message) {cudaError##runtime, false, NULL, "cudaError" #runtime, message},
#include "base/errors.def"
};

static struct error find(int number)
{
    for (size_t i = 0; i < SW_COUNT_OF(errors); i++)
        if (errors[i].number == number) return errors[i];
    return (struct error){0};
}

const char *sw_driver_error_name(int result) { return find(result).driver_name; }
const char *sw_driver_error_message(int result) { return find(result).driver_name ? find(result).message : NULL; }
const char *sw_runtime_error_name(int error) { return find(error).runtime_name; }
const char *sw_runtime_error_message(int error) { return find(error).runtime_name ? find(error).message : NULL; }
int sw_runtime_error_of(int result) { return find(result).runtime_name ? result : cudaErrorUnknown; }
bool sw_error_is_sticky(int error) { return find(error).sticky; }
