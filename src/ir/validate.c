/* The rules of the IR: definitions dominate uses, phis match their edges, and a linear function is uniform. */
#include "ir/analyses.h"

struct validator {
    struct sw_function *function;
    const char *pass;
    bool *defined; /* by value id: seen so far, going through the blocks in order */
};

static void require(const struct validator *validator, const struct sw_block *block, bool holds, const char *rule)
{
    if (holds) return;
    sw_ir_print(validator->function, validator->pass, stderr);
    sw_program_fail(validator->function->program, SW_REPLY_FAILED, NULL,
                    "internal error: the pass '%s' broke a rule in b%u: %s", validator->pass, block->id, rule);
}

static void check_use(const struct validator *validator, const struct sw_block *block, const struct sw_value *value,
                      bool at_end)
{
    require(validator, block, value && value->definition->block && !value->replacement, "uses name living values");
    require(validator, block, sw_dominates(value->definition->block, block), "definitions dominate uses");
    require(validator, block, at_end || validator->defined[value->id], "definitions come before uses");
}

static void check_phi(const struct validator *validator, const struct sw_instruction *phi)
{
    const struct sw_block *block = phi->block;
    require(validator, block, !phi->previous || phi->previous->form.opcode == SW_OP_PHI, "phis come first");
    require(validator, block, phi->argument_count == block->predecessors.count, "a phi has an argument an edge");
    for (uint32_t i = 0; i < phi->argument_count; i++) {
        const struct sw_block *from = phi->incoming[i];
        require(validator, block, from->successors[0] == block || from->successors[1] == block,
                "a phi's arguments come from predecessors");
        check_use(validator, from, phi->arguments[i], true);
        require(validator, block, phi->arguments[i]->bits == phi->results->bits, "a phi's values have one size");
    }
}

static void check_instruction(const struct validator *validator, const struct sw_instruction *instruction)
{
    const struct sw_block *block = instruction->block;
    const struct sw_function *function = validator->function;
    if (instruction->form.opcode == SW_OP_PHI)
        check_phi(validator, instruction);
    else
        for (uint32_t i = 0; i < instruction->argument_count; i++)
            check_use(validator, block, instruction->arguments[i], false);
    if (instruction->mask) check_use(validator, block, instruction->mask, false);
    if (instruction->form.opcode == SW_OP_SET)
        require(validator, block,
                function->variable_bits.items[instruction->immediate] == instruction->arguments[0]->bits,
                "a variable keeps its size");
    if (sw_form_is(&instruction->form, SW_TRAIT_FREE))
        require(validator, block, block == function->entry, "free values live in the entry block");
    for (uint32_t i = 0; i < instruction->result_count; i++) {
        require(validator, block, instruction->results[i].bits, "values have a size");
        validator->defined[instruction->results[i].id] = true;
    }
}

void sw_ir_validate(struct sw_function *function, const char *pass)
{
    struct validator validator = {function, pass, SW_NEW_ARRAY(function->program->arena, bool, function->value_count)};
    SW_EACH_BLOCK (block, function) {
        SW_EACH_INSTRUCTION (instruction, block) {
            require(&validator, block, instruction->block == block, "instructions know their block");
            check_instruction(&validator, instruction);
        }
        require(&validator, block, (block->condition != NULL) == (block->successor_count == 2),
                "a fork has a condition");
        if (!block->condition) continue;
        check_use(&validator, block, block->condition, true);
        struct sw_shape shape = block->condition->shape;
        require(&validator, block, block->condition->bits == 1, "conditions are predicates");
        require(&validator, block, block->successors[0] != block->successors[1], "a fork has two targets");
        require(&validator, block, !function->is_linear || !shape.segment || sw_shape_is_uniform(shape),
                "the branches of a linear function are uniform");
    }
}
