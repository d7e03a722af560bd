#include "import/eventlog/replay.h"

#include <stdio.h>

#include "import/eventlog/fields.h"
#include "os/files.h"
#include "util/order.h"

#define STOP_FINISHED 5
#define STOP_BLACK_HOLE 8

/* In the order of the counters' record, which ends with the sparks that remain. */
static const uint8_t counted_sparks[] = {
    PW_EVENT_SPARK_CREATED,   PW_EVENT_SPARK_DUD,       PW_EVENT_SPARK_OVERFLOWED,
    PW_EVENT_SPARK_CONVERTED, PW_EVENT_SPARK_COLLECTED, PW_EVENT_SPARK_FIZZLED,
};

struct capability {
    size_t open; /* its latest span's place among the events plus one, or 0 */
    bool collecting;
    uint64_t allocated;
    uint64_t sparks[PW_COUNT(counted_sparks)];
};

struct replay {
    struct pw_arena *scratch;
    struct pw_timeline *timeline;
    struct pw_index thread_ids;
    struct capability *capabilities; /* and one more, for records that are of none */
    bool has_each_spark;             /* so the counters would count them twice */
    const struct pw_ghc_record *record;
    uint32_t thread; /* that the record names, or PW_NO_THREAD */
};

static uint64_t field(const struct replay *replay, size_t offset, size_t size)
{
    return pw_ghc_field(replay->record, offset, size);
}

static struct capability *capability(const struct replay *replay)
{
    uint16_t number = replay->record->capability;
    return &replay->capabilities[number == PW_NO_CPU ? PW_TIMELINE_MOST_CPUS : number];
}

/* The thread that the record starts with. */
static uint32_t named_thread(struct replay *replay)
{
    uint32_t id = (uint32_t)field(replay, 0, 4);
    char key[16];
    snprintf(key, sizeof key, "%x", id);
    size_t number = pw_index_add(replay->scratch, &replay->thread_ids, key);
    if (number == replay->timeline->thread_count)
        pw_timeline_add_thread(replay->timeline, id, 0);
    replay->thread = (uint32_t)number;
    return replay->thread;
}

static uint32_t running_thread(const struct replay *replay)
{
    size_t open = capability(replay)->open;
    uint32_t thread = open ? replay->timeline->events[open - 1].thread : PW_NO_THREAD;
    return thread != PW_NO_THREAD && replay->timeline->threads[thread].open == open ? thread
                                                                                    : PW_NO_THREAD;
}

static char *rest_of_record(const struct replay *replay, size_t offset)
{
    return pw_arena_slice(replay->scratch, (const char *)replay->record->payload + offset,
                          replay->record->size - offset);
}

static struct pw_event here(const struct replay *replay, enum pw_event_kind kind, uint32_t thread,
                            const char *text)
{
    return (struct pw_event){.start_ns = replay->record->time_ns,
                             .thread = thread,
                             .text = pw_timeline_intern(replay->timeline, text),
                             .cpu = replay->record->capability,
                             .kind = (uint8_t)kind};
}

static void add_moment(struct replay *replay, enum pw_event_kind kind, uint32_t thread,
                       uint64_t amount, const char *text)
{
    struct pw_event moment = here(replay, kind, thread, text);
    moment.amount = amount;
    pw_timeline_add(replay->timeline, moment);
}

static void wait_as(struct replay *replay, enum pw_event_kind kind, uint32_t thread,
                    const char *why)
{
    struct pw_event span = here(replay, kind, thread, why);
    span.cpu = PW_NO_CPU;
    pw_timeline_enter(replay->timeline, span);
}

static void end_collecting(struct pw_timeline *timeline, struct capability *state, uint64_t time_ns)
{
    if (state->collecting) {
        struct pw_event *span = &timeline->events[state->open - 1];
        span->amount = time_ns - span->start_ns;
    }
    state->collecting = false;
}

