#include "measure/sampling.h"

#include <math.h>

#include "measure/counting/counting.h"
#include "os/process.h"
#include "os/steal.h"
#include "stats/compare/sequential.h"
#include "util/units.h"

/* Their names have to fit in one argument of a process. */
#define MOST_ROWS_IN_A_PAIR 128

/*
 * A benchmark that is a concern goes on from look to look past a default budget, until it has used
 * this much. One that may have doubled has the first look too, whatever that costs.
 */
#define SUSPECT_NS 18e9
#define UNBOUNDED_NS 60e9
/* A pair that takes this many times the quickest has met a stall. */
#define STALL_FACTOR 8
/* A benchmark whose fewest pairs take longer says so, since no estimate could know that. */
#define LONG_WAIT_NS 6e9

struct sampler {
    struct pw_job_stretch *stretch;
    struct pw_task *task;
    struct pw_sink *sink;
    struct pw_row_progress **chosen; /* the sink's rows */
};

/* It stands still while programs are read, which is no part of a benchmark's budget. */
static double now_ns(const struct pw_task *task)
{
    return pw_session_now_ns(task->job.session) - task->job.session->unbudgeted_ns;
}

static size_t cycle_of(const struct pw_row_progress *progress)
{
    return pw_rotation_cycle(&progress->task->sink.rotation);
}

static struct pw_budget budget_of(const struct pw_row_progress *progress)
{
    return (struct pw_budget){progress->budget_ns, progress->budget_ns - progress->spent_ns,
                              isfinite(progress->limit_ns)};
}

struct pw_standing pw_sampling_standing(const struct pw_row_progress *progress)
{
    return (struct pw_standing){progress->task, progress->row, progress->tests,
                                progress->spent_ns < progress->budget_ns / 2};
}

double pw_sampling_pair_ns(const struct pw_row_progress *progress)
{
    return progress->row->forecast.pair_ns / fmax((double)progress->sharers, 1);
}

/* Pairs go in twos, so that each side is first equally often. One more is kept for the check. */
bool pw_sampling_has_time(const struct pw_row_progress *progress, double until_ns)
{
    const struct pw_job_row *row = progress->row;
    double pair_ns = pw_sampling_pair_ns(progress);
    double end_ns = progress->spent_ns + 2 * pair_ns;
    if (row->pairs % 2 == 0 &&
        pw_session_left_ns(progress->task->job.session) < 2 * row->forecast.pair_ns)
        return false;
    return row->pairs % 2 || (end_ns + (row->unchecked ? pair_ns : 0) <= progress->limit_ns &&
                              (row->pairs < cycle_of(progress) ||
                               row->pairs < progress->owed_pairs || end_ns <= until_ns));
}

static void look_if_due(struct pw_row_progress *progress, size_t cycle)
{
    struct pw_job_row *row = progress->row;
    /* Identical sides share their samples, which are needed only for a point in the history. */
    const size_t enough = row->forecast.pair_ns > PW_DEFAULT_BUDGET_NS ? 1 : PW_FEWEST_PAIRS / 2;
    progress->done = row->identical && row->pairs >= enough * cycle / PW_USUAL_PAIRS;
    if (row->pairs == 0)
        progress->owed_pairs = progress->looks = 0;
    PW_EACH(result, row->result, progress->owed_pairs ? 0 : PW_SIDES)
        result->look = pw_sequential_look(PW_FINAL_LOOK, progress->confirmed);
    if (progress->done || !row->rules.early_stop ||
        row->pairs < pw_sequential_pairs(progress->looks + 1, cycle))
        return;
    progress->looks++;
    unsigned look = pw_sequential_look(progress->looks, progress->confirmed);
    progress->done =
        !row->forecast.too_few_runs && pw_stopping_is_settled(pw_sampling_standing(progress), look);
    /* One that went on has had its final look, and must go by this one. */
    if (progress->done || progress->owed_pairs)
        row->result[PW_BASE].look = row->result[PW_HEAD].look = look;
}

