#include "app/results/sync.h"

#include <pthread.h>
#include <sys/stat.h>

#include "app/common/store.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "project/git/share.h"
#include "util/index.h"
#include "util/text.h"

/* Compacting starts another database after this much. GitHub refuses files of over 100 MiB. */
#define COMPACTED_BYTES (48 << 20)
/* So many are added in one transaction. */
#define GROUP 32
#define MOST_WARNINGS 5
/* A compaction elsewhere may delete what a pull has listed, which then lists again. */
#define PULL_ATTEMPTS 3

struct transfer {
    const struct pw_app *app;
    struct pw_share share;
    struct pw_db *db; /* that archives are merged into */
    struct pw_archives merged;
    off_t merged_bytes;
    off_t most_bytes; /* after which merging stops, or 0 */
    size_t added;
    size_t left_out;
};

static enum pw_status push_database(const struct pw_share *share, struct pw_archive *out,
                                    struct pw_db *db, struct pw_strings contents,
                                    struct pw_error *err)
{
    const char *path = pw_path_join(share->repo.arena, share->folder, "archive.db");
    enum pw_status status = pw_db_pack(db, path, err);
    if (status == PW_OK)
        status = pw_share_push(share, out, path, contents, err);
    pw_path_remove(path);
    return status;
}

enum pw_status pw_app_push(const struct pw_app *app, const char **ref, const char *remote,
                           struct pw_error *err)
{
    struct pw_share share;
    struct pw_db *db = NULL;
    struct pw_archive archive;
    enum pw_status status = pw_share_open(app->arena, &share, remote, err);
    if (status == PW_OK)
        status = pw_store_open(app->arena, &db, app->db_path, err);
    if (status == PW_OK)
        status = push_database(&share, &archive, db, (struct pw_strings){0}, err);
    *ref = status == PW_OK ? pw_share_ref(app->arena, &archive) : NULL;
    pw_db_close(db);
    pw_share_close(&share);
    return status;
}

static void record(struct transfer *transfer, const struct pw_archive *archive, const char *path)
{
    struct stat info;
    transfer->merged_bytes += stat(path, &info) == 0 ? info.st_size : 0;
    *PW_APPEND(transfer->app->arena, transfer->merged.items, transfer->merged.count) = *archive;
}

/* One bad file on the remote must not keep anyone from the others, so it is only counted. */
static enum pw_status merge_fetched(struct transfer *transfer, const struct pw_share *share,
                                    const struct pw_archive *archive, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_db *other = NULL;
    const char *path = NULL;
    size_t added = 0;
    enum pw_status status = pw_share_unpack(share, &path, archive, err);
    if (status == PW_OK)
        status = pw_db_open(scratch, &other, path, PW_DB_SOURCE, err);
    if (status == PW_OK)
        status = pw_db_merge(transfer->db, other, archive->id, &added, err);
    pw_db_close(other);
    if (status == PW_OK) {
        transfer->added += added;
        record(transfer, archive, path);
    } else if (status != PW_EINTERRUPTED && transfer->left_out++ < MOST_WARNINGS) {
        transfer->app->warn(pw_arena_printf(
            scratch, "%s was left out: %s", pw_share_ref(scratch, archive),
            path ? pw_text_replace(scratch, err->message, path, "its file") : err->message));
    }
    if (path)
        pw_path_remove(path);
    pw_arena_free(scratch);
    return pw_interrupt_check(err);
}

/* Merges some from the start of the group, and counts them in `*done`. */
static enum pw_status merge_group(struct transfer *transfer, const struct pw_share *share,
                                  struct pw_archives group, size_t *done, struct pw_error *err)
{
    const struct pw_strings paths = pw_share_unpack_small(share, group);
    const char *ids[GROUP];
    for (size_t i = 0; i < paths.count; i++)
        ids[i] = group.items[i].id;
    size_t added = 0;
    const bool appended = paths.count && pw_db_append(transfer->db, &paths, ids, &added);
    transfer->added += appended ? added : 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (appended)
            record(transfer, &group.items[i], paths.items[i]);
        pw_path_remove(paths.items[i]);
    }
    const size_t count = paths.count ? paths.count : 1;
    enum pw_status status = pw_interrupt_check(err);
    for (size_t i = 0; status == PW_OK && !appended && i < count; i++)
        status = merge_fetched(transfer, share, &group.items[i], err);
    *done += count;
    return status;
}

/* Archives that are fetched at once. */
struct batch {
    const struct pw_share *share;
    struct pw_archives archives;
    enum pw_status status; /* of fetching them */
    struct pw_error error;
};

/* From number `first` on. One that was compacted is a batch's worth by itself. */
static struct batch next_batch(const struct pw_share *share, struct pw_archives archives,
                               size_t first)
{
    size_t end = first;
    while (end < archives.count && end < first + PW_SHARE_BATCH &&
           !archives.items[end++].contents_commit)
        continue;
    return (struct batch){share, .archives = {archives.items + first, end - first}};
}

