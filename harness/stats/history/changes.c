#include "stats/history/changes.h"

#include <math.h>

#include "stats/history/chain.h"
#include "stats/history/shifts.h"
#include "util/order.h"

/* How often a track of ratios with no change in it shows a step, and how often creep. */
#define PAIRED_ALPHA 0.003
/* So many spans are added up at most. */
#define MOST_SPANS 16

struct inquiry {
    struct pw_arena *arena;
    const struct pw_track *track;
    double threshold;
    struct pw_changes changes;
};

static bool reaches(double change, double threshold)
{
    return !(fabs(change) < threshold - 1e-12);
}

static void add_paired(struct inquiry *inquiry, const struct pw_link *first,
                       const struct pw_link *last, double effect)
{
    const struct pw_change change = {first->from,
                                     first->to,
                                     last->to,
                                     expm1(effect),
                                     (effect > 0) != inquiry->track->metric.higher_is_better,
                                     true,
                                     last->setup};
    *PW_APPEND(inquiry->arena, inquiry->changes.items, inquiry->changes.count) = change;
}

/* A sum of ratios. `fourths` gives its degrees of freedom, by Welch and Satterthwaite's rule. */
struct sum {
    double effect;
    double variance;
    double fourths;
};

static struct sum sum_with(struct sum sum, const struct pw_contrast *contrast, double sign)
{
    const double variance = contrast->error * contrast->error;
    return (struct sum){sum.effect + sign * contrast->effect, sum.variance + variance,
                        sum.fourths + variance * variance / contrast->df};
}

static struct pw_contrast sum_between(const struct sum *first, const struct sum *end)
{
    const double variance = fmax(end->variance - first->variance, 0);
    const double fourths = end->fourths - first->fourths;
    return (struct pw_contrast){end->effect - first->effect, sqrt(variance),
                                fourths > 0 ? fmax(variance * variance / fourths, 1) : 1};
}

/* The running totals of a chain, with one entry before each link and one after the last. */
struct totals {
    struct sum *steps;
    struct sum *others;
    size_t *covered; /* positions that the links span */
};

static bool is_change(const struct inquiry *inquiry, const struct pw_contrast *contrast,
                      double miss)
{
    return reaches(expm1(contrast->effect), inquiry->threshold) &&
           pw_contrast_is_significant(contrast, miss);
}

struct stretch {
    size_t first;
    size_t end;
};

/* The most certain one that reaches the threshold. Lengths grow by an eighth, to bound the cost. */
static struct stretch steepest(const struct inquiry *inquiry, const struct sum *sums,
                               struct stretch within)
{
    struct stretch best = {0};
    double score = 0; /* the square of its effect over its error */
    for (size_t length = 2; length <= within.end - within.first; length += 1 + length / 8) {
        for (size_t at = within.first; at + length <= within.end; at++) {
            double effect = sums[at + length].effect - sums[at].effect;
            /* With no noise at all, prefer the larger effect, and then the shorter stretch. */
            double variance =
                sums[at + length].variance - sums[at].variance + 1e-18 * (double)(length + 1000);
            if (effect * effect > score * variance && reaches(expm1(effect), inquiry->threshold)) {
                best = (struct stretch){at, at + length};
                score = effect * effect / variance;
            }
        }
    }
    return best;
}

static void find_creep(struct inquiry *inquiry, const struct sum *sums, struct stretch within)
{
    const struct stretch best = steepest(inquiry, sums, within);
    const struct pw_contrast creep = sum_between(&sums[best.first], &sums[best.end]);
    if (!pw_contrast_is_significant(&creep,
                                    PAIRED_ALPHA / (3 * (double)inquiry->track->link_count)))
        return;
    add_paired(inquiry, &inquiry->track->links[best.first], &inquiry->track->links[best.end - 1],
               creep.effect);
    find_creep(inquiry, sums, (struct stretch){within.first, best.first});
    find_creep(inquiry, sums, (struct stretch){best.end, within.end});
}

static bool overlaps_creep(const struct inquiry *inquiry, struct stretch links)
{
    PW_EACH(change, inquiry->changes.items, inquiry->changes.count)
        if (pw_change_is_creep(change) &&
            change->before < inquiry->track->links[links.end - 1].to &&
            change->last > inquiry->track->links[links.first].from)
            return true;
    return false;
}

/* What a span, or several end to end, measured over some links, less the steps among those. */
struct residual {
    struct stretch links; /* empty if there is none */
    struct sum sum;
    double miss;
};

