/* The corrected copies of a user's files, and the overlay through which clang reads them. */
#include "cc/repair.h"

#include "cc/overlay.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct repaired_file *copies_open(struct repairs *repairs, const char *path)
{
    char *resolved = realpath(path, NULL), *folder = get_current_dir_name();
    const char *real_path = resolved ? SW_TEXT("%s", resolved) : NULL;
    const char *name = *path == '/' || !folder ? path : SW_TEXT("%s/%s", folder, path);
    free(resolved);
    free(folder);
    if (!real_path) return NULL;
    struct repaired_file *file = NULL;
    SW_EACH (known, repairs->files)
        if (!strcmp((*known)->real_path, real_path)) file = *known;
    if (!file) {
        file = SW_NEW(&sw_cc_arena, struct repaired_file);
        file->real_path = real_path;
        if (!(file->text = sw_cc_read(real_path, &file->bytes))) return NULL;
        file->tokens = cxx_tokenise(file->text, file->bytes);
        SW_PUSH(&sw_cc_arena, repairs->files, file);
    }
    if (!sw_words_hold(&file->names, name)) SW_ADD(&file->names, name);
    return file;
}

bool copies_find_place(struct repairs *repairs, struct location location, struct place *place)
{
    struct repaired_file *file = copies_open(repairs, location.path);
    if (!file) return false;
    const char *at = file->text;
    for (unsigned long line = 1; line < location.line && *at; line++) {
        at += strcspn(at, "\r\n");
        at += sw_starts_with(at, "\r\n") ? 2 : *at != '\0';
    }
    at += strnlen(at, location.column - 1);
    SW_EACH (token, file->tokens) { /* a directive leaves no token, so the next one stands for it */
        *place = (struct place){file, token, repairs};
        if (at < token->text + token->length) return token->kind != CXX_EDGE;
    }
    return false;
}

static int by_offset(const void *left, const void *right)
{
    const struct edit *a = left, *b = right;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return a->removed != b->removed ? (a->removed < b->removed ? -1 : 1) : strcmp(a->inserted, b->inserted);
}

/* Several messages may ask for one edit, as each use of a macro or template does. */
static void apply_edits(struct repaired_file *file)
{
    qsort(file->edits.items, file->edits.count, sizeof *file->edits.items, by_offset);
    size_t room = file->bytes + 1, copied = 0;
    SW_EACH (edit, file->edits) room += strlen(edit->inserted);
    char *text = sw_arena_allocate(&sw_cc_arena, room), *out = text;
    SW_EACH (edit, file->edits) {
        if (edit->offset < copied || (edit != file->edits.items && !by_offset(edit, edit - 1))) continue;
        out = stpcpy(mempcpy(out, file->text + copied, edit->offset - copied), edit->inserted);
        copied = edit->offset + edit->removed;
    }
    out = mempcpy(out, file->text + copied, file->bytes - copied);
    file->text = text;
    file->bytes = (size_t)(out - text);
    file->tokens = cxx_tokenise(text, file->bytes);
    file->edits.count = 0;
    file->changed = true;
}

static bool write_overlay(struct repairs *repairs, const char *scratch)
{
    SW_LIST(struct sw_overlay_file) entries = {0};
    for (uint32_t i = 0; i < repairs->files.count; i++) {
        const struct repaired_file *file = repairs->files.items[i];
        const char *copy = SW_TEXT("%s.repaired-%u", scratch, i);
        if (!file->changed) continue;
        if (!sw_cc_write(copy, file->text, file->bytes)) return false;
        SW_EACH (name, file->names) SW_PUSH(&sw_cc_arena, entries, ((struct sw_overlay_file){*name, copy}));
    }
    repairs->overlay = SW_TEXT("%s.overlay", scratch);
    return sw_overlay_write(repairs->overlay, entries.items, entries.count, false);
}

bool copies_finish_round(struct repairs *repairs, const char *scratch)
{
    bool changed = false;
    SW_EACH (file, repairs->files) {
        changed |= (*file)->edits.count > 0;
        if ((*file)->edits.count > 0) apply_edits(*file);
    }
    return changed && write_overlay(repairs, scratch);
}
