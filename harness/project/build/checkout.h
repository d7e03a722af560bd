/*
 * checkout.h - a folder of our own that holds one side's files.
 *
 * It is a small repository in its own right, which borrows the user's objects, so that a build
 * which asks git for its version gets that side's. The user's repository knows nothing of it.
 */
#ifndef PW_PROJECT_BUILD_CHECKOUT_H
#define PW_PROJECT_BUILD_CHECKOUT_H

#include "project/git/source.h"

/* Rewrites only the files that differ, and leaves what a build made. */
enum pw_status pw_checkout_update(const char *folder, const struct pw_source *source,
                                  struct pw_error *err);

/* Adds the files that Git LFS should have filled in, and has not. */
void pw_checkout_find_pointers(struct pw_strings *out, const char *folder,
                               const struct pw_source *source);

/* Shares `path` of the user's working tree. Within a tracked folder, shares what is not tracked. */
enum pw_status pw_checkout_link(const char *folder, const struct pw_repo *repo, const char *path,
                                struct pw_error *err);

#endif
