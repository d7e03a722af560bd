/* printed.h - what the driver for commands needs of the one for programs that print timings. */
#ifndef PW_MEASURE_DRIVERS_PRINTED_H
#define PW_MEASURE_DRIVERS_PRINTED_H

#include "measure/runner/program.h"

struct pw_printed_probe {
    void *program;      /* as that driver's listing leaves it; NULL if it prints no timings */
    bool follows_clock; /* it runs for a fixed time, which says nothing of its speed */
};

/* Runs a command that has had its pilot at other speeds, if that gives cause to. */
enum pw_status pw_printed_probe(struct pw_printed_probe *out, const struct pw_runner *command,
                                struct pw_error *err);

#endif
