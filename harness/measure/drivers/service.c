/*
 * The driver for servers. Each sample is a fresh server under one run of its load, and the sides
 * alternate. Only the server's processes are accounted for, and only while the load runs.
 */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "counters/catalog.h"
#include "import/common/imported.h"
#include "import/import.h"
#include "measure/exec/binary_layout.h"
#include "measure/exec/hooks.h"
#include "measure/exec/instrumentation.h"
#include "measure/exec/supervisor.h"
#include "measure/footprint/footprint.h"
#include "measure/footprint/review.h"
#include "measure/job/driver.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/placement.h"
#include "os/port.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "util/text.h"
#include "util/units.h"

#define PORT_MARK "{port}"

static const struct pw_metric ready_time = {"ready_time", "ns", .source = "kernel"};

struct service {
    struct pw_hooks hooks;
    struct pw_binary_layout layout;
    struct pw_instrumentation tools;
};

/* One server, from its start to its end. */
struct serving {
    struct pw_arena *arena;
    struct service *service;
    struct pw_sink *sink;
    enum pw_side side;
    const struct pw_service *steps;
    struct pw_channel supervisor;
    unsigned port;
    const char *log;
    struct pw_strings env;   /* for every step */
    const char *step_output; /* of the step that failed, if it was not the server */
    struct pw_server_state before, after;
    struct pw_footprint footprint; /* in the first pair */
    const struct pw_result *load;  /* as the load generator reported it */
};

static const char *with_port(const struct serving *serving, const char *text)
{
    return pw_text_replace(serving->arena, text, PORT_MARK,
                           pw_arena_printf(serving->arena, "%u", serving->port));
}

static enum pw_status run_step(struct serving *serving, struct pw_capture *out, const char *what,
                               const char *command, struct pw_error *err)
{
    const struct pw_hook hook = {what, with_port(serving, command), serving->env.items};
    enum pw_status status =
        pw_hooks_try(serving->arena, out, serving->sink->job, serving->side, hook, err);
    serving->step_output = status == PW_OK ? NULL : out->output.data;
    return status;
}

static enum pw_status start(struct serving *serving, struct pw_error *err)
{
    struct pw_arena *arena = serving->arena;
    const struct pw_job *job = serving->sink->job;
    struct pw_spawn_request spawn = {.folder = pw_job_site(job, serving->side)->folder,
                                     .output_path = serving->log};
    struct pw_strings argv = {0};
    struct pw_strings env = {0};
    const struct pw_strings events = pw_sink_events(serving->sink);
    enum pw_status status = pw_port_find_free(&serving->port, err);
    pw_strings_extend(arena, &serving->env,
                      PW_WORDS(with_port(serving, "PORT=" PORT_MARK),
                               with_port(serving, "PERFWARD_PORT=" PORT_MARK)));
    pw_strings_extend(arena, &env, job->entries[serving->side]->env.items);
    pw_strings_extend(arena, &env, serving->env.items);
    if (status == PW_OK)
        status =
            pw_instrumentation_prepare(&serving->service->tools, serving->side, arena, &env, err);
    if (status == PW_OK)
        status = pw_job_words(arena, &argv, job, serving->side, err);
    if (status == PW_OK)
        status = pw_binary_layout_next(arena, &serving->service->layout, serving->sink,
                                       serving->side, &spawn.file, err);
    for (size_t i = 0; i < argv.count; i++)
        argv.items[i] = with_port(serving, argv.items[i]);
    for (size_t i = 0; i < env.count; i++)
        env.items[i] = with_port(serving, env.items[i]);
    spawn.argv = argv.items;
    spawn.env = env.items;
    return status == PW_OK ? pw_supervisor_start(&serving->supervisor, &spawn, &events,
                                                 pw_job_timeout_ns(job), err)
                           : status;
}

/* Fails if the server is gone. That explains whatever else has failed, and so replaces it. */
static enum pw_status read_server(struct serving *serving, struct pw_server_state *out,
                                  const char *when, struct pw_error *err)
{
    enum pw_status status =
        pw_supervisor_read(serving->arena, &serving->supervisor, out, out == &serving->after, err);
    if (status != PW_OK || (out->alive && out->wait_status == 0))
        return status;
    serving->step_output = NULL;
    return pw_fail(err, PW_EBENCHMARK, "its server %s %s",
                   pw_process_describe(serving->arena, out->wait_status), when);
}

static bool is_ready(struct serving *serving)
{
    const char *ready = serving->steps->ready;
    if (!ready)
        return pw_port_answers(serving->port, NULL);
    if (pw_text_starts(ready, "http://")) {
        const char *path = strchr(ready + strlen("http://"), '/');
        return pw_port_answers(serving->port, path ? path : "/");
    }
    struct pw_capture capture;
    struct pw_error ignored;
    return run_step(serving, &capture, "its ready step", ready, &ignored) == PW_OK;
}

