/* The driver for PW_BENCH kernels: a pilot run, and then pairs of processes that take turns. */
#include <math.h>

#include "counters/catalog.h"
#include "measure/drivers/micro/interleave.h"
#include "measure/drivers/micro/pilot_run.h"
#include "measure/drivers/micro/slice_plan.h"
#include "measure/drivers/micro/worker.h"
#include "measure/drivers/micro/worker_pair.h"
#include "measure/exec/binary_layout.h"
#include "measure/exec/instrumentation.h"
#include "measure/exec/slices.h"
#include "measure/exec/watched.h"
#include "measure/footprint/review.h"
#include "measure/plan/check.h"
#include "measure/reach/identity.h"
#include "model/empty_loop.h"
#include "os/channel.h"
#include "os/clock.h"
#include "os/placement.h"
#include "os/spawn_request.h"
#include "os/ticks.h"

/* Before stopping early, run this many iterations or this long, so that rare stalls have shown. */
#define ENOUGH_ITERATIONS 5000
#define ENOUGH_NS 120e6
/* Below this, reading the clock is a noticeable part of a timed stretch. */
#define SHORT_SPAN_NS 500

/* More data than this is in caches that other cores share. */
#define MOST_CONCURRENT_BYTES 1e6

/* Of a kernel that is run by itself. */
#define OWN_LENGTH_NS 0.2e9
/* Pairs that are shorter than a full one by less are as good. */
#define LEAST_SHORTENING 2

struct kernel {
    struct pw_binary_layout layout;
    struct pw_instrumentation tools;
    struct pw_slice_plan plan;
    bool isolated;            /* it shares no file or socket with any other benchmark */
    uint64_t heap_iterations; /* over which the heap is counted; 0 until they are chosen */
    double enough_iterations[PW_SIDES];
    bool has_result[PW_SIDES];
    uint64_t result_hash[PW_SIDES];
    struct pw_control *controls; /* pairs of the full length */
    size_t control_count;
};

/* Keeps to the first answer that each side gave, and holds the head to the base's. */
static enum pw_status check_results(struct kernel *kernel, const struct pw_worker_pair *pair,
                                    bool piloted)
{
    for (size_t i = 0; i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        const struct pw_worker *worker = &pair->workers[side];
        if (kernel->has_result[side] && kernel->result_hash[side] != worker->result_hash)
            return pw_sink_end_side(
                pair->sink, side, PW_FAILED,
                "its result differs from one process to the next. Give pw_add_result() "
                "only what depends on neither chance nor the number of iterations",
                NULL);
        kernel->has_result[side] = worker->has_result;
        kernel->result_hash[side] = worker->result_hash;
    }
    /* Not in the pilot run, so that an unstable result is not mistaken for a changed one. */
    if (piloted && !pair->sink->job->session->request->pairing_count &&
        kernel->has_result[PW_BASE] && kernel->has_result[PW_HEAD] &&
        kernel->result_hash[PW_BASE] != kernel->result_hash[PW_HEAD])
        return pw_sink_end_side(
            pair->sink, PW_HEAD, PW_FAILED,
            "its result differs from the base's, so the two do not do the same work", NULL);
    return PW_OK;
}

static void add_warnings(struct pw_sink *sink, enum pw_side side, const struct pw_pilot_run *pilot,
                         double empty_loop_ns, bool printed)
{
    double iteration_ns = pw_pilot_run_summary(pilot).steady.net_ns;
    const char *empty = pw_empty_loop_warning(iteration_ns, empty_loop_ns);
    pw_sink_row(sink)->result[side].loop_removed = pw_empty_loop_removed(iteration_ns);
    if (empty)
        pw_sink_warn(sink, side, empty);
    if (pilot->span_ns > 0 && pilot->span_ns < SHORT_SPAN_NS)
        pw_sink_warn(sink, side,
                     "so little runs between pauses that reading the clock is much of the time. Do "
                     "more work in each iteration");
    if (printed)
        pw_sink_warn(sink, side, "it prints inside its loop, and the time includes that");
}

