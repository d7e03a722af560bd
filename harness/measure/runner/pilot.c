#include "measure/runner/pilot.h"

#include <math.h>
#include <string.h>

#include "measure/exec/program_files.h"
#include "measure/exec/watched.h"
#include "measure/footprint/own_code.h"
#include "measure/footprint/review.h"
#include "measure/reach/identity.h"
#include "measure/reach/subset.h"
#include "measure/runner/pair.h"
#include "measure/runner/pair_setup.h"
#include "os/clock.h"
#include "os/files.h"
#include "util/text.h"

/* Where only the names are wanted. */
#define LISTING_WINDOW_NS 1e6
/* Below this, shortening saves too little for what its check costs. */
#define LEAST_GAIN 3
/* Its figures are then so far from the true ones that noise cannot hide which the clock moves. */
#define LEAST_SPEED 16
/* What finding the rows that need another plan may cost, in pilot runs of the whole, and at least.
 */
#define MOST_SPLITTING 6
#define SPLITTING_NS 3e9
/* A reference pair may find one core busy, and must leave time for the samples. */
#define REFERENCE_ROOM 3
/* Two short runs of the same code seldom differ by more. */
#define MOST_PILOT_RATIO 2

/* One side's run. */
struct attempt {
    struct pw_runner *runner;
    enum pw_side side;
    enum pw_length length;
    bool narrowed;
    struct pw_program_runs runs; /* in the sink's arena */
};

static double window_for(const struct attempt *attempt)
{
    const struct pw_program *program = attempt->runner->program;
    const struct pw_session *session = attempt->runner->programs.sink->job->session;
    double window_ns =
        (session->listing || session->profiling) && pw_program_takes_arguments(program)
            ? LISTING_WINDOW_NS
            : PW_SHORT_WINDOW_NS;
    return attempt->length == PW_SHORT_BY_CLOCK
               ? fmin(window_ns, program->speed * PW_SHORT_WINDOW_NS / LEAST_SPEED)
               : window_ns;
}

static enum pw_status run_alone(void *context, bool watched, struct pw_error *err)
{
    struct attempt *attempt = context;
    struct pw_programs *programs = &attempt->runner->programs;
    const enum pw_side side = attempt->side;
    const char *output = attempt->runs.output;
    if (!pw_sink_active(programs->sink, side))
        return PW_EBENCHMARK;
    attempt->runs = (struct pw_program_runs){programs->sink->arena,
                                             {{side, side}, 1},
                                             .cpus = {-1, -1},
                                             .pilot = true,
                                             .turn_ns = watched ? PW_TURN_NS : 0,
                                             .preloads = watched};
    pw_pair_instruct(attempt->runner, &attempt->runs, attempt->length, attempt->narrowed,
                     window_for(attempt));
    enum pw_status status = pw_programs_run(programs, &attempt->runs, err);
    pw_programs_close(programs);
    /* A failure that is not repeated is still the one to show. */
    if (status == PW_OK && output)
        attempt->runs.output = output;
    return status;
}

static bool is_watched(const struct pw_runner *runner)
{
    const struct pw_session *session = runner->programs.sink->job->session;
    return !session->profiling && (!session->listing || !runner->program->framework);
}

static enum pw_status observe(struct attempt *attempt, struct pw_solo_run *out,
                              struct pw_error *err)
{
    struct pw_programs *programs = &attempt->runner->programs;
    const struct pw_job *job = programs->sink->job;
    *out = (struct pw_solo_run){0};
    attempt->runs.output = NULL;
    /* This starts other programs, which are no part of the footprint. */
    enum pw_status status = pw_instrumentation_open(&programs->tools, attempt->side, err);
    if (status != PW_OK)
        return status;
    status = is_watched(attempt->runner)
                 ? pw_watched_run(programs->sink->arena, &out->footprint, job,
                                  pw_runner_covering(attempt->runner), run_alone, attempt, err)
                 : run_alone(attempt, false, err);
    const struct pw_program_run *run = &attempt->runs.of[attempt->side];
    const uint64_t *field = run->launched.tally.field;
    pw_programs_add_streams(programs->sink->arena, &out->footprint, programs, attempt->side);
    out->cpu_ns = (double)field[PW_TALLY_CPU_NS];
    out->bytes = run->launched.peak_bytes * fmax((double)run->processes, 1);
    out->lingers = run->launched.lingered_ns > 0.02 * (double)field[PW_TALLY_ELAPSED_NS];
    out->threaded = run->threaded;
    out->helpers = field[PW_TALLY_PARALLEL] != 0;
    /* A parent and its child are both ready for a moment, whenever one starts or ends. */
    out->parallel =
        out->helpers && (attempt->runs.turn_ns == 0 || run->threaded || run->crowding > 0.03 ||
                         out->cpu_ns > 1.03 * (double)field[PW_TALLY_ELAPSED_NS]);
    out->clock_was_read = run->clock.timekeeper != 0;
    out->known_waits = run->clock.known_waits;
    out->clock_was_polled = run->clock.was_polled;
    return status;
}