static enum pw_status await_ready(struct serving *serving, struct pw_error *err)
{
    uint64_t start_ns = pw_clock_now_ns();
    double timeout_ns = pw_job_timeout_ns(serving->sink->job);
    for (;;) {
        bool ready = is_ready(serving);
        enum pw_status status = read_server(serving, &serving->before, "before it was ready", err);
        if (status != PW_OK || ready)
            return status;
        if (pw_clock_since_ns(start_ns) > timeout_ns)
            break;
        usleep((useconds_t)fmin(2e3 + pw_clock_since_ns(start_ns) / 1e4, 2e5));
    }
    if (serving->step_output && !*serving->step_output)
        serving->step_output = NULL;
    return pw_fail(
        err, PW_EBENCHMARK,
        "its server was not ready after %s: %s. It must listen on 127.0.0.1, at the port "
        "that " PORT_MARK " and $PORT give. If it is only slow, raise --timeout",
        pw_units_format(timeout_ns, "ns").text,
        serving->steps->ready ? "its ready step never succeeded" : "nothing accepts connections");
}

static enum pw_status read_load(struct serving *serving, const struct pw_buffer *output,
                                struct pw_error *err)
{
    struct pw_imported imported;
    enum pw_status status =
        pw_import_parse(serving->arena, &imported, "the load's output", output->data,
                        output->length, &(struct pw_import_hints){0}, err);
    serving->step_output = output->data;
    if (!pw_text_equal(imported.format, "wrk") && !pw_text_equal(imported.format, "vegeta"))
        return pw_fail(err, PW_EBENCHMARK,
                       "its load step printed no report of wrk or vegeta. Use `wrk --latency`, or "
                       "end the step with `vegeta report -type=json`");
    if (status != PW_OK)
        return PW_EBENCHMARK;
    struct pw_run run = pw_import_latest(serving->arena, &imported);
    PW_EACH(result, run.results, run.count)
        if (result->state != PW_MEASURED)
            return pw_fail(err, PW_EBENCHMARK, "%s", result->reason);
    if (run.count > 1 || imported.count > 1 || pw_result_find(run.results, "error_rate")->count > 1)
        return pw_fail(err, PW_EBENCHMARK,
                       "its load step printed several reports. Warm up in the reset step, and give "
                       "each endpoint an entry of its own");
    serving->load = run.results;
    serving->step_output = NULL;
    return PW_OK;
}

static enum pw_status load(struct serving *serving, struct pw_error *err)
{
    const struct pw_placement *placement = &serving->sink->slot->placement;
    enum pw_status status = pw_instrumentation_attach(&serving->service->tools, serving->side,
                                                      serving->supervisor.pid, true, err);
    pw_instrumentation_begin(&serving->service->tools, serving->side);
    if (status == PW_OK)
        status = read_server(serving, &serving->before, "before its load", err);
    if (status != PW_OK)
        return status;

    struct pw_capture capture;
    pw_placement_step_aside(placement);
    uint64_t start_ns = pw_clock_now_ns();
    status = run_step(serving, &capture, "its load step", serving->steps->load, err);
    uint64_t end_ns = pw_clock_now_ns();
    pw_placement_roam(placement);
    if (status == PW_EINTERRUPTED)
        return status;
    enum pw_status survived = read_server(serving, &serving->after, "under its load", err);
    status = survived == PW_OK ? status : survived;
    if (status == PW_OK)
        status = read_load(serving, &capture.output, err);
    if (status == PW_OK && serving->sink->rotation.pairs == 0)
        serving->footprint = pw_footprint_of_descendants(serving->arena, serving->supervisor.pid);
    if (status == PW_OK)
        pw_instrumentation_window(&serving->service->tools, serving->side, start_ns, end_ns,
                                  (double)serving->load->iterations);
    return status;
}

/* Whatever has happened. A stop step that fails is a failure only where all else went well. */
static enum pw_status stop(struct serving *serving, enum pw_status status, struct pw_error *err)
{
    int postponed = pw_interrupt_postpone();
    const char *output = serving->step_output;
    struct pw_capture capture;
    struct pw_error second;
    if (serving->steps->stop && status == PW_OK) {
        status = run_step(serving, &capture, "its stop step", serving->steps->stop, err);
    } else if (serving->steps->stop && serving->port) {
        run_step(serving, &capture, "its stop step", serving->steps->stop, &second);
        serving->step_output = output;
    }
    pw_supervisor_stop(&serving->supervisor);
    pw_interrupt_resume(postponed);
    return status;
}

static enum pw_status serve(struct serving *serving, struct pw_error *err)
{
    struct pw_capture capture;
    enum pw_status status = start(serving, err);
    if (status == PW_OK)
        status = await_ready(serving, err);
    if (status == PW_OK && serving->steps->reset)
        status = run_step(serving, &capture, "its reset step", serving->steps->reset, err);
    if (status == PW_OK)
        status = load(serving, err);
    pw_instrumentation_end(&serving->service->tools, serving->side, status == PW_OK);
    const char *log = status == PW_OK ? NULL : pw_file_tail(serving->arena, serving->log);
    status = stop(serving, status, err);

