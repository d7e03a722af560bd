#include "measure/measure.h"

#include <inttypes.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "base/stamp.h"
#include "measure/schedule.h"
#include "measure/stage.h"

static struct pw_session new_session(struct pw_arena *arena, const struct pw_request *request)
{
    struct pw_session session = {.arena = arena,
                                 .request = request,
                                 .rules = pw_settings_resolve(arena, request->settings, NULL)};
    session.random.state = session.rules.seed;
    pw_process_adopt_orphans();
    return session;
}

static enum pw_status plan_counters(struct pw_session *session, const struct pw_jobs *jobs,
                                    struct pw_error *err)
{
    struct pw_strings gated = {0};
    for (size_t i = 0; i < jobs->count; i++)
        for (size_t j = 0; j < jobs->items[i].rules.gate_count; j++)
            pw_strings_add_once(session->arena, &gated, jobs->items[i].rules.gates[j].metric);
    return pw_counter_plan_make(session->arena, &session->counters, &session->rules.metrics, &gated,
                                err);
}

static bool is_all_zero(const struct pw_series *series)
{
    for (size_t i = 0; series && i < series->count; i++)
        if (series->samples[i].value != 0)
            return false;
    return true;
}

/* Gives a reason for each counter that has no samples to be trusted. */
static void explain_counters(struct pw_job *job, enum pw_side side)
{
    const struct pw_counter_plan *plan = &job->session->counters;
    for (size_t i = 0; i < plan->count; i++) {
        const struct pw_counter *counter = &plan->counters[i];
        const struct pw_series *series = pw_result_find(&job->result[side], counter->metric.name);
        const char *reason = counter->unavailable;
        if (!job->driver->simulate) {
            bool wanted =
                job->rules.metrics.count || pw_rules_gate(&job->rules, counter->metric.name);
            reason =
                wanted && !series ? "the program measures itself, and does not report it" : NULL;
        } else if (!reason && !series)
            reason = "the budget ended before this counter's pass";
        else if (!reason && !counter->proven && !pw_metric_is_simulated(&counter->metric) &&
                 is_all_zero(series) &&
                 is_all_zero(pw_result_find(&job->result[!side], counter->metric.name)))
            reason =
                "it read 0 throughout, also on a test load, so it probably does not count here";
        if (reason)
            pw_result_unavailable(job->session->arena, &job->result[side], &counter->metric,
                                  reason);
    }
}

static void collect(struct pw_session *session, struct pw_jobs *jobs, struct pw_comparison *out)
{
    struct pw_arena *arena = session->arena;
    /* Not the seed, since two invocations may share one. */
    const char *pairing = pw_stamp_unique(arena);
    out->matches = pw_arena_alloc(arena, jobs->count, sizeof *out->matches);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        out->run[side].results = pw_arena_alloc(arena, jobs->count, sizeof(struct pw_result));

    for (size_t i = 0; i < jobs->count; i++) {
        struct pw_job *job = &jobs->items[i];
        if (job->pairs == 0 && (pw_job_active(job, PW_BASE) || pw_job_active(job, PW_HEAD)))
            continue;
        struct pw_match *match = &out->matches[out->count++];
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            if (!job->present[side])
                continue;
            if (pw_job_active(job, side))
                explain_counters(job, side);
            struct pw_result *result = match->side[side] =
                &out->run[side].results[out->run[side].count++];
            *result = job->result[side];
            result->name = job->name;
            result->kind = job->driver->kind;
            result->pairing = pairing;
            result->layouts = pw_job_layouts_used(job);
            result->spent_ns = job->spent_ns;
        }
    }
}

static size_t count_tests(const struct pw_jobs *jobs)
{
    size_t tests = 0;
    for (size_t i = 0; i < jobs->count; i++)
        if (jobs->items[i].present[PW_BASE] && jobs->items[i].present[PW_HEAD])
            tests += jobs->items[i].rules.gate_count;
    return tests;
}

/* In turns, since benchmarks that stand together tend to cost alike. */
static void keep_shard(struct pw_arena *arena, struct pw_comparison *out, struct pw_jobs *jobs,
                       struct pw_shard shard)
{
    uint64_t hash = PW_HASH_START;
    size_t kept = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        hash = pw_hash(hash, jobs->items[i].name, strlen(jobs->items[i].name) + 1);
        if (i % shard.count + 1 == shard.number)
            jobs->items[kept++] = jobs->items[i];
    }
    jobs->count = kept;
    out->shard = shard;
    out->suite = pw_arena_printf(arena, "%016" PRIx64, hash);
}

static enum pw_status begin(struct pw_session *session, struct pw_jobs *jobs, struct pw_error *err)
{
    enum pw_status status = pw_folder_make_temporary(session->arena, &session->scratch, err);
    return status == PW_OK ? pw_discover(session, jobs, err) : status;
}

static enum pw_status end(const struct pw_session *session, enum pw_status status,
                          struct pw_error *err)
{
    pw_process_sweep();
    if (session->scratch)
        pw_path_remove(session->scratch);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        enum pw_status restored = pw_stage_restore(session->request->sites[side], err);
        status = restored == PW_OK ? status : restored;
    }
    return status;
}

enum pw_status pw_measure(struct pw_arena *arena, struct pw_comparison *out,
                          const struct pw_request *request, struct pw_error *err)
{
    struct pw_session session = new_session(arena, request);
    struct pw_jobs jobs = {0};
    enum pw_status status = begin(&session, &jobs, err);
    if (status == PW_OK)
        status = plan_counters(&session, &jobs, err);
    if (status != PW_OK)
        return end(&session, status, err);

    pw_placement_open(&session.placement);
    if (session.placement.hybrid)
        pw_strings_add(arena, &out->notes,
                       "Single-threaded benchmarks ran on the performance cores.");
    out->tests = count_tests(&jobs) * (request->shares_alpha ? 2 : 1);
    if (request->shard.count)
        keep_shard(arena, out, &jobs, request->shard);
    status = pw_schedule_run(&session, &jobs, out->tests, err);
    collect(&session, &jobs, out);
    pw_placement_close(&session.placement);
    return end(&session, status, err);
}

enum pw_status pw_measure_list(struct pw_arena *arena, struct pw_strings *out,
                               const struct pw_request *request, struct pw_error *err)
{
    struct pw_session session = new_session(arena, request);
    struct pw_jobs jobs = {0};
    enum pw_status status = end(&session, begin(&session, &jobs, err), err);
    for (size_t i = 0; status == PW_OK && i < jobs.count; i++) {
        const struct pw_result *result = &jobs.items[i].result[PW_HEAD];
        if (result->state == PW_FAILED)
            status = pw_fail(err, PW_EMEASURE, "cannot list the benchmarks of %s: %s%s%s",
                             jobs.items[i].name, result->reason, result->output ? "\n" : "",
                             result->output ? result->output : "");
        pw_strings_add(arena, out, jobs.items[i].name);
    }
    return status;
}
