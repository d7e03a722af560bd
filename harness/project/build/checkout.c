#include "project/build/checkout.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "util/text.h"

static struct pw_git_place place_in(struct pw_arena *arena, const char *folder)
{
    return (struct pw_git_place){.index = pw_path_join(arena, folder, ".git/index"),
                                 .work_tree = folder};
}

static enum pw_status make_repository(const char *folder, const struct pw_source *source,
                                      struct pw_error *err)
{
    const struct pw_repo *repo = &source->repo;
    struct pw_arena *arena = repo->arena;
    const char *tags = pw_git_ask(
        repo, PW_WORDS("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"));
    const char *shallow =
        pw_file_text(arena, pw_path_join(arena, pw_path_parent(arena, repo->objects), "shallow"));
    const char *const files[][2] = {
        {"HEAD",
         pw_arena_printf(arena, "%s\n", source->commit ? source->commit : "ref: refs/heads/main")},
        {"config",
         strlen(source->tree) > 40
             ? "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n"
             : "[core]\nrepositoryformatversion = 0\n"},
        {"objects/info/alternates",
         pw_arena_printf(arena, "%s\n%s\n", repo->objects, repo->private_objects)},
        {"packed-refs", tags && *tags ? pw_arena_printf(arena, "%s\n", tags) : NULL},
        {"shallow", shallow ? pw_arena_printf(arena, "%s\n", shallow) : NULL},
        {"index.lock", NULL}, /* left by a perfward that was killed */
    };
    enum pw_status status = pw_folder_make(pw_path_join(arena, folder, ".git/objects/info"), err);
    if (status == PW_OK)
        status = pw_folder_make(pw_path_join(arena, folder, ".git/refs"), err);
    for (size_t i = 0; status == PW_OK && i < PW_COUNT(files); i++) {
        const char *path = pw_arena_printf(arena, "%s/.git/%s", folder, files[i][0]);
        if (files[i][1])
            status = pw_file_write_text(path, files[i][1], err);
        else
            unlink(path);
    }
    return status;
}

enum pw_status pw_checkout_update(const char *folder, const struct pw_source *source,
                                  struct pw_error *err)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_git_place place = place_in(arena, folder);
    enum pw_status status = make_repository(folder, source, err);
    /* Through the user's repository, so that its filters apply and a partial clone can fetch. */
    if (status == PW_OK)
        status = pw_git_run(&source->repo, NULL, &place,
                            PW_WORDS("read-tree", "--reset", "-u", source->tree), err);
    if (status == PW_EMACHINE && strstr(err->message, "filter lfs failed"))
        return pw_fail(
            err, status,
            "%s\nGit LFS could not get a file. Give git the credentials, or run `git lfs "
            "fetch origin %s` first. If no benchmark needs such files, set "
            "GIT_LFS_SKIP_SMUDGE=1",
            err->message, source->commit ? source->commit : "HEAD");
    for (size_t i = 0; status == PW_OK && i < source->module_count; i++)
        status = pw_checkout_update(pw_path_join(arena, folder, source->modules[i].path),
                                    &source->modules[i].source, err);
    return status;
}

void pw_checkout_find_pointers(struct pw_strings *out, const char *folder,
                               const struct pw_source *source)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_git_place place = place_in(arena, folder);
    struct pw_error ignored;
    struct pw_strings files =
        pw_git_list(&source->repo, &place, PW_WORDS("ls-files", "-z", "--", ":(attr:filter=lfs)"));
    PW_EACH(file, files.items, files.count) {
        /* The specification of Git LFS gives a pointer's first line, and its largest size. */
        struct pw_buffer text = pw_buffer_new(arena);
        if (pw_file_read(&text, pw_path_join(arena, folder, *file), 1024, &ignored) == PW_OK &&
            pw_text_starts(text.data, "version https://git-lfs.github.com/spec/"))
            pw_strings_add_once(arena, out, *file);
    }
    PW_EACH(module, source->modules, source->module_count)
        pw_checkout_find_pointers(out, pw_path_join(arena, folder, module->path), &module->source);
}

static enum pw_status link_untracked(const char *folder, const struct pw_repo *repo,
                                     const char *path, struct pw_error *err)
{
    struct pw_buffer listing = {0};
    enum pw_status status = pw_git_run(repo, &listing, NULL,
                                       PW_WORDS("ls-files", "--others", "-z", "--",
                                                pw_arena_printf(repo->arena, ":(literal)%s", path)),
                                       err);
    struct pw_strings files = pw_strings_split(repo->arena, listing.data, listing.length, '\0');
    /* A name that ends in a slash is a repository of its own. */
    for (size_t i = 0; status == PW_OK && i < files.count; i++)
        if (!pw_text_ends(files.items[i], "/") && strcmp(files.items[i], path) != 0)
            status = pw_checkout_link(folder, repo, files.items[i], err);
    return status;
}

enum pw_status pw_checkout_link(const char *folder, const struct pw_repo *repo, const char *path,
                                struct pw_error *err)
{
    struct pw_arena *arena = repo->arena;
    const char *target = pw_path_join(arena, repo->root, path);
    const char *name = pw_path_join(arena, folder, path);
    struct stat info;
    if (lstat(name, &info) == 0)
        return S_ISDIR(info.st_mode) ? link_untracked(folder, repo, path, err) : PW_OK;
    enum pw_status status = pw_folder_make(pw_path_parent(arena, name), err);
    if (status == PW_OK && symlink(target, name) != 0)
        return pw_fail(err, PW_EMACHINE, "cannot link %s to %s: %s", name, target, strerror(errno));
    return status;
}
