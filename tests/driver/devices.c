/* Lists the devices for devices.sh. With two or more, the second works on the first one's memory. */
#include "common.h"

static int attribute(CUdevice_attribute which, CUdevice device)
{
    int value;
    CHECK_OK(cuDeviceGetAttribute(&value, which, device));
    return value;
}

static void use_peers(void)
{
    CUcontext first = open_context(0);
    CUdeviceptr theirs = allocate_zeros(4);
    CHECK_OK(launch_one(load_kernel(kernels_ptx, "append"), NULL, theirs, 1));
    CUcontext second = open_context(1);
    CUdeviceptr ours = allocate_zeros(4);
    int owner;
    CHECK_OK(cuMemcpyPeer(ours, second, theirs, first, 4));
    CHECK_EQUAL(read_word(ours), 1);
    CHECK_OK(cuCtxEnablePeerAccess(first, 0));
    CHECK_EQUAL(cuCtxEnablePeerAccess(first, 0), CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
    CHECK_OK(launch_one(load_kernel(kernels_ptx, "append"), NULL, theirs, 2));
    CHECK_EQUAL(read_word(theirs), 12);
    CHECK_OK(cuCtxDisablePeerAccess(first));
    CHECK_OK(cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, ours));
    CHECK_EQUAL(owner, 1);
    unsigned capabilities;
    CHECK_OK(cuDeviceGetP2PAtomicCapabilities(&capabilities, &(CUatomicOperation){CU_ATOMIC_OPERATION_CAS}, 1, 0, 1));
    CHECK(capabilities & CU_ATOMIC_CAPABILITY_SCALAR_64);
    CHECK_OK(launch_one(load_kernel(kernels_ptx, "append"), NULL, theirs, 3));
    CHECK_EQUAL(cuCtxSynchronize(), CUDA_ERROR_ILLEGAL_ADDRESS);
    CHECK_OK(cuCtxSetCurrent(first));
    CHECK_EQUAL(read_word(theirs), 12);
}

int main(void)
{
    int count = 0;
    printf("%d", cuInit(0));
    cuDeviceGetCount(&count);
    for (CUdevice device = 0, found; device < count; device++) {
        size_t bytes;
        char bus[16];
        CHECK_OK(cuDeviceTotalMem(&bytes, device));
        CHECK_OK(cuDeviceGetPCIBusId(bus, sizeof bus, device));
        CHECK(cuDeviceGetByPCIBusId(&found, bus) == CUDA_SUCCESS && found == device);
        printf(" %d:%d.%d:%dK:%zuM", attribute(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, device),
               attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device),
               attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device),
               attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, device) >> 10, bytes >> 20);
    }
    if (count > 1) use_peers();
}
