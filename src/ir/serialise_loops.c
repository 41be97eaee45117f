/* Runs loops that are mostly gathers one lane at a time. Scalar loads cost no more than a gather's, no lane idles,
 * and each thread walks its own data in order.
 * Input:     SSA form with closed loops in normal form, and shapes.
 * Output:    each such loop stands inside a new one over the active lanes. It reads that lane's inputs, so all its
 *            values are uniform, and its results go back into that lane. Shapes are found again.
 * Invariant: only loops in which lanes cannot see each other change, and loops stay closed and normal. */
#include "ir/passes.h"

/* A gather costs about as much as this many scalar instructions in each lane. */
enum { INSTRUCTIONS_PER_GATHER = 7 };

struct candidate {
    const struct sw_loop *loop;
    struct sw_block *exit;
};

static bool is_private(const struct sw_instruction *instruction)
{
    const struct sw_form *form = &instruction->form;
    if (form->opcode != SW_OP_LD && form->opcode != SW_OP_ST)
        return instruction->incoming || sw_form_is(form, SW_TRAIT_PURE);
    return !sw_form_pick(form, SW_GROUP_ORDER) && sw_form_space(form) != SW_SPACE_LOCAL;
}

static bool is_gather(const struct sw_instruction *instruction)
{
    if (!sw_form_is(&instruction->form, SW_TRAIT_READS | SW_TRAIT_WRITES)) return false;
    struct sw_shape shape = instruction->arguments[0]->shape;
    return sw_shape_is_varying(shape) || shape.stride > 64 || shape.stride < -64;
}

static struct sw_block *exit_if_worthwhile(const struct sw_function *function, const struct sw_loop *loop)
{
    struct sw_block *exit = NULL;
    uint32_t instructions = 0, gathers = 0;
    for (uint32_t order = loop->header->order; order <= loop->latch->order; order++) {
        const struct sw_block *block = function->blocks.items[order];
        if (block->loop != loop) return NULL;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (block->successors[i]->loop == loop) continue;
            if (exit) return NULL;
            exit = block->successors[i];
        }
        SW_EACH_INSTRUCTION (instruction, block) {
            if (!is_private(instruction) || instruction->form.opcode == SW_OP_ISSPACEP) return NULL;
            instructions += !instruction->incoming;
            gathers += is_gather(instruction) * sw_form_vector_length(&instruction->form);
        }
    }
    /* With even trip counts no lane idles, and a varying address may well turn out contiguous. */
    bool is_uneven = exit && exit->joins_lanes;
    return is_uneven && exit->loop == loop->outer && gathers * INSTRUCTIONS_PER_GATHER >= instructions ? exit : NULL;
}

static void read_in_lane(struct sw_cursor at, const struct sw_loop *loop, struct sw_value **use, struct sw_value *lane)
{
    if (!*use || (*use)->definition->block->loop == loop || sw_shape_is_uniform((*use)->shape)) return;
    *use = sw_compute(at, SW_FORM(READ_LANE), (*use)->bits, *use, lane, NULL);
}

static struct sw_value *bitwise(struct sw_cursor at, enum sw_opcode opcode, struct sw_value *a, struct sw_value *b)
{
    return sw_compute(at, (struct sw_form){opcode, {SW_TYPE_B32}, {0}}, 32, a, b, NULL);
}

/* The loop's old exit block moves behind the loop over lanes; its phis become reads of what each lane left. */
static void collect_results(struct sw_function *function, struct candidate candidate, struct sw_block *collect,
                            struct sw_cursor start, struct sw_value *lane)
{
    struct sw_block *exiting = candidate.exit->predecessors.items[0];
    struct sw_cursor at = sw_at_end(function, collect);
    struct sw_value *own = sw_free_value(function, SW_OP_SPECIAL, 32, SW_SPECIAL_LANEID);
    struct sw_value *is_own = sw_compute(at, SW_FORM(SETP, {SW_TYPE_U32}, {SW_MOD_EQ}), 1, own, lane, NULL);
    SW_PUSH(function->program->arena, collect->predecessors, exiting);
    for (struct sw_instruction *phi = candidate.exit->first; phi && phi->incoming; phi = phi->next) {
        unsigned bits = phi->results->bits;
        uint32_t variable = sw_new_variable(function, bits);
        struct sw_instruction *last = sw_insert_phi(function, collect, bits);
        last->arguments[0] = phi->arguments[0];
        sw_set(start, variable, sw_free_value(function, SW_OP_UNDEFINED, bits, 0));
        phi->arguments[0] =
            sw_compute(at, SW_FORM(SELP, {sw_type_of_bits(bits)}), bits, last->results, sw_get(at, variable), is_own);
        phi->incoming[0] = collect;
        sw_set(at, variable, phi->arguments[0]);
    }
    sw_redirect(exiting, candidate.exit, collect);
}

static void serialise(struct sw_function *function, struct candidate candidate)
{
    const struct sw_loop *loop = candidate.loop;
    struct sw_block *each_lane = sw_new_block(function), *collect = sw_new_block(function),
                    *next_lane = sw_new_block(function);
    struct sw_cursor start = sw_at_end(function, loop->preheader), at = sw_at_end(function, each_lane);
    uint32_t remaining = sw_new_variable(function, 32);
    sw_set(start, remaining, sw_compute(start, SW_FORM(ACTIVEMASK, {SW_TYPE_B32}), 32, NULL, NULL, NULL));

    struct sw_value *lanes = sw_get(at, remaining), *below = sw_add(at, lanes, sw_constant(function, 32, UINT32_MAX));
    struct sw_value *rest = bitwise(at, SW_OP_AND, lanes, below);
    struct sw_value *lane = bitwise(at, SW_OP_POPC, bitwise(at, SW_OP_XOR, below, rest), NULL);
    sw_set(at, remaining, rest);
    for (uint32_t order = loop->header->order; order <= loop->latch->order; order++) {
        struct sw_block *block = function->blocks.items[order];
        SW_EACH_INSTRUCTION (instruction, block) {
            for (uint32_t i = 0; i < instruction->argument_count; i++) {
                read_in_lane(at, loop, &instruction->arguments[i], lane);
                if (instruction->incoming && instruction->incoming[i] == loop->preheader)
                    instruction->incoming[i] = each_lane;
            }
        }
        read_in_lane(at, loop, &block->condition, lane);
    }
    collect_results(function, candidate, collect, start, lane);
    sw_jump(loop->preheader, each_lane);
    sw_jump(each_lane, loop->header);
    sw_branch(collect, sw_compare(sw_at_end(function, collect), SW_MOD_NE, rest, 0), next_lane, candidate.exit);
    sw_jump(next_lane, each_lane);
}

bool sw_serialise_loops(struct sw_function *function)
{
    SW_LIST(struct candidate) candidates = {0};
    SW_EACH (loop, function->loops) {
        struct sw_block *exit = function->program->width > 1 ? exit_if_worthwhile(function, *loop) : NULL;
        if (exit) SW_PUSH(function->program->arena, candidates, ((struct candidate){*loop, exit}));
    }
    if (!candidates.count) return false;
    SW_EACH (candidate, candidates) serialise(function, *candidate);
    sw_analyse_flow(function);
    sw_promote_variables(function);
    sw_remove_dead_code(function);
    sw_analyse_shapes(function);
    return true;
}
