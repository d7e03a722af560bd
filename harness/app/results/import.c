#include "app/results/import.h"

#include <stdlib.h>
#include <string.h>

#include "app/common/store.h"
#include "os/stamp.h"
#include "project/git/lineage.h"
#include "project/git/revision.h"
#include "stats/compare/summaries.h"
#include "util/text.h"

/* A file's own date may be in any zone. */
#define ZONE_SLACK_SECONDS (14 * 3600)

/* The commits that results can be of. */
struct commits {
    struct pw_arena *arena;
    struct pw_repo repo; /* with no root where there is none */
    struct pw_lineage lineage;
    struct pw_origin chosen; /* by the request */
    struct pw_origin head;
    const char *head_earliest; /* no file from before this is of the head */
};

static enum pw_status open_repository(struct commits *commits, const char *name,
                                      struct pw_error *err)
{
    struct pw_repo *repo = &commits->repo;
    commits->chosen = (struct pw_origin){.commit = name};
    if (pw_git_open(commits->arena, repo, ".", err) != PW_OK ||
        pw_revision_find(repo, &commits->head, "HEAD", err) != PW_OK) {
        *repo = (struct pw_repo){0};
        return PW_OK;
    }
    const char *seconds = pw_git_ask(repo, PW_WORDS("log", "-1", "--format=%ct", "HEAD", "--"));
    commits->head_earliest =
        pw_stamp_date(repo->arena, (time_t)strtoll(seconds ? seconds : "0", NULL, 10) -
                                       (time_t)ZONE_SLACK_SECONDS);
    commits->head.dirty = !pw_text_equal(
        pw_git_ask(repo, PW_WORDS("status", "--porcelain", "--untracked-files=no")), "");
    enum pw_status status = pw_lineage_know_all(repo, &commits->lineage, err);
    /* A whole id needs no repository to vouch for it. Any other unknown name is likely a slip. */
    bool foreign = name && strlen(name) >= 40 && !name[strspn(name, "0123456789abcdef")] &&
                   !pw_revision_commit(repo, name);
    return status == PW_OK && name && !foreign ? pw_revision_find(repo, &commits->chosen, name, err)
                                               : status;
}

/* Only ids and tags: a branch's name meant another commit when the file was written. */
static const char *resolve(const struct commits *commits, const struct pw_strings *tags,
                           const char *name)
{
    const char *commit = pw_lineage_expand(&commits->lineage, name);
    if (!commit && pw_strings_contain(tags, name))
        commit = pw_revision_commit(&commits->repo,
                                    pw_arena_printf(commits->arena, "refs/tags/%s", name));
    return commit ? commit : name;
}

static void assign(struct pw_origin *origin, const struct pw_origin *to)
{
    origin->commit = to->commit;
    origin->dirty = to->dirty;
    origin->subject = to->subject ? to->subject : origin->subject;
}

static enum pw_status assign_commits(const struct commits *commits, struct pw_imported *imported,
                                     const char *path, struct pw_error *err)
{
    struct pw_origin *first = &imported->runs->origin;
    bool one = true;
    for (size_t i = 1; i < imported->count; i++)
        one &= pw_text_equal(imported->runs[i].origin.commit, first->commit) &&
               (first->commit || pw_text_equal(imported->runs[i].origin.date, first->date));
    if (commits->chosen.commit && (!one || imported->runs->uid))
        return pw_fail(err, PW_EINPUT,
                       "%s says which commits or dates its results are of, so --commit does not "
                       "fit it. Leave that out",
                       path);
    bool is_head = !first->commit && one && !imported->runs->uid && commits->head.commit &&
                   (!first->date || strcmp(first->date, commits->head_earliest) >= 0);

    struct pw_strings tags =
        commits->repo.root
            ? pw_strings_lines(
                  commits->arena,
                  pw_git_ask(&commits->repo,
                             PW_WORDS("for-each-ref", "--format=%(refname:strip=2)", "refs/tags")))
            : (struct pw_strings){0};
    PW_EACH(run, imported->runs, imported->count) {
        /* A file that dates itself is the same file, wherever HEAD has moved to since. */
        if (is_head && !commits->chosen.commit && run->origin.date)
            pw_import_identify(commits->arena, imported, (size_t)(run - imported->runs));
        if (commits->chosen.commit || is_head)
            assign(&run->origin, commits->chosen.commit ? &commits->chosen : &commits->head);
        pw_import_identify(commits->arena, imported, (size_t)(run - imported->runs));
        if (run->origin.commit && commits->repo.root)
            run->origin.commit = resolve(commits, &tags, run->origin.commit);
    }
    return PW_OK;
}

