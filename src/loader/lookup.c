/* The calls that need no driver: finding an entry point by name and version, and describing an error. */
#include "base/arena.h"
#include "base/errors.h"
#include "base/try.h"
#include "loader/loader.h"
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const struct row {
    const char *name, *suffix;
    int version;
} rows[] = {
#define SW_CALL(name, suffix, version, ...) {#name, #suffix, version},
#include "loader/calls.def"
#define SW_OLD_FORM(name, suffix, version) {#name, #suffix, version},
#define SW_OLD_NAME(name, version, suffix) {#name, "", version},
#define SW_OLD_STREAM_NAME SW_OLD_NAME
#include "loader/old_calls.def"
};

static void *own_function(const struct row *row, const char *variant)
{
    char symbol[128];
    Dl_info self;
    snprintf(symbol, sizeof symbol, "%s%s%s", row->name, row->suffix, variant);
    void *library = dladdr(rows, &self) ? dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD) : NULL;
    return library ? dlsym(library, symbol) : NULL;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status)
{
    __typeof__(cuGetProcAddress) *nvidia = (__typeof__(cuGetProcAddress) *)nvidia_function("cuGetProcAddress_v2");
    if (nvidia) return nvidia(name, function, version, flags, status);
    SW_REQUIRE(name && function && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, CUDA_ERROR_INVALID_VALUE);
    const struct row *best = NULL;
    CUdriverProcAddressQueryResult outcome = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    for (const struct row *row = rows; row < rows + SW_COUNT_OF(rows); row++) {
        if (strcmp(row->name, name) != 0) continue;
        outcome = CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
        if (row->version <= version && (!best || row->version > best->version)) best = row;
    }
    *function = NULL;
    if (best && flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM) {
        *function = own_function(best, "_ptsz");
        if (!*function) *function = own_function(best, "_ptds");
    }
    if (best && !*function) *function = own_function(best, "");
    if (status) *status = *function ? CU_GET_PROC_ADDRESS_SUCCESS : outcome;
    return CUDA_SUCCESS;
}

static CUresult answer(const char **text, const char *found)
{
    SW_REQUIRE(text, CUDA_ERROR_INVALID_VALUE);
    *text = found;
    return found ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **name) { return answer(name, sw_driver_error_name((int)error)); }

CUresult cuGetErrorString(CUresult error, const char **text)
{
    return answer(text, sw_driver_error_message((int)error));
}
