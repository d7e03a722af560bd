#include "project/git/share.h"

#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "util/index.h"
#include "util/text.h"

#define REFS "refs/perfward/results/"
#define CONTENTS_REFS "refs/perfward/contents/"
#define FILE_NAME "results.db"
#define CONTENTS_NAME "contents.txt"
#define SMALL_BYTES (16U << 20U)

enum pw_status pw_share_open(struct pw_arena *arena, struct pw_share *out, const char *remote,
                             struct pw_error *err)
{
    *out = (struct pw_share){0};
    enum pw_status status = pw_git_open(arena, &out->repo, ".", err);
    if (status != PW_OK)
        return status;
    out->remote = remote ? remote : pw_remote_open(&out->repo, NULL).name;
    if (!out->remote)
        return pw_fail(err, PW_EINPUT,
                       "this repository has no remote. Add one, or name its address");
    status = pw_folder_make_temporary(arena, &out->folder, err);
    if (status != PW_OK)
        return status;
    out->repo.private_objects = pw_path_join(arena, out->folder, "objects");
    return pw_folder_make(out->repo.private_objects, err);
}

void pw_share_close(struct pw_share *share)
{
    if (share->folder)
        pw_path_remove(share->folder);
    share->folder = NULL;
}

/* Does nothing once `*status` is a failure. */
static const char *ask(const struct pw_share *share, enum pw_status *status,
                       const char *const *words, struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    const struct pw_git_place place = {.index = pw_path_join(arena, share->folder, "index")};
    struct pw_buffer answer;
    if (*status == PW_OK)
        *status = pw_git_run(&share->repo, &answer, &place, words, err);
    return *status == PW_OK ? pw_text_trim(arena, answer.data) : "";
}

/* A commit with only that file, under that name, whose id is `*id`. */
static const char *commit_file(const struct pw_share *share, enum pw_status *status,
                               const char **id, const char *name, const char *path,
                               struct pw_error *err)
{
    *id = ask(share, status, PW_WORDS("hash-object", "-w", "--no-filters", "--", path), err);
    ask(share, status, PW_WORDS("read-tree", "--empty"), err);
    ask(share, status, PW_WORDS("update-index", "--add", "--cacheinfo", "100644", *id, name), err);
    const char *tree = ask(share, status, PW_WORDS("write-tree"), err);
    return ask(share, status,
               PW_WORDS("-c", "user.name=perfward", "-c", "user.email=perfward@localhost",
                        "commit-tree", "--no-gpg-sign", "-m", "Benchmark results", tree),
               err);
}

static void push(const struct pw_share *share, enum pw_status *status, const char *const *refspecs,
                 struct pw_error *err)
{
    struct pw_strings words = {0};
    pw_strings_extend(share->repo.arena, &words,
                      PW_WORDS("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no",
                               "--", share->remote));
    pw_strings_extend(share->repo.arena, &words, refspecs);
    ask(share, status, words.items, err);
}

const char *pw_share_ref(struct pw_arena *arena, const struct pw_archive *archive)
{
    return pw_arena_printf(arena, REFS "%s", archive->id);
}

enum pw_status pw_share_push(const struct pw_share *share, struct pw_archive *out, const char *path,
                             struct pw_strings contents, struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    enum pw_status status = PW_OK;
    *out = (struct pw_archive){.contents = contents};
    out->commit =
        commit_file(share, &status, &out->id, FILE_NAME, pw_path_absolute(arena, path), err);
    const char *listing = NULL;
    if (status == PW_OK && contents.count) {
        const char *list = pw_path_join(arena, share->folder, CONTENTS_NAME);
        const char *id = NULL;
        status = pw_file_write_text(list, pw_strings_join(arena, &contents, "\n"), err);
        out->contents_commit = commit_file(share, &status, &id, CONTENTS_NAME, list, err);
        listing = pw_arena_printf(arena, "+%s:" CONTENTS_REFS "%s", out->contents_commit, out->id);
    }
    push(share, &status,
         PW_WORDS(pw_arena_printf(arena, "+%s:" REFS "%s", out->commit, out->id), listing), err);
    return status;
}

enum pw_status pw_share_list(const struct pw_share *share, struct pw_archives *out,
                             struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    enum pw_status status = PW_OK;
    const struct pw_strings lines = pw_strings_lines(
        arena, ask(share, &status,
                   PW_WORDS("ls-remote", "--refs", "--", share->remote, "refs/perfward/*"), err));
    struct pw_index ids = {0};
    *out = (struct pw_archives){0};
    PW_EACH(line, lines.items, lines.count) {
        size_t length = strcspn(*line, "\t");
        const char *id = pw_path_name(*line);
        if (pw_text_starts(*line + length, "\t" REFS) &&
            pw_index_add(arena, &ids, id) == out->count)
            *PW_APPEND(arena, out->items, out->count) =
                (struct pw_archive){id, .commit = pw_arena_slice(arena, *line, length)};
    }
    PW_EACH(line, lines.items, lines.count) {
        size_t length = strcspn(*line, "\t");
        size_t number = pw_index_find(&ids, pw_path_name(*line));
        if (pw_text_starts(*line + length, "\t" CONTENTS_REFS) && number < out->count)
            out->items[number].contents_commit = pw_arena_slice(arena, *line, length);
    }
    return status;
}

