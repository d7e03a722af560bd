#include "model/timeline.h"

#include <stdlib.h>

#include "os/clock.h"

struct pw_timeline *pw_timeline_new(struct pw_arena *arena, enum pw_timeline_source source)
{
    struct pw_timeline *timeline = pw_arena_alloc(arena, 1, sizeof *timeline);
    timeline->arena = arena;
    timeline->source = source;
    timeline->title = "";
    pw_timeline_intern(timeline, "");
    return timeline;
}

uint32_t pw_timeline_intern(struct pw_timeline *timeline, const char *text)
{
    return (uint32_t)pw_index_add(timeline->arena, &timeline->texts, text);
}

uint32_t pw_timeline_add_thread(struct pw_timeline *timeline, uint32_t id, uint32_t process)
{
    *PW_APPEND(timeline->arena, timeline->threads, timeline->thread_count) =
        (struct pw_thread){.id = id, .process = process, .name = ""};
    return (uint32_t)timeline->thread_count - 1;
}

void pw_timeline_add(struct pw_timeline *timeline, struct pw_event event)
{
    if (event.cpu < PW_TIMELINE_MOST_CPUS)
        timeline->has_cpu[event.cpu] = true;
    else
        event.cpu = PW_NO_CPU;
    if (event.amount > PW_TIMELINE_MOST)
        event.amount = PW_TIMELINE_MOST;
    timeline->recorded |= 1U << event.kind;
    *PW_APPEND(timeline->arena, timeline->events, timeline->count) = event;
}

struct pw_event *pw_timeline_state(const struct pw_timeline *timeline, uint32_t thread)
{
    size_t open = timeline->threads[thread].open;
    return open ? &timeline->events[open - 1] : NULL;
}

void pw_timeline_leave(struct pw_timeline *timeline, uint32_t thread, uint64_t time_ns)
{
    struct pw_event *state = pw_timeline_state(timeline, thread);
    if (state)
        state->amount = pw_clock_gap(time_ns, state->start_ns);
    timeline->threads[thread].open = 0;
}

void pw_timeline_enter(struct pw_timeline *timeline, struct pw_event span)
{
    pw_timeline_leave(timeline, span.thread, span.start_ns);
    pw_timeline_add(timeline, span);
    timeline->threads[span.thread].open = timeline->count;
}

/* Of equal starts, the one that was added first comes first. */
static int by_start(const void *left, const void *right)
{
    const struct pw_event *a = *(const struct pw_event *const *)left;
    const struct pw_event *b = *(const struct pw_event *const *)right;
    if (a->start_ns != b->start_ns)
        return a->start_ns < b->start_ns ? -1 : 1;
    return (a > b) - (a < b);
}

static void sort_events(struct pw_timeline *timeline)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_event *copies = pw_arena_alloc(scratch, timeline->count, sizeof *copies);
    const void **order = pw_arena_alloc(scratch, timeline->count, sizeof *order);
    for (size_t i = 0; i < timeline->count; i++) {
        copies[i] = timeline->events[i];
        order[i] = &copies[i];
    }
    qsort(order, timeline->count, sizeof *order, by_start);
    for (size_t i = 0; i < timeline->count; i++)
        timeline->events[i] = *(const struct pw_event *)order[i];
    pw_arena_free(scratch);
}

void pw_timeline_finish(struct pw_timeline *timeline, uint64_t end_ns)
{
    bool sorted = true;
    PW_EACH(event, timeline->events, timeline->count) {
        sorted &= event == timeline->events || event[-1].start_ns <= event->start_ns;
        if (pw_event_end_ns(event) > end_ns)
            end_ns = pw_event_end_ns(event);
    }
    timeline->duration_ns = end_ns;
    for (uint32_t thread = 0; thread < timeline->thread_count; thread++)
        pw_timeline_leave(timeline, thread, end_ns);
    if (!sorted)
        sort_events(timeline);
}

bool pw_timeline_records(const struct pw_timeline *timeline, enum pw_event_kind kind)
{
    return timeline->recorded & 1U << kind;
}

size_t pw_timeline_cpu_count(const struct pw_timeline *timeline)
{
    size_t count = 0;
    for (size_t cpu = 0; cpu < PW_TIMELINE_MOST_CPUS; cpu++)
        count += timeline->has_cpu[cpu];
    return count;
}

const char *pw_timeline_cpu_word(const struct pw_timeline *timeline)
{
    return timeline->source == PW_TIMELINE_EVENTLOG ? "capability" : "CPU";
}

const char *pw_timeline_thread_label(struct pw_arena *arena, const struct pw_timeline *timeline,
                                     uint32_t thread)
{
    const struct pw_thread *found = &timeline->threads[thread];
    return *found->name ? pw_arena_printf(arena, "%s (%u)", found->name, found->id)
                        : pw_arena_printf(arena, "thread %u", found->id);
}

const char *pw_event_kind_name(enum pw_event_kind kind)
{
    static const char *const names[PW_EVENT_KINDS] = {
        [PW_EVENT_RUNNING] = "running",
        [PW_EVENT_READY] = "ready",
        [PW_EVENT_BLOCKED] = "blocked",
        [PW_EVENT_FOREIGN] = "foreign",
        [PW_EVENT_GC] = "gc",
        [PW_EVENT_GC_IDLE] = "gc_idle",
        [PW_EVENT_REGION] = "region",
        [PW_EVENT_MIGRATION] = "migration",
        [PW_EVENT_WAKEUP] = "wakeup",
        [PW_EVENT_MARK] = "mark",
        [PW_EVENT_MESSAGE] = "message",
        [PW_EVENT_GC_NOTE] = "gc_note",
        [PW_EVENT_LOST] = "lost",
        [PW_EVENT_SPARK_CREATED] = "spark_created",
        [PW_EVENT_SPARK_DUD] = "spark_dud",
        [PW_EVENT_SPARK_OVERFLOWED] = "spark_overflowed",
        [PW_EVENT_SPARK_RUN] = "spark_run",
        [PW_EVENT_SPARK_STOLEN] = "spark_stolen",
        [PW_EVENT_SPARK_CONVERTED] = "spark_converted",
        [PW_EVENT_SPARK_FIZZLED] = "spark_fizzled",
        [PW_EVENT_SPARK_COLLECTED] = "spark_collected",
        [PW_EVENT_ALLOCATED] = "allocated",
        [PW_EVENT_COPIED] = "copied",
        [PW_EVENT_HEAP_SIZE] = "heap_size",
        [PW_EVENT_HEAP_LIVE] = "heap_live",
        [PW_EVENT_SPARK_POOL] = "spark_pool",
        [PW_EVENT_RECORD] = "record",
    };
    return names[kind];
}
