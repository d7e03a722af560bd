#include "cli/deliver.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "project/revision.h"
#include "reports/formats.h"

const char *pw_deliver_db_path(const struct pw_cli *cli)
{
    if (pw_flag(cli, "db"))
        return pw_flag(cli, "db");
    struct pw_repo repo;
    struct pw_error ignored;
    bool in_repo = pw_git_open(cli->arena, &repo, ".", &ignored) == PW_OK;
    const char *path = PW_FOLDER_NAME "/results.db";
    return in_repo ? pw_path_join(cli->arena, repo.root, path) : path;
}

enum pw_status pw_deliver_check(const struct pw_cli *cli, struct pw_error *err)
{
    for (const struct pw_format *format = pw_formats(); format->name; format++) {
        const char *path = pw_flag(cli, format->name);
        if (!path || strcmp(path, "-") == 0)
            continue;
        if (pw_path_is_folder(path))
            return pw_fail(err, PW_EINPUT, "--%s: %s is a folder. Name a file", format->name, path);
        const char *folder = pw_path_parent(cli->arena, path);
        if (access(pw_path_exists(path) ? path : folder, W_OK) != 0)
            return pw_fail(
                err, PW_EINPUT,
                "--%s: cannot write %s: %s. Name a file in a folder that exists and is writable",
                format->name, path, strerror(errno));
    }
    return PW_OK;
}

static enum pw_status write_files(const struct pw_cli *cli, const struct pw_report *report,
                                  struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (const struct pw_format *format = pw_formats(); status == PW_OK && format->name; format++) {
        if (!pw_flag(cli, format->name))
            continue;
        struct pw_buffer text = pw_buffer_new(cli->arena);
        format->write(&text, report, (struct pw_style){0});
        status = pw_terminal_write(pw_flag(cli, format->name), &text, err);
    }
    return status;
}

static enum pw_exit exit_for(const struct pw_report *report)
{
    if (report->verdict == PW_VERDICT_FAILED)
        return PW_EXIT_UNMEASURED;
    bool fails = report->verdict == PW_VERDICT_REGRESSED ||
                 (report->verdict == PW_VERDICT_INCONCLUSIVE && report->rules.strict);
    return fails ? PW_EXIT_REGRESSION : PW_EXIT_OK;
}

enum pw_status pw_deliver_reports(struct pw_cli *cli, const struct pw_comparison *comparison,
                                  const struct pw_settings *settings, struct pw_error *err)
{
    struct pw_report report = pw_report_build(cli->arena, comparison, settings);
    cli->exit = exit_for(&report);
    FILE *stream = pw_terminal_is_taken(cli) ? stderr : stdout;
    struct pw_buffer text = pw_buffer_new(cli->arena);
    pw_text_report(&text, &report,
                   (struct pw_style){.colour = pw_terminal_colour(stream),
                                     .verbose = pw_flag(cli, "verbose") != NULL});
    enum pw_status status = write_files(cli, &report, err);
    if (stream == stdout) {
        enum pw_status shown = pw_terminal_write("-", &text, err);
        return shown == PW_OK ? status : shown;
    }
    /* The person who watches a pipe still wants to see the table, and above all a failure. */
    if (cli->progress || report.verdict == PW_VERDICT_FAILED)
        fputs(text.data, stderr);
    return status;
}

enum pw_status pw_deliver_failure(const struct pw_cli *cli, const char *mode, enum pw_status status,
                                  const struct pw_error *err)
{
    if (status == PW_EMEASURE) {
        const struct pw_comparison nothing = {.mode = mode};
        struct pw_report report =
            pw_report_failure(cli->arena, &nothing, &cli->settings, err->message);
        struct pw_error second;
        if (write_files(cli, &report, &second) != PW_OK)
            pw_terminal_complain(second.message);
    }
    return status;
}

