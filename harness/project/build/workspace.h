/*
 * workspace.h - the cache in which both sides are checked out and built.
 *
 *     .perfward/work/N/base, head                the checkouts, at paths of equal length
 *                      base.log, base.layouts    the build's output, and its link layouts
 *                      base.built                what was built; absent while the files are in use
 *                      base.files                the checkout as the build left it
 *                      base.inputs               what the build read and wrote elsewhere
 *                      tools, linkers, ccache    stand-ins, and the objects that the sides share
 *
 * N is the first slot that no other perfward has locked. Each variant has slots of its own, in
 * work/variant-HASH.
 */
#ifndef PW_PROJECT_BUILD_WORKSPACE_H
#define PW_PROJECT_BUILD_WORKSPACE_H

#include <pthread.h>

#include "measure/footprint/footprint.h"
#include "project/build/stand_ins.h"
#include "project/config/config.h"
#include "project/git/source.h"
#include "util/progress.h"

#define PW_FOLDER_NAME ".perfward"

struct pw_workspace {
    struct pw_arena *arena;
    const char *folder;  /* NULL while closed */
    const char *cache;   /* which holds all slots */
    const char *records; /* of what benchmarks used */
    int lock;
    const char *stamps[PW_SIDES];             /* NULL for a side that is not built */
    unsigned failures[PW_SIDES];              /* of builds. Each keeps its log */
    struct pw_footprint footprints[PW_SIDES]; /* of the last build that was watched */
    const char *clashes[PW_SIDES];            /* why a build beside the other side does not count */
    struct pw_variant variant;
    struct pw_site_times *times;

    pthread_mutex_t mutex; /* for what follows, since a thread may build each side */
    bool has_tools;
    bool left_processes;
    unsigned building; /* how many build lines are running */
    uint64_t building_since_ns;
};

/* Gives the repository its private object folder. `variant` may be NULL. */
enum pw_status pw_workspace_open(struct pw_workspace *out, struct pw_repo *repo,
                                 const char *variant, struct pw_error *err);

/* Marks each side as built, and ends what the builds left running. */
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
 * build command failed, and the machine was not exhausted. PW_EINPUT where it used files that are
 * not the side's own.
 */
enum pw_status pw_workspace_build(struct pw_workspace *workspace, struct pw_site *out,
                                  enum pw_side side, const struct pw_build *build,
                                  struct pw_error *err);

/* After both sides were built at once: drops those builds if one may have read the other's files.
 */
void pw_workspace_separate(struct pw_workspace *workspace);

/* Whether the side was last built in this way, so that it likely needs no build. */
bool pw_workspace_holds(const struct pw_workspace *workspace, enum pw_side side,
                        const struct pw_build *build);

/* Whether a failure with this output, which may be NULL, is for want of disk or memory. */
bool pw_workspace_is_exhausted(const struct pw_workspace *workspace, const char *output,
                               size_t length);

#endif