/* The next best after a quick clock. */
static enum pw_length without_clock(const struct pw_program *program)
{
    return pw_program_takes_arguments(program) ? PW_SHORT_BY_FLAGS : PW_FULL_LENGTH;
}

static enum pw_length shortest_for(const struct pw_runner *runner, enum pw_side side)
{
    const struct pw_program *program = runner->program;
    struct pw_error ignored;
    if (program->speed == 0)
        return PW_FULL_LENGTH;
    return pw_program_files_check_dynamic(runner->programs.sink->job, side, &ignored) == PW_OK
               ? PW_SHORT_BY_CLOCK
               : without_clock(program);
}

static enum pw_status check_side(struct pw_runner *runner, enum pw_side side, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    struct pw_strings argv = {0};
    enum pw_status status = pw_job_words(sink->arena, &argv, sink->job, side, err);
    if (status == PW_OK)
        status = pw_programs_check(&runner->programs, side, err);
    if (status == PW_OK && strchr(argv.items[0], '/') && !pw_job_shell(sink->job, side))
        runner->program->files[side] =
            pw_path_join(sink->arena, pw_job_site(sink->job, side)->folder, argv.items[0]);
    return pw_sink_blame(sink, side, status, NULL, err);
}

/* What it can be shortened by, going by a run that was. A framework is profiled by the true clock.
 */
static enum pw_length allowed_by(const struct attempt *attempt, enum pw_length tried)
{
    const struct pw_program *program = attempt->runner->program;
    const struct pw_shared_clock *clock = &attempt->runs.of[attempt->side].clock;
    bool profiling = attempt->runner->programs.sink->job->session->profiling;
    if (program->speed < LEAST_GAIN || (tried < PW_SHORT_BY_CLOCK && attempt->length != tried))
        return PW_FULL_LENGTH;
    return attempt->length == PW_SHORT_BY_CLOCK && clock->timekeeper && !clock->connected &&
                   !(profiling && pw_program_takes_arguments(program))
               ? PW_SHORT_BY_CLOCK
               : without_clock(program);
}

static enum pw_status pilot_side(struct pw_runner *runner, enum pw_side side, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    struct pw_program *program = runner->program;
    struct pw_pilot *pilot = &program->pilot;
    const enum pw_length tried = shortest_for(runner, side);
    struct attempt attempt = {runner, side, .length = tried};
    struct pw_failure pending = {0};
    for (enum pw_fault fault = PW_FAULT_UNKNOWN; fault != PW_FAULT_NONE;) {
        uint64_t start_ns = pw_clock_now_ns();
        enum pw_status status = observe(&attempt, &pilot->alone[side], err);
        if (status != PW_OK && (status != PW_EBENCHMARK || !pw_sink_active(sink, side)))
            return pw_sink_blame(sink, side, status, attempt.runs.output, err);
        struct pw_failure failure = {status == PW_OK ? NULL
                                                     : pw_arena_copy(sink->arena, err->message),
                                     attempt.runs.output, PW_FAILED};
        fault = pw_failure_judge(&pending, &failure, attempt.length != PW_FULL_LENGTH);
        if (fault == PW_FAULT_OWN)
            return pw_sink_end_side(sink, side, PW_FAILED, failure.reason, failure.output);
        attempt.length = fault == PW_FAULT_ALTERATION ? PW_FULL_LENGTH : attempt.length;
        pilot->pair_ns += fault == PW_FAULT_NONE ? pw_clock_since_ns(start_ns) : 0;
    }
    const struct pw_program_run *run = &attempt.runs.of[side];
    const enum pw_length allowed = allowed_by(&attempt, tried);
    pilot->shortest = allowed < pilot->shortest ? allowed : pilot->shortest;
    pilot->tables[side] = run->table;
    if (pw_job_subset(sink->job))
        pw_subset_confirm(pw_job_subset(sink->job), sink->job, side, &pilot->alone[side].footprint,
                          pw_runner_covering(runner).rules);
    pilot->speeds[side] = run->clock.timekeeper && !run->clock.connected ? run->clock.speed : 0;
    pilot->runs[side] = *run;
    pilot->outputs[side] = attempt.runs.output;
    pilot->markers[side] =
        pw_markers_names(sink->arena, attempt.runs.marker, runner->programs.files[side].report);
    PW_EACH(result, run->table.results, run->table.names.keys.count)
        PW_EACH(series, result->series, result->series_count)
            pw_sink_announce(sink, series->metric.name);
    return PW_OK;
}