/* A very small budget has no time to spare for it. */
static void refresh_ticks(const struct pw_sink *sink, struct pw_budget budget)
{
    if (budget.planned_ns > 10.0 * PW_TICKS_CYCLE_NS)
        pw_ticks_refresh(&sink->slot->ticks);
}

/* Some code runs only once a cache or a queue is full. */
static enum pw_status run_to_own_length(struct pw_worker_pair *pair, enum pw_side side,
                                        const struct pw_pilot_run *pilot, struct pw_error *err)
{
    const double iteration_ns = pw_pilot_run_summary(pilot).steady.wall_ns;
    const uint64_t start_ns = pw_clock_now_ns();
    enum pw_status status = PW_OK;
    for (double left_ns = OWN_LENGTH_NS - pilot->total_ns; status == PW_OK && left_ns > 0;) {
        struct pw_tally tally;
        status = pw_worker_slice(
            &pair->workers[side], 0,
            (uint64_t)fmin(ceil(OWN_LENGTH_NS / 20 / iteration_ns), PW_MOST_ITERATIONS), &tally,
            err);
        left_ns = OWN_LENGTH_NS - pilot->total_ns - pw_clock_since_ns(start_ns);
    }
    pair->sink->job->session->unbudgeted_ns += pw_clock_since_ns(start_ns);
    return status;
}

static enum pw_status pilot_side(struct pw_worker_pair *pair, enum pw_side side,
                                 struct pw_pilot_run *pilot, struct pw_error *err)
{
    struct pw_worker *worker = &pair->workers[side];
    uint64_t start_ns = pw_clock_now_ns();
    enum pw_status status = pw_worker_pair_start(pair, side, err);
    if (status != PW_OK)
        return status;
    status = pw_worker_await_loop(worker, err);
    pilot->startup_ns = pw_clock_since_ns(start_ns);

    for (uint64_t batch = 0; status == PW_OK && (batch = pw_pilot_run_next(pilot)) != 0;) {
        struct pw_tally tally;
        if (pilot->count)
            pw_ticks_wait(&pair->sink->slot->ticks,
                          1.3 * (double)batch * pilot->batches[pilot->count - 1].wall_ns);
        status = pw_worker_slice(worker, 0, batch, &tally, err);
        pw_pilot_run_add(pilot, batch, &tally,
                         pw_placement_contended(&pair->sink->slot->placement));
    }
    if (status == PW_OK && side == PW_HEAD && pair->sink->job->records)
        status = run_to_own_length(pair, side, pilot, err);
    double empty_loop_ns = 0;
    if (status == PW_OK)
        status = pw_worker_describe(worker, &pilot->data_bytes, &empty_loop_ns, err);
    if (status == PW_OK) {
        add_warnings(pair->sink, side, pilot, empty_loop_ns, worker->channel.output_bytes > 0);
        start_ns = pw_clock_now_ns();
        pw_worker_release(worker);
        status = pw_worker_await_exit(worker, err);
        pilot->startup_ns += pw_clock_since_ns(start_ns);
    }
    PW_EACH(sample, worker->metrics, worker->metric_count)
        pw_sink_announce(pair->sink, sample->metric.name);
    return status;
}

struct watched_pilot {
    struct pw_worker_pair *pair;
    enum pw_side side;
    struct pw_pilot_run *pilot;
    enum pw_status status;
};

static enum pw_status run_pilot(void *context, bool is_watched, struct pw_error *err)
{
    (void)is_watched;
    struct watched_pilot *watched = context;
    struct pw_pilot_run *pilot = watched->pilot;
    struct pw_worker *worker = &watched->pair->workers[watched->side];
    if (!pw_sink_active(watched->pair->sink, watched->side))
        return PW_EBENCHMARK;
    *pilot = (struct pw_pilot_run){.budget_ns = pilot->budget_ns, .capped = pilot->capped};
    pw_channel_close(&worker->channel);
    *worker = (struct pw_worker){.arena = worker->arena};
    watched->status = pilot_side(watched->pair, watched->side, pilot, err);
    /* Being watched is not why it skips, so that needs no second try. */
    return worker->state == PW_SKIPPED ? PW_OK : watched->status;
}

