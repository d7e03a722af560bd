/*
 * source.h - the files of one side, as git trees: a commit, or the working tree as it is now.
 *
 * New trees go into the repository's private object folder, by way of a private index.
 */
#ifndef PW_PROJECT_GIT_SOURCE_H
#define PW_PROJECT_GIT_SOURCE_H

#include "project/git/git.h"

struct pw_module;

struct pw_source {
    struct pw_repo repo;
    const char *commit; /* NULL before the first commit */
    const char *tree;
    bool dirty; /* it, or a submodule, differs from its commit */
    struct pw_module *modules;
    size_t module_count;
    struct pw_strings absent; /* submodules that were never cloned, and so stay empty */
};

struct pw_module {
    const char *path;
    struct pw_source source;
};

enum pw_status pw_source_of_commit(const struct pw_repo *repo, struct pw_source *out,
                                   const char *commit, struct pw_error *err);

/*
 * What is on the disk, whatever the index says. With untracked files, but not ignored ones, nor the
 * untracked ones in `left_out`.
 */
enum pw_status pw_source_of_work(const struct pw_repo *repo, struct pw_source *out,
                                 const struct pw_strings *left_out, struct pw_error *err);

bool pw_source_has(const struct pw_source *source, const char *path);

/* Makes `path` in `source` what it is in `from`. */
enum pw_status pw_source_carry(struct pw_source *source, const struct pw_source *from,
                               const char *path, struct pw_error *err);

/* Equal for equal contents. */
const char *pw_source_identity(const struct pw_source *source);

#endif
