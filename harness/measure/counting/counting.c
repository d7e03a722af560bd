#include "measure/counting/counting.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "measure/exec/binary_layout.h"
#include "measure/exec/hpc_env.h"
#include "measure/exec/program_files.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/process.h"
#include "util/text.h"
#include "util/units.h"

static struct pw_attribution *attribution_of(const struct pw_counting_run *run)
{
    return run->sink->job->session->request->attribution;
}

/* Whether the run's tool gives it. */
static bool gives(const struct pw_counting_run *run, const struct pw_counter *counter)
{
    if (run->tool == PW_TOOL_EVENTS)
        return pw_counter_in_pass(counter, run->pass);
    if (run->tool == PW_TOOL_CALLGRIND)
        return pw_metric_is_simulated(&counter->metric);
    return pw_text_equal(counter->metric.source,
                         run->tool == PW_TOOL_HEAP ? PW_HEAP_SOURCE : PW_CODE_SOURCE);
}

double pw_counting_timeout_ns(const struct pw_counting_run *run)
{
    const struct pw_attribution *attribution = attribution_of(run);
    if (attribution && attribution->deadline_ns)
        return 1 + (double)pw_clock_gap(attribution->deadline_ns, pw_clock_now_ns());
    return pw_job_timeout_ns(run->sink->job) *
           (run->tool == PW_TOOL_CALLGRIND || attribution ? 50 : 20);
}

enum pw_status pw_counting_spawn(const struct pw_counting_run *run,
                                 const struct pw_programs *programs, enum pw_side side,
                                 struct pw_strings argv, struct pw_strings env,
                                 struct pw_error *err)
{
    struct pw_spawn_request spawn = pw_programs_streams(run->arena, programs, side);
    spawn.argv = argv.items;
    spawn.env = env.items;
    const double timeout_ns = pw_counting_timeout_ns(run);
    struct pw_capture capture;
    enum pw_status status = pw_process_run(run->arena, &capture, spawn, true, timeout_ns, err);
    if (status == PW_OK && capture.timed_out)
        return pw_fail(err, PW_EBENCHMARK,
                       "it timed out after %s. If it is only slow, raise --timeout",
                       pw_units_format(timeout_ns, "ns").text);
    return status == PW_OK ? pw_programs_check_status(programs, side, capture.wait_status, err)
                           : status;
}

static void release_probe(struct pw_counted_side *counted)
{
    if (counted->probe)
        munmap(counted->probe, sizeof *counted->probe);
    counted->probe = NULL;
}

enum pw_status pw_counting_preload(struct pw_counting_run *run, enum pw_side side,
                                   const struct pw_clock_script *script, struct pw_strings *env,
                                   struct pw_error *err)
{
    const struct pw_job *job = run->sink->job;
    struct pw_counted_side *counted = &run->sides[side];
    const char *name = run->tool == PW_TOOL_HEAP ? "perfward/libperfward-heap.so"
                                                 : "perfward/libperfward-probe.so";
    const char *library = pw_path_installed(run->arena, name);
    if (!library || strpbrk(library, " :"))
        return pw_fail(err, PW_EMISSING,
                       "%s is missing, or has a space or a colon in its path. Install perfward in "
                       "a folder with neither",
                       name);
    const char *path = pw_path_join(run->arena, counted->callgrind.folder, "probe");
    release_probe(counted);
    counted->probe = pw_file_share(path, sizeof *counted->probe);
    if (!counted->probe)
        return pw_fail(err, PW_EMACHINE, "cannot write %s. Make room there, or set TMPDIR", path);
    counted->probe->script = *script;
    pw_hpc_env_preload(run->arena, env, job->entries[side], library);
    pw_strings_add(run->arena, env, pw_arena_printf(run->arena, PW_PROBE_VARIABLE "=%s", path));
    return pw_program_files_check_dynamic(job, side, err);
}

