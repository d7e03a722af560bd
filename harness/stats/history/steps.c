#include "stats/history/steps.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "stats/compare/student.h"
#include "util/order.h"
#include "util/running_stats.h"

/* A value counts only up to this many standard deviations from the median of those around it. */
#define CLIP 2.5
/* This many outside both levels, it has no rank. */
#define FAR 3.5
#define NEIGHBOURHOOD (2 * PW_STEPS_SHORTEST - 1)
/*
 * A candidate stands this many standard errors out. It is a low bar, and the test is the real one.
 */
#define CANDIDATE 3.5
/* How much of a level the test looks at. */
#define REACH ((size_t)150)
/*
 * The p-value that a step needs, times the number of places where a level so short could lie. In
 * simulation with independent noise, it leaves well under one flat series in 100 with a step.
 */
#define SIGNIFICANCE 5.5e-4
/* Ranks cannot tell much from a few values. A step this certain by its size needs no ranks. */
#define OBVIOUS 1e-5
/* Noise is pooled only over this many levels, which a flat series hardly ever seems to have. */
#define POOLED_LEVELS 5

struct search {
    struct pw_arena *arena;
    const double *values;
    double *clipped;
    double *sums; /* of the clipped values before each index */
    size_t count;
    double sd;
    size_t *bounds;
    size_t bound_count;
    double *residuals; /* of all values from their levels, sorted; or NULL if noise is not pooled */
    double correlation; /* between successive ones */
};

/* From successive differences, without the largest, which the steps and outliers make. */
static double noise_sd(struct pw_arena *arena, const double *values, size_t count)
{
    /* The mean of the lower 80% of |a - b|, for independent standard normal a and b. */
    const double expected = 0.790;
    double *gaps = pw_arena_alloc(arena, count - 1, sizeof *gaps);
    for (size_t i = 1; i < count; i++)
        gaps[i - 1] = fabs(values[i] - values[i - 1]);
    pw_order_sort(gaps, count - 1);
    struct pw_running_stats kept = {0};
    for (size_t i = 0; i < 4 * (count - 1) / 5; i++)
        pw_running_stats_add(&kept, gaps[i]);
    return kept.mean / expected;
}

static void clip(struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        size_t first = i < NEIGHBOURHOOD / 2 ? 0 : i - NEIGHBOURHOOD / 2;
        first = first + NEIGHBOURHOOD > search->count ? search->count - NEIGHBOURHOOD : first;
        double around[NEIGHBOURHOOD];
        memcpy(around, search->values + first, sizeof around);
        double usual = pw_order_median(around, NEIGHBOURHOOD);
        search->clipped[i] =
            fmin(fmax(search->values[i], usual - CLIP * search->sd), usual + CLIP * search->sd);
        search->sums[i + 1] = search->sums[i] + (search->clipped[i] - search->values[0]);
    }
}

static double level(const struct search *search, size_t first, size_t end)
{
    return search->values[0] + (search->sums[end] - search->sums[first]) / (double)(end - first);
}

struct split {
    size_t at;
    double gain; /* in the sum of squares */
};

static struct split best_split(const struct search *search, size_t first, size_t end)
{
    struct split best = {0};
    const double count = (double)(end - first);
    const double mean = (search->sums[end] - search->sums[first]) / count;
    /* The whole search spends its time here, so it divides only on finding a better split. */
    for (size_t at = first + PW_STEPS_SHORTEST; at + PW_STEPS_SHORTEST <= end; at++) {
        double before = (double)(int64_t)(at - first);
        double excess = search->sums[at] - search->sums[first] - mean * before;
        if (excess * excess * count > best.gain * before * (count - before))
            best = (struct split){at, excess * excess * count / (before * (count - before))};
    }
    return best;
}

