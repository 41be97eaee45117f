/* Included in the host pass over every CUDA source. `softwarp cc` edits the object to use what is here. */
#pragma once
#pragma clang system_header

/* Changes places with clang's constructor that registers the file's kernels, which so runs before the user's own. */
static void __softwarp_early_slot() __asm__("__softwarp_early_slot");
__attribute__((constructor(100))) static void __softwarp_early_slot() { __asm__ volatile(""); }

#ifdef __CUDACC_RDC__
extern "C" void **__softwarp_register_image(void *) __asm__("__cudaRegisterFatBinary");
extern "C" void __softwarp_register_end(void **) __asm__("__cudaRegisterFatBinaryEnd");
extern "C" void __softwarp_unregister_image(void **) __asm__("__cudaUnregisterFatBinary");
extern "C" int __softwarp_at_exit(void (*)(void **), void *, void *) __asm__("__cxa_atexit");
extern "C" __attribute__((visibility("hidden"))) void *__dso_handle;

/* Stands in for the function that NVIDIA's device linker generates for each unit. */
extern "C" __attribute__((weak, visibility("hidden"))) void
__cudaRegisterLinkedBinary(void (*register_symbols)(void **), void *image)
{
    void **handle = __softwarp_register_image(image);
    register_symbols(handle);
    __softwarp_register_end(handle);
    __softwarp_at_exit(__softwarp_unregister_image, handle, &__dso_handle);
}
#endif
