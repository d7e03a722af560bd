#include <string.h>

#include "app/setup/init.h"
#include "cli/common/flags.h"
#include "cli/common/terminal.h"
#include "util/text.h"

static enum pw_status init(struct pw_cli *cli, struct pw_error *err)
{
    int chosen = 0;
    enum pw_status status =
        pw_flag_choice(cli, "ci", PW_WORDS("github", "gitlab", "slurm", "none"), &chosen, err);
    const char *source = pw_flag(cli, "source");
    if (status == PW_OK && source && source[strspn(source, PW_TEXT_PLAIN ":~@+")])
        return pw_fail(
            err, PW_EINPUT,
            "--source: expected a git address such as https://host/team/perfward, not \"%s\"",
            source);
    if (status != PW_OK)
        return status;
    const struct pw_init_request request = {
        .chose_system = chosen >= 0,
        .system = chosen < 0 ? PW_JOB_NONE : (enum pw_job_system)chosen,
        .source = source ? source : PW_SOURCE,
        .revision = source || !*PW_SOURCE_REVISION ? NULL : PW_SOURCE_REVISION,
        .force = pw_flag(cli, "force") != NULL,
    };
    struct pw_init_result result;
    status = pw_app_init(&cli->app, &result, &request, err);
    if (status != PW_OK)
        return status;
    if (result.is_incomplete) {
        status = pw_terminal_write("-", &result.log, err);
        return status != PW_OK ? status
                               : pw_fail(err, PW_EINPUT,
                                         "this project has benchmarks, but none could be measured. "
                                         "Replace \"" PW_CONFIG_BLANK "\" in " PW_CONFIG_NAME
                                         ", or mend the cause and run `perfward init --force`");
    }
    pw_buffer_printf(&result.log,
                     "\n  perfward run        measure the working tree\n"
                     "  perfward compare    judge it against the default branch\n"
                     "  perfward doctor     see what this machine can count\n%s",
                     result.system == PW_JOB_NONE
                         ? "  perfward init --ci  add a job for github, gitlab or slurm\n"
                         : "");
    return pw_terminal_write("-", &result.log, err);
}

const struct pw_command pw_init_command = {
    .name = "init",
    .arguments = "",
    .summary = "set a repository up, and its CI",
    .help = "Builds the programs that may be benchmarks in a temporary checkout, runs each\n"
            "briefly, and writes a perfward.json for those that give timings. If there are none,\n"
            "it writes an example. It adds a job for the CI system that the repository seems to\n"
            "use. It exits 2 if it leaves a blank in the config for you to fill in.\n\n"
            "  perfward init && perfward run\n"
            "  perfward init --ci gitlab",
    .run = init,
};