/* For one that is out of time. Returns whether it is now owed the pairs up to its next look. */
static bool goes_on(struct pw_row_progress *progress)
{
    const struct pw_job_row *row = progress->row;
    if (!progress->is_last || isfinite(progress->limit_ns) || !row->rules.early_stop ||
        progress->sides < PW_SIDES || progress->weighed_pairs == row->pairs)
        return false;
    progress->weighed_pairs = row->pairs;
    enum pw_concern concern =
        pw_stopping_concern(pw_sampling_standing(progress), row->result[PW_HEAD].look);
    bool affords = concern == PW_UNBOUNDED
                       ? progress->spent_ns < UNBOUNDED_NS || progress->looks == 0
                       : progress->spent_ns < SUSPECT_NS && progress->is_suspect;
    if (concern == PW_NO_CONCERN || !affords)
        return false;
    progress->owed_pairs = pw_sequential_pairs(progress->looks + 1, cycle_of(progress));
    return true;
}

static void refuse_budget(struct pw_row_progress *progress)
{
    struct pw_job_row *row = progress->row;
    double needed_ns = 1.2 * (progress->spent_ns + (double)(PW_USUAL_PAIRS - row->pairs) *
                                                       pw_sampling_pair_ns(progress));
    const struct pw_session *session = progress->task->job.session;
    bool suite = row->rules.budget_ns == 0 || progress->limit_ns < row->rules.budget_ns;
    struct pw_error reason;
    suite |= pw_session_left_ns(session) < needed_ns;
    const double left_ns = fmin(progress->limit_ns, pw_session_left_ns(session));
    if (left_ns > 0)
        pw_error_set(&reason, "the %s allows no test in %s. It needs %s%.0f%s%s",
                     suite ? "suite's budget" : "budget", pw_units_format(left_ns, "ns").text,
                     suite ? "" : "--budget ", ceil(needed_ns / (needed_ns < 1e9 ? 1e6 : 1e9)),
                     needed_ns < 1e9 ? "ms" : "s",
                     suite ? " of its own, so raise --suite-budget, or use --filter" : "");
    else
        pw_error_set(&reason, "the suite's budget allows no test, since it was spent before this "
                              "benchmark's turn. Raise --suite-budget, or use --filter");
    struct pw_sink sink = pw_sink_for(&progress->task->sink, &progress->row);
    pw_sink_fail_both(&sink, reason.message);
    progress->sides = 0;
    progress->done = true;
}

static bool is_served(const struct pw_job_stretch *stretch, const struct pw_row_progress *progress)
{
    bool concurrent = progress->row->forecast.concurrent;
    if (stretch->pilot_only)
        return !concurrent && progress->until_ns > 0;
    return concurrent || !stretch->concurrent;
}

/* One run may have met a stall, so it gives up on its budget only once it has had two. */
static bool wants_pair(const struct pw_job_stretch *stretch, struct pw_row_progress *progress)
{
    const size_t pairs = progress->row->pairs;
    if (progress->done || !is_served(stretch, progress))
        return false;
    progress->quickest_ns = fmin(progress->quickest_ns, pw_sampling_pair_ns(progress));
    if (pairs >= PW_FEWEST_PAIRS)
        return pw_sampling_has_time(progress, progress->until_ns) || goes_on(progress);
    const double needed_ns = progress->quickest_ns * (double)(PW_FEWEST_PAIRS - pairs);
    if ((pairs && progress->quickest_ns * (PW_FEWEST_PAIRS + 1) > progress->limit_ns) ||
        pw_session_left_ns(progress->task->job.session) < needed_ns)
        refuse_budget(progress);
    return !progress->done;
}

static void count_sharers(const struct pw_job_stretch *stretch)
{
    struct pw_row_progress *const *rows = stretch->rows;
    for (size_t first = 0, end = 0; first < stretch->count; first = end) {
        size_t open = 0;
        while (end < stretch->count &&
               rows[end]->row->forecast.unit == rows[first]->row->forecast.unit)
            open += !rows[end++]->done;
        PW_EACH(each, rows + first, end - first)
            (*each)->sharers = open;
    }
}

static void choose(const struct sampler *sampler, struct pw_row_progress *progress)
{
    struct pw_job_rows *rows = &sampler->sink->rows;
    sampler->chosen[rows->count] = progress;
    rows->items[rows->count++] = progress->row;
}

