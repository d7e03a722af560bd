#include "profiling/profile/blame.h"

#include <math.h>
#include <string.h>

#include "stats/compare/culprits.h"
#include "util/order.h"
#include "util/text.h"

#define ALPHA 0.01
/* Far stricter, since it is tried after every pair. */
#define EARLY_ALPHA 1e-4

enum measure {
    RUNNING,
    STALLING,
    WAITING,
    MEASURES
};

struct function {
    struct pw_candidate parts[MEASURES];
};

struct pw_blame {
    struct pw_arena *arena;
    double expected_ns;
    struct pw_index names;
    struct function *functions; /* for each name */
    size_t function_count;
    size_t pairs;
    double added_ns;  /* of running and stalling, summed over pairs */
    double whole_ns;  /* and the same for the head alone */
    double intervals; /* between samples, that the head's time comes to */
};

struct ranking {
    struct pw_excess *items; /* a part is twice a function's number, plus one for its waiting */
    size_t count;
    double added_ns;
};

struct pw_blame *pw_blame_new(struct pw_arena *arena, double expected_ns)
{
    struct pw_blame *blame = pw_arena_alloc(arena, 1, sizeof *blame);
    blame->arena = arena;
    blame->expected_ns = expected_ns;
    return blame;
}

/* Waiting for a CPU is the machine's doing, and waiting for a child is the child's. */
static bool is_own_wait(const struct pw_cost *cost)
{
    return cost->doing != PW_DOING_CPU && cost->doing != PW_DOING_READY &&
           (cost->doing != PW_DOING_CHILD || cost->stalled > 0);
}

static uint32_t charged_call(const struct pw_profile *profile, uint32_t call)
{
    uint32_t own = pw_profile_own_call(profile, call);
    return own ? own : call;
}

static void charge(struct pw_blame *blame, const char *name, enum measure measure,
                   enum pw_side side, double cost_ns)
{
    size_t number = pw_index_add(blame->arena, &blame->names, name);
    if (number == blame->function_count)
        *PW_APPEND(blame->arena, blame->functions, blame->function_count) = (struct function){0};
    struct pw_candidate *part = &blame->functions[number].parts[measure];
    while (part->count <= blame->pairs)
        (void)PW_APPEND(blame->arena, part->costs, part->count);
    part->costs[blame->pairs][side] += cost_ns;
}

static void add_side(struct pw_blame *blame, const struct pw_profile *profile, enum pw_side side)
{
    double whole_ns = 0;
    PW_EACH(cost, profile->costs, profile->cost_count) {
        if (!cost->call || (cost->doing != PW_DOING_CPU && !is_own_wait(cost)))
            continue;
        const char *name =
            pw_profile_frame_of(profile, charged_call(profile, cost->call))->function;
        if (cost->doing == PW_DOING_CPU) {
            charge(blame, name, RUNNING, side, cost->amount / profile->iterations);
        } else {
            charge(blame, name, STALLING, side, cost->stalled / profile->iterations);
            charge(blame, name, WAITING, side,
                   (cost->doing == PW_DOING_CHILD ? cost->stalled : cost->amount) /
                       profile->iterations);
        }
        whole_ns += cost->doing == PW_DOING_CPU ? cost->amount : cost->stalled;
    }
    /* Each sample falls in a function or does not, so their number there is binomial. */
    double grain_ns = 1e9 / profile->rate_hz / profile->iterations;
    double running_ns = pw_profile_total(profile, PW_DOING_CPU) / profile->iterations;
    PW_EACH(function, blame->functions, blame->function_count) {
        struct pw_candidate *part = &function->parts[RUNNING];
        double cost_ns = part->count > blame->pairs ? part->costs[blame->pairs][side] : 0;
        if (cost_ns > 0)
            part->variance += grain_ns * cost_ns * fmax(0, 1 - cost_ns / running_ns);
    }
    blame->added_ns += (side == PW_HEAD ? whole_ns : -whole_ns) / profile->iterations;
    if (side == PW_HEAD) {
        blame->whole_ns += whole_ns / profile->iterations;
        blame->intervals += whole_ns * profile->rate_hz / 1e9;
    }
}

