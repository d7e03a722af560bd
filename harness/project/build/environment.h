/* environment.h - the variables of a side's processes, as changes to perfward's own. */
#ifndef PW_PROJECT_BUILD_ENVIRONMENT_H
#define PW_PROJECT_BUILD_ENVIRONMENT_H

#include "model/suite.h"

/* Where this command is installed. */
const char *pw_environment_prefix(struct pw_arena *arena);

/* Lets a build find the libperfward that belongs to this command. It may write in `scratch`. */
struct pw_strings pw_environment_of_build(struct pw_arena *arena, const char *scratch);

/*
 * `changes`, and more, so that every path in a variable that leads into the working tree leads into
 * the site's checkout. Adds the inherited variables that had one to `names`, unless that is NULL.
 */
struct pw_strings pw_environment_redirect(struct pw_arena *arena, const struct pw_site *site,
                                          const struct pw_strings *changes,
                                          struct pw_strings *names);

#endif
