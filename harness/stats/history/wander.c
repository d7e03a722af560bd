#include "stats/history/wander.h"

#include <math.h>

/*
 * Costs are in logarithms of the count. A step has one for its size and two for its place (Zhang
 * and Siegmund, 2007). The others were chosen on generated series: with less, steps in correlated
 * noise are taken for creep, and outliers for steps.
 */
#define STEP_COST 3
#define WALK_COST 5
/* A candidate that failed the test on ranks must gain this many times its cost. */
#define UNPROVEN 2

/* Kalman's filter. Variances are in units of the noise's. */
struct filter {
    double level;
    double variance;
    double squares;     /* of the errors of its predictions, each over its variance */
    double determinant; /* the sum of the logarithms of those variances */
};

/* From the first index to the last, which may come before it. */
static struct filter run_filter(const double *values, size_t first, size_t last, double walk)
{
    struct filter filter = {.level = values[first], .variance = 1};
    double product = 1;
    for (size_t i = first; i != last;) {
        i = first < last ? i + 1 : i - 1;
        const double spread = filter.variance + walk + 1;
        const double error = values[i] - filter.level;
        filter.variance = 1 - 1 / spread;
        filter.level += filter.variance * error;
        filter.squares += error * error / spread;
        product *= spread;
        if (product > 1e200 || i == last) {
            filter.determinant += log(product);
            product = 1;
        }
    }
    return filter;
}

/* The values between two steps. */
struct stretch {
    size_t bound; /* that it starts at */
    struct filter forward;
    struct filter backward;
};

static struct stretch stretch_of(const struct pw_levels *levels, size_t bound, size_t end,
                                 double walk)
{
    const size_t first = levels->bounds[bound];
    const size_t last = levels->bounds[end] - 1;
    return (struct stretch){bound, run_filter(levels->clipped, first, last, walk),
                            run_filter(levels->clipped, last, first, walk)};
}

/* What the squares would gain without the step after this stretch. */
static double jump(const struct pw_steps *steps, const struct stretch *before, double walk)
{
    const struct stretch *after = before + 1;
    const double rise = after->backward.level - before->forward.level;
    const double gain = rise * rise / (before->forward.variance + after->backward.variance + walk);
    return pw_levels_have_bound(&steps->levels, steps->candidates.bounds[after->bound], 1)
               ? gain
               : gain / UNPROVEN;
}

struct fit {
    struct stretch *stretches; /* and one more, which starts at the last bound */
    size_t count;
    double noise; /* its variance */
    double cost;
};

static void assess(struct fit *fit, size_t values)
{
    double squares = 0;
    double determinant = 0;
    PW_EACH(stretch, fit->stretches, fit->count) {
        squares += stretch->forward.squares;
        determinant += stretch->forward.determinant;
    }
    fit->noise = squares / (double)(values - fit->count);
    fit->cost = (double)values * log(fit->noise) + determinant +
                (STEP_COST - 1) * log((double)values) * (double)fit->count;
}

/* Drops each step that is not worth its cost, and is weaker than both its neighbours. */
static bool thin(struct fit *fit, const struct pw_steps *steps, double walk)
{
    const struct pw_levels *levels = &steps->candidates;
    const double worth = STEP_COST * log((double)levels->bounds[levels->count]) * fit->noise;
    struct stretch *stretches = fit->stretches;
    const size_t count = fit->count;
    double previous = HUGE_VAL;
    fit->count = 0;
    for (size_t i = 0; i < count; i++) {
        const double own = i + 1 < count ? jump(steps, &stretches[i], walk) : HUGE_VAL;
        const double next = i + 2 < count ? jump(steps, &stretches[i + 1], walk) : HUGE_VAL;
        struct stretch kept = stretches[i];
        const bool drop = own < worth && own <= previous && own <= next;
        if (drop)
            kept = stretch_of(levels, kept.bound, stretches[++i + 1].bound, walk);
        previous = drop ? next : own;
        stretches[fit->count++] = kept;
    }
    stretches[fit->count].bound = levels->count;
    return fit->count < count;
}

/* `walk` is the variance of the level's move. With none, this is the staircase. */
static struct fit fit_with(struct pw_arena *arena, const struct pw_steps *steps, double walk)
{
    const struct pw_levels *levels = walk > 0 ? &steps->candidates : &steps->levels;
    struct fit fit = {.stretches = pw_arena_alloc(arena, levels->count + 1, sizeof *fit.stretches),
                      .count = levels->count};
    for (size_t i = 0; i < levels->count; i++)
        fit.stretches[i] = stretch_of(levels, i, i + 1, walk);
    fit.stretches[fit.count].bound = levels->count;
    do
        assess(&fit, levels->bounds[levels->count]);
    while (walk > 0 && thin(&fit, steps, walk));
    return fit;
}

/* A bound of the staircase that is too near to a step gives way to it. */
static void merge(struct pw_arena *arena, struct pw_wander *wander, const struct pw_levels *stairs)
{
    const struct pw_levels *abrupt = &wander->abrupt;
    size_t *bounds = NULL;
    size_t count = 0;
    const size_t *next = stairs->bounds;
    PW_EACH(step, abrupt->bounds, abrupt->count + 1) {
        for (; *next < *step; next++)
            if (!pw_levels_have_bound(abrupt, *next, PW_STEPS_SHORTEST - 1))
                *PW_APPEND(arena, bounds, count) = *next;
        *PW_APPEND(arena, bounds, count) = *step;
    }
    wander->levels.bounds = bounds;
    wander->levels.count = count - 1;
    pw_levels_fit(arena, &wander->levels);
}

struct pw_wander pw_wander_find(struct pw_arena *arena, const struct pw_steps *steps)
{
    static const double walks[] = {0.01, 0.04, 0.2, 1, 5, 100};
    struct pw_wander wander = {.levels = steps->levels};
    if (steps->levels.count == 0)
        return wander;
    struct fit best = fit_with(arena, steps, 0);
    best.cost -= WALK_COST * log((double)steps->levels.bounds[steps->levels.count]);
    PW_EACH(walk, walks, PW_COUNT(walks)) {
        const struct fit fit = fit_with(arena, steps, *walk);
        if (fit.cost < best.cost) {
            best = fit;
            wander.sd = sqrt(*walk * fit.noise);
        }
    }
    if (wander.sd == 0)
        return wander;
    wander.abrupt = (struct pw_levels){
        .bounds = pw_arena_alloc(arena, best.count + 1, sizeof(size_t)), .count = best.count};
    for (size_t i = 0; i <= best.count; i++)
        wander.abrupt.bounds[i] = steps->candidates.bounds[best.stretches[i].bound];
    merge(arena, &wander, &steps->levels);
    return wander;
}