/* A capability does one thing at a time, even where the record that ends the last is missing. */
static void occupy(struct replay *replay, struct pw_event span)
{
    struct capability *state = capability(replay);
    uint32_t displaced = running_thread(replay);
    if (displaced != PW_NO_THREAD)
        pw_timeline_leave(replay->timeline, displaced, span.start_ns);
    end_collecting(replay->timeline, state, span.start_ns);
    state->collecting = span.thread == PW_NO_THREAD;
    if (state->collecting)
        pw_timeline_add(replay->timeline, span);
    else
        pw_timeline_enter(replay->timeline, span);
    state->open = replay->timeline->count;
}

/* Records of one time on two capabilities can come in either order. */
static void create_thread(struct replay *replay)
{
    uint32_t thread = named_thread(replay);
    if (!pw_timeline_state(replay->timeline, thread))
        wait_as(replay, PW_EVENT_READY, thread, "new");
}

static void stop_thread(struct replay *replay)
{
    static const struct {
        const char *why;
        enum pw_event_kind next;
    } stops[] = {
        [1] = {"heap overflow", PW_EVENT_READY},
        [2] = {"stack overflow", PW_EVENT_READY},
        [3] = {"yielded", PW_EVENT_READY},
        [4] = {"", PW_EVENT_BLOCKED},
        [STOP_FINISHED] = {"finished", PW_EVENT_READY},
        [6] = {"foreign call", PW_EVENT_FOREIGN},
        [7] = {"MVar", PW_EVENT_BLOCKED},
        [STOP_BLACK_HOLE] = {"black hole", PW_EVENT_BLOCKED},
        [9] = {"read", PW_EVENT_BLOCKED},
        [10] = {"write", PW_EVENT_BLOCKED},
        [11] = {"delay", PW_EVENT_BLOCKED},
        [12] = {"STM", PW_EVENT_BLOCKED},
        [16] = {"throwTo", PW_EVENT_BLOCKED},
        [18] = {"throwTo", PW_EVENT_BLOCKED},
        [19] = {"migrating", PW_EVENT_READY},
        [20] = {"MVar read", PW_EVENT_BLOCKED},
    };
    uint32_t thread = named_thread(replay);
    unsigned status = (unsigned)field(replay, 4, 2);
    bool known = status < PW_COUNT(stops) && stops[status].why;
    const char *why =
        known ? stops[status].why : pw_arena_printf(replay->scratch, "status %u", status);
    struct pw_event *state = pw_timeline_state(replay->timeline, thread);
    bool is_running = state && state->kind == PW_EVENT_RUNNING;
    /* Another capability has taken it up already. */
    if (is_running && state->cpu != replay->record->capability)
        return;
    if (is_running)
        state->text = pw_timeline_intern(replay->timeline, *why ? why : "blocked");
    if (status == STOP_FINISHED)
        pw_timeline_leave(replay->timeline, thread, replay->record->time_ns);
    else
        wait_as(replay, known ? stops[status].next : PW_EVENT_BLOCKED, thread, why);
    if (status == STOP_BLACK_HOLE && field(replay, 6, 4))
        add_moment(replay, PW_EVENT_MESSAGE, thread, 1,
                   pw_arena_printf(replay->scratch, "the black hole is owned by thread %u",
                                   (unsigned)field(replay, 6, 4)));
}

static void wake_thread(struct replay *replay)
{
    uint32_t thread = named_thread(replay);
    const struct pw_event *state = pw_timeline_state(replay->timeline, thread);
    if (state && state->kind == PW_EVENT_BLOCKED)
        wait_as(replay, PW_EVENT_READY, thread, "woken");
    if (replay->record->type == PW_GHC_WAKE_THREAD)
        add_moment(replay, PW_EVENT_WAKEUP, thread, 1, "");
}

static const char *from_capability(const struct replay *replay, uint64_t number)
{
    return pw_arena_printf(replay->scratch, "from capability %u", (unsigned)number);
}

