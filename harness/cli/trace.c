#include "cli/cli.h"

static enum pw_status trace(struct pw_cli *cli, struct pw_error *err)
{
    (void)cli;
    return pw_fail(err, PW_EINPUT, "trace is not built yet");
}

const struct pw_command pw_trace_command = {.name = "trace",
                                            .arguments = "-- COMMAND",
                                            .summary = "",
                                            .help = "  perfward trace -- true",
                                            .run = trace};
