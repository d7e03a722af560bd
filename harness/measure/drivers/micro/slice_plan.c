#include "measure/drivers/micro/slice_plan.h"

#include <math.h>
#include <string.h>

#include "model/empty_loop.h"
#include "util/order.h"

/* What a turn costs beside its iterations, until it has been measured. */
#define TURN_NS 30e3
/* After an iteration this long, what was in the caches before it no longer matters. */
#define LONG_ITERATION_NS 5e6
/* Waking and stopping several threads costs more, and disturbs more. */
#define PARALLEL_FACTOR 4
/* Sides that differ by more than this factor may run different numbers of iterations. */
#define UNEQUAL_RATIO 10
/* Less data than this stays in a core's own caches, beside the other side's. */
#define CACHED_BYTES 512e3
/*
 * This many pairs show whether a length of slice will do. They may be dropped, so they are brief.
 */
#define PROBING_PAIRS 3
#define PROBING_NS 4e6
/* A pair whose ratio is this far from the usual one is wild. */
#define WILD_RATIO 0.2

/* The last is long enough for a side to fetch several megabytes back, one miss at a time. */
static const struct {
    double rewarm_ns;
    double slice_ns;
} lengths[] = {{25e3, 130e3}, {500e3, 1e6}, {5e6, 8e6}};

static uint64_t iterations_in(double time_ns, double iteration_ns)
{
    return (uint64_t)fmin(fmax(round(time_ns / iteration_ns), 1), (double)PW_MOST_ITERATIONS);
}

static double slower_ns(const struct pw_slice_plan *plan)
{
    return fmax(plan->iteration_ns[PW_BASE], plan->iteration_ns[PW_HEAD]);
}

static bool is_probing(const struct pw_slice_plan *plan)
{
    return plan->ratios.count < PROBING_PAIRS && plan->length + 1 < PW_COUNT(lengths) &&
           plan->data_bytes > CACHED_BYTES && !plan->stagger && plan->iteration_ns[PW_BASE] > 0 &&
           plan->iteration_ns[PW_HEAD] > 0;
}

/* Processes differ, so have many; but spend most of the time measuring. */
static void set_rounds(struct pw_slice_plan *plan)
{
    double rounds = 2.5 * plan->fixed_ns / plan->round_ns;
    for (enum pw_side side = 0; plan->stagger && side < PW_SIDES; side++)
        if (plan->slice[side])
            rounds = fmax(rounds, 2.0 * PW_STALL_PERIOD / (double)plan->slice[side]);
    double affordable =
        (plan->budget_ns / (2.5 * PW_USUAL_PAIRS) - plan->fixed_ns) / plan->round_ns;
    rounds = fmin(rounds, fmax(affordable, plan->fixed_ns / 4 / plan->round_ns));
    if (is_probing(plan))
        rounds = fmin(rounds, fmax(PROBING_NS / plan->round_ns, 4));
    rounds = fmax(rounds, plan->least_ns / plan->round_ns);
    plan->rounds = rounds < 1 && slower_ns(plan) >= LONG_ITERATION_NS
                       ? 1
                       : 2 * (size_t)fmax(round(rounds / 2), 1);
}

static void set_length(struct pw_slice_plan *plan, unsigned length)
{
    double factor = plan->parallel && length == 0 ? PARALLEL_FACTOR : 1;
    plan->length = length;
    plan->round_ns = plan->turn_ns = 0;
    plan->ratios = plan->penalties = (struct pw_running_stats){0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (plan->iteration_ns[side] == 0)
            continue;
        /* A side speeds up as it wins its data back, so long slices go by the best speed. */
        double each_ns = length + 1 == PW_COUNT(lengths) ? plan->best_ns : slower_ns(plan);
        if (plan->unequal)
            each_ns = plan->iteration_ns[side];
        plan->slice[side] = iterations_in(factor * lengths[length].slice_ns, each_ns);
        plan->rewarm[side] = each_ns < LONG_ITERATION_NS
                                 ? iterations_in(factor * lengths[length].rewarm_ns, each_ns)
                                 : 0;
        double turn_ns =
            (double)(plan->slice[side] + plan->rewarm[side]) * plan->iteration_ns[side] + TURN_NS;
        plan->round_ns += turn_ns;
        plan->turn_ns = fmax(plan->turn_ns, turn_ns);
    }
    set_rounds(plan);
}

struct pw_slice_plan pw_slice_plan_make(const struct pw_pilot_run *const pilots[PW_SIDES],
                                        double budget_ns)
{
    struct pw_slice_plan plan = {.budget_ns = budget_ns};
    struct pw_pilot_summary summary[PW_SIDES] = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!pilots[side])
            continue;
        summary[side] = pw_pilot_run_summary(pilots[side]);
        plan.iteration_ns[side] = summary[side].steady.wall_ns;
        plan.own_warm_up[side] = (uint64_t)fmax(
            summary[side].warm_up, summary[side].steady.wall_ns < 10 * LONG_ITERATION_NS);
        plan.fixed_ns += pilots[side]->startup_ns + summary[side].warm_up_ns;
        plan.data_bytes = fmax(plan.data_bytes, pilots[side]->data_bytes);
        plan.parallel |= pilots[side]->parallel;
    }
    plan.best_ns = slower_ns(&plan);
    if ((summary[PW_BASE].stalls || summary[PW_HEAD].stalls) &&
        PW_STALL_PERIOD * plan.best_ns < budget_ns / 15)
        plan.stagger = PW_STALL_PERIOD;

    /* The longer warm-up of the two, as far as the slower side can afford it. */
    enum pw_side slower = plan.iteration_ns[PW_HEAD] > plan.iteration_ns[PW_BASE];
    double affordable = 4 * summary[!slower].warm_up_ns / plan.best_ns;
    plan.warm_up[PW_BASE] = plan.warm_up[PW_HEAD] = (uint64_t)fmax(
        (double)plan.own_warm_up[slower], fmin((double)plan.own_warm_up[!slower], affordable));
    set_length(&plan, 0);
    return plan;
}

