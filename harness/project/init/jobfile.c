#include "project/init/jobfile.h"

#include <string.h>

#include "embedded/gitlab_alone.yml.h"
#include "embedded/perfward.sh.h"
#include "embedded/perfward.yml.h"
#include "embedded/publish.yml.h"
#include "embedded/workflow.yml.h"
#include "os/files.h"
#include "os/process.h"
#include "project/git/revision.h"
#include "util/text.h"

enum pw_job_system pw_jobfile_guess(const struct pw_repo *repo)
{
    struct pw_arena *arena = repo->arena;
    const char *remotes = pw_git_ask(repo, PW_WORDS("remote", "-v"));
    if (pw_path_exists(pw_path_join(arena, repo->root, ".gitlab-ci.yml")))
        return PW_JOB_GITLAB;
    if (pw_path_exists(pw_path_join(arena, repo->root, ".github")) ||
        (remotes && strstr(remotes, "github")))
        return PW_JOB_GITHUB;
    if (remotes && strstr(remotes, "gitlab"))
        return PW_JOB_GITLAB;
    return pw_process_find(arena, "sbatch", NULL) ? PW_JOB_SLURM : PW_JOB_NONE;
}

/* In YAML's single quotes, and with none of the characters that GitHub reads as a pattern. */
static const char *branch_pattern(const struct pw_repo *repo)
{
    const char *branch = pw_revision_default_branch(repo);
    if (!branch)
        branch = pw_git_ask(repo, PW_WORDS("symbolic-ref", "--quiet", "--short", "HEAD"));
    branch = branch ? branch : "main";
    branch += pw_text_starts(branch, "origin/") ? strlen("origin/") : 0;
    struct pw_buffer pattern = pw_buffer_new(repo->arena);
    for (; *branch; branch++)
        pw_buffer_printf(&pattern, "%s%c",
                         *branch == '\''         ? "'"
                         : strchr("+!", *branch) ? "\\"
                                                 : "",
                         *branch);
    return pattern.data;
}

const char *pw_jobfile_pin(const struct pw_repo *repo, const char *source)
{
    const char *answer = pw_git_ask(repo, PW_WORDS("ls-remote", "--", source, "HEAD"));
    const size_t length = answer ? strspn(answer, "0123456789abcdef") : 0;
    return length >= 40 ? pw_arena_slice(repo->arena, answer, length) : NULL;
}

struct pw_jobfiles pw_jobfiles_make(const struct pw_repo *repo, enum pw_job_system system,
                                    const char *source, const char *revision)
{
    static const char gates[] = "gates pull requests once it is committed";
    static const struct pw_jobfiles templates[] = {
        [PW_JOB_GITHUB] = {{{".github/workflows/perfward.yml", (const char *)workflow_yml,
                             .purpose = gates},
                            {".github/workflows/perfward-publish.yml", (const char *)publish_yml,
                             .purpose = "comments on them, and keeps the results of each push"}},
                           2},
        [PW_JOB_GITLAB] = {{{".gitlab/perfward.yml", (const char *)perfward_yml, .purpose = gates}},
                           1},
        [PW_JOB_SLURM] = {{{"perfward-slurm.sh", (const char *)perfward_sh,
                            "spreads a comparison over a Slurm job array", true}},
                          1},
    };
    struct pw_jobfiles files = templates[system];
    PW_EACH(file, files.items, files.count) {
        file->text = pw_text_replace(repo->arena, file->text, "@SOURCE@", source);
        file->text = pw_text_replace(repo->arena, file->text, "@REVISION@", revision);
        file->text = pw_text_replace(repo->arena, file->text, "@BRANCH@", branch_pattern(repo));
    }
    return files;
}

/* Whether the pipeline has more than comments and the lines of `include`. */
static bool has_own_content(struct pw_arena *arena, const char *pipeline, const char *include)
{
    struct pw_strings lines = pw_strings_split(arena, pipeline, strlen(pipeline), '\n');
    struct pw_strings ours = pw_strings_split(arena, include, strlen(include), '\n');
    for (size_t i = 0; i < lines.count; i++) {
        char first = lines.items[i][strspn(lines.items[i], " \t\r")];
        if (first && first != '#' && !pw_strings_contain(&ours, lines.items[i]))
            return true;
    }
    return false;
}

const char *pw_jobfile_include(struct pw_arena *arena, const char *pipeline, const char *path)
{
    const char *include = pw_arena_printf(arena, "include:\n  - local: %s\n", path);
    const char *old = pipeline ? pipeline : "";
    bool included = strstr(old, path) != NULL;
    bool alone = !has_own_content(arena, old, include);
    if (included && !alone)
        return pipeline;
    if (!alone && (pw_text_starts(old, "include") || strstr(old, "\ninclude")))
        return NULL;
    const char *gap = !*old ? "" : pw_text_ends(old, "\n") ? "\n" : "\n\n";
    return pw_arena_printf(arena, "%s%s%s%s", old, included ? "" : gap, included ? "" : include,
                           alone ? (const char *)gitlab_alone_yml : "");
}
