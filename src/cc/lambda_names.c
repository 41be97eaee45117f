/* clang numbers the lambdas of a function, and those numbers are in the names of kernels that take them. A lambda that
 * only one pass sees, as under #ifndef __CUDA_ARCH__, shifts the later ones, so the host would launch the wrong kernel
 * or none. nvcc asks only that both passes see the same lambdas of kernels. So those are paired in order. */
#include "cc/build.h"

#include "ptx/outline.h"
#include <stdlib.h>
#include <string.h>

/* A lambda is Ul, its parameters, E, a number unless it is the first, and _. */
static const char *without_numbers(const char *name)
{
    char *text = SW_TEXT("%s", name), *out = text;
    for (const char *at = name; *at; at++) {
        size_t digits = *at == 'E' ? strspn(at + 1, "0123456789") : 0;
        *out++ = *at;
        if (at[digits + 1] == '_') at += digits;
    }
    *out = '\0';
    return text;
}

static int by_numbers(const void *left, const void *right)
{
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    size_t same = 0;
    while (a[same] && a[same] == b[same]) same++;
    size_t a_digits = strspn(a + same, "0123456789"), b_digits = strspn(b + same, "0123456789");
    return a_digits != b_digits ? (a_digits < b_digits ? -1 : 1) : strcmp(a, b);
}

static sw_words kin_of(const char *pattern, const sw_words *names)
{
    sw_words kin = {0};
    SW_EACH (name, *names)
        if (!strcmp(without_numbers(*name), pattern) && !sw_words_hold(&kin, *name)) SW_ADD(&kin, *name);
    if (kin.count) qsort((void *)kin.items, kin.count, sizeof *kin.items, by_numbers);
    return kin;
}

static bool is_lambda_name(const char *name) { return sw_starts_with(name, "_Z") && strstr(name, "Ul"); }

/* The names that the object registers are among its strings. */
static sw_words names_in_object(const char *path)
{
    size_t bytes = 0;
    const char *contents = sw_cc_read(path, &bytes);
    sw_words names = {0};
    for (size_t at = 0; contents && at < bytes; at += strlen(contents + at) + 1)
        if (is_lambda_name(contents + at) && !strstr(contents + at, "__device_stub__")) SW_ADD(&names, contents + at);
    return names;
}

/* The names of parameters start with their kernel's. */
static const char *rename_all(const char *ptx, const sw_words *from, const sw_words *to)
{
    sw_words parts = {0};
    for (const char *at = ptx; (at = strstr(at, "_Z")) != NULL; at++) {
        for (uint32_t i = 0; at >= ptx && i < from->count; i++) {
            if (!sw_starts_with(at, from->items[i])) continue;
            SW_ADD(&parts, SW_TEXT("%.*s", (int)(at - ptx), ptx), to->items[i]);
            ptx = at + strlen(from->items[i]);
        }
    }
    SW_ADD(&parts, ptx);
    return sw_words_join(&parts, "");
}

const char *lambda_names_as_on_host(const char *ptx, const char *object)
{
    struct sw_ptx_outline outline;
    struct sw_message ignored;
    sw_words kernels = {0}, from = {0}, to = {0};
    if (!strstr(ptx, "Ul") || !sw_ptx_outline(&sw_cc_arena, ptx, &outline, &ignored)) return NULL;
    SW_EACH (item, outline.items)
        if (item->is_kernel && item->is_definition && is_lambda_name(item->name)) SW_ADD(&kernels, item->name);
    sw_words registered = kernels.count ? names_in_object(object) : kernels;
    SW_EACH (kernel, kernels) {
        if (sw_words_hold(&registered, *kernel) || sw_words_hold(&from, *kernel)) continue;
        const char *pattern = without_numbers(*kernel);
        sw_words on_device = kin_of(pattern, &kernels), on_host = kin_of(pattern, &registered);
        if (on_device.count != on_host.count) continue;
        sw_words_append(&from, &on_device);
        sw_words_append(&to, &on_host);
    }
    return from.count ? rename_all(ptx, &from, &to) : NULL;
}
