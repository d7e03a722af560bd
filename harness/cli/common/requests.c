#include "cli/common/requests.h"

#include <stdlib.h>
#include <string.h>

#include "cli/common/flags.h"
#include "cli/common/terminal.h"

#define MOST_SHARDS 10000

bool pw_request_revisions(const struct pw_cli *cli, const char *out[PW_SIDES])
{
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        out[side] = side < cli->arguments.count ? cli->arguments.items[side] : NULL;
    const char *dots = out[PW_BASE] && !out[PW_HEAD] ? strstr(out[PW_BASE], "..") : NULL;
    if (!dots)
        return false;
    const char *rest = dots + (dots[2] == '.' ? 3 : 2);
    out[PW_BASE] = dots > out[PW_BASE]
                       ? pw_arena_slice(cli->arena, out[PW_BASE], (size_t)(dots - out[PW_BASE]))
                       : "HEAD";
    out[PW_HEAD] = *rest ? rest : "HEAD";
    return dots[2] == '.';
}

static enum pw_status read_shard(const struct pw_cli *cli, struct pw_shard *out,
                                 struct pw_error *err)
{
    const char *text = pw_flag(cli, "shard");
    if (!text)
        return PW_OK;
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    unsigned long count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || number < 1 || number > count || count > MOST_SHARDS)
        return pw_fail(
            err, PW_EINPUT,
            "--shard: expected I/N, such as 2/4, with I from 1 to N and N up to %d; not \"%s\"",
            MOST_SHARDS, text);
    *out = (struct pw_shard){(unsigned)number, (unsigned)count};
    return PW_OK;
}

enum pw_status pw_request_app(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_app *out = &cli->app;
    *out = (struct pw_app){.arena = cli->arena,
                           .progress = pw_flag(cli, "quiet") ? NULL : pw_terminal_progress(),
                           .warn = pw_terminal_complain,
                           .db_path = pw_flag(cli, "db"),
                           .config_path = pw_flag(cli, "config"),
                           .settings = out->settings,
                           .filters = pw_flag_values(cli, "filter"),
                           .rebuild = pw_flag(cli, "rebuild") != NULL,
                           .outputs = pw_flag_values(cli, "db")};
    const struct pw_strings flags = pw_flags_of_outputs(cli);
    PW_EACH(flag, flags.items, flags.count)
        pw_strings_extend(cli->arena, &out->outputs, pw_flag_values(cli, *flag).items);
    return read_shard(cli, &out->shard, err);
}

static enum pw_status read_revisions(const struct pw_cli *cli, struct pw_targets_request *out,
                                     struct pw_error *err)
{
    if (out->sides == PW_TWO_SIDES) {
        out->project.from_merge_base = pw_request_revisions(cli, out->names);
    } else if (cli->arguments.count) {
        out->names[PW_HEAD] = cli->arguments.items[0];
        if (strstr(out->names[PW_HEAD], ".."))
            return pw_fail(err, PW_EINPUT,
                           "%s takes one revision, not the range %s. Run it for each commit",
                           cli->command->name, out->names[PW_HEAD]);
    }
    return PW_OK;
}

static enum pw_status read_command(const struct pw_cli *cli, struct pw_entry *out,
                                   struct pw_error *err)
{
    *out = (struct pw_entry){.name = pw_flag(cli, "name"),
                             .pattern = pw_flag(cli, "pattern"),
                             .results = pw_flag(cli, "results"),
                             .shell = pw_flag(cli, "shell"),
                             .setup = pw_flag(cli, "setup"),
                             .prepare = pw_flag(cli, "prepare"),
                             .cleanup = pw_flag(cli, "cleanup"),
                             .input = pw_flag(cli, "input"),
                             .output = pw_flag(cli, "output"),
                             .service = {pw_flag(cli, "ready"), pw_flag(cli, "reset"),
                                         pw_flag(cli, "load"), pw_flag(cli, "stop")}};
    const char *expected = pw_flag(cli, "expect-status");
    char *end = NULL;
    long number = expected ? strtol(expected, &end, 10) : 0;
    if (expected && (end == expected || *end || number < 0 || number > 255))
        return pw_fail(err, PW_EINPUT,
                       "--expect-status: expected a number from 0 to 255, not \"%s\"", expected);
    out->expect_status = (int)number;
    const struct pw_service *service = &out->service;
    if (service->load ? out->results || out->prepare || out->input || out->output || expected
                      : service->ready || service->reset || service->stop)
        return pw_fail(err, PW_EINPUT,
                       "a service takes --load, with any of --ready, --reset and --stop, and "
                       "neither --results nor --prepare, --input, --output or --expect-status");
    return PW_OK;
}

