/* Whole files and folders. On failure errno names the cause. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* The contents with a NUL after them, for the caller to free; or NULL. `bytes` may be NULL. */
char *sw_read_file(const char *path, size_t *bytes);
bool sw_write_file(const char *path, const void *contents, size_t bytes);
bool sw_make_folders(const char *path); /* new ones are private to the user */
void sw_remove_tree(const char *path);
