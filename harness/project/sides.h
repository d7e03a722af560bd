/* sides.h - one side, built from a choice of its own and the suite's files, line and entries. */
#ifndef PW_PROJECT_SIDES_H
#define PW_PROJECT_SIDES_H

#include "project/build/workspace.h"

struct pw_side_choice {
    const struct pw_source *source; /* one of the plan's */
    bool own_line;
    bool own_entries; /* all that it has. Those whose program has moved are always its own */
};

struct pw_side_plan {
    enum pw_side side;
    struct pw_build order; /* with the suite's config, and no source */
    struct pw_source own;
    struct pw_source carried;
    struct pw_config own_config; /* with no entries, where the suite's is all there is */
    /* These two hold only if the side is built with what was carried. */
    struct pw_strings carry_notes;
    bool carries_edits;

    /* From the last build that worked. Zeroed before that. */
    struct pw_side_choice built;
    const struct pw_entry *entries; /* as a config has them */
    bool has_programs;              /* of at least one entry */
    struct pw_strings failures;     /* a choice's key, for each time that it failed */
};

/* Whether its commit's build line is not the suite's. */
bool pw_side_has_own_line(const struct pw_side_plan *plan);
bool pw_side_is_carried(const struct pw_side_plan *plan, const struct pw_source *source);
/* Equal for choices that come to the same. */
const char *pw_side_key(const struct pw_side_plan *plan, struct pw_side_choice choice);

/* Builds the plan's site, or puts it back as it was built. The head comes before the base. */
enum pw_status pw_side_build(struct pw_workspace *workspace, struct pw_site sites[PW_SIDES],
                             struct pw_side_plan *plan, struct pw_side_choice choice,
                             struct pw_error *err);

/* Adds what a reviewer must know of how it was built. */
void pw_side_describe(struct pw_strings *warnings, const struct pw_side_plan *plan);

/*
 * Builds both sides at once, with their own lines and the carried files, where both need a build.
 * pw_side_build() then finds them done. False if the base's build failed.
 */
bool pw_sides_build_ahead(struct pw_workspace *workspace,
                          const struct pw_side_plan plans[PW_SIDES]);

#endif
