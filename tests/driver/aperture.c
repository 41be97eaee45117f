// test: run
// flags: -lcuda
// env: SOFTWARP_PROTECT=
// env: SOFTWARP_PROTECT=1
// env: SOFTWARP_PROTECT=0
/* Host code that touches device memory dies as it does beside a GPU, and is told which allocation it touched. */
#include "common.h"
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void touch(bool after_work)
{
    CUdeviceptr address;
    open_context(0);
    CHECK_OK(cuMemAlloc(&address, 1 << 20));
    if (after_work) {
        CHECK_OK(cuMemsetD32(address, 5, 1 << 18));
        CHECK_OK(cuStreamWriteValue32(NULL, address, 6, 0));
        CHECK_EQUAL(read_word(address), 6);
        CHECK_EQUAL(read_word(address + 4), 5);
    }
    ((volatile unsigned *)address)[3] = 1;
}

int main(void)
{
    const char *setting = getenv("SOFTWARP_PROTECT");
    bool is_open = setting && !strcmp(setting, "0");
    /* Without protection keys, the default may skip closing the aperture on a machine that is very busy. */
    for (int after_work = 0; after_work <= (setting && *setting); after_work++) {
        int status, ends[2];
        char said[512] = "";
        CHECK_OK(pipe(ends));
        if (fork() == 0) {
            dup2(ends[1], STDERR_FILENO);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0});
            touch(after_work);
            return 0;
        }
        close(ends[1]);
        CHECK(wait(&status) > 0 && read(ends[0], said, sizeof said - 1) >= 0);
        fputs(said, stderr);
        CHECK(is_open ? status == 0 : WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);
        CHECK(is_open || strstr(said, "is 12 bytes into the 1048576-byte allocation"));
    }
}
