/*
 * archive.h - the form in which a database is kept on a git remote. Private to db/.
 *
 * git compresses a file as it is, which does little for SQLite's pages. An archive has no indexes,
 * and has the rows of each table in blocks, column by column. It is itself a SQLite file with the
 * version of the tables in it, so that an older perfward says that it is too new.
 */
#ifndef PW_DB_ARCHIVE_H
#define PW_DB_ARCHIVE_H

#include "db/query.h"

/*
 * Each column of a block is two streams, each after its length: one of these bytes for each cell,
 * and then the contents of those that have any.
 */
enum pw_cell_kind {
    PW_CELL_EMPTY,
    PW_CELL_REPEAT,  /* of the last text or blob */
    PW_CELL_INTEGER, /* what it adds to the last. A whole real number is one too */
    PW_CELL_TEXT,    /* its length and its bytes */
    PW_CELL_BLOB,
    PW_CELL_REAL, /* plus how many of its eight bytes follow, highest first. The others are 0 */
};

/* Fills an empty file. In each of these, a failure is left on the connection that it is of. */
void pw_archive_pack(struct pw_db *archive, struct pw_db *db);

/* How the ids of one table change: by an offset, or where its rows are known by name, by a map. */
struct pw_numbering {
    const char *table;
    int64_t offset;
    bool by_name;
    int64_t *map; /* for ids from 1 */
    size_t mapped;
    /* For each column: the numbering of the ids that it holds, or NULL. */
    struct pw_numbering **columns;
    size_t width;
};

struct pw_numberings {
    struct pw_numbering *items;
    size_t count;
};

/* From the database's own declarations of its keys. */
struct pw_numberings pw_archive_numberings(struct pw_db *db);

/*
 * Adds the rows, in a transaction that is the caller's. With no numberings they keep their ids.
 * Otherwise they are numbered on from the last, and a run that is there already is a failure.
 */
void pw_archive_unpack(struct pw_db *db, struct pw_db *archive, struct pw_numberings numberings);

#endif
