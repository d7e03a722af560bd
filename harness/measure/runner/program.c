#include "measure/runner/program.h"

#include <math.h>

#include "measure/reach/identity.h"
#include "os/machine.h"

static const char *either_name(const struct pw_job_row *row)
{
    return row->local_names[row->local_names[PW_HEAD] ? PW_HEAD : PW_BASE];
}

/* Of the slower side. */
static double iteration_ns(const struct pw_pilot *pilot, const char *name)
{
    double most_ns = 0;
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        most_ns = fmax(most_ns, pw_reported_time_ns(&pilot->tables[side], name) /
                                    fmax(pilot->speeds[side], 1));
    return most_ns;
}

static size_t unit_of(struct pw_arena *arena, struct pw_program *program, const char *name)
{
    size_t count = program->units.keys.count;
    size_t unit = pw_index_add(
        arena, &program->units,
        pw_program_takes_arguments(program) && name ? program->framework->unit(arena, name) : "");
    if (unit == count)
        *PW_APPEND(arena, program->unit_ns, count) = 0;
    return unit;
}

/* Shares the pilot's time out among the units. A slow benchmark takes a try and one iteration. */
static void price_units(struct pw_arena *arena, struct pw_program *program)
{
    const struct pw_pilot *pilot = &program->pilot;
    double total = 0;
    PW_EACH(table, pilot->tables, PW_SIDES) {
        PW_EACH(name, table->names.keys.items, table->names.keys.count) {
            size_t unit = unit_of(arena, program, *name);
            double weight = fmax(2 * iteration_ns(pilot, *name), PW_SHORT_WINDOW_NS);
            program->unit_ns[unit] += weight;
            total += weight;
        }
    }
    PW_EACH(unit_ns, program->unit_ns, program->units.keys.count)
        *unit_ns *= pilot->pair_ns / total;
}

struct pw_coverage_request pw_runner_covering(const struct pw_runner *runner)
{
    const struct pw_framework *framework = runner->program->framework;
    const struct pw_sink *sink = runner->programs.sink;
    const struct pw_report_files *files = runner->programs.files;
    struct pw_strings words = {0};
    pw_strings_extend(sink->arena, &words, sink->job->entries[PW_HEAD]->args.items);
    pw_strings_extend(sink->arena, &words, sink->job->entries[PW_HEAD]->env.items);
    return (struct pw_coverage_request){
        .rules = framework && framework->epochs ? framework->epochs(&words) : NULL,
        .reports = {files[PW_BASE].report, files[PW_HEAD].report}};
}

void pw_program_add_rows(struct pw_program *program, const struct pw_sink *sink)
{
    program->available_bytes = pw_machine_available_bytes();
    program->first = pw_sink_row(sink);
    price_units(sink->arena, program);
    PW_EACH(each, sink->rows.items, sink->rows.count) {
        struct pw_row_facts *facts = (*each)->state = pw_arena_alloc(sink->arena, 1, sizeof *facts);
        facts->alone = program->pilot.alone;
        facts->unit = unit_of(sink->arena, program, either_name(*each));
    }
}

double pw_program_reference_ns(const struct pw_program *program, const struct pw_session *session)
{
    const struct pw_pilot *pilot = &program->pilot;
    const double short_ns =
        pilot->pair_ns / fmax((double)pilot->tables[PW_HEAD].names.keys.count, 1);
    const double times = pilot->shortest == PW_FULL_LENGTH ? 1 : fmax(program->speed, 1);
    /* Starting, and a watched run's overhead, do not grow with the length. */
    const double growing_ns = pw_program_takes_arguments(program)
                                  ? fmin(short_ns, PW_SIDES * 1.2 * PW_SHORT_WINDOW_NS)
                                  : short_ns;
    return (short_ns + (times - 1) * growing_ns) / (session->slots > 1 ? PW_SIDES : 1);
}

