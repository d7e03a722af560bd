#include "measure/schedule.h"

#include <math.h>

#include "measure/budgets.h"
#include "measure/schedule_progress.h"
#include "measure/slots.h"
#include "measure/stopping.h"
#include "os/clock.h"
#include "os/process.h"
#include "stats/compare/judge.h"
#include "stats/compare/sequential.h"
#include "util/text.h"

/* A check of few benchmarks goes on for this long, where that may settle one. */
#define LEAST_CHECK_NS 45e9
/* A pass has this many stretches of a large job for each slot, so that the slots end together. */
#define STRETCHES_IN_A_SLOT 3

/* Of one that could be given more time. */
static enum pw_concern concern_of(const struct pw_row_progress *progress)
{
    if (progress->done || !pw_row_is_flexible(progress) || isfinite(progress->limit_ns))
        return PW_NO_CONCERN;
    return pw_stopping_concern(pw_sampling_standing(progress), progress->row->result[PW_HEAD].look);
}

static bool can_run_now(const struct pw_schedule *schedule, size_t number)
{
    const bool is_starved = !schedule->session->rules.jobs && schedule->finished_ns > 1e9 &&
                            schedule->stolen_ns > PW_MOST_STOLEN_SHARE * schedule->finished_ns;
    return schedule->waiting[number] &&
           (!schedule->concurrent ||
            (schedule->items[number].row->forecast.concurrent && !is_starved));
}

static bool shares_unit(const struct pw_row_progress *one, const struct pw_row_progress *other)
{
    return one->task == other->task && one->row->forecast.unit == other->row->forecast.unit;
}

/* The next rows of one job that are waiting and can run now, in whole units. There may be none. */
static struct pw_job_stretch take_next(struct pw_arena *arena, struct pw_schedule *schedule)
{
    struct pw_job_stretch stretch = {.show = pw_schedule_show_pairs, .context = schedule};
    for (size_t i = 0; schedule->status != PW_EINTERRUPTED && i < schedule->count; i++) {
        struct pw_row_progress *progress = &schedule->items[i];
        const struct pw_row_progress *last = stretch.count ? stretch.rows[stretch.count - 1] : NULL;
        if (last && last->task != progress->task)
            break;
        if (!can_run_now(schedule, i) ||
            (last && stretch.count >= schedule->most_rows && !shares_unit(last, progress)))
            continue;
        schedule->waiting[i] = false;
        schedule->waiting_count--;
        *PW_APPEND(arena, stretch.rows, stretch.count) = progress;
    }
    return stretch;
}

static size_t pairs_in(const struct pw_job_stretch *stretch)
{
    size_t pairs = 0;
    PW_EACH(each, stretch->rows, stretch->count)
        pairs += (*each)->row->pairs;
    return pairs;
}

/* Called, and returns, with the lock held. */
static void run_stretch(struct pw_schedule *schedule, struct pw_job_stretch *stretch,
                        struct pw_slot *slot)
{
    struct pw_task *task = stretch->rows[0]->task;
    schedule->left_ns = fmin(schedule->left_ns, pw_session_left_ns(schedule->session));
    if (schedule->pass == PW_PASS_PILOTS)
        pw_budgets_set(schedule, stretch);
    stretch->sink = task->sink;
    stretch->sink.slot = slot;
    stretch->pilot_only = schedule->pass == PW_PASS_PILOTS && schedule->session->slots > 1 &&
                          schedule->count > 1 && pw_task_can_resume(task);
    stretch->concurrent = schedule->concurrent;
    /* Others plan with what it may use taken out. */
    double reserved_ns = pw_budgets_grant(schedule, stretch) / schedule->width;
    if (reserved_ns < 0)
        return;
    pw_schedule_show_stretch(schedule, stretch);

