/*
 * own_code.h - whether a side ran what its checkout holds, and not one copy that both sides share.
 *
 * Such a copy may be installed, or under `link`; crossing.h has the rules for other places.
 */
#ifndef PW_MEASURE_FOOTPRINT_OWN_CODE_H
#define PW_MEASURE_FOOTPRINT_OWN_CODE_H

#include "measure/footprint/footprint.h"
#include "measure/job/sink.h"

/* Fails with PW_EBENCHMARK, and says what to change. What may well be meant gets a warning. */
enum pw_status pw_own_code_check(struct pw_sink *sink, enum pw_side side,
                                 const struct pw_footprint *footprint, struct pw_error *err);

#endif
