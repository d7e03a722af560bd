/* passes.h - the state of a schedule, which goes over its benchmarks in passes. */
#ifndef PW_MEASURE_PASSES_H
#define PW_MEASURE_PASSES_H

#include <pthread.h>

#include "measure/sampling.h"

/* The first pass gets this much of a benchmark's budget. */
#define PW_FIRST_SHARE (1.0 / 3)

enum pw_pass {
    PW_PASS_PILOTS, /* and the first pass of those that need the machine to themselves */
    PW_PASS_FIRST,
    PW_PASS_LATER,
    PW_PASS_LAST,    /* checks what is left unchecked, and goes on with what may have doubled */
    PW_PASS_CONFIRM, /* what looks worse */
};

struct pw_schedule {
    struct pw_session *session;
    struct pw_row_progress *items; /* those of a job are together */
    size_t count;

    pthread_mutex_t lock; /* for the rest */
    double left_ns;       /* of the suite's budget */
    double spare_ns;      /* of that, beyond the benchmarks' own budgets */
    double width;         /* how many stretches run at once */
    size_t most_rows;     /* in one of those */
    enum pw_pass pass;
    bool concurrent;
    bool *waiting; /* for its stretch in this pass */
    size_t waiting_count;
    size_t finished; /* in this pass */
    double finished_ns;
    double stolen_ns;
    bool progressed;
    enum pw_status status;
    struct pw_error failure;
};

/* A command's set-up and clean-up run once, so such a command gets only one stretch. */
static inline bool pw_task_can_resume(const struct pw_task *task)
{
    const struct pw_entry *entry = task->job.entries[PW_HEAD];
    return !entry->setup && !entry->cleanup;
}

/* Whether it may be given more than one stretch. */
static inline bool pw_row_is_flexible(const struct pw_row_progress *progress)
{
    return progress->row->rules.early_stop && pw_row_sides(progress->row).count == PW_SIDES &&
           pw_task_can_resume(progress->task);
}

static inline bool pw_row_is_unbegun(const struct pw_row_progress *progress)
{
    return !progress->done && progress->row->pairs == 0;
}

static inline size_t pw_schedule_number_of(const struct pw_schedule *schedule,
                                           const struct pw_row_progress *progress)
{
    return (size_t)(progress - schedule->items);
}

#endif
