/* deliver.h - the way from a comparison to the database, the reports and the exit status. */
#ifndef PW_CLI_DELIVER_H
#define PW_CLI_DELIVER_H

#include "cli/subject.h"
#include "db/db.h"

/* The path that --db gives, or else the default one in the repository or the current folder. */
const char *pw_deliver_db_path(const struct pw_cli *cli);

/* Refuses report files that could not be written, before any time is spent. */
enum pw_status pw_deliver_check(const struct pw_cli *cli, struct pw_error *err);

/* Judges the comparison, writes every report asked for, and sets the exit status. */
enum pw_status pw_deliver_reports(struct pw_cli *cli, const struct pw_comparison *comparison,
                                  const struct pw_settings *settings, struct pw_error *err);

/* Passes `status` on. Where it says that nothing could be measured, the report files say so too. */
enum pw_status pw_deliver_failure(const struct pw_cli *cli, const char *mode, enum pw_status status,
                                  const struct pw_error *err);

/* The whole of `run` and `compare`: build, measure, store, report. */
enum pw_status pw_deliver_measurement(struct pw_cli *cli, enum pw_sides sides,
                                      struct pw_error *err);

/* Keeps the benchmarks that --filter selects. */
enum pw_status pw_deliver_filter(const struct pw_cli *cli, struct pw_comparison *comparison,
                                 struct pw_error *err);

/* The commit that a name means: as git has it, or else as the database does. */
enum pw_status pw_deliver_find_commit(const struct pw_cli *cli, struct pw_db *db,
                                      struct pw_origin *out, const char *name,
                                      struct pw_error *err);

#endif