void pw_slice_plan_lengthen(struct pw_slice_plan *plan, double least_ns)
{
    plan->least_ns = least_ns;
    set_rounds(plan);
}

double pw_slice_plan_pair_ns(const struct pw_slice_plan *plan)
{
    return plan->fixed_ns + (double)plan->rounds * plan->round_ns;
}

static double cost_ns(const struct pw_round *round, enum pw_side side)
{
    return fmax(pw_slices_net_ns(&round->tally[side]), 1) / (double)round->iterations[side];
}

/* In ABBA, the second B follows its own side and the first does not. */
static void observe(struct pw_slice_plan *plan, const struct pw_round *rounds)
{
    double total_ns[PW_SIDES] = {0};
    for (size_t r = 0; r < plan->rounds; r++) {
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            total_ns[side] += cost_ns(&rounds[r], side);
        double wall_ns = fmax((double)rounds[r].tally[PW_BASE].field[PW_TALLY_WALL_NS],
                              (double)rounds[r].tally[PW_HEAD].field[PW_TALLY_WALL_NS]);
        if (!plan->unequal)
            plan->best_ns = fmin(plan->best_ns, wall_ns / (double)rounds[r].iterations[PW_HEAD]);
        if (r % 2)
            pw_running_stats_add(&plan->penalties, log(cost_ns(&rounds[r - 1], rounds[r].first) /
                                                       cost_ns(&rounds[r], rounds[r].first)));
    }
    double ratio = log(total_ns[PW_HEAD] / total_ns[PW_BASE]);
    plan->latest_ratios[(size_t)plan->ratios.count % PW_COUNT(plan->latest_ratios)] = ratio;
    pw_running_stats_add(&plan->ratios, ratio);
}

/*
 * Data that one side alone can just keep cached is lost by both, now and then, for good. One wild
 * pair is no sign of that, and long slices cancel much less drift, so it takes several.
 */
static bool is_erratic(const struct pw_slice_plan *plan)
{
    double ratios[PW_COUNT(plan->latest_ratios)];
    memcpy(ratios, plan->latest_ratios, sizeof ratios);
    size_t count = (size_t)plan->ratios.count;
    count = count < PW_COUNT(ratios) ? count : PW_COUNT(ratios);
    double median = pw_order_lower_median(ratios, count);
    size_t wild = 0;
    for (size_t i = 0; i < count; i++)
        wild += fabs(ratios[i] - median) > WILD_RATIO;
    return !plan->parallel && plan->data_bytes > CACHED_BYTES && wild >= 2 && 4 * wild >= count;
}

/* Neither sign depends on which side is faster, so the choice cannot favour a verdict. */
static unsigned better_length(const struct pw_slice_plan *plan, double left_ns)
{
    const unsigned longest = PW_COUNT(lengths) - 1;
    if (plan->ratios.count < PROBING_PAIRS || plan->unequal || plan->length == longest)
        return plan->length;
    bool evicted =
        plan->penalties.count >= 4 &&
        plan->penalties.mean >
            0.05 + 3 * sqrt(pw_running_stats_variance(&plan->penalties) / plan->penalties.count);
    unsigned length = is_erratic(plan) ? longest : plan->length + evicted;
    double drag =
        plan->turn_ns /
        ((double)(plan->slice[PW_HEAD] + plan->rewarm[PW_HEAD]) * plan->best_ns + TURN_NS);
    double pair_ns =
        plan->fixed_ns + 4 * (lengths[length].rewarm_ns + lengths[length].slice_ns) * fmax(drag, 1);
    bool longer = slower_ns(plan) < lengths[length].slice_ns;
    return longer && PW_USUAL_PAIRS * pair_ns < left_ns ? length : plan->length;
}

/*
 * Both sides do exactly the same, since any difference in treatment, taken from one noisy trial,
 * would show as a change. Only where equal treatment shows one side to be many times faster, with
 * slices too short to time or too little warm-up, does each get counts of its own.
 */
static bool needs_own_counts(const struct pw_slice_plan *plan)
{
    if (plan->unequal || plan->ratios.count != PROBING_PAIRS)
        return false;
    enum pw_side faster = plan->ratios.mean < 0;
    bool certain = fabs(plan->ratios.mean) - 4 * sqrt(pw_running_stats_variance(&plan->ratios)) >
                   log(UNEQUAL_RATIO);
    return certain && (double)plan->slice[faster] * plan->iteration_ns[faster] <
                          lengths[0].slice_ns / UNEQUAL_RATIO;
}

bool pw_slice_plan_learn(struct pw_slice_plan *plan, const struct pw_round *rounds,
                         double rounds_ns, double fixed_ns, double left_ns)
{
    if (plan->iteration_ns[PW_BASE] > 0 && plan->iteration_ns[PW_HEAD] > 0)
        observe(plan, rounds);
    /* Quick to fall and slow to rise, since one slow start says little about the next. */
    plan->fixed_ns = fmin(fixed_ns, 1.1 * plan->fixed_ns);
    plan->round_ns = fmin(rounds_ns / (double)plan->rounds, 1.1 * plan->round_ns);
    unsigned length = better_length(plan, left_ns);
    if (needs_own_counts(plan) && PW_FEWEST_PAIRS * pw_slice_plan_pair_ns(plan) < left_ns) {
        plan->unequal = true;
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            plan->warm_up[side] = plan->own_warm_up[side];
    } else if (length == plan->length) {
        set_rounds(plan);
        return false;
    }
    set_length(plan, length);
    return true;
}
