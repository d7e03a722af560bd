/*
 * program.h - what is known of an unmodified program, and of each benchmark that it yields.
 *
 * The pilot fills this in, and each plan follows from it. After the pilot only a row's own part
 * changes, and what is locked, so stretches that have different rows can run at once.
 */
#ifndef PW_MEASURE_RUNNER_PROGRAM_H
#define PW_MEASURE_RUNNER_PROGRAM_H

#include "measure/counting/scripted_count.h"
#include "measure/exec/hooks.h"
#include "measure/exec/program_runs.h"
#include "measure/job/failure.h"
#include "measure/plan/check.h"
#include "measure/runner/framework.h"
#include "util/running_stats.h"

/* Processes differ, so many short ones beat a few long ones. */
#define PW_SHORT_WINDOW_NS 12e6

/* What one run of each side showed. */
struct pw_pilot {
    struct pw_solo_run alone[PW_SIDES];
    struct pw_program_run runs[PW_SIDES];
    struct pw_reported tables[PW_SIDES];
    double speeds[PW_SIDES]; /* of their clocks */
    enum pw_length shortest;
    double pair_ns;
    struct pw_index markers[PW_SIDES];
    const char *outputs[PW_SIDES]; /* the last that each printed */
};

/* A control that ran all the program's benchmarks, and so serves any that has its plan. */
struct pw_shared_control {
    unsigned plan;
    size_t pair; /* which gave it its layout */
    struct pw_program_runs runs;
};

/* Zeroed, it is a command that is timed from outside. */
struct pw_program {
    const struct pw_framework *framework;
    double speed;              /* of the quick clock that shortens it; 0 if none can */
    const char *foreign_clock; /* why its times cannot be had in turns, or NULL */
    const char *files[PW_SIDES];
    struct pw_binary_layout layout;
    struct pw_pilot pilot; /* of all that it runs */
    bool piloted;
    bool paired;     /* both sides came through that */
    bool lacks_time; /* in the suite's budget, for runs of its own length */
    double available_bytes;
    struct pw_index unshared; /* the names at markers that only one side has */
    struct pw_index units;
    double *unit_ns;                /* for each of those, what a short pair should take */
    const struct pw_job_row *first; /* which gets the regions of the whole */

    pthread_mutex_t lock; /* for the rest, and held while one is run */
    struct pw_shared_control *controls;
    size_t control_count;
};

/* Of a threaded command's pairs in turns. */
struct pw_load_facts {
    size_t pairs;
    size_t unequal_pairs; /* in which load met different numbers of threads */
    bool base_has_more_threads;
    /* In those that met load, as logarithms: the change of time, and CPU time's beyond that. */
    struct pw_running_stats time_changes, gaps;
};

/* A row's `state`. */
struct pw_row_facts {
    const struct pw_solo_run *alone; /* both sides, in the narrowest pilot run that had it */
    size_t unit;
    bool late_threads;
    unsigned forgone;
    const char *why_not_in_turns;
    double elapsed_ns[PW_SIDES]; /* in all its pairs in turns */
    double idle_ns[PW_SIDES];
    struct pw_load_facts load;
    struct pw_failure pending[PW_SIDES];
    /* The metrics that a quick clock multiplies, and those that it divides. */
    struct pw_strings times, rates;

    struct pw_plan plan;
    struct pw_control *controls;
    size_t control_count;
    size_t shared_controls;                  /* of the program's, that it has had or passed over */
    struct pw_control *former;               /* see pw_check_evidence */
    struct pw_script_level levels[PW_SIDES]; /* for counting */
};

/* A sink's `opened`. */
struct pw_runner {
    struct pw_program *program;
    struct pw_programs programs;
    struct pw_hooks hooks;
};

static inline struct pw_row_facts *pw_row_facts_of(const struct pw_job_row *row)
{
    return row->state;
}

/* Whether a process can be told which benchmarks to run, and for how long. */
static inline bool pw_program_takes_arguments(const struct pw_program *program)
{
    return program->framework && program->framework->arguments;
}

/* What a run of the runner's is covered by. */
struct pw_coverage_request pw_runner_covering(const struct pw_runner *runner);

/* Gives each of the sink's rows its facts, from the pilot run of the whole. */
void pw_program_add_rows(struct pw_program *program, const struct pw_sink *sink);

/* What each benchmark adds to a pair of the author's length, going by the pilot run. */
double pw_program_reference_ns(const struct pw_program *program, const struct pw_session *session);

/* The plan that the row would have without these shortcuts. */
struct pw_plan pw_program_plan_without(const struct pw_program *program, const struct pw_sink *sink,
                                       const struct pw_job_row *row, unsigned shortcuts);

/*
 * Brings the row's plan up to date with its facts. If its processes will now run in another way,
 * its samples are dropped, and this returns true. Nothing else changes a plan.
 */
bool pw_program_plan(const struct pw_program *program, const struct pw_sink *sink,
                     struct pw_job_row *row);

/* The same, once the row is to do without these shortcuts. The reason is kept for turns. */
bool pw_program_forgo(const struct pw_program *program, const struct pw_sink *sink,
                      struct pw_job_row *row, unsigned shortcuts, const char *reason);

#endif
