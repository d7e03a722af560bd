#include "measure/exec/program_runs.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure/exec/hooks.h"
#include "measure/exec/hpc_env.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/process.h"
#include "os/words.h"
#include "util/text.h"

/* A rarer one may be a thread that was late to stop. */
#define TURNS_FOR_A_PARALLEL_ONE 50

struct running {
    struct pw_programs *programs;
    struct pw_program_runs *runs;
    struct pw_strings argv[PW_SIDES];
    struct pw_strings env[PW_SIDES];
    enum pw_side first;
    struct pw_report_growth growth[PW_SIDES]; /* where a benchmark is followed */
};

static const char *new_path(struct pw_session *session, const char *stem)
{
    return pw_arena_printf(session->arena, "%s/%s-%08zx", session->scratch, stem,
                           __atomic_add_fetch(&session->folders, 1, __ATOMIC_RELAXED));
}

void pw_programs_open(struct pw_programs *out, struct pw_sink *sink, enum pw_reporting reporting)
{
    const struct pw_job *job = sink->job;
    *out = (struct pw_programs){sink, reporting, .tools.sink = sink};
    for (enum pw_side side = 0; reporting != PW_REPORTS_NOTHING && side < PW_SIDES; side++) {
        struct pw_report_files *files = &out->files[side];
        const char *results = job->entries[side] ? job->entries[side]->results : NULL;
        files->report = files->output = new_path(job->session, "output");
        files->errors = new_path(job->session, "errors");
        files->shown = pw_text_equal(results, "-") ? NULL : results;
        if (reporting == PW_REPORTS_AS_TOLD)
            files->report = new_path(job->session, "report");
        else if (files->shown)
            files->report = pw_path_join(sink->arena, pw_job_site(job, side)->folder, results);
    }
}

void pw_programs_close(struct pw_programs *programs)
{
    for (size_t i = 0; i < PW_SIDES; i++) {
        pw_channel_close(&programs->launchers[i]);
        pw_clock_library_close(&programs->clocks[i]);
    }
}

struct pw_spawn_request pw_programs_streams(struct pw_arena *arena,
                                            const struct pw_programs *programs, enum pw_side side)
{
    const struct pw_entry *entry = programs->sink->job->entries[side];
    struct pw_spawn_request spawn = {.folder = pw_job_site(programs->sink->job, side)->folder};
    if (entry->input)
        spawn.input_path = pw_path_join(arena, spawn.folder, entry->input);
    if (programs->reporting != PW_REPORTS_NOTHING) {
        spawn.output_path = programs->files[side].output;
        spawn.errors_path = programs->files[side].errors;
    } else if (entry->output && strcmp(entry->output, "pipe") != 0) {
        spawn.output_path = strcmp(entry->output, "null") == 0
                                ? "/dev/null"
                                : pw_path_join(arena, spawn.folder, entry->output);
    }
    return spawn;
}

void pw_programs_add_streams(struct pw_arena *arena, struct pw_footprint *footprint,
                             const struct pw_programs *programs, enum pw_side side)
{
    const struct pw_spawn_request streams = pw_programs_streams(arena, programs, side);
    const char *input = streams.input_path ? pw_path_resolve(arena, streams.input_path) : NULL;
    if (input)
        pw_index_add(arena, &footprint->read, input);
    if (streams.output_path && programs->reporting == PW_REPORTS_NOTHING &&
        strcmp(streams.output_path, "/dev/null") != 0)
        pw_index_add(arena, &footprint->written, streams.output_path);
}

