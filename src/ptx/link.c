/* The linked text is: prototypes, variables (each after those its initialiser names), function bodies, files.
 * So everything is declared before its use, and nothing that is defined is also declared .extern. */
#include "ptx/link.h"

#include "base/map.h"
#include "base/text.h"
#include "ptx/constant_space.h"
#include "ptx/lexer.h"
#include "ptx/limits.h"
#include "ptx/outline.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RENAMED "%s$%zu"

struct unit {
    struct sw_ptx_outline outline;
    struct sw_map symbols; /* by their names in this unit */
    uint64_t first_file;
    const char *text;
};

struct symbol {
    const char *name;
    const struct unit *unit; /* the one whose item stands for the symbol */
    const struct sw_ptx_item *item;
    bool needs_prototype, written, is_used;
};

struct linker {
    struct sw_arena arena;
    struct unit *units;
    size_t count;
    struct sw_map by_name;
    SW_LIST(struct symbol *) symbols;
    struct sw_message *error;
    FILE *out;
    struct sw_text text;
    char *linked;
};

bool sw_ptx_name_is_file_static(const char *name)
{
    if (strstr(name, "__static__") || strstr(name, "__intern__")) return true;
    if (strncmp(name, "_Z", 2) != 0) return false;
    if (strstr(name, "12_GLOBAL__N_")) return true;
    const char *next = name + 2 + strspn(name + 2, "Z");
    if (*next != 'N') return *next == 'L';
    for (next++; *next >= '1' && *next <= '9';) {
        char *word;
        size_t length = strtoul(next, &word, 10);
        next = word + strnlen(word, length);
    }
    return *next == 'L';
}

char *sw_ptx_linked_name(const char *name, size_t unit)
{
    char *linked;
    if (unit == 0 || !sw_ptx_name_is_file_static(name)) return strdup(name);
    return asprintf(&linked, RENAMED, name, unit) < 0 ? NULL : linked;
}

static struct symbol *find(const struct sw_map *map, const char *name) { return sw_map_find(map, name, strlen(name)); }

/* The host never looks up a device function, so there the linkage is true, whatever an extern "C" name looks like. */
static bool is_file_static(const struct sw_ptx_item *item)
{
    bool is_shared_function =
        item->kind == SW_ITEM_FUNCTION && !item->is_kernel && item->linkage != SW_LINKAGE_INTERNAL;
    return !is_shared_function && sw_ptx_name_is_file_static(item->name);
}

static bool is_private(const struct sw_ptx_item *item)
{
    return item->linkage == SW_LINKAGE_INTERNAL || is_file_static(item);
}

/* clang renames a static variable once host code uses it, and leaves earlier device code importing the old name. */
static const char *defined_name(const struct unit *unit, const struct sw_ptx_item *item)
{
    if (item->is_definition || !is_file_static(item)) return item->name;
    size_t length = strlen(item->name);
    SW_EACH (other, unit->outline.items)
        if (other->kind == SW_ITEM_VARIABLE && !strncmp(other->name, item->name, length) &&
            sw_starts_with(other->name + length, "__static__"))
            return other->name;
    return item->name;
}

static struct symbol *symbol_for(struct linker *linker, size_t index, const struct sw_ptx_item *item)
{
    struct unit *unit = &linker->units[index];
    struct symbol *symbol = find(&unit->symbols, item->name);
    if (symbol) return symbol;
    const char *name = defined_name(unit, item);
    if (is_file_static(item) ? index > 0 : is_private(item) && find(&linker->by_name, name))
        name = sw_arena_format(&linker->arena, RENAMED, name, index);
    symbol = find(&linker->by_name, name);
    if (!symbol) {
        symbol = SW_NEW(&linker->arena, struct symbol);
        *symbol = (struct symbol){.name = name, .unit = unit, .item = item};
        sw_map_set(&linker->arena, &linker->by_name, name, strlen(name), symbol);
        SW_PUSH(&linker->arena, linker->symbols, symbol);
    }
    sw_map_set(&linker->arena, &unit->symbols, item->name, strlen(item->name), symbol);
    return symbol;
}