static enum pw_status pilot_watched(struct pw_worker_pair *pair, enum pw_side side,
                                    struct pw_pilot_run *pilot, struct pw_footprint *footprint,
                                    struct pw_error *err)
{
    const struct pw_job *job = pair->sink->job;
    struct watched_pilot watched = {pair, side, pilot, PW_OK};
    enum pw_status status =
        job->session->profiling
            ? run_pilot(&watched, false, err)
            : pw_watched_run(pair->arena, footprint, job, (struct pw_coverage_request){0},
                             run_pilot, &watched, err);
    return pw_worker_pair_check(pair, side, status == PW_OK ? watched.status : status, err);
}

static bool is_concurrent(const struct kernel *kernel)
{
    return kernel->isolated && !kernel->plan.parallel &&
           kernel->plan.data_bytes < MOST_CONCURRENT_BYTES && kernel->layout.direct;
}

static enum pw_status pilot_kernel(void *state, struct pw_sink *sink, struct pw_budget budget,
                                   struct pw_error *err)
{
    const struct pw_job *job = sink->job;
    struct pw_forecast *forecast = &pw_sink_row(sink)->forecast;
    struct kernel *kernel = state;
    if (pw_identity_recall(job, pw_sink_row(sink), false))
        return PW_EBENCHMARK;
    struct pw_worker_pair *pair = pw_worker_pair_new(sink, &kernel->layout, &kernel->tools);
    const char *files[PW_SIDES] = {0};
    PW_EACH(side, pair->sides, pair->count)
        files[*side] = pw_job_program(sink->arena, job, *side).items[0];
    kernel->layout = pw_binary_layout_as_built(sink, files);
    refresh_ticks(sink, budget);

    kernel->isolated = true;
    struct pw_footprint footprints[PW_SIDES] = {0};
    pw_row_set_interleave(pw_sink_row(sink), NULL);
    const struct pw_pilot_run *pilots[PW_SIDES] = {0};
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        struct pw_pilot_run *pilot = pw_arena_alloc(pair->arena, 1, sizeof *pilot);
        pilot->budget_ns = budget.planned_ns;
        pilot->capped = budget.capped;
        status = pilot_watched(pair, side, pilot, &footprints[side], err);
        kernel->isolated &= pw_footprint_is_isolated(&footprints[side]);
        pilots[side] = pilot;
        if (status == PW_OK)
            kernel->enough_iterations[side] =
                fmin(ENOUGH_ITERATIONS, ENOUGH_NS / pw_pilot_run_summary(pilot).steady.net_ns);
    }
    if (status == PW_OK)
        status = pw_footprint_review(
            sink, (const struct pw_footprint *[]){&footprints[PW_BASE], &footprints[PW_HEAD]}, err);
    if (status == PW_OK) {
        PW_EACH(side, pair->sides, pair->count) {
            pw_identity_note(sink, *side, &footprints[*side], NULL, *side == PW_HEAD);
            forecast->bytes += pair->workers[*side].facts.peak_bytes;
        }
        pw_identity_judge(job, pw_sink_row(sink));
        kernel->layout = pw_binary_layout_plan(sink, files, false);
        kernel->plan = pw_slice_plan_make(pilots, budget.planned_ns);
        forecast->pair_ns = pw_slice_plan_pair_ns(&kernel->plan);
        forecast->concurrent = is_concurrent(kernel);
        status = check_results(kernel, pair, false);
    }
    pw_worker_pair_free(pair);
    return status;
}