enum pw_status pw_counting_wrap(struct pw_counting_run *run, enum pw_side side,
                                const struct pw_clock_script *script, struct pw_strings *argv,
                                struct pw_strings *env, struct pw_error *err)
{
    struct pw_counted_side *counted = &run->sides[side];
    if (run->tool == PW_TOOL_CALLGRIND) {
        counted->callgrind.whole = script->clock == PW_PROBE_NO_CLOCK;
        /* A kernel marks its own spans. */
        bool is_probed = !counted->callgrind.whole && script->clock != PW_PROBE_THREAD_CLOCK;
        counted->callgrind.starts_late = is_probed && pw_callgrind_can_start_late(run->plan);
        struct pw_strings words = pw_callgrind_words(&counted->callgrind);
        pw_strings_extend(run->arena, &words, argv->items);
        *argv = words;
        /* Valgrind runs one thread at a time, so a spinning one would count without end. */
        pw_strings_add(run->arena, env, "OMP_WAIT_POLICY=passive");
        if (!is_probed)
            return PW_OK;
    }
    enum pw_status status = pw_counting_preload(run, side, script, env, err);
    if (status != PW_OK)
        return status;
    struct pw_probe_file *probe = counted->probe;
    probe->switches_callgrind = counted->callgrind.starts_late;
    probe->notes_stacks = attribution_of(run) != NULL;
    const struct pw_strings *events =
        run->tool == PW_TOOL_EVENTS ? &run->plan->passes[run->pass] : NULL;
    for (size_t i = 0; events && i < events->count; i++)
        snprintf(probe->events[probe->event_count++], sizeof *probe->events, "%s",
                 events->items[i]);
    return PW_OK;
}

static void take_stacks(const struct pw_counting_run *run, struct pw_probe_file *probe,
                        struct pw_code_costs *out)
{
    struct pw_arena *arena = run->arena;
    bool by_number = pw_catalog_find_memory(run->plan->counters->metric.name) == PW_ALLOCATIONS;
    const char *modules[PW_PROBE_MODULES];
    for (size_t i = 0; i < PW_PROBE_MODULES; i++)
        modules[i] = pw_arena_printf(arena, "%.*s", PATH_MAX, probe->modules[i]);
    PW_EACH(stack, probe->stacks, PW_PROBE_STACKS) {
        if (!stack->allocations)
            continue;
        struct pw_code_cost *cost = PW_APPEND(arena, out->items, out->count);
        cost->amount = (double)(by_number ? stack->allocations : stack->bytes);
        for (size_t i = 0; i < stack->depth && i < PW_PROBE_DEPTH; i++)
            if (stack->frames[i].module < PW_PROBE_MODULES)
                *PW_APPEND(arena, cost->stack, cost->depth) = (struct pw_code_address){
                    modules[stack->frames[i].module], stack->frames[i].address};
        stack->allocations = stack->bytes = 0;
    }
}

static enum pw_status take_totals(const struct pw_counting_run *run,
                                  struct pw_counted_side *counted, struct pw_error *err)
{
    struct pw_probe_file *probe = counted->probe;
    if (!probe->pid)
        return pw_fail(
            err, PW_EBENCHMARK,
            "it did not load the library that counts, as static and setuid programs do not");
    if (*probe->uncounted)
        return pw_fail(err, PW_EBENCHMARK, "%.*s", (int)sizeof probe->uncounted, probe->uncounted);
    const uint64_t heap[] = {[PW_ALLOCATIONS] = probe->totals.allocations,
                             [PW_ALLOCATED_BYTES] = probe->totals.allocated_bytes,
                             [PW_PEAK_HEAP] = probe->totals.peak_bytes};
    for (size_t i = 0; i < run->plan->count; i++) {
        const struct pw_counter *counter = &run->plan->counters[i];
        if (gives(run, counter))
            counted->counts[i] = (double)(run->tool == PW_TOOL_HEAP
                                              ? heap[pw_catalog_find_memory(counter->metric.name)]
                                              : probe->totals.events[counter->slot]);
    }
    probe->totals = (struct pw_probe_totals){0};
    if (counted->callgrind.costs)
        take_stacks(run, probe, counted->callgrind.costs);
    return PW_OK;
}

