/*
 * subset.h - which of an entry's benchmarks must run at all, going by its records.
 *
 * They are those with no record that holds, those that they may leave something to, and those that
 * may leave something to either. The others are carried over, and no process runs them.
 */
#ifndef PW_MEASURE_REACH_SUBSET_H
#define PW_MEASURE_REACH_SUBSET_H

#include "measure/reach/records.h"

struct pw_subset_row {
    const char *name;
    const struct pw_use_record *record; /* the latest, if none holds */
    bool is_changed;
    bool runs;
    struct pw_touches touches;
};

struct pw_subset {
    struct pw_subset_row *rows; /* all the entry's, in its order */
    size_t count;
    struct pw_strings local_names; /* of those that run */
    size_t confirmed_sides;
};

static inline struct pw_subset *pw_job_subset(const struct pw_job *job)
{
    return job->records ? job->records->subset : NULL;
}

/* NULL where the whole must run. */
struct pw_subset *pw_subset_plan(const struct pw_entry_records *records);

/* Counts the side as confirmed if, in its run of the subset, none reached for any of the others. */
void pw_subset_confirm(struct pw_subset *subset, const struct pw_job *job, enum pw_side side,
                       const struct pw_footprint *footprint, const struct pw_epoch_rules *rules);

#endif
