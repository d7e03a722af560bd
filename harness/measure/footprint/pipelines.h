/*
 * pipelines.h - finds a program that failed in front of a pipe, where a shell drops its status.
 *
 * A stage writes to a pipe that is not its parent's output, and that another process has as its
 * input. It has failed if it let go of the pipe before that reader did, and did not exit with 0. So
 * a crash counts, and the broken pipe of `yes | head` does not.
 */
#ifndef PW_MEASURE_FOOTPRINT_PIPELINES_H
#define PW_MEASURE_FOOTPRINT_PIPELINES_H

#include <sys/types.h>

#include "util/arena.h"

/* Zeroed, it has seen nothing. */
struct pw_pipelines {
    struct pw_pipe_stage *stages;
    size_t count;
};

/* Each is told while the thread waits: with a new program, about to close its input, or to exit. */
void pw_pipelines_start(struct pw_arena *arena, struct pw_pipelines *pipelines, pid_t thread);
void pw_pipelines_close_input(struct pw_pipelines *pipelines, pid_t thread);
void pw_pipelines_exit(struct pw_pipelines *pipelines, pid_t thread, int status);

/* Once all have ended: such as "sort exited with status 2"; or NULL. */
const char *pw_pipelines_failure(struct pw_arena *arena, const struct pw_pipelines *pipelines);

#endif
