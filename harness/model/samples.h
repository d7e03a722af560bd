/*
 * samples.h - what measuring yields, whatever was measured.
 *
 * One sample is one process's mean for each iteration. Slices within a process are not
 * independent, so they never become samples of their own. Everything lives in an arena.
 */
#ifndef PW_MODEL_SAMPLES_H
#define PW_MODEL_SAMPLES_H

#include <stdbool.h>
#include <stdint.h>

#include "os/machine.h"
#include "util/strings.h"

enum pw_side {
    PW_BASE,
    PW_HEAD,
    PW_SIDES
};

/* No test is made on fewer samples a side, unless they come from simulation. */
#define PW_FEWEST_PAIRS 4
/* Why layouts were not varied, where two programs that were built elsewhere may also differ in it.
 */
#define PW_PLACED_APART "perfward did not link the two programs"
/* Warnings, which the judge allows for. Stored results have them, so their words are fixed. */
#define PW_UNEQUAL_THREADS                                                                         \
    "the sides keep different numbers of threads busy, and other programs took CPUs from them. "   \
    "That is not alike for both, so only a large change can be shown"
#define PW_BASE_SPUN                                                                               \
    "more of the base's threads may have spun while other programs took their CPUs, so the head "  \
    "may only seem to be faster"

/* What the default budget stretches to. */
#define PW_USUAL_PAIRS 8
/* A stall that comes once in this many iterations must be seen. */
#define PW_STALL_PERIOD 1000

struct pw_sample {
    double value;
    uint32_t pair;  /* samples with equal numbers were measured side by side */
    uint8_t layout; /* the link layout that the process ran */
    bool disturbed; /* outside load spoiled every slice of the pair */
};

struct pw_metric {
    const char *name;
    const char *unit;
    bool higher_is_better;
    const char *source; /* clock, kernel, papi, simulated, user, or another tool's format */
    const char *event;  /* what the source counted; or, if derived, the formula; or NULL */
};

/* What is known of samples that were pruned, or that another tool did not keep. */
struct pw_summary {
    size_t count; /* 0 if there is no summary */
    double mean;
    double error; /* the mean's standard error, or NaN */
};

/* The logarithm of head / base, from samples that were taken side by side. */
struct pw_contrast {
    double effect;
    double error;
    double df; /* 0 if there is none */
};

/* One metric's samples, in the order they were taken. */
struct pw_series {
    struct pw_metric metric;
    const char *unavailable; /* why there are no samples, or NULL */
    struct pw_sample *samples;
    size_t count;
    struct pw_summary summary;   /* stands in where there are no samples */
    struct pw_contrast contrast; /* on a head that was stored */
    double scale;  /* the level of the program's own run over that of the samples; 0 if the same */
    bool harmonic; /* a rate of fixed work, whose mean is that work over the mean time */
};

enum pw_state {
    PW_MEASURED,
    PW_FAILED,
    PW_SKIPPED,
};

#define PW_ADDED_BY_TURNS "taking turns adds to them. Ask for them with --metrics"

#define PW_MEDIAN_LATENCY "latency_p50"
#define PW_MEAN_LATENCY "latency_mean"
/*
 * A region is a benchmark of its own, named by the one that it is in, the mark, and its own name.
 */
#define PW_REGION_KIND "region"
#define PW_REGION_MARK "::"

/* One metric of one region on one thread: the mean over runs, for each iteration. */
struct pw_thread_figure {
    int rank; /* -1 outside MPI */
    int thread;
    const char *metric;
    double value;
};

/* Zeroed, the result is no region. */
struct pw_region_facts {
    const char *benchmark;            /* that it is a part of */
    const char *parent;               /* that benchmark, or the region around it */
    double overhead_ns;               /* of its markers, for each iteration; or NaN */
    double counted_share;             /* of its visits, around which counters were read; or NaN */
    struct pw_thread_figure *figures; /* none if it ran on one thread */
    size_t figure_count;
};

/* A function that costs more in the head than in the base, or less where that improved. */
struct pw_culprit {
    const char *function;
    const char *file;   /* relative to the repository, where it lies in it; NULL if unknown */
    unsigned line;      /* 0 if unknown */
    double added_ns;    /* for each iteration; negative if saved */
    bool waiting;       /* the time was spent off the CPU */
    bool touched;       /* by the diff between the two sides */
    const char *metric; /* the count that it added to, or NULL for time */
    double added; /* of that count, for each iteration; negative if saved. added_ns is then 0 */
    /* Each of the rest is empty or NULL where it is not known. */
    struct pw_strings path;     /* of the calls that gained the time, from the outermost */
    struct pw_strings kinds;    /* in what way, in words */
    const char *hunk;           /* of the diff */
    const char *lines;          /* its source, with each line's share on either side */
    const char *code[PW_SIDES]; /* the same for its machine code */
};

