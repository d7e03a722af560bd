#include "profiling/profile/sampler.h"

#include <math.h>
#include <stdlib.h>

#include "os/clock.h"
#include "os/files.h"
#include "profiling/profile/offcpu_stack.h"
#include "protocol/rank_variables.h"
#include "util/text.h"

enum {
    MOST_SPELLS = 500000,
    BUCKETS = 1024,
    LOOKS = 16,           /* that a thread holds, until its records catch up with them */
    SHORTEST_NS = 250000, /* between looks */
    CALM_NS = 10000000,   /* between looks, while no thread blocks */
    SETTLED_NS = 5000000,
    LATELY_NS = 500000000, /* since the last block, after which it is calm */
    SLACK = 2,             /* the intervals between samples that the balance may reach */
    RESTRAINT = 20,        /* looks take at most one part in this many of a CPU */
};

enum state {
    UNKNOWN,
    RUNNING,
    READY,
    BLOCKED
};

struct look {
    uint64_t time_ns;
    uint32_t stack;
    enum pw_doing doing;
};

struct process {
    struct pw_space space;
    uint32_t stack;  /* that is only its name */
    uint32_t leader; /* the number of its first thread */
    size_t threads;
    bool has_sought_rank;
};

struct thread {
    struct thread *next;
    struct process *process;
    pid_t pid;
    pid_t tid;
    uint32_t number; /* among the recording's threads */
    enum state state;
    uint64_t since_ns;
    double unsampled_ns; /* time on the CPU since its last sample */
    uint32_t last_stack; /* or PW_KEYS_NONE */
    bool is_refused;
    struct look looks[LOOKS];
    size_t look_count;
};

struct pw_sampler {
    struct pw_recording recording;
    struct pw_unwinder *unwinder;
    struct pw_backtrace backtrace;
    unsigned char *room;
    unsigned stack_bytes;
    double period_ns;
    unsigned samples_a_look;
    double balance_ns; /* time on the CPU that no sample has stood for. Threads trade timers */
    struct thread *buckets[BUCKETS];
    size_t awake;        /* threads that are running or ready */
    uint64_t stalled_ns; /* when that last fell to none */
    uint64_t blocked_ns; /* when a thread last blocked */
};

static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        pw_out_of_memory();
    return memory;
}

static struct thread **link_to(struct pw_sampler *sampler, pid_t tid)
{
    struct thread **link = &sampler->buckets[(size_t)tid % BUCKETS];
    while (*link && (*link)->tid != tid)
        link = &(*link)->next;
    return link;
}

static struct process *find_process(struct pw_sampler *sampler, pid_t pid)
{
    const struct thread *leader = *link_to(sampler, pid);
    if (leader)
        return leader->process;
    PW_EACH(bucket, sampler->buckets, BUCKETS)
        for (const struct thread *thread = *bucket; thread; thread = thread->next)
            if (thread->pid == pid)
                return thread->process;
    return NULL;
}

static void name_thread(struct pw_recording *recording, const struct thread *thread,
                        const char *name)
{
    recording->threads[thread->number].name =
        (uint32_t)pw_index_add(recording->arena, &recording->thread_names, name);
}

static struct thread *add_thread(struct pw_sampler *sampler, const struct pw_record *record)
{
    struct pw_recording *recording = &sampler->recording;
    const uint32_t number = (uint32_t)recording->thread_count;
    struct process *process = find_process(sampler, record->pid);
    if (!process) {
        const struct process *parent =
            record->kind == PW_RECORD_FORK ? find_process(sampler, record->parent_pid) : NULL;
        process = allocate(sizeof *process);
        if (parent)
            pw_space_copy(&process->space, &parent->space);
        process->stack = parent ? parent->stack : PW_KEYS_NONE;
        process->leader = number;
    }
    process->threads++;
    struct thread *thread = *link_to(sampler, record->tid) = allocate(sizeof *thread);
    *thread = (struct thread){.process = process,
                              .pid = record->pid,
                              .tid = record->tid,
                              .number = number,
                              .last_stack = PW_KEYS_NONE};
    PW_APPEND(recording->arena, recording->threads, recording->thread_count)->leader =
        process->leader;
    const struct thread *creator =
        record->kind == PW_RECORD_FORK ? *link_to(sampler, record->parent_tid) : NULL;
    name_thread(recording, thread,
                creator
                    ? recording->thread_names.keys.items[recording->threads[creator->number].name]
                    : "thread");
    return thread;
}

