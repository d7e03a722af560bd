/*
 * clues.h - what a repository's text says of where its benchmarks may be.
 *
 * Clues only choose what is worth building, and in what order. A trial decides what is kept.
 */
#ifndef PW_PROJECT_INIT_CLUES_H
#define PW_PROJECT_INIT_CLUES_H

#include "project/git/git.h"
#include "util/index.h"

#define PW_CODE_FILES "*.c", "*.cc", "*.cpp", "*.cxx"

/* Paths from the root, of the project's own files only. */
struct pw_clues {
    struct pw_index files;
    struct pw_index mains;
    struct pw_index frameworks; /* sources that define benchmarks with a framework */
    struct pw_index timers;     /* those, and any others that speak of clocks or speeds */
    bool build_speaks_of_benchmarks;
};

struct pw_clues pw_clues_gather(const struct pw_repo *repo);

bool pw_clues_has(const struct pw_index *paths, const char *path);
bool pw_clues_is_code(const char *path);
/* Whether the name of a file, goal, test or label presents it as a benchmark. */
bool pw_clues_says_benchmark(const char *name);
/* Whether the source is an example or a contribution, or a test that claims to be no more. */
bool pw_clues_is_aside(const struct pw_clues *clues, const char *source);
/* Whether it is a benchmark on its own word, so that failing to measure it must be told. */
bool pw_clues_claims(const struct pw_clues *clues, const char *source);

#endif
