/*
 * identity.h - whether a benchmark uses the same code, data and files on both sides.
 *
 * It does if all that each side was seen to use is the same on the other, in a pilot run and in a
 * run of the author's length. That run may be from an earlier check.
 */
#ifndef PW_MEASURE_REACH_IDENTITY_H
#define PW_MEASURE_REACH_IDENTITY_H

#include "measure/job/sink.h"
#include "measure/reach/records.h"

/* A row's part in one run of one side. */
struct pw_row_use {
    struct pw_use own;
    struct pw_use whole; /* of its process */
    bool is_full;        /* the run had the author's length */
    struct pw_touches touches;
};

/* Gives each of the sink's rows that has the side its part in the run. `rules` may be NULL. */
void pw_identity_note(struct pw_sink *sink, enum pw_side side, const struct pw_footprint *footprint,
                      const struct pw_epoch_rules *rules, bool is_full);

/* Sets `identical`, by the runs that have been noted so far. */
void pw_identity_judge(const struct pw_job *job, struct pw_job_row *row);

/* Whether all that its processes did is the same on both sides, and not only its own part. */
bool pw_identity_is_whole(const struct pw_job *job, const struct pw_job_row *row);

/* Takes the row out of the measuring, if a record stands in for it. */
bool pw_identity_recall(const struct pw_job *job, struct pw_job_row *row, bool piloted);

/* Records what the row used, once its results are complete. `match` is NULL if it has none. */
void pw_identity_keep(const struct pw_job *job, const struct pw_job_row *row,
                      const struct pw_match *match);

#endif
