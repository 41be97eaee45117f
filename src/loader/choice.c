/* Choosing the driver, once a process. */
#include "base/paths.h"
#include "base/settings.h"
#include "loader/loader.h"
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

__attribute__((visibility("default"))) const char softwarp_loader = 1;

static void *driver;
static void (*use_thread_stream)(bool is_default); /* only the software driver has it */

/* Under `softwarp run` the name may be an alias of this library or of another copy of it, which is no GPU driver. */
static void *open_nvidia(struct sw_message *why_not)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    __typeof__(cuInit) *initialise = library ? (__typeof__(cuInit) *)dlsym(library, "cuInit") : NULL;
    if (!initialise || dlsym(library, "softwarp_loader")) {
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
        if (driver) use_thread_stream = (void (*)(bool))dlsym(driver, "softwarp_use_thread_stream");
    }
    if (!driver) sw_say("SOFTWARP_DEVICE is %s, but %s", wanted, why_not.text);
}

static bool has_driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_driver);
    return driver;
}

CUresult driver_find(const char *symbol, void *_Atomic *target)
{
    if (!has_driver()) return CUDA_ERROR_NO_DEVICE;
    *target = dlsym(driver, symbol);
    if (*target) return CUDA_SUCCESS;
    sw_say("%s is not supported on this device", symbol);
    return CUDA_ERROR_NOT_SUPPORTED;
}

void *nvidia_function(const char *symbol) { return has_driver() && !use_thread_stream ? dlsym(driver, symbol) : NULL; }

CUresult driver_find_per_thread(const char *symbol, const char *per_thread_symbol, void *_Atomic *target)
{
    return driver_find(has_driver() && use_thread_stream ? symbol : per_thread_symbol, target);
}

void driver_use_thread_stream(bool is_default)
{
    if (use_thread_stream) use_thread_stream(is_default);
}
