/* Replaces instructions that only hand on an earlier value. Arithmetic is left to LLVM.
 * Input:     SSA form. Loops must not be closed yet, or be linear already: their closing phis look needless.
 * Output:    the same without those instructions.
 * Invariant: no block or edge changes. */
#include "ir/passes.h"

static struct sw_value *only_input(const struct sw_instruction *phi)
{
    struct sw_value *only = NULL;
    for (uint32_t i = 0; i < phi->argument_count; i++) {
        struct sw_value *input = phi->arguments[i];
        if (input == phi->results) continue;
        if (only && !sw_same_value(only, input)) return NULL;
        only = input;
    }
    return only;
}

static struct sw_value *unpacked_whole(const struct sw_instruction *pack)
{
    const struct sw_instruction *unpack = pack->arguments[0]->definition;
    if (unpack->form.opcode != SW_OP_UNPACK || unpack->result_count != pack->argument_count) return NULL;
    for (uint32_t i = 0; i < pack->argument_count; i++)
        if (pack->arguments[i] != &unpack->results[i]) return NULL;
    return unpack->arguments[0];
}

static struct sw_value *packed_part(const struct sw_instruction *unpack, uint32_t part)
{
    const struct sw_instruction *pack = unpack->arguments[0]->definition;
    return pack->form.opcode == SW_OP_PACK && pack->argument_count == unpack->result_count ? pack->arguments[part]
                                                                                           : NULL;
}

static bool is_plain_resize(const struct sw_instruction *instruction)
{
    const struct sw_form *form = &instruction->form;
    return form->opcode == SW_OP_CVT && !form->modifiers[0] && !sw_type_is_float(form->types[0]) &&
           !sw_type_is_float(form->types[1]);
}

static struct sw_value *before_widening(const struct sw_instruction *resize)
{
    struct sw_value *input = resize->arguments[0];
    unsigned bits = resize->results->bits;
    if (!is_plain_resize(resize)) return NULL;
    if (input->bits == bits) return input;
    bool undoes =
        input->bits > bits && is_plain_resize(input->definition) && input->definition->arguments[0]->bits == bits;
    return undoes ? input->definition->arguments[0] : NULL;
}

static struct sw_value *simpler(const struct sw_instruction *instruction, uint32_t result)
{
    struct sw_value *const *arguments = instruction->arguments;
    switch (instruction->form.opcode) {
    case SW_OP_PHI: return only_input(instruction);
    case SW_OP_PACK: return unpacked_whole(instruction);
    case SW_OP_UNPACK: return packed_part(instruction, result);
    case SW_OP_CVT: return before_widening(instruction);
    case SW_OP_BLEND: return sw_is(arguments[2], SW_OP_UNDEFINED) ? arguments[1] : NULL;
    default: return NULL;
    }
}

static bool simplify_block(struct sw_block *block)
{
    bool changed = false;
    SW_EACH_INSTRUCTION (instruction, block) {
        for (uint32_t i = 0; i < instruction->argument_count; i++)
            instruction->arguments[i] = sw_resolve(instruction->arguments[i]);
        if (!instruction->result_count || !simpler(instruction, 0)) continue;
        for (uint32_t i = 0; i < instruction->result_count; i++)
            instruction->results[i].replacement = simpler(instruction, i);
        sw_remove(instruction);
        changed = true;
    }
    return changed;
}

bool sw_simplify(struct sw_function *function)
{
    unsigned rounds = 0;
    for (bool changed = true; changed; rounds++) {
        changed = false;
        SW_EACH_BLOCK (block, function) changed |= simplify_block(block);
    }
    sw_apply_replacements(function);
    return rounds > 1;
}
