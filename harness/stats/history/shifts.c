#include "stats/history/shifts.h"

#include <math.h>

#include "stats/history/wander.h"

/* How much better than a staircase a ramp must fit, in units of the noise's variance. */
#define RAMP_MARGIN 5
#define GRID 12
/* A swing of a wandering level is chance unless it goes this many times as far as is usual. */
#define SWING 3
/* Nor is it news unless it is this many times the largest that was undone. */
#define ALIKE 1.5

struct search {
    struct pw_arena *arena;
    struct pw_levels levels;
    struct pw_wander wander;
    struct pw_shift *shifts;
    size_t count;
};

/* Flat, then straight, then flat. */
struct ramp {
    struct pw_shift shift;
    double squares;
};

static struct ramp fit_ramp(const double *values, size_t begin, size_t end, size_t first,
                            size_t last)
{
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    double count = (double)(end - begin);
    for (size_t i = begin; i < end; i++) {
        double part =
            i < first ? 0
                      : (double)((i < last ? i : last) - first + 1) / (double)(last - first + 1);
        double value = values[i] - values[begin];
        x += part;
        y += value;
        xx += part * part;
        xy += part * value;
        yy += value * value;
    }
    double rise = (xy - x * y / count) / (xx - x * x / count);
    double before = values[begin] + (y - rise * x) / count;
    return (struct ramp){{first, last, before, before + rise},
                         fmax(yy - y * y / count - rise * (xy - x * y / count), 0)};
}

/* Moves each end by ever smaller strides. */
static struct ramp best_ramp(const double *values, size_t begin, size_t end, size_t first,
                             size_t last)
{
    struct ramp best = fit_ramp(values, begin, end, first, last);
    for (size_t stride = (end - begin) / GRID + 1; stride > 0;) {
        struct pw_shift at = best.shift;
        const size_t tries[][2] = {{at.first - stride, at.last},
                                   {at.first + stride, at.last},
                                   {at.first, at.last - stride},
                                   {at.first, at.last + stride},
                                   {at.first - stride, at.last + stride}};
        for (size_t i = 0; i < PW_COUNT(tries); i++) {
            if (tries[i][0] <= begin || tries[i][0] > tries[i][1] || tries[i][1] >= end)
                continue;
            struct ramp ramp = fit_ramp(values, begin, end, tries[i][0], tries[i][1]);
            best = ramp.squares < best.squares ? ramp : best;
        }
        if (best.shift.first == at.first && best.shift.last == at.last)
            stride /= 2;
    }
    return best;
}

static double rise_into(const struct pw_levels *levels, size_t level)
{
    return levels->values[level] - levels->values[level - 1];
}

static bool is_turn(const struct pw_levels *levels, size_t level, size_t last)
{
    return level == last || (rise_into(levels, level + 1) > 0) != (rise_into(levels, level) > 0);
}

static void add_step(struct search *search, size_t level)
{
    const struct pw_levels *levels = &search->levels;
    *PW_APPEND(search->arena, search->shifts, search->count) =
        (struct pw_shift){levels->bounds[level], levels->bounds[level], levels->values[level - 1],
                          levels->values[level]};
}

/*
 * Levels `low` to `high` all move one way. The choice of a ramp or steps is by Schwarz's criterion.
 */
static void explain(struct search *search, size_t low, size_t high)
{
    if (low == high)
        return;
    const struct pw_levels *levels = &search->levels;
    size_t begin = levels->bounds[low];
    size_t end = levels->bounds[high + 1];
    double squares = 0;
    size_t largest = low + 1;
    for (size_t level = low; level <= high; level++) {
        for (size_t i = levels->bounds[level]; i < levels->bounds[level + 1]; i++)
            squares += (levels->clipped[i] - levels->values[level]) *
                       (levels->clipped[i] - levels->values[level]);
        if (level > low && fabs(rise_into(levels, level)) > fabs(rise_into(levels, largest)))
            largest = level;
    }

    struct ramp ramp =
        best_ramp(levels->clipped, begin, end, levels->bounds[low + 1], levels->bounds[high]);
    double count = (double)(end - begin);
    double extra_parameters = 3 - 2 * (double)(high - low);
    double length = (double)(ramp.shift.last - ramp.shift.first + 1);
    if (length > PW_STEPS_SHORTEST + 1 &&
        count * log(squares / ramp.squares) > extra_parameters * log(count) + RAMP_MARGIN) {
        *PW_APPEND(search->arena, search->shifts, search->count) = ramp.shift;
        return;
    }
    explain(search, low, largest - 1);
    add_step(search, largest);
    explain(search, largest, high);
}

