#include "measure/pace.h"

#include <math.h>
#include <stdlib.h>

#include "base/emptiness.h"
#include "measure/slices.h"

/* Long enough to drown the readings, and short enough that both sides meet the same machine. */
#define SLICE_NS 200e3
/* Waking and stopping several threads costs more, and disturbs more. */
#define PARALLEL_SLICE_NS 600e3
/* What a turn costs beside its iterations. */
#define TURN_NS 15e3
/* A side wins back its share of the caches at about this rate, and within these bounds. */
#define REWARM_NS_PER_BYTE 0.25
#define LEAST_REWARM_NS 30e3
#define MOST_REWARM_NS 1e6
/* After an iteration this long, what was in the caches before it no longer matters. */
#define LONG_ITERATION_NS 5e6
/* A stall that comes once in this many iterations must be seen. */
#define STALL_PERIOD 1000

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool is_full(const struct pw_stage *stage)
{
    return stage->wall_ns * (double)stage->iterations >= SLICE_NS ||
           stage->iterations >= PW_MOST_ITERATIONS;
}

/* Over the later half of the stages of the final size. The lower median, for the sake of two. */
static struct pw_stage steady_stage(const struct pw_survey *survey)
{
    double net_ns[PW_SURVEY_STAGES];
    double wall_ns[PW_SURVEY_STAGES];
    const struct pw_stage *last = &survey->stages[survey->count - 1];
    size_t count = 0;
    for (size_t i = survey->count / 2; i < survey->count; i++) {
        if (survey->stages[i].iterations != last->iterations)
            continue;
        net_ns[count] = survey->stages[i].net_ns;
        wall_ns[count++] = survey->stages[i].wall_ns;
    }
    qsort(net_ns, count, sizeof *net_ns, ascending);
    qsort(wall_ns, count, sizeof *wall_ns, ascending);
    return (struct pw_stage){last->iterations, net_ns[(count - 1) / 2], wall_ns[(count - 1) / 2]};
}

double pw_survey_iteration_ns(const struct pw_survey *survey)
{
    return steady_stage(survey).net_ns;
}

uint64_t pw_survey_next(const struct pw_survey *survey)
{
    if (survey->count == 0)
        return 1;
    const struct pw_stage *last = &survey->stages[survey->count - 1];
    if (survey->count == PW_SURVEY_STAGES || last->iterations >= PW_MOST_ITERATIONS ||
        (survey->capped && survey->total_ns > survey->budget_ns / 8))
        return 0;
    if (!is_full(last))
        return last->iterations * 2;

    /* The first iteration may be the only slow one. Go on while they are getting faster. */
    bool falling = survey->count < 2 || last[0].wall_ns < 0.8 * last[-1].wall_ns;
    double thorough_ns = survey->budget_ns / 20;
    bool can_see_stalls = 1.2 * STALL_PERIOD * last->wall_ns <= thorough_ns;
    bool wants_more = can_see_stalls ? survey->total_ns < thorough_ns &&
                                           (survey->total_iterations < 2.5 * STALL_PERIOD ||
                                            survey->total_ns < thorough_ns / 30)
                                     : survey->total_ns < thorough_ns / 5;
    return wants_more || (falling && survey->count < 32) ? last->iterations : 0;
}

void pw_survey_add(struct pw_survey *survey, uint64_t iterations, const struct pw_tally *tally)
{
    double net_ns = pw_slices_net_ns(tally);
    double wall_ns = (double)tally->field[PW_TALLY_WALL_NS];
    double lost_ns = (double)tally->field[PW_TALLY_ELAPSED_NS] - net_ns;
    double spans = (double)tally->field[PW_TALLY_SPANS];
    survey->stages[survey->count++] = (struct pw_stage){
        iterations, net_ns / (double)iterations, fmax(wall_ns - lost_ns, 1) / (double)iterations};
    survey->total_ns += wall_ns;
    survey->total_iterations += (double)iterations;
    survey->parallel |= tally->field[PW_TALLY_PARALLEL] != 0;
    survey->span_ns = spans > 1 ? net_ns / (spans - 1) : 0;
}

/* The number of stages before the first that ran at about the steady speed. */
static size_t cold_stages(const struct pw_survey *survey, const struct pw_stage *steady)
{
    size_t cold = 0;
    while (cold + 1 < survey->count && (!is_full(&survey->stages[cold]) ||
                                        survey->stages[cold].wall_ns > 1.1 * steady->wall_ns))
        cold++;
    return cold;
}