enum pw_status pw_programs_check(const struct pw_programs *programs, enum pw_side side,
                                 struct pw_error *err)
{
    struct pw_sink *sink = programs->sink;
    const struct pw_entry *entry = sink->job->entries[side];
    const struct pw_spawn_request spawn = pw_programs_streams(sink->arena, programs, side);
    const char *doubt =
        entry->command ? pw_words_doubt(entry->command, pw_job_shell(sink->job, side)) : NULL;
    if (doubt)
        pw_sink_warn(sink, side, doubt);
    if (programs->reporting != PW_REPORTS_NOTHING && entry->output)
        return pw_fail(
            err, PW_EINPUT,
            "\"output\" cannot go with \"results\", for which the output is kept. Leave it out");
    /* A prepare step may be what makes them. */
    if (entry->prepare)
        return PW_OK;
    if (spawn.input_path && access(spawn.input_path, R_OK) != 0)
        return pw_fail(
            err, PW_EBENCHMARK,
            "its input, %s, cannot be read: %s. If git does not track it, list it under \"link\"",
            entry->input, strerror(errno));
    if (entry->output && spawn.output_path &&
        (pw_path_is_folder(spawn.output_path) ||
         !pw_path_is_folder(pw_path_parent(sink->arena, spawn.output_path))))
        return pw_fail(
            err, PW_EBENCHMARK,
            "its output cannot go to %s. Give pipe, null, or a file in a folder that exists",
            entry->output);
    const char *input = spawn.input_path ? pw_path_resolve(sink->arena, spawn.input_path) : NULL;
    if (input && spawn.output_path &&
        pw_text_equal(input, pw_path_resolve(sink->arena, spawn.output_path)) &&
        strcmp(input, "/dev/null") != 0)
        return pw_fail(err, PW_EINPUT,
                       "the output would overwrite the input, %s. Give it another file",
                       entry->input);
    return PW_OK;
}

enum pw_status pw_programs_check_status(const struct pw_programs *programs, enum pw_side side,
                                        int wait_status, struct pw_error *err)
{
    int expected = programs->sink->job->entries[side]->expect_status;
    if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == expected)
        return PW_OK;
    struct pw_arena *scratch = pw_arena_new();
    pw_error_set(err, "it %s%s", pw_process_describe(scratch, wait_status),
                 expected ? pw_arena_printf(scratch, ", where status %d is expected", expected)
                          : "");
    pw_arena_free(scratch);
    return PW_EBENCHMARK;
}

static enum pw_status words_of(const struct pw_program_runs *runs,
                               const struct pw_programs *programs, enum pw_side side,
                               struct pw_strings *out, struct pw_error *err)
{
    enum pw_status status = pw_job_words(runs->arena, out, programs->sink->job, side, err);
    if (status == PW_OK && programs->reporting == PW_REPORTS_AS_TOLD) {
        const char *program = out->items[0];
        *out = (struct pw_strings){0};
        pw_strings_add(runs->arena, out, program);
        pw_strings_extend(runs->arena, out, runs->arguments[side].items);
    }
    return status;
}

enum pw_status pw_programs_prepare(const struct pw_program_runs *runs, struct pw_programs *programs,
                                   enum pw_side side, struct pw_strings *argv,
                                   struct pw_strings *env, struct pw_error *err)
{
    struct pw_arena *arena = runs->arena;
    struct pw_sink *sink = programs->sink;
    struct pw_strings words[PW_SIDES] = {0};
    enum pw_status status = PW_OK;
    for (enum pw_side each = 0; status == PW_OK && each < PW_SIDES; each++)
        if (pw_sink_active(sink, each))
            status = words_of(runs, programs, each, &words[each], err);
    *argv = words[side];
    pw_strings_extend(arena, env, sink->job->entries[side]->env.items);
    pw_strings_add(arena, env, pw_binary_layout_padding(arena, &programs->layout, words, side));
    const struct pw_hook hook = {"its prepare step", .command = sink->job->entries[side]->prepare};
    return status == PW_OK ? pw_hooks_run(sink, side, hook, err) : status;
}

void pw_programs_preload_clock(struct pw_arena *arena, struct pw_programs *programs,
                               enum pw_side side, struct pw_shared_clock shared,
                               struct pw_strings *env)
{
    struct pw_clock_library *clock = &programs->clocks[side];
    struct pw_sink *sink = programs->sink;
    if (!clock->shared)
        pw_clock_library_open(sink->arena, clock, new_path(sink->job->session, "clock"));
    if (!clock->shared)
        return;
    *clock->shared = shared;
    clock->shared->origin_ns = pw_clock_now_ns();
    pw_hpc_env_preload(arena, env, sink->job->entries[side], clock->library);
    pw_strings_add(arena, env, pw_arena_printf(arena, PW_SHARED_CLOCK_VARIABLE "=%s", clock->path));
    pw_strings_add(arena, env, pw_rotation_stack_offset(arena, &sink->rotation));
}

