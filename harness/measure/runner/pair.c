#include "measure/runner/pair.h"

#include "measure/exec/watched.h"
#include "measure/reach/identity.h"
#include "measure/runner/outcome.h"
#include "measure/runner/pair_setup.h"
#include "os/clock.h"

/* What a breakpoint or a watched call costs, and how much of a reference those may be. */
#define STOP_NS 25e3
#define MOST_OVERHEAD 0.01

struct recorded_pair {
    struct pw_runner *runner;
    const struct pw_plan *plan;
    struct pw_program_runs *runs;
    double elapsed_ns;
};

static enum pw_status run_recorded(void *context, bool watched, struct pw_error *err)
{
    (void)watched;
    struct recorded_pair *pair = context;
    const uint64_t start_ns = pw_clock_now_ns();
    *pair->runs = pw_pair_runs(pair->runs->arena, pair->runner, pair->plan);
    enum pw_status status = pw_programs_run(&pair->runner->programs, pair->runs, err);
    pair->elapsed_ns = pw_clock_since_ns(start_ns);
    pw_programs_close(&pair->runner->programs);
    return status;
}

/*
 * Calls that grow with its length are in its loops. A framework discards a first try, which meets
 * the breakpoints, but any other program times them.
 */
static bool is_slowed(const struct recorded_pair *pair, const struct pw_footprint *footprint)
{
    const struct pw_solo_run *alone = pair->runner->program->pilot.alone;
    size_t stops = footprint->calls;
    PW_EACH(coverage, footprint->coverage, PW_SIDES)
        stops += coverage->traps;
    return footprint->calls >
               2 * (alone[PW_BASE].footprint.calls + alone[PW_HEAD].footprint.calls) ||
           (!pw_program_takes_arguments(pair->runner->program) &&
            (double)stops * STOP_NS > MOST_OVERHEAD * pair->elapsed_ns);
}

/* Notes what each row uses, from programs as they were built. */
static enum pw_status record_uses(struct pw_runner *runner, const struct pw_plan *plan,
                                  struct pw_program_runs *runs, bool *slowed, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const unsigned layouts = sink->rotation.layouts;
    const struct pw_coverage_request covering = pw_runner_covering(runner);
    struct recorded_pair pair = {runner, plan, .runs = runs};
    struct pw_footprint footprint;
    pw_programs_close(&runner->programs);
    runner->programs.layout = pw_binary_layout_as_built(sink, runner->program->files);
    enum pw_status status =
        pw_watched_run(runs->arena, &footprint, sink->job, covering, run_recorded, &pair, err);
    runner->programs.layout = runner->program->layout;
    sink->rotation.layouts = layouts;
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        pw_programs_add_streams(runs->arena, &footprint, &runner->programs, *side);
        footprint.unknown = status == PW_OK ? footprint.unknown : "it failed";
        pw_identity_note(sink, *side, &footprint, covering.rules, true);
    }
    *slowed = status == PW_OK && is_slowed(&pair, &footprint);
    return status;
}

/* The first pair of the author's length is the one. */
static bool is_to_be_recorded(const struct pw_runner *runner, const struct pw_plan *plan)
{
    const struct pw_sink *sink = runner->programs.sink;
    if (!sink->job->records || plan->length != PW_FULL_LENGTH || !pw_sink_has_machine(sink))
        return false;
    PW_EACH(row, sink->rows.items, sink->rows.count) {
        bool has_full = !(*row)->use_count;
        PW_EACH(use, (*row)->uses, (*row)->use_count)
            has_full |= use->is_full || !use->own.manifest->is_covered;
        if (!has_full)
            return true;
    }
    return false;
}

static bool is_shared(const struct pw_runner *runner, const struct pw_plan *plan)
{
    return pw_program_takes_arguments(runner->program) && !(plan->shortcuts & PW_NARROWED) &&
           !is_to_be_recorded(runner, plan);
}

static void share(const struct pw_runner *runner, const struct pw_plan *plan,
                  const struct pw_program_runs *runs)
{
    const struct pw_sink *sink = runner->programs.sink;
    struct pw_program *program = runner->program;
    *PW_APPEND(sink->arena, program->controls, program->control_count) =
        (struct pw_shared_control){pw_plan_number(plan), sink->rotation.pairs, *runs};
    PW_EACH(row, sink->rows.items, sink->rows.count)
        pw_row_facts_of(*row)->shared_controls = program->control_count;
}

