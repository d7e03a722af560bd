#include "cli/common/outputs.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/flags.h"
#include "cli/common/terminal.h"
#include "os/files.h"
#include "project/ci/event.h"
#include "reports/comparison/text.h"

const char *pw_outputs_default_path(const struct pw_cli *cli, const struct pw_format *format)
{
    return pw_arena_printf(cli->arena, "%s/report.%s", cli->report_folder, format->extension);
}

/* NULL if that file is not to be written. */
static const char *path_for(const struct pw_cli *cli, const char *flag)
{
    const char *path = pw_flag(cli, flag);
    const struct pw_format *format = cli->report_folder ? pw_format_find(flag) : NULL;
    return !path && format ? pw_outputs_default_path(cli, format) : path;
}

enum pw_status pw_outputs_check(const struct pw_cli *cli, struct pw_error *err)
{
    struct pw_strings paths = {0};
    const struct pw_strings flags = pw_flags_of_outputs(cli);
    PW_EACH(flag, flags.items, flags.count) {
        const char *path = path_for(cli, *flag);
        if (!path || strcmp(path, "/dev/null") == 0)
            continue;
        if (pw_strings_contain(&paths, path))
            return pw_fail(err, PW_EINPUT,
                           "--%s: another report goes to %s too. Give each its own file", *flag,
                           path);
        pw_strings_add(cli->arena, &paths, path);
        if (strcmp(path, "-") == 0)
            continue;
        if (pw_path_is_folder(path))
            return pw_fail(err, PW_EINPUT, "--%s: %s is a folder. Name a file", *flag, path);
        if (access(pw_path_exists(path) ? path : pw_path_parent(cli->arena, path), W_OK) != 0)
            return pw_fail(
                err, PW_EINPUT,
                "--%s: cannot write %s: %s. Name a file in a folder that exists and is writable",
                *flag, path, strerror(errno));
    }
    return PW_OK;
}

static enum pw_status write_files(const struct pw_cli *cli, const struct pw_report *report,
                                  struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (const struct pw_format *format = pw_formats(); status == PW_OK && format->name; format++) {
        if (!path_for(cli, format->name))
            continue;
        struct pw_buffer text = pw_buffer_new(cli->arena);
        format->write(&text, report,
                      (struct pw_style){.sources = pw_ci_sources_address(text.arena)});
        status = pw_terminal_write(path_for(cli, format->name), &text, err);
    }
    return status;
}

static enum pw_status write_files_and_table(const struct pw_cli *cli,
                                            const struct pw_report *report, struct pw_error *err)
{
    struct pw_buffer text = pw_buffer_new(cli->arena);
    pw_text_report(&text, report,
                   (struct pw_style){.colour = pw_terminal_colour(pw_terminal_for_people(cli)),
                                     .verbose = pw_flag(cli, "verbose") != NULL});
    enum pw_status status = write_files(cli, report, err);
    enum pw_status shown = pw_terminal_table(
        cli, &text, report->verdict == PW_VERDICT_FAILED || report->warnings.count, err);
    return shown == PW_OK ? status : shown;
}

enum pw_status pw_outputs_report(struct pw_cli *cli, const struct pw_judged *judged,
                                 enum pw_status status, struct pw_error *err)
{
    if (judged->what == PW_JUDGED_NOTHING)
        return status;
    cli->exit = judged->report.exit;
    struct pw_error second;
    struct pw_error *failure = status == PW_OK ? err : &second;
    enum pw_status written = judged->what == PW_JUDGED_FAILURE
                                 ? write_files(cli, &judged->report, failure)
                                 : write_files_and_table(cli, &judged->report, failure);
    if (status != PW_OK && written != PW_OK)
        pw_terminal_complain(second.message);
    return status == PW_OK ? written : status;
}
