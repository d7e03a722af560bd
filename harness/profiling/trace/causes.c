#include "profiling/trace/causes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "os/clock.h"
#include "os/files.h"
#include "profiling/symbols/kernelsyms.h"
#include "profiling/trace/sched_events.h"
#include "util/order.h"
#include "util/random.h"

enum {
    /* Each time that we wake can cost the program a switch, so it is often only while the
     * scheduler's events fill their buffers. */
    PAUSE_MS = 25,
    BUSY_PAUSE_MS = 5,
    BUSY_RECORDS = 200,
    MOST_QUESTIONS = 64, /* between two pauses */
};

enum clue_kind {
    CLUE_STACK,  /* taken just before the thread left its CPU */
    CLUE_ANSWER, /* from /proc, while it was blocked */
    CLUE_WAKEUP
};

struct clue {
    uint64_t time_ns; /* of CLOCK_MONOTONIC */
    uint32_t tid;
    enum clue_kind kind;
    size_t number; /* of the stack, or of the answer's text */
};

struct pw_causes {
    struct pw_arena *arena;
    struct pw_recorder *recorder;
    struct pw_timeline *timeline;
    struct pw_sched_events *sched;
    uint64_t lost;
    struct clue *clues;
    size_t clue_count;
    /* Wake-ups wait a pause, by when the recorder has seen those threads that are ours. */
    struct pw_arena *pause_arena;
    struct clue *wakeups;
    size_t wakeup_count;
    struct pw_index stack_keys;
    uint64_t *addresses; /* PW_SCHED_DEPTH for each distinct stack */
    size_t address_count;
    size_t *asked; /* for each thread, the `open` of the last wait that it was asked about */
    size_t asked_count;
};

struct pw_causes *pw_causes_new(struct pw_recorder *recorder)
{
    struct pw_arena *arena = pw_arena_new();
    struct pw_causes *causes = pw_arena_alloc(arena, 1, sizeof *causes);
    *causes = (struct pw_causes){.arena = arena,
                                 .recorder = recorder,
                                 .timeline = pw_recorder_timeline(recorder),
                                 .sched = pw_sched_events_open(arena)};
    return causes;
}

void pw_causes_free(struct pw_causes *causes)
{
    if (!causes)
        return;
    pw_sched_events_close(causes->sched);
    pw_arena_free(causes->pause_arena);
    pw_arena_free(causes->arena);
}

static void keep_event(void *context, const struct pw_sched_event *event)
{
    struct pw_causes *causes = context;
    struct clue clue = {event->time_ns, event->tid, CLUE_WAKEUP, 0};
    if (event->kind == PW_SCHED_WAKEUPS) {
        *PW_APPEND(causes->pause_arena, causes->wakeups, causes->wakeup_count) = clue;
        return;
    }
    char key[24];
    snprintf(key, sizeof key, "%" PRIx64,
             pw_hash(PW_HASH_START, event->stack, sizeof event->stack));
    clue.kind = CLUE_STACK;
    clue.number = pw_index_add(causes->arena, &causes->stack_keys, key);
    bool is_new = clue.number * PW_SCHED_DEPTH == causes->address_count;
    for (size_t i = 0; is_new && i < PW_SCHED_DEPTH; i++)
        *PW_APPEND(causes->arena, causes->addresses, causes->address_count) = event->stack[i];
    *PW_APPEND(causes->arena, causes->clues, causes->clue_count) = clue;
}

static void sift_wakeups(struct pw_causes *causes)
{
    PW_EACH(wakeup, causes->wakeups, causes->wakeup_count)
        if (pw_recorder_has_seen(causes->recorder, (pid_t)wakeup->tid))
            *PW_APPEND(causes->arena, causes->clues, causes->clue_count) = *wakeup;
    pw_arena_free(causes->pause_arena);
    causes->pause_arena = pw_arena_new();
    causes->wakeups = NULL;
    causes->wakeup_count = 0;
}

static void drain(struct pw_causes *causes)
{
    sift_wakeups(causes);
    causes->lost += pw_sched_events_drain(causes->sched, keep_event, causes);
}

static void ask(struct pw_causes *causes, const struct pw_thread *thread)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *path =
        pw_arena_printf(scratch, "/proc/%u/task/%u/wchan", thread->process, thread->id);
    uint64_t now_ns = pw_clock_now_ns();
    const char *function = pw_file_text(scratch, path);
    if (function && *function && strcmp(function, "0") != 0) {
        function = pw_arena_slice(scratch, function, strcspn(function, "."));
        uint32_t text = pw_timeline_intern(causes->timeline, pw_kernelsyms_explain(&function, 1));
        *PW_APPEND(causes->arena, causes->clues, causes->clue_count) =
            (struct clue){now_ns, thread->id, CLUE_ANSWER, text};
    }
    pw_arena_free(scratch);
}

static void ask_the_blocked(struct pw_causes *causes)
{
    const struct pw_timeline *timeline = causes->timeline;
    size_t questions = 0;
    for (uint32_t i = 0; i < timeline->thread_count && questions < MOST_QUESTIONS; i++) {
        if (i == causes->asked_count)
            *PW_APPEND(causes->arena, causes->asked, causes->asked_count) = 0;
        const struct pw_event *state = pw_timeline_state(timeline, i);
        if (!state || state->kind != PW_EVENT_BLOCKED ||
            causes->asked[i] == timeline->threads[i].open)
            continue;
        causes->asked[i] = timeline->threads[i].open;
        ask(causes, &timeline->threads[i]);
        questions++;
    }
}

