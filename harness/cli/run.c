#include "cli/deliver.h"

static enum pw_status run(struct pw_cli *cli, struct pw_error *err)
{
    return pw_deliver_measurement(cli, PW_ONE_SIDE, err);
}

const struct pw_command pw_run_command = {
    .name = "run",
    .arguments = "[REV]",
    .summary = "build and measure one revision, and store the results",
    .help =
        "Builds a revision, measures it, and stores the results under its commit. The default is\n"
        "the working tree, whose results count as the commit's only if nothing has changed.\n\n"
        "  perfward run\n"
        "  perfward run v1.2 --filter 'sort/*' --verbose\n"
        "  perfward run --exe build/bench",
    .flags = PW_FLAGS_BUILD | PW_FLAGS_SELECT | PW_FLAGS_MEASURE | PW_FLAGS_COUNTERS |
             PW_FLAGS_JUDGE | PW_FLAGS_STORE | PW_FLAGS_OUTPUT | PW_FLAGS_PROGRAM |
             PW_FLAGS_COMMAND,
    .most_arguments = 1,
    .run = run,
};
