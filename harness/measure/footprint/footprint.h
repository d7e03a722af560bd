/*
 * footprint.h - what one run of a program touched.
 *
 * It says whether a side ran its own code, whether the two are identical, and whether they can run
 * at once. It is taken while the program runs alone, since a collision could damage files.
 * It holds every image that ran, and what was opened, listed or examined. A service's is what its
 * processes have mapped after their first load, or name in their arguments.
 */
#ifndef PW_MEASURE_FOOTPRINT_FOOTPRINT_H
#define PW_MEASURE_FOOTPRINT_FOOTPRINT_H

#include <sys/types.h>

#include "measure/footprint/coverage.h"
#include "util/error.h"
#include "util/index.h"

/* An executable, a script or a shared library. */
struct pw_loaded {
    const char *name; /* by which it was asked for, with no folder */
    const char *path;
    const char *loader; /* the executable that loaded a library; NULL for what was executed */
};

/* Paths are absolute, with links resolved. perfward's own files are left out. */
struct pw_footprint {
    struct pw_index read;      /* opened or executed, or looked for in vain */
    struct pw_index written;   /* also made, removed, renamed or locked */
    struct pw_index opened;    /* those of the read that were not only executed or loaded */
    struct pw_index listed;    /* folders */
    struct pw_index examined;  /* without being opened */
    struct pw_index updated;   /* written, where what it held before may have mattered */
    struct pw_index links;     /* symbolic ones that lay on the way to any of those */
    struct pw_index served_by; /* the folders and files of the local servers that it reached */
    struct pw_loaded *loaded;
    size_t loaded_count;
    struct pw_coverage coverage[PW_SIDES];
    size_t calls; /* that were watched */
    /* Each is a reason, or NULL. */
    const char *unknown;    /* the rest may be incomplete */
    const char *shares;     /* something other than files, which another process could want too */
    const char *waits;      /* for a device or a timer, which goes on while it is stopped */
    const char *timed_wait; /* the same for a sleep or an alarm, which a preloaded clock may mend */
    const char *escapes;    /* stopping its process group would not stop it all */
    const char *failed_stage; /* in front of a pipe */
    size_t timed_waits;
    bool lacked_privileges; /* which a program such as sudo gains only when it is not watched */
    bool generates_code;
    bool uses_network;
    bool has_timeouts; /* it waits for its own threads, but only until a deadline */
    bool pins;         /* it chooses its own CPUs, or scheduling policy */
};

typedef enum pw_status pw_footprint_run(void *context, bool watched, struct pw_error *err);

/*
 * Calls `run`, which starts the program and ends every process that it started. Should that fail
 * within `timeout_ns`, the watching may be to blame, so it is called again without. `own_folder` is
 * perfward's. With `covering`, which may be NULL, the functions that it enters are seen too.
 */
enum pw_status pw_footprint_take(struct pw_arena *arena, struct pw_footprint *out,
                                 const char *own_folder, double timeout_ns,
                                 struct pw_coverage_request *covering, pw_footprint_run *run,
                                 void *context, struct pw_error *err);

/*
 * Calls `run` once, and sees only which files it reads, executes and writes, other than by
 * appending. That is cheap enough for a build.
 */
enum pw_status pw_footprint_take_files(struct pw_arena *arena, struct pw_footprint *out,
                                       const char *own_folder, pw_footprint_run *run, void *context,
                                       struct pw_error *err);

/* What a process's descendants have loaded now. All else is unknown. */
struct pw_footprint pw_footprint_of_descendants(struct pw_arena *arena, pid_t ancestor);

/* Why the two must not be alive at once, or NULL. */
const char *pw_footprint_conflict(struct pw_arena *arena, const struct pw_footprint *one,
                                  const struct pw_footprint *other);

/* Whether it can run beside any other of which this holds. */
bool pw_footprint_is_isolated(const struct pw_footprint *footprint);

#endif
