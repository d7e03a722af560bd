#include "measure/runner/reference.h"

#include <math.h>

#include "measure/runner/pair.h"
#include "util/text.h"

#define NOT_AS_ALONE "whole runs show another change than turns do"
#define OWN_CLOCK "it sets its own times, by a clock that is not the C library's"
#define OTHER_WORK                                                                                 \
    "it does other work in a short run of its own than in the program's, so counts from such a "   \
    "run would mislead"

/* Leaves the sink with those of `rows` that want what the first of them wants, if any does. */
static unsigned choose(struct pw_sink *sink, struct pw_job_rows rows, const unsigned *wants)
{
    const struct pw_job_row *first = NULL;
    unsigned want = 0;
    sink->rows.count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (wants[i] && !first) {
            first = rows.items[i];
            want = wants[i];
        }
        if (wants[i] && wants[i] == want && rows.items[i]->forecast.plan == first->forecast.plan)
            sink->rows.items[sink->rows.count++] = rows.items[i];
    }
    return want;
}

static const struct pw_control *reference_of(const struct pw_job_row *row)
{
    const struct pw_row_facts *facts = pw_row_facts_of(row);
    PW_EACH(control, facts->controls, facts->control_count)
        if (!(control->shortcuts & PW_SHORTENED))
            return control;
    return NULL;
}

/* Whether the sink's rows are all that the program has. */
static bool has_all_rows(const struct pw_runner *runner)
{
    const struct pw_job_rows *rows = &runner->programs.sink->rows;
    bool all = true;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        size_t count = 0;
        PW_EACH(row, rows->items, rows->count)
            count += (*row)->local_names[side] != NULL;
        all &= count >= runner->program->pilot.tables[side].names.keys.count;
    }
    return all;
}

/*
 * A quick clock multiplies a time and divides a rate, and the pilot run against the reference shows
 * which a metric is. The framework's own times are known. Returns whether it moves the row's time.
 */
static bool find_timings(const struct pw_runner *runner, struct pw_job_row *row)
{
    const struct pw_pilot *pilot = &runner->program->pilot;
    const struct pw_framework *framework = runner->program->framework;
    const struct pw_control *reference = reference_of(row);
    struct pw_row_facts *facts = pw_row_facts_of(row);
    struct pw_arena *arena = runner->programs.sink->arena;
    const enum pw_side side = pw_row_sides(row).items[1];
    const char *name = row->local_names[side];
    bool own_times = framework->sets_own_times && framework->sets_own_times(name);
    facts->times = facts->rates = (struct pw_strings){0};
    pw_strings_extend(arena, &facts->times,
                      own_times ? PW_WORDS("cpu_time") : PW_WORDS("time", "cpu_time"));
    const struct pw_result *quick = pw_reported_find(&pilot->tables[side], name);
    PW_EACH(series, quick ? quick->series : NULL, quick->series_count) {
        const struct pw_series *plain =
            reference ? pw_result_find(&reference->result[side], series->metric.name) : NULL;
        if (!plain || !plain->count || pilot->speeds[side] <= 1 ||
            pw_strings_contain(&facts->times, series->metric.name))
            continue;
        double power = log(series->summary.mean / plain->samples->value) / log(pilot->speeds[side]);
        if (fabs(power) > 0.5)
            pw_strings_add(arena, power > 0 ? &facts->times : &facts->rates, series->metric.name);
    }
    return pw_strings_contain(&facts->times, "time");
}

static bool lacks_reference(const struct pw_job_row *row)
{
    return pw_row_sides(row).count && !reference_of(row) &&
           pw_row_facts_of(row)->plan.shortcuts & (PW_SHORTENED | PW_NARROWED);
}

static void warn_unchecked(const struct pw_sink *sink)
{
    struct pw_session *session = sink->job->session;
    pthread_mutex_lock(&session->naming);
    pw_strings_add_once(
        sink->arena, &session->warnings,
        pw_arena_printf(sink->arena,
                        "The suite's budget is too small to check the short runs of "
                        "%s against its own, so a late or growing cost may be "
                        "missed. Raise --suite-budget.",
                        sink->job->name));
    pthread_mutex_unlock(&session->naming);
}

enum pw_status pw_reference_run(struct pw_runner *runner, struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_session *session = sink->job->session;
    const struct pw_job_rows rows = sink->rows;
    if (runner->program->lacks_time)
        warn_unchecked(sink);
    if (session->profiling || runner->program->lacks_time)
        return PW_OK;
    unsigned *wants = pw_arena_alloc(sink->arena, rows.count, sizeof *wants);
    sink->rows.items = pw_arena_alloc(sink->arena, rows.count, sizeof(struct pw_job_row *));
    enum pw_status status = PW_OK;
    for (bool wanted = true; status == PW_OK && wanted;) {
        for (size_t i = 0; i < rows.count; i++) {
            if (reference_of(rows.items[i]) && !runner->program->framework->has_only_timings &&
                !find_timings(runner, rows.items[i]) &&
                pw_row_facts_of(rows.items[i])->plan.shortcuts & PW_IN_TURNS)
                pw_program_forgo(runner->program, sink, rows.items[i], PW_IN_TURNS, OWN_CLOCK);
            wants[i] = lacks_reference(rows.items[i]);
        }
        if (!(wanted = choose(sink, rows, wants)))
            break;
        pw_progress_step(session->request->progress, "Running %s at its own length, for %zu %s",
                         sink->job->name, sink->rows.count,
                         sink->rows.count == 1 ? "benchmark" : "benchmarks");
        status =
            pw_pair_control(runner, PW_SHORTENED | (has_all_rows(runner) ? PW_NARROWED : 0), err);
    }
    sink->rows = rows;
    return status;
}

