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
    for (uint32_t i = 0; i < count; i++) probe->facts->predicates |= (uint16_t)((arguments[i]->bits == 1) << i);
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

static bool moves_bits(const struct sw_instruction *instruction)
{
    enum sw_opcode opcode = instruction->form.opcode;
    return !sw_type_is_float(instruction->form.types[0]) &&
           (opcode == SW_OP_CVT || opcode == SW_OP_SHL || opcode == SW_OP_SHR || opcode == SW_OP_OR ||
            opcode == SW_OP_AND || opcode == SW_OP_PRMT || opcode == SW_OP_BFE || opcode == SW_OP_PACK);
}

/* By value id: whether it matters to anything but the data of a store. */
static const bool *find_examined(const struct sw_function *function)
{
    bool *examined = SW_NEW_ARRAY(function->program->arena, bool, function->value_count);
    for (uint32_t order = function->blocks.count; order-- > 0;) {
        const struct sw_block *block = function->blocks.items[order];
        for (const struct sw_instruction *user = block->last; user; user = user->previous) {
            enum sw_opcode opcode = user->form.opcode;
            if (moves_bits(user) && !examined[user->results->id]) continue;
            for (uint32_t i = 0; i < (opcode == SW_OP_ST ? 1 : user->argument_count); i++)
                examined[user->arguments[i]->id] = true;
        }
    }
    return examined;
}

static void probe_effect(struct sw_cursor at, const struct sw_instruction *effect, const bool *examined)
{
    struct sw_value *const *arguments = effect->arguments;
    uint32_t count = effect->argument_count;
    struct sw_value *ends[2];
    if (effect->form.opcode == SW_OP_WMMA_STORE) {
        ends[0] = arguments[0];
        ends[1] = arguments[count - 1];
        arguments = ends;
        count = effect->source->operand_count - 1;
    }
    struct sw_probe_facts *facts = insert(at, SW_PROBE_EFFECT, arguments, count)->facts;
    facts->form = effect->form;
    facts->is_only_stored = !sw_form_is(&effect->form, SW_TRAIT_WRITES);
    for (uint32_t i = 0; i < effect->result_count; i++) facts->is_only_stored &= !examined[effect->results[i].id];
}

static void probe_block(struct sw_function *function, struct sw_block *block, uint32_t kinds, const bool *examined)
{
    SW_EACH_INSTRUCTION (instruction, block) {
        const struct sw_form *form = &instruction->form;
        struct sw_cursor at = sw_before(function, instruction);
        bool is_effect = !sw_form_is(form, SW_TRAIT_PURE | SW_TRAIT_INTERNAL) || form->opcode == SW_OP_SERVICE;
        if ((kinds & SW_PROBE_EFFECT) && is_effect && form->opcode != SW_OP_CALL)
            probe_effect(at, instruction, examined);
    }
    if ((kinds & SW_PROBE_BRANCH) && block->condition)
        insert(sw_at_end(function, block), SW_PROBE_BRANCH, &block->condition, 1);
}

bool sw_insert_probes(struct sw_function *function)
{
    uint32_t kinds = function->program->specialisation.probes;
    if (!kinds) return false;
    function->program->local_is_addressed = true;
    const bool *examined = find_examined(function);
    SW_EACH_BLOCK (block, function) probe_block(function, block, kinds, examined);
    return true;
}
