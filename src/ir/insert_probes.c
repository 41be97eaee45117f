/* Adds the probes that the specialisation asks for.
 * Input:     a function that is not linear yet, with shapes.
 * Output:    the same with PROBE instructions, each carrying the facts of its site.
 * Invariant: no value changes. The passes that reorder accesses leave a probed kernel alone.
 * The probes of lines go in earlier, while lowering, so that they count the PTX whatever the passes make of it. */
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
    if (!sw_type_is_float(form->types[0])) return 0;
    switch (form->opcode) {
    case SW_OP_FMA:
    case SW_OP_MAD: return 2 * sw_types[form->types[0]].elements;
    case SW_OP_MOV:
    case SW_OP_CVT:
    case SW_OP_SELP:
    case SW_OP_SLCT:
    case SW_OP_SET:
    case SW_OP_SETP:
    case SW_OP_TESTP: return 0;
    default: return sw_form_is(form, SW_TRAIT_PURE) ? sw_types[form->types[0]].elements : 0;
    }
}

void sw_probe_line(struct sw_cursor at, const struct sw_form *form, struct sw_instruction **run)
{
    if (!(at.function->program->specialisation.probes & SW_PROBE_LINE)) return;
    if (!*run || (*run)->block != at.block || (*run)->location.file != at.location.file ||
        (*run)->location.line != at.location.line)
        *run = insert(at, SW_PROBE_LINE, NULL, 0);
    (*run)->facts->instructions++;
    (*run)->facts->float_operations += float_operations(form);
}

static void probe_block(struct sw_function *function, struct sw_block *block, uint32_t kinds)
{
    SW_EACH_INSTRUCTION (instruction, block) {
        const struct sw_form *form = &instruction->form;
        struct sw_cursor at = sw_before(function, instruction);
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
