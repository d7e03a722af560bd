#include "measure/measure.h"

#include <inttypes.h>
#include <string.h>

#include "measure/collect.h"
#include "measure/discover.h"
#include "measure/exec/binary_layout.h"
#include "measure/reach/records.h"
#include "measure/regions/breakdown.h"
#include "measure/schedule.h"
#include "os/files.h"
#include "os/machine.h"
#include "os/process.h"
#include "stats/compare/judge.h"
#include "util/text.h"

static struct pw_session new_session(struct pw_arena *arena, const struct pw_request *request)
{
    struct pw_session session = {.arena = arena,
                                 .request = request,
                                 .observer = request->observer,
                                 .coarse_clocks = pw_machine_has_coarse_clocks(),
                                 .pages.lock = PTHREAD_MUTEX_INITIALIZER,
                                 .staging = PTHREAD_MUTEX_INITIALIZER,
                                 .naming = PTHREAD_MUTEX_INITIALIZER,
                                 .rules = pw_settings_resolve(arena, request->settings, NULL)};
    session.start_ns = pw_session_now_ns(&session);
    session.slot.random.state = session.rules.seed;
    pw_process_adopt_orphans();
    return session;
}

static enum pw_status plan_counters(struct pw_session *session, const struct pw_tasks *tasks,
                                    struct pw_error *err)
{
    const struct pw_request *request = session->request;
    struct pw_counter_wishes wishes = {.groups = session->rules.groups,
                                       .project = request->sites[PW_HEAD]->folder};
    PW_EACH(metric, session->rules.metrics.items, session->rules.metrics.count)
        pw_strings_add(session->arena, &wishes.metrics,
                       pw_strings_contain(&request->observed, *metric) ? "time" : *metric);
    PW_EACH(each, tasks->items, tasks->count)
        PW_EACH(gate, each->row->rules.gates, each->row->rules.gate_count)
            pw_strings_add_once(session->arena, &wishes.gated, gate->metric);
    /* Regions are not known yet, but their gates are. */
    PW_EACH(setting, request->settings->items, request->settings->count) {
        if (!pw_setting_gates_regions(setting))
            continue;
        struct pw_rules rules =
            pw_settings_resolve(session->arena, request->settings, setting->glob);
        PW_EACH(gate, rules.gates, rules.gate_count)
            pw_strings_add_once(session->arena, &wishes.gated, gate->metric);
    }
    return pw_counter_plan_make(session->arena, &session->counters, &wishes, err);
}

static struct pw_strings known_metrics(const struct pw_session *session)
{
    struct pw_arena *arena = session->arena;
    struct pw_strings names = pw_catalog_names(arena);
    pw_breakdown_name_metrics(arena, &names);
    pw_strings_extend(arena, &names, session->request->observed.items);
    /* A program that was run to list its benchmarks has announced its own already. */
    PW_EACH(name, session->metrics.items, session->metrics.count)
        pw_strings_add_once(arena, &names, *name);
    PW_EACH(counter, session->counters.counters, session->counters.count)
        pw_strings_add(arena, &names, counter->metric.name);
    PW_EACH(derived, session->counters.derived, session->counters.derived_count)
        pw_strings_add(arena, &names, derived->metric.name);
    return names;
}

static size_t count_tests(const struct pw_tasks *tasks)
{
    size_t tests = 0;
    for (size_t i = 0; i < tasks->count; i++)
        if ((tasks->items[i].row->present[PW_BASE] && tasks->items[i].row->present[PW_HEAD]) ||
            tasks->items[i].row->carried)
            tests += pw_judge_gate_count(&tasks->items[i].row->rules,
                                         tasks->items[i].task->driver->serves_requests);
    return tests;
}

/* In turns, since benchmarks that stand together tend to cost alike. */
static void keep_shard(struct pw_arena *arena, struct pw_comparison *out, struct pw_tasks *tasks,
                       struct pw_shard shard)
{
    uint64_t hash = PW_HASH_START;
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++) {
        hash = pw_hash(hash, tasks->items[i].row->name, strlen(tasks->items[i].row->name) + 1);
        if (i % shard.count + 1 == shard.number)
            tasks->items[kept++] = tasks->items[i];
    }
    tasks->count = kept;
    out->shard = shard;
    out->suite = pw_arena_printf(arena, "%016" PRIx64, hash);
}

