#include "measure/drivers/micro/worker.h"

#include <inttypes.h>

static const char *take_text(struct pw_worker *worker)
{
    return pw_arena_copy(worker->arena, pw_message_take(&worker->channel.message));
}

static void take_metric(struct pw_worker *worker)
{
    struct pw_message *message = &worker->channel.message;
    struct pw_user_sample *sample = PW_APPEND(worker->arena, worker->metrics, worker->metric_count);
    sample->metric.name = take_text(worker);
    sample->metric.unit = take_text(worker);
    sample->metric.higher_is_better = pw_message_take_count(message) != 0;
    sample->metric.source = "user";
    sample->value = pw_message_take_real(message);
}

/* Handles whatever else arrives before `verb`. `names` collects a listing, and may be NULL. */
static enum pw_status await(struct pw_worker *worker, const char *verb, const char *when,
                            struct pw_strings *names, struct pw_error *err)
{
    struct pw_message *message = &worker->channel.message;
    for (;;) {
        enum pw_status status = pw_channel_receive(&worker->channel, when, err);
        if (status != PW_OK) {
            worker->state = PW_FAILED;
            return status;
        }
        if (pw_message_is(message, verb))
            return PW_OK;
        if (pw_message_is(message, "skipped") || pw_message_is(message, "failed")) {
            worker->state = pw_message_is(message, "skipped") ? PW_SKIPPED : PW_FAILED;
            pw_channel_close(&worker->channel);
            return pw_fail(err, PW_EBENCHMARK, "%s", pw_message_take(message));
        }
        if (pw_message_is(message, "uncounted"))
            worker->facts.uncounted = take_text(worker);
        else if (pw_message_is(message, "partial"))
            worker->facts.partial = take_text(worker);
        else if (pw_message_is(message, "metric"))
            take_metric(worker);
        else if (names && pw_message_is(message, "benchmark"))
            pw_strings_add(worker->arena, names, take_text(worker));
    }
}

static enum pw_status open_channel(struct pw_worker *worker, struct pw_spawn_request spawn,
                                   double timeout_ns, struct pw_error *err)
{
    enum pw_status status = pw_channel_open(&worker->channel, spawn, timeout_ns, err);
    worker->state = status == PW_OK ? PW_MEASURED : PW_FAILED;
    return status;
}

enum pw_status pw_worker_list(struct pw_worker *worker, struct pw_strings *out,
                              struct pw_spawn_request spawn, double timeout_ns,
                              struct pw_error *err)
{
    enum pw_status status = open_channel(worker, spawn, timeout_ns, err);
    if (status != PW_OK)
        return status;
    status = await(worker, "hello", "before it reached PW_MAIN", NULL, err);
    if (pw_status_is_unmeasured(status))
        pw_error_set(err, "%s. If it is not a perfward benchmark program, measure it as a command",
                     err->message);
    if (status != PW_OK)
        return status;
    uint64_t version = pw_message_take_count(&worker->channel.message);
    if (version == 0 || version > PW_WIRE_VERSION)
        return pw_fail(err, PW_EBENCHMARK,
                       "%s speaks version %" PRIu64
                       " of perfward's protocol, and this perfward knows none after %d. Upgrade "
                       "perfward, or link the program with this one's library",
                       spawn.argv[0], version, PW_WIRE_VERSION);
    pw_channel_say(&worker->channel, "list");
    status = await(worker, "done", "while listing its benchmarks", out, err);
    return status == PW_OK ? pw_channel_finish(&worker->channel, err) : status;
}

enum pw_status pw_worker_start(struct pw_worker *worker, const struct pw_sink *sink,
                               enum pw_side side, struct pw_spawn_request spawn,
                               const struct pw_counting_run *counting, struct pw_error *err)
{
    double timeout_ns = counting ? pw_counting_timeout_ns(counting) : pw_job_timeout_ns(sink->job);
    enum pw_status status = open_channel(worker, spawn, timeout_ns, err);
    if (status != PW_OK)
        return status;
    struct pw_message *message = &worker->channel.message;
    worker->keeps_stolen_time = sink->keeps_stolen_time;
    pw_message_start(message, "run");
    pw_message_put(message, pw_sink_row(sink)->local_names[side]);
    pw_message_put_count(message, counting && counting->tool == PW_TOOL_CALLGRIND);
    const struct pw_strings events = pw_sink_events(sink);
    for (size_t i = 0; !counting && i < events.count; i++)
        pw_message_put(message, events.items[i]);
    pw_channel_send(&worker->channel);
    return PW_OK;
}

enum pw_status pw_worker_await_loop(struct pw_worker *worker, struct pw_error *err)
{
    enum pw_status status = await(worker, "ready", "during set-up", NULL, err);
    worker->channel.output_bytes = 0;
    return status;
}

void pw_worker_pin(struct pw_worker *worker, unsigned cpu)
{
    pw_message_start(&worker->channel.message, "pin");
    pw_message_put_count(&worker->channel.message, cpu);
    pw_channel_send(&worker->channel);
}

enum pw_status pw_worker_describe(struct pw_worker *worker, double *data_bytes,
                                  double *empty_loop_ns, struct pw_error *err)
{
    pw_channel_say(&worker->channel, "describe");
    pw_channel_thaw(&worker->channel);
    enum pw_status status = await(worker, "description", "in its loop", NULL, err);
    *data_bytes = (double)pw_message_take_count(&worker->channel.message);
    *empty_loop_ns = pw_message_take_real(&worker->channel.message);
    return status;
}

enum pw_status pw_worker_slice(struct pw_worker *worker, uint64_t warm, uint64_t iterations,
                               struct pw_tally *out, struct pw_error *err)
{
    struct pw_message *message = &worker->channel.message;
    pw_message_start(message, "slice");
    pw_message_put_count(message, warm);
    pw_message_put_count(message, iterations);
    pw_channel_send(&worker->channel);
    pw_channel_thaw(&worker->channel);
    enum pw_status status = await(worker, "slice", "in its loop", NULL, err);
    pw_message_take_tally(message, out);
    if (worker->keeps_stolen_time)
        out->field[PW_TALLY_STOLEN_NS] = out->field[PW_TALLY_HELPER_STOLEN_NS] = 0;
    return status;
}

void pw_worker_release(struct pw_worker *worker)
{
    pw_channel_say(&worker->channel, "finish");
    pw_channel_thaw(&worker->channel);
}

enum pw_status pw_worker_await_exit(struct pw_worker *worker, struct pw_error *err)
{
    struct pw_message *message = &worker->channel.message;
    enum pw_status status = await(worker, "done", "after its loop", NULL, err);
    if (status != PW_OK)
        return status;
    worker->facts.peak_bytes = (double)pw_message_take_count(message);
    for (size_t i = 0; i < PW_COUNT(worker->facts.work); i++)
        worker->facts.work[i] = pw_message_take_real(message);
    worker->has_result = pw_message_take_count(message) != 0;
    worker->result_hash = pw_message_take_count(message);
    status = pw_channel_finish(&worker->channel, err);
    if (status != PW_OK)
        worker->state = PW_FAILED;
    return status;
}
