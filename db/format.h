/*
 * format.h - the versions of the database's format, and the way from each to the next.
 *
 * schema.sql is version 1, and never changes. A new file is made at that version and then takes
 * every step, so a new file and an old one that was migrated cannot differ.
 */
#ifndef PW_DB_FORMAT_H
#define PW_DB_FORMAT_H

#include "db/db.h"

/* The steps are those of migrations.sql, which tests replace. */
enum pw_status pw_db_open_with(struct pw_arena *arena, struct pw_db **out, const char *path,
                               enum pw_db_access access, const char *steps, struct pw_error *err);

#endif
