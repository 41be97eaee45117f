// test: run
// flags: -lcuda
// env: SOFTWARP_THREADS=2
/* Exporting an allocation moves its pages to a file. A kernel that is writing to them meanwhile loses no store. */
#include "common.h"
#include <sched.h>

/* Counts in device memory and in a register until state[0] is set. state[1] follows the register. */
static const char ptx[] =
    PTX_HEADER ".visible .entry count(.param .u64 counter, .param .u64 state) {\n"
               "  .reg .b64 c, s; .reg .b32 n, stop; .reg .pred more;\n"
               "  ld.param.u64 c, [counter]; ld.param.u64 s, [state]; mov.u32 n, 0;\n"
               "  again: red.global.add.u32 [c], 1; add.u32 n, n, 1; st.volatile.global.u32 [s+4], n;\n"
               "  ld.volatile.global.u32 stop, [s]; setp.eq.u32 more, stop, 0; @more bra again; ret; }";

int main(void)
{
    volatile unsigned *state;
    CUipcMemHandle handle;
    open_context(0);
    CUfunction count = load_kernel(ptx, "count");
    CHECK_OK(cuMemAllocHost((void **)&state, 2 * sizeof *state));
    for (int round = 0; round < 16; round++) {
        CUdeviceptr counter = allocate_zeros(2 << 20);
        state[0] = state[1] = 0;
        CHECK_OK(cuLaunchKernel(count, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&counter, (void *)&state}, NULL));
        while (!state[1]) sched_yield();
        CHECK_OK(cuIpcGetMemHandle(&handle, counter));
        state[0] = 1;
        unsigned counted = read_word(counter);
        CHECK_EQUAL(counted, state[1]);
    }
}