static struct pw_channel *launcher_of(const struct running *running, enum pw_side side)
{
    return &running->programs->launchers[running->runs->turn_ns > 0 && side != running->first];
}

static struct pw_markers markers_of(const struct running *running, enum pw_side side)
{
    return (struct pw_markers){running->runs->marker, running->programs->files[side].report,
                               .ignored = running->runs->unshared};
}

/* All that can be done before the other side is running. */
static enum pw_status get_ready(struct running *running, enum pw_side side, struct pw_error *err)
{
    struct pw_programs *programs = running->programs;
    struct pw_program_runs *runs = running->runs;
    bool reports = programs->reporting != PW_REPORTS_NOTHING;
    runs->at_fault = side;
    enum pw_status status =
        pw_programs_prepare(runs, programs, side, &running->argv[side], &running->env[side], err);
    if (status == PW_OK)
        status = pw_instrumentation_prepare(&programs->tools, side, runs->arena,
                                            &running->env[side], err);
    if (status != PW_OK)
        return status;
    if (reports)
        pw_reported_forget(&programs->files[side]);
    if (runs->preloads)
        pw_programs_preload_clock(runs->arena, programs, side, runs->clock, &running->env[side]);
    struct pw_channel *launcher = launcher_of(running, side);
    launcher->timeout_ns = pw_job_timeout_ns(programs->sink->job) + runs->allowance_ns;
    status = pw_launcher_open(launcher, launcher->timeout_ns, err);
    if (status == PW_OK && !runs->pilot && (!reports || runs->followed[side]))
        status = pw_instrumentation_attach(&programs->tools, side, launcher->pid, true, err);
    return status;
}

static enum pw_status start(void *context, size_t number, struct pw_error *err)
{
    const struct running *running = context;
    const struct pw_programs *programs = running->programs;
    enum pw_side side = running->runs->sides.items[number];
    struct pw_launch launch = {
        .spawn = pw_programs_streams(running->runs->arena, programs, side),
        .events = pw_sink_events(programs->sink),
        .cpu = running->runs->cpus[side],
        .own_group = running->runs->turn_ns > 0,
        .linger_ns = running->runs->linger_ns,
    };
    launch.spawn.argv = running->argv[side].items;
    launch.spawn.env = running->env[side].items;
    enum pw_status status = pw_binary_layout_next(running->runs->arena, &programs->layout,
                                                  programs->sink, side, &launch.spawn.file, err);
    return status == PW_OK ? pw_launcher_start(launcher_of(running, side), &launch, err) : status;
}

static const char *last_output(const struct running *running, enum pw_side side)
{
    struct pw_arena *arena = running->runs->arena;
    const struct pw_report_files *files = &running->programs->files[side];
    if (running->programs->reporting == PW_REPORTS_NOTHING)
        return pw_channel_output(arena, launcher_of(running, side));
    struct pw_strings parts = {0};
    for (const char *const *path = PW_WORDS(files->output, files->errors); *path; path++) {
        const char *text = pw_file_tail(arena, *path);
        if (text && *text)
            pw_strings_add(arena, &parts,
                           pw_text_shorten(arena, pw_text_tail(arena, text, 8), 1000));
    }
    return pw_strings_join(arena, &parts, "\n");
}