static void add_user_metrics(struct pw_worker_pair *pair, enum pw_side side)
{
    struct pw_sink *sink = pair->sink;
    struct pw_arena *arena = sink->arena;
    struct pw_result *result = &pw_sink_row(sink)->result[side];
    for (size_t i = 0; i < pair->workers[side].metric_count; i++) {
        const struct pw_user_sample *sample = &pair->workers[side].metrics[i];
        struct pw_metric metric = sample->metric;
        const struct pw_series *known = pw_result_find(result, metric.name);
        if (pw_catalog_has(metric.name) || (known && known->metric.event)) {
            pw_sink_warn(
                sink, side,
                pw_arena_printf(pair->arena,
                                "its metric \"%s\" is ignored, since perfward has one of that name",
                                metric.name));
            continue;
        }
        if (!known || pw_metric_is_repeatable(&known->metric)) {
            metric.name = pw_arena_copy(arena, metric.name);
            metric.unit = pw_arena_copy(arena, metric.unit);
        }
        /* Larger values would overflow when squared. */
        if (fabs(sample->value) < 1e150)
            pw_sink_add(sink, side, &metric, sample->value, false);
        else
            pw_sink_refuse(sink, side, &metric,
                           "the benchmark gave a value that is not a finite number");
    }
}

static bool has_threads(const struct pw_round *rounds, size_t count)
{
    PW_EACH(round, rounds, count)
        if (round->tally[PW_BASE].field[PW_TALLY_PARALLEL] ||
            round->tally[PW_HEAD].field[PW_TALLY_PARALLEL])
            return true;
    return false;
}

/* Turns add about a quarter. */
static double full_length_ns(const struct pw_sink *sink)
{
    return 1.25 * OWN_LENGTH_NS * (double)pw_sink_sides(sink).count;
}

static void record(struct kernel *kernel, struct pw_worker_pair *pair,
                   const struct pw_round *rounds, struct pw_forecast *forecast)
{
    struct pw_sink *sink = pair->sink;
    const struct pw_process_facts facts[] = {pair->workers[PW_BASE].facts,
                                             pair->workers[PW_HEAD].facts};
    bool disturbed = pw_slices_record(sink, rounds, kernel->plan.rounds, facts);
    pw_instrumentation_record(&kernel->tools, sink, disturbed);
    forecast->too_few_runs = false;
    PW_EACH(side, pair->sides, pair->count) {
        add_user_metrics(pair, *side);
        forecast->too_few_runs |=
            (double)pw_sink_row(sink)->result[*side].iterations < kernel->enough_iterations[*side];
    }
    pw_sink_end_pair(sink);
    pw_sink_row(sink)->unchecked =
        !pw_sink_row(sink)->identical &&
        LEAST_SHORTENING * (double)kernel->plan.rounds * kernel->plan.round_ns <
            full_length_ns(sink);
}

static enum pw_status measure_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                                   struct pw_error *err)
{
    const struct pw_job *job = sink->job;
    struct pw_forecast *forecast = &pw_sink_row(sink)->forecast;
    const struct pw_placement *placement = &sink->slot->placement;
    struct kernel *kernel = state;
    struct pw_slice_plan *plan = &kernel->plan;
    struct pw_worker_pair *pair = pw_worker_pair_new(sink, &kernel->layout, &kernel->tools);
    struct pw_round *rounds = pw_arena_alloc(pair->arena, plan->rounds, sizeof *rounds);
    bool alone = !plan->parallel;

