/* trial.h - runs a built program briefly, to find a way of calling it that gives benchmarks. */
#ifndef PW_PROJECT_INIT_TRIAL_H
#define PW_PROJECT_INIT_TRIAL_H

#include "model/suite.h"
#include "project/init/inquiry.h"

enum pw_trial_outcome {
    PW_TRIAL_FAILED,
    PW_TRIAL_LACKS_ARGS,
    PW_TRIAL_TOO_LONG,
    PW_TRIAL_UNTIMED, /* it succeeds with no timings, so the entry is a command to time whole */
    PW_TRIAL_TIMED
};

struct pw_trial_result {
    enum pw_trial_outcome outcome;
    struct pw_entry entry; /* with no name */
    const char *reason;    /* unless it is timed */
    const char *input;     /* a file of the project's that was chosen as its input; or NULL */
    bool args_are_guessed;
    size_t benchmarks;
    double elapsed_ns;
};

/*
 * One that `claims` to be a benchmark gets longer, and may be handed a file. Any other might take
 * that as a file to change.
 */
struct pw_trial_result pw_trial_of_program(const struct pw_inquiry *inquiry, const char *program,
                                           const struct pw_declared_run *run, bool claims,
                                           bool may_take_long);
struct pw_trial_result pw_trial_of_command(const struct pw_inquiry *inquiry, const char *command);

/* An entry's program and arguments, as a shell would take them. */
const char *pw_trial_words(struct pw_arena *arena, const struct pw_entry *entry);

#endif