static struct ranking rank(struct pw_arena *arena, const struct pw_blame *blame,
                           enum measure waiting, double alpha)
{
    struct pw_candidate *parts = pw_arena_alloc(arena, 2 * blame->function_count, sizeof *parts);
    for (size_t i = 0; i < blame->function_count; i++) {
        parts[2 * i] = blame->functions[i].parts[RUNNING];
        parts[2 * i + 1] = blame->functions[i].parts[waiting];
    }
    struct ranking ranking = {0};
    ranking.count = pw_culprits_rank(arena, &ranking.items, parts, 2 * blame->function_count,
                                     blame->pairs, alpha);
    PW_EACH(excess, ranking.items, ranking.count)
        ranking.added_ns += excess->added;
    return ranking;
}

bool pw_blame_add_pair(struct pw_blame *blame, struct pw_profile *const pair[PW_SIDES])
{
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        add_side(blame, pair[side], side);
    if (++blame->pairs < PW_USUAL_PAIRS)
        return false;
    struct pw_arena *scratch = pw_arena_new();
    struct ranking ranking = rank(scratch, blame, STALLING, EARLY_ALPHA);
    double wanted_ns = fmax(blame->added_ns / (double)blame->pairs, blame->expected_ns / 1.5);
    /* The most that sampling can move any one part, which also tells callers apart. */
    double noise_ns =
        blame->whole_ns / (double)blame->pairs * sqrt(0.5 / fmax(blame->intervals, 1));
    bool is_clear = ranking.count && ranking.added_ns >= 0.75 * wanted_ns &&
                    ranking.items[0].added >= 6 * fmax(ranking.items[0].error, noise_ns);
    pw_arena_free(scratch);
    return is_clear;
}

/* The user's function that the call was made from, beyond any recursion; or 0. */
static uint32_t own_caller(const struct pw_profile *profile, uint32_t call)
{
    const char *name = pw_profile_frame_of(profile, call)->function;
    while (call && strcmp(pw_profile_frame_of(profile, call)->function, name) == 0)
        call = pw_profile_own_call(profile, profile->calls[call].caller);
    return call;
}

/* The call that a cost is charged to, if that is the culprit's; or 0. */
static uint32_t call_of(const struct pw_profile *profile, const struct pw_cost *cost,
                        const struct pw_culprit *culprit)
{
    if (!cost->call || (culprit->waiting ? !is_own_wait(cost) : cost->doing != PW_DOING_CPU))
        return 0;
    uint32_t call = charged_call(profile, cost->call);
    return strcmp(pw_profile_frame_of(profile, call)->function, culprit->function) == 0 ? call : 0;
}

/* The culprit's dearest line; or with `caller`, that function's dearest call of it. */
static const struct pw_frame *dearest_frame(const struct pw_profile *profile,
                                            const struct pw_culprit *culprit, const char *caller)
{
    struct pw_arena *scratch = pw_arena_new();
    double *amounts = pw_arena_alloc(scratch, profile->frame_count, sizeof *amounts);
    size_t best = 0;
    PW_EACH(cost, profile->costs, profile->cost_count) {
        uint32_t call = call_of(profile, cost, culprit);
        call = call && caller ? own_caller(profile, call) : call;
        if (!call || (caller && strcmp(pw_profile_frame_of(profile, call)->function, caller) != 0))
            continue;
        uint32_t frame = profile->calls[call].frame;
        amounts[frame] += cost->amount;
        best = amounts[frame] > amounts[best] ? frame : best;
    }
    pw_arena_free(scratch);
    return &profile->frames[best];
}

/*
 * A function that several others call, and that grew under only one of them, is being asked for
 * more. Returns that caller, or NULL.
 */
