#include "app/measuring/measuring.h"
#include "cli/common/flags.h"
#include "cli/common/requests.h"
#include "cli/common/terminal.h"

static enum pw_status calibrate(struct pw_cli *cli, struct pw_error *err)
{
    struct pw_targets_request wanted;
    int64_t runs = 5;
    struct pw_calibration calibration;
    enum pw_status status = pw_flag_count(cli, "runs", &runs, err);
    if (status == PW_OK)
        status = pw_request_targets(cli, &wanted, PW_SAME_TWICE, err);
    if (status == PW_OK)
        status = pw_app_calibrate(&cli->app, &calibration, &wanted, runs, err);
    if (status != PW_OK)
        return status;

    struct pw_buffer text = pw_buffer_new(cli->arena);
    struct pw_buffer json = pw_buffer_new(cli->arena);
    pw_calibration_text(&text, &calibration, pw_terminal_colour(stdout));
    pw_calibration_json(&json, &calibration);
    return pw_terminal_show(cli, &text, &json, err);
}

const struct pw_command pw_calibrate_command = {
    .name = "calibrate",
    .arguments = "[REV]",
    .summary = "find what this machine can detect on this suite, and how often it is wrong",
    .help =
        "Compares the suite with itself several times, each with the whole budget. Tells, for "
        "each\n"
        "benchmark, the smallest change that this machine detects, the false alarms seen, and the\n"
        "settings to use. Nothing is stored.\n\n"
        "  perfward calibrate\n"
        "  perfward calibrate --runs 20 --budget 1s --filter 'sort/*'",
    .flags = PW_FLAGS_MEASURING | PW_FLAGS_PROGRAM | PW_FLAGS_COMMAND | PW_FLAGS_PATTERN,
    .most_arguments = 1,
    .run = calibrate,
};
