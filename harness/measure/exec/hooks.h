/* hooks.h - the steps around a command or a service, which run in a shell and are not measured. */
#ifndef PW_MEASURE_EXEC_HOOKS_H
#define PW_MEASURE_EXEC_HOOKS_H

#include "measure/job/sink.h"
#include "os/process.h"

struct pw_hook {
    const char *what; /* such as "its setup step" */
    const char *command;
    const char *const *env; /* beside the entry's own; may be NULL */
};

/* Leaves the side alone if the step fails. */
enum pw_status pw_hooks_try(struct pw_arena *arena, struct pw_capture *out,
                            const struct pw_job *job, enum pw_side side, struct pw_hook hook,
                            struct pw_error *err);
/* Ends the side if it does. A hook with no command succeeds. */
enum pw_status pw_hooks_run(struct pw_sink *sink, enum pw_side side, struct pw_hook hook,
                            struct pw_error *err);

/* The sides whose set-up has begun. */
struct pw_hooks {
    struct pw_sink *sink;
    bool set_up[PW_SIDES];
};

/* Each side's `setup`, and the `cleanup` of those whose set-up began, even after Ctrl-C. */
enum pw_status pw_hooks_set_up(struct pw_hooks *hooks, struct pw_sink *sink, struct pw_error *err);
enum pw_status pw_hooks_clean_up(struct pw_hooks *hooks, struct pw_error *err);

#endif
