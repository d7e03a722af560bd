#include "stats/history/standing.h"

#include <math.h>

#include "stats/history/steps.h"
#include "util/order.h"

/*
 * A change among this many last commits is news, and a benchmark with no results in them is gone.
 */
#define RECENT 50
/* The last points are held against at most this many before them. */
#define USUAL 12
/* They stand out when they lie this many median deviations from those. */
#define FAR 6
#define ROUNDING 1e-12

const char *pw_health_name(enum pw_health health)
{
    static const char *const names[] = {"failing",  "regressed", "suspect", "earlier",
                                        "improved", "new",       "steady",  "gone"};
    return names[health];
}

static struct pw_track_standing plain(enum pw_health health)
{
    return (struct pw_track_standing){.health = health, .change = NAN};
}

static struct pw_track_standing sum_of(enum pw_health health, const struct pw_change *changes,
                                       size_t count)
{
    struct pw_track_standing standing = {.health = health, .parts = count};
    double largest = -1;
    PW_EACH(change, changes, count) {
        standing.change += change->change * (1 + standing.change);
        standing.harm += pw_change_harm(change);
        if (change->worse == (health == PW_HEALTH_IMPROVED))
            continue;
        standing.latest = *change;
        if (fabs(pw_change_harm(change)) > largest) {
            largest = fabs(pw_change_harm(change));
            standing.cause = *change;
        }
    }
    return standing;
}

static struct pw_track_standing failing(const struct pw_outage *outage)
{
    const struct pw_change start = {.before =
                                        outage->before == SIZE_MAX ? outage->first : outage->before,
                                    .first = outage->first,
                                    .last = outage->first,
                                    .change = NAN,
                                    .worse = true};
    return (struct pw_track_standing){PW_HEALTH_FAILING, 1, NAN, 0, start, start, outage->reason};
}

/* A regression and its fix are measured apart, and seldom cancel. The gate would pass the rest. */
static bool is_mended(double harm, double threshold)
{
    return harm < fmax(log1p(threshold) - ROUNDING, ROUNDING);
}

/*
 * What stands since the best level that it ever had, so a regression that was mended is not news.
 */
static struct pw_track_standing from_changes(const struct pw_axis *axis,
                                             const struct pw_changes *changes, double threshold)
{
    const struct pw_change *items = changes->items;
    size_t first = 0; /* after its best level */
    double harm = 0;
    for (size_t i = 0; i < changes->count; i++) {
        harm += pw_change_harm(&items[i]);
        if (!items[i].worse && is_mended(harm, threshold)) {
            first = i + 1;
            harm = 0;
        }
    }
    if (first < changes->count) {
        struct pw_track_standing standing =
            sum_of(PW_HEALTH_REGRESSED, items + first, changes->count - first);
        if (standing.latest.last + RECENT < axis->count)
            standing.health = PW_HEALTH_EARLIER;
        return standing;
    }
    while (first > 0 && !items[first - 1].worse && items[first - 1].last + RECENT >= axis->count)
        first--;
    return first < changes->count
               ? sum_of(PW_HEALTH_IMPROVED, items + first, changes->count - first)
               : plain(PW_HEALTH_STEADY);
}

/* Whether the latest `few` of the points, which come latest first, all lie beyond the others. */
static bool stand_out(const struct pw_track *track, const struct pw_point *const *points,
                      size_t count, size_t few, double threshold, double *usual)
{
    double values[USUAL + PW_STEPS_SHORTEST];
    for (size_t i = few; i < count; i++)
        values[i - few] = points[i]->drawn.value;
    *usual = pw_order_median(values, count - few);
    for (size_t i = 0; i < count - few; i++)
        values[i] = fabs(values[i] - *usual);
    double reach = fmax(FAR * pw_order_median(values, count - few), threshold * fabs(*usual));
    bool beyond = true;
    for (size_t i = 0; i < few; i++)
        beyond &=
            (points[i]->drawn.value - *usual) * (track->metric.higher_is_better ? -1 : 1) > reach;
    return beyond;
}

struct pw_track_standing pw_track_standing_of(const struct pw_axis *axis,
                                              const struct pw_track *track,
                                              const struct pw_changes *changes, double threshold,
                                              const struct pw_outage *outage)
{
    if (outage->reason && outage->last + RECENT >= axis->count)
        return failing(outage);
    if (track->count == 0 || track->points[track->count - 1].position + RECENT < axis->count)
        return plain(PW_HEALTH_GONE);
    const struct pw_point *last = &track->points[track->count - 1];
    struct pw_track_standing standing = from_changes(axis, changes, threshold);
    if (standing.health == PW_HEALTH_REGRESSED)
        return standing;

    const size_t settled = changes->count ? changes->items[changes->count - 1].last : 0;
    const struct pw_point *latest[USUAL + PW_STEPS_SHORTEST];
    size_t count = 0;
    for (size_t i = track->count;
         i-- > 0 && count < USUAL + PW_STEPS_SHORTEST && track->points[i].position >= settled;)
        latest[count++] = &track->points[i];
    for (size_t few = PW_STEPS_SHORTEST - 1; few > 0; few--) {
        double usual = 0;
        if (count <= few || !stand_out(track, latest, count, few, threshold, &usual))
            continue;
        const struct pw_change jump = {
            .before = latest[few]->position,
            .first = latest[few - 1]->position,
            .last = latest[few - 1]->position,
            .change = usual == 0 ? NAN : (last->drawn.value - usual) / fabs(usual),
            .worse = true,
            .setup = last->setup};
        return sum_of(PW_HEALTH_SUSPECT, &jump, 1);
    }
    if (standing.health == PW_HEALTH_STEADY && count == 1 && !last->link)
        standing.health = PW_HEALTH_NEW;
    return standing;
}