static void remove_thread(struct thread **link, struct thread *thread)
{
    *link = thread->next;
    if (--thread->process->threads == 0) {
        pw_space_clear(&thread->process->space);
        free(thread->process);
    }
    free(thread);
}

/* Until it executes a program, a child of our own launcher has no name, and is not the user's. */
static bool is_users(const struct thread *thread)
{
    return thread->process->stack != PW_KEYS_NONE;
}

static uint32_t stand_in(struct pw_sampler *sampler, const struct thread *thread,
                         enum pw_stack_mark mark)
{
    return pw_recording_mark(&sampler->recording, thread->process->stack, mark);
}

static const struct look *look_since(const struct thread *thread, uint64_t until_ns)
{
    PW_EACH(look, thread->looks, LOOKS)
        if (look->time_ns >= thread->since_ns && look->time_ns <= until_ns)
            return look;
    return NULL;
}

/* Records what the thread did from `since_ns` until now. */
static void account(struct pw_sampler *sampler, struct thread *thread, uint64_t now_ns)
{
    double length_ns = (double)pw_clock_gap(now_ns, thread->since_ns);
    struct pw_spell spell = {thread->since_ns, now_ns, (float)length_ns, .tid = thread->tid,
                             .thread = thread->number};
    if (thread->state == UNKNOWN || !is_users(thread) || length_ns <= 0)
        return;
    if (thread->state == RUNNING) {
        /* Where no sample is taken in the kernel, it shows as a gap between samples. */
        thread->unsampled_ns += length_ns;
        sampler->balance_ns += length_ns;
        double excess_ns = sampler->balance_ns - SLACK * sampler->period_ns;
        if (excess_ns <= 0)
            return;
        sampler->balance_ns -= excess_ns;
        spell.weight_ns = sampler->recording.sampling.sees_kernel ? 0 : (float)excess_ns;
        spell.stack = stand_in(sampler, thread, PW_MARK_KERNEL);
    } else if (thread->state == READY) {
        spell.doing = PW_DOING_READY;
        spell.stack = thread->last_stack != PW_KEYS_NONE
                          ? thread->last_stack
                          : stand_in(sampler, thread, PW_MARK_NO_STACK);
    } else {
        const struct look *look = look_since(thread, now_ns);
        spell.is_unseen = !look;
        spell.doing = (uint8_t)(look ? look->doing : PW_DOING_OTHER);
        spell.stack = look ? look->stack : stand_in(sampler, thread, PW_MARK_NO_STACK);
        /* The thread that ends a stall is the one that the others were waiting for. */
        if (sampler->awake == 0)
            spell.stalled =
                (float)fmin(1, (double)pw_clock_gap(now_ns, sampler->stalled_ns) / length_ns);
    }
    pw_recording_add(&sampler->recording, spell);
}

static bool is_awake(enum state state)
{
    return state == RUNNING || state == READY;
}

static void enter(struct pw_sampler *sampler, struct thread *thread, enum state state,
                  uint64_t now_ns)
{
    account(sampler, thread, now_ns);
    sampler->awake = sampler->awake + is_awake(state) - is_awake(thread->state);
    if (sampler->awake == 0)
        sampler->stalled_ns = now_ns;
    if (state == BLOCKED || thread->state == UNKNOWN)
        sampler->blocked_ns = now_ns;
    thread->state = state;
    thread->since_ns = now_ns;
}

static uint32_t unwind(struct pw_sampler *sampler, const struct thread *thread,
                       const struct pw_snapshot *snapshot)
{
    pw_unwind(sampler->unwinder, &sampler->backtrace, &thread->process->space, snapshot);
    return pw_recording_stack(&sampler->recording, thread->process->stack, &sampler->backtrace);
}

static void add_sample(struct pw_sampler *sampler, struct thread *thread,
                       const struct pw_record *record)
{
    enter(sampler, thread, RUNNING, record->time_ns);
    if (!is_users(thread))
        return;
    /* The kernel keeps changing the cycles between samples, to reach the rate. */
    double weight_ns = sampler->recording.sampling.uses_cycles
                           ? fmin(thread->unsampled_ns, SLACK * sampler->period_ns)
                           : sampler->period_ns;
    thread->unsampled_ns = 0;
    sampler->balance_ns -= weight_ns;
    uint32_t stack = thread->last_stack = unwind(sampler, thread, &record->stack);
    /* While it starts or ends a program, a thread has no stack of its own. */
    if (record->in_kernel)
        stack = pw_recording_mark(&sampler->recording,
                                  sampler->backtrace.count ? stack : thread->process->stack,
                                  PW_MARK_KERNEL);
    pw_recording_add(&sampler->recording,
                     (struct pw_spell){record->time_ns, record->time_ns, (float)weight_ns,
                                       .tid = thread->tid, .thread = thread->number, .stack = stack,
                                       .is_sample = true});
}

