/* __managed__ variables. The compiler treats one as a __device__ variable whose host shadow lies in the section
 * sw_managed, and host code uses the shadow. So the shadow is the variable: we give it its initial value, map the
 * section into each context, and rewrite the PTX to reach it through a table of addresses. Addresses written into the
 * text itself would change with every run, and defeat both drivers' caches. */
#pragma once
#include "runtime/runtime.h"

#include <pthread.h>

#define MANAGED_TABLE_NAME "__sw_managed_addresses"

struct link_map;

struct managed_variable {
    char *name;
    const void *host;
};

/* The managed variables of one program. */
struct managed_table {
    struct managed_variable *variables;
    size_t count;
    pthread_mutex_t lock;
    struct managed_binding *bindings; /* under `lock`: the contexts in which the table is filled */
};

/* Each executable or shared library has one section. False if this one is known already. */
bool managed_add_section(char *start, char *end);
void managed_remove_section(const struct link_map *object);
bool sw_managed_holds(const void *address);

/* Creates `*table` if it is NULL. */
cudaError_t managed_table_add(struct managed_table **table, const char *name, const void *host);
void managed_table_destroy(struct managed_table *table);

/* Makes sure that the variables are mapped, and that the library's table points at them, in the current context. */
cudaError_t managed_bind(struct managed_table *table, CUlibrary library);

/* Both say why when they fail. `*rewritten` is from malloc. */
bool managed_initialise(const char *ptx, const char *name, void *host, size_t bytes);
cudaError_t managed_rewrite(const struct managed_table *table, const char *ptx, char **rewritten);
