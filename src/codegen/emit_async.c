/* cp.async and mbarrier. A copy completes as it is issued, which PTX allows, so nothing ever waits for one.
 * A block stays on one worker, so its barrier words need no atomics. */
#include "codegen/emitter.h"

/* A barrier word: pending arrivals, then the arrivals that a phase expects, then the phase's parity in the top bit.
 * The state that an arrival returns is the word before it. */
enum { COUNT_BITS = 21, COUNT_MASK = (1 << COUNT_BITS) - 1, PHASE_BIT = 63 };

static LLVMValueRef low_address_bits(const struct operation *op, LLVMValueRef to, LLVMValueRef from, uint64_t mask)
{
    LLVMValueRef both = LLVMBuildOr(op->builder, as_integer(op->emitter, to), as_integer(op->emitter, from), "");
    return LLVMBuildAnd(op->builder, both, integer_like(both, mask), "");
}

/* How many bytes come from the source, or NULL for all. The rest are zeros. */
static LLVMValueRef source_bytes(const struct operation *op, uint32_t bytes)
{
    const struct sw_instruction *instruction = op->instruction;
    if (instruction->argument_count == 3 || instruction->arguments[3]->bits == 64 ||
        (instruction->argument_count == 4 && sw_form_has(op->form, SW_MOD_L2_CACHE_HINT)))
        return NULL;
    LLVMValueRef given = argument(op, 3);
    if (bits_of(given) > 1) return resize(op->emitter, given, 32, false);
    LLVMValueRef all = spread(op, int32(op->emitter, bytes));
    return LLVMBuildSelect(op->builder, given, integer_like(all, 0), all, "");
}

void emit_cp_async(struct operation *op)
{
    const struct emitter *emitter = op->emitter;
    const struct sw_value *size = op->instruction->arguments[2];
    uint64_t bytes = sw_is(size, SW_OP_CONSTANT) ? size->definition->immediate : 0;
    if (sw_form_space(op->form) != SW_SPACE_SHARED || !sw_form_has(op->form, SW_MOD_GLOBAL) ||
        (bytes != 4 && bytes != 8 && bytes != 16))
        refuse(op);
    LLVMTypeRef type = LLVMVectorType(emitter->i32, (unsigned)bytes / 4);
    LLVMValueRef partial = source_bytes(op, (uint32_t)bytes), whole = int32(emitter, (uint32_t)bytes);
    struct lane_loop loop = {.op = op};
    struct lane_row targets = lane_row_of(&loop, lane_pointers(op, 0, SW_SPACE_SHARED, op->lane)),
                    sources = lane_row_of(&loop, lane_pointers(op, 1, SW_SPACE_GLOBAL, op->lane)),
                    lengths = lane_row_of(&loop, partial ? partial : whole);
    lane_loop_begin(&loop);
    LLVMValueRef to = lane_read(&loop, targets), from = lane_read(&loop, sources), length = lane_read(&loop, lengths);
    struct fork fork = fork_if(emitter, LLVMBuildICmp(op->builder, LLVMIntUGE, length, whole, ""), LIKELY);
    trap_if(emitter, compare(emitter, LLVMIntNE, low_address_bits(op, to, from, bytes - 1), 0), SW_TRAP_MISALIGNED);
    store_aligned(emitter, load_aligned(emitter, type, from, 1), to, 1);
    fork_else(emitter, &fork);
    store_aligned(emitter, LLVMConstNull(type), to, 1);
    LLVMBuildMemCpy(op->builder, to, 1, from, 1, length);
    fork_join(emitter, &fork, NULL, NULL, 0);
    lane_loop_end(&loop);
}

void emit_cp_async_wait(struct operation *op) { (void)op; }

typedef LLVMValueRef barrier_step(const struct operation *op, LLVMValueRef word, LLVMValueRef operand);

/* Runs `step` on the barrier of each lane in turn, and returns the words as they were. `step` may be NULL. */
static LLVMValueRef visit_barriers(const struct operation *op, barrier_step *step)
{
    const struct emitter *emitter = op->emitter;
    LLVMValueRef operand = step && op->instruction->argument_count == 2 ? argument(op, 1) : int32(emitter, 1);
    struct lane_loop loop = {.op = op};
    struct lane_row pointers = lane_row_of(&loop, lane_pointers(op, 0, sw_form_space(op->form), op->lane)),
                    operands = lane_row_of(&loop, operand), olds = lane_row_for(&loop, emitter->i64);
    keep_memory_order(emitter);
    lane_loop_begin(&loop);
    LLVMValueRef pointer = lane_read(&loop, pointers), word = load_aligned(emitter, emitter->i64, pointer, 1);
    if (step)
        store_aligned(emitter, step(op, word, resize(emitter, lane_read(&loop, operands), 64, false)), pointer, 1);
    lane_write(&loop, olds, word);
    lane_loop_end(&loop);
    keep_memory_order(emitter);
    return lane_row_value(&loop, olds);
}

static LLVMValueRef in_both_counts(const struct operation *op, LLVMValueRef count)
{
    return LLVMBuildMul(op->builder, count, integer_like(count, (1U << COUNT_BITS) + 1), "");
}

static LLVMValueRef count_at(const struct operation *op, LLVMValueRef word, unsigned shift)
{
    return LLVMBuildAnd(op->builder, LLVMBuildLShr(op->builder, word, integer_like(word, shift), ""),
                        integer_like(word, COUNT_MASK), "");
}

static LLVMValueRef initialise(const struct operation *op, LLVMValueRef word, LLVMValueRef count)
{
    (void)word;
    return in_both_counts(op, count);
}

static LLVMValueRef arrive(const struct operation *op, LLVMValueRef word, LLVMValueRef count)
{
    LLVMBuilderRef builder = op->builder;
    word = LLVMBuildSub(builder, word, op->form->opcode == SW_OP_MBARRIER_DROP ? in_both_counts(op, count) : count, "");
    LLVMValueRef next = LLVMBuildXor(builder, LLVMBuildOr(builder, word, count_at(op, word, COUNT_BITS), ""),
                                     integer_like(word, UINT64_C(1) << PHASE_BIT), "");
    return LLVMBuildSelect(builder, compare(op->emitter, LLVMIntEQ, count_at(op, word, 0), 0), next, word, "");
}

void emit_mbarrier_init(struct operation *op) { visit_barriers(op, initialise); }

void emit_mbarrier_inval(struct operation *op) { (void)op; }

void emit_mbarrier_arrive(struct operation *op) { op->results[0] = visit_barriers(op, arrive); }

/* Without .noinc, the instruction adds the arrival that the finished copies then make. */
void emit_cp_async_arrive(struct operation *op)
{
    if (sw_form_has(op->form, SW_MOD_NOINC)) visit_barriers(op, arrive);
}

void emit_mbarrier_test(struct operation *op)
{
    LLVMValueRef words = visit_barriers(op, NULL), then = resize(op->emitter, argument(op, 1), 64, false);
    if (op->form->opcode == SW_OP_MBARRIER_PARITY)
        then = LLVMBuildShl(op->builder, then, integer_like(then, PHASE_BIT), "");
    op->results[0] = compare(op->emitter, LLVMIntSLT, LLVMBuildXor(op->builder, words, then, ""), 0);
}

void emit_mbarrier_pending(struct operation *op)
{
    op->results[0] = resize(op->emitter, count_at(op, argument(op, 0), 0), 32, false);
}
