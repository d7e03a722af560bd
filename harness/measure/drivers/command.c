/* The driver for whole commands. Each run is a fresh process, and so a sample. */
#include <string.h>

#include "import/common/imported.h"
#include "import/import.h"
#include "measure/exec/counting.h"
#include "measure/exec/hooks.h"
#include "measure/exec/program_runs.h"
#include "measure/runner/runner.h"
#include "os/process.h"
#include "os/spawn_request.h"

static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)program;
    return entry->command != NULL;
}

/* Timing a command that times itself is seldom what is meant. */
static void notice_results(struct pw_runner *runner)
{
    struct pw_arena *scratch = pw_arena_new();
    const char *output = runner->program->pilot.output;
    struct pw_imported imported;
    struct pw_error ignored;
    if (output && pw_import_parse(scratch, &imported, "", output, strlen(output),
                                  &(struct pw_import_hints){0}, &ignored) == PW_OK)
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            pw_sink_warn(
                runner->programs.sink, side,
                "it prints results of its own, but this is the time of the whole command. "
                "To judge those, give it \"results\": \"-\" in the config, or --results -");
    pw_arena_free(scratch);
}

static enum pw_status pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                            struct pw_error *err)
{
    enum pw_status status = pw_runner_pilot(state, sink, budget, err);
    if (status == PW_OK)
        notice_results(sink->opened);
    return status;
}

static enum pw_status count_side(struct pw_runner *runner, struct pw_counting_run *run,
                                 enum pw_side side, struct pw_error *err)
{
    struct pw_arena *arena = run->arena;
    const struct pw_job *job = runner->programs.sink->job;
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    enum pw_status status = pw_programs_prepare(&(struct pw_program_runs){.arena = arena},
                                                &runner->programs, side, &argv, &env, err);
    if (status == PW_OK)
        status = pw_counting_wrap(run, side, &(struct pw_clock_script){0}, &argv, &env, err);
    struct pw_spawn_request spawn = pw_programs_streams(arena, &runner->programs, side);
    spawn.argv = argv.items;
    spawn.env = env.items;
    struct pw_capture capture;
    if (status == PW_OK)
        status = pw_hooks_spawn(arena, &capture, job, spawn, "it", err);
    if (status == PW_OK)
        status = pw_programs_check_status(&runner->programs, side, capture.wait_status, err);
    if (status == PW_OK)
        status = pw_counting_collect(run, side, 1, err);
    return pw_status_is_unmeasured(status) ? pw_counting_fail(run, side, err) : status;
}

static enum pw_status count(void *state, struct pw_counting_run *run, struct pw_error *err)
{
    (void)state;
    struct pw_side_list sides = pw_sink_sides(run->sink);
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides.count; i++)
        status = count_side(run->sink->opened, run, sides.items[i], err);
    return status;
}

const struct pw_driver pw_command_driver = {
    .kind = "command",
    .state_size = sizeof(struct pw_program),
    .counting = PW_COUNTED_OUTSIDE,
    .has_only_our_metrics = true,
    .recognises = recognises,
    .open = pw_runner_open,
    .close = pw_runner_close,
    .pilot = pilot,
    .pair = pw_runner_pair,
    .check = pw_runner_check,
    .count = count,
};
