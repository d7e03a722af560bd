/* jobfile.h - the files that make a CI system run perfward. */
#ifndef PW_PROJECT_INIT_JOBFILE_H
#define PW_PROJECT_INIT_JOBFILE_H

#include "project/git/git.h"

enum pw_job_system {
    PW_JOB_GITHUB,
    PW_JOB_GITLAB,
    PW_JOB_SLURM,
    PW_JOB_NONE
};

struct pw_jobfile {
    const char *path;
    const char *text;
    const char *purpose; /* to follow "which" */
    bool is_script;
};

struct pw_jobfiles {
    struct pw_jobfile items[2];
    size_t count;
};

enum pw_job_system pw_jobfile_guess(const struct pw_repo *repo);
/* The commit that a git address has checked out, or NULL. */
const char *pw_jobfile_pin(const struct pw_repo *repo, const char *source);
/* `source` is a git address of perfward, and `revision` a commit there. Either may be empty. */
struct pw_jobfiles pw_jobfiles_make(const struct pw_repo *repo, enum pw_job_system system,
                                    const char *source, const char *revision);

/* The project's .gitlab-ci.yml, which may be NULL, with the job included; or NULL to leave that to
 * the user. One with no jobs of its own also gets what lets ours start a pipeline. */
const char *pw_jobfile_include(struct pw_arena *arena, const char *pipeline, const char *path);

#endif
