/* inquiry.h - a question to a build system, in a checkout of its own, and the form of the answer.
 */
#ifndef PW_PROJECT_INIT_INQUIRY_H
#define PW_PROJECT_INIT_INQUIRY_H

#include "os/process.h"
#include "project/init/clues.h"
#include "util/progress.h"

/* How a build system runs a program as a benchmark. Paths are from the root of the checkout. */
struct pw_declared_run {
    const char *label;      /* or NULL */
    const char *folder;     /* in which it starts */
    struct pw_strings args; /* which may have the checkout's absolute path */
};

struct pw_build_target {
    const char *builder; /* a command, after which names go */
    const char *name;    /* empty for whatever the builder makes by default */
    const char *program; /* NULL for a command */
    const char *alias;   /* a steadier path, if the build turns out to make it; or NULL */
    const char *command; /* that the build system runs as a benchmark, and that is no one program */
    const char *refusal; /* why it must not be tried; or NULL */
    const char *folder;  /* where its authors would run it */
    struct pw_strings sources;
    struct pw_declared_run *runs;
    size_t run_count;
    bool is_test; /* the build system runs it as one */
};

struct pw_build_plan {
    const char *setup; /* the line that configures, which has been run; or NULL */
    const char *whole; /* the line that builds everything */
    struct pw_build_target *targets;
    size_t target_count;
    const char *failure; /* what a way of configuring said, if one failed */
};

struct pw_inquiry {
    struct pw_arena *arena;
    const struct pw_progress *progress;
    const struct pw_clues *clues;
    const char *checkout; /* which may be written to */
    const char *folder;   /* of the build file, from the root: "." or below */
    const char *const *env;
};

const char *pw_inquiry_path(const struct pw_inquiry *inquiry, const char *path);

/* `path`, given from the folder `from`, as a plain path from the root. NULL if it lies outside. */
const char *pw_inquiry_locate(const struct pw_inquiry *inquiry, const char *from, const char *path);

/* Whether the path is in the inquiry's folder, or further down. */
bool pw_inquiry_covers(const struct pw_inquiry *inquiry, const char *path);

/* Adds a source, given from the folder `from`, if it is code of the project's own. */
void pw_inquiry_add_source(const struct pw_inquiry *inquiry, struct pw_strings *sources,
                           const char *from, const char *source);

/* Runs a shell line at the root. Its errors are part of its output. */
struct pw_capture pw_inquiry_run(const struct pw_inquiry *inquiry, const char *line);

/* The same, after saying so. Returns NULL, or a sentence on how it failed. */
const char *pw_inquiry_build(const struct pw_inquiry *inquiry, const char *line);

#endif
