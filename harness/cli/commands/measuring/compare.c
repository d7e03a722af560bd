#include "app/measuring/measuring.h"
#include "cli/common/flags.h"
#include "cli/common/outputs.h"
#include "cli/common/requests.h"

static enum pw_status compare_files(const struct pw_cli *cli, struct pw_judged *out,
                                    struct pw_error *err)
{
    if (cli->arguments.count != PW_SIDES || pw_flag(cli, "stored"))
        return pw_fail(err, PW_EINPUT, "usage: perfward compare --files OLD NEW");
    struct pw_import_hints hints;
    enum pw_status status = pw_flags_refuse(
        cli, PW_FLAGS_PROGRAM | PW_FLAGS_COMMAND | PW_FLAGS_SHARD, "with --files", err);
    if (status == PW_OK)
        status = pw_request_hints(cli, &hints, err);
    return status == PW_OK ? pw_app_compare_files(&cli->app, out, cli->arguments.items, &hints, err)
                           : status;
}

static enum pw_status compare_stored(const struct pw_cli *cli, struct pw_judged *out,
                                     struct pw_error *err)
{
    const char *revisions[PW_SIDES];
    if (pw_request_revisions(cli, revisions) || !revisions[PW_HEAD])
        return pw_fail(err, PW_EINPUT, "usage: perfward compare --stored BASE HEAD");
    enum pw_status status = pw_flags_refuse(cli,
                                            PW_FLAGS_PROGRAM | PW_FLAGS_COMMAND | PW_FLAGS_SHARD |
                                                PW_FLAGS_EXPLAIN | PW_FLAGS_PATTERN,
                                            "with --stored", err);
    return status == PW_OK ? pw_app_compare_stored(&cli->app, out, revisions, err) : status;
}

static enum pw_status compare_targets(const struct pw_cli *cli, struct pw_judged *out,
                                      struct pw_error *err)
{
    struct pw_targets_request wanted;
    enum pw_status status = pw_request_targets(cli, &wanted, PW_TWO_SIDES, err);
    wanted.project.from_last = pw_flag(cli, "last") != NULL;
    return status == PW_OK ? pw_app_compare(&cli->app, out, &wanted, PW_EXPLAIN_IF_SET, err)
                           : status;
}

static enum pw_status compare(struct pw_cli *cli, struct pw_error *err)
{
    if (pw_flag(cli, "last") && cli->arguments.count)
        return pw_fail(err, PW_EINPUT,
                       "--last compares the working tree with its last measured state, so it takes "
                       "no arguments");
    struct pw_judged judged = {0};
    enum pw_status status = pw_flag(cli, "files")
                                ? compare_files(cli, &judged, err)
                                : pw_flags_refuse(cli, PW_FLAGS_FILES, "without --files", err);
    if (status == PW_OK && !pw_flag(cli, "files"))
        status = pw_flag(cli, "stored") ? compare_stored(cli, &judged, err)
                                        : compare_targets(cli, &judged, err);
    return pw_outputs_report(cli, &judged, status, err);
}

const struct pw_command pw_compare_command = {
    .name = "compare",
    .arguments = "[BASE [HEAD]]",
    .summary = "measure two revisions, programs or commands side by side, and judge",
    .help = "Builds both sides in checkouts of its own, measures them side by side, stores the "
            "results\n"
            "and judges. HEAD is the working tree unless given. BASE is the merge base with the\n"
            "default branch unless given, or the first parent where that would be HEAD itself.\n"
            "Exits 1 on a regression, and 3 if it could not measure.\n\n"
            "  perfward compare\n"
            "  perfward compare --last --explain\n"
            "  perfward compare v1.2 main --threshold 1% --json report.json\n"
            "  perfward compare --stored v1.2 main\n"
            "  perfward compare --exe old/bench new/bench\n"
            "  perfward compare --files old.json new.json\n"
            "  perfward compare --cmd 'gzip -6 -k -f data' 'gzip -7 -k -f data'",
    .flags = PW_FLAGS_MEASURING | PW_FLAGS_STORE | PW_FLAGS_FORMATS | PW_FLAGS_PROGRAM |
             PW_FLAGS_COMMAND | PW_FLAGS_SHARD | PW_FLAGS_FILES | PW_FLAGS_EXPLAIN |
             PW_FLAGS_PATTERN,
    .most_arguments = 2,
    .run = compare,
};