static enum pw_status begin(struct pw_session *session, struct pw_tasks *tasks,
                            struct pw_error *err)
{
    enum pw_status status = pw_folder_make_temporary(session->arena, &session->scratch, err);
    if (status == PW_OK && session->rules.cpus)
        status = pw_placement_confine(&session->slot.placement, session->rules.cpus, err);
    pw_placement_open(&session->slot.placement);
    session->slot.folder = session->scratch;
    /* An observer follows one process of each side, and so one benchmark, at a time. */
    session->slots = session->request->observer ? 1 : session->rules.jobs;
    /* Neighbours slow both sides alike, but one side alone has only its absolute times. */
    if (!session->slots)
        session->slots = session->request->sites[PW_BASE]
                             ? pw_placement_idle_cores(&session->slot.placement)
                             : 1;
    return status == PW_OK ? pw_discover(session, tasks, err) : status;
}

static enum pw_status end(struct pw_session *session, enum pw_status status, struct pw_error *err)
{
    pw_process_sweep();
    pw_placement_close(&session->slot.placement);
    pw_page_pool_release(&session->pages);
    if (session->scratch)
        pw_path_remove(session->scratch);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        enum pw_status restored = pw_binary_layout_restore(session->request->sites[side], err);
        status = restored == PW_OK ? status : restored;
    }
    return status;
}

/* Appends those that commands have turned out to print. `out` gets the same. */
static enum pw_status add_timings(struct pw_session *session, struct pw_tasks *tasks,
                                  struct pw_tasks *out, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    bool any = session->request->shard.count > 0;
    for (size_t i = 0; status == PW_OK && i < tasks->count; i++) {
        const struct pw_job_row *row = tasks->items[i].row;
        any |= row->present[PW_BASE] || row->present[PW_HEAD] || row->carried;
        if (row->timings)
            status = pw_discover_timings(session, tasks, tasks->items[i], out, err);
    }
    PW_EACH(found, out->items, out->count)
        *PW_APPEND(session->arena, tasks->items, tasks->count) = *found;
    return status == PW_OK && !any && !out->count && session->request->filters.count
               ? pw_discover_refuse_filters(session->arena, &session->request->filters,
                                            &tasks->names.keys, err)
               : status;
}

/* They stay in their command's shard, and have what is left of the suite's budget. */
static enum pw_status measure_timings(struct pw_session *session, struct pw_tasks *tasks,
                                      size_t tests, struct pw_error *err)
{
    struct pw_tasks timings = {0};
    enum pw_status status = add_timings(session, tasks, &timings, err);
    tests += count_tests(&timings);
    return status == PW_OK && timings.count ? pw_schedule_run(session, &timings, &tests, err)
                                            : status;
}

/* Runs the pilots of the commands that may print such timings, or of all if there are no globs. */
static enum pw_status find_timings(struct pw_session *session, struct pw_tasks *tasks,
                                   const struct pw_strings *globs, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    PW_EACH(found, tasks->items, tasks->count) {
        if (status != PW_OK || !found->task->driver->may_print_timings ||
            (globs && !pw_discover_may_print(*found, globs)))
            continue;
        found->row->is_unwanted |= globs != NULL;
        status = pw_schedule_pilot(*found, err);
    }
    return status == PW_OK ? add_timings(session, tasks, &(struct pw_tasks){0}, err) : status;
}

enum pw_status pw_measure(struct pw_arena *arena, struct pw_comparison *out,
                          const struct pw_request *request, struct pw_error *err)
{
    struct pw_session session = new_session(arena, request);
    struct pw_tasks tasks = {0};
    enum pw_status status = begin(&session, &tasks, err);
    if (status == PW_OK)
        status = plan_counters(&session, &tasks, err);
    if (status != PW_OK)
        return end(&session, status, err);
    session.metrics = known_metrics(&session);

    if (session.slot.placement.hybrid)
        pw_strings_add(arena, &out->notes,
                       "Single-threaded benchmarks ran on the performance cores.");
    out->tests =
        request->tests ? request->tests : count_tests(&tasks) * (request->shares_alpha ? 2 : 1);
    if (request->shard.count)
        keep_shard(arena, out, &tasks, request->shard);
    status = pw_schedule_run(&session, &tasks, &out->tests, err);
    if (status == PW_OK)
        status = measure_timings(&session, &tasks, out->tests, err);
    pw_strings_extend(arena, &out->warnings, session.warnings.items);
    pw_collect(&session, &tasks, out);
    PW_EACH(records, session.records, status == PW_OK ? request->sites[PW_HEAD]->entry_count : 0)
        if (*records)
            pw_entry_records_save(*records);
    return end(&session, status, err);
}

