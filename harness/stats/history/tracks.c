#include "stats/history/tracks.h"

#include <math.h>

#include "stats/compare/sequential.h"
#include "stats/compare/student.h"
#include "util/index.h"
#include "util/order.h"
#include "util/text.h"

/* Student's value costs more than all else about a point, and few sample sizes ever occur. */
#define REMEMBERED_SIZES 512

/* What has been worked out for a metric in a place, since most series come from very few. */
struct destination {
    const struct pw_metric *metric;
    const char *machine;
    const char *build;
    size_t track;
    size_t setup;
};

struct naming {
    struct pw_index setups;
    struct pw_index builds;
};

struct pw_track_builder {
    struct pw_arena *arena;
    const char *benchmark;
    double alpha;
    struct pw_tracks tracks;
    struct naming *namings; /* of each track */
    size_t count;
    struct destination *destinations;
    size_t destination_count;
    double criticals[REMEMBERED_SIZES];
};

struct pw_track_builder *pw_tracks_start(struct pw_arena *arena, const char *benchmark,
                                         double alpha)
{
    struct pw_track_builder *builder = pw_arena_alloc(arena, 1, sizeof *builder);
    builder->arena = arena;
    builder->benchmark = benchmark;
    builder->alpha = alpha;
    return builder;
}

static size_t track_for(struct pw_track_builder *builder, const struct pw_metric *metric)
{
    struct pw_tracks *tracks = &builder->tracks;
    for (size_t i = 0; i < tracks->count; i++) {
        const struct pw_metric *known = &tracks->items[i].metric;
        if (pw_text_equal(known->name, metric->name) && pw_text_equal(known->unit, metric->unit) &&
            known->higher_is_better == metric->higher_is_better)
            return i;
    }
    *PW_APPEND(builder->arena, builder->namings, builder->count) = (struct naming){0};
    *PW_APPEND(builder->arena, tracks->items, tracks->count) =
        (struct pw_track){builder->benchmark, .metric = *metric};
    return tracks->count - 1;
}

static struct destination destination_of(struct pw_track_builder *builder,
                                         const struct pw_place *place,
                                         const struct pw_metric *metric)
{
    for (size_t i = builder->destination_count; i-- > 0;) {
        const struct destination *known = &builder->destinations[i];
        if (known->metric == metric && known->machine == place->machine &&
            known->build == place->build)
            return *known;
    }
    struct pw_arena *arena = builder->arena;
    size_t number = track_for(builder, metric);
    struct pw_track *track = &builder->tracks.items[number];
    struct naming *naming = &builder->namings[number];
    const char *build = pw_arena_printf(arena, "%s%s%s", place->build, *place->build ? "; " : "",
                                        metric->event ? metric->event : metric->source);
    const char *name = pw_arena_printf(arena, "%s; %s", place->machine, build);
    size_t setup = pw_index_add(arena, &naming->setups, name);
    if (setup == track->setup_count)
        *PW_APPEND(arena, track->setups, track->setup_count) =
            (struct pw_setup){.name = name,
                              .machine = place->machine,
                              .build = place->build,
                              .kin = pw_index_add(arena, &naming->builds, build)};
    return *PW_APPEND(arena, builder->destinations, builder->destination_count) =
               (struct destination){metric, place->machine, place->build, number, setup};
}

static double margin_of(struct pw_track_builder *builder, const struct pw_summary *summary)
{
    if (summary->count < 2 || isnan(summary->error))
        return NAN;
    size_t df = summary->count <= REMEMBERED_SIZES ? summary->count - 1 : REMEMBERED_SIZES - 1;
    if (builder->criticals[df] == 0)
        builder->criticals[df] = pw_student_critical(0.05, (double)df);
    return builder->criticals[df] * summary->error;
}

void pw_tracks_add(struct pw_track_builder *builder, const struct pw_place *place,
                   const struct pw_metric *metric, const struct pw_summary *summary,
                   const struct pw_contrast *contrast)
{
    const struct destination destination = destination_of(builder, place, metric);
    struct pw_track *track = &builder->tracks.items[destination.track];
    *PW_APPEND(builder->arena, track->points, track->count) =
        (struct pw_point){place->position, destination.setup,
                          .measured = {summary->mean, margin_of(builder, summary)}};

    if (contrast->df == 0 || place->against == SIZE_MAX || place->against == place->position)
        return;
    struct pw_link *link = PW_APPEND(builder->arena, track->links, track->link_count);
    *link = (struct pw_link){
        place->against, place->position, destination.setup, *contrast,
        place->tests ? pw_sequential_miss(builder->alpha, place->tests, PW_FINAL_LOOK) : 0};
    if (link->from > link->to) {
        link->from = place->position;
        link->to = place->against;
        link->contrast.effect *= -1;
    }
}

static int by_setup_and_value(const void *one, const void *other)
{
    const struct pw_point *a = one;
    const struct pw_point *b = other;
    if (a->setup != b->setup)
        return a->setup < b->setup ? -1 : 1;
    return (a->measured.value > b->measured.value) - (a->measured.value < b->measured.value);
}

/* The median of a commit's runs, with an interval that holds the middle ones' own. */
static struct pw_point combine(const struct pw_point *points, size_t count)
{
    const struct pw_level lower = points[(count - 1) / 2].measured;
    const struct pw_level upper = points[count / 2].measured;
    const double half = (upper.value - lower.value) / 2;
    struct pw_point point = *points;
    point.measured = (struct pw_level){lower.value + half, fmax(lower.margin, upper.margin) + half};
    point.drawn = point.measured;
    return point;
}

static void combine_runs(struct pw_track *track)
{
    struct pw_point *points = track->points;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < track->count;) {
        while (end < track->count && points[end].position == points[first].position)
            end++;
        pw_order_items(&points[first], end - first, sizeof *points, by_setup_and_value);
        for (size_t next = first; first < end; first = next) {
            while (next < end && points[next].setup == points[first].setup)
                next++;
            points[kept++] = combine(&points[first], next - first);
        }
    }
    track->count = kept;
}

struct pw_tracks pw_tracks_finish(struct pw_track_builder *builder)
{
    PW_EACH(track, builder->tracks.items, builder->tracks.count)
        combine_runs(track);
    return builder->tracks;
}
