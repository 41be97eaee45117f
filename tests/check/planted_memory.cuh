// The cases of planted.cu that are about where an access lands.

KERNEL(global_past_end, 5, 256)
{
    if (I < N + bug) a[I] = 1; // finds out-of-bounds
}
KERNEL(global_before_start, 1, 32)
{
    if (T > 0 || bug) b[T] = a[T - 1]; // finds out-of-bounds
}
KERNEL(global_far_past_end, 1, 1) { a[bug ? N + 400 : 400] = 1; }        // finds out-of-bounds
KERNEL(atomic_past_end, 1, 32) { atomicAdd(&a[N - 1 + bug], 1); }        // finds out-of-bounds
KERNEL(null_pointer, 1, 1) { (bug ? (int *)nullptr + a[0] : a)[3] = 1; } // finds out-of-bounds
KERNEL(pointer_to_end, 1, 1)
{
    for (int *p = a, *end = a + N; p < end + bug; p++) *p = 1; // finds out-of-bounds
}

__global__ void set_bytes(char *p, int n)
{
    if (T < n) p[T] = 1; // finds out-of-bounds
}
CASE(global_by_one_byte)
{
    char *p;
    cudaMalloc(&p, 13); // finds out-of-bounds
    set_bytes<<<1, 32>>>(p, 13 + bug);
    cudaFree(p);
}
CASE(managed_by_one_byte)
{
    char *p;
    cudaMallocManaged(&p, 13); // finds out-of-bounds
    set_bytes<<<1, 32>>>(p, 13 + bug);
    cudaFree(p);
}
CASE(pinned_by_one_byte)
{
    char *p;
    cudaMallocHost(&p, 13); // finds out-of-bounds
    set_bytes<<<1, 32>>>(p, 13 + bug);
    cudaFreeHost(p);
}
CASE(pool_by_one_byte)
{
    char *p;
    cudaMallocAsync(&p, 13, first); // finds out-of-bounds
    set_bytes<<<1, 32, 0, first>>>(p, 13 + bug);
    cudaFreeAsync(p, first);
}
KERNEL(heap_past_end, 1, 4)
{
    int *p = (int *)malloc(16); // finds out-of-bounds
    p[3 + bug] = 1;             // finds out-of-bounds
    free(p);
}
KERNEL(shared_into_neighbour, 1, 32)
{
    __shared__ int left[32], right[32];
    right[T] = T;
    left[T + bug] = T; // finds out-of-bounds
    b[T] = right[T];
}
KERNEL(shared_before_start, 1, 32)
{
    __shared__ int tile[32];
    tile[T - bug] = T; // finds out-of-bounds
}
__device__ __noinline__ void put(int *p, int i) { p[i] = i; } // finds out-of-bounds
KERNEL(shared_through_pointer, 1, 32)
{
    __shared__ int tile[32];
    put(tile, T + bug);
}
KERNEL(dynamic_shared_in_elements, 1, 32, bug ? 32 : 32 * sizeof(int))
{
    extern __shared__ int dynamic[];
    dynamic[T] = T; // finds out-of-bounds
}
KERNEL(local_into_neighbour, 1, 32)
{
    int left[4], right[4] = {1, 2, 3, 4};
    for (int i = 0; i < 4 + bug; i++) left[i] = i; // finds out-of-bounds
    b[T] = left[T % 4] + right[T % 4];
}
KERNEL(local_constant_index, 1, 1)
{
    int three[3] = {a[0], a[1], a[2]}, *p = three;
    b[0] = bug ? p[3] : p[2]; // finds out-of-bounds
}
__constant__ int weights[8];
KERNEL(constant_past_end, 1, 8) { b[T] = weights[T + bug]; } // finds out-of-bounds
__device__ int table[8];
KERNEL(variable_past_end, 1, 8) { table[T + bug] = T; } // finds out-of-bounds
KERNEL(fragment_past_end, 1, 32)
{
    using namespace nvcuda::wmma;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    store_matrix_sync((float *)b + N - 256 + 8 * bug, sum, 16, mem_row_major); // finds out-of-bounds
    a[T] = b[N - 20 - 7 * T] + 1;
}
CASE(copy_to_past_end) { cudaMemcpy(a, host, 4 * N + bug, cudaMemcpyHostToDevice); }   // finds out-of-bounds
CASE(copy_from_past_end) { cudaMemcpy(host, a, 4 * N + bug, cudaMemcpyDeviceToHost); } // finds out-of-bounds
CASE(fill_past_end) { cudaMemset(a + bug, 0, 4 * N); }                                 // finds out-of-bounds

