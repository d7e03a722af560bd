/*
 * plan.h - how a benchmark's pairs are run, as a pure function of what is known of it.
 *
 * docs/method.md gives the reasons.
 */
#ifndef PW_MEASURE_PLAN_PLAN_H
#define PW_MEASURE_PLAN_PLAN_H

#include "measure/footprint/footprint.h"
#include "model/samples.h"
#include "model/settings.h"
#include "protocol/shared_clock.h"

/* The ways in which a pair departs from the author's own run. A failure is put down to the first.
 */
enum pw_plan_shortcut {
    PW_NARROWED = 1, /* to some of the program's benchmarks */
    PW_IN_TURNS = 2,
    PW_SHORTENED = 4,
};

enum pw_length {
    PW_FULL_LENGTH,
    PW_SHORT_BY_FLAGS,
    PW_SHORT_BY_CLOCK, /* which runs quickly */
};

/* What a side showed when it ran alone. */
struct pw_solo_run {
    struct pw_footprint footprint;
    double cpu_ns;
    double bytes;       /* of memory, that all its processes may need at once */
    bool lingers;       /* a child that outlives it does some of its work */
    bool threaded;      /* a process had more than one thread */
    bool helpers;       /* other threads or children did some of the work */
    bool parallel;      /* at the same time */
    size_t known_waits; /* of its timed waits, those that its clock can account for */
    bool clock_was_read, clock_was_polled;
};

struct pw_plan_facts {
    const struct pw_solo_run *sides; /* both */
    const struct pw_rules *rules;
    enum pw_interleave wish;
    double available_bytes;
    size_t slots;
    enum pw_length shortest; /* that the program allows */
    bool selects;            /* it can be told which benchmarks to run */
    bool times_itself;
    bool one_side;
    bool coarse_clocks; /* of CPU time */
    bool prepares;      /* a step runs before each process */
    bool has_regions;
    bool observed;
    bool identical;
    bool indirect;                /* other pairs' layouts could take the place of its own */
    bool late_threads;            /* that its pilot run did not show */
    unsigned forgone;             /* shortcuts that are not to be taken */
    const char *why_not_in_turns; /* where that is one of those */
};

struct pw_plan {
    unsigned shortcuts;
    const char *whole; /* why the sides alternate whole, or NULL */
    enum pw_length length;
    enum pw_clock_mode clock;
    bool parallel;   /* it needs every CPU */
    bool spreads;    /* its threads over them, at each turn */
    bool concurrent; /* others can be measured at the same time */
};

struct pw_plan pw_plan_choose(struct pw_arena *arena, const struct pw_plan_facts *facts);

/* Equal for plans under which processes run alike. */
unsigned pw_plan_number(const struct pw_plan *plan);

#endif
