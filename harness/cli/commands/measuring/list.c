#include "cli/common/requests.h"
#include "cli/common/terminal.h"
#include "reports/common/jsonout.h"
#include "util/text.h"

static enum pw_status list(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_targets_request request;
    struct pw_strings names;
    struct pw_strings sources = {0};
    enum pw_status status = pw_request_targets(cli, &request, PW_ONE_SIDE, err);
    if (status == PW_OK)
        status = pw_targets_list(&cli->app, &names, &sources, &request, err);
    if (status != PW_OK)
        return status;

    struct pw_buffer text = pw_buffer_new(cli->arena);
    struct pw_buffer json = pw_buffer_new(cli->arena);
    cJSON *root = cJSON_CreateObject();
    cJSON *benchmarks = pw_json_array(root, "benchmarks");
    for (size_t i = 0; i < names.count; i++) {
        cJSON *benchmark = pw_json_object(benchmarks, NULL);
        pw_buffer_printf(&text, "%s%s%s\n", pw_text_printable(cli->arena, names.items[i]),
                         *sources.items[i] ? "\t" : "",
                         pw_text_printable(cli->arena, sources.items[i]));
        pw_json_text(benchmark, "name", names.items[i]);
        if (*sources.items[i])
            pw_json_text(benchmark, "line", sources.items[i]);
    }
    pw_json_finish(&json, root);
    return pw_terminal_show(cli, &text, &json, err);
}

const struct pw_command pw_list_command = {
    .name = "list",
    .arguments = "[REV]",
    .summary = "list the benchmarks",
    .help = "Builds a revision, by default the working tree, and prints the names of its "
            "benchmarks.\nA timing that a program prints is followed by a tab, and the line that "
            "it came from.\n\n"
            "  perfward list --filter 'sort/*'\n"
            "  perfward list --exe build/bench",
    .flags = PW_FLAGS_BUILD | PW_FLAGS_SELECT | PW_FLAGS_OUTPUT | PW_FLAGS_PROGRAM |
             PW_FLAGS_COMMAND | PW_FLAGS_PATTERN,
    .most_arguments = 1,
    .run = list,
};
