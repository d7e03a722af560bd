#include "measure/runner/outcome.h"

#include <math.h>

#include "measure/exec/slices.h"
#include "measure/runner/unequal_load.h"
#include "os/clock.h"
#include "util/text.h"

/* A control that is rounded by more of its value could only seem to disagree. */
#define COARSEST_CONTROL 0.02

/* What is wrong with one side's row in its table, if anything. */
static struct pw_failure failure_in_table(const struct pw_runner *runner,
                                          const struct pw_program_runs *runs,
                                          const struct pw_job_row *row, enum pw_side side)
{
    const struct pw_result *own = pw_reported_find(&runs->of[side].table, row->local_names[side]);
    const struct pw_result *other =
        pw_reported_find(&runs->of[!side].table, row->local_names[!side]);
    if (!runner->program->framework || (own && own->state == PW_MEASURED))
        return (struct pw_failure){0};
    if (!own)
        return (struct pw_failure){"one of its runs reported no result for this benchmark",
                                   .state = PW_FAILED};
    bool skips = runner->program->framework->skips_by_error &&
                 (other ? other->state != PW_MEASURED : !row->present[!side]);
    return (struct pw_failure){pw_arena_copy(runner->programs.sink->arena, own->reason),
                               .state = skips ? PW_SKIPPED : own->state};
}

/* Returns whether the row came through. Turns may keep a process from running, but not one row. */
static bool judge_side(struct pw_outcome *outcome, struct pw_job_row *row, enum pw_side side)
{
    const struct pw_program *program = outcome->runner->program;
    struct pw_sink *sink = outcome->runner->programs.sink;
    struct pw_failure failure = outcome->failure;
    unsigned suspects =
        outcome->plan->shortcuts & (outcome->runs->turn_ns > 0 ? ~0U : ~(unsigned)PW_IN_TURNS);
    if (!pw_row_active(row, side) || (failure.reason && side != outcome->runs->at_fault))
        return !failure.reason;
    if (!failure.reason) {
        failure = failure_in_table(outcome->runner, outcome->runs, row, side);
        suspects &= ~(unsigned)PW_IN_TURNS;
    }
    /* Of two sides that collide, either may be the one to fail. */
    struct pw_failure *pending = pw_row_facts_of(row)->pending;
    if (outcome->failure.reason && pending[!side].reason) {
        pending[side] = pending[!side];
        pending[!side] = (struct pw_failure){0};
    }
    enum pw_fault fault = pw_failure_judge(&pending[side], &failure, suspects);
    if (fault == PW_FAULT_OWN) {
        pw_row_end_side(sink->arena, row, side, failure.state, failure.reason, failure.output);
        outcome->ended = true;
    } else if (fault == PW_FAULT_ALTERATION) {
        unsigned first = suspects & -suspects;
        if (first == PW_IN_TURNS)
            pw_result_warn(sink->arena, &row->result[side],
                           pw_arena_printf(outcome->runs->arena,
                                           "while it took turns with the other side, %s",
                                           failure.reason));
        pw_program_forgo(program, sink, row, first, "it failed while it took turns");
    }
    return fault == PW_FAULT_NONE;
}

/* Notes what the pair turned out to do. Returns whether the row's plan allowed for that. */
static bool suits_plan(const struct pw_outcome *outcome, struct pw_job_row *row)
{
    const struct pw_program_runs *runs = outcome->runs;
    const struct pw_program *program = outcome->runner->program;
    const struct pw_sink *sink = outcome->runner->programs.sink;
    struct pw_row_facts *facts = pw_row_facts_of(row);
    bool stops = runs->turn_ns > 0 && runs->cpus[PW_BASE] == runs->cpus[PW_HEAD];
    bool waits = false;
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        const uint64_t *field = runs->of[*side].launched.tally.field;
        facts->late_threads |=
            field[PW_TALLY_PARALLEL] && !facts->alone[*side].helpers && !outcome->plan->parallel &&
            (outcome->plan->shortcuts & PW_NARROWED || !program->pilot.alone[*side].helpers);
        facts->elapsed_ns[*side] += stops ? (double)field[PW_TALLY_ELAPSED_NS] : 0;
        facts->idle_ns[*side] += stops ? runs->of[*side].idle_ns : 0;
        /* Waits are only estimated in turns, which will not do for more than this. */
        waits |= facts->idle_ns[*side] > fmax(10e6, 0.05 * facts->elapsed_ns[*side]);
    }
    return !pw_program_forgo(program, sink, row, waits ? PW_IN_TURNS : 0,
                             "it spends some of its time waiting");
}

