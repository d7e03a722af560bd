/*
 * launcher.h - a small copy of perfward that starts commands, and accounts for them.
 *
 * A child's peak memory starts from that of the process that forked it, and its counters are
 * inherited from there too. So commands are forked by a small process that does nothing else.
 * It adopts the children that a command leaves behind, whose work is the command's too.
 *
 *   run: the CPU plus one or 0, 1 for a group of its own, how long to wait, a spawn request, the
 * events started: its id, or 0. Only for such a group ran: wait status, errno of exec, peak bytes,
 * why events were not counted, the tally, its start, how long its children outlived it, and what is
 * left of them
 */
#ifndef PW_MEASURE_EXEC_LAUNCHER_H
#define PW_MEASURE_EXEC_LAUNCHER_H

#include "os/channel.h"

struct pw_launch {
    struct pw_spawn_request spawn;
    struct pw_strings events;
    int cpu;          /* the one that it is to run on, or -1 */
    bool own_group;   /* so that it can be stopped */
    double linger_ns; /* how long to wait for children that outlive it */
};

enum pw_leftovers {
    PW_NO_LEFTOVERS,
    PW_DAEMON_LEFT, /* only processes in sessions of their own */
    PW_WORK_LEFT,
};

struct pw_launched {
    int wait_status;
    int failure; /* the errno with which it could not be executed, or 0 */
    double peak_bytes;
    const char *uncounted; /* why not, or NULL */
    struct pw_tally tally;
    uint64_t start_ns;
    double lingered_ns; /* of the elapsed time, after the command itself had ended */
    enum pw_leftovers leftovers;
};

/* Does nothing to one that is open. Its commands inherit the caller's CPUs. */
enum pw_status pw_launcher_open(struct pw_channel *launcher, double timeout_ns,
                                struct pw_error *err);
enum pw_status pw_launcher_start(struct pw_channel *launcher, const struct pw_launch *launch,
                                 struct pw_error *err);
enum pw_status pw_launcher_await(struct pw_arena *arena, struct pw_channel *launcher,
                                 struct pw_launched *out, struct pw_error *err);

int pw_launcher_main(void);

#endif
