/* What graphs keep alive besides their nodes: the words that conditional nodes test, and user objects. */
#include "driver/graph.h"

#include <limits.h>
#include <stdlib.h>

struct CUuserObject_st {
    _Atomic int64_t references;
    CUhostFn destroy;
    void *data;
};

static struct handle_table objects = HANDLE_TABLE(struct CUuserObject_st, NULL);

bool run_detached(void *(*function)(void *), void *data)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, function, data) == 0 && pthread_detach(thread) == 0;
}

static void *destroy_object(void *data)
{
    CUuserObject object = data;
    object->destroy(object->data);
    handle_destroy(&objects, object);
    return NULL;
}

/* The destructor gets a thread of its own, since the caller may hold a lock that it takes. */
static void release_object(CUuserObject object, uint64_t count)
{
    if (count && atomic_fetch_sub(&object->references, (int64_t)count) == (int64_t)count &&
        !run_detached(destroy_object, object))
        destroy_object(object);
}

static CUresult hold(CUgraph graph, struct holding held)
{
    struct holding *holding = malloc(sizeof *holding);
    SW_REQUIRE(holding, CUDA_ERROR_OUT_OF_MEMORY);
    *holding = held;
    holding->next = graph->holdings;
    graph->holdings = holding;
    return CUDA_SUCCESS;
}

CUresult holdings_copy(CUgraph source, CUgraph copy)
{
    for (const struct holding *holding = source->holdings; holding; holding = holding->next) {
        SW_TRY(hold(copy, *holding));
        if (holding->condition) holding->condition->references++;
        if (holding->count) holding->object->references += (int64_t)holding->count;
    }
    return CUDA_SUCCESS;
}

void holdings_drop(CUgraph graph)
{
    for (struct holding *holding; (holding = graph->holdings) != NULL; free(holding)) {
        graph->holdings = holding->next;
        if (holding->condition && --holding->condition->references == 0) free(holding->condition);
        release_object(holding->object, holding->count);
    }
}

struct condition *condition_find(CUgraph graph, CUgraphConditionalHandle handle)
{
    for (; graph; graph = graph->parent)
        for (const struct holding *holding = graph->holdings; holding; holding = holding->next)
            if (holding->condition && (uintptr_t)&holding->condition->value == handle) return holding->condition;
    return NULL;
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph, CUcontext context,
                                        unsigned default_value, unsigned flags)
{
    SW_TRY(graph_check(graph));
    SW_TRY(context_find(context, &context));
    SW_REQUIRE(handle && flags <= CU_GRAPH_COND_ASSIGN_DEFAULT, CUDA_ERROR_INVALID_VALUE);
    struct condition *condition = malloc(sizeof *condition);
    SW_REQUIRE(condition, CUDA_ERROR_OUT_OF_MEMORY);
    *condition = (struct condition){.default_value = default_value, .has_default = flags, .references = 1};
    CUresult result = hold(graph, (struct holding){.condition = condition});
    if (result == CUDA_SUCCESS)
        *handle = (uintptr_t)&condition->value;
    else
        free(condition);
    return result;
}

static CUresult check_object(CUuserObject object, unsigned count)
{
    SW_TRY(driver_is_initialised());
    SW_REQUIRE(handle_is_live(&objects, object) && object->references > 0 && count > 0 && count <= INT_MAX,
               CUDA_ERROR_INVALID_VALUE);
    return CUDA_SUCCESS;
}

CUresult cuUserObjectCreate(CUuserObject *created, void *data, CUhostFn destroy, unsigned count, unsigned flags)
{
    SW_TRY(driver_is_initialised());
    SW_REQUIRE(created && destroy && count > 0 && count <= INT_MAX && flags == CU_USER_OBJECT_NO_DESTRUCTOR_SYNC,
               CUDA_ERROR_INVALID_VALUE);
    CUuserObject object = handle_create(&objects, NULL);
    SW_REQUIRE(object, CUDA_ERROR_OUT_OF_MEMORY);
    *object = (struct CUuserObject_st){count, destroy, data};
    *created = object;
    return CUDA_SUCCESS;
}

CUresult cuUserObjectRetain(CUuserObject object, unsigned count)
{
    SW_TRY(check_object(object, count));
    object->references += count;
    return CUDA_SUCCESS;
}

CUresult cuUserObjectRelease(CUuserObject object, unsigned count)
{
    SW_TRY(check_object(object, count));
    SW_REQUIRE(count <= object->references, CUDA_ERROR_INVALID_VALUE);
    release_object(object, count);
    return CUDA_SUCCESS;
}

static struct holding *holding_of(CUgraph graph, CUuserObject object)
{
    struct holding *holding = graph->holdings;
    while (holding && holding->object != object) holding = holding->next;
    return holding;
}

CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags)
{
    SW_TRY(graph_check(graph));
    SW_TRY(check_object(object, count));
    SW_REQUIRE(!flags || (flags == CU_GRAPH_USER_OBJECT_MOVE && count <= object->references), CUDA_ERROR_INVALID_VALUE);
    if (!holding_of(graph, object)) SW_TRY(hold(graph, (struct holding){.object = object}));
    holding_of(graph, object)->count += count;
    if (!flags) object->references += count;
    return CUDA_SUCCESS;
}

CUresult cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count)
{
    SW_TRY(graph_check(graph));
    SW_TRY(check_object(object, count));
    struct holding *holding = holding_of(graph, object);
    SW_REQUIRE(holding && holding->count >= count, CUDA_ERROR_INVALID_VALUE);
    holding->count -= count;
    release_object(object, count);
    return CUDA_SUCCESS;
}
