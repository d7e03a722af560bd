/* The driver for whole commands. Each run is a fresh process, and so a sample. */
#include "measure/counting/counting.h"
#include "measure/drivers/printed.h"
#include "measure/exec/program_runs.h"
#include "measure/runner/runner.h"

static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)program;
    return entry->command && !entry->pattern;
}

/* A command that runs for a fixed time leaves the measuring to its timings, if it prints any. */
static enum pw_status pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                            struct pw_error *err)
{
    struct pw_job_row *row = pw_sink_row(sink);
    struct pw_printed_probe probe = {0};
    enum pw_status status = pw_runner_pilot(state, sink, budget, err);
    if (status == PW_OK && !row->timings && (!sink->job->session->profiling || row->is_unwanted))
        status = pw_printed_probe(&probe, sink->opened, err);
    row->timings = row->timings ? row->timings : probe.program;
    if (status == PW_OK && (row->is_unwanted || (probe.follows_clock && probe.program))) {
        row->present[PW_BASE] = row->present[PW_HEAD] = false;
        return PW_EBENCHMARK;
    }
    return status == PW_OK && probe.follows_clock
               ? pw_sink_fail_both(
                     sink, "it runs for a fixed time, so its length says nothing of its speed, "
                           "and it prints no timing that perfward can find. Have it print how "
                           "much it did, and give it a \"pattern\" or --pattern if need be")
               : status;
}

static enum pw_status count_side(struct pw_runner *runner, struct pw_counting_run *run,
                                 enum pw_side side, struct pw_error *err)
{
    struct pw_arena *arena = run->arena;
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    enum pw_status status = pw_programs_prepare(&(struct pw_program_runs){.arena = arena},
                                                &runner->programs, side, &argv, &env, err);
    if (status == PW_OK)
        status = pw_counting_wrap(run, side, &(struct pw_clock_script){0}, &argv, &env, err);
    if (status == PW_OK)
        status = pw_counting_spawn(run, &runner->programs, side, argv, env, err);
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
    .may_print_timings = true,
    .recognises = recognises,
    .open = pw_runner_open,
    .close = pw_runner_close,
    .pilot = pilot,
    .pair = pw_runner_pair,
    .check = pw_runner_check,
    .count = count,
};
