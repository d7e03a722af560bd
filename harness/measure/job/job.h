/* job.h - what to run: one entry of the config, on each side that has it. It is only ever read. */
#ifndef PW_MEASURE_JOB_JOB_H
#define PW_MEASURE_JOB_JOB_H

#include "measure/job/session.h"

struct pw_job {
    struct pw_session *session;
    const char *name; /* its benchmark's; or the entry's, where a process runs several */
    const struct pw_entry *entries[PW_SIDES]; /* NULL for a side that has no site */
    struct pw_rules rules;
    struct pw_entry_records *records; /* of its entry; NULL where what it uses is not followed */
    void *program; /* what the driver kept from listing the entry, for all of its jobs */
};

const struct pw_site *pw_job_site(const struct pw_job *job, enum pw_side side);

/* The words of one side's "exe" or "command". Both sides use a shell if either needs one. */
enum pw_status pw_job_words(struct pw_arena *arena, struct pw_strings *out,
                            const struct pw_job *job, enum pw_side side, struct pw_error *err);
/* The same for an "exe", which cannot fail. The first is the program's whole path. */
struct pw_strings pw_job_program(struct pw_arena *arena, const struct pw_job *job,
                                 enum pw_side side);
/* The shell that runs the command, or NULL. */
const char *pw_job_shell(const struct pw_job *job, enum pw_side side);

/* The longest that one step of a process may take. */
double pw_job_timeout_ns(const struct pw_job *job);

/* How the user wants the sides to take turns. */
enum pw_interleave pw_job_interleave(const struct pw_job *job, const char *benchmark);

#endif