/* Where a benchmark's time went. Zeroed, it was not profiled. */
struct pw_explanation {
    const char *profile;         /* as reports/profile/profile_json.h writes it */
    struct pw_culprit *culprits; /* on the head, worst first */
    size_t culprit_count;
    const char *note;       /* why there are none, or what limits them; or NULL */
    const char *same_cause; /* an earlier benchmark whose explanation stands for this; or NULL */
};

static inline bool pw_explanation_exists(const struct pw_explanation *explanation)
{
    return explanation->profile || explanation->note || explanation->culprit_count ||
           explanation->same_cause;
}

/* One benchmark on one side. */
struct pw_result {
    int64_t id; /* its row in the database, or 0 */
    const char *name;
    const char *kind; /* region, import, or its driver's */
    enum pw_state state;
    const char *reason; /* unless measured */
    const char *output; /* the last that a failed process wrote, or NULL */
    struct pw_strings warnings;
    struct pw_series *series;
    size_t series_count;

    const char *pairing;           /* results that share this were measured side by side */
    unsigned look;                 /* that ended the measuring; see stats/compare/sequential.h */
    unsigned layouts;              /* how many link layouts were used; 0 if not varied */
    const char *layout_not_varied; /* why not */
    const char *interleave;        /* how the sides took turns: slices or whole; or NULL */
    const char *interleave_reason; /* why, or NULL */
    bool identical;                /* both sides use the same code and data, and share samples */
    bool loop_removed;
    uint64_t iterations; /* that the samples rest on */
    uint64_t slices;
    uint64_t discarded; /* slices left out because outside load disturbed this side */
    double lost_ns;     /* time taken off because another program had the CPU */
    double spent_ns;    /* wall time, both sides together */
    struct pw_region_facts region;
    struct pw_explanation explanation;
};

/* What was measured: a commit, a working tree, a program or a command. */
struct pw_origin {
    const char *label;
    const char *commit; /* NULL outside git */
    const char *subject;
    const char *date; /* of the commit, or as an imported file gave it; or NULL */
    bool dirty;       /* the commit with uncommitted changes, which never counts as the commit */
};

/* One side of one invocation. */
struct pw_run {
    int64_t id;
    const char *uid; /* the same in every database; NULL until it is stored */
    struct pw_origin origin;
    const char *against; /* the commit that it was measured beside, as the head; or NULL */
    bool imported;
    struct pw_machine machine;
    const char *compiler;    /* NULL if unknown */
    const char *build_flags; /* the build line, and the variables that choose flags; or NULL */
    const char *measured_at;
    struct pw_result *results;
    size_t count;
};

/* One whose machine code differs between the sides, or which can reach data that does. */
struct pw_changed_function {
    const char *function;
    const char *file; /* as a culprit's */
    unsigned line;
};

struct pw_changed_functions {
    struct pw_changed_function *items;
    size_t count;
};

/* A benchmark's two sides. One is NULL where the benchmark was added or removed. */
struct pw_match {
    struct pw_result *side[PW_SIDES];
    /* For results measured at different moments: the run-to-run drift of times. */
    double drift_sd;          /* of the logarithm of the ratio; 0 takes the stated allowance */
    unsigned drift_runs;      /* how many earlier runs that came from */
    const char *incomparable; /* why the two must not be compared, or NULL */
    struct pw_changed_functions changed; /* that it ran */
};

/* One of several parts of a suite, counted from 1. Zeroed, it is the whole suite. */
struct pw_shard {
    unsigned number;
    unsigned count;
};

/* Where a command's wall time went. */
enum pw_stage {
    PW_CHECKOUT,
    PW_BUILD,
    PW_LINK,
    PW_MEASURE,
    PW_EXPLAIN,
    PW_STAGES
};

struct pw_comparison {
    int64_t id;
    const char *mode; /* revisions, baseline, stored, exe, cmd or files; run has only a head */
    struct pw_run run[PW_SIDES];
    struct pw_match *matches;
    size_t count;
    size_t tests;     /* gated metrics in the whole suite, which share the error rate */
    bool interrupted; /* it holds only the benchmarks that were finished */
    struct pw_changed_functions not_run; /* by any benchmark */
    struct pw_strings notes;
    struct pw_strings warnings;    /* what a reviewer must not overlook */
    struct pw_strings acceptances; /* as acceptance.h reads them */
    double spent_ns[PW_STAGES];    /* all 0 where that is not known */
    struct pw_strings
        known_gaps; /* reasons for missing metrics that the user has seen; not stored */

