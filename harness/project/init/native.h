/* native.h - builds for perfward.h benchmarks that no build system makes, such as the example. */
#ifndef PW_PROJECT_INIT_NATIVE_H
#define PW_PROJECT_INIT_NATIVE_H

#include "project/config/config.h"
#include "project/git/git.h"

struct pw_starter_file {
    const char *path;
    const char *text;
    const char *purpose;
};

struct pw_starter_files {
    struct pw_starter_file *items;
    size_t count;
};

struct pw_native_build {
    struct pw_strings sources;
    struct pw_strings steps;
    struct pw_strings programs;
    struct pw_strings carried;
    struct pw_starter_files files; /* that it needs written */
    bool is_direct;                /* it calls the compiler, and links none of the project's code */
};

/* For those of `sources` that have PW_MAIN, but for an example that is still as it was written. */
struct pw_native_build pw_native_plan(const struct pw_repo *repo, const struct pw_strings *sources);
struct pw_native_build pw_native_plan_example(const struct pw_repo *repo);

bool pw_native_is_example(const char *path);

/* The example's path, if it is unedited in that commit, and all that the config measures; or NULL.
 */
const char *pw_native_lone_example(const struct pw_repo *repo, const struct pw_config *config,
                                   const char *commit);

#endif