enum strength { DECLARED, FALLBACK, WEAK, STRONG };

static enum strength strength(const struct sw_ptx_item *item)
{
    if (!item->is_definition) return DECLARED;
    if (item->linkage != SW_LINKAGE_WEAK) return STRONG;
    bool is_fallback =
        strstr(item->name, SW_BY_ADDRESS_SUFFIX) &&
        memmem(item->start, (size_t)(item->end - item->start), SW_FALLBACK_MARK, strlen(SW_FALLBACK_MARK));
    return is_fallback ? FALLBACK : WEAK;
}

static bool enter(struct linker *linker, size_t index, const struct sw_ptx_item *item)
{
    struct symbol *symbol = symbol_for(linker, index, item);
    const struct sw_ptx_item *held = symbol->item;
    symbol->needs_prototype |= !item->is_kernel || !item->is_definition;
    if (held == item) return true;
    if (held->kind != item->kind || (strength(held) == STRONG && strength(item) == STRONG)) {
        sw_message_set(linker->error, "multiple definition of the device symbol '%s'", item->name);
        return false;
    }
    if (strength(item) > strength(held) || (!held->is_definition && item->alignment > held->alignment)) {
        symbol->item = item;
        symbol->unit = &linker->units[index];
    }
    return true;
}

/* Shared names go first, so that a private symbol is the one renamed when the two collide. */
static bool resolve(struct linker *linker)
{
    for (int takes_private = 0; takes_private < 2; takes_private++)
        for (size_t i = 0; i < linker->count; i++)
            SW_EACH (item, linker->units[i].outline.items)
                if (item->kind <= SW_ITEM_VARIABLE && is_private(item) == takes_private && !enter(linker, i, item))
                    return false;
    const char *missing = NULL;
    SW_EACH (symbol, linker->symbols) {
        const struct sw_ptx_item *item = (*symbol)->item;
        if (!sw_ptx_item_is_import(item) || (missing && strlen(missing) > sizeof linker->error->text)) continue;
        missing = sw_arena_format(&linker->arena, "%s%s'%s'", missing ? missing : "", missing ? ", " : "", item->name);
    }
    if (missing) sw_message_set(linker->error, "undefined reference to the device symbol %s", missing);
    return !missing;
}

/* A name that a modifier follows at once is an instruction, whatever else is called that. */
static struct symbol *symbol_at(const struct unit *unit, const struct token *token)
{
    if (token->kind != TOKEN_NAME || token->text[token->length] == '.') return NULL;
    return sw_map_find(&unit->symbols, token->text, token->length);
}

static bool returns_nothing(const struct sw_ptx_item *function)
{
    struct lexer lexer = lexer_start(function->start);
    struct token token;
    do token = lexer_read(&lexer);
    while (token.text < function->signature_end && token.kind != TOKEN_NAME && !token_is(&token, "("));
    return token.kind == TOKEN_NAME;
}

/* A unit may declare a void function with a result that it then ignores, as Numba does, and NVIDIA's linker lets that
 * pass. With `lexer` just after the word `call`, this finds such a call's "(result),". */
static bool find_needless_result(const struct unit *unit, struct lexer lexer, const char **start, const char **end)
{
    struct token token;
    do token = lexer_read(&lexer);
    while (*token.text == '.');
    if (!token_is(&token, "(")) return false;
    *start = token.text;
    for (int i = 0; i < 4; i++) token = lexer_read(&lexer);
    *end = token.text;
    const struct symbol *callee = symbol_at(unit, &token);
    return callee && callee->unit != unit && callee->item->kind == SW_ITEM_FUNCTION && callee->item->is_definition &&
           returns_nothing(callee->item);
}