static void keep_looks(struct pw_program_run *run, const struct pw_sliced *sliced, bool in_turns,
                       bool is_parallel)
{
    uint64_t start_ns = run->launched.start_ns;
    uint64_t *elapsed_ns = &run->launched.tally.field[PW_TALLY_ELAPSED_NS];
    if (in_turns)
        *elapsed_ns = (uint64_t)pw_sliced_elapsed_ns(sliced, start_ns, start_ns + *elapsed_ns);
    run->idle_ns = sliced->idle_ns;
    run->denied_ns =
        pw_sliced_denied_ns(sliced, (double)*elapsed_ns,
                            (double)run->launched.tally.field[PW_TALLY_CPU_NS], is_parallel);
    run->processes = sliced->group.most_processes;
    run->threaded = sliced->group.threaded;
    run->crowding = sliced->looks ? (double)sliced->surplus_runnable / (double)sliced->looks : 0;
}

static struct pw_followed follow(const struct running *running, enum pw_side side,
                                 struct pw_followed whole)
{
    const struct pw_program_runs *runs = running->runs;
    const struct pw_programs *programs = running->programs;
    const struct pw_following following = {
        runs->followed[side],
        &runs->of[side].table,
        &programs->files[side],
        &running->growth[side],
        runs->clock.speed > 1 ? runs->clock.speed : 1,
        runs->marker,
        runs->names_come_first,
        programs->find_figures
            ? programs->find_figures(programs->context, runs->arena, side, &programs->files[side],
                                     &runs->of[side].table)
            : NULL};
    return pw_followed_find(&following, whole);
}

/* `sliced` is NULL unless it was looked at. */
static enum pw_status finish(struct running *running, enum pw_side side,
                             const struct pw_sliced *sliced, struct pw_error *err)
{
    struct pw_programs *programs = running->programs;
    struct pw_program_runs *runs = running->runs;
    struct pw_program_run *run = &runs->of[side];
    runs->at_fault = side;
    enum pw_status status =
        pw_launcher_await(runs->arena, launcher_of(running, side), &run->launched, err);
    if (status == PW_OK && run->launched.failure)
        return pw_process_refuse(running->argv[side].items[0], run->launched.failure, err);
    if (status == PW_OK)
        status = pw_programs_check_status(programs, side, run->launched.wait_status, err);
    if (status == PW_OK && programs->reporting != PW_REPORTS_NOTHING)
        status = programs->read ? programs->read(programs->context, runs->arena, side,
                                                 &programs->files[side], &run->table, err)
                                : pw_reported_read(runs->arena, &run->table, &programs->files[side],
                                                   &(struct pw_import_hints){0}, err);
    run->output_bytes = launcher_of(running, side)->output_bytes;
    if (status != PW_OK)
        return status;

    const uint64_t *elapsed_ns = &run->launched.tally.field[PW_TALLY_ELAPSED_NS];
    uint64_t end_ns = run->launched.start_ns + *elapsed_ns;
    if (sliced) {
        programs->turns[side] += sliced->looks;
        programs->parallel_turns[side] += sliced->parallel_turns;
        keep_looks(run, sliced, runs->sides.count == PW_SIDES,
                   programs->parallel_turns[side] * TURNS_FOR_A_PARALLEL_ONE >
                       programs->turns[side]);
    }
    if (runs->preloads && programs->clocks[side].shared)
        run->clock = *programs->clocks[side].shared;
    struct pw_followed window = {{run->launched.start_ns, end_ns}, .iterations = 1};
    if (runs->followed[side])
        window = follow(running, side, window);
    if (window.has_others)
        pw_instrumentation_remark(&programs->tools, side,
                                  "Its result is printed together with others, so the profile has "
                                  "their work too, and times are for all of that.");
    pw_instrumentation_window(&programs->tools, side, window.times_ns[0], window.times_ns[1],
                              window.iterations);
    pw_instrumentation_end(&programs->tools, side, !runs->pilot);
    return PW_OK;
}

