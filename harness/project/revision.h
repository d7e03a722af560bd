/* revision.h - from what the user called a commit, or left unsaid, to the commit. */
#ifndef PW_PROJECT_REVISION_H
#define PW_PROJECT_REVISION_H

#include "project/git.h"

/* PW_EINPUT for an unknown name; PW_EMEASURE where a shallow clone may just lack it. */
enum pw_status pw_revision_find(const struct pw_repo *repo, struct pw_origin *out, const char *name,
                                struct pw_error *err);

/* Where the histories of two revisions part. */
enum pw_status pw_revision_merge_base(const struct pw_repo *repo, struct pw_origin *out,
                                      const char *one, const char *other, struct pw_error *err);

/*
 * The merge base of `head` with the default branch, or the first parent where that would be `head`
 * itself. The label says which.
 */
enum pw_status pw_revision_default_base(const struct pw_repo *repo, struct pw_origin *out,
                                        const struct pw_origin *head, struct pw_error *err);

#endif