    const char *output = serving->step_output ? serving->step_output : log;
    return pw_sink_blame(serving->sink, serving->side, status,
                         output ? pw_text_tail(serving->arena, output, 14) : NULL, err);
}

static void add_load_metrics(const struct serving *serving)
{
    struct pw_sink *sink = serving->sink;
    struct pw_arena *arena = sink->arena;
    PW_EACH(series, serving->load->series, serving->load->series_count) {
        struct pw_metric metric = series->metric;
        if (!series->count || pw_text_equal(metric.name, "error_rate"))
            continue;
        metric.name = pw_arena_copy(arena, metric.name);
        metric.unit = pw_arena_copy(arena, metric.unit);
        pw_sink_add(sink, serving->side, &metric, series->samples[0].value, false);
    }
    if (!pw_result_find(serving->load, PW_MEDIAN_LATENCY))
        pw_sink_warn(sink, serving->side,
                     "its load gives no median latency, so the mean stands in. Give wrk --latency");
}

static void record(const struct serving *serving)
{
    struct pw_sink *sink = serving->sink;
    struct pw_result *result = &pw_sink_row(sink)->result[serving->side];
    const struct pw_tally *before = &serving->before.tally;
    const struct pw_tally *after = &serving->after.tally;
    double requests = (double)serving->load->iterations;
    const struct {
        const struct pw_metric *metric;
        enum pw_tally_field field;
    } shares[] = {{pw_catalog_builtin(PW_CPU_TIME), PW_TALLY_CPU_NS},
                  {&ready_time, PW_TALLY_WAITED_NS},
                  {pw_catalog_builtin(PW_PAGE_FAULTS), PW_TALLY_PAGE_FAULTS},
                  {pw_catalog_builtin(PW_CONTEXT_SWITCHES), PW_TALLY_CONTEXT_SWITCHES}};
    PW_EACH(share, shares, PW_COUNT(shares)) {
        double gained =
            (double)pw_clock_gap(after->field[share->field], before->field[share->field]);
        pw_sink_add(sink, serving->side, share->metric, gained / requests, false);
    }
    pw_sink_add(sink, serving->side, pw_catalog_builtin(PW_MAX_RSS), serving->after.peak_bytes,
                false);
    add_load_metrics(serving);
    double events[PW_WIRE_EVENTS];
    for (size_t i = 0; i < PW_WIRE_EVENTS; i++)
        events[i] = (double)pw_clock_gap(after->events[i], before->events[i]) / requests;
    pw_sink_add_counters(sink, serving->side, events, serving->after.uncounted, false);
    result->iterations += serving->load->iterations;
    result->slices++;
}

static enum pw_status measure_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                                   struct pw_error *err)
{
    (void)budget;
    struct service *service = state;
    struct pw_arena *scratch = pw_arena_new();
    struct serving *servings = pw_arena_alloc(scratch, PW_SIDES, sizeof *servings);
    struct pw_side_list sides = pw_sink_order(sink);
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides.count; i++) {
        enum pw_side side = sides.items[i];
        servings[i] =
            (struct serving){scratch,
                             service,
                             sink,
                             side,
                             &sink->job->entries[side]->service,
                             .log = pw_path_join(scratch, sink->job->session->scratch, "server")};
        status = serve(&servings[i], err);
    }
    const struct pw_footprint *footprints[PW_SIDES] = {0};
    PW_EACH(serving, servings, sides.count)
        footprints[serving->side] = &serving->footprint;
    if (status == PW_OK && sink->rotation.pairs == 0)
        status = pw_footprint_review(sink, footprints, err);
    if (status == PW_OK) {
        PW_EACH(serving, servings, sides.count)
            record(serving);
        pw_instrumentation_record(&service->tools, sink, false);
        pw_sink_end_pair(sink);
    }
    pw_arena_free(scratch);
    return status;
}

static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)program;
    return entry->service.load != NULL;
}

static enum pw_status open_service(void *state, struct pw_sink *sink, struct pw_error *err)
{
    struct service *service = state;
    service->tools = (struct pw_instrumentation){.sink = sink, .drops_root = true};
    pw_row_set_interleave(pw_sink_row(sink), "it is a service");
    service->layout = pw_binary_layout_plan(sink, (const char *const[PW_SIDES]){0}, true);
    return pw_hooks_set_up(&service->hooks, sink, err);
}

static enum pw_status close_service(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)sink;
    struct service *service = state;
    pw_instrumentation_close(&service->tools);
    return pw_hooks_clean_up(&service->hooks, err);
}

/* A load is too long to spend one on a pilot run. */
const struct pw_driver pw_service_driver = {
    .kind = "service",
    .serves_requests = true,
    .state_size = sizeof(struct service),
    .counting = PW_COUNTED_OUTSIDE,
    .recognises = recognises,
    .open = open_service,
    .close = close_service,
    .pair = measure_pair,
};