/* Each benchmark has the whole of the timeout. */
static enum pw_status await_markers(struct running *running, enum pw_side side,
                                    struct pw_error *err)
{
    struct pw_channel *launcher = launcher_of(running, side);
    struct pw_markers markers = markers_of(running, side);
    const char *errors =
        running->programs->find_figures ? running->programs->files[side].errors : NULL;
    const bool follows = running->runs->followed[side] != NULL;
    enum pw_status status = PW_OK;
    for (uint64_t marked_ns = pw_clock_now_ns();
         status == PW_OK &&
         !pw_channel_wait(launcher, follows ? PW_GROWTH_POLL_NS : launcher->timeout_ns);) {
        if (follows)
            pw_report_growth_note(running->runs->arena, &running->growth[side],
                                  (const char *[]){markers.path, errors});
        marked_ns = pw_markers_scan(&markers) ? pw_clock_now_ns() : marked_ns;
        status = pw_channel_check(launcher, marked_ns, "while running", err);
    }
    return status;
}

static enum pw_status run_whole(struct running *running, struct pw_error *err)
{
    const struct pw_side_list *sides = &running->runs->sides;
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < sides->count; i++) {
        status = get_ready(running, sides->items[i], err);
        if (status == PW_OK)
            status = start(running, i, err);
        if (status == PW_OK && running->runs->marker)
            status = await_markers(running, sides->items[i], err);
        if (status == PW_OK)
            status = finish(running, sides->items[i], NULL, err);
    }
    return status;
}

static enum pw_status run_in_turns(struct running *running, struct pw_error *err)
{
    struct pw_programs *programs = running->programs;
    struct pw_program_runs *runs = running->runs;
    const struct pw_placement *placement = &programs->sink->slot->placement;
    struct pw_time_slices slices = {
        .sides = pw_arena_alloc(runs->arena, runs->sides.count, sizeof *slices.sides),
        .count = runs->sides.count,
        .turn_ns = runs->turn_ns,
        .by_cpu_time = runs->cpus[running->first] >= 0,
        .cpus = runs->cpus[running->first] < 0 ? (size_t)CPU_COUNT(&placement->all) : 0,
        .online_cpus = (size_t)sysconf(_SC_NPROCESSORS_ONLN),
        .exchanges = runs->cpus[PW_BASE] != runs->cpus[PW_HEAD],
        .random = &programs->sink->slot->random,
        .start = start,
        .context = running,
        .staging = &programs->sink->job->session->staging,
    };
    enum pw_status status = PW_OK;
    for (size_t i = 0; status == PW_OK && i < slices.count; i++) {
        enum pw_side side = runs->sides.items[i];
        status = get_ready(running, side, err);
        slices.sides[i].launcher = launcher_of(running, side);
        slices.sides[i].clock = runs->preloads ? programs->clocks[side].shared : NULL;
        slices.sides[i].markers = markers_of(running, side);
        slices.sides[i].cpu = runs->cpus[side];
        slices.sides[i].group.cpus = runs->spreads && placement->batch ? &placement->all : NULL;
    }
    if (status != PW_OK)
        return status;

    pw_placement_stay(placement, runs->cpus[running->first], false);
    pw_placement_set_urgent(true);
    status = pw_time_slices_run(&slices, err);
    pw_placement_set_urgent(false);
    pw_placement_roam(placement);
    runs->at_fault = runs->sides.items[slices.at_fault];
    for (size_t i = 0; status == PW_OK && i < slices.count; i++)
        status = finish(running, runs->sides.items[i], &slices.sides[i], err);
    return status;
}

enum pw_status pw_programs_run(struct pw_programs *programs, struct pw_program_runs *runs,
                               struct pw_error *err)
{
    const struct pw_request *request = programs->sink->job->session->request;
    if (request->launch)
        return request->launch(programs, runs, err);
    struct running running = {programs, runs, .first = runs->sides.items[0]};
    enum pw_status status =
        runs->turn_ns > 0 ? run_in_turns(&running, err) : run_whole(&running, err);
    if (status != PW_OK || runs->pilot)
        runs->output = last_output(&running, runs->at_fault);
    if (status == PW_OK)
        return PW_OK;
    /* A launcher may have a message left over. */
    PW_EACH(side, runs->sides.items, runs->sides.count) {
        pw_instrumentation_end(&programs->tools, *side, false);
        pw_channel_close(launcher_of(&running, *side));
    }
    return status;
}