static void explain_stairs(struct search *search)
{
    const struct pw_levels *levels = &search->levels;
    for (size_t low = 0, high = 1; high < levels->count; high++) {
        if (is_turn(levels, high, levels->count - 1)) {
            explain(search, low, high);
            low = high;
        }
    }
}

static double height(const struct pw_levels *levels, const size_t *turn)
{
    return fabs(levels->values[turn[1]] - levels->values[turn[0]]);
}

static bool is_chance(const struct search *search, const size_t *turn)
{
    const size_t *bounds = search->levels.bounds;
    const size_t length =
        (bounds[turn[1]] + bounds[turn[1] + 1] - bounds[turn[0]] - bounds[turn[0] + 1]) / 2;
    return height(&search->levels, turn) < SWING * search->wander.sd * sqrt((double)length);
}

/* The levels at which a wandering one turns. */
struct turns {
    size_t *items;
    size_t count;
};

/* Leaves out the swings that were chance and were undone, and raises `undone` to the largest. */
static struct turns find_turns(const struct search *search, size_t low, size_t high, double *undone)
{
    const struct pw_levels *levels = &search->levels;
    struct turns turns = {pw_arena_alloc(search->arena, high - low + 1, sizeof *turns.items), 0};
    for (size_t level = low; level <= high; level++) {
        if (level == low || is_turn(levels, level, high))
            turns.items[turns.count++] = level;
        while (turns.count >= 4) {
            size_t *swing = &turns.items[turns.count - 3];
            const double size = height(levels, swing);
            if (size > fmin(height(levels, swing - 1), height(levels, swing + 1)) ||
                !is_chance(search, swing))
                break;
            *undone = fmax(*undone, size);
            swing[0] = swing[2];
            turns.count -= 2;
        }
    }
    return turns;
}

/* From one level to a later one, if that is further than `least`. */
static void add_ramp(struct search *search, size_t low, size_t high, double least)
{
    const struct pw_levels *levels = &search->levels;
    if (fabs(levels->values[high] - levels->values[low]) <= least)
        return;
    struct pw_shift shift =
        best_ramp(levels->clipped, levels->bounds[low], levels->bounds[high + 1],
                  levels->bounds[low + 1], levels->bounds[high])
            .shift;
    if (search->count && shift.first <= search->shifts[search->count - 1].last)
        shift.first = search->shifts[search->count - 1].last + 1;
    shift.last = shift.last > shift.first ? shift.last : shift.first;
    *PW_APPEND(search->arena, search->shifts, search->count) = shift;
}

/* Each swing that is more than chance is a ramp. So is what the others between those add up to. */
static void explain_drift(struct search *search, const struct turns *turns, double undone)
{
    size_t from = turns->items[0];
    PW_EACH(turn, turns->items, turns->count - 1) {
        if (is_chance(search, turn))
            continue;
        add_ramp(search, from, turn[0], ALIKE * undone);
        add_ramp(search, turn[0], turn[1], 0);
        from = turn[1];
    }
    add_ramp(search, from, turns->items[turns->count - 1], ALIKE * undone);
}

static void explain_wander(struct search *search)
{
    const struct pw_levels *levels = &search->levels;
    struct turns *stretches = NULL;
    size_t count = 0;
    double undone = 0;
    for (size_t low = 0, next = 1; low < levels->count; next++) {
        if (next < levels->count &&
            !pw_levels_have_bound(&search->wander.abrupt, levels->bounds[next], 0))
            continue;
        *PW_APPEND(search->arena, stretches, count) = find_turns(search, low, next - 1, &undone);
        low = next;
    }
    PW_EACH(turns, stretches, count) {
        if (turns->items[0] > 0)
            add_step(search, turns->items[0]);
        explain_drift(search, turns, undone);
    }
}

struct pw_shift *pw_shifts_find(struct pw_arena *arena, size_t *found, const double *values,
                                size_t count)
{
    const struct pw_steps steps = pw_steps_find(arena, values, count);
    struct search search = {.arena = arena, .wander = pw_wander_find(arena, &steps)};
    search.levels = search.wander.levels;
    if (search.wander.sd > 0)
        explain_wander(&search);
    else
        explain_stairs(&search);
    *found = search.count;
    return search.shifts;
}
