/* Tells the runtime where this executable or shared library keeps its __managed__ variables. The linker defines the
 * bounds if there are any, and only code in the same object can see them. Part of cuda_runtime.h. */
#pragma once

#if defined(__CUDA__) && !defined(__CUDA_ARCH__)
extern "C" {
extern char __start_sw_managed[] __attribute__((weak, visibility("hidden")));
extern char __stop_sw_managed[] __attribute__((weak, visibility("hidden")));
void __sw_register_managed(char *start, char *end) __attribute__((weak, visibility("default")));
}

__attribute__((constructor(101), nodebug)) static void __sw_announce_managed()
{
    if (__start_sw_managed && __sw_register_managed) __sw_register_managed(__start_sw_managed, __stop_sw_managed);
}
#endif
