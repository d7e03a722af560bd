/* project.h - from revisions to built sides: which commits, which config, and which files. */
#ifndef PW_PROJECT_PROJECT_H
#define PW_PROJECT_PROJECT_H

#include "project/sides.h"

struct pw_project_request {
    bool two_sides;
    bool same_twice;                     /* the base is the head again */
    const char *revisions[PW_SIDES];     /* NULL for the default base, and for the working tree */
    const char *labels[PW_SIDES];        /* what to call them, if not by those names */
    const struct pw_origin *config_from; /* the commit whose config is used, if not the head */
    bool excuses_base;                   /* PW_EBUILD of the base is no failure */
    bool from_merge_base;                /* the base is where its revision and the head's part */
    bool from_last;                      /* the base is the working tree as it was last measured */
    const char *variant;                 /* as build/stand_ins.h describes it; or NULL */
    const char *config_path;             /* NULL for the project's own */
    const struct pw_settings *flags;
    struct pw_strings outputs; /* files that perfward writes, which make no tree dirty */
    bool from_scratch;
    const struct pw_progress *progress;
};

struct pw_project {
    bool two_sides;
    bool excuses_base;
    uint64_t start_ns;
    struct pw_workspace workspace;
    struct pw_config config;
    struct pw_settings settings; /* the config's, and then the flags */
    struct pw_origin origins[PW_SIDES];
    struct pw_side_plan plans[PW_SIDES];
    struct pw_site sites[PW_SIDES];
    struct pw_source work;          /* with no tree, unless the head is the working tree */
    const char *contents[PW_SIDES]; /* equal for equal files */
    struct pw_strings notes;
    const char *no_base; /* why an excused base could not be built */

    /* What the change itself says of the gate. */
    struct pw_strings acceptances;
    struct pw_strings warnings;
    struct pw_config
        base_config; /* with no entries, where there is none to hold the head's against */
};

/* Plans the sides. The caller closes `out->workspace`, also on failure. */
enum pw_status pw_project_prepare(struct pw_project *out, struct pw_repo *repo,
                                  const struct pw_project_request *request, struct pw_error *err);

/* Notes how a side was built, or adds advice to its failure. Returns `status`, unless excused. */
enum pw_status pw_project_conclude(struct pw_project *project, enum pw_side side,
                                   enum pw_status status, struct pw_error *err);

/* Keeps a working tree for `from_last`. Call it last, before the workspace is closed. */
void pw_project_remember(const struct pw_project *project);

enum pw_config_place {
    PW_CONFIG_NOWHERE,
    PW_CONFIG_IN_HEAD,
    PW_CONFIG_IN_WORK
};

/*
 * The config of the head's commit, if it has a commit and that has one; or else the working tree's.
 */
enum pw_status pw_project_config(const struct pw_repo *repo, struct pw_config *out,
                                 enum pw_config_place *place, const struct pw_origin *head,
                                 struct pw_error *err);

/* The compilers that built a site's programs, or NULL if they do not say. */
const char *pw_project_compiler(struct pw_arena *arena, const struct pw_site *site);

#endif
