/*
 * chain.h - one set-up's levels, from the ratios of commits that were measured side by side.
 *
 * A ratio is far more precise than two values from different moments, but the errors of a product
 * of ratios add up without bound. So the ratios give the shape, and the values the level that it
 * keeps to over many commits.
 */
#ifndef PW_STATS_HISTORY_CHAIN_H
#define PW_STATS_HISTORY_CHAIN_H

#include "model/track.h"

/*
 * Pools the links, parts them into the chain and the spans, and sets the `drawn` and `link` of the
 * points that they join.
 */
void pw_chain_make(struct pw_arena *arena, struct pw_track *track);

/* How many of the steps from one position to a later one the links span. */
size_t pw_chain_spanned(const struct pw_track *track, size_t from, size_t to);

/* Whether its p-value is at most `miss`, which is 5% or less. */
bool pw_contrast_is_significant(const struct pw_contrast *contrast, double miss);

/* The 95% interval of a link's new / old - 1. */
void pw_link_interval(const struct pw_link *link, double out[2]);

#endif