static void write_span(struct linker *linker, const struct unit *unit, const char *start, const char *end)
{
    struct lexer lexer = lexer_start(start);
    for (struct token token = lexer_read(&lexer); token.text < end; token = lexer_read(&lexer)) {
        const char *result, *callee;
        if (token_is(&token, "call") && find_needless_result(unit, lexer, &result, &callee) && callee < end) {
            fwrite(start, 1, (size_t)(result - start), linker->out);
            start = callee;
            lexer = lexer_start(callee);
            continue;
        }
        struct symbol *symbol = symbol_at(unit, &token);
        bool is_location = token_is(&token, ".loc");
        if (!symbol && !is_location && !token_is(&token, ".file")) continue;
        fwrite(start, 1, (size_t)(token.text - start), linker->out);
        if (symbol) {
            fputs(symbol->name, linker->out);
            symbol->is_used |= token.text != symbol->item->declarator;
        } else {
            uint64_t file = lexer_read(&lexer).bits + unit->first_file;
            fprintf(linker->out, "%s %llu", is_location ? ".loc" : ".file", (unsigned long long)file);
        }
        start = lexer.next;
        if (!is_location) continue;
        lexer_read(&lexer);
        lexer_read(&lexer);
        fwrite(start, 1, (size_t)(lexer.next - start), linker->out);
        if (*lexer.next == ',') lexer.next = strchrnul(lexer.next, '\n'); /* inlined_at points into DWARF */
        start = lexer.next;
    }
    if (start < end) fwrite(start, 1, (size_t)(end - start), linker->out);
}

static void write_section(struct linker *linker, const struct unit *unit, const struct sw_ptx_item *item)
{
    if (strcmp(item->name, ".debug_abbrev") != 0 && strcmp(item->name, ".debug_info") != 0) return;
    for (const char *line = item->start; line < item->end; line += strcspn(line, "\n") + 1) {
        const char *end = line + strcspn(line, "/\n");
        fputs(SW_LINKED_DEBUG_PREFIX, linker->out);
        write_span(linker, unit, line, end < item->end ? end : item->end);
        fputc('\n', linker->out);
    }
}

static void write_item(struct linker *linker, const struct unit *unit, const struct sw_ptx_item *item)
{
    if (item->kind == SW_ITEM_SECTION) {
        write_section(linker, unit, item);
        return;
    }
    write_span(linker, unit, item->start, item->end);
    fputc('\n', linker->out);
}

/* Past the limit a variable comes before one that it names, which the loader then reports. */
static void write_variable(struct linker *linker, struct symbol *symbol, unsigned depth)
{
    if (symbol->written || symbol->item->kind != SW_ITEM_VARIABLE || depth > SW_PTX_MAX_NESTING) return;
    symbol->written = true;
    const struct sw_ptx_item *item = symbol->item;
    struct lexer lexer = lexer_start(item->declarator);
    for (struct token token = lexer_read(&lexer); token.text < item->end; token = lexer_read(&lexer)) {
        struct symbol *used = symbol_at(symbol->unit, &token);
        if (used) write_variable(linker, used, depth + 1);
    }
    write_span(linker, symbol->unit, item->start, item->signature_end);
    write_span(linker, symbol->unit, item->declarator, item->end - 1);
    fputs(";\n", linker->out);
}

static void write_prototype(struct linker *linker, const struct symbol *symbol)
{
    const struct sw_ptx_item *item = symbol->item;
    if (item->kind != SW_ITEM_FUNCTION || !symbol->needs_prototype) return;
    write_span(linker, symbol->unit, item->start, item->signature_end);
    struct lexer lexer = lexer_start(item->signature_end);
    struct token next = lexer_read(&lexer);
    fputs(token_is(&next, ".noreturn") ? " .noreturn;\n" : ";\n", linker->out);
}

