/* calls.h - the system calls that a footprint is taken from, and what each does. */
#ifndef PW_MEASURE_FOOTPRINT_CALLS_H
#define PW_MEASURE_FOOTPRINT_CALLS_H

#include <stdbool.h>
#include <stddef.h>

enum pw_call_effect {
    PW_CALL_OPENS,     /* with flags in the argument after the path */
    PW_CALL_OPENS_HOW, /* the same, behind a pointer */
    PW_CALL_EXECUTES,
    PW_CALL_READS,
    PW_CALL_EXAMINES,
    PW_CALL_WRITES,
    PW_CALL_LOCKS,
    PW_CALL_CONTROLS, /* fcntl() */
    PW_CALL_MAKES_SOCKET,
    PW_CALL_BINDS,
    PW_CALL_CONNECTS,
    PW_CALL_USES_KEY,
    PW_CALL_USES_QUEUE,
    PW_CALL_HIDES_CALLS,
    PW_CALL_MAPS_CODE,
    PW_CALL_MAKES_CODE,
    PW_CALL_SLEEPS,
    PW_CALL_SETS_ALARM,
    PW_CALL_MAKES_TIMER,
    PW_CALL_SYNCS,
    PW_CALL_WAITS_ON_FUTEX,
    PW_CALL_LEAVES_GROUP,
    PW_CALL_PINS,
    PW_CALL_CLOSES_INPUT,
    PW_CALL_EXITS,
};

/* Arguments are counted from 1. A path is relative to the folder in the argument before it, if
 * `at`. */
struct pw_call_rule {
    int number;
    enum pw_call_effect effect;
    int paths[2];
    bool at;
    int unless_zero;
    unsigned bits; /* of that argument, which alone count; 0 for all */
};

/* A call may have several rows. */
extern const struct pw_call_rule pw_call_rules[];
extern const size_t pw_call_rule_count;

#endif
