#include "model/activity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "os/clock.h"
#include "util/order.h"

enum {
    UTILISATION,
    BLOCKED_TIME,
    MIGRATIONS,
    GC_TIME,
    METRICS
};

/* Utilisation is not a share of the CPUs, or a program would gain by being given fewer. */
static const struct pw_metric metrics[METRICS] = {
    [UTILISATION] = {"utilisation", "CPUs", .higher_is_better = true, .source = "trace"},
    [BLOCKED_TIME] = {"blocked_time", "ns", .source = "trace"},
    [MIGRATIONS] = {"migrations", "count", .source = "trace"},
    [GC_TIME] = {"gc_time", "ns", .source = "trace"},
};

/* A span's time within the intervals, or a moment's amount if it is within one. */
static double amount_within(const struct pw_event *event, const struct pw_interval *intervals,
                            size_t count)
{
    size_t first = 0;
    PW_COUNT_BEFORE(first, count, at, intervals[at].end_ns < event->start_ns);
    uint64_t end_ns = pw_event_end_ns(event);
    uint64_t sum = 0;
    for (size_t i = first; i < count && intervals[i].start_ns <= end_ns; i++) {
        if (!pw_event_is_span(event))
            return (double)event->amount;
        sum += pw_clock_gap(end_ns < intervals[i].end_ns ? end_ns : intervals[i].end_ns,
                            event->start_ns > intervals[i].start_ns ? event->start_ns
                                                                    : intervals[i].start_ns);
    }
    return (double)sum;
}

static void add(struct pw_amounts *amounts, const struct pw_event *event, double amount)
{
    double *sum = &amounts->of[event->kind];
    *sum = pw_event_is_level(event) ? fmax(*sum, amount) : *sum + amount;
}

static void add_pause(struct pw_activity *activity, double ns)
{
    activity->gc_ns += ns;
    activity->gc_pauses += ns > 0;
    activity->longest_gc_pause_ns = fmax(activity->longest_gc_pause_ns, ns);
}

struct pw_activity pw_activity_measure(struct pw_arena *arena, const struct pw_timeline *timeline,
                                       const struct pw_interval *intervals, size_t count)
{
    struct pw_activity activity = {.cpu_limit = PW_TIMELINE_MOST_CPUS};
    while (activity.cpu_limit && !timeline->has_cpu[activity.cpu_limit - 1])
        activity.cpu_limit--;
    activity.threads = pw_arena_alloc(arena, timeline->thread_count, sizeof *activity.threads);
    activity.cpus = pw_arena_alloc(arena, activity.cpu_limit, sizeof *activity.cpus);
    PW_EACH(interval, intervals, count)
        activity.elapsed_ns += (double)pw_clock_gap(interval->end_ns, interval->start_ns);

    struct pw_event pause = {.kind = PW_EVENT_GC};
    PW_EACH(event, timeline->events, timeline->count) {
        double amount = amount_within(event, intervals, count);
        add(&activity.total, event, amount);
        if (event->thread != PW_NO_THREAD)
            add(&activity.threads[event->thread], event, amount);
        if (event->cpu != PW_NO_CPU)
            add(&activity.cpus[event->cpu], event, amount);
        if (event->kind != PW_EVENT_GC && event->kind != PW_EVENT_GC_IDLE)
            continue;
        if (event->start_ns > pw_event_end_ns(&pause)) {
            add_pause(&activity, amount_within(&pause, intervals, count));
            pause = *event;
        } else if (pw_event_end_ns(event) > pw_event_end_ns(&pause)) {
            pause.amount = pw_event_end_ns(event) - pause.start_ns;
        }
    }
    add_pause(&activity, amount_within(&pause, intervals, count));
    return activity;
}

static int by_amount(const void *left, const void *right)
{
    const struct pw_text_total *a = left;
    const struct pw_text_total *b = right;
    return a->amount != b->amount ? (a->amount < b->amount ? 1 : -1) : strcmp(a->text, b->text);
}