static size_t choose_all(const struct sampler *sampler)
{
    sampler->sink->rows.count = 0;
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count)
        if ((*each)->sides)
            choose(sampler, *each);
    return sampler->sink->rows.count;
}

/* Of the rows that want one, those that are furthest behind and can share it. */
static bool choose_for_pair(const struct sampler *sampler)
{
    struct pw_job_rows *rows = &sampler->sink->rows;
    count_sharers(sampler->stretch);
    rows->count = 0;
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count) {
        const struct pw_job_row *row = (*each)->row;
        if (!wants_pair(sampler->stretch, *each))
            continue;
        if (rows->count && row->pairs < rows->items[0]->pairs)
            rows->count = 0;
        const struct pw_job_row *last = rows->count ? rows->items[rows->count - 1] : row;
        if (row->pairs == last->pairs && row->forecast.plan == last->forecast.plan &&
            (rows->count < MOST_ROWS_IN_A_PAIR || row->forecast.unit == last->forecast.unit))
            choose(sampler, *each);
    }
    return rows->count > 0;
}

static void charge(const struct sampler *sampler, double took_ns)
{
    size_t count = sampler->sink->rows.count;
    double expected_ns = 0;
    PW_EACH(each, sampler->chosen, count)
        expected_ns += fmax(pw_sampling_pair_ns(*each), 1);
    PW_EACH(each, sampler->chosen, count) {
        struct pw_job_row *row = (*each)->row;
        double share_ns = took_ns * (fmax(pw_sampling_pair_ns(*each), 1) / expected_ns);
        if (!(*each)->has_stalled && share_ns > STALL_FACTOR * (*each)->quickest_ns &&
            share_ns > (*each)->budget_ns / STALL_FACTOR) {
            (*each)->has_stalled = true;
            share_ns = (*each)->quickest_ns;
        }
        (*each)->spent_ns += share_ns;
        row->forecast.pair_ns += (share_ns * (double)(*each)->sharers - row->forecast.pair_ns) /
                                 fmin(fmax((double)row->pairs, 1), 8);
    }
    sampler->stretch->used_ns += took_ns;
}

static enum pw_status run_pair(const struct sampler *sampler, struct pw_error *err)
{
    struct pw_task *task = sampler->task;
    sampler->sink->rotation.pairs = pw_sink_row(sampler->sink)->pairs;
    return task->driver->pair(task->state, sampler->sink, budget_of(sampler->chosen[0]), err);
}

static double steal_ns(const struct sampler *sampler)
{
    const struct pw_request *request = sampler->task->job.session->request;
    const cpu_set_t *cpus = &sampler->sink->slot->placement.all;
    if (sampler->sink->keeps_stolen_time || (request->clock_ns && !request->steal_ns))
        return 0;
    return (request->steal_ns ? request->steal_ns : pw_steal_ns)(cpus) /
           fmax(sampler->stretch->concurrent ? 1 : CPU_COUNT(cpus) / 2.0, 1);
}

/* Identical sides have no verdict that it could help. */
static void pool_pages(const struct sampler *sampler)
{
    struct pw_session *session = sampler->task->job.session;
    const double pairs = sampler->stretch->concurrent ? (double)session->slots : 1;
    PW_EACH(row, sampler->sink->rows.items, sampler->sink->rows.count)
        if (!(*row)->identical)
            pw_page_pool_grow(&session->pages, pairs * (*row)->forecast.bytes);
}

/* Adds pairs until each row is settled, or the next would take it past the end of its stretch. */
static enum pw_status add_pairs(const struct sampler *sampler, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    while (status == PW_OK && choose_for_pair(sampler)) {
        pool_pages(sampler);
        const size_t pair = pw_sink_row(sampler->sink)->pairs;
        double stolen_ns = -steal_ns(sampler);
        const double start_ns = now_ns(sampler->task);
        status = run_pair(sampler, err);
        stolen_ns += steal_ns(sampler);
        sampler->stretch->stolen_ns += stolen_ns;
        PW_EACH(each, sampler->chosen, sampler->sink->rows.count) {
            if (stolen_ns > PW_MOST_STOLEN_SHARE * (now_ns(sampler->task) - start_ns))
                pw_row_mark_disturbed((*each)->row, pair);
            if (pw_row_sides((*each)->row).count == (*each)->sides)
                look_if_due(*each, pw_rotation_cycle(&sampler->sink->rotation));
        }
        sampler->stretch->show(sampler->stretch->context, sampler->chosen[0]);
        charge(sampler, now_ns(sampler->task) - start_ns);
    }
    return status;
}