static enum pw_status label(struct pw_arena *arena, const struct pw_import_request *request,
                            struct pw_imported *imported, const char *path, struct pw_error *err)
{
    const char *now = pw_stamp_date(arena, time(NULL));
    if (request->name && pw_import_latest(arena, imported).count > 1)
        return pw_fail(err, PW_EINPUT,
                       "%s holds several benchmarks, so --name does not fit it. Leave that out",
                       path);
    imported->name = request->name;
    PW_EACH(run, imported->runs, imported->count) {
        if (request->machine)
            run->machine.name = request->machine;
        if (!run->measured_at)
            run->measured_at = run->origin.date ? run->origin.date : now;
    }
    return PW_OK;
}

static enum pw_status read_file(const struct commits *commits, struct pw_imported *out,
                                const struct pw_import_request *request, const char *path,
                                struct pw_error *err)
{
    enum pw_status status = pw_import_file(
        commits->arena, out, strcmp(path, "-") == 0 ? "/dev/stdin" : path, &request->hints, err);
    if (status == PW_OK)
        status = label(commits->arena, request, out, path, err);
    if (status == PW_OK)
        status = assign_commits(commits, out, path, err);
    return status == PW_EINPUT ? pw_fail(err, status, "%s\nNothing was stored.", err->message)
                               : status;
}

/* Gives the database the files' results, of which only one is in memory at a time. */
struct source {
    struct place {
        const struct pw_imported *file;
        size_t run;
    } * places; /* of each run */
    size_t count;
    struct pw_arena *arena;
    struct pw_result result;
};

static struct pw_result *result_of(void *context, size_t run, size_t number)
{
    struct source *source = context;
    pw_arena_free(source->arena);
    source->arena = pw_arena_new();
    source->result =
        pw_import_result(source->arena, source->places[run].file, source->places[run].run, number);
    pw_summaries_add_to_run(&(struct pw_run){.results = &source->result, .count = 1});
    return &source->result;
}

enum pw_status pw_app_import(const struct pw_app *app, struct pw_import_result *out,
                             const struct pw_import_request *request, struct pw_error *err)
{
    const struct pw_strings *paths = &request->paths;
    *out = (struct pw_import_result){
        .files = pw_arena_alloc(app->arena, paths->count, sizeof *out->files)};
    struct commits commits = {.arena = app->arena};
    enum pw_status status = open_repository(&commits, request->commit, err);
    for (size_t i = 0; status == PW_OK && i < paths->count; i++)
        status = read_file(&commits, &out->files[i], request, paths->items[i], err);
    if (status != PW_OK)
        return status;

    struct source source = {0};
    struct pw_run *runs = NULL;
    size_t count = 0;
    PW_EACH(file, out->files, paths->count)
        PW_EACH(run, file->runs, file->count) {
            *PW_APPEND(app->arena, source.places, source.count) =
                (struct place){file, (size_t)(run - file->runs)};
            *PW_APPEND(app->arena, runs, count) = *run;
        }
    struct pw_db *db = NULL;
    status = pw_store_create(app->arena, &db, app->db_path, err);
    if (status == PW_OK)
        status =
            pw_db_store_runs(db, runs, count, result_of, &source, &out->added, &out->blank, err);
    pw_db_close(db);
    pw_arena_free(source.arena);
    return status;
}