static struct residual residual_of(const struct inquiry *inquiry, const struct totals *totals,
                                   const struct pw_link *span)
{
    const struct pw_link *chain = inquiry->track->links;
    size_t first = 0;
    size_t end = 0;
    PW_COUNT_BEFORE(first, inquiry->track->link_count, at, chain[at].from < span->from);
    PW_COUNT_BEFORE(end, inquiry->track->link_count, at, chain[at].to <= span->to);
    if (end <= first || totals->covered[end] - totals->covered[first] != span->to - span->from)
        return (struct residual){0};
    const struct pw_contrast steps = sum_between(&totals->steps[first], &totals->steps[end]);
    return (struct residual){{first, end},
                             sum_with(sum_with((struct sum){0}, &span->contrast, 1), &steps, -1),
                             fmax(span->miss, PAIRED_ALPHA / (double)inquiry->track->span_count)};
}

static struct pw_contrast contrast_of(const struct residual *residual)
{
    return sum_between(&(struct sum){0}, &residual->sum);
}

/* Empty if the later one is. */
static struct residual joined(const struct inquiry *inquiry, const struct residual *earlier,
                              const struct residual *later)
{
    const struct sum sum = {earlier->sum.effect + later->sum.effect,
                            earlier->sum.variance + later->sum.variance,
                            earlier->sum.fourths + later->sum.fourths};
    return (struct residual){{earlier->links.first, later->links.end},
                             sum,
                             PAIRED_ALPHA / (3 * (double)inquiry->track->span_count)};
}

/* The shortest spans that end and that start between two links. */
struct junction {
    struct residual before;
    struct residual after;
};

static bool continues(const struct inquiry *inquiry, const struct residual *creep,
                      const struct residual *neighbour)
{
    const struct pw_contrast contrast = contrast_of(neighbour);
    return contrast.effect * creep->sum.effect > 0 && pw_contrast_is_significant(&contrast, 0.05) &&
           !overlaps_creep(inquiry, neighbour->links);
}

/* Creep does not keep to the ends of spans, so it takes in neighbours that moved the same way. */
static void add_if_creep(struct inquiry *inquiry, const struct junction *junctions,
                         struct residual creep)
{
    const struct pw_contrast contrast = contrast_of(&creep);
    if (!is_change(inquiry, &contrast, creep.miss) || overlaps_creep(inquiry, creep.links))
        return;
    while (continues(inquiry, &creep, &junctions[creep.links.first].before))
        creep = joined(inquiry, &junctions[creep.links.first].before, &creep);
    while (continues(inquiry, &creep, &junctions[creep.links.end].after))
        creep = joined(inquiry, &creep, &junctions[creep.links.end].after);
    add_paired(inquiry, &inquiry->track->links[creep.links.first],
               &inquiry->track->links[creep.links.end - 1], creep.sum.effect);
}

/*
 * A span has one ratio's error, where the chain has that of all its links, so it sees more creep.
 * Spans that follow each other see slower creep still. Fewer are tried first, to place it closely.
 */
static void search_spans(struct inquiry *inquiry, const struct totals *totals,
                         struct pw_arena *scratch)
{
    const size_t count = inquiry->track->span_count;
    if (count == 0)
        return;
    struct residual *residuals = pw_arena_alloc(scratch, count, sizeof *residuals);
    struct junction *junctions =
        pw_arena_alloc(scratch, inquiry->track->link_count + 1, sizeof *junctions);
    for (size_t i = count; i-- > 0;) {
        const struct residual residual = residuals[i] =
            residual_of(inquiry, totals, &inquiry->track->spans[i]);
        if (residual.links.end)
            junctions[residual.links.first].after = junctions[residual.links.end].before = residual;
    }
    for (size_t spans = 1; spans <= MOST_SPANS; spans++) {
        PW_EACH(residual, residuals, count) {
            if (!residual->links.end)
                continue;
            add_if_creep(inquiry, junctions, *residual);
            *residual = joined(inquiry, residual, &junctions[residual->links.end].after);
        }
    }
}

/* A step is a ratio that the gate called a change, or that stands out among all of them. Creep is
 * what is left. */
static void search_chain(struct inquiry *inquiry)
{
    const size_t count = inquiry->track->link_count;
    struct pw_arena *scratch = pw_arena_new();
    const struct totals totals = {pw_arena_alloc(scratch, count + 1, sizeof(struct sum)),
                                  pw_arena_alloc(scratch, count + 1, sizeof(struct sum)),
                                  pw_arena_alloc(scratch, count + 1, sizeof(size_t))};
    for (size_t i = 0; i < count; i++) {
        const struct pw_link *link = &inquiry->track->links[i];
        const struct pw_contrast *contrast = &link->contrast;
        bool step = is_change(inquiry, contrast, fmax(link->miss, PAIRED_ALPHA / (double)count));
        if (step)
            add_paired(inquiry, link, link, contrast->effect);
        totals.steps[i + 1] = step ? sum_with(totals.steps[i], contrast, 1) : totals.steps[i];
        totals.others[i + 1] = step ? totals.others[i] : sum_with(totals.others[i], contrast, 1);
        totals.covered[i + 1] = totals.covered[i] + link->to - link->from;
    }
    find_creep(inquiry, totals.others, (struct stretch){0, count});
    search_spans(inquiry, &totals, scratch);
    pw_arena_free(scratch);
}

