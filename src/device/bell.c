/* Waiting without a lock. A short spin catches the common quick answer; after that no CPU is used. */
#include "device/parts.h"

#include "base/clock.h"
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SPIN_NS = 50000, LOOKS_BETWEEN_YIELDS = 1000 };

uint32_t bell_listen(struct bell *bell) { return bell->rings; }

void bell_wait(struct bell *bell, uint32_t heard, bool spin)
{
    /* It yields now and then, because the thread that will ring may need this core. */
    for (uint64_t end_ns = spin ? sw_now_ns() + SPIN_NS : 0; end_ns && bell->rings == heard && sw_now_ns() < end_ns;) {
        for (unsigned look = 0; look < LOOKS_BETWEEN_YIELDS && bell->rings == heard; look++) continue;
        if (bell->rings == heard) sched_yield();
    }
    if (bell->rings != heard) return;
    bell->sleepers++;
    syscall(SYS_futex, &bell->rings, FUTEX_WAIT_PRIVATE, heard, NULL, NULL, 0);
    bell->sleepers--;
}

void bell_ring(struct bell *bell, uint32_t wake_count)
{
    bell->rings++;
    if (bell->sleepers && wake_count) syscall(SYS_futex, &bell->rings, FUTEX_WAKE_PRIVATE, wake_count, NULL, NULL, 0);
}
