/* The objects behind the driver API's handles. */
#pragma once
#include "base/try.h"
#include "device/device.h"
#include "ptx/module.h"
#include <pthread.h>

struct CUctx_st {
    struct sw_device *device;
    struct sw_address_space *space;
    struct sw_channel *null_channel;
};

struct CUmod_st {
    char *text;
    struct sw_hash hash;
    struct sw_ptx_module *ptx;
    uint64_t *variables;         /* addresses, by index */
    struct CUfunc_st *functions; /* by index */
};

enum { MAX_SHAPED_VARIANTS = 8 };

struct CUfunc_st {
    struct CUmod_st *module;
    const struct sw_ptx_function *ptx;
    pthread_mutex_t lock; /* guards all below */
    uint32_t variant_count;
    struct {
        struct sw_specialisation specialisation;
        const struct sw_loaded_kernel *kernel;
    } variants[MAX_SHAPED_VARIANTS + 1]; /* the last is for any shape */
};

CUresult context_current(CUcontext *context); /* fails with its sticky error, if it has one */
CUresult context_synchronise(CUcontext context);
