#include "project/git/source.h"

#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "util/text.h"

static struct pw_git_place fresh_index(const struct pw_repo *repo)
{
    struct pw_git_place place = {.index =
                                     pw_path_join(repo->arena, repo->private_objects, "index")};
    unlink(place.index);
    return place;
}

static enum pw_status write_tree(struct pw_source *source, const struct pw_git_place *place,
                                 struct pw_error *err)
{
    struct pw_buffer tree;
    enum pw_status status =
        pw_git_run(&source->repo, &tree, place, PW_WORDS("write-tree", "--missing-ok"), err);
    if (status == PW_OK)
        source->tree = pw_text_trim(source->repo.arena, tree.data);
    return status;
}

/* A submodule that today's tree lacks may still be in .git/modules, under its name. */
static const char *stored_module(const struct pw_source *source, const char *path)
{
    struct pw_arena *arena = source->repo.arena;
    const char *blob = pw_arena_printf(arena, "%s:.gitmodules", source->tree);
    struct pw_strings settings = pw_git_list(
        &source->repo, NULL, PW_WORDS("config", "-z", "--blob", blob, "--get-regexp", "\\.path$"));
    const char *ending = pw_arena_printf(arena, ".path\n%s", path);
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = settings.items[i];
        if (!pw_text_starts(setting, "submodule.") || !pw_text_ends(setting, ending))
            continue;
        const char *name = setting + strlen("submodule.");
        /* Beside the objects, so that a linked worktree finds the main one's. */
        const char *folder =
            pw_arena_printf(arena, "%s/modules/%.*s", pw_path_parent(arena, source->repo.objects),
                            (int)(strlen(name) - strlen(ending)), name);
        return pw_path_is_folder(folder) ? folder : NULL;
    }
    return NULL;
}

static enum pw_status add_module(struct pw_source *source, const char *path, const char *commit,
                                 bool as_it_is, struct pw_error *err)
{
    struct pw_arena *arena = source->repo.arena;
    const char *root = pw_path_join(arena, source->repo.root, path);
    const char *git_dir = pw_path_join(arena, root, ".git");
    if (!pw_path_exists(git_dir)) {
        root = git_dir = stored_module(source, path);
        as_it_is = false;
    }
    if (!git_dir) {
        pw_strings_add_once(arena, &source->absent, path);
        return PW_OK;
    }

    struct pw_repo repo;
    enum pw_status status = pw_git_open_dir(arena, &repo, git_dir, root, err);
    if (status != PW_OK)
        return status;
    repo.private_objects = source->repo.private_objects;
    if (!pw_git_ask(&repo, PW_WORDS("cat-file", "-e", commit)))
        return pw_fail(
            err, PW_EMISSING,
            "the submodule %s lacks the commit %.12s. Run `git -C %s fetch`, with --unshallow "
            "if it is shallow",
            path, commit, path);
    struct pw_module *module = PW_APPEND(arena, source->modules, source->module_count);
    module->path = path;
    status = as_it_is ? pw_source_of_work(&repo, &module->source, &(struct pw_strings){0}, err)
                      : pw_source_of_commit(&repo, &module->source, commit, err);
    source->dirty |= module->source.dirty;
    return status;
}

static enum pw_status find_modules(struct pw_source *source, bool as_they_are, struct pw_error *err)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_buffer listing = {0};
    source->modules = NULL;
    source->module_count = 0;
    /* With -d, only folders and submodules are listed: "MODE TYPE ID\tPATH". */
    enum pw_status status = pw_git_run(&source->repo, &listing, NULL,
                                       PW_WORDS("ls-tree", "-r", "-d", "-z", source->tree), err);
    struct pw_strings entries = pw_strings_split(arena, listing.data, listing.length, '\0');
    for (size_t i = 0; status == PW_OK && i < entries.count; i++) {
        if (!pw_text_starts(entries.items[i], "160000 commit "))
            continue;
        const char *commit = entries.items[i] + strlen("160000 commit ");
        size_t length = strcspn(commit, "\t");
        status = add_module(source, commit + length + 1, pw_arena_slice(arena, commit, length),
                            as_they_are, err);
    }
    return status;
}

static const char *tree_of(const struct pw_repo *repo, const char *commit)
{
    return pw_git_ask(repo, PW_WORDS("rev-parse", "--verify", "--quiet",
                                     pw_arena_printf(repo->arena, "%s^{tree}", commit)));
}

enum pw_status pw_source_of_commit(const struct pw_repo *repo, struct pw_source *out,
                                   const char *commit, struct pw_error *err)
{
    *out = (struct pw_source){.repo = *repo, .commit = commit, .tree = tree_of(repo, commit)};
    if (!out->tree)
        return pw_fail(err, PW_EMISSING,
                       "the files of the commit %.12s are missing. Run `git fetch`", commit);
    return find_modules(out, false, err);
}

static enum pw_status clear_flag(const struct pw_repo *repo, struct pw_git_place place,
                                 const char *flag, const struct pw_buffer *paths,
                                 struct pw_error *err)
{
    if (!paths->length)
        return PW_OK;
    place.input_path = pw_path_join(repo->arena, repo->private_objects, "paths");
    enum pw_status status = pw_file_write(place.input_path, paths->data, paths->length, err);
    return status == PW_OK ? pw_git_run(repo, NULL, &place,
                                        PW_WORDS("update-index", flag, "-z", "--stdin"), err)
                           : status;
}

