/* The selectors and signs on the operands of the video instructions. */
#include "ptx/parser.h"

#include "ptx/video.h"

/* .b2 or .h1 for one part; .h10 or .b7654 for a source of several; falling digits for their result. */
static bool is_selector(const char *selector, unsigned parts, bool is_result)
{
    unsigned in_word = selector[0] == 'b' ? 4 : selector[0] == 'h' ? 2 : 0;
    size_t length = strlen(selector + 1);
    bool is_mask = is_result && parts > 1;
    if (!in_word || (parts > 1 && parts != in_word) || (is_mask ? !length : length != parts)) return false;
    unsigned limit = parts > 1 && !is_result ? 2 * in_word : in_word;
    for (const char *digit = selector + 1; *digit; digit++) {
        if ((unsigned)(*digit - '0') >= limit) return false;
        if (is_mask) limit = (unsigned)(*digit - '0');
    }
    return true;
}

void check_video(struct parser *parser, const struct token *at, const struct sw_ptx_instruction *instruction)
{
    const struct sw_form *form = &instruction->form;
    const struct sw_ptx_operand *operands = instruction->operands;
    unsigned parts = sw_video_parts(form->opcode);
    bool is_mad = form->opcode == SW_OP_VMAD;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const char *selector = operands[i].selector;
        if (selector && (i == 3 || (is_mad && i == 0) || !is_selector(selector, parts, i == 0)))
            parser_fail(parser, at, "operand %u of %s cannot have .%s", i + 1, sw_form_spell(form).text, selector);
        if (operands[i].negated && (!is_mad || sw_form_has(form, SW_MOD_PO)))
            parser_fail(parser, at, "operand %u of %s cannot be negated", i + 1, sw_form_spell(form).text);
    }
    if (is_mad && operands[1].negated != operands[2].negated && operands[3].negated)
        parser_fail(parser, at, "vmad cannot negate both the product and the addend");
    unsigned uses_of_last = (operands[0].selector ? 1U : 0U) + (sw_form_pick(form, SW_GROUP_OPERATION) ? 1U : 0U);
    if (parts == 1 && !is_mad && instruction->operand_count != 3 + uses_of_last)
        parser_fail(parser, at, "%s has a fourth operand for either a second operation or a selector on its result",
                    sw_form_spell(form).text);
}
