#include "measure/runner/runner.h"

#include "measure/runner/pair.h"
#include "measure/runner/pilot.h"
#include "measure/runner/reference.h"
#include "os/files.h"

bool pw_runner_recognises(const char *program, const char *const *marks)
{
    /* A program that only has markers has neither of these, whichever library it links. */
    return program && pw_file_is_program_with(program, marks) &&
           !pw_file_is_program_with(program, PW_WORDS(PW_WIRE_VARIABLE, "pw_main"));
}

/* All but its set-up. */
static struct pw_runner *open_programs(struct pw_program *program, struct pw_sink *sink)
{
    struct pw_runner *runner = sink->opened = pw_arena_alloc(sink->arena, 1, sizeof *runner);
    runner->program = program;
    pw_programs_open(&runner->programs, sink,
                     !program->framework                   ? PW_REPORTS_NOTHING
                     : pw_program_takes_arguments(program) ? PW_REPORTS_AS_TOLD
                                                           : PW_REPORTS_AS_CONFIGURED);
    runner->programs.layout = program->layout;
    runner->programs.read = program->framework ? program->framework->read : NULL;
    runner->programs.find_figures = program->framework ? program->framework->find_figures : NULL;
    runner->programs.context = program;
    return runner;
}

enum pw_status pw_runner_open(void *state, struct pw_sink *sink, struct pw_error *err)
{
    struct pw_runner *runner = open_programs(sink->job->program ? sink->job->program : state, sink);
    return pw_hooks_set_up(&runner->hooks, sink, err);
}

enum pw_status pw_runner_close(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)state;
    struct pw_runner *runner = sink->opened;
    pw_instrumentation_close(&runner->programs.tools);
    pw_programs_close(&runner->programs);
    return pw_hooks_clean_up(&runner->hooks, err);
}

static enum pw_status pilot_and_learn(struct pw_runner *runner, struct pw_error *err)
{
    const struct pw_framework *framework = runner->program->framework;
    enum pw_status status = pw_pilot_run(runner, err);
    return (status == PW_OK || status == PW_EBENCHMARK) && framework->learn
               ? framework->learn(runner, err)
               : status;
}

enum pw_status pw_runner_learn(struct pw_program *program, struct pw_sink *sink,
                               struct pw_error *err)
{
    struct pw_error ignored;
    enum pw_status status = pilot_and_learn(open_programs(program, sink), err);
    pw_runner_close(program, sink, &ignored);
    return status;
}

/* When one side fails, the other goes on alone. */
enum pw_status pw_runner_list(const struct pw_framework *framework, struct pw_sink *sink,
                              enum pw_side side, struct pw_strings *names, void **program,
                              struct pw_error *err)
{
    struct pw_program *found = *program;
    if (!found) {
        found = *program = pw_arena_alloc(sink->arena, 1, sizeof *found);
        found->framework = framework;
        found->speed =
            framework->own_window_ns ? framework->own_window_ns(sink->job) / PW_SHORT_WINDOW_NS : 0;
    }
    if (!found->piloted)
        pw_progress_step(sink->job->session->request->progress,
                         "Running %s, to see what it reports", sink->job->name);
    enum pw_status status = PW_EBENCHMARK;
    while (status == PW_EBENCHMARK && !found->piloted && pw_sink_sides(sink).count) {
        struct pw_error ignored; /* the sink has a side's failure */
        status = pw_runner_open(found, sink, err);
        if (status == PW_OK)
            status = pilot_and_learn(sink->opened, err);
        pw_runner_close(found, sink, &ignored);
    }
    if (pw_sink_active(sink, side))
        *names = found->pilot.tables[side].names.keys;
    return status == PW_EBENCHMARK ? PW_OK : status;
}

double pw_runner_reference_ns(const struct pw_job *job)
{
    return job->program ? pw_program_reference_ns(job->program, job->session) : 0;
}

enum pw_status pw_runner_pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                               struct pw_error *err)
{
    (void)state, (void)budget;
    struct pw_runner *runner = sink->opened;
    enum pw_status status = runner->program->piloted ? PW_OK : pw_pilot_run(runner, err);
    if (status == PW_OK && !runner->program->first)
        status = pw_pilot_plan(runner, err);
    return status == PW_OK ? pw_reference_run(runner, err) : status;
}

enum pw_status pw_runner_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                              struct pw_error *err)
{
    (void)state, (void)budget;
    return pw_pair_sample(sink->opened, err);
}

enum pw_status pw_runner_check(void *state, struct pw_sink *sink, struct pw_budget budget,
                               struct pw_error *err)
{
    (void)state;
    return pw_reference_check(sink->opened, budget, err);
}
