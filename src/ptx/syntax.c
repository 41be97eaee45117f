/* Matches an instruction's form against the patterns of syntax.def. */
#include "ptx/parser.h"

#include <string.h>

static const struct syntax syntaxes[] = {
#define SW_SYNTAX(opcode, pattern, operands, capability) {pattern, operands, SW_OP_##opcode, capability},
#include "ptx/syntax.def"
#undef SW_SYNTAX
};

/* What a match depends on. It has no padding, so it can be a map's key. */
struct shape_of_use {
    struct sw_form form;
    uint32_t operand_count;
};

static bool holds(const char *text, size_t length, const char *spelling)
{
    size_t wanted = strlen(spelling);
    for (const char *choice = text; choice < text + length; choice++) {
        size_t found = strcspn(choice, "|? ");
        if (found == wanted && !strncmp(choice, spelling, wanted)) return true;
        choice += found;
    }
    return false;
}

static bool fits_pattern(const struct sw_form *form, const char *pattern)
{
    unsigned types = 0, modifiers = 0;
    bool is_taken[SW_FORM_MAX_MODIFIERS] = {false};
    for (const char *word = pattern; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        bool found = types < SW_FORM_MAX_TYPES && form->types[types] &&
                     holds(word, length, sw_types[form->types[types]].spelling);
        types += found;
        for (unsigned i = 0; !found && i < SW_FORM_MAX_MODIFIERS && form->modifiers[i]; i++) {
            if (is_taken[i]) continue;
            found = is_taken[i] = holds(word, length, sw_modifiers[form->modifiers[i]].spelling);
            modifiers += found;
        }
        word += length;
        if (!found && word[-1] != '?') return false;
    }
    return (types == SW_FORM_MAX_TYPES || !form->types[types]) &&
           (modifiers == SW_FORM_MAX_MODIFIERS || !form->modifiers[modifiers]);
}

const char *syntax_operands(const struct syntax *syntax)
{
    return *syntax->operands ? syntax->operands : sw_opcodes[syntax->opcode].operands;
}

static uint32_t operand_count(const struct syntax *syntax)
{
    uint32_t count = 0;
    for (const char *letter = syntax_operands(syntax); *letter; letter++) count += !strchr("=|?", *letter);
    return count;
}

bool syntax_has_word(enum sw_opcode opcode, const char *spelling)
{
    for (const struct syntax *row = syntaxes; row < syntaxes + SW_COUNT_OF(syntaxes); row++)
        if (row->opcode == opcode && holds(row->pattern, strlen(row->pattern), spelling)) return true;
    return false;
}

const struct syntax *syntax_find(struct parser *parser, const struct sw_form *form, uint32_t operands)
{
    struct shape_of_use use = {*form, operands};
    const struct syntax *best = sw_map_find(&parser->syntaxes, &use, sizeof use);
    if (best) return best;
    for (const struct syntax *row = syntaxes; row < syntaxes + SW_COUNT_OF(syntaxes); row++) {
        if (row->opcode != form->opcode || !fits_pattern(form, row->pattern)) continue;
        if (!best || (operand_count(best) != operands && operand_count(row) == operands)) best = row;
    }
    struct shape_of_use *key = SW_NEW(&parser->scratch, struct shape_of_use);
    *key = use;
    if (best) sw_map_set(&parser->scratch, &parser->syntaxes, key, sizeof *key, (void *)best);
    return best;
}
