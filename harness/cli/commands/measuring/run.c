#include <string.h>

#include "app/measuring/backfill.h"
#include "app/measuring/compare.h"
#include "cli/common/flags.h"
#include "cli/common/outputs.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "reports/common/jsonout.h"

struct listing {
    const struct pw_cli *cli;
    cJSON *commits;
};

static enum pw_status list_commit(void *context, const struct pw_origin *commit,
                                  enum pw_backfill_state state, const char *detail,
                                  struct pw_error *err)
{
    static const char *const names[PW_BACKFILL_STATES] = {"measured", "stored", "failed"};
    const struct listing *listing = context;
    cJSON *object = pw_json_object(listing->commits, NULL);
    pw_json_text(object, "commit", commit->commit);
    pw_json_text(object, "state", names[state]);
    pw_json_text(object, "detail", detail);
    if (state == PW_BACKFILL_STORED)
        return PW_OK;
    return pw_terminal_say(listing->cli, err, "%s  %s: %s%.*s", commit->label, commit->subject,
                           state == PW_BACKFILL_BROKEN ? "stepped over, as " : "",
                           (int)strcspn(detail, "\n"), detail);
}

static enum pw_status run_range(const struct pw_cli *cli, struct pw_error *err)
{
    cJSON *root = cJSON_CreateObject();
    pw_json_text(root, "schema", "perfward.backfill/1");
    struct listing listing = {cli, pw_json_array(root, "commits")};
    struct pw_backfill_request request = {
        .range = cli->arguments.items[0],
        .force = pw_flag(cli, "force") != NULL,
        .on_commit = list_commit,
        .context = &listing,
    };
    pw_request_revisions(cli, request.ends);
    struct pw_backfill done;
    enum pw_status status = pw_flags_refuse(cli, PW_FLAGS_FORMATS, "with a range", err);
    if (status == PW_OK)
        status = pw_flags_refuse(cli, PW_FLAGS_COMMAND, "without --cmd", err);
    if (status == PW_OK)
        status = pw_app_backfill(&cli->app, &done, &request, err);
    struct pw_buffer json = pw_buffer_new(cli->arena);
    pw_json_finish(&json, root);
    if (status != PW_OK)
        return status;

    struct pw_buffer text = pw_buffer_new(cli->arena);
    pw_buffer_printf(&text,
                     "Of %zu commit%s, %zu measured, %zu stored before, and %zu stepped over.\n",
                     done.total, done.total == 1 ? "" : "s", done.counts[PW_BACKFILL_MEASURED],
                     done.counts[PW_BACKFILL_STORED], done.counts[PW_BACKFILL_BROKEN]);
    status = pw_terminal_show(cli, &text, &json, err);
    if (status == PW_OK && done.counts[PW_BACKFILL_BROKEN] == done.total)
        return pw_fail(err, PW_EMISSING,
                       "no commit of the range could be measured. `perfward run %s` shows why",
                       done.last.label);
    return status;
}

static enum pw_status run(struct pw_cli *cli, struct pw_error *err)
{
    bool is_revision = !pw_flag(cli, "exe") && !pw_flag(cli, "cmd");
    if (is_revision && cli->arguments.count && strstr(cli->arguments.items[0], ".."))
        return run_range(cli, err);
    struct pw_targets_request wanted;
    struct pw_judged judged = {0};
    enum pw_status status = pw_request_targets(cli, &wanted, PW_ONE_SIDE, err);
    if (status == PW_OK)
        status = pw_app_compare(&cli->app, &judged, &wanted, PW_EXPLAIN_NEVER, err);
    return pw_outputs_report(cli, &judged, status, err);
}

const struct pw_command pw_run_command = {
    .name = "run",
    .arguments = "[REV or A..B]",
    .summary = "build and measure a revision or a range, and store the results",
    .help =
        "Builds a revision, measures it, and stores the results under its commit. The default is\n"
        "the working tree, whose results count as the commit's only if nothing has changed.\n"
        "A range measures each commit after A, up to B, that is not stored yet. It steps over\n"
        "those that do not build, and takes up where it was stopped.\n\n"
        "  perfward run\n"
        "  perfward run v1.2 --filter 'sort/*' --verbose\n"
        "  perfward run v1.0..main\n"
        "  perfward run --exe build/bench",
    .flags = PW_FLAGS_MEASURING | PW_FLAGS_STORE | PW_FLAGS_FORMATS | PW_FLAGS_PROGRAM |
             PW_FLAGS_COMMAND | PW_FLAGS_SHARD | PW_FLAGS_PATTERN,
    .most_arguments = 1,
    .run = run,
};