enum pw_status pw_counting_collect(struct pw_counting_run *run, enum pw_side side,
                                   double iterations, struct pw_error *err)
{
    struct pw_counted_side *counted = &run->sides[side];
    struct pw_code_costs *costs = counted->callgrind.costs;
    if (costs)
        *costs = (struct pw_code_costs){0};
    enum pw_status status = run->tool == PW_TOOL_CALLGRIND
                                ? pw_callgrind_collect(&counted->callgrind, counted->counts,
                                                       &counted->instructions, err)
                                : take_totals(run, counted, err);
    for (size_t i = 0; i < run->plan->count; i++)
        if (run->tool != PW_TOOL_HEAP ||
            pw_catalog_find_memory(run->plan->counters[i].metric.name) != PW_PEAK_HEAP)
            counted->counts[i] /= iterations;
    for (size_t i = 0; costs && i < costs->count; i++)
        costs->items[i].amount /= iterations;
    for (size_t i = 0; costs && i < costs->entry_count; i++)
        costs->entries[i].calls /= iterations;
    return status;
}

enum pw_status pw_counting_fail(const struct pw_counting_run *run, enum pw_side side,
                                struct pw_error *err)
{
    if (run->tool == PW_TOOL_CALLGRIND)
        pw_error_set(
            err, "%s",
            pw_callgrind_explain(run->arena, run->sides[side].callgrind.folder, err->message));
    return PW_EBENCHMARK;
}

static enum pw_status run_once(const struct pw_driver *driver, void *state,
                               struct pw_counting_run *run, struct pw_error *err)
{
    const struct pw_job *job = run->sink->job;
    struct pw_attribution *attribution = attribution_of(run);
    struct pw_side_list sides = pw_sink_sides(run->sink);
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides.count; i++) {
        enum pw_side side = sides.items[i];
        const char *folder =
            pw_arena_printf(run->arena, "%s/counts-%s", job->session->scratch, pw_side_name(side));
        double *counts = pw_arena_alloc(run->arena, run->plan->count, sizeof *counts);
        run->sides[side] =
            (struct pw_counted_side){{run->arena, run->plan, folder,
                                      .costs = attribution ? &attribution->costs[side] : NULL},
                                     .counts = counts};
        pw_path_remove(folder);
        status = pw_folder_make(folder, err);
        /* Simulated misses and sizes depend on the layout, so use the one that the build made. */
        if (status == PW_OK)
            status = pw_binary_layout_restore(pw_job_site(job, side), err);
        for (size_t j = 0; status == PW_OK && run->tool == PW_TOOL_FILES && j < run->plan->count;
             j++)
            if (gives(run, &run->plan->counters[j]))
                status = pw_program_files_code_bytes(job, side, &counts[j], err);
    }
    if (status == PW_OK && run->tool != PW_TOOL_FILES)
        status = driver->count(state, run, err);
    PW_EACH(counted, run->sides, PW_SIDES)
        release_probe(counted);
    return status;
}

/* Returns whether the run repeated the first. */
static bool record(const struct pw_counting_run *run, uint32_t number)
{
    struct pw_sink *sink = run->sink;
    bool repeated = true;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const double *counts = pw_sink_active(sink, side) ? run->sides[side].counts : NULL;
        for (size_t i = 0; counts && i < run->plan->count; i++) {
            const struct pw_metric *metric = &run->plan->counters[i].metric;
            struct pw_result *result = &pw_sink_row(sink)->result[side];
            if (!gives(run, &run->plan->counters[i]))
                continue;
            pw_result_add(sink->arena, result, metric,
                          (struct pw_sample){.value = counts[i], .pair = number});
            repeated &= pw_result_find(result, metric->name)->samples[0].value == counts[i];
        }
    }
    return repeated;
}

