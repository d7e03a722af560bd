#include "cli/deliver.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "db/recall.h"

/* The config matters only for its thresholds and gates, so there need not be one. */
static enum pw_status load_settings(const struct pw_cli *cli, struct pw_settings *out,
                                    const struct pw_origin *head, struct pw_error *err)
{
    struct pw_config config = {0};
    struct pw_repo repo;
    struct pw_error ignored;
    enum pw_config_place place = PW_CONFIG_NOWHERE;
    enum pw_status status = PW_OK;
    if (pw_flag(cli, "config"))
        status = pw_config_load(cli->arena, &config, pw_flag(cli, "config"), err);
    else if (pw_git_open(cli->arena, &repo, ".", &ignored) == PW_OK)
        status = pw_project_config(&repo, &config, &place, head, err);
    *out = config.settings;
    pw_settings_extend(cli->arena, out, &cli->settings);
    return status;
}

static enum pw_status recall(const struct pw_cli *cli, struct pw_db *db,
                             struct pw_comparison *comparison, struct pw_settings *settings,
                             const char *const names[PW_SIDES], struct pw_error *err)
{
    struct pw_origin origins[PW_SIDES];
    enum pw_status status = PW_OK;
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++)
        status = pw_deliver_find_commit(cli, db, &origins[side], names[side], err);
    if (status == PW_OK)
        status = load_settings(cli, settings, &origins[PW_HEAD], err);
    if (status == PW_OK)
        status = pw_db_recall(cli->arena, db, comparison, origins, settings, err);
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++)
        comparison->run[side].origin.label = names[side];
    return status == PW_OK ? pw_deliver_filter(cli, comparison, err) : status;
}

static enum pw_status compare_stored(struct pw_cli *cli, struct pw_error *err)
{
    const char *names[PW_SIDES];
    if (pw_subject_revisions(cli, names) || !names[PW_HEAD])
        return pw_fail(err, PW_EINPUT, "usage: perfward compare --stored BASE HEAD");
    enum pw_status status =
        pw_flags_refuse(cli, PW_FLAGS_PROGRAM | PW_FLAGS_COMMAND, "with --stored", err);
    if (status == PW_OK)
        status = pw_deliver_check(cli, err);

    struct pw_db *db = NULL;
    struct pw_comparison comparison;
    struct pw_settings settings;
    if (status == PW_OK)
        status = pw_db_open(cli->arena, &db, pw_deliver_db_path(cli), false, err);
    if (status == PW_OK)
        status = recall(cli, db, &comparison, &settings, names, err);
    /* Nothing new was measured, so a read-only database loses nothing. */
    if (status == PW_OK && pw_db_store(db, &comparison, &settings, err) != PW_OK)
        pw_terminal_complain(pw_arena_printf(
            cli->arena, "`report` will not find this comparison: %s", err->message));
    pw_db_close(db);
    return status == PW_OK ? pw_deliver_reports(cli, &comparison, &settings, err)
                           : pw_deliver_failure(cli, "stored", status, err);
}

static enum pw_status compare(struct pw_cli *cli, struct pw_error *err)
{
    return pw_flag(cli, "stored") ? compare_stored(cli, err)
                                  : pw_deliver_measurement(cli, PW_TWO_SIDES, err);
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
            "  perfward compare v1.2 main --threshold 1% --json report.json\n"
            "  perfward compare --stored v1.2 main\n"
            "  perfward compare --exe old/bench new/bench\n"
            "  perfward compare --cmd 'gzip -6 -k -f data' 'gzip -7 -k -f data'",
    .flags = PW_FLAGS_BUILD | PW_FLAGS_SELECT | PW_FLAGS_MEASURE | PW_FLAGS_COUNTERS |
             PW_FLAGS_JUDGE | PW_FLAGS_STORE | PW_FLAGS_OUTPUT | PW_FLAGS_PROGRAM |
             PW_FLAGS_COMMAND | PW_FLAGS_COMPARE,
    .most_arguments = 2,
    .run = compare,
};
