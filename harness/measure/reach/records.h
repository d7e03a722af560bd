/*
 * records.h - what one entry's benchmarks used in earlier checks, and what came of it.
 *
 * It is to benchmarks what ccache's manifest is to objects: where both sides still have all that
 * one used, its result is carried over, and it is not run.
 */
#ifndef PW_MEASURE_REACH_RECORDS_H
#define PW_MEASURE_REACH_RECORDS_H

#include "measure/job/row.h"
#include "measure/reach/record_file.h"

struct pw_subset;

struct pw_entry_records {
    const struct pw_job *job; /* of the whole entry */
    const char *path;
    bool breakpoints_harm;
    struct pw_use_records stored; /* the latest first */
    struct pw_use_records fresh;
    /* Each side's pilot run, and the benchmarks that the entry has. */
    struct pw_use_record listings[PW_SIDES];
    struct pw_subset *subset; /* that its processes keep to, or NULL */
};

/* NULL where the job's sides are not two checkouts that are measured in the usual way, or one. */
struct pw_entry_records *pw_entry_records_open(const struct pw_job *job);

/* Each is one that holds on both sides, or NULL. See pw_use_holds() for `piloted`. */
const struct pw_use_record *pw_entry_records_find(const struct pw_entry_records *records,
                                                  const struct pw_job_row *row, bool piloted);
const struct pw_use_record *pw_entry_records_find_listing(const struct pw_entry_records *records);

/* Whether or not it holds. NULL if the benchmark has none. */
const struct pw_use_record *pw_entry_records_latest(const struct pw_entry_records *records,
                                                    const char *name);

/* It sets the record's name and rules from the row. */
void pw_entry_records_add(struct pw_entry_records *records, const struct pw_job_row *row,
                          struct pw_use_record record);

/* Nothing depends on it, so a failure is no error. */
void pw_entry_records_save(struct pw_entry_records *records);

#endif
