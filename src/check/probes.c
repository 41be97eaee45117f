/* From a probe to the accesses and synchronisation that its instruction stands for. */
#include "check/checker.h"

#include <stdlib.h>

enum { MATRIX_LINE_BYTES = 16, MATRIX_LINES = 8 };

struct known_site {
    const struct sw_probe_site *key;
    struct site site;
};

static struct sw_map sites;

static enum mode mode_of(const struct sw_form *form)
{
    enum sw_modifier order = sw_form_pick(form, SW_GROUP_ORDER);
    bool is_strong = (order && order != SW_MOD_WEAK) || sw_form_has(form, SW_MOD_CV);
    if (!sw_form_is(form, SW_TRAIT_WRITES)) return is_strong ? MODE_STRONG_READ : MODE_READ;
    if (sw_form_has(form, SW_MOD_CAS)) return MODE_SWAP;
    return is_strong || sw_form_is(form, SW_TRAIT_READS) ? MODE_STRONG_WRITE : MODE_WRITE;
}

static const struct site *site_of(const struct sw_probe_site *probed)
{
    struct known_site *known = sw_map_find(&sites, &probed, sizeof probed);
    if (known) return &known->site;
    const struct sw_form *form = &probed->facts.form;
    known = SW_NEW(&lasting_arena, struct known_site);
    known->key = probed;
    known->site = (struct site){
        .facts = &probed->facts,
        .place = place_of_line(probed->path, probed->facts.line),
        .bytes = sw_type_bits(form->types[0]) / 8 * sw_form_vector_length(form),
        .space = sw_form_space(form),
        .mode = mode_of(form),
        .scope = sw_form_has(form, SW_MOD_CTA) ? SCOPE_BLOCK : SCOPE_DEVICE,
        .reads = sw_form_is(form, SW_TRAIT_READS),
        .releases = sw_form_has(form, SW_MOD_RELEASE) || sw_form_has(form, SW_MOD_ACQ_REL),
    };
    sw_map_set(&lasting_arena, &sites, &known->key, sizeof probed, known);
    return &known->site;
}

static struct access access_of(const struct step *step, uint32_t lane, enum mode mode, uint64_t bytes)
{
    const struct block_state *block = step->block;
    return (struct access){
        .step = step,
        .stamp = block->run->stamp,
        .trace = trace_of(block->id, block->now, step->site->place, step->warp * SW_WARP_SIZE + lane, mode),
        .space = step->site->space,
        .address = step->arguments[0][lane],
        .bytes = bytes,
        .alignment = bytes,
        .reads = mode == MODE_READ};
}

static uint64_t generic_address(const struct step *step, uint32_t lane)
{
    uint64_t base = step->site->space == SW_SPACE_SHARED ? (uintptr_t)step->block->frame->shared : 0;
    return base + step->arguments[0][lane];
}

static void check_plain(const struct step *step)
{
    const struct site *site = step->site;
    if (site->space == SW_SPACE_PARAM) return;
    if (site->mode < MODE_STRONG_READ &&
        access_check_warp(access_of(step, (uint32_t)__builtin_ctz(step->mask), site->mode, site->bytes)))
        return;
    bool needs_value = site->reads && !sw_form_has(&site->facts->form, SW_MOD_EXCH);
    if (site->releases) sync_fence(step);
    EACH_LANE (lane, step->mask) {
        struct access access = access_of(step, lane, site->mode, site->bytes);
        bool is_strong = site->mode >= MODE_STRONG_READ;
        access.reads = needs_value;
        if (is_strong && site->reads) sync_acquire(step->block, access.trace.thread, generic_address(step, lane));
        access_check(&access);
        if (site->mode >= MODE_STRONG_WRITE)
            sync_release(step->block, access.trace.thread, generic_address(step, lane));
    }
}

/* It completes as it is issued. A fourth argument says how much is read, and the rest is zeros. */
static void check_async_copy(const struct step *step)
{
    const struct sw_probe_facts *facts = step->site->facts;
    EACH_LANE (lane, step->mask) {
        struct access to = access_of(step, lane, MODE_WRITE, step->arguments[2][lane]),
                      from = access_of(step, lane, MODE_READ, to.bytes);
        from.space = SW_SPACE_GLOBAL;
        from.address = step->arguments[1][lane];
        if (facts->argument_count > 3) {
            uint64_t given = step->arguments[3][lane];
            from.bytes = facts->predicates >> 3 & 1 ? (given ? 0 : to.bytes) : given < to.bytes ? given : to.bytes;
        }
        if (from.bytes) access_check(&from);
        access_check(&to);
    }
}