/* The rows that will get no more pairs, and whose samples have yet to be checked. */
static bool choose_for_check(const struct sampler *sampler)
{
    sampler->sink->rows.count = 0;
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count)
        if ((*each)->sides && (*each)->row->unchecked && ((*each)->done || (*each)->is_last) &&
            is_served(sampler->stretch, *each))
            choose(sampler, *each);
    return sampler->sink->rows.count > 0;
}

/* A row whose samples do not stand has its budget again, for its new plan. */
static enum pw_status check(const struct sampler *sampler, struct pw_error *err)
{
    struct pw_task *task = sampler->task;
    enum pw_status status =
        task->driver->check(task->state, sampler->sink, budget_of(sampler->chosen[0]), err);
    PW_EACH(each, sampler->chosen, sampler->sink->rows.count) {
        struct pw_row_progress *progress = *each;
        if (progress->row->pairs > 0)
            continue;
        progress->done = progress->hopeless = false;
        progress->owed_pairs = progress->weighed_pairs = progress->looks = 0;
        progress->spent_ns = 0;
        progress->until_ns = progress->budget_ns;
    }
    return status;
}

static enum pw_status pilot(const struct sampler *sampler, struct pw_error *err)
{
    struct pw_task *task = sampler->task;
    const struct pw_driver *driver = task->driver;
    struct pw_sink *sink = sampler->sink;
    double start_ns = now_ns(task);
    sink->rotation.pairs = 0;
    enum pw_status status =
        driver->pilot ? driver->pilot(task->state, sink, budget_of(sampler->chosen[0]), err)
                      : PW_OK;
    double took_ns = driver->yields_tables ? 0 : now_ns(task) - start_ns;
    const struct pw_row_progress *first = sampler->chosen[0];
    /* If that was no stall, its first pair will show it. */
    sampler->chosen[0]->spent_ns += fmin(took_ns, first->limit_ns / 4);
    sampler->stretch->used_ns += took_ns;
    const double least_ns = PW_USUAL_PAIRS * first->row->forecast.pair_ns;
    if (status == PW_OK && !driver->yields_tables && least_ns > LONG_WAIT_NS &&
        !isfinite(first->limit_ns))
        pw_progress_step(task->job.session->request->progress, "%s is slow, and needs %s or more",
                         first->row->name, pw_units_format_wait(least_ns).text);
    task->piloted = status == PW_OK;
    task->sink.rotation = sink->rotation;
    task->sink.keeps_stolen_time = sink->keeps_stolen_time;
    return status;
}

/* Begins a stretch of measuring, with the pilot and the counting runs if it is the first. */
static enum pw_status open_stretch(const struct sampler *sampler, struct pw_error *err)
{
    struct pw_task *task = sampler->task;
    const struct pw_driver *driver = task->driver;
    struct pw_sink *sink = sampler->sink;
    if (!task->state)
        task->state = pw_arena_alloc(sink->arena, 1, driver->state_size);
    enum pw_status status = driver->open ? driver->open(task->state, sink, err) : PW_OK;
    if (status == PW_OK && !task->piloted)
        status = pilot(sampler, err);
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count) {
        if (status != PW_OK || (*each)->counted || !(*each)->sides)
            continue;
        (*each)->counted = true;
        sink->rows.count = 0;
        choose(sampler, *each);
        status = pw_counting_run_all(driver, task->state, sink, err);
    }
    return status;
}