static double ratio_of(const struct pw_shift *shift, bool logarithmic)
{
    if (logarithmic)
        return expm1(shift->after - shift->before);
    return shift->before == 0 ? NAN : (shift->after - shift->before) / fabs(shift->before);
}

/*
 * Joins shifts that are each too small to trip the gate, where together they would. Some may go the
 * other way, by less than would be listed. Returns how many it took.
 */
static size_t join_small(const struct inquiry *inquiry, const struct pw_shift *shifts, size_t count,
                         bool logarithmic, struct pw_shift *joined)
{
    const double sign = shifts->after > shifts->before ? 1 : -1;
    struct pw_shift furthest = *joined = shifts[0];
    size_t taken = 1;
    for (size_t i = 0; i < count && !reaches(ratio_of(&shifts[i], logarithmic), inquiry->threshold);
         i++) {
        const struct pw_shift since = {.before = furthest.after, .after = shifts[i].after};
        if (sign * (since.after - since.before) > 0) {
            furthest.last = shifts[i].last;
            furthest.after = shifts[i].after;
            taken = i + 1;
        } else if (i > 0 && (reaches(ratio_of(&since, logarithmic), inquiry->threshold / 2) ||
                             sign * (since.after - furthest.before) <= 0)) {
            break;
        }
    }
    if (!reaches(ratio_of(&furthest, logarithmic), inquiry->threshold))
        return 1;
    *joined = furthest;
    return taken;
}

/* Where commits were measured side by side, a move in their values is the machine's. */
static bool is_for_ratios(const struct pw_track *track, const struct pw_change *change)
{
    size_t spanned = pw_chain_spanned(track, change->before, change->last);
    size_t steps = change->last - change->before;
    return pw_change_is_creep(change) ? 2 * spanned > steps : spanned == steps;
}

static void search_values(struct inquiry *inquiry)
{
    const struct pw_track *track = inquiry->track;
    const struct pw_point *points = track->points;
    const size_t count = track->count;
    if (count == 0 || pw_chain_spanned(track, points->position, points[count - 1].position) ==
                          points[count - 1].position - points->position)
        return;
    struct pw_arena *scratch = pw_arena_new();
    double *values = pw_arena_alloc(scratch, count, sizeof *values);
    bool logarithmic = true;
    PW_EACH(point, points, count)
        logarithmic &= point->measured.value > 0;
    for (size_t i = 0; i < count; i++)
        values[i] = logarithmic ? log(points[i].measured.value) : points[i].measured.value;

    size_t found = 0;
    const struct pw_shift *shifts = pw_shifts_find(scratch, &found, values, count);
    for (size_t i = 0; i < found;) {
        struct pw_shift shift;
        i += join_small(inquiry, &shifts[i], found - i, logarithmic, &shift);
        struct pw_change change = {points[shift.first - 1].position,
                                   points[shift.first].position,
                                   points[shift.last].position,
                                   ratio_of(&shift, logarithmic),
                                   (shift.after > shift.before) != track->metric.higher_is_better,
                                   false,
                                   points->setup};
        if (is_for_ratios(track, &change))
            continue;
        /* A step's size is only an estimate, and one that falls just short still matters. */
        if (reaches(change.change,
                    pw_change_is_creep(&change) ? inquiry->threshold : inquiry->threshold / 2))
            *PW_APPEND(inquiry->arena, inquiry->changes.items, inquiry->changes.count) = change;
    }
    pw_arena_free(scratch);
}

static int oldest_first(const void *one, const void *other)
{
    const struct pw_change *a = one;
    const struct pw_change *b = other;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->last != b->last ? (a->last > b->last) - (a->last < b->last)
                              : (a->setup > b->setup) - (a->setup < b->setup);
}

double pw_change_harm(const struct pw_change *change)
{
    double size = change->change > -1 ? fabs(log1p(change->change)) : log(1000);
    return change->worse ? size : -size;
}

void pw_changes_sort(struct pw_changes *changes)
{
    pw_order_items(changes->items, changes->count, sizeof *changes->items, oldest_first);
}

struct pw_changes pw_changes_find(struct pw_arena *arena, const struct pw_track *track,
                                  double threshold)
{
    struct inquiry inquiry = {arena, track, threshold, {0}};
    if (track->link_count)
        search_chain(&inquiry);
    search_values(&inquiry);
    pw_changes_sort(&inquiry.changes);
    return inquiry.changes;
}
