#include "cli/subject.h"

#include <errno.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/random.h"
#include "cli/flags.h"

bool pw_subject_revisions(const struct pw_cli *cli, const char *out[PW_SIDES])
{
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        out[side] = side < cli->arguments.count ? cli->arguments.items[side] : NULL;
    const char *dots = out[PW_BASE] && !out[PW_HEAD] ? strstr(out[PW_BASE], "..") : NULL;
    if (!dots)
        return false;
    const char *rest = dots + (dots[2] == '.' ? 3 : 2);
    out[PW_BASE] = dots > out[PW_BASE]
                       ? pw_arena_slice(cli->arena, out[PW_BASE], (size_t)(dots - out[PW_BASE]))
                       : "HEAD";
    out[PW_HEAD] = *rest ? rest : "HEAD";
    return dots[2] == '.';
}

static enum pw_status open_revisions(struct pw_subject *subject, const struct pw_cli *cli,
                                     enum pw_sides sides, struct pw_error *err)
{
    struct pw_project_request request = {
        .two_sides = sides != PW_ONE_SIDE,
        .same_twice = sides == PW_SAME_TWICE,
        .config_path = pw_flag(cli, "config"),
        .flags = &cli->settings,
        .outputs = pw_flag_values(cli, "json"),
        .from_scratch = pw_flag(cli, "rebuild") != NULL,
        .progress = cli->progress,
    };
    pw_strings_extend(cli->arena, &request.outputs, pw_flag_values(cli, "db").items);
    if (sides == PW_TWO_SIDES)
        request.from_merge_base = pw_subject_revisions(cli, request.revisions);
    else if (cli->arguments.count)
        request.revisions[PW_HEAD] = cli->arguments.items[0];
    if (sides != PW_TWO_SIDES && request.revisions[PW_HEAD] &&
        strstr(request.revisions[PW_HEAD], ".."))
        return pw_fail(err, PW_EINPUT,
                       "%s takes one revision, not the range %s. Run it for each commit",
                       cli->command->name, request.revisions[PW_HEAD]);

    enum pw_status status =
        pw_git_open(cli->arena, &subject->repo, pw_path_resolve(cli->arena, "."), err);
    return status == PW_OK ? pw_project_prepare(&subject->project, &subject->repo, &request, err)
                           : status;
}

static enum pw_status describe_entry(const struct pw_cli *cli, struct pw_entry *entry,
                                     const char *argument, struct pw_error *err)
{
    if (pw_flag(cli, "cmd")) {
        *entry = (struct pw_entry){.name = pw_flag(cli, "name") ? pw_flag(cli, "name") : argument,
                                   .command = argument,
                                   .shell = pw_flag(cli, "shell"),
                                   .setup = pw_flag(cli, "setup"),
                                   .prepare = pw_flag(cli, "prepare"),
                                   .cleanup = pw_flag(cli, "cleanup")};
        return PW_OK;
    }
    entry->exe = argument;
    if (access(argument, X_OK) != 0 || pw_path_is_folder(argument))
        return pw_fail(err, PW_EINPUT,
                       "cannot run %s: %s. --exe takes the paths of built benchmark programs",
                       argument, strerror(pw_path_is_folder(argument) ? EISDIR : errno));
    return PW_OK;
}

static enum pw_status open_given(struct pw_subject *subject, const struct pw_cli *cli,
                                 enum pw_sides sides, struct pw_error *err)
{
    struct pw_project *project = &subject->project;
    size_t wanted = sides == PW_TWO_SIDES ? 2 : 1;
    if (cli->arguments.count != wanted)
        return pw_fail(err, PW_EINPUT, "usage: perfward %s --%s %s", cli->command->name,
                       pw_flag(cli, "cmd") ? "cmd" : "exe",
                       pw_flag(cli, "cmd")
                           ? (wanted == 2 ? "'OLD COMMAND' 'NEW COMMAND'" : "'COMMAND'")
                           : (wanted == 2 ? "OLD NEW" : "PROGRAM"));
    enum pw_status status = PW_OK;
    if (pw_flag(cli, "config"))
        status = pw_config_load(cli->arena, &project->config, pw_flag(cli, "config"), err);
    project->settings = project->config.settings;
    pw_settings_extend(cli->arena, &project->settings, &cli->settings);

