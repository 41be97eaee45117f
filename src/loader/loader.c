/* Our libcuda. It picks the software driver or NVIDIA's at the first call, and forwards every call to it. */
#include "base/paths.h"
#include "base/settings.h"
#include "loader/signatures.h"
#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static void *driver;

/* Under `softwarp run` the name may be an alias of this library, which is no GPU driver. */
static void *open_nvidia(struct sw_message *why_not)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    __typeof__(cuInit) *initialise = library ? (__typeof__(cuInit) *)dlsym(library, "cuInit") : NULL;
    if (!initialise || initialise == cuInit) {
        sw_message_set(why_not, "NVIDIA's driver (libcuda.so.1) is not installed");
        return NULL;
    }
    CUresult result = initialise(0);
    sw_message_set(why_not, "NVIDIA's driver found no usable GPU (error %d)", result);
    return result == CUDA_SUCCESS ? library : NULL;
}

static void choose_driver(void)
{
    const char *setting = sw_setting_text(SW_SETTING_DEVICE), *wanted = setting ? setting : "auto";
    bool may_use_gpu = !strcmp(wanted, "auto") || !strcmp(wanted, "gpu"),
         may_use_cpu = !strcmp(wanted, "auto") || !strcmp(wanted, "cpu");
    struct sw_message why_not = {"it must be auto, cpu or gpu"};
    struct sw_path software;
    if (may_use_gpu) driver = open_nvidia(&why_not);
    if (!driver && may_use_cpu && sw_home_path("lib64/libsoftwarp-driver.so", &software)) {
        driver = dlopen(software.text, RTLD_NOW | RTLD_LOCAL);
        if (!driver) sw_message_set(&why_not, "%s", dlerror());
    }
    if (!driver) sw_say("SOFTWARP_DEVICE is %s, but %s", wanted, why_not.text);
}

static CUresult resolve(const char *name, void *_Atomic *target)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_driver);
    if (!driver) return CUDA_ERROR_NO_DEVICE;
    *target = dlsym(driver, name);
    if (*target) return CUDA_SUCCESS;
    sw_say("%s is not supported on this device", name);
    return CUDA_ERROR_NOT_SUPPORTED;
}

#define SW_CALL(name, suffix, ...)                                                                \
    CUresult name##suffix(SW_PARAMETERS(__VA_ARGS__))                                             \
    {                                                                                             \
        static void *_Atomic target;                                                              \
        CUresult result = target ? CUDA_SUCCESS : resolve(#name #suffix, &target);                \
        return result ? result : ((__typeof__(name##suffix) *)target)(SW_ARGUMENTS(__VA_ARGS__)); \
    }
#include "loader/calls.def"