static void *fetch_batch(void *argument)
{
    struct batch *batch = argument;
    batch->status = pw_share_fetch(batch->share, batch->archives, &batch->error);
    return NULL;
}

static bool is_full(const struct transfer *transfer)
{
    return transfer->most_bytes && transfer->merged_bytes >= transfer->most_bytes;
}

/* Counts them in `*done`, which is of `total`. */
static enum pw_status merge_batch(struct transfer *transfer, const struct batch *batch,
                                  size_t *done, size_t total, struct pw_error *err)
{
    enum pw_status status = batch->status;
    if (status != PW_OK)
        *err = batch->error;
    const size_t first = *done;
    while (status == PW_OK && *done < first + batch->archives.count && !is_full(transfer)) {
        const size_t left = first + batch->archives.count - *done;
        const struct pw_archives group = {batch->archives.items + (*done - first),
                                          left < GROUP ? left : GROUP};
        pw_progress_update(transfer->app->progress, "Merging %zu of %zu", *done + 1, total);
        status = merge_group(transfer, batch->share, group, done, err);
    }
    return status;
}

/* Each batch is fetched while the one before it is merged, so two shares take turns. */
static enum pw_status merge_all(struct transfer *transfer, struct pw_archives archives,
                                struct pw_error *err)
{
    if (archives.count == 0)
        return PW_OK;
    struct pw_share second = {0};
    struct batch batch = next_batch(&transfer->share, archives, 0);
    enum pw_status status =
        batch.archives.count < archives.count
            ? pw_share_open(transfer->app->arena, &second, transfer->share.remote, err)
            : PW_OK;
    if (status == PW_OK)
        fetch_batch(&batch);
    for (size_t done = 0; status == PW_OK && done < archives.count;) {
        struct batch ahead = next_batch(batch.share == &second ? &transfer->share : &second,
                                        archives, done + batch.archives.count);
        pthread_t thread;
        const bool threaded = ahead.archives.count && batch.status == PW_OK &&
                              pthread_create(&thread, NULL, fetch_batch, &ahead) == 0;
        status = merge_batch(transfer, &batch, &done, archives.count, err);
        if (threaded)
            pthread_join(thread, NULL);
        else if (status == PW_OK)
            fetch_batch(&ahead);
        batch = ahead;
    }
    pw_share_close(&second);
    return status;
}

static enum pw_status finish(struct transfer *transfer, enum pw_status status, struct pw_error *err)
{
    pw_db_close(transfer->db);
    pw_share_close(&transfer->share);
    if (status != PW_OK || transfer->left_out == 0)
        return status;
    return pw_fail(err, PW_EMACHINE,
                   "%zu of the remote's databases could not be merged, and any others were. "
                   "Nothing was lost from the remote. Mend the cause above and try again, or give "
                   "one up with `git push REMOTE --delete REF`",
                   transfer->left_out);
}

/* Keeps those that the database lacks, or that it lacks some contents of where those are known. */
static enum pw_status keep_new(struct pw_db *db, struct pw_archives *archives, struct pw_error *err)
{
    size_t kept = 0;
    enum pw_status status = PW_OK;
    PW_EACH(archive, archives->items, status == PW_OK ? archives->count : 0) {
        bool pulled = archive->contents.count > 0;
        for (size_t i = 0; status == PW_OK && pulled && i < archive->contents.count; i++)
            status = pw_db_is_pulled(db, &pulled, archive->contents.items[i], err);
        if (status == PW_OK)
            status = pulled ? pw_db_mark_pulled(db, archive->id, err)
                            : pw_db_is_pulled(db, &pulled, archive->id, err);
        if (!pulled)
            archives->items[kept++] = *archive;
    }
    archives->count = kept;
    return status;
}

static enum pw_status pull_listed(struct transfer *transfer, struct pw_archives archives,
                                  struct pw_error *err)
{
    transfer->left_out = 0;
    enum pw_status status = keep_new(transfer->db, &archives, err);
    if (status == PW_OK)
        status = pw_share_read_contents(&transfer->share, archives, err);
    if (status == PW_OK)
        status = keep_new(transfer->db, &archives, err);
    return status == PW_OK ? merge_all(transfer, archives, err) : status;
}

enum pw_status pw_app_pull(const struct pw_app *app, size_t *added, const char *remote,
                           struct pw_error *err)
{
    struct transfer transfer = {.app = app};
    enum pw_status status = pw_share_open(app->arena, &transfer.share, remote, err);
    for (int attempt = 1; status == PW_OK; attempt++) {
        struct pw_archives archives;
        status = pw_share_list(&transfer.share, &archives, err);
        if (status == PW_OK && !transfer.db)
            status = pw_store_create(app->arena, &transfer.db, app->db_path, err);
        if (status != PW_OK)
            break;
        status = pull_listed(&transfer, archives, err);
        if (status != PW_EMACHINE || attempt == PULL_ATTEMPTS)
            break;
        status = PW_OK;
    }
    *added = transfer.added;
    return finish(&transfer, status, err);
}

