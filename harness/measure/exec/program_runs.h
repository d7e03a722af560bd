/* program_runs.h - one run of each of a job's programs: whole, watched, or in turns. */
#ifndef PW_MEASURE_EXEC_PROGRAM_RUNS_H
#define PW_MEASURE_EXEC_PROGRAM_RUNS_H

#include "measure/exec/binary_layout.h"
#include "measure/exec/followed.h"
#include "measure/exec/instrumentation.h"
#include "measure/exec/launcher.h"
#include "measure/exec/reported.h"
#include "measure/footprint/footprint.h"
#include "measure/slicing/clock_library.h"
#include "measure/slicing/time_slices.h"

/* Where a program says what it has measured. */
enum pw_reporting {
    PW_REPORTS_NOTHING,
    PW_REPORTS_AS_CONFIGURED, /* in the entry's `results`, or else on its output */
    PW_REPORTS_AS_TOLD,       /* in a file that its arguments name */
};

/* Makes a table of what one side has just written. */
typedef enum pw_status pw_table_reader(void *context, struct pw_arena *arena, enum pw_side side,
                                       const struct pw_report_files *files, struct pw_reported *out,
                                       struct pw_error *err);

/* What runs one job's programs, one pair at a time. */
struct pw_programs {
    struct pw_sink *sink;
    enum pw_reporting reporting;
    struct pw_report_files files[PW_SIDES]; /* unless it reports nothing */
    pw_table_reader *read;                  /* NULL for any format that can be imported */
    pw_figure_finder *find_figures;         /* goes with that */
    void *context;
    struct pw_binary_layout layout;
    struct pw_instrumentation tools;
    size_t turns[PW_SIDES], parallel_turns[PW_SIDES]; /* of all its pairs */

    /* For the first of a pair and the second, so that neither belongs to a side. */
    struct pw_channel launchers[PW_SIDES];
    struct pw_clock_library clocks[PW_SIDES];
};

/* What came of one side's run. */
struct pw_program_run {
    struct pw_launched launched; /* in turns, the elapsed time is that of its own */
    struct pw_reported table;
    uint64_t output_bytes;        /* unless it reports */
    struct pw_shared_clock clock; /* as it left that, if it had the library */
    /* The rest is known only where it was looked at, in turns. */
    double idle_ns;
    double denied_ns; /* what other programs took from one with several threads */
    size_t processes; /* the most that were alive at once */
    bool threaded;    /* a process had more than one */
    double crowding;  /* the mean number of threads beyond one that could run */
};

/* The caller zeroes it, and sets the first group. */
struct pw_program_runs {
    struct pw_arena *arena;
    struct pw_side_list sides;
    int cpus[PW_SIDES]; /* or -1. Where they differ, the sides run at once and exchange them */
    bool pilot;         /* nothing is kept */
    double turn_ns;     /* 0 for one side after the other. A lone side is looked at this often */
    bool spreads;       /* its threads over the CPUs, at each turn */
    bool preloads;      /* the clock library, which is then given `clock` */
    struct pw_shared_clock clock;
    struct pw_strings arguments[PW_SIDES]; /* in place of the entry's, where it is told to report */
    const char *marker;                    /* see markers.h; or NULL */
    const struct pw_index *unshared;       /* the names at markers that only one side has */
    double linger_ns;                      /* how long to wait for children that outlive a side */
    double allowance_ns;                   /* beyond the timeout */
    const char *followed[PW_SIDES];        /* the one benchmark that an observer is for */
    bool names_come_first;                 /* in its report, before each benchmark runs */

    struct pw_program_run of[PW_SIDES];
    enum pw_side at_fault; /* after a failure */
    const char *output;    /* the last that it then printed, or that a pilot run did */
};

/* The caller then sets the layout, and any reader. */
void pw_programs_open(struct pw_programs *out, struct pw_sink *sink, enum pw_reporting reporting);
/* Ends a side only where its prepare step fails. Any other failure is the caller's to blame. */
enum pw_status pw_programs_run(struct pw_programs *programs, struct pw_program_runs *runs,
                               struct pw_error *err);
/* Ends the launchers. The next run starts new ones. */
void pw_programs_close(struct pw_programs *programs);

/* Whether the side's command and streams can be what the user meant. */
enum pw_status pw_programs_check(const struct pw_programs *programs, enum pw_side side,
                                 struct pw_error *err);
/* Whether a run ended as it should. */
enum pw_status pw_programs_check_status(const struct pw_programs *programs, enum pw_side side,
                                        int wait_status, struct pw_error *err);
/* The side's folder and streams, with no program. */
struct pw_spawn_request pw_programs_streams(struct pw_arena *arena,
                                            const struct pw_programs *programs, enum pw_side side);

/* Its launcher opens those, and is not watched. */
void pw_programs_add_streams(struct pw_arena *arena, struct pw_footprint *footprint,
                             const struct pw_programs *programs, enum pw_side side);

/* Adds the clock library to the side's environment, if it is installed. */
void pw_programs_preload_clock(struct pw_arena *arena, struct pw_programs *programs,
                               enum pw_side side, struct pw_shared_clock shared,
                               struct pw_strings *env);

/* Runs the side's prepare step, and gives its words and its environment. */
enum pw_status pw_programs_prepare(const struct pw_program_runs *runs, struct pw_programs *programs,
                                   enum pw_side side, struct pw_strings *argv,
                                   struct pw_strings *env, struct pw_error *err);

#endif
