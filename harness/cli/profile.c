#include "cli/cli.h"

static enum pw_status profile(struct pw_cli *cli, struct pw_error *err)
{
    (void)cli;
    return pw_fail(err, PW_EINPUT, "profile is not built yet");
}

const struct pw_command pw_profile_command = {.name = "profile",
                                              .arguments = "-- COMMAND",
                                              .summary = "",
                                              .help = "  perfward profile -- true",
                                              .run = profile};
