#include "profiling/trace/tracer.h"

#include <inttypes.h>

#include "model/activity.h"
#include "profiling/trace/recorder.h"

/* One side, from an attach to its detach. */
struct tracing {
    struct pw_arena *arena;
    const char *refusal;
    struct pw_feed *feed;
    struct pw_arena *feed_arena; /* which only the feed's thread uses, until it is closed */
    struct pw_recorder *recorder;
    struct pw_interval *windows;
    size_t window_count;
    double iterations;
};

static enum pw_status attach(void *context, enum pw_side side, const struct pw_target *target,
                             struct pw_error *err)
{
    struct tracing *tracing = (struct tracing *)context + side;
    *tracing = (struct tracing){.arena = pw_arena_new(), .feed_arena = pw_arena_new()};
    tracing->recorder = pw_recorder_new(tracing->feed_arena);
    const struct pw_feed_options options = {.handle = pw_recorder_handle,
                                            .context = tracing->recorder};
    if (pw_feed_attach(&tracing->feed, target, &options, err) != PW_OK)
        tracing->refusal = pw_arena_copy(tracing->arena, err->message);
    return PW_OK;
}

static void window(void *context, enum pw_side side, uint64_t start_ns, uint64_t end_ns,
                   double iterations)
{
    struct tracing *tracing = (struct tracing *)context + side;
    *PW_APPEND(tracing->arena, tracing->windows, tracing->window_count) =
        (struct pw_interval){start_ns, end_ns};
    tracing->iterations += iterations;
}

static void read_windows(struct tracing *tracing, const struct pw_feed_summary *summary,
                         struct pw_arena *arena, struct pw_readings *out)
{
    struct pw_recorder *recorder = tracing->recorder;
    pw_recorder_finish(recorder, summary, &(struct pw_journal){0});
    /* The timeline starts at the first record, which for a command is within its first window. */
    double elapsed_ns = 0;
    PW_EACH(each, tracing->windows, tracing->window_count) {
        elapsed_ns += (double)(each->end_ns - each->start_ns);
        *each = (struct pw_interval){pw_recorder_time(recorder, each->start_ns),
                                     pw_recorder_time(recorder, each->end_ns)};
    }
    const struct pw_timeline *timeline = pw_recorder_timeline(recorder);
    struct pw_activity activity =
        pw_activity_measure(tracing->arena, timeline, tracing->windows, tracing->window_count);
    activity.elapsed_ns = elapsed_ns;
    pw_activity_read(arena, out, timeline, &activity, tracing->iterations);
}

static void detach(void *context, enum pw_side side, bool keep, struct pw_arena *arena,
                   struct pw_readings *out)
{
    struct tracing *tracing = (struct tracing *)context + side;
    struct pw_feed_summary summary = pw_feed_close(tracing->feed);
    if (keep && tracing->refusal)
        pw_activity_refuse(arena, out, pw_arena_copy(arena, tracing->refusal));
    else if (keep && summary.lost)
        pw_activity_refuse(arena, out,
                           pw_arena_printf(arena,
                                           "%" PRIu64 " of the kernel's records were lost; leave "
                                           "a CPU free for perfward, or raise `ulimit -l`",
                                           summary.lost));
    else if (keep && tracing->iterations > 0)
        read_windows(tracing, &summary, arena, out);
    pw_arena_free(tracing->arena);
    pw_arena_free(tracing->feed_arena);
    *tracing = (struct tracing){0};
}

static bool has_enough(void *context)
{
    (void)context;
    return true;
}

struct pw_observer *pw_tracer_new(struct pw_arena *arena)
{
    struct pw_observer *observer = pw_arena_alloc(arena, 1, sizeof *observer);
    *observer = (struct pw_observer){pw_arena_alloc(arena, PW_SIDES, sizeof(struct tracing)),
                                     attach, window, detach, .has_enough = has_enough};
    return observer;
}

bool pw_tracer_gives(const char *metric)
{
    return pw_activity_gives(metric);
}
