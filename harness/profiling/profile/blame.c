#include "profiling/profile/blame.h"

#include <math.h>
#include <string.h>

#include "profiling/profile/cause_kind.h"
#include "profiling/profile/charges.h"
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

void pw_blame_expect(struct pw_blame *blame, double expected_ns)
{
    blame->expected_ns = expected_ns;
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
        const enum pw_charge kind = pw_charge_of(profile, cost);
        if (kind == PW_CHARGE_NONE)
            continue;
        const char *name = pw_profile_frame_of(profile, pw_charge_call(profile, cost))->function;
        if (kind == PW_CHARGE_RUNNING) {
            charge(blame, name, RUNNING, side, cost->amount / profile->iterations);
        } else {
            charge(blame, name, STALLING, side, cost->stalled / profile->iterations);
            charge(blame, name, WAITING, side,
                   (cost->doing == PW_DOING_CHILD ? cost->stalled : cost->amount) /
                       profile->iterations);
        }
        whole_ns += kind == PW_CHARGE_RUNNING ? cost->amount : cost->stalled;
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

static int by_added(const void *first, const void *second)
{
    double a = ((const struct pw_culprit *)first)->added_ns;
    double b = ((const struct pw_culprit *)second)->added_ns;
    return (a < b) - (a > b);
}

/* Several hot functions may lead to one change, which has the path of the first. */
static void add_cause(struct pw_arena *arena, struct pw_explanation *out,
                      const struct pw_culprit *hot, struct pw_profile *const sums[PW_SIDES],
                      const struct pw_inspector *inspector)
{
    struct pw_lead lead = pw_lead_find(arena, sums, hot, inspector);
    PW_EACH(each, out->culprits, out->culprit_count) {
        if (each->waiting != hot->waiting || !pw_text_equal(each->function, lead.culprit.function))
            continue;
        each->added_ns += hot->added_ns;
        return;
    }
    lead.culprit.kinds = pw_cause_kinds(arena, sums, hot, &lead, inspector->calls);
    lead.culprit.added_ns = hot->added_ns;
    *PW_APPEND(arena, out->culprits, out->culprit_count) = lead.culprit;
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
    /* Sampling slows a program, threads overlap, and what one function gains another may have lost.
     */
    const double whole_ns = fmax(ranking.added_ns, blame->added_ns / (double)blame->pairs);
    const double scale = blame->expected_ns > 0 ? fmin(blame->expected_ns / whole_ns, 1) : 1;
    PW_EACH(excess, ranking.items,
            ranking.count < PW_MOST_CULPRITS ? ranking.count : PW_MOST_CULPRITS)
        add_cause(arena, out,
                  &(struct pw_culprit){.function = blame->names.keys.items[excess->part / 2],
                                       .added_ns = scale * excess->added,
                                       .waiting = excess->part % 2},
                  sums, inspector);
    pw_order_items(out->culprits, out->culprit_count, sizeof *out->culprits, by_added);
    pw_arena_free(scratch);
}