/* Looks through windows of every scale, so that a step and its reversal do not hide each other. */
static void propose(struct search *search, size_t first, size_t end)
{
    struct split best = {0};
    for (size_t width = end - first; width >= 2 * (size_t)PW_STEPS_SHORTEST;
         width = 2 * width / 3) {
        for (size_t start = first, last = first; last < end; start += width / 2) {
            last = start + width < end ? start + width : end;
            struct split split = best_split(search, last - width, last);
            best = split.gain > best.gain ? split : best;
        }
    }
    double rounding = 1e-9 * fmax(fabs(level(search, first, end)), fabs(search->values[0]));
    if (sqrt(best.gain) <= CANDIDATE * search->sd + rounding)
        return;
    propose(search, first, best.at);
    *PW_APPEND(search->arena, search->bounds, search->bound_count) = best.at;
    propose(search, best.at, end);
}

/*
 * Student's test between the values before `split` and the rest. Noise in spells counts for less.
 */
static double two_sample_p(const double *values, size_t split, size_t count)
{
    struct pw_running_stats sides[2] = {0};
    for (size_t i = 0; i < count; i++)
        pw_running_stats_add(&sides[i >= split], values[i]);
    double squares = sides[0].squares + sides[1].squares;
    if (squares == 0)
        return sides[0].mean == sides[1].mean;
    double lagged = 0;
    for (size_t i = 1; i < count; i++)
        lagged += (values[i] - sides[i >= split].mean) * (values[i - 1] - sides[i > split].mean);
    /* Few values show some by chance. Where there are many, the fitted step has hidden some. */
    double correlation = fmin(fmax(lagged / squares + 0.15 - 5.5 / (double)count, 0), 0.7);
    double df = (double)count - 2;
    double variance = squares / df * (1 / sides[0].count + 1 / sides[1].count) * (1 + correlation) /
                      (1 - correlation);
    return pw_student_p((sides[1].mean - sides[0].mean) / sqrt(variance), df);
}

/* Equal values share the mean of their ranks. */
static void rank(double *ranks, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ranks[i] = 0;
        for (size_t j = 0; j < count; j++)
            ranks[i] += (values[j] < values[i]) + (values[j] <= values[i]);
    }
}

/* A value far outside both levels speaks for neither, yet would take the highest rank. */
static double rank_p(const struct search *search, size_t at, size_t before, size_t after)
{
    const double levels[] = {level(search, at - before, at), level(search, at, at + after)};
    double reach = fmax(FAR * search->sd, fabs(levels[1] - levels[0]) / 2);
    double kept[2 * REACH];
    size_t split = 0;
    size_t count = 0;
    for (size_t i = at - before; i < at + after; i++) {
        double value = search->values[i];
        if (value < fmin(levels[0], levels[1]) - reach ||
            value > fmax(levels[0], levels[1]) + reach)
            continue;
        kept[count++] = value;
        split += i < at;
    }
    if (split < 2 || count < split + 2)
        return 1;
    double ranks[2 * REACH];
    rank(ranks, kept, count);
    /*
     * A few values at one end are as extreme as ranks can be, which Student's curve does not know.
     */
    double orders = exp(lgamma((double)count + 1) - lgamma((double)split + 1) -
                        lgamma((double)(count - split) + 1));
    return fmax(two_sample_p(ranks, split, count), 2 / orders);
}

/* The normal deviate with that rank among the residuals, by Tukey's lambda approximation. */
static double score_of(const struct search *search, double residual)
{
    size_t below = 0;
    size_t upto = 0;
    PW_COUNT_BEFORE(below, search->count, at, search->residuals[at] < residual);
    PW_COUNT_BEFORE(upto, search->count, at, search->residuals[at] <= residual);
    const double share = (double)(below + upto + 1) / (double)(2 * search->count + 2);
    return 4.91 * (pow(share, 0.14) - pow(1 - share, 0.14));
}

