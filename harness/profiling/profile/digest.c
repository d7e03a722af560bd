#include "profiling/profile/digest.h"

#include <math.h>

#include "os/clock.h"
#include "profiling/profile/labels.h"
#include "util/order.h"

#define MOST_SLOTS 250
/* Each that is told apart has costs of its own. */
#define MOST_THREADS 128
/* A wait this long that was not seen could not be, and is like no other. */
#define LONGEST_UNSEEN_NS 100000000

struct work {
    struct pw_arena *scratch;
    const struct pw_digest *digest;
    struct pw_profile *profile;
    struct pw_spell *spells;
    size_t count;
    uint32_t *contexts; /* for each spell */
};

double pw_digest_slot_ns(double duration_ns)
{
    double power = pow(10, floor(log10(fmax(duration_ns / MOST_SLOTS, 1e5))));
    if (duration_ns <= MOST_SLOTS * power)
        return power;
    if (duration_ns <= MOST_SLOTS * 2 * power)
        return 2 * power;
    return duration_ns <= MOST_SLOTS * 5 * power ? 5 * power : 10 * power;
}

/* The first window that has not ended by then, or the end of them all. */
static const struct pw_stretch *window_from(const struct pw_digest *digest, uint64_t time_ns)
{
    size_t low = 0;
    PW_COUNT_BEFORE(low, digest->window_count, at, digest->windows[at].end_ns <= time_ns);
    return digest->windows + low;
}

static bool is_within_a_window(const struct pw_digest *digest, const struct pw_spell *spell)
{
    const struct pw_stretch *window = window_from(digest, spell->start_ns);
    return window < digest->windows + digest->window_count && window->start_ns <= spell->start_ns &&
           spell->end_ns <= window->end_ns;
}

/* Waits are alike if they have the same labels, and lengths within a factor of `width`. */
static struct pw_key likeness(const struct work *work, size_t i, bool by_thread, double width)
{
    const struct pw_spell *spell = &work->spells[i];
    double length = log((double)(spell->end_ns - spell->start_ns)) / log(width);
    return (struct pw_key){pw_keys_join(by_thread ? (uint32_t)spell->tid : 0, work->contexts[i]),
                           pw_keys_join((uint32_t)length, is_within_a_window(work->digest, spell))};
}

/*
 * Only its length decides whether a wait is looked at. So the waits that were are a fair sample of
 * those like them, and each unseen one takes the stack and kind of the last such before it, or else
 * of the first after it.
 */
static void fill_in_waits(struct work *work, const bool *was_seen, bool by_thread, double width)
{
    struct pw_keys kinds = {0};
    size_t *models = NULL;
    size_t model_count = 0;
    for (size_t step = 0; step < 2 * work->count; step++) {
        size_t i = step < work->count ? step : 2 * work->count - 1 - step;
        struct pw_spell *spell = &work->spells[i];
        if (!was_seen[i] &&
            !(spell->is_unseen && spell->end_ns - spell->start_ns < LONGEST_UNSEEN_NS))
            continue;
        struct pw_key key = likeness(work, i, by_thread, width);
        uint32_t kind = pw_keys_find(&kinds, key.first, key.second);
        if (was_seen[i] && kind == PW_KEYS_NONE) {
            pw_keys_add(work->scratch, &kinds, key.first, key.second);
            *PW_APPEND(work->scratch, models, model_count) = i;
        } else if (kind < model_count && was_seen[i]) {
            models[kind] = i;
        } else if (kind < model_count) {
            spell->stack = work->spells[models[kind]].stack;
            spell->doing = work->spells[models[kind]].doing;
            spell->is_unseen = false;
        }
    }
}

static void prepare(struct work *work)
{
    struct pw_journal journal = {0};
    if (work->digest->journal)
        journal = pw_journal_read(work->scratch, work->digest->journal);
    if (journal.lost)
        pw_strings_add(
            work->profile->arena, &work->profile->notes,
            "There was no room to note every tag and region, so some samples lack them.");
    struct pw_labels *labels = pw_labels_new(work->scratch, &journal);
    bool *was_seen = pw_arena_alloc(work->scratch, work->count, sizeof *was_seen);
    for (size_t i = 0; i < work->count; i++) {
        const struct pw_spell *spell = &work->spells[i];
        work->contexts[i] = pw_labels_at(labels, work->profile, spell->tid,
                                         spell->start_ns + (spell->end_ns - spell->start_ns) / 2);
        was_seen[i] =
            !spell->is_unseen && spell->doing != PW_DOING_CPU && spell->doing != PW_DOING_READY;
    }
    fill_in_waits(work, was_seen, true, 1.1);
    fill_in_waits(work, was_seen, true, 2);
    fill_in_waits(work, was_seen, false, 2);
    fill_in_waits(work, was_seen, true, 8);
}

/*
 * Threads go by name, and namesakes in one process by their order, so that they match across runs.
 * It comes after the waits are filled in, which takes threads for alike.
 */
