/* profiler.h - takes profiles: of a command or a process, or of a benchmark as it is measured. */
#ifndef PW_PROFILING_PROFILE_PROFILER_H
#define PW_PROFILING_PROFILE_PROFILER_H

#include "model/profile.h"
#include "profiling/perf/watch.h"
#include "profiling/profile/hot_code.h"

struct pw_profiler_options {
    const char *title;
    unsigned rate_hz;            /* 0 for the usual rate */
    unsigned stack_bytes;        /* 0 for the usual size */
    const char *roots[PW_SIDES]; /* source files are named from these folders. May be NULL */

    /* For a benchmark. */
    struct pw_selection selection;
    double duration_ns; /* after which it has enough, */
    size_t least_pairs; /* once it has this many */
    /* May be NULL. Gets each pair's profiles for the call, and returns whether that is enough. */
    bool (*take_pair)(void *context, struct pw_profile *const pair[PW_SIDES]);
    void *context;
};

/* The rate, or the highest that the kernel allows. */
unsigned pw_profiler_allowed_rate(unsigned rate_hz);

/* Of a command or a process, which counts as the head. */
enum pw_status pw_profiler_watch(struct pw_arena *arena, struct pw_profile **out,
                                 struct pw_watched *watched, struct pw_watch watch,
                                 const struct pw_profiler_options *options, struct pw_error *err);

struct pw_profiler;

/* The caller calls pw_profiler_free(). Its profiles are in `arena`, and outlive it. */
struct pw_profiler *pw_profiler_new(struct pw_arena *arena,
                                    const struct pw_profiler_options *options);
void pw_profiler_free(struct pw_profiler *profiler);
struct pw_observer pw_profiler_observer(struct pw_profiler *profiler);
/* All that a side did in its windows so far. */
struct pw_profile *pw_profiler_profile(const struct pw_profiler *profiler, enum pw_side side);
/* Empty without `take_pair`. */
const struct pw_hot_code *pw_profiler_code(const struct pw_profiler *profiler, enum pw_side side);
/* What measuring said of the profiles, which their notes have too; or NULL. */
const char *pw_profiler_remark(const struct pw_profiler *profiler);

#endif