    for (enum pw_side side = sides == PW_ONE_SIDE; status == PW_OK && side < PW_SIDES; side++) {
        const char *argument = cli->arguments.items[side == PW_BASE ? 0 : wanted - 1];
        struct pw_entry *entry = pw_arena_alloc(cli->arena, 1, sizeof *entry);
        status = describe_entry(cli, entry, argument, err);
        project->origins[side].label = argument;
        project->sites[side] =
            (struct pw_site){.folder = pw_path_resolve(cli->arena, "."),
                             .entries = entry,
                             .entry_count = 1,
                             .layout_note = "perfward did not link the programs"};
    }
    return status;
}

/* Recorded with the rest of the settings, so that a run can be repeated. */
static void choose_seed(struct pw_arena *arena, struct pw_settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].name, "seed") == 0)
            return;
    struct pw_random random = {pw_clock_read_ns(CLOCK_REALTIME) ^ (uint64_t)getpid()};
    *PW_APPEND(arena, settings->items, settings->count) = (struct pw_setting){
        .name = "seed",
        .value = pw_arena_printf(arena, "%u", (unsigned)(pw_random_next(&random) >> 33U))};
}

enum pw_status pw_subject_open(struct pw_subject *out, const struct pw_cli *cli,
                               enum pw_sides sides, struct pw_error *err)
{
    const char *given = pw_flag(cli, "cmd") ? "cmd" : NULL;
    given = pw_flag(cli, "exe") ? "exe" : given;
    *out = (struct pw_subject){.mode = given ? given : "revisions"};
    if (sides == PW_ONE_SIDE)
        out->mode = "run";
    if (pw_flag(cli, "cmd") && pw_flag(cli, "exe"))
        return pw_fail(err, PW_EINPUT, "--exe and --cmd exclude each other. Give one");
    if (!pw_path_resolve(cli->arena, "."))
        return pw_fail(err, PW_EINPUT, "the current folder no longer exists. Change to another");
    enum pw_status status =
        pw_flag(cli, "cmd") ? PW_OK : pw_flags_refuse(cli, PW_FLAGS_COMMAND, "without --cmd", err);
    if (status == PW_OK)
        status = given ? open_given(out, cli, sides, err) : open_revisions(out, cli, sides, err);

    choose_seed(cli->arena, &out->project.settings);
    out->request = (struct pw_request){
        .sites = {sides == PW_ONE_SIDE ? NULL : &out->project.sites[PW_BASE],
                  &out->project.sites[PW_HEAD]},
        .settings = &out->project.settings,
        .filters = pw_flag_values(cli, "filter"),
        .progress = cli->progress,
    };
    return status;
}

void pw_subject_close(struct pw_subject *subject)
{
    pw_workspace_close(&subject->project.workspace);
}

static const char *now_in_utc(struct pw_arena *arena)
{
    char text[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return pw_arena_copy(arena, text);
}

enum pw_status pw_subject_measure(const struct pw_subject *subject, const struct pw_cli *cli,
                                  struct pw_comparison *out, struct pw_error *err)
{
    *out = (struct pw_comparison){.mode = subject->mode};
    pw_strings_extend(cli->arena, &out->notes, subject->project.notes.items);
    struct pw_machine machine = pw_machine_describe(cli->arena);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (subject->request.sites[side])
            out->run[side] = (struct pw_run){
                .origin = subject->project.origins[side],
                .machine = machine,
                .compiler = pw_project_compiler(cli->arena, subject->request.sites[side]),
                .measured_at = now_in_utc(cli->arena)};
    return pw_measure(cli->arena, out, &subject->request, err);
}
