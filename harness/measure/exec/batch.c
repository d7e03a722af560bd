#include "measure/exec/batch.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/common/imported.h"
#include "import/import.h"
#include "measure/exec/program_runs.h"
#include "measure/exec/reported.h"
#include "measure/exec/run_length.h"
#include "measure/exec/runner.h"
#include "os/files.h"
#include "util/text.h"

struct pair {
    struct pw_reported reports[PW_SIDES];
    bool disturbed;
};

struct pw_batch {
    struct pw_job job; /* the whole command */
    struct pw_entry entries[PW_SIDES];
    struct pw_batch_options options;
    struct pw_sink sink;
    struct pw_runner runner;
    struct pw_run_reader reader;
    unsigned restarts;
    double pair_ns;
    struct pw_batch_times times;
    bool length_is_chosen;
    struct timespec started[PW_SIDES]; /* by the clock that dates files */
    struct pair latest;
    struct pair *pairs;
    size_t count;
    bool open;
    const struct pw_sink *owner; /* of the first job to use it, which gets the command's regions */
};

/* NULL for its standard output. */
static const char *results_path(const struct pw_batch *batch, enum pw_side side)
{
    return batch->reader.report[side] == batch->reader.output[side] ? NULL
                                                                    : batch->reader.report[side];
}

static void forget_results(void *context, enum pw_side side)
{
    struct pw_batch *batch = context;
    const char *path = results_path(batch, side);
    clock_gettime(CLOCK_REALTIME_COARSE, &batch->started[side]);
    /*
     * ext4 writes a file out if it was truncated, and the next truncation then waits for the disk.
     */
    unlink(batch->reader.output[side]);
    unlink(batch->reader.errors[side]);
    if (path && batch->options.arguments)
        unlink(path);
    /*
     * The user's file is dated back, which tells whether the command wrote it without removing it.
     */
    else if (path && !pw_path_is_folder(path))
        utimensat(AT_FDCWD, path, (const struct timespec[]){{.tv_nsec = UTIME_OMIT}, {0}}, 0);
}

static enum pw_status parse(struct pw_arena *arena, struct pw_imported *out, const char *path,
                            const char *name, struct pw_error *err)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    enum pw_status status = pw_file_read(&bytes, path, PW_IMPORT_MOST_BYTES, err);
    return status == PW_OK ? pw_import_parse(arena, out, name, bytes.data, bytes.length,
                                             &(struct pw_import_hints){0}, err)
                           : status;
}

static enum pw_status read_results(struct pw_arena *arena, struct pw_imported *out,
                                   const struct pw_batch *batch, enum pw_side side,
                                   struct pw_error *err)
{
    const char *path = results_path(batch, side);
    const char *name =
        batch->job.entries[side]->exe ? "its report" : batch->job.entries[side]->results;
    /* Its files are rewritten deep inside it, so its own date says nothing. */
    if (path && pw_path_is_folder(path))
        return pw_import_file(arena, out, path,
                              &(struct pw_import_hints){.since = batch->started[side]}, err);
    struct stat info;
    if (path && (stat(path, &info) != 0 || info.st_mtime == 0))
        return pw_fail(err, PW_EBENCHMARK, "it did not write %s", name);
    if (path)
        return parse(arena, out, path, name, err);
    enum pw_status status = parse(arena, out, batch->reader.output[side], "its output", err);
    /* perf stat, for one, reports on standard error. */
    struct pw_error ignored;
    return status != PW_OK && !out->format &&
                   parse(arena, out, batch->reader.errors[side], "its output", &ignored) == PW_OK
               ? PW_OK
               : status;
}

/* Go, perf and the like read clocks of their own, or time other processes. */
static bool uses_libc_clock(const char *format)
{
    for (const char *const *known =
             PW_WORDS("google-benchmark", "catch2", "nanobench", "pytest-benchmark");
         *known; known++)
        if (pw_text_equal(format, *known))
            return true;
    return false;
}

static enum pw_status collect(void *context, enum pw_side side, struct pw_error *err)
{
    struct pw_batch *batch = context;
    struct pw_arena *arena = batch->sink.arena;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_imported imported = {0};
    enum pw_status status = read_results(scratch, &imported, batch, side, err);
    /* A benchmark's reason is one line. */
    for (char *at = err->message; status != PW_OK && (at = strchr(at, '\n'));)
        *at = ' ';
    if (status == PW_OK) {
        if (!batch->reader.foreign_clock && !uses_libc_clock(imported.format))
            batch->reader.foreign_clock = pw_arena_printf(
                arena,
                "the times of %s may come from a clock that runs on in the other side's turns",
                imported.format);
        const struct pw_run run = pw_import_latest(scratch, &imported);
        batch->latest.reports[side] = pw_reported_from(arena, &run);
    }
    pw_arena_free(scratch);
    return status;
}

