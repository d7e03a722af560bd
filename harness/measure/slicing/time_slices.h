/*
 * time_slices.h - two unmodified programs that take turns, by SIGSTOP and SIGCONT.
 *
 * Each is a process group that a launcher has started. A stopped program's sleeps and transfers go
 * on, and so would cost it nothing. So each turn ends with a look at the program, which keeps the
 * turn if it is waiting. Turns have random lengths, so the looks also estimate how long it waits.
 *
 * A turn lasts about 1 ms, or 1.5 ms with threads, and the side that is behind goes next. Work with
 * one thread at a time, even in several processes, keeps both sides on one CPU.
 *
 * With two CPUs to spare, two single-threaded sides can both run, and exchange their CPUs at each
 * turn. That takes half as long, and they still meet the same machine.
 */
#ifndef PW_MEASURE_SLICING_TIME_SLICES_H
#define PW_MEASURE_SLICING_TIME_SLICES_H

#include <pthread.h>

#include "measure/slicing/markers.h"
#include "measure/slicing/process_group.h"
#include "os/channel.h"
#include "protocol/shared_clock.h"
#include "util/random.h"

struct pw_sliced {
    /* The caller sets these, and zeroes the rest. */
    struct pw_channel *launcher;
    struct pw_shared_clock *clock; /* or NULL */
    struct pw_markers markers;     /* so that neither side gets ahead by a benchmark */
    int cpu;                       /* that it starts on, where they exchange CPUs */

    struct pw_process_group group; /* of which the caller may set `cpus` */
    uint64_t first_turn_end_ns;    /* 0 if it ended in its first turn */
    uint64_t last_turn_ns;         /* when that began */
    double between_ns;             /* the turns between those two */
    double had_ns;                 /* all that it has had of the CPU */
    size_t looks;
    double idle_ns; /* the turns at whose end no thread could run */
    /* By the looks, the CPU time that its threads wanted: in all turns, and in contended ones. */
    double wanted_ns, contended_wanted_ns;
    double contended_ns;   /* the turns in which other programs left too few CPUs */
    size_t parallel_turns; /* in which its threads did run at once */
    double unstopped_ns;   /* the turns since it was last stopped */
    bool stopped;
    uint64_t stopped_ns;     /* when its latest turn ended */
    size_t surplus_runnable; /* the sum over looks of the threads beyond one that could */
    double marked_ns;        /* what it had had at its latest marker */
    double unmarked_ns;      /* its turns since then, which count toward its timeout */
    bool ended;              /* its launcher's message is ready to receive */
};

struct pw_time_slices {
    struct pw_sliced *sides; /* in the order of their first turns */
    size_t count;            /* a lone one is only looked at */
    double turn_ns;          /* on average */
    struct pw_random *random;
    bool by_cpu_time; /* they share one CPU, which other programs may take a turn from */
    size_t cpus;      /* that a side may use, where it spreads over them; or 0 */
    size_t online_cpus;
    bool exchanges; /* both run at once. The caller keeps to the first one's CPU */
    /* Has side `number`'s launcher start it, and leaves it the message that gives its id. */
    enum pw_status (*start)(void *context, size_t number, struct pw_error *err);
    void *context;
    pthread_mutex_t *staging; /* held from then until its first turn has loaded its files */
    size_t at_fault;          /* after a failure */
};

/* Returns once all have ended. After a failure, none is left running or stopped. */
enum pw_status pw_time_slices_run(struct pw_time_slices *slices, struct pw_error *err);

/* The length of all its turns, given when it was executed and when it ended. */
double pw_sliced_elapsed_ns(const struct pw_sliced *side, uint64_t start_ns, uint64_t end_ns);

/*
 * Of those, what other programs took from a side with several threads, given all its CPU time. Its
 * contended turns are shortened by the share of their wanted CPU time that it did not get.
 * A thread that is ready may have little to do, so they keep at least the busiest one's CPU time,
 * and all of it unless its threads are known to run at once.
 */
double pw_sliced_denied_ns(const struct pw_sliced *side, double elapsed_ns, double cpu_ns,
                           bool is_parallel);

#endif
