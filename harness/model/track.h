/* track.h - one metric of one benchmark, along a branch. */
#ifndef PW_MODEL_TRACK_H
#define PW_MODEL_TRACK_H

#include "model/samples.h"
#include "util/index.h"

/* A branch's commits, as git has them. */
struct pw_lineage {
    struct pw_origin *commits; /* along first parents, oldest first */
    size_t count;
    struct pw_strings known; /* every commit of the repository, sorted */
};

/* The full id of the one known commit that starts with `name`, or NULL. */
const char *pw_lineage_expand(const struct pw_lineage *lineage, const char *name);

/* The commits that have results, oldest first. Tracks refer to them by position. */
struct pw_axis {
    struct pw_origin *commits;
    size_t *depths; /* of each in the lineage, from 1; or 0 if git lacks it */
    size_t count;
    struct pw_index differences; /* between the machines and builds that measured them */
};

/* How many commits of the branch lie after one position, up to and with another. */
size_t pw_axis_span(const struct pw_axis *axis, size_t after, size_t last);

/* Where a run belongs. Equal texts are the same pointer. */
struct pw_place {
    size_t position;
    size_t against; /* the position of the base that it was measured beside, or SIZE_MAX */
    const char *machine;
    const char *build; /* the compiler and the flags; empty where they are not known */
    size_t tests;      /* that shared the error rate of its comparison, or 0 if there is none */
};

/* Of a set-up's name, or of a machine's or a build's: the distinct pieces between semicolons. */
struct pw_strings pw_setup_parts(struct pw_arena *arena, const char *name);
/* The parts that some of these distinct names have, and others lack. */
struct pw_index pw_setup_differences(struct pw_arena *arena, const struct pw_strings *names);

/* A run in which a benchmark failed. */
struct pw_failed_run {
    const struct pw_place *place;
    const char *reason;
};

struct pw_failed_runs {
    struct pw_failed_run *items; /* by position */
    size_t count;
};

/* Values compare only within one set-up. Ratios can stand in on another machine with that build. */
struct pw_setup {
    const char *name;  /* the machine, the build, and the metric's source */
    const char *label; /* the parts of its name that tell it from others; NULL if there are none */
    const char *machine; /* as in its places */
    const char *build;
    size_t kin; /* equal for set-ups that differ only in the machine */
};

/* Two commits that were measured side by side. */
struct pw_link {
    size_t from;
    size_t to;
    size_t setup; /* that measured it */
    struct pw_contrast contrast;
    double miss; /* the p-value below which the gate called it a change, or 0 */
};

struct pw_level {
    double value;
    double margin; /* half of its 95% interval, or NaN */
};

/* One commit on one set-up. */
struct pw_point {
    size_t position;
    size_t setup;
    struct pw_level measured;   /* the median of its runs */
    struct pw_level drawn;      /* as the chain of ratios gives it; without one, as measured */
    const struct pw_link *link; /* of the chain, that ends here; or NULL */
};

struct pw_track {
    const char *benchmark;
    struct pw_metric metric;
    struct pw_setup *setups;
    size_t setup_count;
    struct pw_point *points; /* by position */
    size_t count;
    struct pw_link *links; /* once one set-up's are chained: by position, and none overlap */
    size_t link_count;
    struct pw_link *spans; /* the longer links that the chain left over, by length */
    size_t span_count;
};

#endif
