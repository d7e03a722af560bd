#include "measure/runner/pair.h"

#include <math.h>
#include <sched.h>

#include "measure/exec/slices.h"
#include "measure/exec/watched.h"
#include "measure/reach/identity.h"
#include "measure/reach/subset.h"
#include "measure/runner/unequal_load.h"
#include "os/clock.h"
#include "util/running_stats.h"
#include "util/text.h"

/* Waking and stopping several threads costs more, and so does moving two sides. */
#define PARALLEL_TURN_NS 1.5e6
#define EXCHANGE_NS 2e6
/* Exchanging cores made pairs of 1 s more precise, and pairs of 0.3 s far less so. */
#define LONG_PAIR_NS 4e9
/* So that starting the process is a small part of a profile. */
#define PROFILED_WINDOW_NS 140e6
/* A framework's own run of a slow benchmark has a hundred or so iterations for each of ours. */
#define MOST_TIMES_LONGER 200

/* A control that is rounded by more of its value could only seem to disagree. */
#define COARSEST_CONTROL 0.02
#define LINGER_NS 3e9
/* What a breakpoint or a watched call costs, and how much of a reference those may be. */
#define STOP_NS 25e3
#define MOST_OVERHEAD 0.01

/* The rows' names on one side. */
static struct pw_strings names_of(struct pw_arena *arena, const struct pw_sink *sink,
                                  enum pw_side side)
{
    struct pw_strings names = {0};
    PW_EACH(row, sink->rows.items, sink->rows.count)
        if (pw_row_active(*row, side))
            pw_strings_add(arena, &names, (*row)->local_names[side]);
    return names;
}

/* Over all that the runs will have, on the slower side. */
static double mean_iteration_ns(struct pw_arena *arena, const struct pw_runner *runner,
                                bool narrowed)
{
    const struct pw_program *program = runner->program;
    const struct pw_job_rows *rows = &runner->programs.sink->rows;
    bool *wanted = pw_arena_alloc(arena, program->units.keys.count, sizeof *wanted);
    PW_EACH(row, rows->items, narrowed ? rows->count : 0)
        wanted[pw_row_facts_of(*row)->unit] = true;
    double most_ns = 0;
    for (enum pw_side side = 0; program->piloted && side < PW_SIDES; side++) {
        const struct pw_reported *table = &program->pilot.tables[side];
        struct pw_running_stats times = {0};
        PW_EACH(name, table->names.keys.items, table->names.keys.count)
            if (!narrowed ||
                wanted[pw_index_find(&program->units, program->framework->unit(arena, *name))])
                pw_running_stats_add(&times, pw_reported_time_ns(table, *name));
        most_ns = fmax(most_ns, times.mean / fmax(program->pilot.speeds[side], 1));
    }
    return most_ns;
}

void pw_pair_instruct(const struct pw_runner *runner, struct pw_program_runs *runs,
                      enum pw_length length, bool narrowed, double window_ns)
{
    const struct pw_program *program = runner->program;
    const struct pw_framework *framework = program->framework;
    const struct pw_sink *sink = runner->programs.sink;
    runs->marker = framework ? framework->marker : NULL;
    runs->unshared = &program->unshared;
    /* What outlived the pilot run by seconds is a server, and is not waited for again. */
    if (!program->piloted || !(program->pilot.runs[PW_BASE].launched.leftovers ||
                               program->pilot.runs[PW_HEAD].launched.leftovers))
        runs->linger_ns =
            fmin(LINGER_NS + 2 * program->pilot.pair_ns, pw_job_timeout_ns(sink->job) / 2);
    runs->clock.speed =
        length == PW_SHORT_BY_CLOCK ? program->speed * PW_SHORT_WINDOW_NS / window_ns : 0;
    runs->clock.is_command = !framework;
    runs->clock.writes_lines = runs->marker && !*runs->marker;
    runs->preloads |= length == PW_SHORT_BY_CLOCK;
    PW_EACH(unit_ns, program->unit_ns,
            length < program->pilot.shortest ? program->units.keys.count : 0)
        runs->allowance_ns = fmax(runs->allowance_ns, MOST_TIMES_LONGER * *unit_ns);
    if (!pw_program_takes_arguments(program))
        return;
    struct pw_invocation invocation = {
        runs->arena, sink->job, .length = length, .window_ns = window_ns,
        .iteration_ns = mean_iteration_ns(runs->arena, runner, narrowed)};
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        invocation.side = *side;
        invocation.report = runner->programs.files[*side].report;
        if (narrowed)
            invocation.names = names_of(runs->arena, sink, *side);
        else if (pw_job_subset(sink->job))
            invocation.names = pw_job_subset(sink->job)->local_names;
        runs->arguments[*side] = framework->arguments(&invocation, &runs->clock);
    }
    runs->preloads |= runs->clock.keeps_aslr;
}

