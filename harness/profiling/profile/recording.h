/*
 * recording.h - what the sampler saw, before addresses have names: stacks, and spells of time.
 *
 * Its memory is bounded. When the log of spells is full, light spells are thinned: each is kept in
 * proportion to its weight, and stands for those that were dropped, so that sums are unbiased.
 */
#ifndef PW_PROFILING_PROFILE_RECORDING_H
#define PW_PROFILING_PROFILE_RECORDING_H

#include "model/profile.h"
#include "profiling/perf/feed.h"
#include "profiling/symbols/unwind.h"
#include "util/random.h"

/* What a step of a stack is, where it is not the number of a binary. */
#define PW_STEP_PROCESS (UINT32_MAX - 1) /* the outermost, whose address numbers a name */
#define PW_STEP_MARK (UINT32_MAX - 2)    /* its address is a pw_stack_mark */

enum pw_stack_mark {
    PW_MARK_KERNEL,
    PW_MARK_UNKNOWN,
    PW_MARK_TRUNCATED,
    PW_MARK_NO_STACK,
    PW_MARK_NOT_SAMPLED,
};

/* A sample on the CPU, which is a moment, or a stretch off it. */
struct pw_spell {
    uint64_t start_ns;
    uint64_t end_ns;
    float weight_ns;
    float stalled; /* the last part of it, in which no other thread ran */
    pid_t tid;
    uint32_t thread; /* its place in `threads`, since the kernel uses an id again */
    uint32_t stack;
    uint8_t doing;
    bool is_sample;
    bool is_unseen; /* a wait that was over before it was looked at, whose stack is a stand-in */
};

struct pw_recorded_thread {
    uint32_t leader;  /* the place of its process's first thread */
    uint32_t name;    /* the last that it had, by its place in `thread_names` */
    const char *rank; /* in an MPI job, if it is a leader; or NULL */
};

struct pw_recording {
    struct pw_arena *arena;
    struct pw_binaries *binaries;
    struct pw_sampling sampling;
    unsigned rate_hz;
    bool was_refused;                   /* a look at a blocked thread */
    struct pw_index names;              /* of processes */
    struct pw_keys stacks;              /* (the caller's number and the step, the address) */
    bool is_full;                       /* of stacks, so that new ones were cut short */
    struct pw_recorded_thread *threads; /* in the order that they began */
    size_t thread_count;
    struct pw_index thread_names;

    struct pw_spell *spells; /* each thread's in time order */
    size_t count;
    size_t capacity;
    double grain_ns; /* spells lighter than this are thinned */
    struct pw_random random;
};

/* The stack that is only a process of that name. */
uint32_t pw_recording_process(struct pw_recording *recording, const char *name);
uint32_t pw_recording_mark(struct pw_recording *recording, uint32_t stack, enum pw_stack_mark mark);
uint32_t pw_recording_stack(struct pw_recording *recording, uint32_t process,
                            const struct pw_backtrace *backtrace);
void pw_recording_add(struct pw_recording *recording, struct pw_spell spell);

#endif
