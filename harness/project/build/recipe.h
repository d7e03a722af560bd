/* recipe.h - all that decides a build besides its sources, in parts that can be named. */
#ifndef PW_PROJECT_BUILD_RECIPE_H
#define PW_PROJECT_BUILD_RECIPE_H

#include "project/build/stand_ins.h"
#include "project/config/config.h"
#include "project/git/source.h"

/* The names of the programs that the entries run. Empty if a script or a shell may run any. */
struct pw_strings pw_recipe_programs(const struct pw_config *config,
                                     const struct pw_source *source);

/* A line for each part. Compilers count by their files. */
const char *pw_recipe_of(const char *folder, const struct pw_config *config,
                         const struct pw_source *source, const struct pw_variant *variant,
                         unsigned layouts);

/* The same for the whole environment, since a build may read any of it. */
const char *pw_recipe_variables(struct pw_arena *arena);

/* Such as "CFLAGS changed"; or NULL if `before` has every line of `recipe`. */
const char *pw_recipe_change(struct pw_arena *arena, const char *before, const char *recipe);

/* The line, after the variables that choose compilers and flags: `CFLAGS=-O3 make`. Or NULL. */
const char *pw_recipe_flags(struct pw_arena *arena, const char *line);

#endif
