#include "project/git/git.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "os/process.h"
#include "util/text.h"

const char *const *pw_git_variables(void)
{
    static const char *const names[] = {"GIT_DIR",    "GIT_WORK_TREE",  "GIT_INDEX_FILE",
                                        "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
                                        NULL};
    return names;
}

/* Jobs hand git their token through an askpass program. At a desk, that program opens a dialog. */
static bool is_attended(void)
{
    return !getenv("CI") && !getenv("JENKINS_URL") &&
           (isatty(STDIN_FILENO) || isatty(STDERR_FILENO) || getenv("DISPLAY") ||
            getenv("WAYLAND_DISPLAY") || getenv("VSCODE_GIT_ASKPASS_MAIN"));
}

/* Any command may reach a remote, in a partial clone or through a filter such as Git LFS. */
static struct pw_strings without_prompts(struct pw_arena *arena, const char *const *changes)
{
    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, changes);
    pw_strings_extend(arena, &env,
                      PW_WORDS("LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GCM_INTERACTIVE=never"));
    /* An empty GIT_ASKPASS also hides core.askPass. */
    if (is_attended())
        pw_strings_extend(arena, &env, PW_WORDS("GIT_ASKPASS=", "SSH_ASKPASS=false"));
    return env;
}

static enum pw_status run(struct pw_arena *arena, struct pw_buffer *out,
                          struct pw_spawn_request spawn, const char *verb, struct pw_error *err)
{
    struct pw_capture capture;
    spawn.env = without_prompts(arena, spawn.env).items;
    spawn.no_terminal = true;
    enum pw_status status = pw_process_run(arena, &capture, spawn, false, 0, err);
    if (status == PW_EMACHINE)
        return pw_fail(err, status, "%s. Install git", err->message);
    if (status == PW_OK && capture.wait_status != 0)
        return pw_fail(err, PW_EMACHINE, "git %s %s: %s", verb,
                       pw_process_describe(arena, capture.wait_status),
                       pw_text_tail(arena, capture.errors.data, 8));
    if (out)
        *out = capture.output;
    return status;
}

/* Git splits this variable at colons, unless the path is quoted as in C. */
static const char *alternates_variable(struct pw_arena *arena, const char *path)
{
    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "GIT_ALTERNATE_OBJECT_DIRECTORIES=\"");
    for (; *path; path++)
        pw_buffer_printf(&text, "%s%c", strchr("\"\\", *path) ? "\\" : "", *path);
    pw_buffer_printf(&text, "\"");
    return text.data;
}

enum pw_status pw_git_run(const struct pw_repo *repo, struct pw_buffer *out,
                          const struct pw_git_place *place, const char *const *words,
                          struct pw_error *err)
{
    struct pw_arena *arena = repo->arena;
    const char *work_tree = place && place->work_tree ? place->work_tree : repo->root;
    struct pw_strings argv = {0};
    pw_strings_extend(arena, &argv,
                      PW_WORDS("git", "--git-dir", repo->git_dir, "--work-tree", work_tree));
    /*
     * Each of these would write to the repository, or run the user's programs, or leave files out.
     */
    for (const char *const *setting =
             PW_WORDS("core.hooksPath=/dev/null", "core.fsmonitor=", "core.splitIndex=false",
                      "core.untrackedCache=false", "submodule.recurse=false", "core.safecrlf=false",
                      "log.showSignature=false", "index.sparse=false", "gc.auto=0",
                      "lfs.skipDownloadErrors=false", "core.ignoreStat=false",
                      "core.trustCtime=true", "core.checkStat=default");
         *setting; setting++)
        pw_strings_extend(arena, &argv, PW_WORDS("-c", *setting));
    if (place && place->work_tree)
        pw_strings_extend(arena, &argv, PW_WORDS("-c", "core.sparseCheckout=false"));
    /* Only this protocol gives out a commit by its id, and older gits do not ask for it. */
    if (strcmp(words[0], "fetch") == 0)
        pw_strings_extend(arena, &argv, PW_WORDS("-c", "protocol.version=2"));
    pw_strings_extend(arena, &argv, words);

    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, pw_git_variables());
    pw_strings_add(arena, &env, "GIT_OPTIONAL_LOCKS=0");
    if (place && place->index)
        pw_strings_add(arena, &env, pw_arena_printf(arena, "GIT_INDEX_FILE=%s", place->index));
    if (repo->private_objects) {
        pw_strings_add(arena, &env,
                       pw_arena_printf(arena, "GIT_OBJECT_DIRECTORY=%s", repo->private_objects));
        pw_strings_add(arena, &env, alternates_variable(arena, repo->objects));
    }
    return run(arena, out,
               (struct pw_spawn_request){.argv = argv.items,
                                         .input_path = place ? place->input_path : NULL,
                                         .folder = work_tree,
                                         .env = env.items},
               words[0], err);
}

