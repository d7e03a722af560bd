/*
 * probe_file.h - how the command steers the probe, a library that it preloads into counting runs.
 *
 * Benchmarks read a clock just before and after what they time. The probe numbers those readings
 * from 0, and counts in the windows between chosen pairs of them. It can also make the clock follow
 * a script, which decides how many iterations a framework runs, and makes every run the same.
 *
 * The library comes with the command, so like shared_clock.h this can change with any release.
 */
#ifndef PW_PROTOCOL_PROBE_FILE_H
#define PW_PROTOCOL_PROBE_FILE_H

#include <limits.h>

#include "protocol/wire.h"

/* Holds the path of the file, which every process maps. */
#define PW_PROBE_VARIABLE "PERFWARD_PROBE"

#define PW_PROBE_STRETCHES 65536
#define PW_PROBE_MODULES 128
#define PW_PROBE_STACKS 16384
#define PW_PROBE_DEPTH 24

/* Which readings are numbered. */
enum pw_probe_clock {
    PW_PROBE_NO_CLOCK,     /* all of every process counts */
    PW_PROBE_THREAD_CLOCK, /* of the thread's CPU time, which stays real: a kernel's spans */
    PW_PROBE_CPU_CLOCKS,   /* of either CPU clock, on any thread */
    PW_PROBE_STEADY_CLOCK, /* of CLOCK_MONOTONIC, on the main thread */
    PW_PROBE_EVERY_CLOCK,  /* which all stay real. One window spans all the counted readings */
};

struct pw_reading_range {
    uint64_t from;
    uint64_t until; /* the first that is not in it */
};

struct pw_clock_script {
    enum pw_probe_clock clock;
    bool moves_steady_clock; /* by as much as the CPU clocks */
    /* After a reading the clock moves by the step of the first zone that has it, or else this. */
    uint64_t step_ns;
    struct pw_clock_zone {
        struct pw_reading_range readings;
        uint64_t step_ns;
    } zones[3];
    struct pw_reading_range
        counted; /* each thread's readings here open and close windows in turn */
};

/* Readings that were made from one stack frame, while the report and the errors had one size. */
struct pw_reading_stretch {
    uint64_t from;
    uint64_t frame; /* 0 where every clock is numbered */
    uint64_t report_bytes;
    uint64_t error_bytes;
    struct pw_probe_moment {
        uint64_t wall_ns;
        uint64_t cpu_ns;
    } first, last;
};

struct pw_allocation_stack {
    uint64_t hash; /* 0 while it is free */
    uint64_t allocations;
    uint64_t bytes;
    uint64_t depth;
    struct {
        uint64_t module;
        uint64_t address; /* as the module was linked */
    } frames[PW_PROBE_DEPTH];
};

/* In the windows. The command may zero it while none is open. */
struct pw_probe_totals {
    uint64_t windows;
    uint64_t cpu_ns; /* only in a rehearsal */
    uint64_t events[PW_WIRE_EVENTS];
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t peak_bytes; /* of one process, with what it held before the window */
};

struct pw_probe_file {
    /* From the command. */
    struct pw_clock_script script;
    char report[PATH_MAX]; /* empty unless this is a rehearsal, which notes stretches */
    char errors[PATH_MAX]; /* may be empty even then */
    char events[PW_WIRE_EVENTS][256];
    uint64_t event_count;
    bool notes_stacks;
    bool switches_callgrind; /* on for the counted readings, and off after them */

    /* From the program. */
    int32_t pid;         /* of the first process to load the probe */
    char uncounted[256]; /* why the totals are wrong, or empty */
    uint64_t readings;
    struct pw_probe_totals totals;
    uint64_t stretch_count; /* may be more than there is room for, as may that of modules */
    uint64_t module_count;
    struct pw_reading_stretch stretches[PW_PROBE_STRETCHES];
    char modules[PW_PROBE_MODULES][PATH_MAX];
    struct pw_allocation_stack stacks[PW_PROBE_STACKS];
};

#endif
