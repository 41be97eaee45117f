/* Tasks. One with dependences runs at once, which satisfies them: they are all on siblings made earlier. */
#include "libs/openmp/openmp.h"

#include <stdatomic.h>
#include <stdlib.h>

void GOMP_task(void (*body)(void *), void *data, void (*copy)(void *, void *), long bytes, long alignment,
               bool may_defer, unsigned flags, void **dependences, int priority, void *detach);
void GOMP_taskwait(void);
void GOMP_taskgroup_start(void);
void GOMP_taskgroup_end(void);

enum { HAS_DESTRUCTOR = 8, ALIGNMENT = 64 };

/* The start of the record that clang fills in. Private variables follow it. */
struct task {
    void *shared;
    int32_t (*body)(int32_t thread, struct task *task);
    int32_t part;
    int32_t (*destructor)(int32_t thread, struct task *task);
};

/* An untied task submits itself again for each of its parts. */
struct header {
    _Alignas(ALIGNMENT) atomic_int submissions;
    int32_t flags;
};

static struct header *header_of(struct task *task) { return (struct header *)task - 1; }
static size_t rounded(size_t bytes) { return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

MERGED struct task *__kmpc_omp_task_alloc(SITE, int32_t flags, size_t bytes, size_t shared_bytes,
                                          int32_t (*body)(int32_t, struct task *))
{
    struct header *header = aligned_alloc(ALIGNMENT, sizeof *header + rounded(bytes) + rounded(shared_bytes));
    if (!header) abort();
    *header = (struct header){.flags = flags};
    struct task *task = (struct task *)(header + 1);
    *task = (struct task){.shared = (char *)task + rounded(bytes), .body = body};
    return task;
}

MERGED void __kmpc_omp_task_begin_if0(SITE, struct task *task) { header_of(task)->submissions++; }

MERGED void __kmpc_omp_task_complete_if0(SITE, struct task *task)
{
    if (--header_of(task)->submissions > 0) return;
    if (header_of(task)->flags & HAS_DESTRUCTOR) task->destructor(0, task);
    free(header_of(task));
}

static void run_task(void *data)
{
    struct task *task = *(struct task **)data;
    task->body(0, task);
    __kmpc_omp_task_complete_if0(NULL, 0, task);
}

static int32_t submit(struct task *task, bool may_defer)
{
    bool is_first_part = header_of(task)->submissions++ == 0;
    GOMP_task(run_task, &task, NULL, sizeof task, sizeof task, may_defer && is_first_part, 0, NULL, 0, NULL);
    return 0;
}

MERGED int32_t __kmpc_omp_task(SITE, struct task *task) { return submit(task, true); }
MERGED int32_t __kmpc_omp_task_with_deps(SITE, struct task *task) { return submit(task, false); }
MERGED void __kmpc_omp_taskwait_deps_51(SITE) {}
MERGED int32_t __kmpc_omp_taskyield(SITE) { return 0; }
MERGED void __kmpc_taskgroup(SITE) { GOMP_taskgroup_start(); }
MERGED void __kmpc_end_taskgroup(SITE) { GOMP_taskgroup_end(); }

MERGED int32_t __kmpc_omp_taskwait(SITE)
{
    GOMP_taskwait();
    return 0;
}
