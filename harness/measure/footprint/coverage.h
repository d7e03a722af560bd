/*
 * coverage.h - which functions of the project's own images a run enters.
 *
 * Each gets a breakpoint that removes itself, so it costs once, however often it is called. Where a
 * process runs several benchmarks, the breakpoints are put back between them.
 */
#ifndef PW_MEASURE_FOOTPRINT_COVERAGE_H
#define PW_MEASURE_FOOTPRINT_COVERAGE_H

#include <sys/types.h>

#include "image/image.h"
#include "measure/job/session.h"

/* How a framework's run divides into epochs, each of which runs one unit of its benchmarks. */
struct pw_epoch_rules {
    const char *const
        *boundaries;         /* how the symbols start of the functions that it calls between */
    const char *marker;      /* the text before a name in its report, which a quote ends */
    bool reports_afterwards; /* a unit is named in the epoch after its own */
    const char *scope;       /* its namespace, as that is mangled */
    const char *closure;     /* in the symbols of benchmarks that carry state; or NULL */
    const char *(*unit)(struct pw_arena *arena, const char *name);
    bool lists_at_start; /* no unit decides which benchmarks there are */
};

struct pw_covered_image {
    const char *path;
    const struct pw_image *image;
    uint32_t first; /* the pieces of all a run's images are numbered in one sequence */
};

struct pw_epoch {
    off_t report_bytes;      /* at its start */
    struct pw_strings names; /* that were reported in it */
    uint32_t *entered;
    size_t count;
};

/* Zeroed, nothing is known. The first epoch is the start-up. */
struct pw_coverage {
    struct pw_covered_image *images;
    size_t image_count;
    uint32_t piece_count;
    struct pw_epoch *epochs;
    size_t epoch_count;
    bool has_threads;
    size_t processes;
    size_t traps;
};

struct pw_coverage_request {
    struct pw_session *session;
    bool *is_harmful;                   /* is set, and then heeded, where the program fails by it */
    const struct pw_epoch_rules *rules; /* NULL for a single epoch */
    const char *reports[PW_SIDES];
};

struct pw_covering;

struct pw_covering *pw_covering_begin(struct pw_arena *arena,
                                      const struct pw_coverage_request *request,
                                      struct pw_coverage out[PW_SIDES]);
/* A process that is held up as it is about to execute. Its folder tells which side it is of. */
void pw_covering_follow(struct pw_covering *covering, pid_t process);
void pw_covering_end(struct pw_covering *covering);

#endif
