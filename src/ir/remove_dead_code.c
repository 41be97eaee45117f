/* Dead code removal.
 * Input:     SSA form.
 * Output:    only the instructions that an effect or a branch depends on. An atomic loses a result that nothing uses.
 * Invariant: no block or edge changes. */
#include "ir/passes.h"

static void keep_inputs(const struct sw_instruction *instruction, bool *needed);

static void keep(const struct sw_value *value, bool *needed)
{
    if (!value || needed[value->definition->results->id]) return;
    needed[value->definition->results->id] = true;
    keep_inputs(value->definition, needed);
}

static void keep_inputs(const struct sw_instruction *instruction, bool *needed)
{
    for (uint32_t i = 0; i < instruction->argument_count; i++) keep(instruction->arguments[i], needed);
    keep(instruction->mask, needed);
}

/* Other lanes may be waiting for this one to take part in an exchange, and a poll may order other accesses. */
static bool has_effect(const struct sw_instruction *instruction)
{
    return sw_form_is(&instruction->form, SW_TRAIT_WRITES | SW_TRAIT_EXCHANGE) || sw_is_poll(instruction);
}

bool sw_remove_dead_code(struct sw_function *function)
{
    bool *needed = SW_NEW_ARRAY(function->program->arena, bool, function->value_count), changed = false;
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block)
            if (has_effect(instruction)) keep_inputs(instruction, needed);
        keep(block->condition, needed);
    }
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            if (instruction->form.opcode == SW_OP_ATOM && instruction->result_count &&
                !needed[instruction->results->id])
                instruction->result_count = 0;
            if (has_effect(instruction) || (instruction->result_count && needed[instruction->results->id])) continue;
            sw_remove(instruction);
            changed = true;
        }
    }
    return changed;
}