    refresh_ticks(sink, budget);
    uint64_t start_ns = pw_clock_now_ns();
    if (alone)
        pw_placement_go_home(placement);
    enum pw_status status = pw_worker_pair_start_all(pair, alone, err);
    for (size_t i = 0; status == PW_OK && i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        status = pw_worker_pair_check(pair, side,
                                      pw_instrumentation_attach(&kernel->tools, side,
                                                                pair->workers[side].channel.pid,
                                                                false, err),
                                      err);
    }
    if (status == PW_OK && alone) {
        unsigned cpu = pw_placement_pin(placement);
        for (size_t i = 0; i < pair->count; i++)
            pw_worker_pin(&pair->workers[pair->sides[i]], cpu);
    }
    if (status == PW_OK)
        status = pw_interleave_warm_up(pair, plan, err);
    for (size_t i = 0; status == PW_OK && i < pair->count; i++)
        pw_instrumentation_begin(&kernel->tools, pair->sides[i]);
    uint64_t rounds_start_ns = pw_clock_now_ns();
    if (status == PW_OK)
        status = pw_interleave_run(pair, plan, rounds, err);
    double rounds_ns = pw_clock_since_ns(rounds_start_ns);
    pw_placement_roam(placement);
    /* Threads that the pilot run did not show were squeezed onto one CPU, so drop this pair. */
    plan->parallel |= status == PW_OK && has_threads(rounds, plan->rounds);
    bool keep = status == PW_OK && !(alone && plan->parallel);
    for (size_t i = 0; i < pair->count; i++)
        pw_instrumentation_end(&kernel->tools, pair->sides[i], keep);
    if (status == PW_OK)
        status = pw_worker_pair_finish_all(pair, alone, err);
    if (status == PW_OK)
        status = check_results(kernel, pair, true);
    if (status == PW_OK && keep)
        record(kernel, pair, rounds, forecast);
    forecast->concurrent = is_concurrent(kernel);
    double fixed_ns = pw_clock_since_ns(start_ns) - rounds_ns;
    /* Attaching a profiler to a pair takes tens of milliseconds. */
    plan->least_ns = job->session->profiling ? 2.5e8 : plan->least_ns;
    if (status == PW_OK && pw_slice_plan_learn(plan, rounds, rounds_ns, fixed_ns, budget.left_ns)) {
        pw_row_drop_samples(pw_sink_row(sink));
        forecast->pair_ns = pw_slice_plan_pair_ns(plan);
    }
    pw_worker_pair_free(pair);
    return status;
}

static enum pw_status run_control(struct kernel *kernel, struct pw_sink *sink, struct pw_error *err)
{
    struct pw_job_row *row = pw_sink_row(sink);
    struct pw_job_row blank = {row->name,
                               {row->local_names[PW_BASE], row->local_names[PW_HEAD]},
                               {pw_row_active(row, PW_BASE), pw_row_active(row, PW_HEAD)},
                               .rules = row->rules};
    struct pw_job_row *target = &blank;
    struct pw_sink own = pw_sink_for(sink, &target);
    const struct pw_slice_plan plan = kernel->plan;
    own.rotation.pairs = kernel->control_count;
    pw_slice_plan_lengthen(&kernel->plan, full_length_ns(sink));
    enum pw_status status =
        measure_pair(kernel, &own, (struct pw_budget){plan.budget_ns, .left_ns = 0}, err);
    bool parallel = kernel->plan.parallel;
    kernel->plan = plan;
    kernel->plan.parallel = parallel;
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (blank.result[side].state != PW_MEASURED)
            row->result[side] = blank.result[side];
    if (blank.pairs)
        *PW_APPEND(sink->arena, kernel->controls, kernel->control_count) =
            (struct pw_control){.result = {blank.result[PW_BASE], blank.result[PW_HEAD]}};
    return status;
}

/* A cost may come only once a cache or a queue is full. A budget that was given is kept to. */
static enum pw_status check_kernel(void *state, struct pw_sink *sink, struct pw_budget budget,
                                   struct pw_error *err)
{
    struct kernel *kernel = state;
    struct pw_job_row *row = pw_sink_row(sink);
    const double pair_ns = kernel->plan.fixed_ns + full_length_ns(sink);
    enum pw_status status = PW_OK;
    while (status == PW_OK && row->unchecked) {
        const struct pw_check_evidence evidence = {row, PW_SHORTENED, kernel->controls,
                                                   .count = kernel->control_count};
        enum pw_check_action action = pw_check_next(&evidence).action;
        budget.left_ns -= pair_ns;
        if (action == PW_FORGO) {
            pw_slice_plan_lengthen(&kernel->plan, full_length_ns(sink));
            pw_row_drop_samples(row);
            row->forecast.pair_ns = pair_ns;
        } else if (action == PW_RUN_CONTROL && (!budget.capped || budget.left_ns > 0) &&
                   pw_session_left_ns(sink->job->session) > pair_ns) {
            status = run_control(kernel, sink, err);
        } else {
            pw_check_let_stand(&evidence);
        }
    }
    return status;
}

