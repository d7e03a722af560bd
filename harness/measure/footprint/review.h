/* review.h - what the footprints of a job's pilot runs mean for the measuring. */
#ifndef PW_MEASURE_FOOTPRINT_REVIEW_H
#define PW_MEASURE_FOOTPRINT_REVIEW_H

#include "measure/footprint/footprint.h"
#include "measure/job/sink.h"

/*
 * Ends both sides if either ran other code than its own, since the fault is the config's. Only the
 * footprints of active sides are read.
 */
enum pw_status pw_footprint_review(struct pw_sink *sink,
                                   const struct pw_footprint *const footprints[PW_SIDES],
                                   struct pw_error *err);

#endif