    const char *selection; /* what was asked for, unless it was everything */
    struct pw_shard shard;
    const char *suite;      /* equal for shards that belong together */
    const char *incomplete; /* which shards are missing, once they are joined; or NULL */

    bool excuses_base;              /* in CI, a base that cannot be measured is only a warning */
    const char *no_base;            /* why the head was measured alone there, or NULL */
    struct pw_comparison *baseline; /* of the head with a pinned revision, or NULL */
};

/* The start of a commit's id. An imported name that is no id stays whole; with none, the date or
 * label. */
const char *pw_origin_short(struct pw_arena *arena, const struct pw_origin *origin);
const char *pw_side_name(enum pw_side side);
const char *pw_state_name(enum pw_state state);
const char *pw_stage_name(enum pw_stage stage);

/* "lower" or "higher". */
const char *pw_metric_better(const struct pw_metric *metric);
/* Times and rates, which load and drift affect; as against counts and sizes. */
bool pw_metric_is_timed(const struct pw_metric *metric);
bool pw_metric_is_simulated(const struct pw_metric *metric);
/* Whether it is counted in runs of its own that load does not affect: simulated, or of the heap or
 * the code. */
bool pw_metric_is_repeatable(const struct pw_metric *metric);
/* Whether one of perfward's own sources counted it. All but PAPI put their name on their events. */
bool pw_metric_is_counted(const struct pw_metric *metric);

/* NULL if the result, which may be NULL, lacks that metric. */
struct pw_series *pw_result_find(const struct pw_result *result, const char *metric);
/* Adds the series if need be. The pointer is valid until the next one is added. */
struct pw_series *pw_result_series(struct pw_arena *arena, struct pw_result *result,
                                   const struct pw_metric *metric);
void pw_result_add(struct pw_arena *arena, struct pw_result *result, const struct pw_metric *metric,
                   struct pw_sample sample);
/* Drops the metric's samples in favour of a reason. */
void pw_result_unavailable(struct pw_arena *arena, struct pw_result *result,
                           const struct pw_metric *metric, const char *reason);

/* Adds a copy of the warning, unless it has it. */
void pw_result_warn(struct pw_arena *arena, struct pw_result *result, const char *warning);
/* Whether its times are by another clock than ours, which runs on while others have its CPU. */
bool pw_result_times_itself(const struct pw_result *result);
/* Whether it has no time of its own, but a latency and the CPU time that we saw a request cost. */
bool pw_result_serves_requests(const struct pw_result *result);

/* Whether it was measured, and yet none of its metrics has a value. */
bool pw_result_is_blank(const struct pw_result *result);
/* Whether it has samples or a summary. It may be NULL. */
bool pw_series_has_value(const struct pw_series *series);
/* Whether enough samples are undisturbed for the disturbed ones to be left out. */
bool pw_series_can_discard(const struct pw_series *series);
/* Whether its mean is the harmonic one, which needs every sample to be positive. */
bool pw_series_is_harmonic(const struct pw_series *series);
/* The mean over layouts of each layout's mean, of the samples that are not left out. */
double pw_series_mean(const struct pw_series *series);

/* Its scale, as a factor. */
double pw_series_scale(const struct pw_series *series);
/* Sets the scale from a value that was stored beside its samples. */
void pw_series_set_level(struct pw_series *series, double level);

/* Whether the globs select the benchmark: itself, or a region that it may have. */
bool pw_benchmark_is_selected(const struct pw_strings *globs, const char *name);

/* The result's name; or for a region, that of its benchmark. */
const char *pw_result_benchmark(const struct pw_result *result);
/* A region's own name. NULL for any other result. */
const char *pw_result_region(const struct pw_result *result);

/* Each reason that it gives for a missing metric. */
struct pw_strings pw_comparison_gaps(struct pw_arena *arena,
                                     const struct pw_comparison *comparison);

/* Whether the two sides were measured side by side. */
bool pw_match_is_paired(const struct pw_match *match);
/* Whether they also use the same code and data, so that no test was made. */
bool pw_match_is_identical(const struct pw_match *match);
/* The head's result, or else the base's. */
const struct pw_result *pw_match_either(const struct pw_match *match);
/* NULL if the side lacks it, or it failed or was skipped there. */
const struct pw_result *pw_match_measured(const struct pw_match *match, enum pw_side side);

/* Repeats of a name are paired by their order, which says nothing once one is added or removed. */
#define PW_UNEVEN_REPEATS                                                                          \
    "one side has more benchmarks of this name than the other, so they cannot be paired. Give "    \
    "each a name of its own"

/* Makes those incomparable. */
void pw_matches_mark_uneven_repeats(struct pw_arena *arena, struct pw_match *matches, size_t count);

#endif