static void learn_noise(struct search *search)
{
    double squares = 0;
    double lagged = 0;
    for (size_t bound = 1; bound < search->bound_count; bound++) {
        const size_t first = search->bounds[bound - 1];
        const double usual = level(search, first, search->bounds[bound]);
        for (size_t i = first; i < search->bounds[bound]; i++) {
            search->residuals[i] = search->values[i] - usual;
            squares += (search->clipped[i] - usual) * (search->clipped[i] - usual);
            lagged +=
                i > first ? (search->clipped[i] - usual) * (search->clipped[i - 1] - usual) : 0;
        }
    }
    pw_order_sort(search->residuals, search->count);
    /* Each fitted level hides some. */
    const double hidden = 2 * (double)search->bound_count / (double)search->count;
    search->correlation = squares > 0 ? fmin(fmax(lagged / squares + hidden, 0), 0.9) : 0;
}

/*
 * Two short levels say little of the noise, and a step that was missed in one passes for a spell of
 * it. So where most values lie elsewhere, these are also ranked against the noise of all.
 */
static double pooled_p(const struct search *search, size_t at, size_t before, size_t after)
{
    const double common = level(search, at - before, at + after);
    struct pw_running_stats sides[2] = {0};
    for (size_t i = at - before; i < at + after; i++)
        pw_running_stats_add(&sides[i >= at], score_of(search, search->values[i] - common));
    const double spread =
        fmax((sides[0].squares + sides[1].squares) / (double)(before + after - 2), 1);
    const double variance = spread * (1 / sides[0].count + 1 / sides[1].count) *
                            (1 + search->correlation) / (1 - search->correlation);
    return erfc(fabs(sides[1].mean - sides[0].mean) / sqrt(2 * variance));
}

/* Over 1 for a step that does not pass. */
static double doubt(const struct search *search, size_t bound)
{
    size_t at = search->bounds[bound];
    size_t before = at - search->bounds[bound - 1];
    size_t after = search->bounds[bound + 1] - at;
    double places = (double)search->count / (double)(before < after ? before : after);
    const bool may_pool = search->residuals && 2 * (before + after) <= search->count;
    before = before < REACH ? before : REACH;
    after = after < REACH ? after : REACH;
    double p = fmin(rank_p(search, at, before, after),
                    two_sample_p(search->values + at - before, before, before + after) / OBVIOUS);
    if (may_pool && p * places > SIGNIFICANCE)
        p = fmin(p, pooled_p(search, at, before, after));
    return p * places / SIGNIFICANCE;
}

static void relocate(struct search *search, size_t bound)
{
    if (bound == 0 || bound + 1 >= search->bound_count)
        return;
    struct split best = best_split(search, search->bounds[bound - 1], search->bounds[bound + 1]);
    search->bounds[bound] = best.gain > 0 ? best.at : search->bounds[bound];
}

/* Takes the weakest candidate away until all that are left pass. */
static void eliminate(struct search *search)
{
    double *doubts = pw_arena_alloc(search->arena, search->bound_count, sizeof *doubts);
    for (size_t i = 1; i + 1 < search->bound_count; i++)
        doubts[i] = doubt(search, i);
    for (;;) {
        size_t worst = 0;
        for (size_t i = 1; i + 1 < search->bound_count; i++)
            worst = doubts[i] > doubts[worst] ? i : worst;
        if (doubts[worst] <= 1)
            return;
        size_t rest = --search->bound_count - worst;
        memmove(search->bounds + worst, search->bounds + worst + 1, rest * sizeof *search->bounds);
        memmove(doubts + worst, doubts + worst + 1, rest * sizeof *doubts);
        relocate(search, worst - 1);
        relocate(search, worst);
        for (size_t i = worst > 2 ? worst - 2 : 1; i <= worst + 1 && i + 1 < search->bound_count;
             i++)
            doubts[i] = doubt(search, i);
    }
}

static size_t *copy_bounds(const struct search *search)
{
    return memcpy(pw_arena_alloc(search->arena, search->bound_count, sizeof *search->bounds),
                  search->bounds, search->bound_count * sizeof *search->bounds);
}

