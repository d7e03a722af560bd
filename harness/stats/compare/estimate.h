/*
 * estimate.h - the ratio of two mean costs, and how well it is known.
 *
 * Means are what users pay, so nothing is trimmed. Where both are positive, the error is worked
 * out for the ratio's logarithm (the delta method), which treats the sides alike and suits skewed
 * costs. Otherwise it is worked out for the difference: a paired or a Welch t test.
 */
#ifndef PW_STATS_COMPARE_ESTIMATE_H
#define PW_STATS_COMPARE_ESTIMATE_H

#include "model/samples.h"

/* Layouts whose numbers are equal modulo this put code at the same place in a cache line. */
#define PW_ALIGNMENTS 4

struct pw_estimate {
    double mean[PW_SIDES];
    size_t count[PW_SIDES];
    bool logarithmic;
    double effect; /* log(head / base), or else head - base */
    double variance;
    double df; /* 0 where there are too few samples for an error */
};

/* From the pairs that both series have. */
struct pw_estimate pw_estimate_paired(const struct pw_series *base, const struct pw_series *head);
/* From series that were measured apart. */
struct pw_estimate pw_estimate_apart(const struct pw_series *base, const struct pw_series *head);
/* One series against nothing: the effect is its mean, and `mean[PW_BASE]` is 0. */
struct pw_estimate pw_estimate_alone(const struct pw_series *series);

/*
 * The sign test, which assumes nothing of the noise: the chance of so many pairs in which `high` is
 * over `factor` times `low`, if that is so in no more than half of all pairs.
 */
double pw_estimate_sign_p(const struct pw_series *low, const struct pw_series *high, double factor);

/*
 * The two-sided chance of pairs this far above `factor`, if that is the true ratio of `high` to
 * `low`. The interval of a ratio is too narrow where a few stalls fall on one side by chance. This
 * goes by the pairs' differences, or by their logarithms, which are symmetric however skewed the
 * noise is. It is 0 where the samples are gone.
 */
double pw_estimate_paired_p(const struct pw_series *low, const struct pw_series *high,
                            double factor);

/* What is kept of the samples for when they have been pruned. */
struct pw_summary pw_estimate_summary(const struct pw_series *series);
struct pw_contrast pw_estimate_contrast(const struct pw_series *base, const struct pw_series *head);

/* Adds an independent relative error that the samples do not show, itself known to `df`. */
void pw_estimate_widen(struct pw_estimate *estimate, double relative_sd, double df);

/*
 * The interval that misses with probability `miss`, for (head - base) / |base|, or for
 * head - base where the base is 0.
 */
void pw_estimate_interval(const struct pw_estimate *estimate, double miss, double out[2]);
/* The estimate itself, on the same scale. */
double pw_estimate_point(const struct pw_estimate *estimate);
/* Two-sided, against no change. */
double pw_estimate_p(const struct pw_estimate *estimate);

/* Pairs whose numbers differ by a multiple of this have one layout, with the usual 16 or fewer. */
#define PW_PAIR_CLUSTERS 16

/*
 * Adds to each cluster what its pairs contribute to the error of the paired logarithm of the ratio.
 * Returns false, and adds nothing, where there are under eight pairs.
 */
bool pw_estimate_add_influence(const struct pw_series *base, const struct pw_series *head,
                               double clusters[PW_PAIR_CLUSTERS]);

#endif