static int home_cpu(const struct pw_placement *placement)
{
    pw_placement_go_home(placement);
    int cpu = sched_getcpu();
    pw_placement_roam(placement);
    return cpu;
}

/*
 * A framework takes one more try where a try falls just short of its time. Windows of many lengths
 * keep a benchmark from always lying at that edge, where its sides would often be timed apart.
 */
static double window_for(const struct pw_sink *sink, const struct pw_program *program)
{
    struct pw_random random = {sink->rotation.seed + sink->rotation.pairs / 2};
    if (!sink->job->session->profiling)
        return PW_SHORT_WINDOW_NS * exp2(pw_random_unit(&random) - 0.5);
    return pw_program_takes_arguments(program) ? PROFILED_WINDOW_NS : PW_SHORT_WINDOW_NS;
}

/* A long pair of a program that keeps to one CPU can have two, if nothing else is measured. */
static bool can_exchange(const struct pw_runner *runner, const struct pw_plan *plan)
{
    const struct pw_sink *sink = runner->programs.sink;
    const struct pw_session *session = sink->job->session;
    const struct pw_pilot *pilot = &runner->program->pilot;
    bool is_long = plan->length < pilot->shortest ||
                   (!(plan->shortcuts & PW_NARROWED) && pilot->pair_ns > LONG_PAIR_NS);
    return is_long && plan->clock == PW_CLOCK_CPU && plan->concurrent && session->slots > 1 &&
           sink->slot == &session->slot && CPU_COUNT(&sink->slot->placement.home) > 1;
}

static struct pw_program_runs runs_for(struct pw_arena *arena, const struct pw_runner *runner,
                                       const struct pw_plan *plan)
{
    const struct pw_sink *sink = runner->programs.sink;
    const struct pw_session *session = sink->job->session;
    const struct pw_placement *placement = &sink->slot->placement;
    const struct pw_plan *samples = &pw_row_facts_of(pw_sink_row(sink))->plan;
    struct pw_program_runs runs = {arena, pw_sink_order(sink), .cpus = {-1, -1}};
    if (!plan->parallel && !session->observer)
        runs.cpus[PW_BASE] = runs.cpus[PW_HEAD] = home_cpu(placement);
    if (!plan->whole && runs.sides.count == PW_SIDES) {
        runs.turn_ns = plan->parallel ? PARALLEL_TURN_NS : PW_TURN_NS;
        runs.spreads = plan->spreads;
        runs.clock.mode = plan->clock;
    } else if (plan->shortcuts == (samples->shortcuts & ~(unsigned)PW_IN_TURNS) &&
               samples->clock == PW_CLOCK_CPU) {
        /* A whole control leaves out what other programs take, as the samples do. */
        runs.clock.mode = PW_CLOCK_CPU;
    }
    runs.preloads = runs.clock.mode != PW_CLOCK_REAL;
    bool exchanges = runs.turn_ns > 0 && can_exchange(runner, plan);
    for (size_t i = 0; exchanges && i < PW_SIDES; i++) {
        const struct pw_placement half = pw_placement_part(placement, i, PW_SIDES);
        runs.cpus[runs.sides.items[i]] = home_cpu(&half);
        runs.turn_ns = EXCHANGE_NS;
    }
    const struct pw_framework *followed = session->profiling ? runner->program->framework : NULL;
    for (enum pw_side side = 0; followed && side < PW_SIDES; side++)
        runs.followed[side] = pw_sink_row(sink)->local_names[side];
    runs.names_come_first = followed && followed->names_come_first;
    /* So that it writes each line as it prints it. */
    runs.preloads |= followed && followed->read;
    pw_pair_instruct(runner, &runs, plan->length, plan->shortcuts & PW_NARROWED,
                     window_for(sink, runner->program));
    return runs;
}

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