uint64_t pw_causes_gather(struct pw_causes *causes)
{
    size_t before = causes->clue_count;
    drain(causes);
    bool is_busy = causes->clue_count - before + causes->wakeup_count > BUSY_RECORDS;
    if (pw_sched_events_obstacle(causes->sched, PW_SCHED_STACKS))
        ask_the_blocked(causes);
    return (is_busy ? BUSY_PAUSE_MS : PAUSE_MS) * UINT64_C(1000000);
}

static int by_thread_and_time(const void *left, const void *right)
{
    const struct clue *a = left;
    const struct clue *b = right;
    if (a->tid != b->tid)
        return a->tid < b->tid ? -1 : 1;
    return (a->time_ns > b->time_ns) - (a->time_ns < b->time_ns);
}

/* For each thread, the place of the first clue that has its number. */
static size_t *first_clues(const struct pw_causes *causes)
{
    const struct pw_timeline *timeline = causes->timeline;
    size_t *firsts = pw_arena_alloc(causes->arena, timeline->thread_count, sizeof *firsts);
    for (size_t i = 0; i < timeline->thread_count; i++)
        PW_COUNT_BEFORE(firsts[i], causes->clue_count, at,
                        causes->clues[at].tid < timeline->threads[i].id);
    return firsts;
}

/* Uses up the thread's clues as far as the end of this wait. */
static void explain_wait(struct pw_causes *causes, size_t place, size_t *next,
                         const uint32_t *stack_texts)
{
    struct pw_timeline *timeline = causes->timeline;
    struct pw_event wait = timeline->events[place];
    uint64_t end_ns = pw_event_end_ns(&wait);
    uint64_t woken_ns = end_ns;
    uint32_t tid = timeline->threads[wait.thread].id;
    for (; *next < causes->clue_count && causes->clues[*next].tid == tid; ++*next) {
        const struct clue *clue = &causes->clues[*next];
        uint64_t time_ns = pw_recorder_time(causes->recorder, clue->time_ns);
        if (time_ns >= end_ns)
            break;
        if (clue->kind == CLUE_STACK && time_ns <= wait.start_ns)
            wait.text = stack_texts[clue->number];
        else if (clue->kind == CLUE_ANSWER && time_ns >= wait.start_ns)
            wait.text = (uint32_t)clue->number;
        else if (clue->kind == CLUE_WAKEUP && time_ns >= wait.start_ns && time_ns < woken_ns)
            woken_ns = time_ns;
    }
    wait.amount = woken_ns - wait.start_ns;
    timeline->events[place] = wait;
    if (woken_ns < end_ns)
        pw_timeline_add(timeline, (struct pw_event){woken_ns, end_ns - woken_ns, wait.thread,
                                                    pw_timeline_intern(timeline, "woken"),
                                                    PW_NO_CPU, PW_EVENT_READY});
}

static void note_limits(struct pw_causes *causes)
{
    struct pw_timeline *timeline = causes->timeline;
    struct pw_arena *arena = timeline->arena;
    const char *no_stacks = pw_sched_events_obstacle(causes->sched, PW_SCHED_STACKS);
    const char *no_wakeups = pw_sched_events_obstacle(causes->sched, PW_SCHED_WAKEUPS);
    if (no_stacks)
        pw_strings_add(arena, &timeline->notes,
                       pw_arena_printf(arena,
                                       "Blocked threads were asked why every %d ms, so shorter "
                                       "waits may have no cause. A cause for each needs %s.",
                                       PAUSE_MS, no_stacks));
    if (no_wakeups)
        pw_strings_add(arena, &timeline->notes,
                       pw_arena_printf(arena,
                                       "A thread that was woken counts as blocked until it runs. "
                                       "Seeing wake-ups needs %s.",
                                       no_wakeups));
    else
        timeline->recorded |= 1U << PW_EVENT_WAKEUP;
    if (!causes->lost)
        return;
    pw_timeline_add(timeline, (struct pw_event){timeline->duration_ns, causes->lost, PW_NO_THREAD,
                                                pw_timeline_intern(timeline, "causes and wake-ups"),
                                                PW_NO_CPU, PW_EVENT_LOST});
    pw_strings_add(arena, &timeline->warnings,
                   pw_arena_printf(arena,
                                   "%" PRIu64 " records of causes and wake-ups were lost, so some "
                                   "waits lack them. Leave a CPU free for perfward.",
                                   causes->lost));
}

void pw_causes_apply(struct pw_causes *causes)
{
    struct pw_timeline *timeline = causes->timeline;
    drain(causes);
    sift_wakeups(causes);
    const char **functions =
        pw_kernelsyms_find(causes->arena, causes->addresses, causes->address_count);
    size_t stacks = causes->stack_keys.keys.count;
    uint32_t *stack_texts = pw_arena_alloc(causes->arena, stacks, sizeof *stack_texts);
    for (size_t i = 0; i < stacks; i++)
        stack_texts[i] = pw_timeline_intern(
            timeline, pw_kernelsyms_explain(functions + i * PW_SCHED_DEPTH, PW_SCHED_DEPTH));

    pw_order_items(causes->clues, causes->clue_count, sizeof *causes->clues, by_thread_and_time);
    size_t *next = first_clues(causes);
    for (size_t i = 0, count = timeline->count; i < count; i++)
        if (timeline->events[i].kind == PW_EVENT_BLOCKED)
            explain_wait(causes, i, &next[timeline->events[i].thread], stack_texts);
    note_limits(causes);
    pw_timeline_finish(timeline, timeline->duration_ns);
}