/* Whether a few slow stages hold a real share of the time. */
static bool has_stalls(const struct pw_survey *survey, const struct pw_stage *steady, size_t cold)
{
    double excess_ns = 0;
    double total_ns = 0;
    for (size_t i = cold; i < survey->count; i++) {
        const struct pw_stage *stage = &survey->stages[i];
        total_ns += stage->net_ns * (double)stage->iterations;
        if (stage->net_ns > 1.25 * steady->net_ns)
            excess_ns += (stage->net_ns - steady->net_ns) * (double)stage->iterations;
    }
    return excess_ns > 0.02 * total_ns && survey->total_iterations > STALL_PERIOD;
}

/* What the surveys say, side by side. */
struct summary {
    double iteration_ns[PW_SIDES]; /* 0 for a side that is not measured */
    double warm_up[PW_SIDES];
    double warm_up_ns;
    double startup_ns;
    double data_bytes;
    double budget_ns;
    bool parallel;
    bool stalls;
};

static struct summary summarise(const struct pw_survey *const surveys[PW_SIDES])
{
    struct summary summary = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_survey *survey = surveys[side];
        if (!survey)
            continue;
        struct pw_stage steady = steady_stage(survey);
        size_t cold = cold_stages(survey, &steady);
        for (size_t i = 0; i < cold; i++) {
            summary.warm_up[side] += (double)survey->stages[i].iterations;
            summary.warm_up_ns += (double)survey->stages[i].iterations * survey->stages[i].wall_ns;
        }
        if (steady.wall_ns < 10 * LONG_ITERATION_NS)
            summary.warm_up[side] = fmax(summary.warm_up[side], 1);
        summary.iteration_ns[side] = steady.wall_ns;
        summary.startup_ns += survey->startup_ns;
        summary.data_bytes = fmax(summary.data_bytes, survey->data_bytes);
        summary.budget_ns = survey->budget_ns;
        summary.parallel |= survey->parallel;
        summary.stalls |= has_stalls(survey, &steady, cold);
    }
    return summary;
}

static uint64_t iterations_in(double time_ns, double iteration_ns)
{
    return (uint64_t)fmin(fmax(round(time_ns / iteration_ns), 1), (double)PW_MOST_ITERATIONS);
}

struct pw_pace pw_pace_plan(const struct pw_survey *const surveys[PW_SIDES])
{
    struct summary summary = summarise(surveys);
    const double *cost_ns = summary.iteration_ns;
    double slower_ns = fmax(cost_ns[PW_BASE], cost_ns[PW_HEAD]);
    /* Sides of similar speed do exactly the same, so that neither's history differs. */
    bool alike = 3 * fmin(cost_ns[PW_BASE], cost_ns[PW_HEAD]) > slower_ns;
    double rewarm_ns =
        fmin(fmax(REWARM_NS_PER_BYTE * summary.data_bytes, LEAST_REWARM_NS), MOST_REWARM_NS);
    double slice_ns = fmax(summary.parallel ? PARALLEL_SLICE_NS : SLICE_NS, 2 * rewarm_ns);
    if (summary.parallel)
        rewarm_ns = fmax(rewarm_ns, PARALLEL_SLICE_NS / 3);

    struct pw_pace pace = {.parallel = summary.parallel,
                           .stagger = summary.stalls ? STALL_PERIOD : 0};
    double round_ns = 0;
    double fewest = HUGE_VAL;
    double fixed_ns = summary.startup_ns + summary.warm_up_ns;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!surveys[side])
            continue;
        double each_ns = alike ? slower_ns : cost_ns[side];
        pace.warm_up[side] =
            (uint64_t)(alike ? fmax(summary.warm_up[PW_BASE], summary.warm_up[PW_HEAD])
                             : summary.warm_up[side]);
        pace.slice[side] = iterations_in(slice_ns, each_ns);
        pace.rewarm[side] = each_ns < LONG_ITERATION_NS ? iterations_in(rewarm_ns, each_ns) : 0;
        round_ns += (double)(pace.slice[side] + pace.rewarm[side]) * cost_ns[side] + TURN_NS;
        fixed_ns += (double)pace.stagger / 2 * cost_ns[side];
        fewest = fmin(fewest, (double)pace.slice[side]);
    }

    /* Processes differ more than slices do, so have many, but spend most of the time measuring. */
    double rounds = 2 * fixed_ns / round_ns;
    if (summary.stalls)
        rounds = fmax(rounds, 2 * STALL_PERIOD / fewest);
    double affordable = (summary.budget_ns / (2 * PW_USUAL_PAIRS) - fixed_ns) / round_ns;
    rounds = fmin(rounds, fmax(affordable, fixed_ns / 4 / round_ns));
    pace.rounds =
        rounds < 1 && slower_ns >= LONG_ITERATION_NS ? 1 : 2 * (size_t)fmax(round(rounds / 2), 1);
    pace.pair_ns = fixed_ns + (double)pace.rounds * round_ns;
    return pace;
}
