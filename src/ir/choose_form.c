/* Decides whether a kernel can wait without a stack.
 * Input:     any function of the program.
 * Output:    the program's form is fibers if it waits inside a call, names its barriers, or has width 1.
 * Invariant: the function does not change. */
#include "ir/passes.h"

static bool is_plain_barrier(const struct sw_instruction *barrier)
{
    const struct sw_value *number = barrier->arguments[0];
    return barrier->argument_count == 1 + barrier->result_count && sw_is(number, SW_OP_CONSTANT) &&
           !number->definition->immediate && !sw_form_has(&barrier->form, SW_MOD_ARRIVE);
}

bool sw_choose_form(struct sw_function *function)
{
    struct sw_program *program = function->program;
    if (program->width == 1) program->form = SW_FORM_FIBERS;
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            if (!sw_form_is(&instruction->form, SW_TRAIT_WAITS)) continue;
            bool is_barrier = sw_form_is(&instruction->form, SW_TRAIT_BARRIER);
            if (function->index > 0 || (is_barrier && !is_plain_barrier(instruction))) program->form = SW_FORM_FIBERS;
            if (!is_barrier && instruction->form.opcode != SW_OP_YIELD) program->polls = true;
        }
    }
    return false;
}
