/*
 * worker.h - one process of a benchmark program, as the command sees it.
 *
 * On PW_EBENCHMARK the process is gone, and `state` and the error say why.
 */
#ifndef PW_MEASURE_DRIVERS_MICRO_WORKER_H
#define PW_MEASURE_DRIVERS_MICRO_WORKER_H

#include "measure/counting/counting.h"
#include "measure/exec/slices.h"
#include "os/channel.h"

struct pw_user_sample {
    struct pw_metric metric;
    double value;
};

struct pw_worker {
    struct pw_arena *arena; /* for what the process says */
    struct pw_channel channel;
    enum pw_state state;
    struct pw_process_facts facts;
    struct pw_user_sample *metrics;
    size_t metric_count;
    bool keeps_stolen_time; /* as its sink says */
    bool has_result;
    uint64_t result_hash;
};

/* Asks a program for the names of its benchmarks. */
enum pw_status pw_worker_list(struct pw_worker *worker, struct pw_strings *out,
                              struct pw_spawn_request spawn, double timeout_ns,
                              struct pw_error *err);

/* Starts a process on the job's benchmark. It sets up while we go on. `counting` may be NULL. */
enum pw_status pw_worker_start(struct pw_worker *worker, const struct pw_sink *sink,
                               enum pw_side side, struct pw_spawn_request spawn,
                               const struct pw_counting_run *counting, struct pw_error *err);
/* Waits until it has reached its loop. */
enum pw_status pw_worker_await_loop(struct pw_worker *worker, struct pw_error *err);

void pw_worker_pin(struct pw_worker *worker, unsigned cpu);
enum pw_status pw_worker_describe(struct pw_worker *worker, double *data_bytes,
                                  double *empty_loop_ns, struct pw_error *err);
enum pw_status pw_worker_slice(struct pw_worker *worker, uint64_t warm, uint64_t iterations,
                               struct pw_tally *out, struct pw_error *err);

/* Lets it leave its loop, and then waits for its checks, its metrics and its exit. */
void pw_worker_release(struct pw_worker *worker);
enum pw_status pw_worker_await_exit(struct pw_worker *worker, struct pw_error *err);

#endif