/*
 * Clears the flags with which an index tells git not to look at a file. Only what a sparse checkout
 * leaves off the disk stays as the index has it.
 */
static enum pw_status clear_flags(const struct pw_repo *repo, const struct pw_git_place *place,
                                  struct pw_error *err)
{
    struct pw_arena *arena = repo->arena;
    bool sparse = pw_text_equal(
        pw_git_ask(repo, PW_WORDS("config", "--bool", "core.sparseCheckout")), "true");
    struct pw_buffer assumed = pw_buffer_new(arena);
    struct pw_buffer skipped = pw_buffer_new(arena);
    /* Each is a letter, a space and a path. S is skip-worktree, and lower case assume-unchanged. */
    struct pw_strings entries = pw_git_list(repo, place, PW_WORDS("ls-files", "-v", "-z"));
    PW_EACH(entry, entries.items, entries.count) {
        const char *path = *entry + 2;
        if (strchr("hs", **entry))
            pw_buffer_add(&assumed, path, strlen(path) + 1);
        if (strchr("Ss", **entry) &&
            (!sparse || pw_path_exists(pw_path_join(arena, repo->root, path))))
            pw_buffer_add(&skipped, path, strlen(path) + 1);
    }
    enum pw_status status = clear_flag(repo, *place, "--no-assume-unchanged", &assumed, err);
    return status == PW_OK ? clear_flag(repo, *place, "--no-skip-worktree", &skipped, err) : status;
}

/* Tracked files first, and then the untracked ones, which alone can be left out. */
static enum pw_status add_files(const struct pw_repo *repo, const struct pw_git_place *place,
                                const struct pw_strings *left_out, struct pw_error *err)
{
    struct pw_arena *arena = repo->arena;
    struct pw_strings words = {0};
    pw_strings_extend(arena, &words, PW_WORDS("add", "--all", "--", "."));
    for (size_t i = 0; i < left_out->count; i++) {
        /* Git refuses to be told of a path that it ignores anyway, even to exclude it. */
        if (!pw_git_ask(repo, PW_WORDS("check-ignore", "--quiet", "--", left_out->items[i])) &&
            pw_path_exists(pw_path_join(arena, repo->root, left_out->items[i])))
            pw_strings_add(arena, &words,
                           pw_arena_printf(arena, ":(exclude,literal)%s", left_out->items[i]));
    }
    enum pw_status status = pw_git_run(repo, NULL, place, PW_WORDS("add", "--update"), err);
    return status == PW_OK ? pw_git_run(repo, NULL, place, words.items, err) : status;
}

enum pw_status pw_source_of_work(const struct pw_repo *repo, struct pw_source *out,
                                 const struct pw_strings *left_out, struct pw_error *err)
{
    *out = (struct pw_source){
        .repo = *repo,
        .commit = pw_git_ask(repo, PW_WORDS("rev-parse", "--verify", "--quiet", "HEAD"))};
    struct pw_git_place place = fresh_index(repo);
    place.work_tree = repo->root; /* so that no sparse pattern hides a file */
    /* Starting from the user's index spares reading every file that has not changed. */
    const char *index = pw_path_join(repo->arena, repo->git_dir, "index");
    enum pw_status status = pw_path_exists(index) ? pw_file_copy(index, place.index, err) : PW_OK;
    if (status == PW_OK)
        status = clear_flags(repo, &place, err);
    if (status == PW_OK)
        status = add_files(repo, &place, left_out, err);
    if (status == PW_OK)
        status = write_tree(out, &place, err);
    if (status != PW_OK)
        return status;
    out->dirty = !out->commit || !pw_text_equal(out->tree, tree_of(repo, out->commit));
    return find_modules(out, true, err);
}

bool pw_source_has(const struct pw_source *source, const char *path)
{
    const char *name = pw_arena_printf(source->repo.arena, "%s:%s", source->tree, path);
    return pw_git_ask(&source->repo, PW_WORDS("rev-parse", "--verify", "--quiet", name)) != NULL;
}

enum pw_status pw_source_carry(struct pw_source *source, const struct pw_source *from,
                               const char *path, struct pw_error *err)
{
    const struct pw_repo *repo = &source->repo;
    struct pw_git_place place = fresh_index(repo);
    /* An empty working tree, so that git has no files of the user's to look at. */
    place.work_tree = pw_path_join(repo->arena, repo->private_objects, "empty");
    enum pw_status status = pw_folder_make(place.work_tree, err);
    if (status == PW_OK)
        status = pw_git_run(repo, NULL, &place, PW_WORDS("read-tree", source->tree), err);
    if (status == PW_OK)
        status = pw_git_run(repo, NULL, &place,
                            PW_WORDS("reset", "--quiet", from->tree, "--",
                                     pw_arena_printf(repo->arena, ":(literal)%s", path)),
                            err);
    const char *before = source->tree;
    if (status == PW_OK)
        status = write_tree(source, &place, err);
    return status == PW_OK && strcmp(before, source->tree) != 0
               ? find_modules(source, source->dirty, err)
               : status;
}

const char *pw_source_identity(const struct pw_source *source)
{
    struct pw_buffer identity = pw_buffer_new(source->repo.arena);
    pw_buffer_printf(&identity, "%s", source->tree);
    for (size_t i = 0; i < source->module_count; i++)
        pw_buffer_printf(&identity, " (%s)", pw_source_identity(&source->modules[i].source));
    return identity.data;
}