static const char *greedy_caller(struct pw_arena *arena, struct pw_profile *const sums[PW_SIDES],
                                 const struct pw_culprit *culprit)
{
    struct pw_index callers = {0};
    double(*amounts)[PW_SIDES] = pw_arena_alloc(
        arena, sums[PW_BASE]->frame_count + sums[PW_HEAD]->frame_count, sizeof *amounts);
    double totals[PW_SIDES] = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        PW_EACH(cost, sums[side]->costs, sums[side]->cost_count) {
            uint32_t call = call_of(sums[side], cost, culprit);
            call = call ? own_caller(sums[side], call) : 0;
            if (!call)
                continue;
            const char *name = pw_profile_frame_of(sums[side], call)->function;
            amounts[pw_index_add(arena, &callers, name)][side] += cost->amount;
            totals[side] += cost->amount;
        }
    double base_ns = totals[PW_BASE] / sums[PW_BASE]->iterations;
    double head_ns = totals[PW_HEAD] / sums[PW_HEAD]->iterations;
    for (size_t i = 0; base_ns > 0 && head_ns > base_ns && i < callers.keys.count; i++) {
        double before = amounts[i][PW_BASE] / totals[PW_BASE];
        double after = amounts[i][PW_HEAD] / totals[PW_HEAD];
        double share = (before + after) / 2;
        double error = sqrt(share * (1 - share) * 1e9 / sums[PW_HEAD]->rate_hz *
                            (1 / totals[PW_BASE] + 1 / totals[PW_HEAD]));
        /* The others' cost stayed put: it did not move here from a caller that was renamed. */
        double own_ns = after * head_ns - before * base_ns;
        if (after - before > 3 * error && fabs(own_ns / (head_ns - base_ns) - 1) < 0.4)
            return callers.keys.items[i];
    }
    return NULL;
}

static void locate(struct pw_arena *arena, struct pw_culprit *culprit, const struct pw_frame *frame,
                   const struct pw_inspector *inspector)
{
    culprit->function = pw_arena_copy(arena, frame->function);
    culprit->file = frame->file ? pw_arena_copy(arena, frame->file) : NULL;
    culprit->line = frame->line ? frame->line : frame->first_line;
    if (!frame->is_system)
        inspector->inspect(inspector->context, culprit, frame->first_line);
}

static int by_added(const void *first, const void *second)
{
    double a = ((const struct pw_culprit *)first)->added_ns;
    double b = ((const struct pw_culprit *)second)->added_ns;
    return (a < b) - (a > b);
}

void pw_blame_conclude(struct pw_arena *arena, struct pw_explanation *out,
                       const struct pw_blame *blame, struct pw_profile *const sums[PW_SIDES],
                       const struct pw_inspector *inspector)
{
    struct pw_arena *scratch = pw_arena_new();
    struct ranking ranking = rank(scratch, blame, STALLING, ALPHA);
    /* Lost parallelism stalls nothing: one thread runs on while the others wait for it. */
    if (ranking.added_ns <= blame->expected_ns / 2)
        ranking = rank(scratch, blame, WAITING, ALPHA);
    PW_EACH(excess, ranking.items,
            ranking.count < PW_MOST_CULPRITS ? ranking.count : PW_MOST_CULPRITS) {
        struct pw_culprit culprit = {.function = blame->names.keys.items[excess->part / 2],
                                     .added_ns = excess->added,
                                     .waiting = excess->part % 2};
        locate(arena, &culprit, dearest_frame(sums[PW_HEAD], &culprit, NULL), inspector);
        const char *caller = culprit.touched ? NULL : greedy_caller(scratch, sums, &culprit);
        if (caller)
            locate(arena, &culprit, dearest_frame(sums[PW_HEAD], &culprit, caller), inspector);
        struct pw_culprit *same = NULL;
        PW_EACH(each, out->culprits, out->culprit_count)
            if (each->waiting == culprit.waiting && pw_text_equal(each->function, culprit.function))
                same = each;
        if (same)
            same->added_ns += culprit.added_ns;
        else
            *PW_APPEND(arena, out->culprits, out->culprit_count) = culprit;
    }
    pw_order_items(out->culprits, out->culprit_count, sizeof *out->culprits, by_added);
    pw_arena_free(scratch);
}
