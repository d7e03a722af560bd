/* targets.h - what to measure, made ready: revisions, built programs or commands. */
#ifndef PW_APP_COMMON_TARGETS_H
#define PW_APP_COMMON_TARGETS_H

#include "app/common/app.h"
#include "measure/measure.h"
#include "project/project.h"

enum pw_target_kind {
    PW_TARGET_REVISIONS,
    PW_TARGET_PROGRAMS,
    PW_TARGET_COMMANDS
};

enum pw_sides {
    PW_ONE_SIDE, /* the head */
    PW_TWO_SIDES,
    PW_SAME_TWICE /* the head is the base too */
};

struct pw_targets_request {
    enum pw_target_kind kind;
    enum pw_sides sides;
    /* Revisions, paths or command lines. A revision is NULL for the default base or the working
     * tree. */
    const char *names[PW_SIDES];
    bool applies_gates;       /* so a mistyped one is refused before the build */
    bool ignores_acceptances; /* they are stored, but excuse nothing */
    bool shares_alpha;        /* with one more comparison of the suite */

    struct pw_entry command; /* for commands: all but the command line */

    struct pw_project_request project; /* for revisions: all that the app and the above leave */
};

/* Of commits that are known already. With no base, it has one side. */
struct pw_targets_request pw_targets_of_commits(const struct pw_origin *base,
                                                const struct pw_origin *head);

struct pw_targets {
    const char *mode;
    const char *selection;
    struct pw_repo repo;
    struct pw_project project; /* for programs and commands too, with no workspace */
    struct pw_request request;
    bool excuses_base;
};

/* Builds what needs building. The caller calls pw_targets_close(), also on failure. */
enum pw_status pw_targets_open(const struct pw_app *app, struct pw_targets *targets,
                               const struct pw_targets_request *wanted, struct pw_error *err);
void pw_targets_close(struct pw_targets *targets);

enum pw_status pw_targets_measure(struct pw_arena *arena, struct pw_comparison *out,
                                  struct pw_targets *targets, struct pw_error *err);

/*
 * What the app asks for, in the form that is stored: exactly, and as if for the whole suite.
 * Either is NULL where that is everything.
 */
void pw_targets_selections(const struct pw_app *app, const char *out[2]);

/* The names of the targets' benchmarks. */
enum pw_status pw_targets_list(const struct pw_app *app, struct pw_strings *out,
                               struct pw_strings *sources, const struct pw_targets_request *wanted,
                               struct pw_error *err);

#endif