struct pw_text_totals pw_activity_by_text(struct pw_arena *arena,
                                          const struct pw_timeline *timeline,
                                          struct pw_interval interval, enum pw_event_kind kind)
{
    size_t texts = timeline->texts.keys.count;
    struct pw_text_totals shares = {.items = pw_arena_alloc(arena, texts, sizeof *shares.items)};
    PW_EACH(event, timeline->events, timeline->count) {
        if (event->kind != kind || !pw_event_touches(event, interval))
            continue;
        struct pw_text_total *share = &shares.items[event->text];
        share->text = pw_event_text(timeline, event);
        share->amount += amount_within(event, &interval, 1);
        share->count++;
    }
    for (size_t i = 0; i < texts; i++)
        if (shares.items[i].count)
            shares.items[shares.count++] = shares.items[i];
    qsort(shares.items, shares.count, sizeof *shares.items, by_amount);
    return shares;
}

static int by_running(const void *left, const void *right, void *context)
{
    const struct pw_amounts *threads = context;
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    double lead = threads[b].of[PW_EVENT_RUNNING] - threads[a].of[PW_EVENT_RUNNING];
    return lead != 0 ? (lead > 0 ? 1 : -1) : (a > b) - (a < b);
}

uint32_t *pw_activity_rank(struct pw_arena *arena, const struct pw_timeline *timeline,
                           const struct pw_activity *activity)
{
    uint32_t *ranked = pw_arena_alloc(arena, timeline->thread_count + 1, sizeof *ranked);
    size_t count = 0;
    for (uint32_t thread = 0; thread < timeline->thread_count; thread++) {
        double sum = 0;
        for (size_t kind = 0; kind < PW_EVENT_KINDS; kind++)
            sum += activity->threads[thread].of[kind];
        if (sum > 0)
            ranked[count++] = thread;
    }
    qsort_r(ranked, count, sizeof *ranked, by_running, activity->threads);
    ranked[count] = PW_NO_THREAD;
    return ranked;
}

bool pw_activity_gives(const char *metric)
{
    for (size_t i = 0; i < GC_TIME; i++)
        if (strcmp(metrics[i].name, metric) == 0)
            return true;
    return false;
}

static const char *obstacle(const struct pw_timeline *timeline, const struct pw_activity *activity,
                            size_t metric)
{
    if (metric == GC_TIME && !pw_timeline_records(timeline, PW_EVENT_GC))
        return "the log has no GC events. Run the program with +RTS -l";
    if (metric != GC_TIME && !pw_timeline_records(timeline, PW_EVENT_RUNNING))
        return timeline->source == PW_TIMELINE_EVENTLOG
                   ? "the log has no scheduler events. Run the program with +RTS -l"
                   : "no thread was seen to run";
    return activity->elapsed_ns > 0 ? NULL : "no time was traced";
}

void pw_activity_read(struct pw_arena *arena, struct pw_readings *out,
                      const struct pw_timeline *timeline, const struct pw_activity *activity,
                      double iterations)
{
    const double *total = activity->total.of;
    const double values[METRICS] = {
        [UTILISATION] = total[PW_EVENT_RUNNING] / activity->elapsed_ns,
        [BLOCKED_TIME] = total[PW_EVENT_BLOCKED] / iterations,
        [MIGRATIONS] = total[PW_EVENT_MIGRATION] / iterations,
        [GC_TIME] = activity->gc_ns / iterations,
    };
    bool is_eventlog = timeline->source == PW_TIMELINE_EVENTLOG;
    for (size_t i = 0; i < (is_eventlog ? METRICS : GC_TIME); i++) {
        const char *reason = obstacle(timeline, activity, i);
        struct pw_reading *reading = PW_APPEND(arena, out->items, out->count);
        *reading = (struct pw_reading){metrics[i], reason ? NAN : values[i], reason};
        if (is_eventlog)
            reading->metric.source = "eventlog";
        /* Without wake-ups, the wait for a CPU that follows one counts as blocked. */
        else if (i == BLOCKED_TIME && pw_timeline_records(timeline, PW_EVENT_WAKEUP))
            reading->metric.event = "sched_wakeup";
    }
}

void pw_activity_refuse(struct pw_arena *arena, struct pw_readings *out, const char *reason)
{
    for (size_t i = 0; i < GC_TIME; i++)
        *PW_APPEND(arena, out->items, out->count) = (struct pw_reading){metrics[i], NAN, reason};
}
