/* session.h - one request to measure, and what all its jobs share. */
#ifndef PW_MEASURE_JOB_SESSION_H
#define PW_MEASURE_JOB_SESSION_H

#include <pthread.h>

#include "counters/code_costs.h"
#include "counters/plan.h"
#include "measure/job/page_pool.h"
#include "model/observer.h"
#include "model/renames.h"
#include "model/settings.h"
#include "os/placement.h"
#include "os/ticks.h"
#include "util/index.h"
#include "util/progress.h"
#include "util/random.h"

struct pw_contents;
struct pw_driver;
struct pw_programs;
struct pw_program_runs;
struct pw_entry_records;

/* Two benchmarks that are measured against each other, under one name. */
struct pw_pairing {
    const char *name;
    const char *local_names[PW_SIDES]; /* as each side's program lists them */
};

/* Asks where a counter counts, and takes the answer. */
struct pw_attribution {
    const char *metric;   /* one that callgrind simulates, or one of the heap's */
    uint64_t deadline_ns; /* of the monotonic clock, for its runs; or 0 */
    struct pw_code_costs costs[PW_SIDES];
};

struct pw_request {
    const struct pw_site *sites[PW_SIDES]; /* the base is NULL to measure one side alone */
    const struct pw_settings *settings;
    struct pw_strings filters; /* globs; none selects all */
    struct pw_renames renames;
    const struct pw_pairing *pairings; /* in place of matching by name, for sites with one entry */
    size_t pairing_count;
    struct pw_shard shard;
    bool shares_alpha; /* with one more comparison of the suite */
    size_t tests;      /* of the whole suite, when part of it is measured again; or 0 */
    const struct pw_progress *progress;
    const struct pw_observer *observer; /* whose readings become samples; or NULL */
    struct pw_strings observed;         /* the metrics that it gives */
    struct pw_attribution *attribution; /* for pw_measure_observe(), in place of an observer */
    /* For pw_measure_list(): gets each name's line, or "", and has commands' timings listed too. */
    struct pw_strings *sources;
    /* NULL for the real ones. */
    const struct pw_driver *const *drivers;
    uint64_t (*clock_ns)(void); /* by which budgets are spent */
    double (*steal_ns)(const cpu_set_t *cpus);
    enum pw_status (*launch)(struct pw_programs *programs, struct pw_program_runs *runs,
                             struct pw_error *err);
};

/* Where one benchmark at a time is measured. */
struct pw_slot {
    struct pw_placement placement;
    struct pw_ticks ticks;
    struct pw_random random;
    const char *folder; /* for copies of programs */
};

struct pw_session {
    struct pw_arena *arena;
    const struct pw_request *request;
    struct pw_rules rules;
    double start_ns; /* by pw_session_now_ns() */
    struct pw_counter_plan counters;
    struct pw_strings metrics; /* that perfward can give, and that pilot runs have reported */
    struct pw_slot slot;       /* with all the CPUs, for what is measured alone */
    size_t slots;              /* how many benchmarks may be measured at once */
    size_t folders;            /* that have been made in `scratch` */
    struct pw_page_pool pages;
    pthread_mutex_t staging; /* from putting a layout in place until it has been loaded */
    pthread_mutex_t naming;  /* for `region_names` and `warnings` */
    const char *scratch;     /* a temporary folder */
    const struct pw_observer *observer; /* or NULL */
    bool profiling;                     /* the observer is all that the pairs are run for */
    bool coarse_clocks;           /* those of CPU time move in steps that are longer than a turn */
    bool listing;                 /* no pairs will be run */
    struct pw_strings warnings;   /* of the suite, from its listing */
    struct pw_index region_names; /* all that programs have, chosen or not */
    /* For pilot runs, of which there is only one at a time. */
    struct pw_strings programs[PW_SIDES]; /* in each checkout */
    struct pw_contents *contents;         /* of the files that they used */
    struct pw_entry_records **records;    /* of what each entry's benchmarks use */
    double unbudgeted_ns;                 /* spent on finding that out */
};

/* It stands still while layouts are linked, which is part of the builds. */
double pw_session_now_ns(const struct pw_session *session);
/* Of a budget that the user gave the suite. Infinite if there is none. */
double pw_session_left_ns(const struct pw_session *session);

#endif
