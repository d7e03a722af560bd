/*
 * share.h - keeping databases on the git remote, so that CI needs no server.
 *
 * Each goes under a ref of its own, refs/perfward/results/ID, where ID is the file's git id. So no
 * two jobs can conflict, and an ordinary clone fetches none of it. One that took the place of
 * others also has refs/perfward/contents/ID, which lists them, so that whoever has those need not
 * fetch it. The repository's own refs and objects stay as they are.
 */
#ifndef PW_PROJECT_GIT_SHARE_H
#define PW_PROJECT_GIT_SHARE_H

#include "project/git/remote.h"

struct pw_share {
    struct pw_repo repo; /* with objects of its own, below `folder` */
    const char *remote;
    const char *folder;
};

struct pw_archive {
    const char *id;
    const char *commit;
    const char *contents_commit; /* NULL unless it took the place of others */
    struct pw_strings contents;  /* their ids, once pw_share_read_contents() has run */
};

struct pw_archives {
    struct pw_archive *items;
    size_t count;
};

/* The most to fetch or delete at once. It bounds a command line, and the temporary folder. */
#define PW_SHARE_BATCH 500

/* `remote` may be NULL. The caller calls pw_share_close(), also on failure. */
enum pw_status pw_share_open(struct pw_arena *arena, struct pw_share *out, const char *remote,
                             struct pw_error *err);
void pw_share_close(struct pw_share *share);

/* `contents` has the ids of those whose place it takes, or none. */
enum pw_status pw_share_push(const struct pw_share *share, struct pw_archive *out, const char *path,
                             struct pw_strings contents, struct pw_error *err);
const char *pw_share_ref(struct pw_arena *arena, const struct pw_archive *archive);

/* By id. */
enum pw_status pw_share_list(const struct pw_share *share, struct pw_archives *out,
                             struct pw_error *err);
enum pw_status pw_share_read_contents(const struct pw_share *share, struct pw_archives archives,
                                      struct pw_error *err);
/* Drops what was fetched or pushed before, so these do come from the remote. At most a batch. */
enum pw_status pw_share_fetch(const struct pw_share *share, struct pw_archives archives,
                              struct pw_error *err);
/* Writes a fetched one to a new file, which the caller removes. */
enum pw_status pw_share_unpack(const struct pw_share *share, const char **path,
                               const struct pw_archive *archive, struct pw_error *err);
/* The same for the first few, with one git, as far as they are small. There may be none. */
struct pw_strings pw_share_unpack_small(const struct pw_share *share, struct pw_archives archives);
enum pw_status pw_share_delete(const struct pw_share *share, struct pw_archives archives,
                               struct pw_error *err);

#endif
