#include "profiling/profile/profiler.h"

#include <math.h>
#include <stdlib.h>

#include "os/clock.h"
#include "os/files.h"
#include "profiling/perf/journal.h"
#include "profiling/profile/digest.h"
#include "profiling/profile/sampler.h"

/* Not a round number, so as not to fall into step with timers. */
#define USUAL_RATE_HZ 999

struct side {
    struct pw_binaries binaries;
    struct pw_profile *total;
    struct pw_hot_code code;

    /* Of the present pair. */
    struct pw_arena *arena;
    struct pw_sampler *sampler;
    struct pw_feed *feed;
    const char *journal;
    struct pw_stretch *windows;
    size_t window_count;
    double iterations;
    struct pw_profile *profile;
};

struct pw_profiler {
    struct pw_profiler_options options;
    struct side sides[PW_SIDES];
    uint64_t origin_ns;
    double slot_ns;
    size_t pairs;
    bool is_satisfied;
    const char *remark;
};

unsigned pw_profiler_allowed_rate(unsigned rate_hz)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *text = pw_file_text(scratch, "/proc/sys/kernel/perf_event_max_sample_rate");
    unsigned long limit = text ? strtoul(text, NULL, 10) : 0;
    pw_arena_free(scratch);
    return limit && limit < rate_hz ? (unsigned)limit : rate_hz;
}

static struct pw_sampler *new_sampler(struct pw_binaries *binaries,
                                      const struct pw_profiler_options *options)
{
    /* Where two sides are compared, both pay alike, and a small change in a wait must show. */
    const unsigned samples_a_look = options->take_pair ? 1 : 5;
    return pw_sampler_new(
        binaries, options->rate_hz ? options->rate_hz : pw_profiler_allowed_rate(USUAL_RATE_HZ),
        options->stack_bytes ? options->stack_bytes : PW_USUAL_STACK_BYTES, samples_a_look);
}

enum pw_status pw_profiler_watch(struct pw_arena *arena, struct pw_profile **out,
                                 struct pw_watched *watched, struct pw_watch watch,
                                 const struct pw_profiler_options *options, struct pw_error *err)
{
    const char *journal = NULL;
    enum pw_status status = watch.argv ? pw_folder_make_temporary(arena, &journal, err) : PW_OK;
    if (status != PW_OK)
        return status;
    if (journal)
        watch.env = pw_journal_environment(arena, journal).items;
    struct pw_binaries binaries = {.arena = pw_arena_new()};
    struct pw_sampler *sampler = new_sampler(&binaries, options);
    const struct pw_feed_options feed = pw_sampler_options(sampler);
    status = pw_watch_run(watched, &watch, &feed, err);
    if (status == PW_OK) {
        const struct pw_feed_summary *summary = &watched->summary;
        const struct pw_digest digest = {
            .recording = pw_sampler_finish(sampler, summary->end_ns),
            .summary = *summary,
            .windows = &(struct pw_stretch){summary->start_ns, summary->end_ns},
            .window_count = 1,
            .origin_ns = summary->start_ns,
            .slot_ns = pw_digest_slot_ns((double)(summary->end_ns - summary->start_ns)),
            .journal = journal,
            .style = {.root = options->roots[PW_HEAD]}};
        *out = pw_digest_profile(arena, options->title, &digest);
    }
    pw_sampler_free(sampler);
    pw_binaries_close(&binaries);
    pw_arena_free(binaries.arena);
    if (journal)
        pw_path_remove(journal);
    return status;
}

static void forget_pair(struct side *side)
{
    pw_feed_close(side->feed);
    pw_sampler_free(side->sampler);
    pw_arena_free(side->arena);
    *side = (struct side){.binaries = side->binaries, .total = side->total, .code = side->code};
}

static enum pw_status attach(void *context, enum pw_side which, const struct pw_target *target,
                             struct pw_error *err)
{
    struct pw_profiler *profiler = context;
    struct side *side = &profiler->sides[which];
    forget_pair(side);
    if (!profiler->origin_ns)
        profiler->origin_ns = pw_clock_now_ns();
    side->arena = pw_arena_new();
    side->journal = target->journal ? pw_arena_copy(side->arena, target->journal) : NULL;
    side->sampler = new_sampler(&side->binaries, &profiler->options);
    const struct pw_feed_options options = pw_sampler_options(side->sampler);
    return pw_feed_attach(&side->feed, target, &options, err);
}