static void add_threads(struct work *work)
{
    const struct pw_recording *recording = work->digest->recording;
    struct pw_keys namesakes = {0};
    uint32_t *counts = pw_arena_alloc(work->scratch, recording->thread_count, sizeof *counts);
    const char **labels = pw_arena_alloc(work->scratch, recording->thread_count, sizeof *labels);
    struct pw_index known = {0};
    for (size_t i = 0; i < recording->thread_count; i++) {
        const struct pw_recorded_thread *thread = &recording->threads[i];
        const uint32_t order =
            ++counts[pw_keys_add(work->scratch, &namesakes, thread->leader, thread->name)];
        const char *name = recording->thread_names.keys.items[thread->name];
        const char *rank = recording->threads[thread->leader].rank;
        labels[i] = order > 1 ? pw_arena_printf(work->scratch, "%s #%u", name, order) : name;
        if (rank)
            labels[i] = pw_arena_printf(work->scratch, PW_RANK_PREFIX "%s/%s", rank, labels[i]);
        if (pw_index_add(work->scratch, &known, labels[i]) >= MOST_THREADS)
            labels[i] = "[later threads]";
    }
    struct pw_keys pairs = {0};
    uint32_t *contexts = pw_arena_alloc(work->scratch, work->count, sizeof *contexts);
    for (size_t i = 0; i < work->count; i++) {
        const uint32_t thread = work->spells[i].thread;
        const size_t seen = pairs.count;
        const uint32_t pair = pw_keys_add(work->scratch, &pairs, work->contexts[i], thread);
        if (pair == seen) {
            struct pw_context context = work->profile->contexts[work->contexts[i]];
            context.thread = labels[thread];
            contexts[pair] = pw_profile_context(work->profile, &context);
        }
        work->contexts[i] = contexts[pair];
    }
}

/* Spreads a spell over the slots of its part in one window. */
static void spread(struct work *work, const struct pw_spell *spell, struct pw_stretch window,
                   struct pw_cost cost)
{
    const struct pw_digest *digest = work->digest;
    double start = (double)pw_clock_gap(spell->start_ns, digest->origin_ns);
    double end = (double)pw_clock_gap(spell->end_ns, digest->origin_ns);
    double from = fmax(start, (double)pw_clock_gap(window.start_ns, digest->origin_ns));
    double to = fmin(end, (double)pw_clock_gap(window.end_ns, digest->origin_ns));
    double stall = end - spell->stalled * (end - start);
    cost.slot = (uint32_t)(from / digest->slot_ns);
    if (end <= start) {
        cost.amount = spell->weight_ns;
        pw_profile_add(work->profile, cost);
    }
    for (; from < to; cost.slot++) {
        double until = fmin(to, (cost.slot + 1.0) * digest->slot_ns);
        cost.amount = (until - from) / (end - start) * spell->weight_ns;
        cost.stalled = fmax(0, until - fmax(from, stall)) / (end - start) * spell->weight_ns;
        pw_profile_add(work->profile, cost);
        from = until;
    }
}

static void add_notes(const struct work *work)
{
    const struct pw_recording *recording = work->digest->recording;
    struct pw_profile *profile = work->profile;
    const struct {
        bool applies;
        const char *text;
    } notes[] = {
        {!recording->sampling.sees_kernel,
         "Time in the kernel is shown as [kernel], with no stack. Stacks for it need root, or: "
         "sysctl kernel.perf_event_paranoid=1"},
        {recording->was_refused,
         "Some waits have no stack or kind, since this user may not look at the blocked thread. "
         "That needs root, or: sysctl kernel.yama.ptrace_scope=0"},
        {pw_profile_is_truncated(profile),
         "Stacks under [truncated] lack their outer calls. They are deeper than --stack-size, or "
         "pass through code that has no unwinding tables."},
        {recording->is_full, "There were too many distinct stacks, so later ones were cut short."},
    };
    PW_EACH(note, notes, PW_COUNT(notes))
        if (note->applies)
            pw_strings_add(profile->arena, &profile->notes, note->text);
}

struct pw_profile *pw_digest_profile(struct pw_arena *arena, const char *title,
                                     const struct pw_digest *digest)
{
    const struct pw_recording *recording = digest->recording;
    struct pw_profile *profile = pw_profile_new(arena, title);
    profile->event = recording->sampling.uses_cycles ? "cycles" : "cpu-clock";
    profile->rate_hz = recording->rate_hz;
    profile->lost = (double)digest->summary.lost;
    profile->duration_ns = (double)pw_clock_gap(digest->summary.end_ns, digest->origin_ns);
    profile->slot_ns = digest->slot_ns;

    struct work work = {pw_arena_new(), digest, profile, recording->spells, recording->count, NULL};
    work.contexts = pw_arena_alloc(work.scratch, work.count, sizeof *work.contexts);
    prepare(&work);
    add_threads(&work);
    struct pw_naming *naming = pw_naming_new(work.scratch, profile, recording, digest->style);
    const struct pw_stretch *last = digest->windows + digest->window_count;
    for (size_t i = 0; i < work.count; i++) {
        const struct pw_spell *spell = &work.spells[i];
        const struct pw_stretch *window = window_from(digest, spell->start_ns);
        /* A wait for its turn is not the benchmark's, also where it was not seen. */
        if (window == last || window->start_ns > spell->end_ns ||
            (digest->style.is_benchmark && spell->is_unseen && !is_within_a_window(digest, spell)))
            continue;
        const struct pw_cost cost = {.call = pw_naming_call(naming, spell->stack, spell->doing),
                                     .context = work.contexts[i],
                                     .doing = spell->doing};
        if (cost.call == PW_KEYS_NONE)
            continue;
        profile->samples += spell->is_sample;
        profile->truncated += spell->is_sample && pw_naming_is_truncated(naming, spell->stack);
        if (digest->code && spell->is_sample)
            pw_hot_code_add(digest->code, recording, spell->stack, spell->weight_ns);
        for (; window < last && window->start_ns <= spell->end_ns; window++)
            spread(&work, spell, *window, cost);
    }
    add_notes(&work);
    pw_arena_free(work.scratch);
    return profile;
}
