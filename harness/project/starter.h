/* starter.h - a first perfward.json, guessed from what a repository holds. */
#ifndef PW_PROJECT_STARTER_H
#define PW_PROJECT_STARTER_H

#include "project/git.h"

#define PW_STARTER_EXAMPLE "bench/perfward_example.c"

struct pw_starter {
    const char *config;
    const char *example; /* the text for PW_STARTER_EXAMPLE, where there is no benchmark yet */
    struct pw_strings sources; /* the benchmarks that the config builds */
};

struct pw_starter pw_starter_guess(const struct pw_repo *repo);

#endif