/* It also runs iterations that it does not report, to find how many to run. */
static double count_iterations(void *context, enum pw_side side, double elapsed_ns)
{
    const struct pw_reported *report = &((const struct pw_batch *)context)->latest.reports[side];
    const struct pw_strings *names = &report->names.keys;
    const double time_ns = names->count ? pw_reported_time_ns(report, names->items[0]) : 0;
    return time_ns > 0 ? elapsed_ns / time_ns : 1;
}

bool pw_batch_recognises(const char *program, const char *const *marks)
{
    /* A program that only has markers has neither of these, whichever library it links. */
    return program && pw_file_is_program_with(program, marks) &&
           !pw_file_is_program_with(program, PW_WORDS(PW_WIRE_VARIABLE, "pw_main"));
}

static void set_arguments(struct pw_batch *batch, const struct pw_batch_times *times)
{
    const struct pw_batch_options *options = &batch->options;
    for (enum pw_side side = 0; options->arguments && side < PW_SIDES; side++)
        if (pw_sink_active(&batch->sink, side))
            batch->entries[side].args = options->arguments(
                options->context, side, batch->reader.report[side], times, &batch->reader.clock);
}

struct pw_batch *pw_batch_new(const struct pw_sink *like, const struct pw_batch_options *options)
{
    struct pw_session *session = like->job->session;
    struct pw_arena *arena = session->arena;
    struct pw_batch *batch = pw_arena_alloc(arena, 1, sizeof *batch);
    batch->job = *like->job;
    batch->options = *options;
    batch->reader = (struct pw_run_reader){
        .marker = options->marker,
        .foreign_clock = options->foreign_clock,

        .keeps_regions = options->regions,
        .context = batch,
        .before = forget_results,
        .after = collect,
        .iterations = session->profiling && options->one_benchmark ? count_iterations : NULL,
    };
    size_t number = __atomic_add_fetch(&session->folders, 1, __ATOMIC_RELAXED);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        batch->job.present[side] = pw_sink_active(like, side);
        if (!batch->job.entries[side])
            continue;
        batch->entries[side] = *batch->job.entries[side];
        batch->job.entries[side] = &batch->entries[side];
        const char *results = batch->entries[side].results;
        const char *stem =
            pw_arena_printf(arena, "%s/%08zx-%s", session->scratch, number, pw_side_name(side));
        batch->reader.report[side] = batch->reader.output[side] =
            pw_arena_printf(arena, "%s.output", stem);
        batch->reader.errors[side] = pw_arena_printf(arena, "%s.errors", stem);
        if (options->arguments)
            batch->reader.report[side] = pw_arena_printf(arena, "%s.report", stem);
        else if (results && strcmp(results, "-") != 0)
            batch->reader.report[side] =
                pw_path_join(arena, pw_job_site(like->job, side)->folder, results);
    }
    batch->sink = pw_sink_new(&batch->job, false);
    batch->runner.programs.reader = &batch->reader;
    set_arguments(batch, NULL);
    return batch;
}

/*
 * Passes the command's failures on to a job. A side that the job does not have may have failed,
 * which is nothing to it.
 */
static enum pw_status pass_on(struct pw_sink *sink, const struct pw_batch *batch,
                              enum pw_status status)
{
    if (status != PW_OK && status != PW_EBENCHMARK)
        return status;
    status = PW_OK;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_result *result = &batch->sink.result[side];
        if (pw_sink_active(sink, side) && result->state != PW_MEASURED)
            status = pw_sink_end_side(sink, side, result->state, result->reason, result->output);
    }
    return status;
}

static enum pw_status open_runner(struct pw_batch *batch, struct pw_error *err)
{
    if (batch->open)
        return PW_OK;
    batch->open = true;
    return pw_runner_open(&batch->runner, &batch->sink, err);
}

static enum pw_status close_runner(struct pw_batch *batch, struct pw_error *err)
{
    if (!batch->open)
        return PW_OK;
    batch->open = false;
    return pw_runner_close(&batch->runner, err);
}

static struct pw_batch_times read_pilot(struct pw_batch *batch)
{
    struct pw_batch_times times = {0};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_reported *report = &batch->latest.reports[side];
        double mean_ns = 0;
        PW_EACH(result, report->results, report->names.keys.count) {
            PW_EACH(series, result->series, result->series_count)
                pw_sink_announce(&batch->sink, series->metric.name);
            const struct pw_series *time = pw_result_find(result, "time");
            mean_ns += time ? time->summary.mean / (double)report->names.keys.count : 0;
        }
        times.iteration_ns = fmax(times.iteration_ns, mean_ns);
        times.process_ns = fmax(times.process_ns, batch->runner.alone[side].cpu_ns);
    }
    return times;
}

