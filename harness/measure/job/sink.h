/*
 * sink.h - where a pair's samples go: the rows that it is run for.
 *
 * For each pair, a driver runs the sides in the sink's order, adds their samples, and ends the
 * pair. What befalls a process befalls all the rows. A sample is for one, which is the first.
 */
#ifndef PW_MEASURE_JOB_SINK_H
#define PW_MEASURE_JOB_SINK_H

#include "measure/job/job.h"
#include "measure/job/rotation.h"
#include "measure/job/row.h"

struct pw_sink {
    const struct pw_job *job;
    struct pw_arena *arena; /* the session's */
    struct pw_slot *slot;
    struct pw_job_rows rows; /* never empty */
    struct pw_rotation rotation;
    /*
     * What a thread's CPU clock lacks may not have been stolen: that clock is coarse, or the
     * benchmark uses the network, whose interrupts some kernels keep out of it.
     */
    bool keeps_stolen_time;
    void *opened; /* the driver's, from its `open` to its `close` */
};

/* In the slot that has all the CPUs. */
struct pw_sink pw_sink_new(const struct pw_job *job, struct pw_job_rows rows, bool counted_inside);
/* The same pair's, for one row. */
struct pw_sink pw_sink_for(const struct pw_sink *sink, struct pw_job_row **row);

static inline struct pw_job_row *pw_sink_row(const struct pw_sink *sink)
{
    return sink->rows.items[0];
}

/* Whether it has all the CPUs, so that nothing else is being measured. */
static inline bool pw_sink_has_machine(const struct pw_sink *sink)
{
    return sink->slot == &sink->job->session->slot;
}

/* Whether any row has that side active. */
bool pw_sink_active(const struct pw_sink *sink, enum pw_side side);
/* The active sides: base first, or in the order of the next pair. */
struct pw_side_list pw_sink_sides(const struct pw_sink *sink);
struct pw_side_list pw_sink_order(const struct pw_sink *sink);
/* The events that the next pair counts for its whole processes. */
struct pw_strings pw_sink_events(const struct pw_sink *sink);

/* A sample of the next pair, with its number and layout. */
struct pw_sample pw_sink_sample(const struct pw_sink *sink, double value, bool disturbed);
void pw_sink_add(struct pw_sink *sink, enum pw_side side, const struct pw_metric *metric,
                 double value, bool disturbed);
/* Drops the metric's samples in favour of a reason. */
void pw_sink_refuse(struct pw_sink *sink, enum pw_side side, const struct pw_metric *metric,
                    const char *reason);
/* `events` are the next pair's, for each iteration. `missed` is why they are wrong, or NULL. */
void pw_sink_add_counters(struct pw_sink *sink, enum pw_side side, const double *events,
                          const char *missed, bool disturbed);
/* From a pilot run: the benchmark has a metric of its own by that name. */
void pw_sink_announce(struct pw_sink *sink, const char *metric);
void pw_sink_end_pair(struct pw_sink *sink);
void pw_sink_warn(struct pw_sink *sink, enum pw_side side, const char *warning);

/* Takes a side out of the measuring. `output` may be NULL. Returns PW_EBENCHMARK. */
enum pw_status pw_sink_end_side(struct pw_sink *sink, enum pw_side side, enum pw_state state,
                                const char *reason, const char *output);
enum pw_status pw_sink_fail_both(struct pw_sink *sink, const char *reason);
/* The same for a failure that is the side's own. Any other status is passed on. */
enum pw_status pw_sink_blame(struct pw_sink *sink, enum pw_side side, enum pw_status status,
                             const char *output, const struct pw_error *err);

#endif
