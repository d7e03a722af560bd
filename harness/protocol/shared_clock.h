/*
 * shared_clock.h - how the command steers the clock library, which it preloads into a program.
 *
 * Each process of one side maps the same small file. The library comes with the command, so unlike
 * the rest of this folder, this can change with any release.
 */
#ifndef PW_PROTOCOL_SHARED_CLOCK_H
#define PW_PROTOCOL_SHARED_CLOCK_H

#include <stdint.h>

/* Holds the path of the file. */
#define PW_SHARED_CLOCK_VARIABLE "PERFWARD_CLOCK"

enum pw_clock_mode {
    PW_CLOCK_REAL,
    PW_CLOCK_CPU,  /* time passes while the thread runs, and by its waits */
    PW_CLOCK_TURNS /* time passes during the side's turns */
};

struct pw_shared_clock {
    /* From the command. */
    uint32_t mode;
    uint32_t keeps_aslr;
    uint32_t writes_lines; /* its output is written line by line, as to a terminal */
    uint32_t is_command; /* which is timed from outside, and so may sleep before it reads a clock */
    /*
     * Above 1, all its clocks run this many times as fast, from `origin_ns` of the monotonic clock.
     * Its waits keep their true length, so every time that it takes is too long by just that
     * factor.
     */
    double speed;
    uint64_t origin_ns;
    uint64_t reading_ns; /* of true time, that each reading of a quick clock is to seem to take */
    uint64_t away_ns;    /* the total of the other side's turns */
    uint64_t idle_ns;    /* of its own, as far as it was seen to wait in them */
    /* From the program. */
    uint64_t readings_ns; /* the total of `reading_ns` */
    uint32_t connected; /* to a server, which must not see false times, so it has true ones since */
    int32_t timekeeper; /* the first thread that read a clock; or 0 */
    uint32_t sleeping;  /* that one is, and will add it to `slept_ns`, so it is not idle */
    uint64_t slept_ns;
    uint64_t known_waits; /* sleeps and alarms that turns would not disturb */
    uint32_t was_polled;  /* read over and over, as by a loop that waits for a deadline */
};

#endif