/* Each thread's timer starts afresh, so one that is brief enough is never sampled. */
static void end_thread(struct pw_sampler *sampler, struct thread *thread, uint64_t now_ns)
{
    enter(sampler, thread, UNKNOWN, now_ns);
    double rest_ns = fmin(sampler->balance_ns, thread->unsampled_ns);
    if (rest_ns > 0) {
        sampler->balance_ns -= rest_ns;
        pw_recording_add(
            &sampler->recording,
            (struct pw_spell){now_ns, now_ns, (float)rest_ns, .tid = thread->tid,
                              .thread = thread->number,
                              .stack = stand_in(sampler, thread, PW_MARK_NOT_SAMPLED)});
    }
    remove_thread(link_to(sampler, thread->tid), thread);
}

static void add_area(struct pw_sampler *sampler, const struct pw_record *record)
{
    struct process *process = find_process(sampler, record->pid);
    if (!process)
        return;
    struct pw_area area = {.start = record->mapping.start,
                           .end = record->mapping.start + record->mapping.length};
    area.binary = pw_binaries_open(sampler->recording.binaries, record, &area.bias);
    pw_space_map(&process->space, area);
}

/* By what its launcher has put in its environment. */
static const char *rank_of(struct pw_arena *arena, pid_t pid)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_buffer bytes = pw_buffer_new(scratch);
    struct pw_error ignored;
    pw_file_read(&bytes, pw_arena_printf(scratch, "/proc/%d/environ", pid), 1U << 22U, &ignored);
    const struct pw_strings variables = pw_strings_split(scratch, bytes.data, bytes.length, '\0');
    const char *rank = NULL;
    static const char *const launchers[][4] = PW_RANK_VARIABLES;
    for (size_t i = 0; !rank && i < PW_COUNT(launchers); i++) {
        const char *start = pw_arena_printf(scratch, "%s=", *launchers[i]);
        PW_EACH(variable, variables.items, variables.count)
            if (pw_text_starts(*variable, start))
                rank = pw_arena_copy(arena, *variable + strlen(start));
    }
    pw_arena_free(scratch);
    return rank;
}

static void handle(void *context, const struct pw_record *record)
{
    struct pw_sampler *sampler = context;
    const enum pw_record_kind kind = record->kind;
    if (kind == PW_RECORD_MAP) {
        add_area(sampler, record);
        return;
    }
    struct thread *thread = *link_to(sampler, record->tid);
    if (thread && kind == PW_RECORD_NAME)
        name_thread(&sampler->recording, thread, record->name);
    if (kind == PW_RECORD_LOST || kind == PW_RECORD_NAME || (!thread && kind == PW_RECORD_EXIT))
        return;
    thread = thread ? thread : add_thread(sampler, record);
    if (kind == PW_RECORD_EXEC || kind == PW_RECORD_PRESENT)
        name_thread(&sampler->recording, thread, record->name);
    if (kind == PW_RECORD_EXEC) {
        pw_space_clear(&thread->process->space);
        thread->last_stack = PW_KEYS_NONE;
        thread->is_refused = false;
    }
    if (kind == PW_RECORD_EXEC ||
        (kind == PW_RECORD_PRESENT && (!is_users(thread) || thread->tid == thread->pid)))
        thread->process->stack = pw_recording_process(&sampler->recording, record->name);
    /* The environment may not yet be in place when it executes. */
    if (kind == PW_RECORD_EXEC || kind == PW_RECORD_PRESENT)
        thread->process->has_sought_rank = false;
    if (kind == PW_RECORD_SAMPLE && !record->in_kernel && !thread->process->has_sought_rank) {
        thread->process->has_sought_rank = true;
        sampler->recording.threads[thread->process->leader].rank =
            rank_of(sampler->recording.arena, thread->pid);
    }

    if (kind == PW_RECORD_SAMPLE) {
        add_sample(sampler, thread, record);
    } else if (kind == PW_RECORD_EXIT) {
        end_thread(sampler, thread, record->time_ns);
    } else if (kind == PW_RECORD_SWITCH_OUT) {
        enter(sampler, thread, record->is_ready ? READY : BLOCKED, record->time_ns);
    } else if (kind == PW_RECORD_PRESENT) {
        enter(sampler, thread, record->is_ready ? RUNNING : BLOCKED, record->time_ns);
    } else {
        enter(sampler, thread, kind == PW_RECORD_FORK ? READY : RUNNING, record->time_ns);
    }
}