/* Ends one, whatever its status. */
static enum pw_status close_stretch(const struct sampler *sampler, enum pw_status status,
                                    struct pw_error *err)
{
    const struct pw_task *task = sampler->task;
    struct pw_error ignored;
    sampler->sink->rows.count = 0;
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count) {
        choose(sampler, *each);
        PW_EACH(result, (*each)->row->result, PW_SIDES)
            result->spent_ns = (*each)->spent_ns;
    }
    enum pw_status closed =
        task->driver->close
            ? task->driver->close(task->state, sampler->sink, status == PW_OK ? err : &ignored)
            : PW_OK;
    return status == PW_OK ? closed : status;
}

/* Starts each row that has lost a side afresh. Returns whether there was one. */
static bool restart(const struct sampler *sampler)
{
    bool any = false;
    PW_EACH(each, sampler->stretch->rows, sampler->stretch->count) {
        struct pw_row_progress *progress = *each;
        struct pw_job_row *row = progress->row;
        size_t sides = pw_row_sides(row).count;
        if (sides == progress->sides)
            continue;
        any = true;
        pw_row_drop_samples(row);
        pw_row_set_interleave(row, NULL);
        PW_EACH(result, row->result, PW_SIDES) {
            result->series = NULL;
            result->series_count = 0;
        }
        *progress = (struct pw_row_progress){
            progress->task,     row,
            progress->tests,    progress->budget_ns / 2,
            progress->limit_ns, progress->until_ns > 0 ? progress->budget_ns / 2 : 0,
            .is_last = true,    .done = sides == 0,
            .sides = sides,     .quickest_ns = HUGE_VAL};
        if (!sampler->task->driver->yields_tables) {
            sampler->task->state = NULL;
            sampler->task->piloted = false;
            row->forecast = (struct pw_forecast){0};
        }
    }
    return any;
}

static struct sampler begin(struct pw_arena *arena, struct pw_job_stretch *stretch)
{
    stretch->sink.rows.items = pw_arena_alloc(arena, stretch->count, sizeof(struct pw_job_row *));
    PW_EACH(each, stretch->rows, stretch->count) {
        (*each)->sides = pw_row_sides((*each)->row).count;
        (*each)->done |= (*each)->sides == 0;
        (*each)->quickest_ns = HUGE_VAL;
    }
    return (struct sampler){
        stretch, stretch->rows[0]->task, &stretch->sink,
        pw_arena_alloc(arena, stretch->count, sizeof(struct pw_row_progress *))};
}

enum pw_status pw_sampling_run(struct pw_job_stretch *stretch, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct sampler sampler = begin(scratch, stretch);
    enum pw_status status = PW_OK;
    /* A pilot needs the machine to itself. */
    while (status == PW_OK && choose_all(&sampler) &&
           (sampler.task->piloted || !stretch->concurrent)) {
        status = open_stretch(&sampler, err);
        while (status == PW_OK && (status = add_pairs(&sampler, err)) == PW_OK &&
               choose_for_check(&sampler))
            status = check(&sampler, err);
        status = close_stretch(&sampler, status, err);
        if (!stretch->concurrent)
            pw_process_sweep();
        if (status != PW_OK && status != PW_EBENCHMARK && status != PW_EINTERRUPTED) {
            pw_sink_fail_both(&stretch->sink, err->message);
            status = PW_EMACHINE;
        }
        status = status == PW_EBENCHMARK ? PW_OK : status;
        if (!restart(&sampler))
            break;
    }
    pw_arena_free(scratch);
    return status;
}

enum pw_status pw_sampling_observe(struct pw_job_stretch *stretch, struct pw_error *err)
{
    const struct sampler sampler = begin(stretch->sink.arena, stretch);
    const struct pw_observer *observer = sampler.task->job.session->observer;
    if (!choose_all(&sampler))
        return PW_OK;

    enum pw_status status = open_stretch(&sampler, err);
    for (bool enough = !observer; status == PW_OK && !enough;) {
        double start_ns = now_ns(sampler.task);
        status = run_pair(&sampler, err);
        sampler.chosen[0]->spent_ns += now_ns(sampler.task) - start_ns;
        enough = status == PW_OK && observer->has_enough(observer->context);
    }
    return close_stretch(&sampler, status, err);
}