static double jump_into(const struct search *search, size_t at)
{
    return fabs(search->clipped[at] - search->clipped[at - 1]);
}

/* On a slope, a bound may fall so near to a jump that none could fall on it. It moves there. */
static void snap(const struct search *search, size_t *bounds)
{
    for (size_t *bound = bounds + 1; bound + 1 < bounds + search->bound_count; bound++) {
        const size_t near = *bound;
        for (size_t at = near + 1 - PW_STEPS_SHORTEST; at < near + PW_STEPS_SHORTEST; at++)
            if (at > bound[-1] && at < bound[1] &&
                jump_into(search, at) > jump_into(search, *bound) + CANDIDATE * search->sd)
                *bound = at;
    }
}

/* Leaves the search as it was, and returns false, if too few levels stand. */
static bool eliminate_pooled(struct search *search)
{
    struct search trial = *search;
    trial.bounds = copy_bounds(search);
    trial.residuals = pw_arena_alloc(search->arena, search->count, sizeof *trial.residuals);
    /* Candidates that were only noise make it look smaller than it is, so it is learnt again. */
    while (trial.bound_count > POOLED_LEVELS) {
        const size_t before = trial.bound_count;
        learn_noise(&trial);
        eliminate(&trial);
        if (trial.bound_count == before) {
            *search = trial;
            return true;
        }
    }
    return false;
}

/* The mean, of values that are held to the usual distance from the median. */
static double robust_level(struct pw_arena *arena, const struct pw_levels *levels, size_t first,
                           size_t end)
{
    double *values = pw_arena_alloc(arena, end - first, sizeof *values);
    memcpy(values, levels->clipped + first, (end - first) * sizeof *values);
    double median = pw_order_median(values, end - first);
    struct pw_running_stats held = {0};
    for (size_t i = 0; i < end - first; i++)
        pw_running_stats_add(
            &held, fmin(fmax(values[i], median - CLIP * levels->sd), median + CLIP * levels->sd));
    return held.mean;
}

void pw_levels_fit(struct pw_arena *arena, struct pw_levels *levels)
{
    levels->values = pw_arena_alloc(arena, levels->count, sizeof *levels->values);
    for (size_t i = 0; i < levels->count; i++)
        levels->values[i] = robust_level(arena, levels, levels->bounds[i], levels->bounds[i + 1]);
}

bool pw_levels_have_bound(const struct pw_levels *levels, size_t index, size_t reach)
{
    size_t next = 0;
    PW_COUNT_BEFORE(next, levels->count, at, levels->bounds[at] + reach < index);
    return levels->bounds[next] <= index + reach;
}

struct pw_steps pw_steps_find(struct pw_arena *arena, const double *values, size_t count)
{
    if (count < 2 * (size_t)PW_STEPS_SHORTEST)
        return (struct pw_steps){0};
    struct search search = {
        .arena = arena,
        .values = values,
        .clipped = pw_arena_alloc(arena, count, sizeof *search.clipped),
        .sums = pw_arena_alloc(arena, count + 1, sizeof *search.sums),
        .count = count,
        .sd = noise_sd(arena, values, count),
    };
    clip(&search);
    *PW_APPEND(arena, search.bounds, search.bound_count) = 0;
    propose(&search, 0, count);
    *PW_APPEND(arena, search.bounds, search.bound_count) = count;
    for (size_t i = 1; i + 1 < search.bound_count; i++)
        relocate(&search, i);
    const size_t proposed = search.bound_count;
    size_t *candidates = copy_bounds(&search);
    snap(&search, candidates);
    if (!eliminate_pooled(&search))
        eliminate(&search);
    if (search.bound_count == 2)
        return (struct pw_steps){0};
    struct pw_steps steps = {
        {search.bounds, NULL, search.bound_count - 1, search.clipped, search.sd},
        {candidates, NULL, proposed - 1, search.clipped, search.sd}};
    pw_levels_fit(arena, &steps.levels);
    return steps;
}