/* One pair's outcome. */
struct outcome {
    struct pw_runner *runner;
    const struct pw_plan *plan;
    const struct pw_program_runs *runs;
    struct pw_failure failure; /* of a whole process */
    bool is_control;
    bool is_as_built;
    bool ended; /* a side of some row has */
};

/* Returns whether the row came through. Turns may keep a process from running, but not one row. */
static bool judge_side(struct outcome *outcome, struct pw_job_row *row, enum pw_side side)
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
static bool suits_plan(const struct outcome *outcome, struct pw_job_row *row)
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
static bool record_command(const struct outcome *outcome, struct pw_sink *sink)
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
static double clock_power(const struct outcome *outcome, const struct pw_row_facts *facts,
                          const struct pw_metric *metric)
{
    if (outcome->runner->program->framework->has_only_timings)
        return metric->higher_is_better ? -1 : 1;
    return pw_strings_contain(&facts->times, metric->name) -
           pw_strings_contain(&facts->rates, metric->name);
}

static bool record_table(const struct outcome *outcome, struct pw_sink *sink)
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

static bool record(const struct outcome *outcome, struct pw_sink *sink)
{
    return outcome->runner->program->framework ? record_table(outcome, sink)
                                               : record_command(outcome, sink);
}

static void keep_sample(const struct outcome *outcome, struct pw_job_row **row)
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

/* A side that did not run is left out of it. */
static void keep_control(const struct outcome *outcome, struct pw_job_row **row)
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

static enum pw_status conclude(struct outcome *outcome,
                               void (*keep)(const struct outcome *outcome, struct pw_job_row **row))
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
    *pair->runs = runs_for(pair->runs->arena, pair->runner, pair->plan);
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
    if (!sink->job->records || plan->length != PW_FULL_LENGTH ||
        sink->slot != &sink->job->session->slot)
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
                          void (*keep)(const struct outcome *outcome, struct pw_job_row **row),
                          struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const bool shares = keep == keep_control && is_shared(runner, plan);
    struct pw_arena *scratch = pw_arena_new();
    struct pw_program_runs runs = runs_for(shares ? sink->arena : scratch, runner, plan);
    struct outcome outcome = {runner, plan, &runs, .is_control = keep == keep_control};
    bool slowed = false;
    outcome.is_as_built = outcome.is_control && is_to_be_recorded(runner, plan);
    enum pw_status status = outcome.is_as_built ? record_uses(runner, plan, &runs, &slowed, err)
                                                : pw_programs_run(&runner->programs, &runs, err);
    if (shares && status == PW_OK)
        share(runner, plan, &runs);
    if (slowed) {
        outcome.is_as_built = false;
        runs = runs_for(scratch, runner, plan);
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
                 ? conclude(&outcome, keep)
                 : pw_sink_blame(sink, runs.at_fault, status, runs.output, err);
    pw_arena_free(scratch);
    return status;
}

enum pw_status pw_pair_sample(struct pw_runner *runner, struct pw_error *err)
{
    const struct pw_plan plan = pw_row_facts_of(pw_sink_row(runner->programs.sink))->plan;
    return run(runner, &plan, keep_sample, err);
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
        struct outcome outcome = {runner, plan, &control->runs, .is_control = true};
        *any = true;
        sink->rows = (struct pw_job_rows){row, 1};
        sink->rotation.pairs = control->pair;
        status = conclude(&outcome, keep_control) == PW_OK ? status : PW_EBENCHMARK;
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
        return run(runner, &plan, keep_control, err);
    bool taken = false;
    pthread_mutex_lock(&runner->program->lock);
    enum pw_status status = take_shared(runner, &plan, &taken);
    if (!taken)
        status = run(runner, &plan, keep_control, err);
    pthread_mutex_unlock(&runner->program->lock);
    return status;
}

void pw_pair_keep_control(struct pw_runner *runner, const struct pw_program_runs *runs,
                          unsigned shortcuts, struct pw_job_row **row)
{
    const struct pw_plan plan = {.shortcuts = shortcuts};
    keep_control(&(struct outcome){runner, &plan, runs, .is_control = true}, row);
}