static void record_failure(const struct pw_counting_run *run, const char *reason)
{
    struct pw_sink *sink = run->sink;
    const struct pw_side_list sides = pw_sink_sides(sink);
    PW_EACH(side, sides.items, sides.count)
        PW_EACH(counter, run->plan->counters, run->plan->count)
            if (gives(run, counter))
                pw_result_unavailable(sink->arena, &pw_sink_row(sink)->result[*side],
                                      &counter->metric, reason);
}

bool pw_counting_is_asked(const struct pw_rules *rules, const struct pw_counter *counter)
{
    return rules->metrics.count || rules->groups.count ||
           pw_rules_gate(rules, counter->metric.name);
}

static enum pw_status use_tool(const struct pw_driver *driver, void *state,
                               struct pw_counting_run run, struct pw_error *err)
{
    const struct pw_job_row *row = pw_sink_row(run.sink);
    bool needed = false;
    PW_EACH(counter, run.plan->counters, run.plan->count)
        needed |= gives(&run, counter) &&
                  (run.tool != PW_TOOL_EVENTS || pw_counting_is_asked(&row->rules, counter));
    if (!needed)
        return PW_OK;
    pw_progress_update(run.sink->job->session->request->progress, "%s: %s", row->name,
                       run.tool == PW_TOOL_CALLGRIND ? "simulating" : "counting");
    size_t active = pw_sink_sides(run.sink).count;
    enum pw_status status = PW_OK;
    /* Two equal runs show that the code is deterministic. Any other code needs a real sample. */
    bool deterministic = run.tool != PW_TOOL_EVENTS;
    for (uint32_t number = 0; status == PW_OK && number < (deterministic ? 2 : PW_USUAL_PAIRS);
         number++) {
        run.arena = pw_arena_new();
        status = run_once(driver, state, &run, err);
        if (status == PW_OK)
            deterministic &= record(&run, number);
        pw_arena_free(run.arena);
    }
    if (status == PW_OK || status == PW_EINTERRUPTED || pw_sink_sides(run.sink).count < active)
        return status;
    record_failure(&run, err->message);
    return PW_OK;
}

/* A PMU cannot say exactly where it counted, so its counters are simulated for this. */
static enum pw_status attribute(const struct pw_driver *driver, void *state, struct pw_sink *sink,
                                struct pw_attribution *attribution, struct pw_error *err)
{
    struct pw_counter_wishes wishes = {.simulated_only = true};
    pw_strings_add(sink->arena, &wishes.metrics, attribution->metric);
    struct pw_counter_plan plan;
    enum pw_status status = pw_counter_plan_make(sink->arena, &plan, &wishes, err);
    if (status != PW_OK)
        return status;
    if (!driver->count || plan.counters->unavailable)
        return pw_fail(err, PW_EMISSING, "%s",
                       driver->count ? plan.counters->unavailable
                                     : "it is not counted in runs of its own");
    struct pw_counting_run run = {sink->arena, sink, &plan,
                                  .tool = plan.simulates ? PW_TOOL_CALLGRIND : PW_TOOL_HEAP};
    return run_once(driver, state, &run, err);
}

enum pw_status pw_counting_run_all(const struct pw_driver *driver, void *state,
                                   struct pw_sink *sink, struct pw_error *err)
{
    const struct pw_session *session = sink->job->session;
    if (session->request->attribution)
        return attribute(driver, state, sink, session->request->attribution, err);
    struct pw_counting_run run = {.sink = sink, .plan = &session->counters, .tool = PW_TOOL_FILES};
    enum pw_status status = use_tool(driver, state, run, err);
    if (!driver->count)
        return status;
    for (run.tool = PW_TOOL_CALLGRIND; status == PW_OK && run.tool < PW_TOOL_EVENTS; run.tool++)
        status = use_tool(driver, state, run, err);
    /* Any other driver counts events in its timed runs. */
    bool apart = pw_sink_row(sink)->events_apart = driver->counting == PW_NOT_COUNTED;
    for (; status == PW_OK && apart && run.pass < run.plan->pass_count; run.pass++)
        status = use_tool(driver, state, run, err);
    return status;
}