static enum pw_status fetch(const struct pw_share *share, const struct pw_strings *refs,
                            struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    struct pw_error ignored;
    struct pw_strings words = {0};
    pw_strings_extend(
        arena, &words,
        PW_WORDS("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--refmap="));
    if (pw_git_require(arena, "2.29", &ignored) == PW_OK)
        pw_strings_extend(arena, &words, PW_WORDS("--no-write-fetch-head", "--no-auto-gc"));
    pw_strings_extend(arena, &words, PW_WORDS("--", share->remote));
    pw_strings_extend(arena, &words, refs->items);
    pw_path_remove(share->repo.private_objects);
    pw_path_remove(pw_path_join(arena, share->folder, "index"));
    enum pw_status status = pw_folder_make(share->repo.private_objects, err);
    ask(share, &status, words.items, err);
    return status;
}

enum pw_status pw_share_read_contents(const struct pw_share *share, struct pw_archives archives,
                                      struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    struct pw_strings refs = {0};
    PW_EACH(archive, archives.items, archives.count)
        if (archive->contents_commit)
            pw_strings_add(arena, &refs, pw_arena_printf(arena, CONTENTS_REFS "%s", archive->id));
    enum pw_status status = refs.count ? fetch(share, &refs, err) : PW_OK;
    PW_EACH(archive, archives.items, archives.count) {
        if (!archive->contents_commit)
            continue;
        const char *file = pw_arena_printf(arena, "%s:" CONTENTS_NAME, archive->contents_commit);
        archive->contents =
            pw_strings_lines(arena, ask(share, &status, PW_WORDS("cat-file", "blob", file), err));
    }
    return status;
}

enum pw_status pw_share_fetch(const struct pw_share *share, struct pw_archives archives,
                              struct pw_error *err)
{
    struct pw_strings refs = {0};
    PW_EACH(archive, archives.items, archives.count)
        pw_strings_add(share->repo.arena, &refs, pw_share_ref(share->repo.arena, archive));
    return refs.count ? fetch(share, &refs, err) : PW_OK;
}

/* git writes the file itself, so it may be of any size. */
enum pw_status pw_share_unpack(const struct pw_share *share, const char **path,
                               const struct pw_archive *archive, struct pw_error *err)
{
    struct pw_repo repo = share->repo;
    repo.arena = pw_arena_new();
    struct pw_buffer name;
    enum pw_status status = pw_git_run(
        &repo, &name, &(struct pw_git_place){.work_tree = share->folder},
        PW_WORDS("unpack-file", pw_arena_printf(repo.arena, "%s:" FILE_NAME, archive->commit)),
        err);
    if (status == PW_OK)
        *path = pw_path_join(share->repo.arena, share->folder, pw_text_trim(repo.arena, name.data));
    pw_arena_free(repo.arena);
    return status;
}

struct pw_strings pw_share_unpack_small(const struct pw_share *share, struct pw_archives archives)
{
    struct pw_repo repo = share->repo;
    repo.arena = pw_arena_new();
    struct pw_buffer names = pw_buffer_new(repo.arena);
    PW_EACH(archive, archives.items, archives.count)
        pw_buffer_printf(&names, "%s:" FILE_NAME "\n", archive->commit);
    const struct pw_git_place place = {.input_path =
                                           pw_path_join(repo.arena, share->folder, "names")};
    struct pw_strings paths = {0};
    struct pw_buffer out = {0};
    struct pw_error ignored;
    bool read = pw_file_write_text(place.input_path, names.data, &ignored) == PW_OK &&
                pw_git_run(&repo, &out, &place, PW_WORDS("cat-file", "--batch=%(objectsize)"),
                           &ignored) == PW_OK;
    /* Each is a line with its size, then its bytes, and then a newline. */
    for (size_t at = 0; read && at < out.length && at < SMALL_BYTES;) {
        char *end = NULL;
        size_t size = strtoul(out.data + at, &end, 10);
        at = (size_t)(end + 1 - out.data);
        const char *path =
            pw_arena_printf(share->repo.arena, "%s/%zu.db", share->folder, paths.count);
        read = *end == '\n' && size < out.length - at &&
               pw_file_write(path, out.data + at, size, &ignored) == PW_OK;
        if (read)
            pw_strings_add(share->repo.arena, &paths, path);
        at += size + 1;
    }
    pw_arena_free(repo.arena);
    return paths;
}

enum pw_status pw_share_delete(const struct pw_share *share, struct pw_archives archives,
                               struct pw_error *err)
{
    struct pw_arena *arena = share->repo.arena;
    struct pw_strings refspecs = {0};
    enum pw_status status = PW_OK;
    PW_EACH(archive, archives.items, archives.count) {
        pw_strings_add(arena, &refspecs, pw_arena_printf(arena, ":" REFS "%s", archive->id));
        if (archive->contents_commit)
            pw_strings_add(arena, &refspecs,
                           pw_arena_printf(arena, ":" CONTENTS_REFS "%s", archive->id));
        if (refspecs.count >= PW_SHARE_BATCH || archive + 1 == archives.items + archives.count) {
            push(share, &status, refspecs.items, err);
            refspecs = (struct pw_strings){0};
        }
    }
    return status;
}