enum pw_status pw_pilot_run(struct pw_runner *runner, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    struct pw_program *program = runner->program;
    const struct pw_side_list sides = pw_sink_order(sink);
    enum pw_status status = PW_OK;
    program->pilot.shortest = PW_SHORT_BY_CLOCK;
    for (size_t i = 0; i < sides.count && (status == PW_OK || status == PW_EBENCHMARK); i++)
        status = check_side(runner, sides.items[i], err);
    program->layout = runner->programs.layout = pw_binary_layout_as_built(sink, program->files);
    for (size_t i = 0; i < sides.count && (status == PW_OK || status == PW_EBENCHMARK); i++)
        if (pw_sink_active(sink, sides.items[i]))
            status = pilot_side(runner, sides.items[i], err);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_strings *names = &program->pilot.markers[side].keys;
        PW_EACH(name, names->items, names->count)
            if (pw_index_find(&program->pilot.markers[!side], *name) == PW_INDEX_NONE)
                pw_index_add(sink->arena, &program->unshared, *name);
    }
    const struct pw_program_run *runs = program->pilot.runs;
    for (enum pw_side side = 0; pw_sink_sides(sink).count == PW_SIDES && side < PW_SIDES; side++)
        if (runs[side].launched.leftovers == PW_WORK_LEFT &&
            runs[!side].launched.leftovers == PW_NO_LEFTOVERS)
            pw_sink_end_side(sink, side, PW_FAILED, PW_LEFT_RUNNING, NULL);
    program->piloted = true;
    program->paired = pw_sink_sides(sink).count == PW_SIDES;
    return status == PW_OK && pw_sink_sides(sink).count < sides.count ? PW_EBENCHMARK : status;
}

enum pw_status pw_pilot_repeat(struct pw_runner *runner, enum pw_side side, double speed,
                               struct pw_program_run *out, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    struct pw_program_runs runs = {sink->arena, {{side, side}, 1}, .cpus = {-1, -1}, .pilot = true};
    pw_pair_instruct(runner, &runs, speed > 1 ? PW_SHORT_BY_CLOCK : PW_FULL_LENGTH, false,
                     runner->program->speed * PW_SHORT_WINDOW_NS / speed);
    runs.allowance_ns = runner->program->speed / speed * runner->program->pilot.pair_ns;
    enum pw_status status = pw_programs_run(&runner->programs, &runs, err);
    *out = runs.of[side];
    return pw_sink_blame(sink, side, status, runs.output, err);
}

/* Whether a row that did none of what these runs did could have a better plan. */
static bool is_hindered(const struct pw_runner *runner, struct pw_job_row *row)
{
    struct pw_row_facts *facts = pw_row_facts_of(row);
    const struct pw_solo_run *seen = facts->alone;
    struct pw_solo_run harmless[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        harmless[side] = (struct pw_solo_run){.footprint.unknown = seen[side].footprint.unknown,
                                              .clock_was_read = seen[side].clock_was_read};
    const struct pw_plan plan =
        pw_program_plan_without(runner->program, runner->programs.sink, row, 0);
    facts->alone = harmless;
    const struct pw_plan best =
        pw_program_plan_without(runner->program, runner->programs.sink, row, 0);
    facts->alone = seen;
    /* One threaded benchmark among many is too small a part of the whole to count as help. */
    return pw_plan_number(&plan) != pw_plan_number(&best) || seen[PW_BASE].threaded ||
           seen[PW_HEAD].threaded;
}

/* Gives the rows the facts of a pilot run of their own. If that fails, they keep what they have. */
static enum pw_status pilot_rows(struct pw_runner *runner, struct pw_job_rows rows,
                                 struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_job_rows all = sink->rows;
    struct pw_solo_run *alone = pw_arena_alloc(sink->arena, PW_SIDES, sizeof *alone);
    enum pw_status status = PW_OK;
    sink->rows = rows;
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++) {
        struct attempt attempt = {runner, side, runner->program->pilot.shortest, .narrowed = true};
        alone[side].clock_was_read = runner->program->pilot.alone[side].clock_was_read;
        if (pw_sink_active(sink, side))
            status = observe(&attempt, &alone[side], err);
    }
    sink->rows = all;
    PW_EACH(row, rows.items, status == PW_OK ? rows.count : 0)
        pw_row_facts_of(*row)->alone = alone;
    return status == PW_EBENCHMARK ? PW_OK : status;
}

