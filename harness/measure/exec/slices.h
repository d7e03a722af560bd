/*
 * slices.h - from the slices of one pair of processes to one sample a side.
 *
 * Nothing is ever left out for being slow. Time is taken off, or a round left out, only where the
 * kernel says that something else had the CPU.
 */
#ifndef PW_MEASURE_DRIVERS_MICRO_SLICES_H
#define PW_MEASURE_DRIVERS_MICRO_SLICES_H

#include "measure/job/sink.h"

/* One slice from each side, run back to back. */
struct pw_round {
    struct pw_tally tally[PW_SIDES];
    uint64_t iterations[PW_SIDES];
    enum pw_side first;
    bool contended; /* other programs wanted a CPU just before or after */
};

/* What a process said about itself, beside its slices. */
struct pw_process_facts {
    double peak_bytes;
    double work[3];        /* bytes, items and flops in an iteration */
    const char *uncounted; /* why its events were not counted, or NULL */
    const char *partial;   /* why they miss other threads, or NULL */
};

/* The slice's elapsed time, less what is known to have gone to other programs. */
double pw_slices_net_ns(const struct pw_tally *tally);

/* Whether outside load spoiled a threaded slice, or either slice of a round. */
bool pw_slices_disturbed(const struct pw_tally *tally, bool contended);
bool pw_round_disturbed(const struct pw_round *round);

/* Whether other programs took so much from a process that its own clock's times are spoiled. */
bool pw_slices_lost_cpu(const struct pw_tally *tally);

/* Adds the pair's samples. Returns whether other programs took the CPU from either side. */
bool pw_slices_record(struct pw_sink *sink, const struct pw_round *rounds, size_t count,
                      const struct pw_process_facts facts[PW_SIDES]);

#endif
