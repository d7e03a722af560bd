/* gate.h - the gate's policy: verdicts and failures in, an exit status out. */
#ifndef PW_STATS_COMPARE_GATE_H
#define PW_STATS_COMPARE_GATE_H

#include "stats/compare/judge.h"
#include "util/error.h"

/* Scripts rely on these numbers. */
enum pw_exit {
    PW_EXIT_OK,
    PW_EXIT_REGRESSION,
    PW_EXIT_USAGE,
    PW_EXIT_UNMEASURED
};

/* Why a suite fails as a whole, whatever its benchmarks' verdicts. */
enum pw_gate_reason {
    PW_GATE_NO_REASON,
    PW_GATE_INTERRUPTED,
    PW_GATE_INCOMPLETE,
    PW_GATE_METRIC_MISSING,
    PW_GATE_REGION_MISSING,
    PW_GATE_NOTHING_COMPARED,
    PW_GATE_NOTHING_TESTED,
    PW_GATE_EXCUSE_REFUSED,  /* nothing was compared, and only --strict minds */
    PW_GATE_ESCAPE_REFUSED,  /* the head took a benchmark out of the gate, which --strict minds */
    PW_GATE_REMOVAL_REFUSED, /* the head lacks a benchmark, which --strict minds */
    PW_GATE_BASELINE,        /* the comparison with the baseline has one of these reasons */
};

struct pw_gate_decision {
    enum pw_verdict verdict; /* never "accepted", nor past "measured" */
    enum pw_gate_reason reason;
    bool excused; /* nothing was compared, which passes with a warning */
    enum pw_exit exit;
};

/* All that the policy may know of a comparison. */
struct pw_gate_facts {
    size_t tally[PW_VERDICTS]; /* of benchmarks, and of regions that gate */
    bool strict;
    bool interrupted;
    bool incomplete;     /* a part of the suite has no results */
    bool is_shard;       /* the rest of the suite is measured elsewhere */
    bool metric_missing; /* no benchmark has a metric that was chosen to gate */
    bool region_missing; /* a gate on regions applies to nothing */
    bool untested;       /* no benchmark had enough samples for a test */
    bool escaped;        /* the head keeps a benchmark that the base ran from being compared */
    bool removed;        /* the head lacks a benchmark that the base has */
    bool excuses_base;   /* as `ci` does, so that a team can adopt perfward or mend its main */
    bool no_base;        /* the base as a whole gave nothing to measure */
    bool head_measured;  /* in at least one benchmark */
    const struct pw_gate_decision *baseline; /* against the pinned revision, or NULL */
};

struct pw_gate_decision pw_gate_decide(const struct pw_gate_facts *facts);

/* What one verdict means for the gate, so that a report can mark the benchmarks that fail it. */
enum pw_exit pw_gate_exit_of_verdict(enum pw_verdict verdict, bool strict);

/* For a command that ends with `status`, which is not PW_OK. */
enum pw_exit pw_gate_exit_of_failure(enum pw_status status);

#endif
