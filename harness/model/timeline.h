/*
 * timeline.h - what a program's threads did, and when, whoever recorded it.
 *
 * An event is a span or a moment. A thread is in one state at a time, and a CPU runs one thread or
 * collects garbage, so only regions overlap within a lane. GHC's capabilities count as CPUs.
 * Everything lives in the timeline's arena.
 */
#ifndef PW_MODEL_TIMELINE_H
#define PW_MODEL_TIMELINE_H

#include "util/index.h"

/* Saved traces hold these numbers: add only at the end. */
enum pw_event_kind {
    /* Spans. The text of a running span says why it ended, and of the others why they began. */
    PW_EVENT_RUNNING,
    PW_EVENT_READY,
    PW_EVENT_BLOCKED,
    PW_EVENT_FOREIGN, /* a Haskell thread in a call to C, where the log cannot follow it */
    PW_EVENT_GC,
    PW_EVENT_GC_IDLE,
    PW_EVENT_REGION,
    /* Moments, whose amount is how many there were. */
    PW_EVENT_MIGRATION, /* on the CPU that the thread went to */
    PW_EVENT_WAKEUP,
    PW_EVENT_MARK,
    PW_EVENT_MESSAGE,
    PW_EVENT_GC_NOTE,
    PW_EVENT_LOST, /* records that the kernel or the journal had no room for */
    PW_EVENT_SPARK_CREATED,
    PW_EVENT_SPARK_DUD,
    PW_EVENT_SPARK_OVERFLOWED,
    PW_EVENT_SPARK_RUN,
    PW_EVENT_SPARK_STOLEN,
    PW_EVENT_SPARK_CONVERTED, /* run or stolen, where the log does not say which */
    PW_EVENT_SPARK_FIZZLED,
    PW_EVENT_SPARK_COLLECTED,
    /* Moments whose amount is bytes. */
    PW_EVENT_ALLOCATED,
    PW_EVENT_COPIED, /* by one collection, whose generation is the text */
    /* Moments whose amount is a level that holds until the next. */
    PW_EVENT_HEAP_SIZE,
    PW_EVENT_HEAP_LIVE,
    PW_EVENT_SPARK_POOL, /* of one capability */
    /* A record of the source that gave no other event. Its text is all of it, and its amount 0. */
    PW_EVENT_RECORD,
    PW_EVENT_KINDS
};

#define PW_NO_THREAD UINT32_MAX
#define PW_NO_CPU UINT16_MAX
#define PW_TIMELINE_MOST_CPUS 8192
/* The largest time or amount, so that a double holds it exactly. As nanoseconds, 104 days. */
#define PW_TIMELINE_MOST ((UINT64_C(1) << 53U) - 1)

struct pw_event {
    uint64_t start_ns; /* from the start of the trace */
    uint64_t amount;   /* for a span, its length in ns */
    uint32_t thread;   /* its place in `threads`, or PW_NO_THREAD */
    uint32_t text;     /* its place in `texts`, of which the first is empty */
    uint16_t cpu;      /* or PW_NO_CPU */
    uint8_t kind;
};

struct pw_thread {
    uint32_t id;
    uint32_t process; /* 0 if unknown */
    const char *name; /* may be empty */
    size_t open;      /* while building: its unfinished state's place in `events` plus one, or 0 */
};

/* How many records of one type the source held. */
struct pw_record_count {
    uint32_t id;
    const char *name;
    uint64_t count;
};

enum pw_timeline_source {
    PW_TIMELINE_KERNEL,
    PW_TIMELINE_EVENTLOG
};

struct pw_timeline {
    struct pw_arena *arena;
    enum pw_timeline_source source;
    const char *title; /* the command line */
    uint64_t duration_ns;
    uint32_t recorded; /* a bit for each kind of event whose absence means that there was none */
    bool has_cpu[PW_TIMELINE_MOST_CPUS];

    struct pw_event *events; /* by their starts, once finished */
    size_t count;
    struct pw_thread *threads;
    size_t thread_count;
    struct pw_index texts;
    struct pw_record_count *records;
    size_t record_count;
    struct pw_strings warnings; /* what is missing from this trace */
    struct pw_strings notes;    /* what could not be had, and how to get it */
};

struct pw_interval {
    uint64_t start_ns;
    uint64_t end_ns;
};

struct pw_timeline *pw_timeline_new(struct pw_arena *arena, enum pw_timeline_source source);
/* The text's number. It is copied. */
uint32_t pw_timeline_intern(struct pw_timeline *timeline, const char *text);
uint32_t pw_timeline_add_thread(struct pw_timeline *timeline, uint32_t id, uint32_t process);
/* Notes its kind as recorded, and its CPU as present. */
void pw_timeline_add(struct pw_timeline *timeline, struct pw_event event);

/* The thread's unfinished state, or NULL. Valid until the next event is added. */
struct pw_event *pw_timeline_state(const struct pw_timeline *timeline, uint32_t thread);
/* Ends the state of the span's thread, and begins this one. */
void pw_timeline_enter(struct pw_timeline *timeline, struct pw_event span);
void pw_timeline_leave(struct pw_timeline *timeline, uint32_t thread, uint64_t time_ns);
/* Ends every state at `end_ns`, or at the last event if that is later, and orders the events. */
void pw_timeline_finish(struct pw_timeline *timeline, uint64_t end_ns);

bool pw_timeline_records(const struct pw_timeline *timeline, enum pw_event_kind kind);
size_t pw_timeline_cpu_count(const struct pw_timeline *timeline);
/* "CPU" or "capability". */
const char *pw_timeline_cpu_word(const struct pw_timeline *timeline);
/* Such as "worker (1234)", or "thread 7" for one with no name. */
const char *pw_timeline_thread_label(struct pw_arena *arena, const struct pw_timeline *timeline,
                                     uint32_t thread);
/* Such as "gc_idle". */
const char *pw_event_kind_name(enum pw_event_kind kind);

static inline const char *pw_event_text(const struct pw_timeline *timeline,
                                        const struct pw_event *event)
{
    return timeline->texts.keys.items[event->text];
}

static inline bool pw_event_is_span(const struct pw_event *event)
{
    return event->kind <= PW_EVENT_REGION;
}

static inline bool pw_event_is_level(const struct pw_event *event)
{
    return event->kind >= PW_EVENT_HEAP_SIZE && event->kind <= PW_EVENT_SPARK_POOL;
}

static inline uint64_t pw_event_end_ns(const struct pw_event *event)
{
    return event->start_ns + (pw_event_is_span(event) ? event->amount : 0);
}

/* Whether any of it lies in the interval, ends included. */
static inline bool pw_event_touches(const struct pw_event *event, struct pw_interval interval)
{
    return event->start_ns <= interval.end_ns && pw_event_end_ns(event) >= interval.start_ns;
}

#endif