static enum pw_status observe(struct pw_found benchmark, struct pw_error *err)
{
    const struct pw_job_row *row = benchmark.row;
    enum pw_status status = pw_schedule_observe(benchmark, err);
    for (int side = PW_HEAD; side >= PW_BASE && status != PW_EINTERRUPTED; side--) {
        const struct pw_result *result = &row->result[side];
        if (row->present[side] && result->state != PW_MEASURED)
            return pw_fail(err, PW_EBENCHMARK, "%s %s: %s%s%s", row->name,
                           pw_state_name(result->state), result->reason, result->output ? "\n" : "",
                           result->output ? result->output : "");
    }
    return status;
}

enum pw_status pw_measure_observe(struct pw_arena *arena, const struct pw_request *request,
                                  const char *benchmark, const struct pw_observer *observer,
                                  struct pw_error *err)
{
    struct pw_request whole = *request;
    whole.filters = (struct pw_strings){0};
    whole.observer = observer;
    whole.progress = NULL;
    struct pw_session session = new_session(arena, &whole);
    session.profiling = true;
    struct pw_tasks tasks = {0};
    enum pw_status status = begin(&session, &tasks, err);
    if (status == PW_OK && pw_index_find(&tasks.names, benchmark) == PW_INDEX_NONE)
        status = find_timings(&session, &tasks, &(struct pw_strings){&benchmark, 1}, err);
    size_t number = pw_index_find(&tasks.names, benchmark);
    /* A program that cannot list its benchmarks is the likely home of one that is missing. */
    for (size_t i = 0; number == PW_INDEX_NONE && i < tasks.count; i++)
        number = tasks.items[i].row->result[PW_HEAD].state == PW_FAILED ? i : number;
    if (status == PW_OK && number == PW_INDEX_NONE)
        status = pw_fail(err, PW_EINPUT,
                         "there is no benchmark \"%s\". The nearest name is \"%s\", and `perfward "
                         "list` shows them all",
                         benchmark, pw_text_nearest(benchmark, tasks.names.keys.items));
    return end(&session, status == PW_OK ? observe(tasks.items[number], err) : status, err);
}

enum pw_status pw_measure_list(struct pw_arena *arena, struct pw_strings *out,
                               const struct pw_request *request, struct pw_error *err)
{
    struct pw_session session = new_session(arena, request);
    session.listing = true;
    struct pw_tasks tasks = {0};
    enum pw_status status = begin(&session, &tasks, err);
    if (status == PW_OK && request->sources)
        status = find_timings(&session, &tasks, NULL, err);
    status = end(&session, status, err);
    for (size_t i = 0; status == PW_OK && i < tasks.count; i++) {
        const struct pw_task *task = tasks.items[i].task;
        const struct pw_job_row *row = tasks.items[i].row;
        const struct pw_result *result = &row->result[PW_HEAD];
        if (!row->present[PW_HEAD] || row->is_unwanted)
            continue;
        const char *source =
            task->driver->source && row->local_names[PW_HEAD]
                ? task->driver->source(task->job.program, row->local_names[PW_HEAD])
                : NULL;
        if (request->sources)
            pw_strings_add(arena, request->sources, source ? source : "");
        /* A command has its name, whether or not it runs. */
        if (result->state == PW_FAILED && task->driver->list)
            status = pw_fail(err, PW_EBENCHMARK, "cannot list the benchmarks of %s: %s%s%s",
                             tasks.items[i].row->name, result->reason, result->output ? "\n" : "",
                             result->output ? result->output : "");
        pw_strings_add(arena, out, tasks.items[i].row->name);
    }
    return status;
}