static void migrate_thread(struct replay *replay)
{
    struct pw_event moment = here(replay, PW_EVENT_MIGRATION, named_thread(replay),
                                  from_capability(replay, replay->record->capability));
    moment.amount = 1;
    moment.cpu = (uint16_t)field(replay, 4, 2);
    pw_timeline_add(replay->timeline, moment);
}

static void name_thread(struct replay *replay, const char *name, bool replace)
{
    uint32_t number = named_thread(replay);
    struct pw_thread *thread = &replay->timeline->threads[number];
    if (replace || !*thread->name)
        thread->name = pw_arena_copy(replay->timeline->arena, name);
}

static void collect(struct replay *replay, enum pw_event_kind kind, const char *phase)
{
    if (replay->record->type == PW_GHC_GC_START || capability(replay)->collecting)
        occupy(replay, here(replay, kind, PW_NO_THREAD, phase));
}

/* Of a total that the capability keeps. */
static void add_increase(struct replay *replay, enum pw_event_kind kind, uint64_t *total,
                         uint64_t now)
{
    replay->timeline->recorded |= 1U << kind;
    if (now > *total)
        add_moment(replay, kind, PW_NO_THREAD, now - *total, "");
    *total = now;
}

static void count_sparks(struct replay *replay)
{
    for (size_t i = 0; !replay->has_each_spark && i < PW_COUNT(counted_sparks); i++)
        add_increase(replay, counted_sparks[i], &capability(replay)->sparks[i],
                     field(replay, 8 * i, 8));
    add_moment(replay, PW_EVENT_SPARK_POOL, PW_NO_THREAD,
               field(replay, 8 * PW_COUNT(counted_sparks), 8), "");
}

static void take_title(struct replay *replay)
{
    struct pw_strings words = pw_strings_split(replay->scratch, rest_of_record(replay, 4),
                                               replay->record->size - 4U, '\0');
    replay->timeline->title =
        pw_arena_copy(replay->timeline->arena, pw_strings_join(replay->scratch, &words, " "));
}

static void add_capabilities(struct replay *replay, uint64_t first, uint64_t count)
{
    for (uint64_t cpu = first; cpu < first + count && cpu < PW_TIMELINE_MOST_CPUS; cpu++)
        replay->timeline->has_cpu[cpu] = true;
}

/* Records that only say that something happened. With no text, they bring their own. */
static const struct plain_record {
    uint16_t type;
    uint8_t kind;
    const char *text;
} plain_records[] = {
    {PW_GHC_SPARK_CREATE, PW_EVENT_SPARK_CREATED, ""},
    {PW_GHC_SPARK_DUD, PW_EVENT_SPARK_DUD, ""},
    {PW_GHC_SPARK_OVERFLOW, PW_EVENT_SPARK_OVERFLOWED, ""},
    {PW_GHC_SPARK_RUN, PW_EVENT_SPARK_RUN, ""},
    {PW_GHC_OLD_RUN_SPARK, PW_EVENT_SPARK_RUN, ""},
    {PW_GHC_SPARK_FIZZLE, PW_EVENT_SPARK_FIZZLED, ""},
    {PW_GHC_SPARK_COLLECT, PW_EVENT_SPARK_COLLECTED, ""},
    {PW_GHC_USER_MARKER, PW_EVENT_MARK, NULL},
    {PW_GHC_USER_MESSAGE, PW_EVENT_MESSAGE, NULL},
    {PW_GHC_LOG_MESSAGE, PW_EVENT_MESSAGE, NULL},
    {PW_GHC_REQUEST_SEQUENTIAL_GC, PW_EVENT_GC_NOTE, "sequential GC requested"},
    {PW_GHC_REQUEST_PARALLEL_GC, PW_EVENT_GC_NOTE, "parallel GC requested"},
    {PW_GHC_CONCURRENT_MARK_BEGIN, PW_EVENT_GC_NOTE, "concurrent mark began"},
    {PW_GHC_CONCURRENT_MARK_END, PW_EVENT_GC_NOTE, "concurrent mark ended"},
    {PW_GHC_CONCURRENT_SYNC_BEGIN, PW_EVENT_GC_NOTE, "synchronisation began"},
    {PW_GHC_CONCURRENT_SYNC_END, PW_EVENT_GC_NOTE, "synchronisation ended"},
    {PW_GHC_CONCURRENT_SWEEP_BEGIN, PW_EVENT_GC_NOTE, "concurrent sweep began"},
    {PW_GHC_CONCURRENT_SWEEP_END, PW_EVENT_GC_NOTE, "concurrent sweep ended"},
};