static enum pw_status open_for_storing(const struct pw_cli *cli, struct pw_db **db,
                                       struct pw_error *err)
{
    const char *path = pw_deliver_db_path(cli);
    const char *folder = pw_path_parent(cli->arena, path);
    enum pw_status status =
        pw_flag(cli, "db") ? pw_folder_make(folder, err) : pw_folder_make_ignored(folder, err);
    if (status == PW_OK)
        status = pw_db_open(cli->arena, db, path, true, err);
    /* Two programs can be compared from anywhere, even from a folder that is not ours. */
    if (status == PW_EMEASURE && !pw_flag(cli, "db") &&
        (pw_flag(cli, "exe") || pw_flag(cli, "cmd"))) {
        pw_terminal_complain(
            pw_arena_printf(cli->arena, "the results will not be stored: %s", err->message));
        return PW_OK;
    }
    return status;
}

/* What was measured is reported even if it cannot be stored, and stored even after Ctrl-C. */
static enum pw_status store_and_report(struct pw_cli *cli, struct pw_db *db,
                                       struct pw_comparison *comparison,
                                       const struct pw_settings *settings, struct pw_error *err)
{
    struct pw_error failure;
    enum pw_status stored = db ? pw_db_store(db, comparison, settings, &failure) : PW_OK;
    enum pw_status status = pw_deliver_reports(cli, comparison, settings, err);
    if (stored != PW_OK && status != PW_OK)
        pw_terminal_complain(err->message);
    return stored == PW_OK
               ? status
               : pw_fail(err, PW_EMEASURE, "the results were not stored: %s", failure.message);
}

enum pw_status pw_deliver_measurement(struct pw_cli *cli, enum pw_sides sides, struct pw_error *err)
{
    enum pw_status status = pw_deliver_check(cli, err);
    if (status != PW_OK)
        return status;
    struct pw_subject subject;
    struct pw_comparison comparison = {0};
    struct pw_db *db = NULL;
    status = pw_subject_open(&subject, cli, sides, err);
    if (status == PW_OK)
        status = open_for_storing(cli, &db, err);
    if (status == PW_OK)
        status = pw_subject_measure(&subject, cli, &comparison, err);
    pw_subject_close(&subject);

    if (comparison.count == 0) {
        pw_deliver_failure(cli, subject.mode, status, err);
    } else {
        comparison.interrupted = status == PW_EINTERRUPTED;
        enum pw_status delivered =
            store_and_report(cli, db, &comparison, &subject.project.settings, err);
        status = delivered == PW_OK ? status : delivered;
    }
    pw_db_close(db);
    return status;
}

enum pw_status pw_deliver_filter(const struct pw_cli *cli, struct pw_comparison *comparison,
                                 struct pw_error *err)
{
    struct pw_strings filters = pw_flag_values(cli, "filter");
    size_t kept = 0;
    for (size_t i = 0; i < comparison->count; i++)
        if (pw_text_selected(&filters, pw_match_either(&comparison->matches[i])->name))
            comparison->matches[kept++] = comparison->matches[i];
    comparison->count = kept;
    if (kept == 0)
        return pw_fail(
            err, PW_EMEASURE,
            "the filter \"%s\" matches no stored benchmark. Leave it out to see them all",
            pw_strings_join(cli->arena, &filters, "\" or \""));
    return PW_OK;
}

enum pw_status pw_deliver_find_commit(const struct pw_cli *cli, struct pw_db *db,
                                      struct pw_origin *out, const char *name, struct pw_error *err)
{
    struct pw_repo repo;
    enum pw_status status = pw_git_open(cli->arena, &repo, ".", err);
    if (status == PW_OK)
        status = pw_revision_find(&repo, out, name, err);
    else
        pw_error_set(err,
                     "no one stored commit starts with \"%s\", and there is no repository here to "
                     "look it up in",
                     name);
    if (status == PW_OK || strlen(name) < 4)
        return status;
    *out = (struct pw_origin){.label = name};
    enum pw_status searched = pw_db_find_commit(db, &out->commit, name, err);
    return searched != PW_OK || out->commit ? searched : status;
}
