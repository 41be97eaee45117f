/* Adds the probes that the specialisation asks for.
 * Input:     a function that is not linear yet, with shapes.
 * Output:    the same with PROBE instructions, each carrying the facts of its site.
 * Invariant: no value changes. The passes that reorder accesses leave a probed kernel alone. */
#include "ir/passes.h"

static struct sw_instruction *insert(struct sw_cursor at, enum sw_probe_kind kind, struct sw_value *const *arguments,
                                     uint32_t count)
{
    struct sw_program *program = at.function->program;
    if (count > SW_MAX_PROBE_ARGUMENTS) count = SW_MAX_PROBE_ARGUMENTS;
    struct sw_instruction *probe = sw_insert(at, SW_FORM(PROBE), 0, count);
    for (uint32_t i = 0; i < count; i++) probe->arguments[i] = arguments[i];
    probe->facts = SW_NEW(program->arena, struct sw_probe_facts);
    *probe->facts = (struct sw_probe_facts){kind,
                                            at.location.line,
                                            at.location.column,
                                            at.location.ptx_line,
                                            program->probe_count++,
                                            .argument_count = count};
    return probe;
}

static uint32_t float_operations(const struct sw_form *form)
{
    if (!sw_form_is(form, SW_TRAIT_PURE) || !sw_type_is_float(form->types[0])) return 0;
    if (form->opcode == SW_OP_CVT || form->opcode == SW_OP_SELP || form->opcode == SW_OP_SETP) return 0;
    return sw_types[form->types[0]].elements * (form->opcode == SW_OP_FMA || form->opcode == SW_OP_MAD ? 2 : 1);
}

static void probe_block(struct sw_function *function, struct sw_block *block, uint32_t kinds)
{
    struct sw_instruction *run = NULL;
    SW_EACH_INSTRUCTION (instruction, block) {
        const struct sw_form *form = &instruction->form;
        if (sw_form_is(form, SW_TRAIT_INTERNAL) && form->opcode != SW_OP_SERVICE) continue;
        struct sw_cursor at = sw_before(function, instruction);
        if (kinds & SW_PROBE_LINE) {
            if (!run || run->location.file != at.location.file || run->location.line != at.location.line)
                run = insert(at, SW_PROBE_LINE, NULL, 0);
            run->facts->instructions++;
            run->facts->float_operations += float_operations(form);
        }
        if ((kinds & SW_PROBE_EFFECT) && !sw_form_is(form, SW_TRAIT_PURE | SW_TRAIT_INTERNAL) &&
            form->opcode != SW_OP_CALL)
            insert(at, SW_PROBE_EFFECT, instruction->arguments, instruction->argument_count)->facts->form = *form;
    }
    if ((kinds & SW_PROBE_BRANCH) && block->condition)
        insert(sw_at_end(function, block), SW_PROBE_BRANCH, &block->condition, 1);
}

bool sw_insert_probes(struct sw_function *function)
{
    uint32_t kinds = function->program->specialisation.probes;
    if (!kinds) return false;
    function->program->local_is_addressed = true;
    SW_EACH_BLOCK (block, function) probe_block(function, block, kinds);
    return true;
}