    size_t pairs = pairs_in(stretch);
    struct pw_error err;
    schedule->left_ns -= reserved_ns;
    pthread_mutex_unlock(&schedule->lock);
    enum pw_status status = pw_sampling_run(stretch, &err);
    pthread_mutex_lock(&schedule->lock);
    if (stretch->sink.rotation.has_regions)
        task->sink.rotation.has_regions = true;
    task->sink.keeps_stolen_time = stretch->sink.keeps_stolen_time;
    task->sink.rotation.layouts = stretch->sink.rotation.layouts;
    schedule->left_ns += reserved_ns - stretch->used_ns / schedule->width;
    schedule->finished += stretch->count;
    schedule->finished_ns += stretch->used_ns;
    schedule->stolen_ns += stretch->stolen_ns;
    schedule->progressed |= pairs_in(stretch) != pairs;

    if (status != PW_OK && schedule->status != PW_EINTERRUPTED) {
        schedule->status = status;
        schedule->failure = err;
    }
    PW_EACH(each, stretch->rows, stretch->count) {
        if (status == PW_EINTERRUPTED && schedule->pass < PW_PASS_LATER && !(*each)->done)
            pw_row_drop_samples((*each)->row);
        /* It turned out to need the machine to itself. */
        if (stretch->concurrent && (!(*each)->done || (*each)->row->unchecked) &&
            !(*each)->row->forecast.concurrent) {
            schedule->waiting[pw_schedule_number_of(schedule, *each)] = true;
            schedule->waiting_count++;
        }
    }
}

static void work(void *context, struct pw_slot *slot)
{
    struct pw_schedule *schedule = context;
    struct pw_arena *scratch = pw_arena_new();
    pthread_mutex_lock(&schedule->lock);
    for (struct pw_job_stretch stretch; (stretch = take_next(scratch, schedule)).count;)
        run_stretch(schedule, &stretch, slot);
    pthread_mutex_unlock(&schedule->lock);
    pw_arena_free(scratch);
}

static bool is_due(const struct pw_schedule *schedule, const struct pw_row_progress *progress)
{
    const enum pw_pass pass = schedule->pass;
    return pw_row_is_unbegun(progress) ||
           (pass == PW_PASS_LATER && pw_budgets_is_open(schedule, progress)) ||
           (pass == PW_PASS_LAST &&
            (progress->row->unchecked || concern_of(progress) == PW_UNBOUNDED)) ||
           (pass == PW_PASS_CONFIRM && progress->is_suspect && pw_row_is_flexible(progress));
}

/* A pass that runs several stretches at once is charged its length, however busy its slots were. */
static void run_concurrently(struct pw_schedule *schedule, size_t units, size_t rows)
{
    double left_ns = schedule->left_ns;
    uint64_t start_ns = pw_clock_now_ns();
    schedule->concurrent = true;
    schedule->width = fmin((double)units, (double)schedule->session->slots);
    schedule->most_rows = (size_t)ceil((double)rows / schedule->width / STRETCHES_IN_A_SLOT);
    pw_slots_run(schedule->session, units, work, schedule);
    pw_process_sweep();
    schedule->left_ns = left_ns - fmin(pw_clock_since_ns(start_ns), schedule->finished_ns);
}

/* Gives a stretch to each that is due: at once to those that allow it, and then to the rest. */
static void run_pass(struct pw_schedule *schedule, enum pw_pass pass)
{
    size_t units = 0;
    size_t rows = 0;
    const struct pw_row_progress *last = NULL;
    schedule->pass = pass;
    schedule->progressed = false;
    schedule->waiting_count = schedule->finished = 0;
    schedule->finished_ns = schedule->stolen_ns = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        const struct pw_row_progress *progress = &schedule->items[i];
        schedule->waiting[i] = is_due(schedule, progress);
        schedule->waiting_count += schedule->waiting[i];
        if (!schedule->waiting[i] || !progress->row->forecast.concurrent || pass == PW_PASS_PILOTS)
            continue;
        rows++;
        units += !last || !shares_unit(last, progress);
        last = progress;
    }
    if (units > 1 && schedule->session->slots > 1)
        run_concurrently(schedule, units, rows);
    schedule->concurrent = false;
    schedule->width = 1;
    schedule->most_rows = schedule->count;
    work(schedule, &schedule->session->slot);
}

/*
 * Those that look worse start on fresh samples, where they are so few that their test is then more
 * lenient. The others go on with what they have. Regions were not known when tests were counted.
 */