/* `most` is what the slice cost the dearer side: instructions under callgrind, and else time. */
static enum pw_status count_slice(struct pw_worker_pair *pair, uint64_t iterations, double *most,
                                  struct pw_error *err)
{
    enum pw_status status = PW_OK;
    *most = 0;
    for (size_t i = 0; status == PW_OK && i < pair->count; i++) {
        enum pw_side side = pair->sides[i];
        struct pw_counted_side *counted = &pair->counting->sides[side];
        if (counted->probe)
            counted->probe->totals = (struct pw_probe_totals){0};
        struct pw_tally tally;
        status = pw_worker_slice(&pair->workers[side], 1, iterations, &tally, err);
        uint64_t spans = tally.field[PW_TALLY_SPANS];
        if (status == PW_OK && counted->probe &&
            (counted->probe->totals.windows != spans || counted->probe->readings % 2))
            status =
                pw_fail(err, PW_EBENCHMARK,
                        "it reads its thread's CPU clock, by which the loop is told from the rest");
        if (status == PW_OK)
            status = pw_counting_collect(pair->counting, side, (double)iterations, err);
        /* Each pause costs two dumps, which take as long as this many instructions. */
        *most = fmax(*most, counted->probe ? (double)tally.field[PW_TALLY_WALL_NS]
                                           : counted->instructions + 5e5 * ((double)spans - 1));
        status = pw_worker_pair_check(pair, side, status, err);
    }
    return status;
}

/* Every run must pick the same number of iterations. Instructions see to that, and times do not. */
static enum pw_status count_kernel(void *state, struct pw_counting_run *run, struct pw_error *err)
{
    struct kernel *kernel = state;
    struct pw_worker_pair *pair = pw_worker_pair_new(run->sink, &kernel->layout, NULL);
    pair->counting = run;
    bool of_heap = run->tool == PW_TOOL_HEAP;
    double cost = 0;
    enum pw_status status = pw_worker_pair_start_all(pair, true, err);
    if (status == PW_OK)
        status = count_slice(pair, 1, &cost, err);
    uint64_t iterations = 1;
    while (iterations < (of_heap ? 1000 : 100000) && 10 * (double)iterations * cost <= 1e8)
        iterations *= 10;
    if (of_heap)
        iterations = kernel->heap_iterations =
            kernel->heap_iterations ? kernel->heap_iterations : iterations;
    if (status == PW_OK && iterations > 1)
        status = count_slice(pair, iterations, &cost, err);
    if (status == PW_OK)
        status = pw_worker_pair_finish_all(pair, true, err);
    pw_worker_pair_free(pair);
    return status;
}

/* Nothing in a program's file is sure to show it, so this driver takes what the others leave. */
static bool recognises(const struct pw_entry *entry, const char *program)
{
    (void)entry;
    return program != NULL;
}

static enum pw_status list(struct pw_sink *sink, enum pw_side side, struct pw_strings *names,
                           void **program, struct pw_error *err)
{
    (void)program;
    const struct pw_job *job = sink->job;
    struct pw_worker *worker = pw_arena_alloc(sink->arena, 1, sizeof *worker);
    worker->arena = sink->arena;
    const struct pw_spawn_request spawn = {.argv = pw_job_program(sink->arena, job, side).items,
                                           .folder = pw_job_site(job, side)->folder,
                                           .env = job->entries[side]->env.items};
    enum pw_status status = pw_worker_list(worker, names, spawn, pw_job_timeout_ns(job), err);
    pw_channel_close(&worker->channel);
    return pw_sink_blame(sink, side, status, pw_channel_output(sink->arena, &worker->channel), err);
}

static enum pw_status open_kernel(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)err;
    ((struct kernel *)state)->tools.sink = sink;
    return PW_OK;
}

static enum pw_status close_kernel(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)sink, (void)err;
    pw_instrumentation_close(&((struct kernel *)state)->tools);
    return PW_OK;
}

const struct pw_driver pw_micro_driver = {
    .kind = "kernel",
    .state_size = sizeof(struct kernel),
    .counting = PW_COUNTED_INSIDE,
    .recognises = recognises,
    .list = list,
    .open = open_kernel,
    .close = close_kernel,
    .pilot = pilot_kernel,
    .pair = measure_pair,
    .check = check_kernel,
    .count = count_kernel,
};