static void look_at(struct pw_sampler *sampler, struct thread *thread, uint64_t now_ns)
{
    /* Records lag, so only a wait that has lasted a while is likely to be going on still. */
    bool is_settled = thread->state == BLOCKED && now_ns > thread->since_ns + SETTLED_NS &&
                      look_since(thread, now_ns);
    if (is_settled || thread->is_refused || !is_users(thread))
        return;
    struct pw_offcpu_stack offcpu;
    enum pw_offcpu_outcome outcome =
        pw_offcpu_stack(&offcpu, thread->pid, thread->tid, sampler->room, sampler->stack_bytes);
    thread->is_refused = outcome == PW_OFFCPU_REFUSED;
    if (outcome != PW_OFFCPU_BLOCKED)
        return;
    uint32_t stack = unwind(sampler, thread, &offcpu.snapshot);
    if (sampler->backtrace.count)
        thread->looks[thread->look_count++ % LOOKS] =
            (struct look){offcpu.time_ns, stack, offcpu.doing};
}

static uint64_t tick(void *context)
{
    struct pw_sampler *sampler = context;
    uint64_t now_ns = pw_clock_now_ns();
    uint64_t used_ns = pw_clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    PW_EACH(bucket, sampler->buckets, BUCKETS)
        for (struct thread *thread = *bucket; thread; thread = thread->next) {
            look_at(sampler, thread, now_ns);
            /* A process that is ending refuses too, but it never waits for long. */
            sampler->recording.was_refused |= thread->is_refused && thread->state == BLOCKED;
        }
    used_ns = pw_clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - used_ns;
    double pause_ns = fmax(sampler->period_ns * sampler->samples_a_look,
                           now_ns < sampler->blocked_ns + LATELY_NS ? SHORTEST_NS : CALM_NS);
    /* At uneven moments, so as not to fall into step with the program. */
    return (uint64_t)(fmax(pause_ns, fmin((double)used_ns * RESTRAINT, 5e7)) *
                      (0.5 + pw_random_unit(&sampler->recording.random)));
}

struct pw_sampler *pw_sampler_new(struct pw_binaries *binaries, unsigned rate_hz,
                                  unsigned stack_bytes, unsigned samples_a_look)
{
    struct pw_arena *arena = pw_arena_new();
    struct pw_sampler *sampler = pw_arena_alloc(arena, 1, sizeof *sampler);
    sampler->recording = (struct pw_recording){.arena = arena,
                                               .binaries = binaries,
                                               .sampling = pw_feed_sampling(),
                                               .rate_hz = rate_hz,
                                               .capacity = MOST_SPELLS};
    /* Not cleared, so that only what is used is ever touched. */
    sampler->recording.spells = malloc(MOST_SPELLS * sizeof(struct pw_spell));
    if (!sampler->recording.spells)
        pw_out_of_memory();
    sampler->unwinder = pw_unwinder_new(arena);
    sampler->room = pw_arena_alloc(arena, stack_bytes, 1);
    sampler->stack_bytes = stack_bytes;
    sampler->samples_a_look = samples_a_look;
    sampler->period_ns = 1e9 / rate_hz;
    sampler->blocked_ns = pw_clock_now_ns();
    return sampler;
}

void pw_sampler_free(struct pw_sampler *sampler)
{
    if (!sampler)
        return;
    PW_EACH(bucket, sampler->buckets, BUCKETS)
        while (*bucket)
            remove_thread(bucket, *bucket);
    pw_unwinder_close(sampler->unwinder);
    free(sampler->recording.spells);
    pw_arena_free(sampler->recording.arena);
}

struct pw_feed_options pw_sampler_options(struct pw_sampler *sampler)
{
    return (struct pw_feed_options){sampler->recording.rate_hz, sampler->stack_bytes, handle, tick,
                                    sampler};
}

struct pw_recording *pw_sampler_finish(struct pw_sampler *sampler, uint64_t end_ns)
{
    sampler->stalled_ns = end_ns;
    PW_EACH(bucket, sampler->buckets, BUCKETS)
        for (struct thread *thread = *bucket; thread; thread = thread->next)
            account(sampler, thread, end_ns);
    return &sampler->recording;
}
