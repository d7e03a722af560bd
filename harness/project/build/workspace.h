/*
 * workspace.h - the cache in which both sides are checked out and built.
 *
 *     .perfward/work/N/base, head                the checkouts, at paths of equal length
 *                      base.log, base.layouts    the build's output, and its link layouts
 *                      base.built                what was built; absent while the files are in use
 *                      base.files                the checkout as the build left it
 *                      tools, linkers, ccache    stand-ins, and the objects that the sides share
 *
 * N is the first slot that no other perfward has locked. Each variant has slots of its own, in
 * work/variant-HASH.
 */
#ifndef PW_PROJECT_BUILD_WORKSPACE_H
#define PW_PROJECT_BUILD_WORKSPACE_H

#include <pthread.h>

#include "project/build/stand_ins.h"
#include "project/config/config.h"
#include "project/git/source.h"
#include "util/progress.h"

#define PW_FOLDER_NAME ".perfward"

struct pw_workspace {
    struct pw_arena *arena;
    const char *folder; /* NULL while closed */
    int lock;
    const char *stamps[PW_SIDES]; /* NULL for a side that is not built */
    unsigned failures[PW_SIDES];  /* of builds. Each keeps its log */
    struct pw_variant variant;
    struct pw_site_times *times;

    pthread_mutex_t mutex; /* for what follows, since a thread may build each side */
    bool has_tools;
    unsigned building; /* how many build lines are running */
    uint64_t building_since_ns;
};

/* Gives the repository its private object folder. `variant` may be NULL. */
enum pw_status pw_workspace_open(struct pw_workspace *out, struct pw_repo *repo,
                                 const char *variant, struct pw_error *err);

/* Marks each side as built. */
void pw_workspace_close(struct pw_workspace *workspace);

struct pw_build {
    const struct pw_config *config;
    const struct pw_source *source;
    const char *label; /* for messages */
    unsigned layouts;
    unsigned jobs; /* how many sides or layouts may be built at once */
    bool from_scratch;
    const struct pw_progress *progress;
};

/*
 * Checks a side out and builds it, unless the same has been built there before. Either way it
 * then holds what the build left, and nothing that was written since. PW_EBUILD only where the
 * build command failed, and the machine was not exhausted.
 */
enum pw_status pw_workspace_build(struct pw_workspace *workspace, struct pw_site *out,
                                  enum pw_side side, const struct pw_build *build,
                                  struct pw_error *err);

/* Whether the side was last built from these sources, so that it likely needs no build. */
bool pw_workspace_holds(const struct pw_workspace *workspace, enum pw_side side,
                        const struct pw_build *build);

/* Whether a failure with this output, which may be NULL, is for want of disk or memory. */
bool pw_workspace_is_exhausted(const struct pw_workspace *workspace, const char *output,
                               size_t length);

#endif
