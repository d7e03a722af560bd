#include "stats/history/changes.h"

#include <math.h>

#include "stats/history/chain.h"
#include "stats/history/shifts.h"
#include "util/order.h"

/* How often a track of ratios with no change in it shows a step, and how often creep. */
#define PAIRED_ALPHA 0.003
/* Values measured apart place a step only to within this many of them. */
#define SLACK 2
/* So many spans are added up at most. */
#define MOST_SPANS 16

struct inquiry {
    struct pw_arena *arena;
    const struct pw_track *track;
    double threshold;
    const struct pw_link *chain; /* of the build that is being searched */
    size_t chain_count;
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
                                     true};
    /* Another build may have shown it. */
    PW_EACH(other, inquiry->changes.items, inquiry->changes.count)
        if (other->first == change.first && other->last == change.last &&
            other->worse == change.worse)
            return;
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
    if (!pw_contrast_is_significant(&creep, PAIRED_ALPHA / (3 * (double)inquiry->chain_count)))
        return;
    add_paired(inquiry, &inquiry->chain[best.first], &inquiry->chain[best.end - 1], creep.effect);
    find_creep(inquiry, sums, (struct stretch){within.first, best.first});
    find_creep(inquiry, sums, (struct stretch){best.end, within.end});
}

static bool overlaps_creep(const struct inquiry *inquiry, struct stretch links)
{
    PW_EACH(change, inquiry->changes.items, inquiry->changes.count)
        if (pw_change_is_creep(change) && change->before < inquiry->chain[links.end - 1].to &&
            change->last > inquiry->chain[links.first].from)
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
    const struct pw_link *chain = inquiry->chain;
    size_t first = 0;
    size_t end = 0;
    PW_COUNT_BEFORE(first, inquiry->chain_count, at, chain[at].from < span->from);
    PW_COUNT_BEFORE(end, inquiry->chain_count, at, chain[at].to <= span->to);
    if (span->build != chain->build || end <= first ||
        totals->covered[end] - totals->covered[first] != span->to - span->from)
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
    add_paired(inquiry, &inquiry->chain[creep.links.first], &inquiry->chain[creep.links.end - 1],
               creep.sum.effect);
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
        pw_arena_alloc(scratch, inquiry->chain_count + 1, sizeof *junctions);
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
    const size_t count = inquiry->chain_count;
    struct pw_arena *scratch = pw_arena_new();
    const struct totals totals = {pw_arena_alloc(scratch, count + 1, sizeof(struct sum)),
                                  pw_arena_alloc(scratch, count + 1, sizeof(struct sum)),
                                  pw_arena_alloc(scratch, count + 1, sizeof(size_t))};
    for (size_t i = 0; i < count; i++) {
        const struct pw_link *link = &inquiry->chain[i];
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

/*
 * `earliest` and `latest` bound where it may lie. Another set-up may have placed it more closely.
 */
static void add_unpaired(struct inquiry *inquiry, struct pw_change change, size_t earliest,
                         size_t latest, size_t earlier_count)
{
    for (size_t i = 0; i < earlier_count; i++) {
        struct pw_change *other = &inquiry->changes.items[i];
        if (other->worse != change.worse || other->last <= earliest || other->before >= latest)
            continue;
        if (!other->paired && change.last - change.before < other->last - other->before)
            *other = change;
        return;
    }
    *PW_APPEND(inquiry->arena, inquiry->changes.items, inquiry->changes.count) = change;
}

static double ratio_of(const struct pw_shift *shift, bool logarithmic)
{
    if (logarithmic)
        return expm1(shift->after - shift->before);
    return shift->before == 0 ? NAN : (shift->after - shift->before) / fabs(shift->before);
}

/* Joins steps one way that are each too small to trip the gate, where together they would. */
static size_t join_small(const struct inquiry *inquiry, const struct pw_shift *shifts, size_t count,
                         bool logarithmic, struct pw_shift *joined)
{
    *joined = shifts[0];
    size_t taken = 0;
    while (taken < count && !reaches(ratio_of(&shifts[taken], logarithmic), inquiry->threshold) &&
           (shifts[taken].after > shifts[taken].before) == (shifts->after > shifts->before))
        taken++;
    if (taken < 2)
        return 1;
    joined->last = shifts[taken - 1].last;
    joined->after = shifts[taken - 1].after;
    return taken;
}

/* Where commits were measured side by side, a move in their values is the machine's. */
static bool is_for_ratios(const struct pw_track *track, size_t build,
                          const struct pw_change *change)
{
    size_t spanned = pw_chain_spanned(track, build, change->before, change->last);
    size_t steps = change->last - change->before;
    return pw_change_is_creep(change) ? 2 * spanned > steps : spanned == steps;
}

static void search_setup(struct inquiry *inquiry, size_t setup)
{
    const struct pw_track *track = inquiry->track;
    struct pw_arena *scratch = pw_arena_new();
    double *values = pw_arena_alloc(scratch, track->count, sizeof *values);
    size_t *positions = pw_arena_alloc(scratch, track->count, sizeof *positions);
    size_t count = 0;
    bool logarithmic = true;
    PW_EACH(point, track->points, track->count) {
        if (point->setup != setup)
            continue;
        logarithmic &= point->measured.value > 0;
        positions[count] = point->position;
        values[count++] = point->measured.value;
    }
    const size_t build = track->setups[setup].build;
    if (count && pw_chain_spanned(track, build, positions[0], positions[count - 1]) ==
                     positions[count - 1] - positions[0])
        count = 0;
    for (size_t i = 0; logarithmic && i < count; i++)
        values[i] = log(values[i]);

    size_t found = 0;
    size_t earlier_count = inquiry->changes.count;
    const struct pw_shift *shifts = pw_shifts_find(scratch, &found, values, count);
    for (size_t i = 0; i < found;) {
        struct pw_shift shift;
        i += join_small(inquiry, &shifts[i], found - i, logarithmic, &shift);
        struct pw_change change = {positions[shift.first - 1],
                                   positions[shift.first],
                                   positions[shift.last],
                                   ratio_of(&shift, logarithmic),
                                   (shift.after > shift.before) != track->metric.higher_is_better,
                                   false};
        if (is_for_ratios(track, build, &change))
            continue;
        /* A step's size is only an estimate, and one that falls just short still matters. */
        if (reaches(change.change,
                    pw_change_is_creep(&change) ? inquiry->threshold : inquiry->threshold / 2))
            add_unpaired(inquiry, change,
                         positions[shift.first > SLACK ? shift.first - 1 - SLACK : 0],
                         positions[shift.last + SLACK < count ? shift.last + SLACK : count - 1],
                         earlier_count);
    }
    pw_arena_free(scratch);
}

static int oldest_first(const void *one, const void *other)
{
    const struct pw_change *a = one;
    const struct pw_change *b = other;
    return a->first != b->first ? (a->first > b->first) - (a->first < b->first)
                                : (a->last > b->last) - (a->last < b->last);
}

struct pw_changes pw_changes_find(struct pw_arena *arena, const struct pw_track *track,
                                  double threshold)
{
    struct inquiry inquiry = {.arena = arena, .track = track, .threshold = threshold};
    for (size_t first = 0; first < track->link_count; first += inquiry.chain_count) {
        inquiry.chain = &track->links[first];
        for (inquiry.chain_count = 1;
             first + inquiry.chain_count < track->link_count &&
             inquiry.chain[inquiry.chain_count].build == inquiry.chain->build;)
            inquiry.chain_count++;
        search_chain(&inquiry);
    }
    for (size_t setup = 0; setup < track->setup_count; setup++)
        search_setup(&inquiry, setup);
    pw_order_items(inquiry.changes.items, inquiry.changes.count, sizeof *inquiry.changes.items,
                   oldest_first);
    return inquiry.changes;
}