static enum pw_status run(struct pw_runner *runner, const struct pw_plan *plan,
                          pw_outcome_keeper *keep, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const bool shares = keep == pw_outcome_keep_control && is_shared(runner, plan);
    struct pw_arena *scratch = pw_arena_new();
    struct pw_program_runs runs = pw_pair_runs(shares ? sink->arena : scratch, runner, plan);
    struct pw_outcome outcome = {runner, plan, &runs,
                                 .is_control = keep == pw_outcome_keep_control};
    bool slowed = false;
    outcome.is_as_built = outcome.is_control && is_to_be_recorded(runner, plan);
    enum pw_status status = outcome.is_as_built ? record_uses(runner, plan, &runs, &slowed, err)
                                                : pw_programs_run(&runner->programs, &runs, err);
    if (shares && status == PW_OK)
        share(runner, plan, &runs);
    if (slowed) {
        outcome.is_as_built = false;
        runs = pw_pair_runs(scratch, runner, plan);
        status = pw_programs_run(&runner->programs, &runs, err);
    }
    PW_EACH(side, runs.sides.items, runs.sides.count) {
        if (status != PW_OK || runs.of[*side].launched.leftovers != PW_WORK_LEFT)
            continue;
        runs.at_fault = *side;
        status = pw_fail(err, PW_EBENCHMARK, PW_LEFT_RUNNING);
    }
    /* A prepare step ends its side by itself. */
    if (status == PW_EBENCHMARK && pw_sink_sides(sink).count == runs.sides.count)
        outcome.failure = (struct pw_failure){
            pw_arena_copy(sink->arena, err->message),
            runs.output ? pw_arena_copy(sink->arena, runs.output) : NULL, .state = PW_FAILED};
    status = status == PW_OK || outcome.failure.reason
                 ? pw_outcome_conclude(&outcome, keep)
                 : pw_sink_blame(sink, runs.at_fault, status, runs.output, err);
    pw_arena_free(scratch);
    return status;
}

enum pw_status pw_pair_sample(struct pw_runner *runner, struct pw_error *err)
{
    const struct pw_plan plan = pw_row_facts_of(pw_sink_row(runner->programs.sink))->plan;
    return run(runner, &plan, pw_outcome_keep_sample, err);
}

/* Gives each row the next that it has not had. `any` is set if there was one. */
static enum pw_status take_shared(struct pw_runner *runner, const struct pw_plan *plan, bool *any)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_program *program = runner->program;
    const struct pw_job_rows rows = sink->rows;
    const size_t sides = pw_sink_sides(sink).count;
    enum pw_status status = PW_OK;
    PW_EACH(row, rows.items, rows.count) {
        size_t *next = &pw_row_facts_of(*row)->shared_controls;
        while (*next < program->control_count &&
               (program->controls[*next].plan != pw_plan_number(plan) ||
                program->controls[*next].runs.sides.count < PW_SIDES || sides < PW_SIDES))
            ++*next;
        if (*next == program->control_count)
            continue;
        const struct pw_shared_control *control = &program->controls[(*next)++];
        struct pw_outcome outcome = {runner, plan, &control->runs, .is_control = true};
        *any = true;
        sink->rows = (struct pw_job_rows){row, 1};
        sink->rotation.pairs = control->pair;
        status = pw_outcome_conclude(&outcome, pw_outcome_keep_control) == PW_OK ? status
                                                                                 : PW_EBENCHMARK;
    }
    sink->rows = rows;
    return status;
}

enum pw_status pw_pair_control(struct pw_runner *runner, unsigned without, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_job_row *row = pw_sink_row(sink);
    const struct pw_plan plan = pw_program_plan_without(runner->program, sink, row, without);
    sink->rotation.pairs = pw_row_facts_of(row)->control_count;
    if (!is_shared(runner, &plan))
        return run(runner, &plan, pw_outcome_keep_control, err);
    bool taken = false;
    pthread_mutex_lock(&runner->program->lock);
    enum pw_status status = take_shared(runner, &plan, &taken);
    if (!taken)
        status = run(runner, &plan, pw_outcome_keep_control, err);
    pthread_mutex_unlock(&runner->program->lock);
    return status;
}

void pw_pair_keep_control(struct pw_runner *runner, const struct pw_program_runs *runs,
                          unsigned shortcuts, struct pw_job_row **row)
{
    const struct pw_plan plan = {.shortcuts = shortcuts};
    pw_outcome_keep_control(&(struct pw_outcome){runner, &plan, runs, .is_control = true}, row);
}
