/* judge.h - samples in, verdicts out. The one judge for everything that perfward measures. */
#ifndef PW_STATS_COMPARE_JUDGE_H
#define PW_STATS_COMPARE_JUDGE_H

#include "stats/compare/finding.h"

struct pw_judgement {
    const char *name;
    const struct pw_match *match;
    enum pw_verdict verdict;
    const char *reason; /* or NULL */
    struct pw_finding *findings;
    size_t count;
    const struct pw_finding *primary; /* the gated metric that decided, or else time; or NULL */
    bool settled;                     /* more samples would change no gated verdict */
    bool escapes; /* the base was measured, and the head keeps it from being compared */
    bool gates;   /* false for a region, unless it was told to */

    /* Set by a report: a benchmark's regions as a tree, and how deep a region lies in one. */
    struct pw_judgement *regions;
    size_t region_count;
    unsigned depth;
};

/* `tests` is the number of gated metrics in the whole suite. */
struct pw_judgement pw_judge(struct pw_arena *arena, const struct pw_match *match,
                             const struct pw_rules *rules, size_t tests);

/*
 * The `tests` for a benchmark with `own` gates, and for its regions, which have `regional` more.
 * Regions are found only while measuring, so they share their benchmark's part of the error rate.
 * What early stopping asks of one benchmark then does not depend on those that come after it.
 */
size_t pw_judge_tests_with_regions(size_t tests, size_t own, size_t regional);

/* How many of those tests a benchmark is, or a region that gates. */
size_t pw_judge_gate_count(const struct pw_rules *rules, bool serves_requests);
/* Whether it is incomparable because a side skipped it. */
bool pw_judgement_is_skipped(const struct pw_judgement *judgement);
/* NULL if it has no such metric. */
const struct pw_finding *pw_judgement_find(const struct pw_judgement *judgement,
                                           const char *metric);
/* The head's value, or else the base's, or else NaN. */
double pw_judgement_value(const struct pw_judgement *judgement, const char *metric);

/* Gives a benchmark that has both sides the verdict of its worst gated finding. */
void pw_judge_gates(struct pw_arena *arena, struct pw_judgement *judgement);
/* The reason for a benchmark whose gated metric could not be judged. */
const char *pw_judge_gate_failure(struct pw_arena *arena, const struct pw_finding *finding);

#endif