static void window(void *context, enum pw_side which, uint64_t start_ns, uint64_t end_ns,
                   double iterations)
{
    struct side *side = &((struct pw_profiler *)context)->sides[which];
    *PW_APPEND(side->arena, side->windows, side->window_count) =
        (struct pw_stretch){start_ns, end_ns};
    side->iterations += iterations;
}

static void detach(void *context, enum pw_side which, bool keep, struct pw_arena *arena,
                   struct pw_readings *out)
{
    (void)arena;
    (void)out;
    struct pw_profiler *profiler = context;
    struct side *side = &profiler->sides[which];
    const struct pw_feed_summary summary = pw_feed_close(side->feed);
    side->feed = NULL;
    if (!keep || side->iterations <= 0)
        return;
    if (profiler->slot_ns == 0)
        profiler->slot_ns = pw_digest_slot_ns(
            fmax(profiler->options.duration_ns, pw_clock_since_ns(profiler->origin_ns)));
    const struct pw_digest digest = {
        .recording = pw_sampler_finish(side->sampler, summary.end_ns),
        .summary = summary,
        .windows = side->windows,
        .window_count = side->window_count,
        .origin_ns = profiler->origin_ns,
        .slot_ns = profiler->slot_ns,
        .journal = side->journal,
        .style = {.root = profiler->options.roots[which], .is_benchmark = true},
        .code = profiler->options.take_pair ? &side->code : NULL};
    struct pw_profile *whole = pw_digest_profile(side->arena, NULL, &digest);
    whole->iterations = side->iterations;
    side->profile = pw_profile_new(side->arena, NULL);
    side->profile->truncated = whole->truncated;
    pw_profile_merge(side->profile, whole, &profiler->options.selection);
}

/* A pair whose stacks were cut short is dropped, and later ones get all that can be had. */
static bool takes_more_stack(struct pw_profiler *profiler)
{
    bool is_cut = false;
    PW_EACH(side, profiler->sides, PW_SIDES)
        is_cut |= side->profile && pw_profile_is_truncated(side->profile);
    if (!is_cut || profiler->options.stack_bytes)
        return false;
    profiler->options.stack_bytes = PW_MOST_STACK_BYTES;
    return true;
}

static bool has_enough(void *context)
{
    struct pw_profiler *profiler = context;
    const struct pw_profiler_options *options = &profiler->options;
    struct pw_profile *const pair[] = {profiler->sides[PW_BASE].profile,
                                       profiler->sides[PW_HEAD].profile};
    const bool starts_again = takes_more_stack(profiler);
    if (!starts_again && options->take_pair && pair[PW_BASE] && pair[PW_HEAD])
        profiler->is_satisfied = options->take_pair(options->context, pair);
    PW_EACH(side, profiler->sides, PW_SIDES) {
        if (side->profile && !starts_again)
            pw_profile_merge(side->total, side->profile, &(struct pw_selection){0});
        forget_pair(side);
    }
    if (starts_again)
        return false;
    return ++profiler->pairs >= options->least_pairs &&
           (profiler->is_satisfied ||
            pw_clock_since_ns(profiler->origin_ns) >= options->duration_ns);
}

static void remark(void *context, const char *text)
{
    struct pw_profiler *profiler = context;
    profiler->remark = text;
    PW_EACH(side, profiler->sides, PW_SIDES)
        pw_strings_add_once(side->total->arena, &side->total->notes, text);
}

struct pw_profiler *pw_profiler_new(struct pw_arena *arena,
                                    const struct pw_profiler_options *options)
{
    struct pw_profiler *profiler = pw_arena_alloc(arena, 1, sizeof *profiler);
    profiler->options = *options;
    PW_EACH(side, profiler->sides, PW_SIDES) {
        side->code.arena = side->binaries.arena = pw_arena_new();
        side->total = pw_profile_new(arena, options->title);
    }
    return profiler;
}

void pw_profiler_free(struct pw_profiler *profiler)
{
    PW_EACH(side, profiler->sides, PW_SIDES) {
        forget_pair(side);
        pw_binaries_close(&side->binaries);
        pw_arena_free(side->binaries.arena);
    }
}

struct pw_observer pw_profiler_observer(struct pw_profiler *profiler)
{
    return (struct pw_observer){profiler, attach, window, detach, has_enough, remark};
}

const char *pw_profiler_remark(const struct pw_profiler *profiler)
{
    return profiler->remark;
}

struct pw_profile *pw_profiler_profile(const struct pw_profiler *profiler, enum pw_side side)
{
    return profiler->sides[side].total;
}

const struct pw_hot_code *pw_profiler_code(const struct pw_profiler *profiler, enum pw_side side)
{
    return &profiler->sides[side].code;
}
