/* Repairs of asm statements. */
#include "cc/edits.h"

#include <ctype.h>
#include <string.h>

/* `READ(%laneid)`, where the macro makes its argument a string. */
static bool double_bare_percent(struct place place)
{
    uint32_t edits = place.file->edits.count;
    token_at end = cxx_is(place.token + 1, "(") ? cxx_partner(place.token + 1) : place.token;
    for (token_at token = place.token; token < end; token++)
        if (cxx_is(token, "%") && token[1].kind == CXX_WORD && token[1].text == token->text + 1 &&
            cxx_is_one_of(token - 1, "(,"))
            before(place, token, "%");
    return place.file->edits.count > edits;
}

/* "mov.u32 %0, %laneid;" becomes "mov.u32 %0, %%laneid;", in all pieces of the string. A piece may end before the name.
 */
bool idiom_single_percent(struct place place)
{
    token_at token = place.token;
    while (token->kind == CXX_WORD || cxx_is_one_of(token, "(#")) token++;
    while (token[-1].kind == CXX_STRING || token[-1].kind == CXX_WORD || cxx_is(token - 1, "#")) token--;
    uint32_t edits = place.file->edits.count;
    for (token_at end = cxx_find(token, ":;"); token < end && !cxx_is(token, "::"); token++) {
        for (size_t i = 0; token->kind == CXX_STRING && i + 1 < token->length; i++) {
            if (token->text[i] != '%') continue;
            char next = token->text[++i];
            bool name_follows = i + 1 == token->length && cxx_is(token + 1, "#");
            if (isalpha((unsigned char)next) || next == '_' || name_follows) edit(place, token->text + i, 0, "%");
        }
    }
    return place.file->edits.count > edits || double_bare_percent(place);
}

/* asm("..." :: "r"(a) "l"(b)) lacks a comma. */
bool idiom_operands_without_comma(struct place place)
{
    token_at token = place.token;
    if (token->kind != CXX_STRING || !cxx_is(token + 1, "(") || !cxx_is(token - 1, ")")) return false;
    token_at opening = cxx_partner(token - 1);
    if (opening->kind == CXX_EDGE || opening[-1].kind != CXX_STRING) return false;
    before(place, token, ",");
    return true;
}

/* clang has no "C" operands, whose text nvcc pastes into the string. It passes their addresses on to asm_text.c. */
bool idiom_text_operand(struct place place)
{
    uint32_t edits = place.file->edits.count;
    SW_EACH (token, place.file->tokens) {
        if (!cxx_is(token, "\"C\"") || !cxx_is(token + 1, "(") || !cxx_is(cxx_partner(token + 1), ")")) continue;
        replace(place, token, "\"X\" __SOFTWARP_ASM_TEXT");
    }
    return place.file->edits.count > edits;
}