static enum pw_status read_back(struct transfer *transfer, struct pw_archive *archive,
                                struct pw_error *err)
{
    struct pw_db *copy = NULL;
    const char *path = NULL;
    uint64_t sent = 0;
    uint64_t received = 0;
    enum pw_status status = pw_share_fetch(&transfer->share, (struct pw_archives){archive, 1}, err);
    if (status == PW_OK)
        status = pw_share_unpack(&transfer->share, &path, archive, err);
    if (status == PW_OK)
        status = pw_db_open(transfer->app->arena, &copy, path, PW_DB_SOURCE, err);
    if (status == PW_OK)
        status = pw_db_digest(copy, &received, err);
    if (status == PW_OK)
        status = pw_db_digest(transfer->db, &sent, err);
    if (status == PW_OK && received != sent)
        status = pw_fail(err, PW_EMACHINE, "it differs from what was pushed");
    pw_db_close(copy);
    if (path)
        pw_path_remove(path);
    return status == PW_OK || status == PW_EINTERRUPTED
               ? status
               : pw_fail(err, PW_EMACHINE,
                         "%s could not be read back, so what it was to replace is still there: %s",
                         pw_share_ref(transfer->app->arena, archive), err->message);
}

static enum pw_status replace_merged(struct transfer *transfer, struct pw_compaction *out,
                                     const char *before, struct pw_error *err)
{
    struct pw_strings contents = {0};
    PW_EACH(archive, transfer->merged.items, transfer->merged.count)
        pw_strings_add(transfer->app->arena, &contents, archive->id);
    struct pw_archive whole;
    size_t pruned = 0;
    enum pw_status status = before ? pw_db_prune(transfer->db, before, &pruned, err) : PW_OK;
    if (status == PW_OK)
        status = push_database(&transfer->share, &whole, transfer->db, contents, err);
    if (status == PW_OK)
        status = read_back(transfer, &whole, err);
    if (status == PW_OK)
        status = pw_share_delete(&transfer->share, transfer->merged, err);
    out->written++;
    out->deleted += contents.count;
    return status;
}

/*
 * Leaves out what an earlier compaction wrote, unless that was stopped before it had deleted all.
 */
static void keep_loose(struct pw_arena *arena, struct pw_archives *archives)
{
    struct pw_index ids = {0};
    PW_EACH(archive, archives->items, archives->count)
        pw_index_add(arena, &ids, archive->id);
    size_t kept = 0;
    PW_EACH(archive, archives->items, archives->count) {
        bool loose = archive->contents.count == 0;
        PW_EACH(id, archive->contents.items, archive->contents.count)
            loose |= pw_index_find(&ids, *id) != PW_INDEX_NONE;
        if (loose)
            archives->items[kept++] = *archive;
    }
    archives->count = kept;
}

enum pw_status pw_app_compact(const struct pw_app *app, struct pw_compaction *out,
                              const char *remote, const char *before, struct pw_error *err)
{
    struct transfer transfer = {.app = app, .most_bytes = COMPACTED_BYTES};
    struct pw_archives archives = {0};
    *out = (struct pw_compaction){0};
    enum pw_status status = pw_share_open(app->arena, &transfer.share, remote, err);
    if (status == PW_OK)
        status = pw_share_list(&transfer.share, &archives, err);
    if (status == PW_OK && !before)
        status = pw_share_read_contents(&transfer.share, archives, err);
    keep_loose(app->arena, &archives);
    for (size_t next = 0; status == PW_OK && next < archives.count;) {
        const char *path = pw_path_join(app->arena, transfer.share.folder, "gathered.db");
        transfer.merged = (struct pw_archives){0};
        transfer.merged_bytes = 0;
        status = pw_db_open(app->arena, &transfer.db, path, PW_DB_SCRATCH, err);
        while (status == PW_OK && next < archives.count && !is_full(&transfer)) {
            struct batch batch = next_batch(&transfer.share, archives, next);
            fetch_batch(&batch);
            status = merge_batch(&transfer, &batch, &next, archives.count, err);
        }
        if (status == PW_OK && transfer.merged.count)
            status = replace_merged(&transfer, out, before, err);
        pw_db_close(transfer.db);
        transfer.db = NULL;
        pw_path_remove(path);
    }
    if (status == PW_EMACHINE && archives.count)
        status =
            pw_fail(err, status,
                    "%s\nNo result was lost. If another `compact` was running, try again after it",
                    pw_text_trim(app->arena, err->message));
    return finish(&transfer, status, err);
}