/*
 * One thread at a time takes its CPU time and its waits, whoever else had the CPU. Several take the
 * length of their turns, less what they were denied.
 */
static struct pw_tally tally_of_turns(const struct pw_program_run *run, bool parallel)
{
    struct pw_tally tally = run->launched.tally;
    uint64_t *field = tally.field;
    const uint64_t slept_ns = run->clock.mode == PW_CLOCK_CPU ? run->clock.slept_ns : 0;
    const uint64_t own_ns = parallel
                                ? pw_clock_gap(field[PW_TALLY_ELAPSED_NS], (uint64_t)run->denied_ns)
                                : field[PW_TALLY_CPU_NS] + (uint64_t)run->idle_ns + slept_ns;
    field[PW_TALLY_STOLEN_NS] = field[PW_TALLY_HELPER_CPU_NS] = 0;
    field[PW_TALLY_WAITED_NS] = pw_clock_gap(field[PW_TALLY_ELAPSED_NS], own_ns);
    field[PW_TALLY_ELAPSED_NS] = own_ns + field[PW_TALLY_WAITED_NS];
    return tally;
}

/* This and record_table() return whether other programs spoiled the pair. */
static bool record_command(const struct pw_outcome *outcome, struct pw_sink *sink)
{
    const struct pw_program_runs *runs = outcome->runs;
    struct pw_round round = {.iterations = {1, 1}};
    struct pw_process_facts facts[PW_SIDES] = {0};
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        const struct pw_program_run *run = &runs->of[*side];
        round.tally[*side] =
            runs->turn_ns > 0 ? tally_of_turns(run, outcome->plan->parallel) : run->launched.tally;
        if (sink->keeps_stolen_time)
            round.tally[*side].field[PW_TALLY_STOLEN_NS] = 0;
        facts[*side] = (struct pw_process_facts){run->launched.peak_bytes,
                                                 .uncounted = run->launched.uncounted};
    }
    bool disturbed = pw_slices_record(sink, &round, 1, facts);
    for (enum pw_side side = 0; runs->turn_ns > 0 && side < PW_SIDES; side++)
        pw_sink_refuse(sink, side, pw_catalog_builtin(PW_CONTEXT_SWITCHES), PW_ADDED_BY_TURNS);
    return disturbed && runs->turn_ns == 0;
}

/* 1 for a metric that a quick clock multiplies, -1 for one that it divides, and else 0. */
static double clock_power(const struct pw_outcome *outcome, const struct pw_row_facts *facts,
                          const struct pw_metric *metric)
{
    if (outcome->runner->program->framework->has_only_timings)
        return metric->higher_is_better ? -1 : 1;
    return pw_strings_contain(&facts->times, metric->name) -
           pw_strings_contain(&facts->rates, metric->name);
}

