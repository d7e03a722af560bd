#include "app/results/dashboard.h"
#include "cli/common/flags.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "util/text.h"

static enum pw_status dashboard(struct pw_cli *cli, struct pw_error *err)
{
    const struct pw_dashboard_request request = {
        .history = pw_request_history(cli, NULL),
        .folder = cli->arguments.count ? cli->arguments.items[0] : NULL,
        .commit_url = pw_flag(cli, "commit-url"),
        .force = pw_flag(cli, "force") != NULL,
    };
    struct pw_dashboard_result site;
    enum pw_status status = pw_app_dashboard(&cli->app, &site, &request, err);
    return status == PW_OK
               ? pw_terminal_say(cli, err, "Wrote %s, with %zu series over %s.", site.index,
                                 site.series, pw_text_count(cli->arena, site.commits, "commit"))
               : status;
}

const struct pw_command pw_dashboard_command = {
    .name = "dashboard",
    .arguments = "[FOLDER]",
    .summary = "write the history as a static site",
    .help =
        "Writes an overview, sorted by what needs attention, and a chart for each series. The "
        "site\n"
        "works from a disk and on any static host. The default folder is .perfward/dashboard.\n\n"
        "  perfward dashboard\n"
        "  perfward pull && perfward dashboard public --branch origin/main",
    .flags = PW_FLAGS_SELECT | PW_FLAGS_HISTORY | PW_FLAGS_STORE,
    .most_arguments = 1,
    .run = dashboard,
};