static struct pw_check_evidence evidence_of(struct pw_job_row *row)
{
    const struct pw_row_facts *facts = pw_row_facts_of(row);
    return (struct pw_check_evidence){row, facts->plan.shortcuts, facts->controls,
                                      facts->control_count, facts->former};
}

/* Counts are taken from short runs of one benchmark. */
static void refuse_counts(struct pw_arena *arena, struct pw_job_row *row)
{
    PW_EACH(result, row->result, PW_SIDES)
        PW_EACH(series, result->series, result->series_count)
            if (pw_row_counted_apart(row, series) &&
                !pw_text_equal(series->metric.source, PW_CODE_SOURCE))
                pw_result_unavailable(arena, result, &series->metric, OTHER_WORK);
}

/* Takes the row's next step, or returns the shortcuts that a control must first be without. */
static unsigned advance(const struct pw_runner *runner, struct pw_job_row *row, bool affords_whole)
{
    const struct pw_sink *sink = runner->programs.sink;
    if (pw_sink_has_machine(sink))
        row->forecast.concurrent = pw_row_facts_of(row)->plan.concurrent;
    if (!row->unchecked || !(pw_sink_has_machine(sink) || row->forecast.concurrent))
        return 0;
    const struct pw_check_evidence evidence = evidence_of(row);
    const struct pw_check_step step = pw_check_next(&evidence);
    if (step.action == PW_RUN_CONTROL && (affords_whole || step.shortcuts != PW_IN_TURNS))
        return step.shortcuts;
    if (step.action != PW_FORGO) {
        pw_check_let_stand(&evidence);
        return 0;
    }
    if (step.gross)
        refuse_counts(sink->arena, row);
    pw_program_forgo(runner->program, sink, row, step.shortcuts, NOT_AS_ALONE);
    return 0;
}

/* For the sink's rows. The other rows must still get their pairs. */
static bool affords_control(const struct pw_runner *runner, unsigned without)
{
    const struct pw_sink *sink = runner->programs.sink;
    const struct pw_program *program = runner->program;
    const double rows =
        (double)(without & PW_NARROWED ? program->pilot.tables[PW_HEAD].names.keys.count
                                       : sink->rows.count);
    const double cost_ns =
        without & PW_SHORTENED
            ? PW_SIDES * rows * pw_program_reference_ns(program, sink->job->session)
            : program->pilot.pair_ns;
    return !(program->lacks_time && without & PW_SHORTENED) &&
           2 * cost_ns < pw_session_left_ns(sink->job->session);
}

/*
 * A control of the whole program would hold up every slot, so its rows wait until the machine is
 * theirs, and the sides can have a core each. Returns whether the sink's rows are to wait.
 */
static bool put_off(const struct pw_sink *sink, unsigned without)
{
    const bool waits = without & PW_NARROWED && !pw_sink_has_machine(sink);
    PW_EACH(row, sink->rows.items, waits ? sink->rows.count : 0)
        (*row)->forecast.concurrent = false;
    return waits;
}

enum pw_status pw_reference_check(struct pw_runner *runner, struct pw_budget budget,
                                  struct pw_error *err)
{
    struct pw_sink *sink = runner->programs.sink;
    const struct pw_job_rows rows = sink->rows;
    struct pw_arena *scratch = pw_arena_new();
    unsigned *wants = pw_arena_alloc(scratch, rows.count, sizeof *wants);
    sink->rows.items = pw_arena_alloc(scratch, rows.count, sizeof(struct pw_job_row *));
    enum pw_status status = PW_OK;
    for (unsigned without = 1; status == PW_OK && without;) {
        /* A command's controls are as long as its pairs, and so keep to a budget that was given. */
        budget.left_ns -= rows.items[0]->forecast.pair_ns;
        bool affords_whole = !budget.capped || runner->program->framework || budget.left_ns >= 0;
        for (size_t i = 0; i < rows.count; i++)
            wants[i] = advance(runner, rows.items[i], affords_whole);
        without = choose(sink, rows, wants);
        if (without && !affords_control(runner, without)) {
            PW_EACH(row, sink->rows.items, sink->rows.count) {
                const struct pw_check_evidence evidence = evidence_of(*row);
                pw_check_let_stand(&evidence);
            }
            if (without != PW_IN_TURNS)
                warn_unchecked(sink);
            continue;
        }
        if (without && !put_off(sink, without))
            status = pw_pair_control(runner, without, err);
    }
    sink->rows = rows;
    pw_arena_free(scratch);
    return status;
}
