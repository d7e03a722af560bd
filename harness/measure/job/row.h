/* row.h - one benchmark: its row in the table that a program's processes yield, and its samples. */
#ifndef PW_MEASURE_JOB_ROW_H
#define PW_MEASURE_JOB_ROW_H

#include "measure/regions/breakdown.h"

struct pw_row_use;
struct pw_use_record;

/* What the scheduler goes by. A driver changes what it knows. */
struct pw_forecast {
    size_t unit;       /* a process runs all the rows that have the same number, or none of them */
    double pair_ns;    /* what that unit adds to a pair */
    double bytes;      /* of memory, that a pair needs at once */
    unsigned plan;     /* rows of one program that have the same number can share a pair */
    bool concurrent;   /* it keeps to one CPU of its slot, and others can be measured meanwhile */
    bool too_few_runs; /* for rare stalls to have shown, so it must not stop early */
};

struct pw_job_row {
    const char *name;
    const char *local_names[PW_SIDES]; /* what each side's program calls it, if that has several */
    bool present[PW_SIDES];
    struct pw_rules rules;

    struct pw_result result[PW_SIDES];
    struct pw_breakdown breakdown;
    size_t pairs;           /* that it has samples of */
    bool unchecked;         /* they rest on a shortcut that has yet to be shown harmless */
    bool identical;         /* both sides use the same code, data and files */
    bool depends_on_others; /* of its process, as a run without them has shown */
    struct pw_row_use *uses;
    size_t use_count;
    const struct pw_use_record *carried; /* from an earlier check. Neither side is then present */
    bool spins;                          /* its threads do, while they wait for each other */
    bool events_apart;                   /* its hardware events were counted in runs of their own */
    struct pw_forecast forecast;
    bool is_unwanted; /* a command that is run only to see whether it prints timings */
    void *timings;    /* what listing those made, if it does */
    void *state;      /* the driver's */
};

struct pw_job_rows {
    struct pw_job_row **items;
    size_t count;
};

/* The sides that are to run. A lone one is listed twice. */
struct pw_side_list {
    enum pw_side items[PW_SIDES];
    size_t count;
};

struct pw_side_list pw_side_list_of(bool base, bool head);

/* Whether a side is there, and has neither failed nor been skipped. */
bool pw_row_active(const struct pw_job_row *row, enum pw_side side);
/* The active sides, base first. */
struct pw_side_list pw_row_sides(const struct pw_job_row *row);

/* A region's result as it stands; or with no name, if that side has none. */
struct pw_result pw_row_region_result(const struct pw_job_row *row,
                                      const struct pw_region_results *region, enum pw_side side);

/* Says how the sides take turns: in slices, unless there is a reason to alternate whole. */
void pw_row_set_interleave(struct pw_job_row *row, const char *reason);

/* Takes a side out of the measuring, if it is active. `output` may be NULL. */
void pw_row_end_side(struct pw_arena *arena, struct pw_job_row *row, enum pw_side side,
                     enum pw_state state, const char *reason, const char *output);

/* Whether the series was counted in runs of its own. */
bool pw_row_counted_apart(const struct pw_job_row *row, const struct pw_series *series);

/* Marks that pair's timed samples on both sides, as spoiled by something outside the benchmark. */
void pw_row_mark_disturbed(struct pw_job_row *row, size_t pair);

/* Forgets the pairs so far, but not what was counted apart from them. Nothing else drops samples.
 */
void pw_row_drop_samples(struct pw_job_row *row);

#endif
