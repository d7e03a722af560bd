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

static struct pw_track_standing about(enum pw_health health, const struct pw_change *change)
{
    return (struct pw_track_standing){health, change->first, change->change,
                                      pw_change_is_creep(change), NAN};
}

static double harm_of(const struct pw_change *change)
{
    double size = change->change > -1 ? fabs(log1p(change->change)) : log(1000);
    return change->worse ? size : -size;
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
    const struct pw_change *worsening = NULL;
    double harm = 0;
    double ratio = 1;
    size_t parts = 0;
    PW_EACH(change, changes->items, changes->count) {
        harm += harm_of(change);
        ratio *= 1 + change->change;
        parts++;
        worsening = change->worse ? change : worsening;
        if (!change->worse && is_mended(harm, threshold)) {
            worsening = NULL;
            harm = 0;
            ratio = 1;
            parts = 0;
        }
    }
    if (worsening) {
        struct pw_track_standing standing =
            about(worsening->last + RECENT >= axis->count ? PW_HEALTH_REGRESSED : PW_HEALTH_EARLIER,
                  worsening);
        standing.total = parts > 1 ? ratio - 1 : NAN;
        return standing;
    }
    if (changes->count && changes->items[changes->count - 1].last + RECENT >= axis->count)
        return about(PW_HEALTH_IMPROVED, &changes->items[changes->count - 1]);
    return (struct pw_track_standing){PW_HEALTH_STEADY, SIZE_MAX, NAN, false, NAN};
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
                                              size_t failed_until)
{
    const struct pw_point *last = &track->points[track->count - 1];
    if (failed_until > last->position + 1 && failed_until + RECENT > axis->count)
        return (struct pw_track_standing){PW_HEALTH_FAILING, failed_until - 1, NAN, false, NAN};
    if (last->position + RECENT < axis->count)
        return (struct pw_track_standing){PW_HEALTH_GONE, SIZE_MAX, NAN, false, NAN};
    struct pw_track_standing standing = from_changes(axis, changes, threshold);
    if (standing.health == PW_HEALTH_REGRESSED)
        return standing;

    const size_t settled = changes->count ? changes->items[changes->count - 1].last : 0;
    const struct pw_point *latest[USUAL + PW_STEPS_SHORTEST];
    size_t count = 0;
    for (size_t i = track->count;
         i-- > 0 && count < USUAL + PW_STEPS_SHORTEST && track->points[i].position >= settled;)
        if (track->points[i].setup == last->setup)
            latest[count++] = &track->points[i];
    for (size_t few = PW_STEPS_SHORTEST - 1; few > 0; few--) {
        double usual = 0;
        if (count > few && stand_out(track, latest, count, few, threshold, &usual))
            return (struct pw_track_standing){
                PW_HEALTH_SUSPECT, latest[few - 1]->position,
                usual == 0 ? NAN : (last->drawn.value - usual) / fabs(usual), false, NAN};
    }
    if (standing.health == PW_HEALTH_STEADY && count == 1 && !last->link)
        standing.health = PW_HEALTH_NEW;
    return standing;
}