struct pw_plan pw_program_plan_without(const struct pw_program *program, const struct pw_sink *sink,
                                       const struct pw_job_row *row, unsigned shortcuts)
{
    const struct pw_job *job = sink->job;
    const struct pw_row_facts *known = pw_row_facts_of(row);
    const struct pw_framework *framework = program->framework;
    unsigned forgone = known->forgone | shortcuts;
    const struct pw_plan_facts facts = {
        .sides = forgone & PW_NARROWED ? program->pilot.alone : known->alone,
        .rules = &row->rules,
        .wish = pw_job_interleave(job, row->name),
        .available_bytes = program->available_bytes,
        .slots = job->session->slots,
        .shortest = program->pilot.shortest,
        .selects = pw_program_takes_arguments(program),
        .times_itself = framework != NULL,
        .one_side = !program->paired,
        .coarse_clocks = job->session->coarse_clocks,
        .prepares = job->entries[PW_HEAD]->prepare != NULL,
        .has_regions = sink->rotation.has_regions && (!framework || framework->keeps_regions),
        .observed = job->session->observer != NULL,
        .identical = row->identical,
        .indirect = !program->layout.direct,
        .late_threads = known->late_threads,
        .forgone = forgone,
        .why_not_in_turns = known->why_not_in_turns ? known->why_not_in_turns : "it is a control",
    };
    return pw_plan_choose(sink->arena, &facts);
}

static struct pw_forecast forecast_of(const struct pw_program *program, const struct pw_sink *sink,
                                      const struct pw_job_row *row)
{
    const struct pw_row_facts *facts = pw_row_facts_of(row);
    const struct pw_plan *plan = &facts->plan;
    const double base_bytes = facts->alone[PW_BASE].bytes;
    const double head_bytes = facts->alone[PW_HEAD].bytes;
    struct pw_forecast forecast = {.unit = SIZE_MAX,
                                   .pair_ns = program->pilot.pair_ns,
                                   .bytes = plan->whole ? fmax(base_bytes, head_bytes)
                                                        : base_bytes + head_bytes,
                                   .plan = pw_plan_number(plan),
                                   .concurrent = plan->concurrent};
    if (plan->shortcuts & PW_NARROWED) {
        forecast.unit = facts->unit;
        forecast.pair_ns = program->unit_ns[facts->unit];
        /* Two benchmarks of one program take turns only if each process runs nothing else. */
        if (sink->job->session->request->pairing_count)
            forecast.plan |= (unsigned)pw_hash(PW_HASH_START, &row, sizeof(struct pw_job_row *))
                             << 10U;
    }
    if (plan->length != program->pilot.shortest)
        forecast.pair_ns *= fmax(program->speed, 1);
    return forecast;
}

bool pw_program_plan(const struct pw_program *program, const struct pw_sink *sink,
                     struct pw_job_row *row)
{
    struct pw_row_facts *facts = pw_row_facts_of(row);
    unsigned before = pw_plan_number(&facts->plan);
    facts->plan = pw_program_plan_without(program, sink, row, 0);
    pw_row_set_interleave(row, facts->plan.whole);
    if (pw_plan_number(&facts->plan) == before && row->forecast.pair_ns > 0)
        return false;
    pw_row_drop_samples(row);
    row->forecast = forecast_of(program, sink, row);
    PW_EACH(control, facts->controls, facts->control_count)
        if (!facts->former && !(control->shortcuts & PW_NARROWED))
            *(facts->former = pw_arena_alloc(sink->arena, 1, sizeof *control)) = facts->controls[0];
    size_t kept = 0;
    PW_EACH(control, facts->controls, facts->control_count)
        if (!(control->shortcuts & ~facts->plan.shortcuts))
            facts->controls[kept++] = *control;
    facts->control_count = kept;
    return true;
}

bool pw_program_forgo(const struct pw_program *program, const struct pw_sink *sink,
                      struct pw_job_row *row, unsigned shortcuts, const char *reason)
{
    struct pw_row_facts *facts = pw_row_facts_of(row);
    facts->forgone |= shortcuts;
    if (shortcuts & PW_NARROWED && !row->depends_on_others) {
        const bool was_identical = row->identical;
        row->depends_on_others = true;
        row->identical = was_identical && pw_identity_is_whole(sink->job, row);
        /* Those may be of the head alone. */
        facts->control_count = row->identical == was_identical ? facts->control_count : 0;
    }
    if (shortcuts & PW_IN_TURNS && !facts->why_not_in_turns)
        facts->why_not_in_turns = reason;
    return pw_program_plan(program, sink, row);
}