/* When one side fails, the other goes on alone. */
static enum pw_status run_pilot(struct pw_batch *batch, struct pw_error *err)
{
    while (!batch->runner.piloted && pw_sink_sides(&batch->sink).count) {
        enum pw_status status = open_runner(batch, err);
        if (status == PW_OK)
            status = pw_runner_pilot(&batch->runner, &batch->pair_ns, err);
        if (status == PW_OK) {
            batch->times = read_pilot(batch);
            set_arguments(batch, &batch->times);
        }
        if (status != PW_EBENCHMARK)
            return status;
        close_runner(batch, err);
    }
    return PW_OK;
}

enum pw_status pw_batch_list_all(const struct pw_batch_options *options, struct pw_sink *sink,
                                 enum pw_side side, struct pw_strings *names, void **program,
                                 struct pw_error *err)
{
    if (!*program) {
        pw_progress_step(sink->job->session->request->progress,
                         "Running %s, to see what it reports", sink->job->name);
        *program = pw_batch_new(sink, options);
    }
    struct pw_batch *batch = *program;
    enum pw_status status = run_pilot(batch, err);
    struct pw_error ignored; /* a failure shows in the batch's sink */
    close_runner(batch, &ignored);
    pass_on(sink, batch, status);
    if (pw_sink_active(sink, side))
        *names = batch->latest.reports[side].names.keys;
    return status;
}

enum pw_status pw_batch_open(struct pw_batch_user *user, struct pw_batch *batch,
                             struct pw_sink *sink)
{
    user->batch = batch;
    user->sink = sink;
    return pass_on(sink, batch, PW_OK);
}

enum pw_status pw_batch_open_all(void *state, struct pw_sink *sink, struct pw_error *err)
{
    (void)err;
    return pw_batch_open(state, sink->job->program, sink);
}

/* Tells a job how its batch is being run. */
static void follow(struct pw_batch_user *user, struct pw_forecast *forecast)
{
    struct pw_batch *batch = user->batch;
    if (user->restarts != batch->restarts)
        pw_sink_drop_samples(user->sink);
    user->restarts = batch->restarts;
    user->sink->identical = batch->sink.identical && !user->sink->job->rules.measure_identical;
    forecast->shared = batch;
    forecast->concurrent = pw_runner_is_concurrent(&batch->runner);
    pw_sink_set_interleave(user->sink, batch->runner.whole);
    PW_EACH(result, batch->sink.result, PW_SIDES)
        PW_EACH(warning, result->warnings.items, result->warnings.count)
            pw_sink_warn(user->sink, (enum pw_side)(result - batch->sink.result), *warning);
}

size_t pw_batch_ready_pairs(const void *state)
{
    const struct pw_batch *batch = ((const struct pw_batch_user *)state)->batch;
    return batch ? batch->count : 0;
}

enum pw_status pw_batch_close(void *state, struct pw_error *err)
{
    const struct pw_batch_user *user = state;
    enum pw_status status = user->batch ? close_runner(user->batch, err) : PW_OK;
    return status == PW_OK ? PW_OK : pass_on(user->sink, user->batch, status);
}

enum pw_status pw_batch_pilot(void *state, struct pw_sink *sink, struct pw_budget budget,
                              struct pw_forecast *forecast, struct pw_error *err)
{
    (void)budget;
    struct pw_batch *batch = ((struct pw_batch_user *)state)->batch;
    enum pw_status status = pass_on(sink, batch, run_pilot(batch, err));
    forecast->pair_ns = batch->pair_ns;
    follow(state, forecast);
    sink->rotation.layouts = batch->sink.rotation.layouts;
    sink->rotation.has_regions = batch->sink.rotation.has_regions;
    if (!batch->owner) {
        batch->job.name = sink->job->name;
        batch->job.rules.regions = sink->job->rules.regions;
    }
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        sink->result[side].layout_not_varied = batch->sink.result[side].layout_not_varied;
    return status;
}

/* The worst among its benchmarks, where all pairs since the first short ones were long. */
static enum pw_run_lengths compare_lengths(const struct pw_batch *batch)
{
    const struct pw_strings *names = &batch->latest.reports[PW_HEAD].names.keys;
    enum pw_run_lengths worst = PW_LENGTHS_AGREE;
    PW_EACH(name, names->items, names->count) {
        struct pw_running_stats ratios[2] = {0};
        for (size_t i = 0; i < batch->count; i++) {
            double base_ns = pw_reported_time_ns(&batch->pairs[i].reports[PW_BASE], *name);
            double head_ns = pw_reported_time_ns(&batch->pairs[i].reports[PW_HEAD], *name);
            if (base_ns > 0 && head_ns > 0)
                pw_running_stats_add(&ratios[i >= PW_SHORT_PAIRS], log(head_ns / base_ns));
        }
        enum pw_run_lengths found = pw_run_lengths_compare(
            &ratios[0], &ratios[1], pw_rules_threshold(&batch->job.rules, "time"), names->count);
        worst = found > worst ? found : worst;
    }
    return worst;
}