static void check_matrix_lines(const struct step *step)
{
    const struct sw_form *form = &step->site->facts->form;
    unsigned lanes = MATRIX_LINES * (sw_form_has(form, SW_MOD_X4) ? 4 : sw_form_has(form, SW_MOD_X2) ? 2 : 1);
    EACH_LANE (lane, step->mask & UINT32_MAX >> (SW_WARP_SIZE - lanes)) {
        struct access access = access_of(step, lane, MODE_READ, MATRIX_LINE_BYTES);
        access.is_collective = true;
        access_check(&access);
    }
}

/* The three numbers of a modifier such as m16n16k16. */
static void read_shape(const struct sw_form *form, uint64_t shape[3])
{
    for (unsigned i = 0; i < SW_FORM_MAX_MODIFIERS && form->modifiers[i] && !shape[0]; i++) {
        char *next = (char *)sw_modifiers[form->modifiers[i]].spelling;
        for (unsigned axis = 0; axis < 3 && *next == "mnk"[axis]; axis++) shape[axis] = strtoul(next + 1, &next, 10);
    }
}

static void check_fragment(const struct step *step)
{
    const struct sw_probe_facts *facts = step->site->facts;
    enum sw_opcode opcode = facts->form.opcode;
    uint64_t shape[3] = {0}, bits = sw_type_bits(facts->form.types[0]);
    if (!(step->mask & 1)) return;
    read_shape(&facts->form, shape);
    uint64_t rows = shape[opcode == SW_OP_WMMA_LOAD_B ? 2 : 0], columns = shape[opcode == SW_OP_WMMA_LOAD_A ? 2 : 1];
    bool is_row_major = sw_form_has(&facts->form, SW_MOD_ROW);
    uint64_t length = is_row_major ? columns : rows,
             stride = facts->argument_count > 1 ? step->arguments[1][0] : length;
    for (uint64_t line = 0; line < (is_row_major ? rows : columns); line++) {
        struct access access = access_of(step, 0, step->site->mode, length * bits / 8);
        access.address += line * stride * bits / 8;
        access.alignment = 1;
        access.is_collective = true;
        access_check(&access);
    }
}

static void check_local_array(const struct step *step)
{
    EACH_LANE (lane, step->mask) {
        uint64_t offset = step->arguments[0][lane], array_bytes = step->arguments[1][lane];
        uint64_t bytes = step->arguments[2][lane];
        if (offset <= array_bytes && bytes <= array_bytes - offset) continue;
        struct access access = access_of(step, lane, step->arguments[3][lane] ? MODE_WRITE : MODE_READ, bytes);
        access_check_local_array(&access, (int64_t)offset, array_bytes);
    }
}

static void follow_mbarrier(const struct step *step, bool arrives)
{
    if (arrives) sync_fence(step);
    EACH_LANE (lane, step->mask)
        (arrives ? sync_release : sync_acquire)(step->block, step->warp * SW_WARP_SIZE + lane,
                                                generic_address(step, lane));
}

static void check_step(const struct step *step)
{
    const struct sw_form *form = &step->site->facts->form;
    if (sw_form_is_access(form)) check_plain(step);
    if (sw_form_is(form, SW_TRAIT_BARRIER)) sync_arrive(step);
    if (sw_form_is(form, SW_TRAIT_EXCHANGE)) barriers_check_exchange(step);
    switch (form->opcode) {
    case SW_OP_BAR_WARP: sync_arrive_in_warp(step); break;
    case SW_OP_MEMBAR:
    case SW_OP_FENCE: sync_fence(step); break;
    case SW_OP_BOUNDS: check_local_array(step); break;
    case SW_OP_CP_ASYNC: check_async_copy(step); break;
    case SW_OP_LDMATRIX: check_matrix_lines(step); break;
    case SW_OP_WMMA_LOAD_A:
    case SW_OP_WMMA_LOAD_B:
    case SW_OP_WMMA_LOAD_C:
    case SW_OP_WMMA_STORE: check_fragment(step); break;
    case SW_OP_CP_ASYNC_ARRIVE:
    case SW_OP_MBARRIER_ARRIVE:
    case SW_OP_MBARRIER_DROP: follow_mbarrier(step, true); break;
    case SW_OP_MBARRIER_TEST:
    case SW_OP_MBARRIER_PARITY: follow_mbarrier(step, false); break;
    default: break;
    }
}

void probe_check(const struct sw_block_frame *frame, const struct sw_probe_site *site, uint32_t warp, uint32_t mask,
                 const uint64_t (*arguments)[SW_WARP_SIZE])
{
    struct step step = {frame->note, site_of(site), warp, mask, arguments};
    sync_resume(&step);
    barriers_follow(&step);
    check_step(&step);
}
