#include "measure/runner/pair_setup.h"

#include <math.h>
#include <sched.h>

#include "measure/reach/subset.h"
#include "util/running_stats.h"

/* Waking and stopping several threads costs more, and so does moving two sides. */
#define PARALLEL_TURN_NS 1.5e6
#define EXCHANGE_NS 2e6
/* Exchanging cores made pairs of 1 s more precise, and pairs of 0.3 s far less so. */
#define LONG_PAIR_NS 4e9
/* So that starting the process is a small part of a profile. */
#define PROFILED_WINDOW_NS 140e6
/* A framework's own run of a slow benchmark has a hundred or so iterations for each of ours. */
#define MOST_TIMES_LONGER 200
#define LINGER_NS 3e9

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
           pw_sink_has_machine(sink) && CPU_COUNT(&sink->slot->placement.home) > 1;
}

struct pw_program_runs pw_pair_runs(struct pw_arena *arena, const struct pw_runner *runner,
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
