/* Linking PTX units into one text that any driver can load. */
#pragma once
#include "base/prefixes.h"
#include "ptx/module.h"

/* The first line of our images: what objects embed, and our cubin and fatbin files. */
#define SW_IMAGE_PREFIX "// softwarp image "
#define SW_IMAGE_HEADER SW_IMAGE_PREFIX "1\n"
#define SW_RELOCATABLE_IMAGE_HEADER SW_IMAGE_PREFIX "1 relocatable\n"

static inline bool sw_ptx_is_image(const char *text) { return sw_starts_with(text, SW_IMAGE_PREFIX); }

/* The DWARF sections of several units could not stand together, so they stay as comments, for the debugger. */
#define SW_LINKED_DEBUG_PREFIX "//debug "

/* `*linked` is an image from malloc. A strong definition beats weak ones, and the first weak one the rest. Duplicate
 * and undefined symbols and too much constant data are SW_PTX_MALFORMED, and `error` says which. Line tables are kept.
 */
enum sw_ptx_status sw_ptx_link(const char *const *texts, size_t count, char **linked, struct sw_message *error);

/* What a kernel or variable that `texts[unit]` registers as `name` is called after linking: the same, unless it is
 * file-static. From malloc, or NULL without memory. */
char *sw_ptx_linked_name(const char *name, size_t unit);

/* Whether a mangled name has internal linkage. clang marks such symbols .visible when the host may look them up. */
bool sw_ptx_name_is_file_static(const char *name);

/* A function's entry that takes objects by address. A weak one that holds the mark yields to any other; cc/by_address.c
 * says why. */
#define SW_BY_ADDRESS_SUFFIX "$by_address"
#define SW_FALLBACK_MARK "// passes copies"
