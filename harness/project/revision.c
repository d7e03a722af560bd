#include "project/revision.h"

#include <string.h>

#include "base/text.h"

#define DEEPEN "Run `git fetch --unshallow`, or on GitHub Actions set fetch-depth: 0"

static bool is_shallow(const struct pw_repo *repo)
{
    return pw_text_equal(pw_git_ask(repo, PW_WORDS("rev-parse", "--is-shallow-repository")),
                         "true");
}

/* In two steps, since a name such as ":/message" takes all that follows it as its own. */
static const char *commit_of(const struct pw_repo *repo, const char *name)
{
    const char *object = name[0] == '-' || name[0] == '^'
                             ? NULL
                             : pw_git_ask(repo, PW_WORDS("rev-parse", "--verify", "--quiet", name));
    if (!object)
        return NULL;
    return pw_git_ask(repo, PW_WORDS("rev-parse", "--verify", "--quiet",
                                     pw_arena_printf(repo->arena, "%s^{commit}", object)));
}

static struct pw_origin origin_of(const struct pw_repo *repo, const char *commit, const char *label)
{
    return (struct pw_origin){.label = label,
                              .commit = commit,
                              .subject = pw_git_ask(repo, PW_WORDS("log", "-1", "--encoding=UTF-8",
                                                                   "--format=%s", commit, "--"))};
}

enum pw_status pw_revision_find(const struct pw_repo *repo, struct pw_origin *out, const char *name,
                                struct pw_error *err)
{
    const char *commit = commit_of(repo, name);
    if (commit) {
        *out = origin_of(repo, commit, name);
        return PW_OK;
    }
    const char *remote = pw_arena_printf(repo->arena, "origin/%s", name);
    if (commit_of(repo, remote))
        return pw_fail(err, PW_EINPUT, "unknown revision \"%s\". Did you mean \"%s\"?", name,
                       remote);
    if (is_shallow(repo))
        return pw_fail(err, PW_EMEASURE,
                       "the revision \"%s\" is not in this shallow clone. " DEEPEN, name);
    if (!commit_of(repo, "HEAD"))
        return pw_fail(err, PW_EMEASURE, "this repository has no commit yet. Make one first");
    return pw_fail(
        err, PW_EINPUT,
        "unknown revision \"%s\". Check it with `git log` or `git branch -a`, or `git fetch` it",
        name);
}

enum pw_status pw_revision_merge_base(const struct pw_repo *repo, struct pw_origin *out,
                                      const char *one, const char *other, struct pw_error *err)
{
    struct pw_origin ends[2] = {0};
    enum pw_status status = pw_revision_find(repo, &ends[0], one, err);
    if (status == PW_OK)
        status = pw_revision_find(repo, &ends[1], other, err);
    if (status != PW_OK)
        return status;
    const char *commit = pw_git_ask(repo, PW_WORDS("merge-base", ends[0].commit, ends[1].commit));
    if (!commit && is_shallow(repo))
        return pw_fail(err, PW_EMEASURE,
                       "the merge base with %s is not in this shallow clone. " DEEPEN, one);
    if (!commit)
        return pw_fail(err, PW_EMEASURE,
                       "%s and %s share no history. Name the base: perfward compare BASE", one,
                       other);
    *out = origin_of(repo, commit, pw_arena_printf(repo->arena, "merge base with %s", one));
    return PW_OK;
}

/* Prefers a local branch that is ahead of its remote, since new branches start from there. */
static const char *default_branch(const struct pw_repo *repo)
{
    const char *remote = pw_git_ask(
        repo, PW_WORDS("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"));
    const char *names[] = {
        remote && pw_text_starts(remote, "origin/") ? remote + strlen("origin/") : NULL, "main",
        "master", "trunk", pw_git_ask(repo, PW_WORDS("config", "init.defaultBranch"))};
    for (size_t i = 0; i < PW_COUNT(names); i++) {
        if (!names[i])
            continue;
        const char *tracking = pw_arena_printf(repo->arena, "origin/%s", names[i]);
        const char *local =
            commit_of(repo, pw_arena_printf(repo->arena, "refs/heads/%s", names[i]));
        const char *fetched = commit_of(repo, tracking);
        bool on_it = pw_text_equal(
            pw_git_ask(repo, PW_WORDS("symbolic-ref", "--quiet", "--short", "HEAD")), names[i]);
        if (local &&
            (!fetched ||
             (!on_it && pw_git_ask(repo, PW_WORDS("merge-base", "--is-ancestor", fetched, local)))))
            return names[i];
        if (fetched)
            return tracking;
    }
    return NULL;
}

enum pw_status pw_revision_default_base(const struct pw_repo *repo, struct pw_origin *out,
                                        const struct pw_origin *head, struct pw_error *err)
{
    if (!head->commit)
        return pw_fail(err, PW_EMEASURE,
                       "this repository has no commit to compare with. Make one first");
    const char *branch = default_branch(repo);
    *out = origin_of(repo, head->commit, "HEAD, as there is no default branch");
    enum pw_status status =
        branch ? pw_revision_merge_base(repo, out, branch, head->commit, err) : PW_OK;
    if (status != PW_OK || head->dirty || strcmp(out->commit, head->commit) != 0)
        return status;

    const char *parent = commit_of(repo, pw_arena_printf(repo->arena, "%s^", head->commit));
    if (!parent && is_shallow(repo))
        return pw_fail(err, PW_EMEASURE,
                       "the commit before HEAD is not in this shallow clone. " DEEPEN);
    if (!parent)
        return pw_fail(
            err, PW_EMEASURE,
            "HEAD is the first commit and nothing has changed since, so there is no base. "
            "`perfward run` measures it alone");
    *out = origin_of(repo, parent, "first parent");
    return PW_OK;
}