static size_t unit_at(struct pw_job_rows rows, size_t number)
{
    return pw_row_facts_of(rows.items[number])->unit;
}

/* The start of the unit that lies nearest the middle, or 0 if they are all one. */
static size_t middle_of(struct pw_job_rows rows)
{
    size_t best = 0;
    for (size_t i = 1; i < rows.count; i++)
        if (unit_at(rows, i) != unit_at(rows, i - 1) && (!best || 2 * i <= rows.count))
            best = i;
    return best;
}

/* Halves the parts that are hindered, a level at a time, for as long as that may take. */
static enum pw_status split(struct pw_runner *runner, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_program *program = runner->program;
    const uint64_t start_ns = pw_clock_now_ns();
    struct pw_job_rows *parts = NULL;
    size_t count = 0;
    enum pw_status status = PW_OK;
    *PW_APPEND(sink->arena, parts, count) = sink->rows;
    for (size_t i = 0; status == PW_OK && i < count &&
                       pw_clock_since_ns(start_ns) <
                           fmin(fmax(MOST_SPLITTING * program->pilot.pair_ns, SPLITTING_NS),
                                pw_session_left_ns(sink->job->session) / 8);
         i++) {
        const struct pw_job_rows rows = parts[i];
        size_t middle = middle_of(rows);
        if (!is_hindered(runner, rows.items[0]))
            continue;
        if (i > 0 || (!middle && program->units.keys.count > 1))
            status = pilot_rows(runner, rows, err);
        if (!middle || !is_hindered(runner, rows.items[0]))
            continue;
        *PW_APPEND(sink->arena, parts, count) = (struct pw_job_rows){rows.items, middle};
        *PW_APPEND(sink->arena, parts, count) =
            (struct pw_job_rows){rows.items + middle, rows.count - middle};
    }
    return status;
}

/* The rows of the sink that are being measured, and that are identical or that are not. */
static struct pw_job_rows rows_that(const struct pw_sink *sink, bool identical)
{
    struct pw_job_rows rows = {0};
    PW_EACH(row, sink->rows.items, sink->rows.count)
        if ((*row)->identical == identical && !(*row)->carried)
            *PW_APPEND(sink->arena, rows.items, rows.count) = *row;
    return rows;
}

static bool is_full_length(const struct pw_pilot *pilot, enum pw_side side)
{
    return pilot->shortest == PW_FULL_LENGTH && pilot->speeds[side] == 0;
}

/* Changed code that ran before it may have left it something in a way that cannot be seen. */
static bool seems_affected(const struct pw_runner *runner, const struct pw_job_row *row)
{
    const struct pw_reported *tables = runner->program->pilot.tables;
    double base_ns = pw_reported_time_ns(&tables[PW_BASE], row->local_names[PW_BASE]);
    double head_ns = pw_reported_time_ns(&tables[PW_HEAD], row->local_names[PW_HEAD]);
    return fmax(base_ns, head_ns) > MOST_PILOT_RATIO * fmin(base_ns, head_ns) &&
           !pw_identity_is_whole(runner->programs.sink->job, row);
}

/* Returns whether a record stands in for any row. */
static bool judge_identity(struct pw_runner *runner)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_pilot *pilot = &runner->program->pilot;
    bool recalled = false;
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_identity_note(sink, side, &pilot->alone[side].footprint,
                         pw_runner_covering(runner).rules, is_full_length(pilot, side));
    PW_EACH(row, sink->rows.items, sink->rows.count) {
        pw_identity_judge(sink->job, *row);
        (*row)->identical = (*row)->identical && !seems_affected(runner, *row);
        /* A command must go on, to see whether it prints timings. */
        recalled |= runner->program->framework && pw_identity_recall(sink->job, *row, true);
    }
    return recalled;
}

/*
 * A short run may end before a function is called or a file is opened. If all that the head uses in
 * a full run is the same in the base, then the base would do the same. That run is then the
 * reference.
 */
