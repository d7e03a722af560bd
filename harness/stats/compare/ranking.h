/*
 * ranking.h - any number of things in order of time, from comparisons of two at a time.
 *
 * Each contender is measured beside one opponent, so the comparisons form a tree. The logarithm of
 * the ratio of any two is the sum along the path between them. Separate comparisons have
 * independent errors, so the variances add up too.
 */
#ifndef PW_STATS_COMPARE_RANKING_H
#define PW_STATS_COMPARE_RANKING_H

#include "model/rivals.h"
#include "model/samples.h"
#include "model/settings.h"

struct pw_contender {
    struct pw_placing placing;
    size_t opponent;              /* an earlier one; or itself, for a root of the tree */
    const struct pw_match *match; /* with the opponent as its base; NULL for a root */
    size_t region_count;          /* matches of its regions, which follow that one */
    bool is_out;                  /* a comparison gave it no time, so it has no part in others */
    const struct pw_result *seen; /* what showed that, or else its last result; may be NULL */
};

/* A number that is not known is NaN. */
struct pw_ranked {
    struct pw_placing placing;
    const char *reason; /* why it has no time or no ratio, or NULL */
    const char *output; /* the last of a process that failed, or NULL */
    double time_ns;
    double time_interval[2]; /* the ratio's, as times */
    double ratio;            /* over the time of the first of its group that is not out */
    double interval[2];
    unsigned rank;          /* one more than the number that are surely faster; 0 if it has none */
    struct pw_strings ties; /* those of its group that it cannot be told from */
    double speedup;         /* over the first of its series, where it scales */
    double speedup_interval[2];
    double efficiency; /* the speed-up, over how many times larger its value is */
    double efficiency_interval[2];
};

struct pw_ranked_group {
    const char *name;
    struct pw_ranked *entries;
    size_t count;
    struct pw_ranked_group *regions; /* the same entries, by their time in each region */
    size_t region_count;
};

struct pw_ranking {
    struct pw_ranked_group *groups;
    size_t count;
    size_t failures;       /* entries that could not be measured */
    size_t tests;          /* pairs of entries, which share the error rate */
    const char *parameter; /* that was swept, or NULL */
    struct pw_rules rules;
    struct pw_machine machine;
    struct pw_strings notes;
    struct pw_strings warnings;
};

/*
 * The first of each group; and for that one, where it scales, the first of its family. Call it
 * again after measuring: it passes over those that turned out to have no time, and drops their
 * matches.
 */
void pw_ranking_choose_opponents(struct pw_arena *arena, struct pw_contender *contenders,
                                 size_t count);

/*
 * Two entries are told apart as a change is: their decision interval excludes equality, and the
 * estimate reaches the threshold. So equal things are put in a false order, anywhere in the
 * ranking, with probability at most alpha. Regions share another alpha among themselves.
 */
struct pw_ranking pw_ranking_build(struct pw_arena *arena, const struct pw_contender *contenders,
                                   size_t count, const struct pw_settings *settings);

#endif