__global__ void touch(int *p) { p[T] = 1; } // finds use-after-free
CASE(kernel_after_free)
{
    int *p, *next;
    cudaMalloc(&p, 128);
    if (bug) cudaFree(p); // finds use-after-free
    cudaMalloc(&next, 128);
    touch<<<1, 32>>>(p);
    if (!bug) cudaFree(p);
    cudaFree(next);
}
CASE(kernel_after_stream_free)
{
    int *p;
    cudaMallocAsync(&p, 128, first);
    if (bug) cudaFreeAsync(p, first); // finds use-after-free
    touch<<<1, 32, 0, first>>>(p);
    if (!bug) cudaFreeAsync(p, first);
}
CASE(copy_after_free)
{
    int *p;
    cudaMalloc(&p, 128);
    if (bug) cudaFree(p);                             // finds use-after-free
    cudaMemcpy(p, host, 128, cudaMemcpyHostToDevice); // finds use-after-free
    if (!bug) cudaFree(p);
}
CASE(second_free)
{
    int *p;
    cudaMalloc(&p, 128);
    cudaFree(p);                 // finds use-after-free
    cudaFree(bug ? p : nullptr); // finds use-after-free
}
KERNEL(heap_after_free, 1, 1)
{
    int *p = (int *)malloc(16);
    if (bug) free(p); // finds use-after-free
    *p = 1;           // finds use-after-free
    if (!bug) free(p);
}

KERNEL(misaligned_word, 1, 1) { *(int *)((char *)a + (bug ? 2 : 4)) = 1; }     // finds misaligned
KERNEL(misaligned_vector, 1, 1) { *(int4 *)b = *(int4 *)(a + (bug ? 2 : 4)); } // finds misaligned
KERNEL(misaligned_shared_double, 1, 1, 64)
{
    extern __shared__ int dynamic[];
    *(double *)(dynamic + (bug ? 1 : 2)) = 1; // finds misaligned
}

CASE(device_leak)
{
    int *p;
    cudaMalloc(&p, 128); // finds leak
    if (!bug) cudaFree(p);
}
CASE(pinned_leak)
{
    int *p;
    cudaMallocHost(&p, 128); // finds leak
    if (!bug) cudaFreeHost(p);
}
KERNEL(heap_leak, 1, 1)
{
    void *p = malloc(16); // finds leak
    if (!bug) free(p);
}

__global__ void take_pointer(int *p) { p[T] = 1; } // finds host-pointer
CASE(host_parameter) { take_pointer<<<1, 32>>>(bug ? host : a); }
__global__ void follow_pointer(int **p) { (*p)[T] = 1; } // finds host-pointer
CASE(host_pointer_in_memory)
{
    int *p = bug ? host : a;
    cudaMemcpy(b, &p, sizeof p, cudaMemcpyHostToDevice);
    follow_pointer<<<1, 32>>>((int **)b);
}

KERNEL(global_unwritten, 1, 32) { a[T] += (bug ? b : a)[T]; }   // finds uninitialized
KERNEL(counter_unwritten, 2, 32) { atomicAdd(bug ? b : a, 1); } // finds uninitialized
KERNEL(shared_unwritten, 1, 32)
{
    __shared__ int sums[32];
    if (!bug) sums[T] = 0;
    sums[T] += a[T]; // finds uninitialized
}
__global__ void add_from(int *to, const int *from) { to[T] += from[T]; } // finds uninitialized
CASE(partly_copied)
{
    int *p;
    cudaMalloc(&p, 128); // finds uninitialized
    cudaMemcpy(p, host, bug ? 124 : 128, cudaMemcpyHostToDevice);
    add_from<<<1, 32>>>(a, p);
    cudaMemcpy(host, b, 4 * N, cudaMemcpyDeviceToHost);
    cudaFree(p);
}
CASE(unwritten_through_copy)
{
    int *p;
    cudaMalloc(&p, 128); // finds uninitialized
    cudaMemcpy(p, bug ? b : a, 128, cudaMemcpyDeviceToDevice);
    add_from<<<1, 32>>>(a, p);
    cudaFree(p);
}
struct padded {
    char tag;
    double value;
};
KERNEL(struct_with_padding, 1, 1)
{
    padded *p = (padded *)b;
    if (!bug) p->tag = 1, p->value = 2;
    __syncthreads();
    padded copy = p[0]; // finds uninitialized
    copy.tag++;
    p[1] = copy;
}
