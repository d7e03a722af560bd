#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/measuring/measuring.h"
#include "cli/common/flags.h"
#include "cli/common/outputs.h"
#include "cli/common/terminal.h"
#include "os/files.h"
#include "os/stamp.h"
#include "project/ci/event.h"
#include "reports/comparison/annotations.h"

static void add_job_summary(const struct pw_cli *cli, const struct pw_report *report)
{
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return;
    struct pw_buffer summary = pw_buffer_new(cli->arena);
    pw_format_find("markdown")
        ->write(&summary, report,
                (struct pw_style){.sources = pw_ci_sources_address(summary.arena)});
    FILE *file = fopen(path, "ae");
    bool written = file && fprintf(file, "\n%s", summary.data) > 0;
    if (!file || fclose(file) != 0 || !written)
        pw_terminal_complain(pw_arena_printf(cli->arena, "cannot add the job summary to %s: %s",
                                             path, strerror(errno)));
}

/* An earlier job's report must not pass for this one's. */
static enum pw_status prepare_reports(struct pw_cli *cli, const char *root, struct pw_error *err)
{
    cli->report_folder = pw_path_join(cli->arena, root, PW_FOLDER_NAME);
    enum pw_status status = PW_OK;
    for (const struct pw_format *format = pw_formats(); status == PW_OK && format->name; format++) {
        unlink(pw_outputs_default_path(cli, format));
        if (!pw_flag(cli, format->name))
            status = pw_folder_make_ignored(cli->report_folder, err);
    }
    return status == PW_OK ? pw_outputs_check(cli, err) : status;
}

static enum pw_status run_job(struct pw_cli *cli, struct pw_judged *judged,
                              const struct pw_ci_event *event, struct pw_error *err)
{
    struct pw_ci_request request = {.event = *event,
                                    .base = cli->arguments.count ? cli->arguments.items[0] : NULL};
    enum pw_status status =
        pw_git_open(cli->arena, &request.repo, pw_path_absolute(cli->arena, "."), err);
    if (status == PW_OK)
        status = prepare_reports(cli, request.repo.root, err);
    if (status == PW_OK)
        status = pw_app_ci(&cli->app, judged, &request, err);
    return pw_outputs_report(cli, judged, status, err);
}

static enum pw_status ci(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_ci_event event;
    struct pw_judged judged = {0};
    enum pw_status status = pw_ci_event_read(cli->arena, &event, err);
    if (status != PW_OK || event.system != PW_CI_GITHUB)
        return status == PW_OK ? run_job(cli, &judged, &event, err) : status;

    /* The runner obeys any line of the log that looks like a command, and names may. */
    FILE *log = pw_terminal_for_people(cli);
    const char *token = pw_stamp_unique(cli->arena);
    fprintf(log, "::stop-commands::%s\n", token);
    fflush(log);
    status = run_job(cli, &judged, &event, err);
    struct pw_buffer annotations = pw_buffer_new(cli->arena);
    if (judged.what != PW_JUDGED_NOTHING) {
        pw_annotations_report(&annotations, &judged.report);
        add_job_summary(cli, &judged.report);
    }
    if (status != PW_OK && status != PW_EINTERRUPTED) {
        pw_terminal_complain(err->message);
        cli->exit = pw_gate_exit_of_failure(status);
        status = PW_OK;
    }
    fprintf(log, "::%s::\n%s", token, annotations.data);
    fflush(log);
    return status;
}

const struct pw_command pw_ci_command = {
    .name = "ci",
    .arguments = "[BASE]",
    .summary = "compare, with the base and the reports that this CI system calls for",
    .help =
        "Compares the commit that is checked out with the right base for a pull request, a push "
        "or\n"
        "a merge queue, and with the config's baseline. It fetches what a shallow clone lacks.\n"
        "Writes .perfward/report.json, .md, .xml and .html, unless flags name other files.\n"
        "A base that has no benchmarks yet, or is broken, gives a warning and exit status 0.\n\n"
        "  perfward ci\n"
        "  perfward ci --shard 2/4 --db shard-2.db",
    .flags =
        PW_FLAGS_MEASURING | PW_FLAGS_STORE | PW_FLAGS_FORMATS | PW_FLAGS_SHARD | PW_FLAGS_EXPLAIN,
    .most_arguments = 1,
    .has_report_folder = true,
    .run = ci,
};
