#include "stats/history/setups.h"

#include <string.h>

#include "stats/history/chain.h"
#include "util/index.h"
#include "util/order.h"

static bool is_at(const struct pw_setup *setup, const struct pw_place *place)
{
    return setup->machine == place->machine && setup->build == place->build;
}

/*
 * The failures of a set-up since its last result. A later result elsewhere ends them too, as
 * runners may take turns, unless that set-up also worked while this one failed.
 */
static struct pw_outage outage_of(const struct pw_track *track, const struct pw_setup *setup,
                                  const struct pw_failed_runs *failures)
{
    struct pw_outage outage = {.before = SIZE_MAX};
    if (failures->count == 0)
        return outage;
    PW_EACH(point, track->points, track->count)
        outage.before = &track->setups[point->setup] == setup ? point->position : outage.before;
    PW_EACH(failure, failures->items, failures->count) {
        const size_t position = failure->place->position;
        if (!is_at(setup, failure->place) ||
            (outage.before != SIZE_MAX && position <= outage.before))
            continue;
        outage.first = outage.reason ? outage.first : position;
        outage.last = position;
        outage.reason = failure->reason;
    }
    struct pw_arena *scratch = pw_arena_new();
    bool *worked = pw_arena_alloc(scratch, track->setup_count, sizeof *worked);
    PW_EACH(point, track->points, outage.reason ? track->count : 0) {
        if (point->position > outage.last && !worked[point->setup])
            outage.reason = NULL;
        worked[point->setup] |= point->position >= outage.first;
    }
    pw_arena_free(scratch);
    return outage;
}

static void add_failing_setups(struct pw_arena *arena, struct pw_track *track,
                               const struct pw_failed_runs *failures)
{
    for (size_t i = failures->count; i-- > 0;) {
        const struct pw_place *place = failures->items[i].place;
        bool known = false;
        PW_EACH(setup, track->setups, track->setup_count)
            known |= is_at(setup, place);
        if (known)
            continue;
        *PW_APPEND(arena, track->setups, track->setup_count) =
            (struct pw_setup){.name = pw_arena_printf(arena, "%s%s%s", place->machine,
                                                      *place->build ? "; " : "", place->build),
                              .machine = place->machine,
                              .build = place->build,
                              .kin = SIZE_MAX};
    }
}

static void label_setups(struct pw_arena *arena, const struct pw_trend *trend)
{
    struct pw_setup *setups = trend->track->setups;
    struct pw_strings names = {0};
    PW_EACH(each, trend->setups, trend->count)
        pw_strings_add(arena, &names, setups[each->setup].name);
    const struct pw_index differences = pw_setup_differences(arena, &names);
    PW_EACH(each, trend->setups, trend->count) {
        struct pw_setup *setup = &setups[each->setup];
        const struct pw_strings parts = pw_setup_parts(arena, setup->name);
        struct pw_strings telling = {0};
        PW_EACH(part, parts.items, parts.count)
            if (pw_index_find(trend->count > 1 ? &differences : &trend->axis->differences, *part) !=
                PW_INDEX_NONE)
                pw_strings_add(arena, &telling, *part);
        setup->label = trend->count > 1 ? setup->name : NULL;
        if (telling.count)
            setup->label = pw_strings_join(arena, &telling, "; ");
    }
}

/* Its own links, and those of its kin that overlap none of them. */
static void gather_links(struct pw_arena *arena, struct pw_track *own, const struct pw_axis *axis,
                         const struct pw_track *track, size_t setup)
{
    if (track->link_count == 0)
        return;
    struct pw_arena *scratch = pw_arena_new();
    bool *covered = pw_arena_alloc(scratch, axis->count, sizeof *covered);
    PW_EACH(link, track->links, track->link_count)
        for (size_t at = link->from; link->setup == setup && at < link->to; at++)
            covered[at] = true;
    PW_EACH(link, track->links, track->link_count)
        if (link->setup == setup || (track->setups[link->setup].kin == track->setups[setup].kin &&
                                     !memchr(covered + link->from, true, link->to - link->from)))
            *PW_APPEND(arena, own->links, own->link_count) = *link;
    pw_arena_free(scratch);
}

static struct pw_track chain_setup(struct pw_arena *arena, const struct pw_axis *axis,
                                   struct pw_track *track, size_t setup)
{
    struct pw_track own = {.benchmark = track->benchmark, .metric = track->metric};
    PW_EACH(point, track->points, track->count)
        own.count += point->setup == setup;
    own.points = pw_arena_alloc(arena, own.count, sizeof *own.points);
    struct pw_point *next = own.points;
    PW_EACH(point, track->points, track->count)
        if (point->setup == setup)
            *next++ = *point;
    gather_links(arena, &own, axis, track, setup);
    pw_chain_make(arena, &own);
    next = own.points;
    PW_EACH(point, track->points, track->count)
        if (point->setup == setup)
            *point = *next++;
    return own;
}

static size_t measured_until(const struct pw_setup_trend *each)
{
    return each->track.count ? each->track.points[each->track.count - 1].position + 1 : 0;
}

/* Nothing is wrong with a set-up that is new or steady, so of those the latest speaks. */
static int worst_first(const void *one, const void *other)
{
    const struct pw_setup_trend *a = one;
    const struct pw_setup_trend *b = other;
    const enum pw_health first =
        a->standing.health == PW_HEALTH_NEW ? PW_HEALTH_STEADY : a->standing.health;
    const enum pw_health second =
        b->standing.health == PW_HEALTH_NEW ? PW_HEALTH_STEADY : b->standing.health;
    if (first != second)
        return first < second ? -1 : 1;
    if (a->standing.harm != b->standing.harm)
        return a->standing.harm > b->standing.harm ? -1 : 1;
    if (measured_until(a) != measured_until(b))
        return measured_until(a) > measured_until(b) ? -1 : 1;
    return (a->setup > b->setup) - (a->setup < b->setup);
}

struct pw_trend pw_setups_judge(struct pw_arena *arena, const struct pw_axis *axis,
                                struct pw_track *track, const struct pw_failed_runs *failures,
                                double threshold)
{
    struct pw_trend trend = {.axis = axis, .track = track, .threshold = threshold};
    add_failing_setups(arena, track, failures);
    for (size_t setup = 0; setup < track->setup_count; setup++) {
        struct pw_setup_trend each = {.setup = setup,
                                      .track = chain_setup(arena, axis, track, setup)};
        const struct pw_outage outage = outage_of(track, &track->setups[setup], failures);
        each.changes = pw_changes_find(arena, &each.track, threshold);
        each.standing = pw_track_standing_of(axis, &each.track, &each.changes, threshold, &outage);
        if (each.track.count || each.standing.health == PW_HEALTH_FAILING)
            *PW_APPEND(arena, trend.setups, trend.count) = each;
        PW_EACH(change, each.changes.items, each.changes.count)
            if (change->setup == setup)
                *PW_APPEND(arena, trend.changes.items, trend.changes.count) = *change;
    }
    pw_changes_sort(&trend.changes);
    pw_order_items(trend.setups, trend.count, sizeof *trend.setups, worst_first);
    label_setups(arena, &trend);
    return trend;
}
