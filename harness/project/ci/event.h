/* event.h - what a CI system says that this job is for. docs/ci.md gives each event's base. */
#ifndef PW_PROJECT_CI_EVENT_H
#define PW_PROJECT_CI_EVENT_H

#include <stdbool.h>

#include "util/arena.h"
#include "util/error.h"

enum pw_ci_system {
    PW_CI_NONE,
    PW_CI_GITHUB,
    PW_CI_GITLAB,
    PW_CI_JENKINS
};

enum pw_ci_event_kind {
    PW_CI_EVENT_OTHER,
    PW_CI_EVENT_PUSH,
    PW_CI_EVENT_PULL,
    PW_CI_EVENT_QUEUE
};

/* Whatever the system does not say is NULL. Commit ids have been checked to be such. */
struct pw_ci_event {
    enum pw_ci_system system;
    enum pw_ci_event_kind kind;
    const char *default_branch;
    const char *before;     /* a push: the branch's commit before it */
    const char *target;     /* a pull request: the branch that it goes into */
    const char *target_tip; /* a commit that that branch was at */
    const char *base;       /* the merge base, or what a queue builds on */
    const char *source;     /* the pull request's own last commit */
    const char *test_merge; /* the commit that merges it for testing */
};

enum pw_status pw_ci_event_read(struct pw_arena *arena, struct pw_ci_event *out,
                                struct pw_error *err);
/* Such as "GitHub Actions, pull request". */
const char *pw_ci_event_describe(struct pw_arena *arena, const struct pw_ci_event *event);
/* Where the forge shows the project's files, before a commit and a path; or NULL. */
const char *pw_ci_sources_address(struct pw_arena *arena);

#endif