/* The name, and then what the record holds. */
static const char *with_fields(const struct replay *replay, const char *name)
{
    const char *fields = pw_ghc_fields(replay->scratch, replay->record);
    return *fields ? pw_arena_printf(replay->scratch, "%s: %s", name, fields) : name;
}

static void replay_plain(struct replay *replay)
{
    PW_EACH(plain, plain_records, PW_COUNT(plain_records))
        if (plain->type == replay->record->type)
            add_moment(replay, plain->kind, running_thread(replay), 1,
                       plain->text ? with_fields(replay, plain->text) : rest_of_record(replay, 0));
}

static void replay_record(struct replay *replay)
{
    uint16_t type = replay->record->type;
    switch (type) {
    case PW_GHC_CREATE_THREAD:
        create_thread(replay);
        break;
    case PW_GHC_RUN_THREAD:
        occupy(replay, here(replay, PW_EVENT_RUNNING, named_thread(replay), ""));
        break;
    case PW_GHC_STOP_THREAD:
        stop_thread(replay);
        break;
    case PW_GHC_THREAD_RUNNABLE:
    case PW_GHC_WAKE_THREAD:
        wake_thread(replay);
        break;
    case PW_GHC_MIGRATE_THREAD:
        migrate_thread(replay);
        break;
    case PW_GHC_THREAD_LABEL:
        name_thread(replay, rest_of_record(replay, 4), true);
        break;
    case PW_GHC_CREATE_SPARK_THREAD:
        name_thread(replay, "spark evaluator", false);
        break;
    case PW_GHC_GC_START:
        collect(replay, PW_EVENT_GC, "starting");
        break;
    case PW_GHC_GC_WORK:
        collect(replay, PW_EVENT_GC, "working");
        break;
    case PW_GHC_GC_IDLE:
        collect(replay, PW_EVENT_GC_IDLE, "");
        break;
    case PW_GHC_GC_DONE:
        collect(replay, PW_EVENT_GC, "finishing");
        break;
    case PW_GHC_GC_END:
        end_collecting(replay->timeline, capability(replay), replay->record->time_ns);
        break;
    case PW_GHC_GC_STATISTICS:
        add_moment(
            replay, PW_EVENT_COPIED, PW_NO_THREAD, field(replay, 6, 8),
            pw_arena_printf(replay->scratch, "generation %u", (unsigned)field(replay, 4, 2)));
        break;
    case PW_GHC_HEAP_ALLOCATED:
        add_increase(replay, PW_EVENT_ALLOCATED, &capability(replay)->allocated,
                     field(replay, 4, 8));
        break;
    case PW_GHC_HEAP_SIZE:
    case PW_GHC_HEAP_LIVE:
        add_moment(replay, type == PW_GHC_HEAP_SIZE ? PW_EVENT_HEAP_SIZE : PW_EVENT_HEAP_LIVE,
                   PW_NO_THREAD, field(replay, 4, 8), "");
        break;
    case PW_GHC_SPARK_STEAL:
    case PW_GHC_OLD_STEAL_SPARK:
        add_moment(replay, PW_EVENT_SPARK_STOLEN, running_thread(replay), 1,
                   from_capability(replay, field(replay, type == PW_GHC_SPARK_STEAL ? 0 : 4, 2)));
        break;
    case PW_GHC_SPARK_COUNTERS:
        count_sparks(replay);
        break;
    case PW_GHC_ARGUMENTS:
        take_title(replay);
        break;
    case PW_GHC_STARTUP:
        add_capabilities(replay, 0, field(replay, 0, 2));
        break;
    case PW_GHC_CREATE_CAPABILITY:
        add_capabilities(replay, field(replay, 0, 2), 1);
        break;
    default:
        replay_plain(replay);
    }
}

