#include "app/setup/init.h"

#include <sys/stat.h>

#include "os/files.h"
#include "project/build/workspace.h"
#include "project/init/starter.h"
#include "util/text.h"

static enum pw_status write_file(const struct pw_repo *repo, const char *name, const char *text,
                                 struct pw_error *err)
{
    const char *path = pw_path_join(repo->arena, repo->root, name);
    enum pw_status status = pw_folder_make(pw_path_parent(repo->arena, path), err);
    return status == PW_OK ? pw_file_write_text(path, text, err) : status;
}

static bool has(const struct pw_repo *repo, const char *name)
{
    return pw_path_exists(pw_path_join(repo->arena, repo->root, name));
}

static enum pw_status write_config(const struct pw_app *app, const struct pw_repo *repo,
                                   struct pw_init_result *out, struct pw_error *err)
{
    struct pw_survey survey;
    enum pw_status status = pw_survey(&survey, repo, app->progress, err);
    if (status != PW_OK)
        return status;
    struct pw_starter starter = pw_starter_make(repo, &survey);
    PW_EACH(file, starter.files.items, starter.files.count) {
        if (status != PW_OK || has(repo, file->path))
            continue;
        status = write_file(repo, file->path, file->text, err);
        pw_buffer_printf(&out->log, "Wrote %s, %s.\n", file->path, file->purpose);
    }
    out->is_incomplete = starter.is_incomplete;
    pw_buffer_printf(&out->log, "Wrote " PW_CONFIG_NAME ", which %s\n",
                     starter.is_incomplete ? "you must complete." : "builds and runs:");
    PW_EACH(line, starter.account.items, starter.account.count)
        pw_buffer_printf(&out->log, "%s\n", pw_text_printable(repo->arena, *line));
    return status == PW_OK ? write_file(repo, PW_CONFIG_NAME, starter.config, err) : status;
}

static enum pw_status include_in_pipeline(const struct pw_repo *repo, struct pw_buffer *log,
                                          const char *job, struct pw_error *err)
{
    const char *name = ".gitlab-ci.yml";
    struct pw_buffer old = pw_buffer_new(repo->arena);
    enum pw_status status = has(repo, name)
                                ? pw_file_read(&old, pw_path_join(repo->arena, repo->root, name),
                                               PW_CONFIG_MOST_BYTES, err)
                                : PW_OK;
    const char *pipeline = pw_jobfile_include(repo->arena, old.length ? old.data : NULL, job);
    if (status != PW_OK || pipeline == old.data)
        return status;
    pw_buffer_printf(
        log, pipeline ? "Included %s in %s.\n" : "Add `- local: %s` under `include:` in %s.\n", job,
        name);
    return pipeline ? write_file(repo, name, pipeline, err) : PW_OK;
}

static enum pw_status write_job(const struct pw_init_request *request, const struct pw_repo *repo,
                                struct pw_buffer *log, enum pw_job_system system,
                                struct pw_error *err)
{
    const char *path = pw_jobfiles_make(repo, system, "", "").items->path;
    if (has(repo, path) && !request->force) {
        pw_buffer_printf(log, "Left %s as it is. --force replaces it.\n", path);
        return PW_OK;
    }
    const bool fetches = system != PW_JOB_SLURM;
    const char *revision = request->revision;
    if (fetches && *request->source && !revision)
        revision = pw_jobfile_pin(repo, request->source);
    const struct pw_jobfiles files =
        pw_jobfiles_make(repo, system, request->source, revision ? revision : "");
    PW_EACH(file, files.items, files.count) {
        const enum pw_status status = write_file(repo, file->path, file->text, err);
        if (status != PW_OK)
            return status;
        if (file->is_script)
            chmod(pw_path_join(repo->arena, repo->root, file->path), 0755);
        pw_buffer_printf(log, "Wrote %s, which %s.\n", file->path, file->purpose);
    }
    if (fetches && !*request->source)
        pw_buffer_printf(log,
                         "Set PERFWARD_SOURCE and PERFWARD_REVISION there to a git address of "
                         "perfward and a commit, or give --source URL: this copy does not know "
                         "its own.\n");
    else if (fetches && !revision)
        pw_buffer_printf(log,
                         "Set PERFWARD_REVISION there to the id of a commit of perfward: %s did "
                         "not answer.\n",
                         request->source);
    return system == PW_JOB_GITLAB ? include_in_pipeline(repo, log, path, err) : PW_OK;
}

enum pw_status pw_app_init(const struct pw_app *app, struct pw_init_result *out,
                           const struct pw_init_request *request, struct pw_error *err)
{
    struct pw_repo repo;
    enum pw_status status = pw_git_open(app->arena, &repo, ".", err);
    if (status == PW_EINPUT)
        return pw_fail(err, status, "this folder is not in a git repository. Run `git init` first");
    if (status != PW_OK)
        return status;

    bool configured = has(&repo, PW_CONFIG_NAME);
    if (configured && !request->chose_system && !request->force)
        return pw_fail(
            err, PW_EINPUT,
            "%s/" PW_CONFIG_NAME
            " already exists. Edit it, or replace it with --force. --ci adds only a CI job",
            repo.root);
    *out =
        (struct pw_init_result){request->chose_system ? request->system : pw_jobfile_guess(&repo),
                                .log = pw_buffer_new(app->arena)};
    if (!configured || !request->chose_system)
        status = write_config(app, &repo, out, err);
    if (status == PW_OK && out->system != PW_JOB_NONE)
        status = write_job(request, &repo, &out->log, out->system, err);
    return status;
}