static bool record_table(const struct pw_outcome *outcome, struct pw_sink *sink)
{
    const struct pw_program_runs *runs = outcome->runs;
    const struct pw_job_row *row = pw_sink_row(sink);
    const struct pw_row_facts *facts = pw_row_facts_of(row);
    struct pw_side_list sides = pw_row_sides(row);
    bool disturbed = false;
    PW_EACH(side, runs->sides.items, runs->clock.mode == PW_CLOCK_REAL ? runs->sides.count : 0)
        disturbed |= pw_slices_lost_cpu(&runs->of[*side].launched.tally);
    PW_EACH(side, sides.items, sides.count) {
        struct pw_result result =
            *pw_reported_find(&runs->of[*side].table, row->local_names[*side]);
        double speed = runs->of[*side].clock.connected ? 1 : fmax(runs->clock.speed, 1);
        const struct pw_series *reported = result.series;
        result.series = pw_arena_alloc(runs->arena, result.series_count, sizeof *result.series);
        PW_EACH(series, result.series, result.series_count) {
            *series = *reported++;
            if (outcome->is_control &&
                series->summary.error > COARSEST_CONTROL * series->summary.mean)
                series->unavailable = "it has too few digits";
            series->summary.mean *= pow(speed, -clock_power(outcome, facts, &series->metric));
        }
        pw_reported_record(&result, sink, *side, disturbed);
    }
    return disturbed;
}

static bool record(const struct pw_outcome *outcome, struct pw_sink *sink)
{
    return outcome->runner->program->framework ? record_table(outcome, sink)
                                               : record_command(outcome, sink);
}

void pw_outcome_keep_sample(const struct pw_outcome *outcome, struct pw_job_row **row)
{
    struct pw_runner *runner = outcome->runner;
    const struct pw_framework *framework = runner->program->framework;
    struct pw_sink sink = pw_sink_for(runner->programs.sink, row);
    bool disturbed = record(outcome, &sink);
    if (!framework)
        pw_unequal_load_note(sink.arena, *row, outcome->runs);
    if (!framework || (framework->keeps_regions && *row == runner->program->first))
        pw_instrumentation_record(&runner->programs.tools, &sink, disturbed);
    pw_sink_end_pair(&sink);
    (*row)->unchecked = outcome->plan->shortcuts != 0;
}

void pw_outcome_keep_control(const struct pw_outcome *outcome, struct pw_job_row **row)
{
    struct pw_row_facts *facts = pw_row_facts_of(*row);
    struct pw_job_row blank = {(*row)->name, .state = facts};
    struct pw_job_row *target = &blank;
    PW_EACH(side, outcome->runs->sides.items, outcome->runs->sides.count) {
        blank.local_names[*side] = (*row)->local_names[*side];
        blank.present[*side] = pw_row_active(*row, *side);
    }
    struct pw_sink sink = pw_sink_for(outcome->runner->programs.sink, &target);
    record(outcome, &sink);
    /* Beside benchmarks that have threads, its clock could not leave out what other programs took.
     */
    bool counts_others =
        facts->plan.clock == PW_CLOCK_CPU && outcome->runs->clock.mode != PW_CLOCK_CPU;
    PW_EACH(result, blank.result, counts_others ? PW_SIDES : 0) {
        const struct pw_series *time = pw_result_find(result, "time");
        const struct pw_series *cpu_time = pw_result_find(result, "cpu_time");
        if (pw_series_has_value(time) && pw_series_has_value(cpu_time) &&
            pw_strings_contain(&facts->times, "time"))
            time->samples->value = fmin(time->samples->value, cpu_time->samples->value);
    }
    *PW_APPEND(sink.arena, facts->controls, facts->control_count) =
        (struct pw_control){{blank.result[PW_BASE], blank.result[PW_HEAD]},
                            outcome->plan->shortcuts,
                            outcome->is_as_built};
}

enum pw_status pw_outcome_conclude(struct pw_outcome *outcome, pw_outcome_keeper *keep)
{
    const struct pw_job_rows *rows = &outcome->runner->programs.sink->rows;
    const struct pw_side_list *sides = &outcome->runs->sides;
    PW_EACH(row, rows->items, rows->count) {
        bool sound = pw_row_sides(*row).count > 0;
        PW_EACH(side, sides->items, sides->count)
            sound &= judge_side(outcome, *row, *side);
        if (sound && suits_plan(outcome, *row))
            keep(outcome, row);
    }
    return outcome->ended ? PW_EBENCHMARK : PW_OK;
}
