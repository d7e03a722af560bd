#include "app/measuring/measuring.h"

#include "project/ci/cibase.h"
#include "project/git/revision.h"
#include "project/init/native.h"
#include "util/text.h"

struct job {
    const struct pw_app *app;
    const struct pw_ci_request *request;
    struct pw_remote remote;
    struct pw_origin base;
    struct pw_origin head;
    struct pw_origin baseline; /* with no commit where there is none to gate against */
    struct pw_strings notes;
};

static enum pw_status find_named(struct job *job, struct pw_origin *out, const char *name,
                                 const char *what, struct pw_error *err)
{
    const char *commit = pw_remote_revision(&job->remote, name);
    if (!commit)
        return pw_fail(err, PW_EMISSING,
                       "the %s \"%s\" is not in this clone, and cannot be fetched: %s\nCheck its "
                       "name, and that it has been pushed",
                       what, name, job->remote.failure);
    *out = pw_revision_origin(&job->request->repo, commit, name);
    return PW_OK;
}

/* It would pass whatever became of the project's code. */
static enum pw_status refuse_example(const struct job *job, const struct pw_config *config,
                                     struct pw_error *err)
{
    const char *example = pw_native_lone_example(&job->request->repo, config, job->head.commit);
    return example ? pw_fail(err, PW_EINPUT,
                             "the only benchmark is the unedited example, %s, which runs none of "
                             "this project's code, so this check could catch no regression. Call "
                             "your own code in it, or list your own benchmarks in " PW_CONFIG_NAME
                             ", and commit that",
                             example)
                   : PW_OK;
}

static enum pw_status choose_commits(struct job *job, struct pw_error *err)
{
    const struct pw_app *app = job->app;
    const struct pw_ci_request *request = job->request;
    struct pw_config config;
    enum pw_status status = pw_revision_find(&job->request->repo, &job->head, "HEAD", err);
    if (status == PW_OK)
        status = pw_app_config(app, &config, &job->head, err);
    if (status == PW_OK)
        status = refuse_example(job, &config, err);
    if (status == PW_OK)
        status = request->base ? find_named(job, &job->base, request->base, "base", err)
                               : pw_cibase_choose(&job->remote, &job->base, &request->event,
                                                  job->head.commit, err);
    if (status == PW_OK && config.baseline)
        status = find_named(job, &job->baseline, config.baseline, "baseline", err);
    if (status != PW_OK)
        return status;
    if (pw_text_equal(job->baseline.commit, job->base.commit) ||
        pw_text_equal(job->baseline.commit, job->head.commit))
        job->baseline.commit = NULL;

    for (const struct pw_origin *const *other =
             (const struct pw_origin *const[]){&job->base, &job->baseline, NULL};
         *other; other++)
        if ((*other)->commit && !pw_remote_deepen(&job->remote, (*other)->commit, job->head.commit))
            pw_strings_add_once(app->arena, &job->notes,
                                "The clone is shallow and could not be deepened, so acceptances in "
                                "commit messages may have been missed.");
    if (!pw_text_equal(pw_git_ask(&job->request->repo,
                                  PW_WORDS("status", "--porcelain", "--untracked-files=no")),
                       ""))
        pw_strings_add(app->arena, &job->notes,
                       "Uncommitted changes were left out. `perfward compare` measures them.");
    pw_progress_step(app->progress, "%s: the head is %.10s, and %s",
                     pw_ci_event_describe(app->arena, &request->event), job->head.commit,
                     job->base.commit ? pw_arena_printf(app->arena, "the base %.10s (%s)",
                                                        job->base.commit, job->base.label)
                                      : "there is no earlier commit");
    return PW_OK;
}

/* Whatever stops it stays in the report, so that the comparison with the base is not lost. */
static enum pw_status add_baseline(const struct job *job, struct pw_comparison *comparison,
                                   struct pw_error *err)
{
    const struct pw_app *app = job->app;
    struct pw_targets targets;
    struct pw_comparison *since = pw_arena_alloc(app->arena, 1, sizeof *since);
    struct pw_targets_request wanted = pw_targets_of_commits(&job->baseline, &job->head);
    wanted.project.config_from = &job->head;
    wanted.project.excuses_base = true;
    wanted.shares_alpha = job->base.commit != NULL;
    enum pw_status status = pw_targets_open(app, &targets, &wanted, err);
    if (status == PW_OK && !targets.project.no_base)
        status = pw_targets_measure(app->arena, since, &targets, err);
    since->mode = "baseline";
    if (status == PW_OK && since->count)
        status = pw_compare_explain(app, since, &targets, PW_EXPLAIN_BY_DEFAULT, err);
    pw_targets_close(&targets);
    if (!since->run[PW_HEAD].origin.label) {
        since->run[PW_BASE] = since->run[PW_HEAD] = comparison->run[PW_HEAD];
        since->run[PW_BASE].origin = job->baseline;
        since->run[PW_BASE].count = since->run[PW_HEAD].count = 0;
    }
    if (targets.project.no_base)
        since->no_base = pw_arena_printf(app->arena, "the baseline, %s", targets.project.no_base);
    since->suite = NULL;
    since->excuses_base = status == PW_OK;
    since->interrupted = status == PW_EINTERRUPTED;
    comparison->baseline = since;
    return status;
}

enum pw_status pw_app_ci(const struct pw_app *app, struct pw_judged *out,
                         const struct pw_ci_request *request, struct pw_error *err)
{
    struct job job = {app, request, .remote = pw_remote_open(&request->repo, app->progress)};
    enum pw_status status = choose_commits(&job, err);
    if (status != PW_OK)
        return pw_judged_fail(app, out, "revisions", status, err);

    struct pw_targets_request wanted =
        pw_targets_of_commits(job.base.commit ? &job.base : NULL, &job.head);
    wanted.project.excuses_base = true;
    wanted.shares_alpha = job.baseline.commit != NULL;
    struct pw_measurement measurement;
    struct pw_comparison *comparison = &measurement.comparison;
    status = pw_compare_measure(app, &measurement, &wanted, PW_EXPLAIN_BY_DEFAULT, err);
    pw_strings_extend(app->arena, &comparison->notes, job.notes.items);
    if (!job.base.commit)
        comparison->no_base = "there is no earlier commit";
    if (status == PW_OK && job.baseline.commit)
        status = add_baseline(&job, comparison, err);
    return pw_compare_finish(app, out, &measurement, status, err);
}