static void choose_suspects(struct pw_schedule *schedule, size_t tests)
{
    const struct pw_request *request = schedule->session->request;
    size_t confirmed = 0;
    PW_EACH(progress, schedule->items, schedule->count) {
        progress->is_suspect = concern_of(progress) == PW_LOOKS_WORSE;
        progress->weighed_pairs = 0;
        if (progress->is_suspect)
            confirmed +=
                pw_judge_gate_count(&progress->row->rules, progress->task->driver->serves_requests);
    }
    confirmed *= (size_t)(request->shard.count ? request->shard.count : 1) *
                 (request->shares_alpha ? 2U : 1U);
    bool afresh = !request->tests && pw_sequential_screens(tests) && 2 * confirmed <= tests;
    PW_EACH(progress, schedule->items, afresh ? schedule->count : 0) {
        if (!progress->is_suspect || progress->row->breakdown.count)
            continue;
        pw_row_drop_samples(progress->row);
        progress->confirmed = confirmed;
        progress->budget_ns = pw_budgets_most_ns(schedule, progress->row) - schedule->spare_ns;
        progress->owed_pairs = progress->looks = 0;
        progress->spent_ns = 0;
    }
}

/* The first gated metric that nothing is known to have, or NULL. */
static const char *unknown_gate(const struct pw_schedule *schedule)
{
    PW_EACH(progress, schedule->items, schedule->count)
        PW_EACH(gate, progress->row->rules.gates, progress->row->rules.gate_count)
            if (!pw_strings_contain(&schedule->session->metrics, gate->metric))
                return gate->metric;
    return NULL;
}

static struct pw_job_stretch stretch_of(struct pw_schedule *schedule,
                                        struct pw_row_progress **progress)
{
    return (struct pw_job_stretch){progress, 1, (*progress)->task->sink,
                                   .show = pw_schedule_show_pairs, .context = schedule};
}

/*
 * A gate that no benchmark has is a typing mistake, and is refused before any measuring. A metric
 * of a benchmark's own shows in its pilot run, or in the run that listed it. Where one cannot be
 * had now, the judge will tell.
 */
static enum pw_status check_gates(struct pw_schedule *schedule, struct pw_error *err)
{
    const struct pw_session *session = schedule->session;
    PW_EACH(progress, schedule->items, schedule->count) {
        const struct pw_driver *driver = progress->task->driver;
        const struct pw_result *results = progress->row->result;
        enum pw_status status = PW_OK;
        if (!unknown_gate(schedule) || session->request->shard.count)
            return PW_OK;
        if (driver->has_only_our_metrics)
            continue;
        if (!driver->yields_tables) {
            if (!driver->pilot || !pw_task_can_resume(progress->task))
                return PW_OK;
            pw_progress_update(session->request->progress, "Looking for \"%s\" in %s",
                               unknown_gate(schedule), progress->row->name);
            struct pw_job_stretch stretch = stretch_of(schedule, &progress);
            stretch.pilot_only = true;
            pw_budgets_set(schedule, &stretch);
            status = pw_sampling_run(&stretch, err);
            schedule->left_ns -= stretch.used_ns;
        }
        if (status != PW_OK || results[PW_BASE].state == PW_FAILED ||
            results[PW_HEAD].state == PW_FAILED)
            return status;
    }
    const char *gate = unknown_gate(schedule);
    return gate ? pw_fail(err, PW_EMISSING,
                          "the gated metric \"%s\" is unavailable: no benchmark has it. The "
                          "nearest is \"%s\"",
                          gate, pw_text_nearest(gate, session->metrics.items))
                : PW_OK;
}

/* No test is made of those. Shards cannot know each other's. */
static void discount_identical(struct pw_schedule *schedule, size_t *tests)
{
    const struct pw_request *request = schedule->session->request;
    PW_EACH(progress, schedule->items,
            request->tests || request->shard.count ? 0 : schedule->count) {
        const struct pw_job_row *row = progress->row;
        size_t own = pw_judge_gate_count(&row->rules, progress->task->driver->serves_requests) *
                     (request->shares_alpha ? 2U : 1U);
        *tests -= (row->identical || row->carried) && own <= *tests ? own : 0;
    }
    PW_EACH(progress, schedule->items, schedule->count)
        progress->tests = *tests;
}