static enum pw_status confirm_identity(struct pw_runner *runner, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_program *program = runner->program;
    if (is_full_length(&program->pilot, PW_HEAD))
        return PW_OK;
    pw_progress_step(sink->job->session->request->progress,
                     "Running %s at its own length, to see all that it uses", sink->job->name);
    struct attempt attempt = {runner, PW_HEAD, PW_FULL_LENGTH,
                              .narrowed = sink->rows.count <
                                          program->pilot.tables[PW_HEAD].names.keys.count};
    struct pw_solo_run full;
    enum pw_status status = observe(&attempt, &full, err);
    if (status != PW_OK && (status != PW_EBENCHMARK || !attempt.narrowed))
        return pw_sink_blame(sink, PW_HEAD, status, attempt.runs.output, err);
    if (status != PW_OK)
        full.footprint.unknown = "it failed";
    if (status == PW_OK && pw_own_code_check(sink, PW_HEAD, &full.footprint, err) != PW_OK)
        return pw_sink_fail_both(sink, err->message);
    pw_identity_note(sink, PW_HEAD, &full.footprint, pw_runner_covering(runner).rules, true);
    PW_EACH(row, sink->rows.items, sink->rows.count) {
        pw_identity_judge(sink->job, *row);
        pw_program_plan(program, sink, *row);
        const struct pw_result *result =
            pw_reported_find(&attempt.runs.of[PW_HEAD].table, (*row)->local_names[PW_HEAD]);
        if ((*row)->identical && result && result->state == PW_MEASURED)
            pw_pair_keep_control(runner, &attempt.runs, attempt.narrowed ? PW_NARROWED : 0, row);
    }
    return PW_OK;
}

/* Has a step done for those rows, if there are any. */
static enum pw_status for_rows(struct pw_runner *runner, struct pw_job_rows rows,
                               enum pw_status (*step)(struct pw_runner *runner,
                                                      struct pw_error *err),
                               struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_job_rows all = sink->rows;
    sink->rows = rows;
    enum pw_status status = rows.count ? step(runner, err) : PW_OK;
    sink->rows = all;
    return status;
}

/*
 * With no run of the author's length, nothing is known to be identical, nor which of a framework's
 * own metrics a quick clock moves.
 */
static void fit_suite_budget(struct pw_runner *runner)
{
    const struct pw_sink *sink = runner->programs.sink;
    struct pw_program *program = runner->program;
    const struct pw_session *session = sink->job->session;
    double needed_ns = 0;
    PW_EACH(row, sink->rows.items, sink->rows.count)
        needed_ns += (*row)->carried ? 0 : pw_program_reference_ns(program, session);
    program->lacks_time = program->pilot.shortest != PW_FULL_LENGTH &&
                          REFERENCE_ROOM * needed_ns > pw_session_left_ns(session);
    PW_EACH(row, sink->rows.items, program->lacks_time ? sink->rows.count : 0)
        (*row)->identical &= (*row)->carried != NULL;
    if (program->lacks_time && pw_program_takes_arguments(program))
        program->pilot.shortest = PW_SHORT_BY_FLAGS;
}

enum pw_status pw_pilot_plan(struct pw_runner *runner, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    struct pw_program *program = runner->program;
    const struct pw_framework *framework = program->framework;
    const struct pw_solo_run *alone = program->pilot.alone;
    pw_program_add_rows(program, sink);
    enum pw_status status = pw_footprint_review(
        sink, (const struct pw_footprint *[]){&alone[PW_BASE].footprint, &alone[PW_HEAD].footprint},
        err);
    const bool recalled = status == PW_OK && judge_identity(runner);
    fit_suite_budget(runner);
    if (status == PW_OK)
        status = for_rows(runner, rows_that(sink, true), confirm_identity, err);
    if (status == PW_OK && pw_program_takes_arguments(program) && program->paired &&
        is_watched(runner))
        status = for_rows(runner, rows_that(sink, false), split, err);
    if (status == PW_OK)
        program->layout = runner->programs.layout =
            pw_binary_layout_plan(sink, program->files, !sink->job->entries[PW_HEAD]->exe);
    const char *foreign = program->foreign_clock;
    PW_EACH(table, program->pilot.tables, framework && framework->foreign_clock ? PW_SIDES : 0)
        if (!foreign && table->format)
            foreign = framework->foreign_clock(sink->arena, table->format);
    PW_EACH(row, sink->rows.items, sink->rows.count)
        pw_program_forgo(program, sink, *row, foreign ? PW_IN_TURNS : 0, foreign);
    return status == PW_OK && recalled ? PW_EBENCHMARK : status;
}