/* Under the name that the log's own header has for its type. */
static void keep_record(struct replay *replay)
{
    const struct pw_record_count *types = replay->timeline->records;
    size_t type = 0;
    PW_COUNT_BEFORE(type, replay->timeline->record_count, at, types[at].id < replay->record->type);
    add_moment(replay, PW_EVENT_RECORD, replay->thread, 0, with_fields(replay, types[type].name));
}

/* What the log of a capability does not reach is unknown, so its last span ends with its log. */
static void close_capabilities(struct replay *replay, const struct pw_eventlog *log)
{
    for (size_t i = log->count; i--;) {
        replay->record = &log->records[i];
        uint32_t thread = running_thread(replay);
        if (thread != PW_NO_THREAD)
            pw_timeline_leave(replay->timeline, thread, replay->record->time_ns);
        end_collecting(replay->timeline, capability(replay), replay->record->time_ns);
    }
}

/* Turns the records into the timeline's events, and finishes it. */
static void replay_log(struct pw_arena *scratch, const struct pw_eventlog *log,
                       struct pw_timeline *timeline)
{
    struct replay replay = {scratch, timeline,
                            .capabilities = pw_arena_alloc(scratch, PW_TIMELINE_MOST_CPUS + 1,
                                                           sizeof(struct capability))};
    PW_EACH(type, timeline->records, timeline->record_count)
        replay.has_each_spark |=
            type->id >= PW_GHC_SPARK_CREATE && type->id <= PW_GHC_SPARK_COLLECT;
    for (size_t i = 0; i < log->count; i++) {
        const size_t events = timeline->count;
        replay.record = &log->records[i];
        replay.thread = PW_NO_THREAD;
        replay_record(&replay);
        if (timeline->count == events)
            keep_record(&replay);
    }
    close_capabilities(&replay, log);
    pw_timeline_finish(timeline, log->count ? log->records[log->count - 1].time_ns : 0);

    for (unsigned kind = PW_EVENT_SPARK_CREATED; kind <= PW_EVENT_SPARK_COLLECTED; kind++)
        if (replay.has_each_spark && kind != PW_EVENT_SPARK_CONVERTED)
            timeline->recorded |= 1U << kind;
    if (pw_timeline_records(timeline, PW_EVENT_RUNNING))
        timeline->recorded |= 1U << PW_EVENT_READY | 1U << PW_EVENT_BLOCKED |
                              1U << PW_EVENT_FOREIGN | 1U << PW_EVENT_MIGRATION;
    if (timeline->recorded & 1U << PW_EVENT_SPARK_CONVERTED)
        pw_strings_add(timeline->arena, &timeline->notes,
                       "Sparks were counted at each GC, which does not tell run from stolen. "
                       "+RTS -lf logs each spark.");
}

enum pw_status pw_eventlog_read(struct pw_arena *arena, struct pw_timeline **out, const char *name,
                                const char *bytes, size_t length, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_timeline *timeline = pw_timeline_new(arena, PW_TIMELINE_EVENTLOG);
    struct pw_eventlog log;
    enum pw_status status = pw_eventlog_split(scratch, &log, timeline, name, bytes, length, err);
    if (status == PW_OK) {
        replay_log(scratch, &log, timeline);
        if (!*timeline->title)
            timeline->title = pw_arena_copy(arena, pw_path_name(name));
        *out = timeline;
    }
    pw_arena_free(scratch);
    return status;
}