static void explain_noise(struct pw_arena *arena, const struct pw_row_progress *progress)
{
    PW_EACH(result, progress->row->result,
            progress->row->spins && !progress->row->forecast.concurrent && !progress->done &&
                    pw_row_is_flexible(progress)
                ? PW_SIDES
                : 0)
        pw_result_warn(
            arena, result,
            "it is linked to OpenMP, whose threads spin while they wait, so any delay of one "
            "costs them all. OMP_WAIT_POLICY=passive in its \"env\" makes it far steadier "
            "on a busy machine");
}

static struct pw_row_progress begin(struct pw_found benchmark, size_t tests)
{
    return (struct pw_row_progress){benchmark.task, benchmark.row, tests,
                                    pw_budgets_own_ns(benchmark.row), .limit_ns = HUGE_VAL};
}

enum pw_status pw_schedule_run(struct pw_session *session, const struct pw_tasks *tasks,
                               size_t *tests, struct pw_error *err)
{
    struct pw_schedule schedule = {
        .session = session,
        .items = pw_arena_alloc(session->arena, tasks->count, sizeof *schedule.items),
        .count = tasks->count,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .left_ns = session->rules.suite_budget_ns > 0 ? pw_session_left_ns(session) : 0,
        .waiting = pw_arena_alloc(session->arena, tasks->count, sizeof *schedule.waiting),
    };
    for (size_t i = 0; i < tasks->count; i++) {
        schedule.items[i] = begin(tasks->items[i], *tests);
        if (session->rules.suite_budget_ns == 0)
            schedule.left_ns += schedule.items[i].budget_ns;
    }
    /* Searches and rankings make many checks, and size those themselves. */
    if (session->rules.suite_budget_ns == 0 && session->rules.budget_ns == 0 &&
        session->rules.precision == 0 && !session->request->pairing_count &&
        session->request->sites[PW_BASE])
        schedule.left_ns += schedule.spare_ns = fmax(
            LEAST_CHECK_NS - (pw_session_now_ns(session) - session->start_ns) - schedule.left_ns,
            0);
    enum pw_status status = check_gates(&schedule, err);
    if (status != PW_OK)
        return status;
    pw_schedule_announce(&schedule);
    run_pass(&schedule, PW_PASS_PILOTS);
    pw_budgets_leave_for_timings(&schedule);
    discount_identical(&schedule, tests);
    run_pass(&schedule, PW_PASS_FIRST);
    do {
        pw_budgets_give_up_the_hopeless(&schedule);
        run_pass(&schedule, PW_PASS_LATER);
    } while (schedule.progressed);
    run_pass(&schedule, PW_PASS_LAST);
    if (schedule.status != PW_EINTERRUPTED)
        choose_suspects(&schedule, *tests);
    run_pass(&schedule, PW_PASS_CONFIRM);
    PW_EACH(progress, schedule.items, schedule.count) {
        if (progress->row->unchecked)
            pw_row_drop_samples(progress->row);
        explain_noise(session->arena, progress);
    }
    return schedule.status == PW_OK ? PW_OK
                                    : pw_fail(err, schedule.status, "%s", schedule.failure.message);
}

enum pw_status pw_schedule_pilot(struct pw_found benchmark, struct pw_error *err)
{
    struct pw_row_progress alone = begin(benchmark, 0);
    struct pw_row_progress *progress = &alone;
    struct pw_job_stretch stretch = stretch_of(NULL, &progress);
    stretch.pilot_only = true;
    return pw_sampling_run(&stretch, err);
}

enum pw_status pw_schedule_observe(struct pw_found benchmark, struct pw_error *err)
{
    struct pw_row_progress alone = begin(benchmark, 0);
    struct pw_row_progress *progress = &alone;
    struct pw_job_stretch stretch = stretch_of(NULL, &progress);
    return pw_sampling_observe(&stretch, err);
}
