/* renames.h - the names that benchmarks used to have. */
#ifndef PW_MODEL_RENAMES_H
#define PW_MODEL_RENAMES_H

#include "util/strings.h"

#define PW_REMOVAL_START "This change removes benchmarks: "
#define PW_REMOVAL_WARNING                                                                         \
    PW_REMOVAL_START "%s. If they have new names, list them under \"renamed\" in the config."

/* Two lists of equal length. Renaming `sort` renames `sort/4096` too. */
struct pw_renames {
    struct pw_strings from;
    struct pw_strings to;
};

/* Today's name, through any number of renames. Each is used at most once. */
const char *pw_renames_apply(struct pw_arena *arena, const struct pw_renames *renames,
                             const char *name);

#endif
