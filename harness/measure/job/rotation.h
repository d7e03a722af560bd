/*
 * rotation.h - what varies from one pair to the next: who goes first, the layout, the stack's
 * offset, and the counters.
 *
 * Each follows from the number of the pair alone, so no choice can depend on a result.
 */
#ifndef PW_MEASURE_JOB_ROTATION_H
#define PW_MEASURE_JOB_ROTATION_H

#include "counters/plan.h"

struct pw_rotation {
    size_t pairs; /* the number of the next, which the scheduler sets */
    uint64_t seed;
    unsigned layouts; /* 0 unless every side has them */
    const struct pw_counter_plan *counters;
    /*
     * Regions read the events that their process counts itself. Events that are counted from
     * outside would not fit on the PMU again inside, so there regions have passes of their own.
     */
    bool counted_inside;
    bool has_regions;
};

/* Who goes first in turn `number`. Each two are ABBA or BAAB, so that steady drift cancels. */
enum pw_side pw_rotation_first(uint64_t seed, size_t number);

/* The setting for the environment of both sides of the next pair, which gives the offset. */
const char *pw_rotation_stack_offset(struct pw_arena *arena, const struct pw_rotation *rotation);

/* The layout and the counter pass of the next pair. */
unsigned pw_rotation_layout(const struct pw_rotation *rotation);
size_t pw_rotation_pass(const struct pw_rotation *rotation);
/* The pass whose events it counts for its regions, which is past the last where it counts none. */
size_t pw_rotation_region_pass(const struct pw_rotation *rotation);
/* The events of a pass, or none for one that is past the last. */
struct pw_strings pw_rotation_events(const struct pw_rotation *rotation, size_t pass);

/* How many pairs run each alignment twice in every pass. */
size_t pw_rotation_cycle(const struct pw_rotation *rotation);
unsigned pw_rotation_layouts_used(const struct pw_rotation *rotation, size_t pairs);

#endif
