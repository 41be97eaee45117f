// test: run
// flags: -lcuda
/* Tensor-core instructions, one warp each, against digests recorded on a GPU. Operands are small integers, whose sums
 * are exact in any order; doubles are random, since their order is defined. With an argument, prints all results. */
#include "check.h"
#include <cuda.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 32, REGISTERS = 8, MATRIX_BYTES = 16384, OUTPUT_BYTES = 16384 };
enum data { BITS, F16, BF16, TF32, F32, F64, NEAR_LIMIT };

static struct {
    uint64_t registers[3][REGISTERS][LANES];
    uint32_t metadata[LANES];
    uint8_t matrix[MATRIX_BYTES];
} input;
static uint8_t output[OUTPUT_BYTES];
static CUdeviceptr device_input, device_output;
static int prints_all;
static uint64_t seed;

static uint32_t random_word(void)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 32);
}

static uint32_t small_float(void)
{
    float value = (float)(random_word() % 9) - 4;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t small_half(enum data data)
{
    uint32_t bits = small_float();
    if (data == BF16 || !bits) return bits >> 16;
    return (bits >> 16 & 0x8000) | ((bits & 0x7fffffff) - (112U << 23)) >> 13;
}

static uint64_t random_register(enum data data)
{
    uint64_t word = random_word();
    switch (data) {
    case F16:
    case BF16: word = small_half(data); return word << 16 | small_half(data);
    case TF32: return small_float() | (word & 0x1fff); /* hardware ignores these low bits */
    case F32: return small_float();
    case F64: return (word & 0x803fffff) << 32 | 0x3fc0000000000000 | random_word();
    case NEAR_LIMIT: return (uint32_t)(0x80000000 + word % 2048 - 1024);
    default: return word;
    }
}

/* Writes `pattern` with each of $a3, $b1 and so on as a list of that many registers. */
static void expand(FILE *ptx, const char *pattern)
{
    for (; *pattern; pattern++) {
        if (*pattern != '$') {
            fputc(*pattern, ptx);
            continue;
        }
        for (int i = 0; i < pattern[2] - '0'; i++) fprintf(ptx, "%c%c%d", i ? ',' : '{', pattern[1], i);
        fputc('}', ptx);
        pattern += 2;
    }
}

static void write_kernel(FILE *ptx, const char *instruction, int bits)
{
    fprintf(ptx,
            ".version 7.8\n.target sm_80\n.address_size 64\n.entry test(.param .u64 i, .param .u64 o) {\n"
            ".shared .align 16 .b8 tile[512]; .reg .b%d a<8>, b<8>, c<8>, d<8>; .reg .b32 e, lane, line, w<4>;\n"
            ".reg .b64 in, out, matrix, at; ld.param.u64 in, [i]; ld.param.u64 out, [o]; mov.u32 lane, %%laneid;\n"
            "add.u64 matrix, in, 6272; mad.wide.u32 at, lane, 16, matrix; ld.global.v4.b32 {w0,w1,w2,w3}, [at];\n"
            "mov.u32 e, tile; mad.lo.u32 line, lane, 16, e; st.shared.v4.b32 [line], {w0,w1,w2,w3}; bar.sync 0;\n"
            "mul.lo.u32 line, lane, 208; and.b32 line, line, 511; add.u32 line, line, e;\n"
            "mad.wide.u32 at, lane, 4, in; ld.global.b32 e, [at+6144]; mad.wide.u32 at, lane, 8, in;\n",
            bits);
    for (int i = 0; i < 3 * REGISTERS; i++)
        fprintf(ptx, "ld.global.b%d %c%d, [at+%d];\n", bits, 'a' + i / REGISTERS, i % REGISTERS, 8 * LANES * i);
    expand(ptx, instruction);
    fprintf(ptx, ";\nmad.wide.u32 at, lane, %d, out;\n", bits / 8);
    const char *results = strstr(instruction, "$d");
    int count = results ? results[2] - '0' : strstr(instruction, "d0") != NULL;
    for (int i = 0; i < count; i++) fprintf(ptx, "st.global.b%d [at+%d], d%d;\n", bits, bits / 8 * LANES * i, i);
    fputs("ret; }\n", ptx);
}

static void run(const char *instruction)
{
    char *text = NULL;
    size_t length = 0;
    FILE *ptx = open_memstream(&text, &length);
    write_kernel(ptx, instruction, strstr(instruction, "f64") ? 64 : 32);
    fclose(ptx);
    CUmodule module;
    CUfunction kernel;
    CUresult result = cuModuleLoadData(&module, text);
    free(text);
    if (result != CUDA_SUCCESS) {
        printf("%s: error %d\n", instruction, result);
        return;
    }
    CHECK_OK(cuModuleGetFunction(&kernel, module, "test"));
    CHECK_OK(cuMemcpy(device_input, (CUdeviceptr)&input, sizeof input));
    CHECK_OK(cuMemsetD8(device_output, 0, sizeof output));
    CHECK_OK(cuLaunchKernel(kernel, 1, 1, 1, LANES, 1, 1, 0, NULL, (void *[]){&device_input, &device_output}, NULL));
    CHECK_OK(cuMemcpy((CUdeviceptr)output, device_output, sizeof output));
    uint64_t digest = 0;
    for (size_t i = 0; i < sizeof output; i++) digest = (digest + output[i]) * 0x100000001b3;
    printf("%s: %016llx\n", instruction, (unsigned long long)digest);
    for (size_t i = 0; prints_all && i < sizeof output; i++) printf("%02x%s", output[i], i % 128 == 127 ? "\n" : "");
}

static void fill_registers(enum data factors, enum data addend)
{
    static const uint32_t pairs[] = {0x4, 0xe, 0x8, 0x9, 0xc, 0xd}; /* tf32 allows the first two */
    seed = 1;
    for (int i = 0; i < 3 * REGISTERS * LANES; i++) {
        int operand = i / (REGISTERS * LANES);
        input.registers[operand][i / LANES % REGISTERS][i % LANES] = random_register(operand == 2 ? addend : factors);
    }
    for (int i = 0; i < 8 * LANES; i++)
        input.metadata[i / 8] = input.metadata[i / 8] << 4 | pairs[random_word() % (factors == TF32 ? 2 : 6)];
}

static void product(enum data factors, enum data addend, const char *instruction)
{
    fill_registers(factors, addend);
    run(instruction);
}

/* Each element holds its own index, modulo a prime where it is one byte. */
static void transfer(size_t element_bytes, const char *instruction)
{
    fill_registers(BITS, BITS);
    for (uint64_t i = 0; i < MATRIX_BYTES / element_bytes; i++)
        memcpy(&input.matrix[i * element_bytes], &(uint64_t){element_bytes == 1 ? i % 251 : i}, element_bytes);
    run(instruction);
}

#define MMA "mma.sync.aligned."
#define SPARSE "mma.sp.sync.aligned."
#define WMMA "wmma.mma.sync.aligned."
#define LOAD(matrix) "wmma.load." #matrix ".sync.aligned."
#define STORE "wmma.store.d.sync.aligned."

static void dense_products(void)
{
    product(F16, F16, MMA "m8n8k4.row.col.f16.f16.f16.f16 $d4, $a2, $b2, $c4");
    product(F16, F32, MMA "m8n8k4.col.row.f32.f16.f16.f32 $d8, $a2, $b2, $c8");
    product(F16, F16, MMA "m8n8k4.row.row.f32.f16.f16.f16 $d8, $a2, $b2, $c4");
    product(F16, F16, MMA "m16n8k8.row.col.f16.f16.f16.f16 $d2, $a2, $b1, $c2");
    product(F16, F16, MMA "m16n8k16.row.col.f16.f16.f16.f16 $d2, $a4, $b2, $c2");
    product(F16, F32, MMA "m16n8k16.row.col.f32.f16.f16.f32 $d4, $a4, $b2, $c4");
    product(BF16, F32, MMA "m16n8k8.row.col.f32.bf16.bf16.f32 $d4, $a2, $b1, $c4");
    product(BF16, F32, MMA "m16n8k16.row.col.f32.bf16.bf16.f32 $d4, $a4, $b2, $c4");
    product(TF32, F32, MMA "m16n8k4.row.col.f32.tf32.tf32.f32 $d4, $a2, $b1, $c4");
    product(TF32, F32, MMA "m16n8k8.row.col.f32.tf32.tf32.f32 $d4, $a4, $b2, $c4");
    product(F64, F64, MMA "m8n8k4.row.col.f64.f64.f64.f64 $d2, $a1, $b1, $c2");
    product(F64, F64, MMA "m8n8k4.row.col.rz.f64.f64.f64.f64 $d2, $a1, $b1, $c2");
    product(BITS, BITS, MMA "m8n8k16.row.col.s32.u8.s8.s32 $d2, $a1, $b1, $c2");
    product(BITS, NEAR_LIMIT, MMA "m16n8k16.row.col.s32.u8.u8.s32 $d4, $a2, $b1, $c4");
    product(BITS, NEAR_LIMIT, MMA "m16n8k32.row.col.satfinite.s32.s8.s8.s32 $d4, $a4, $b2, $c4");
    product(BITS, BITS, MMA "m8n8k32.row.col.s32.s4.u4.s32 $d2, $a1, $b1, $c2");
    product(BITS, BITS, MMA "m16n8k32.row.col.s32.u4.u4.s32 $d4, $a2, $b1, $c4");
    product(BITS, BITS, MMA "m16n8k64.row.col.s32.s4.s4.s32 $d4, $a4, $b2, $c4");
    product(BITS, BITS, MMA "m8n8k128.row.col.s32.b1.b1.s32.xor.popc $d2, $a1, $b1, $c2");
    product(BITS, BITS, MMA "m16n8k128.row.col.s32.b1.b1.s32.and.popc $d4, $a2, $b1, $c4");
    product(BITS, BITS, MMA "m16n8k256.row.col.s32.b1.b1.s32.xor.popc $d4, $a4, $b2, $c4");
}

/* Fragments that go from one instruction straight to the next, in part, or are needed again after being summed to. */
static void chained_products(void)
{
#define BYTES MMA "m16n8k32.row.col.s32.s8.s8.s32 "
    transfer(1, "ldmatrix.sync.aligned.m8n8.x4.shared.b16 $b4, [line]; " BYTES "$c4, $a4, {b2,b3}, $c4; " BYTES
                "$d4, $a4, $b2, $c4; " BYTES "$a4, $d4, {b1,b2}, $c4; " BYTES "$d4, $a4, {c0,c1}, $a4");
}

static void sparse_products(void)
{
    product(F16, F16, SPARSE "m16n8k16.row.col.f16.f16.f16.f16 $d2, $a2, $b2, $c2, e, 2");
    product(BF16, F32, SPARSE "m16n8k32.row.col.f32.bf16.bf16.f32 $d4, $a4, $b4, $c4, e, 1");
    product(TF32, F32, SPARSE "m16n8k8.row.col.f32.tf32.tf32.f32 $d4, $a2, $b2, $c4, e, 3");
    product(TF32, F32, SPARSE "m16n8k16.row.col.f32.tf32.tf32.f32 $d4, $a4, $b4, $c4, e, 0");
    product(BITS, BITS, SPARSE "m16n8k32.row.col.s32.s8.u8.s32 $d4, $a2, $b2, $c4, e, 1");
    product(BITS, BITS, SPARSE "m16n8k64.row.col.s32.s8.s8.s32 $d4, $a4, $b4, $c4, e, 0");
    product(BITS, BITS, SPARSE "m16n8k64.row.col.s32.u4.s4.s32 $d4, $a2, $b2, $c4, e, 0");
    product(BITS, BITS, SPARSE "m16n8k128.row.col.s32.s4.s4.s32 $d4, $a4, $b4, $c4, e, 0");
}

static void fragment_products(void)
{
    product(F16, F16, WMMA "row.col.m16n16k16.f32.f16 $d8, $a8, $b8, $c4");
    product(F16, F32, WMMA "col.row.m32n8k16.f32.f32 $d8, $a8, $b8, $c8");
    product(F16, F32, WMMA "row.row.m8n32k16.f16.f32 $d4, $a8, $b8, $c8");
    product(BF16, F32, WMMA "col.col.m8n32k16.f32.bf16.bf16.f32 $d8, $a2, $b8, $c8");
    product(TF32, F32, WMMA "row.col.m16n16k8.f32.tf32.tf32.f32 $d8, $a4, $b4, $c8");
    product(BITS, NEAR_LIMIT, WMMA "row.col.m32n8k16.s32.s8.s8.s32.satfinite $d8, $a4, $b1, $c8");
    product(BITS, BITS, WMMA "col.row.m8n32k16.s32.u8.u8.s32 $d8, $a1, $b4, $c8");
    product(BITS, BITS, WMMA "row.col.m8n8k32.s32.u4.u4.s32 $d2, $a1, $b1, $c2");
    product(BITS, BITS, "wmma.mma.and.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 $d2, $a1, $b1, $c2");
    product(F64, F64, WMMA "row.col.m8n8k4.rp.f64.f64.f64.f64 $d2, $a1, $b1, $c2");
}

static void factor_loads(void)
{
    transfer(2, LOAD(a) "row.m16n16k16.f16 $d8, [matrix], 48");
    transfer(2, LOAD(b) "row.m16n16k16.global.f16 $d8, [matrix], 48");
    transfer(2, LOAD(a) "col.m32n8k16.f16 $d8, [matrix], 48");
    transfer(2, LOAD(b) "col.m32n8k16.f16 $d8, [matrix], 48");
    transfer(2, LOAD(a) "row.m8n32k16.f16 $d8, [matrix], 48");
    transfer(2, LOAD(b) "row.m8n32k16.f16 $d8, [matrix], 48");
    transfer(2, LOAD(a) "col.m16n16k16.shared.bf16 $d4, [tile]");
    transfer(2, LOAD(b) "col.m16n16k16.bf16 $d4, [matrix], 48");
    transfer(2, LOAD(a) "row.m32n8k16.bf16 $d8, [matrix], 48");
    transfer(2, LOAD(b) "col.m8n32k16.bf16 $d8, [matrix], 48");
    transfer(4, LOAD(a) "col.m16n16k8.tf32 $d4, [matrix], 48");
    transfer(4, LOAD(b) "col.m16n16k8.tf32 $d4, [matrix], 48");
    transfer(1, LOAD(a) "col.m16n16k16.s8 $d2, [matrix], 48");
    transfer(1, LOAD(b) "col.m16n16k16.u8 $d2, [matrix], 48");
    transfer(1, LOAD(a) "row.m32n8k16.s8 $d4, [matrix], 48");
    transfer(1, LOAD(b) "row.m8n32k16.s8 $d4, [matrix]");
    transfer(1, LOAD(a) "row.m8n8k32.s4 $d1, [matrix], 96");
    transfer(1, LOAD(b) "col.m8n8k128.b1 $d1, [matrix], 384");
    transfer(8, LOAD(a) "col.m8n8k4.f64 $d1, [matrix], 48");
    transfer(8, LOAD(b) "col.m8n8k4.f64 $d1, [matrix], 48");
}

static void accumulator_transfers(void)
{
    transfer(4, LOAD(c) "row.m16n16k16.f32 $d8, [matrix], 48");
    transfer(2, LOAD(c) "col.m16n16k16.f16 $d4, [matrix], 48");
    transfer(4, LOAD(c) "col.m32n8k16.f32 $d8, [matrix], 48");
    transfer(2, LOAD(c) "row.m32n8k16.f16 $d4, [matrix], 48");
    transfer(4, LOAD(c) "row.m8n32k16.f32 $d8, [matrix], 48");
    transfer(2, LOAD(c) "row.m8n32k16.f16 $d4, [matrix], 48");
    transfer(4, LOAD(c) "row.m16n16k16.s32 $d8, [matrix], 48");
    transfer(4, LOAD(c) "row.m32n8k16.s32 $d8, [matrix], 48");
    transfer(4, LOAD(c) "row.m8n32k16.s32 $d8, [matrix], 48");
    transfer(4, LOAD(c) "row.m16n16k8.f32 $d8, [matrix], 48");
    transfer(8, LOAD(c) "row.m8n8k4.f64 $d2, [matrix], 48");
    transfer(4, STORE "row.m16n16k16.global.f32 [out], $c8, 48");
    transfer(2, STORE "col.m32n8k16.f16 [out], $c4");
    transfer(4, STORE "col.m8n32k16.s32 [out], $c8, 48");
    transfer(4, STORE "row.m8n8k32.s32 [out], $c2, 48");
    transfer(8, STORE "col.m8n8k4.f64 [out], $c2, 48");
}

int main(int argc, char **argv)
{
    (void)argv;
    prints_all = argc > 1;
    CUcontext context;
    CHECK_OK(cuInit(0));
    CHECK_OK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK_OK(cuCtxSetCurrent(context));
    CHECK_OK(cuMemAlloc(&device_input, sizeof input));
    CHECK_OK(cuMemAlloc(&device_output, sizeof output));
    dense_products();
    chained_products();
    sparse_products();
    fragment_products();
    factor_loads();
    accumulator_transfers();
    transfer(2, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 $d1, [line]");
    transfer(2, "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 $d2, [line]");
    transfer(2, "ldmatrix.sync.aligned.x4.m8n8.shared.b16 $d4, [line]");
    transfer(2, "cvt.u64.u32 at, line; cvta.shared.u64 at, at; ldmatrix.sync.aligned.m8n8.x4.trans.b16 $d4, [at]");
    transfer(2, "movmatrix.sync.aligned.m8n8.trans.b16 d0, a0");
    return 0;
}