const char *pw_git_ask(const struct pw_repo *repo, const char *const *words)
{
    struct pw_buffer out;
    struct pw_error ignored;
    return pw_git_run(repo, &out, NULL, words, &ignored) == PW_OK
               ? pw_text_trim(repo->arena, out.data)
               : NULL;
}

struct pw_strings pw_git_list(const struct pw_repo *repo, const struct pw_git_place *place,
                              const char *const *words)
{
    struct pw_buffer out = {0};
    struct pw_error ignored;
    pw_git_run(repo, &out, place, words, &ignored);
    return pw_strings_split(repo->arena, out.data, out.length, '\0');
}

static const char *first_line(struct pw_arena *arena, const char *text)
{
    return pw_arena_slice(arena, text, strcspn(text, "\n"));
}

enum pw_status pw_git_open_dir(struct pw_arena *arena, struct pw_repo *out, const char *git_dir,
                               const char *root, struct pw_error *err)
{
    *out = (struct pw_repo){.arena = arena, .root = root, .git_dir = git_dir};
    struct pw_buffer answer;
    enum pw_status status =
        pw_git_run(out, &answer, NULL,
                   PW_WORDS("rev-parse", "--git-path", "objects", "--absolute-git-dir"), err);
    if (status != PW_OK)
        return status;
    out->objects = pw_path_join(arena, root, first_line(arena, answer.data));
    out->git_dir = pw_text_tail(arena, answer.data, 1);
    return PW_OK;
}

enum pw_status pw_git_require(struct pw_arena *arena, const char *oldest, struct pw_error *err)
{
    struct pw_buffer answer;
    const struct pw_spawn_request spawn = {.argv = PW_WORDS("git", "--version")};
    enum pw_status status = run(arena, &answer, spawn, "--version", err);
    if (status != PW_OK)
        return status;
    const char *version = first_line(arena, answer.data + strcspn(answer.data, "0123456789"));
    if (strverscmp(version, oldest) < 0)
        return pw_fail(err, PW_EMACHINE, "git %s is too old. Put git %s or later on PATH", version,
                       oldest);
    return PW_OK;
}

enum pw_status pw_git_open(struct pw_arena *arena, struct pw_repo *out, const char *folder,
                           struct pw_error *err)
{
    struct pw_buffer answer;
    const struct pw_spawn_request spawn = {
        .argv = PW_WORDS("git", "rev-parse", "--show-toplevel", "--absolute-git-dir"),
        .folder = folder};
    enum pw_status status = pw_git_require(arena, PW_GIT_OLDEST, err);
    if (status == PW_OK)
        status = run(arena, &answer, spawn, "rev-parse", err);
    if (status == PW_EMACHINE && strstr(err->message, "not a git repository"))
        return pw_fail(
            err, PW_EINPUT,
            "%s is not in a git repository. Run perfward in one, or compare two programs "
            "with --exe or two commands with --cmd",
            folder);
    if (status != PW_OK)
        return status;
    return pw_git_open_dir(arena, out, pw_text_tail(arena, answer.data, 1),
                           first_line(arena, answer.data), err);
}