enum pw_status pw_request_kind(const struct pw_cli *cli, struct pw_targets_request *out,
                               enum pw_sides sides, struct pw_error *err)
{
    const bool commands = pw_flag(cli, "cmd") != NULL;
    const bool programs = pw_flag(cli, "exe") != NULL;
    *out = (struct pw_targets_request){.sides = sides, .command.pattern = pw_flag(cli, "pattern")};
    if (out->command.pattern && !commands && !programs)
        return pw_fail(
            err, PW_EINPUT,
            "--pattern goes with --exe or --cmd. In a project, give the entry a \"pattern\"");
    if (commands && programs)
        return pw_fail(err, PW_EINPUT, "--exe and --cmd exclude each other. Give one");
    if (commands || programs)
        out->kind = commands ? PW_TARGET_COMMANDS : PW_TARGET_PROGRAMS;
    enum pw_status status = commands ? read_command(cli, &out->command, err)
                                     : pw_flags_refuse(cli, PW_FLAGS_COMMAND, "without --cmd", err);
    return status == PW_OK && !commands && !programs ? read_revisions(cli, out, err) : status;
}

enum pw_status pw_request_targets(const struct pw_cli *cli, struct pw_targets_request *out,
                                  enum pw_sides sides, struct pw_error *err)
{
    enum pw_status status = pw_request_kind(cli, out, sides, err);
    if (status != PW_OK || out->kind == PW_TARGET_REVISIONS)
        return status;
    const bool commands = out->kind == PW_TARGET_COMMANDS;
    const size_t count = sides == PW_TWO_SIDES ? 2 : 1;
    if (cli->arguments.count != count)
        return pw_fail(err, PW_EINPUT, "usage: perfward %s --%s %s", cli->command->name,
                       commands ? "cmd" : "exe",
                       commands ? (count == 2 ? "'OLD COMMAND' 'NEW COMMAND'" : "'COMMAND'")
                                : (count == 2 ? "OLD NEW" : "PROGRAM"));
    out->names[PW_BASE] = count == 2 ? cli->arguments.items[0] : NULL;
    out->names[PW_HEAD] = cli->arguments.items[count - 1];
    return PW_OK;
}

struct pw_history_request pw_request_history(const struct pw_cli *cli,
                                             const char *const *benchmarks)
{
    struct pw_history_request request = {.branch = pw_flag(cli, "branch"),
                                         .filters = pw_flag_values(cli, "filter"),
                                         .metrics = pw_flag_values(cli, "metrics"),
                                         .raw = pw_flag(cli, "raw") != NULL};
    pw_strings_extend(cli->arena, &request.filters, benchmarks);
    return request;
}

enum pw_status pw_request_hints(const struct pw_cli *cli, struct pw_import_hints *out,
                                struct pw_error *err)
{
    int better = 0;
    int decimal = 0;
    int dates = 0;
    enum pw_status status =
        pw_flag_choice(cli, "better", PW_WORDS("higher", "lower"), &better, err);
    if (status == PW_OK)
        status = pw_flag_choice(cli, "decimal", PW_WORDS("point", "comma"), &decimal, err);
    if (status == PW_OK)
        status = pw_flag_choice(cli, "dates", PW_WORDS("dmy", "mdy"), &dates, err);
    *out = (struct pw_import_hints){"\0.,"[decimal + 1], "\0dm"[dates + 1],
                                    .better = pw_flag(cli, "better"),
                                    .pattern = pw_flag(cli, "pattern")};
    return status;
}
