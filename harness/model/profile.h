/*
 * profile.h - where time went: a tree of calls, and costs that hang on it. Plain data.
 *
 * Frames, calls, contexts and costs are each kept once, and refer to each other by number.
 */
#ifndef PW_MODEL_PROFILE_H
#define PW_MODEL_PROFILE_H

#include "util/index.h"
#include "util/keys.h"

/* What a thread was doing. Saved profiles hold these numbers, so new ones go last. */
enum pw_doing {
    PW_DOING_CPU,
    PW_DOING_IO,
    PW_DOING_LOCK,
    PW_DOING_SLEEP,
    PW_DOING_READY, /* waiting for a CPU */
    PW_DOING_CHILD, /* waiting for a child process */
    PW_DOING_OTHER,
    PW_DOINGS
};

/* How the frame starts that stands for a thread's spinning in MPI or OpenMP. */
#define PW_RUNTIME_WAIT "[waiting in "
/* How a thread's name starts in a process of an MPI job, as in "rank 3/solver". */
#define PW_RANK_PREFIX "rank "

/* A frame of our own making, such as [kernel], has its name in brackets. */
struct pw_frame {
    const char *function;
    const char *module;  /* the name of the program or library, or NULL */
    const char *file;    /* or NULL */
    unsigned line;       /* that was running, or that made the call; or 0 */
    unsigned first_line; /* of the function, or 0. It is not saved */
    bool is_inlined;
    bool is_system; /* the system's code, and not the user's */
};

/* Call 0 is the root, and has no frame. A call comes after its caller. */
struct pw_call {
    uint32_t caller;
    uint32_t frame;
};

/* The labels in force. Context 0 has none. */
struct pw_context {
    struct pw_strings tags; /* KEY=VALUE */
    struct pw_strings regions;
    const char *thread; /* such as "worker #2", or NULL */
};

struct pw_cost {
    uint32_t call;
    uint32_t context;
    uint32_t slot; /* of time */
    enum pw_doing doing;
    double amount;
    double stalled; /* the part of a wait in which no other thread ran. It is not saved */
};

struct pw_profile {
    struct pw_arena *arena;
    const char *title;
    const char *event;  /* cycles or cpu-clock, and amounts are ns; or NULL, and they are counts */
    double rate_hz;     /* with an event */
    double samples;     /* that were taken on a CPU */
    double truncated;   /* of those, that lack their outer calls. It is not saved */
    double lost;        /* records */
    double iterations;  /* of a benchmark, that the amounts cover; or 0 */
    double duration_ns; /* 0 if unknown */
    double slot_ns;     /* 0 if costs have no times */
    struct pw_strings notes;

    struct pw_frame *frames;
    size_t frame_count;
    struct pw_call *calls;
    size_t call_count;
    struct pw_context *contexts;
    size_t context_count;
    struct pw_cost *costs;
    size_t cost_count;

    struct pw_index frame_index;
    struct pw_index context_index;
    struct pw_keys call_index;
    struct pw_keys cost_index;
};

/* Zeroed, it selects everything. */
struct pw_selection {
    struct pw_strings tags;    /* globs of KEY=VALUE or KEY, which must all match */
    struct pw_strings regions; /* globs, of which one must match */
    struct pw_strings threads; /* likewise */
    double from_ns;
    double to_ns; /* 0 for the end */
};

/* cpu, io, lock, sleep, ready, child or other; and the same for people. */
const char *pw_doing_name(enum pw_doing doing);
const char *pw_doing_phrase(enum pw_doing doing);

struct pw_profile *pw_profile_new(struct pw_arena *arena, const char *title);

/* Each gives the number of what it is given, which is copied if it is new. */
uint32_t pw_profile_frame(struct pw_profile *profile, const struct pw_frame *frame);
uint32_t pw_profile_call(struct pw_profile *profile, uint32_t caller, uint32_t frame);
uint32_t pw_profile_context(struct pw_profile *profile, const struct pw_context *context);
void pw_profile_add(struct pw_profile *profile, struct pw_cost cost);

static inline const struct pw_frame *pw_profile_frame_of(const struct pw_profile *profile,
                                                         uint32_t call)
{
    return &profile->frames[profile->calls[call].frame];
}

static inline bool pw_profile_is_truncated(const struct pw_profile *profile)
{
    return profile->truncated > 0.02 * profile->samples + 4;
}

/* The innermost call from `call` up that is in the user's own code, or 0. */
uint32_t pw_profile_own_call(const struct pw_profile *profile, uint32_t call);
double pw_profile_total(const struct pw_profile *profile, enum pw_doing doing);

/* Adds the selected part of `from`. A slot that the range cuts counts in proportion. */
void pw_profile_merge(struct pw_profile *into, const struct pw_profile *from,
                      const struct pw_selection *selection);

/* A small copy to keep: no times or threads, one line for each function, and the least calls
 * charged to theirs. */
struct pw_profile *pw_profile_condense(struct pw_arena *arena, const struct pw_profile *profile);

#endif
