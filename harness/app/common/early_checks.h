/* early_checks.h - refuses a mistyped gate or filter before anything is built. */
#ifndef PW_APP_COMMON_EARLY_CHECKS_H
#define PW_APP_COMMON_EARLY_CHECKS_H

#include "app/common/app.h"
#include "project/git/git.h"

/*
 * Fails where the suite cannot have a gated metric. A plain command has only perfward's metrics. A
 * program may have its own, so there the name must be a slip from one of perfward's, and be in none
 * of the head's files. `head` is a revision, or NULL for the working tree.
 */
enum pw_status pw_early_check_gates(const struct pw_repo *repo, const struct pw_config *config,
                                    const char *head, struct pw_error *err);

/*
 * Fails where no filter can match. None may match a stored name, and each must have a word that is
 * in none of those, nor in the head's files, where a new benchmark would have it.
 */
enum pw_status pw_early_check_filters(const struct pw_app *app, const struct pw_repo *repo,
                                      const struct pw_config *config, const char *head,
                                      struct pw_error *err);

#endif