static void write_header(struct linker *linker)
{
    double version = 0;
    const char *target = "";
    for (const struct unit *unit = linker->units; unit < linker->units + linker->count; unit++) {
        if (unit->outline.version > version) version = unit->outline.version;
        if (strverscmp(unit->outline.target, target) > 0) target = unit->outline.target;
    }
    int tenths = version < 99 ? (int)(version * 10 + 0.5) : 999; /* the parser refuses either */
    fprintf(linker->out, SW_IMAGE_HEADER ".version %d.%d\n.target %s\n.address_size 64\n", tenths / 10, tenths % 10,
            target);
}

/* The result counts as built for checking only if all of its code is. */
static void drop_partial_mark(struct linker *linker)
{
    struct symbol *mark = find(&linker->by_name, SW_BUILT_FOR_CHECKING);
    for (const struct unit *unit = linker->units; mark && unit < linker->units + linker->count; unit++)
        if (!find(&unit->symbols, SW_BUILT_FOR_CHECKING))
            SW_EACH (item, unit->outline.items) mark->written |= item->kind == SW_ITEM_FUNCTION && item->is_definition;
}

static void write_all(struct linker *linker)
{
    drop_partial_mark(linker);
    write_header(linker);
    SW_EACH (symbol, linker->symbols) write_prototype(linker, *symbol);
    SW_EACH (symbol, linker->symbols) write_variable(linker, *symbol, 0);
    for (const struct unit *unit = linker->units; unit < linker->units + linker->count; unit++) {
        SW_EACH (item, unit->outline.items) {
            bool is_body = item->kind == SW_ITEM_FUNCTION && item->is_definition;
            if (item->kind > SW_ITEM_VARIABLE || (is_body && find(&unit->symbols, item->name)->item == item))
                write_item(linker, unit, item);
        }
    }
}

/* As with NVIDIA's linker, a constant that nothing names takes no room. */
static bool constants_fit(const struct linker *linker)
{
    uint64_t bytes = 0;
    SW_EACH (symbol, linker->symbols) {
        const struct sw_ptx_item *item = (*symbol)->item;
        if (item->is_constant && (*symbol)->is_used && sw_ptx_constant_counts((*symbol)->unit->text, item->name))
            bytes += item->bytes;
    }
    return sw_ptx_constant_bytes_fit(bytes, linker->error);
}

static enum sw_ptx_status link_units(struct linker *linker, const char *const *texts)
{
    jmp_buf exhausted;
    linker->arena.on_exhausted = &exhausted;
    if (setjmp(exhausted)) {
        linker->arena.on_exhausted = NULL;
        return SW_PTX_OUT_OF_MEMORY;
    }
    linker->units = SW_NEW_ARRAY(&linker->arena, struct unit, linker->count);
    bool good = linker->count > 0;
    if (!good) sw_message_set(linker->error, "there is nothing to link");
    for (size_t i = 0; good && i < linker->count; i++) {
        struct unit *unit = &linker->units[i];
        unit->text = texts[i];
        if (i > 0) unit->first_file = unit[-1].first_file + unit[-1].outline.highest_file;
        good = sw_ptx_outline(&linker->arena, texts[i], &unit->outline, linker->error);
    }
    good = good && resolve(linker);
    linker->arena.on_exhausted = NULL;
    if (!good) return SW_PTX_MALFORMED;
    linker->out = sw_text_open(&linker->text);
    if (!linker->out) return SW_PTX_OUT_OF_MEMORY;
    write_all(linker);
    linker->linked = sw_text_close(&linker->text);
    if (!linker->linked) return SW_PTX_OUT_OF_MEMORY;
    if (constants_fit(linker)) return SW_PTX_OK;
    free(linker->linked);
    linker->linked = NULL;
    return SW_PTX_MALFORMED;
}

enum sw_ptx_status sw_ptx_link(const char *const *texts, size_t count, char **linked, struct sw_message *error)
{
    struct linker linker = {.count = count, .error = error};
    enum sw_ptx_status status = link_units(&linker, texts);
    sw_arena_release(&linker.arena);
    if (status == SW_PTX_OUT_OF_MEMORY) sw_message_set(error, "out of memory while linking");
    *linked = linker.linked;
    return status;
}