/* Returns whether that changed its arguments. */
static bool set_length(struct pw_batch *batch, bool runs_long)
{
    const struct pw_strings before = batch->entries[PW_HEAD].args;
    batch->times.runs_long = runs_long;
    set_arguments(batch, &batch->times);
    struct pw_arena *arena = batch->sink.arena;
    return strcmp(pw_strings_join(arena, &before, " "),
                  pw_strings_join(arena, &batch->entries[PW_HEAD].args, " ")) != 0;
}

static bool affords_long_pairs(const struct pw_batch *batch, struct pw_budget budget, double count)
{
    double benchmarks = (double)batch->latest.reports[PW_HEAD].names.keys.count;
    return !budget.capped ||
           count * (batch->pair_ns + PW_SIDES * benchmarks * PW_LONG_WINDOW_NS) < budget.left_ns;
}

/* Decides, after each pair, whether the next is long. The budget still holds the pair's time. */
static void choose_length(struct pw_batch *batch, struct pw_budget budget)
{
    if (batch->length_is_chosen || pw_sink_sides(&batch->sink).count < PW_SIDES ||
        (batch->count < PW_SHORT_PAIRS && !batch->times.runs_long))
        return;
    if (!batch->times.runs_long) {
        batch->length_is_chosen = !affords_long_pairs(batch, budget, 2) || !set_length(batch, true);
        return;
    }
    enum pw_run_lengths lengths = compare_lengths(batch);
    if (lengths == PW_LENGTHS_IN_DOUBT && affords_long_pairs(batch, budget, 3))
        return;
    /* If its samples were dropped meanwhile, the trial is still to come. */
    batch->length_is_chosen = batch->count > PW_SHORT_PAIRS;
    if (lengths == PW_LENGTHS_DIFFER && affords_long_pairs(batch, budget, PW_FEWEST_PAIRS + 2)) {
        pw_runner_restart(&batch->runner);
        return;
    }
    if (lengths == PW_LENGTHS_DIFFER)
        pw_sink_warn(&batch->sink, PW_HEAD,
                     "longer runs show another change than short ones, and the budget is too small "
                     "to measure it. Raise the budget");
    set_length(batch, false);
}

static void follow_restart(struct pw_batch *batch)
{
    if (batch->restarts == batch->runner.restarts)
        return;
    batch->restarts = batch->runner.restarts;
    batch->pairs = NULL;
    batch->count = 0;
}

static enum pw_status extend(struct pw_batch *batch, struct pw_budget budget, struct pw_error *err)
{
    batch->latest = (struct pair){0};
    enum pw_status status = open_runner(batch, err);
    if (status == PW_OK)
        status = pw_runner_pair(&batch->runner, err);
    follow_restart(batch);
    if (status == PW_OK && batch->sink.rotation.pairs != batch->count) {
        batch->latest.disturbed = batch->runner.disturbed;
        *PW_APPEND(batch->sink.arena, batch->pairs, batch->count) = batch->latest;
    }
    if (status == PW_OK)
        choose_length(batch, budget);
    follow_restart(batch);
    return status;
}

enum pw_status pw_batch_pair(void *state, struct pw_sink *sink, struct pw_budget budget,
                             struct pw_forecast *forecast, struct pw_error *err)
{
    struct pw_batch *batch = ((struct pw_batch_user *)state)->batch;
    batch->sink.slot = sink->slot;
    follow(state, forecast);
    enum pw_status status =
        sink->rotation.pairs < batch->count ? PW_OK : extend(batch, budget, err);
    follow(state, forecast);
    size_t number = sink->rotation.pairs;
    if (status != PW_OK)
        return pass_on(sink, batch, status);
    if (!batch->pairs || number >= batch->count)
        return PW_OK;
    const struct pair *pair = &batch->pairs[number];
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (pw_sink_active(sink, side) &&
            pw_reported_record(&pair->reports[side], sink, side, pair->disturbed) != PW_OK)
            status = PW_EBENCHMARK;
    pw_sink_end_pair(sink);
    batch->owner = batch->owner ? batch->owner : sink;
    if (batch->owner == sink && batch->options.regions)
        sink->breakdown = batch->sink.breakdown;
    return status;
}
