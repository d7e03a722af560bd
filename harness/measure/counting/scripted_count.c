#include "measure/counting/scripted_count.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "import/common/imported.h"
#include "import/import.h"
#include "measure/exec/hooks.h"
#include "os/files.h"
#include "util/text.h"

#define MOST_LEVELS 6
#define ENOUGH_NS 1e6
/* A benchmark that pauses has a window for each iteration, and each costs callgrind two dumps. */
#define ENOUGH_WINDOWS 30

static enum pw_status run_scripted(const struct pw_scripted_program *program,
                                   const struct pw_clock_script *script, bool counted,
                                   struct pw_error *err)
{
    struct pw_counting_run *run = program->run;
    struct pw_arena *arena = run->arena;
    const struct pw_job *job = run->sink->job;
    const enum pw_side side = program->side;
    const struct pw_entry *entry = job->entries[side];
    struct pw_strings argv = {0};
    pw_strings_add(arena, &argv, pw_job_program(arena, job, side).items[0]);
    pw_strings_extend(arena, &argv,
                      program->arguments.count ? program->arguments.items : entry->args.items);
    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, entry->env.items);
    /* Or the first iteration would pay for looking its functions up. */
    pw_strings_add(arena, &env, "LD_BIND_NOW=1");
    enum pw_status status = counted ? pw_counting_wrap(run, side, script, &argv, &env, err)
                                    : pw_counting_preload(run, side, script, &env, err);
    if (status == PW_OK)
        status = pw_hooks_run(run->sink, side,
                              (struct pw_hook){"its prepare step", .command = entry->prepare}, err);
    if (status != PW_OK)
        return status;

    struct pw_probe_file *probe = run->sides[side].probe;
    snprintf(probe->report, sizeof probe->report, "%s", counted ? "" : program->report);
    unlink(program->report);
    const struct pw_spawn_request spawn = {
        .argv = argv.items,
        .folder = pw_job_site(job, side)->folder,
        .env = env.items,
        .output_path = program->arguments.count ? "/dev/null" : program->report};
    struct pw_capture capture;
    status = pw_process_run(arena, &capture, spawn, false, pw_counting_timeout_ns(run), err);
    if (status != PW_OK || (!capture.timed_out && capture.wait_status == 0))
        return status;
    pw_error_set(err, "it %s while its clock was scripted, to count its iterations",
                 capture.timed_out ? "timed out" : pw_process_describe(arena, capture.wait_status));
    return counted ? pw_counting_fail(run, side, err) : PW_EBENCHMARK;
}

enum pw_status pw_dry_run_make(const struct pw_scripted_program *program,
                               struct pw_script_level *level, struct pw_dry_run *out,
                               struct pw_error *err)
{
    struct pw_arena *arena = program->run->arena;
    struct pw_buffer report = pw_buffer_new(arena);
    struct pw_imported imported;
    enum pw_status status = run_scripted(program, &level->script, false, err);
    if (status == PW_OK)
        status = pw_file_read(&report, program->report, PW_IMPORT_MOST_BYTES, err);
    if (status == PW_OK)
        status = pw_import_parse(arena, &imported, "its report", report.data, report.length,
                                 &(struct pw_import_hints){0}, err);
    if (status != PW_OK)
        return status;
    const struct pw_probe_file *probe = program->run->sides[program->side].probe;
    level->cpu_ns = (double)probe->totals.cpu_ns;
    level->windows = probe->totals.windows;
    level->total_readings = probe->readings;
    const struct pw_run results = pw_import_latest(arena, &imported);
    const char *name = pw_sink_row(program->run->sink)->local_names[program->side];
    for (size_t i = 0; i < results.count; i++) {
        *out = (struct pw_dry_run){probe, report.data, &results.results[i], i};
        if (pw_text_equal(out->result->name, name) && out->result->state == PW_MEASURED)
            return PW_OK;
    }
    return pw_fail(err, PW_EBENCHMARK,
                   "it gave no result while its clock was scripted, to count its iterations");
}

double pw_dry_run_value(const struct pw_dry_run *seen, const char *metric)
{
    const struct pw_series *series = pw_result_find(seen->result, metric);
    return pw_series_has_value(series) ? pw_series_mean(series) : NAN;
}

/* The size that the report has once it holds `count` lines that match; or more than it ever has. */
static uint64_t bytes_with(const char *report, const char *glob, size_t count)
{
    const char *at = report;
    while (count && *at) {
        char line[4096];
        size_t length = strcspn(at, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, at);
        count -= fnmatch(glob, line, 0) == 0;
        at += length + (count && at[length]);
    }
    return count ? UINT64_MAX : (uint64_t)(at - report);
}

enum pw_status pw_dry_run_stretches(const struct pw_dry_run *seen, const char *glob,
                                    const struct pw_reading_stretch **first, size_t *count,
                                    uint64_t *until, struct pw_error *err)
{
    const struct pw_probe_file *probe = seen->probe;
    if (probe->stretch_count > PW_PROBE_STRETCHES)
        return pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK);
    const struct pw_reading_stretch *at = probe->stretches;
    const struct pw_reading_stretch *end = at + probe->stretch_count;
    uint64_t bytes[3];
    for (size_t i = 0; i < PW_COUNT(bytes); i++)
        bytes[i] = bytes_with(seen->report, glob, seen->number + i);
    while (at < end && at->report_bytes < bytes[0])
        at++;
    *first = at;
    while (at < end && at->report_bytes < bytes[1])
        at++;
    *count = (size_t)(at - *first);
    *until = at < end ? at->from : probe->readings;
    if (*count == 0 || (at < end ? at->report_bytes : strlen(seen->report)) >= bytes[2])
        return pw_fail(
            err, PW_EBENCHMARK,
            "it reports several benchmarks at once, so their loops cannot be told apart");
    return PW_OK;
}

static enum pw_status choose_levels(const struct pw_script_writer *writer,
                                    const struct pw_scripted_program *programs,
                                    struct pw_side_list sides,
                                    struct pw_script_level levels[PW_SIDES], struct pw_error *err)
{
    struct pw_script_level reached[PW_SIDES] = {0};
    bool enough = false;
    for (unsigned number = 0; !enough && number <= MOST_LEVELS; number++) {
        struct pw_script_level next[PW_SIDES] = {reached[PW_BASE], reached[PW_HEAD]};
        bool stuck = false;
        for (size_t i = 0; !stuck && i < sides.count; i++) {
            struct pw_script_level *level = &next[sides.items[i]];
            enum pw_status status =
                writer->next_level(&programs[sides.items[i]], number, level, err);
            if (status != PW_OK)
                return status;
            /*
             * Numbers that were worked out from a report's times are whole, but for its rounding.
             */
            if (fabs(level->iterations / round(level->iterations) - 1) < 1e-5)
                level->iterations = round(level->iterations);
            stuck = !(level->iterations > 0 && isfinite(level->iterations));
            enough |= stuck || level->cpu_ns >= ENOUGH_NS || level->windows >= ENOUGH_WINDOWS;
        }
        if (stuck && number == 0)
            return pw_fail(err, PW_EBENCHMARK, PW_READS_THE_CLOCK);
        if (!stuck)
            memcpy(reached, next, sizeof reached);
    }
    memcpy(levels, reached, sizeof reached);
    return PW_OK;
}

enum pw_status pw_scripted_count(const struct pw_script_writer *writer,
                                 struct pw_script_level levels[PW_SIDES],
                                 struct pw_counting_run *run, struct pw_error *err)
{
    const struct pw_side_list sides = pw_sink_sides(run->sink);
    struct pw_scripted_program programs[PW_SIDES];
    PW_EACH(side, sides.items, sides.count) {
        const char *report = pw_path_join(run->arena, run->sides[*side].callgrind.folder, "report");
        programs[*side] = (struct pw_scripted_program){run, *side, .report = report};
        if (writer->arguments)
            programs[*side].arguments = writer->arguments(&programs[*side]);
    }
    enum pw_status status = levels[sides.items[0]].iterations > 0
                                ? PW_OK
                                : choose_levels(writer, programs, sides, levels, err);
    for (size_t i = 0; status == PW_OK && i < sides.count; i++) {
        enum pw_side side = sides.items[i];
        const struct pw_script_level *level = &levels[side];
        status = run_scripted(&programs[side], &level->script, true, err);
        const struct pw_probe_file *probe = run->sides[side].probe;
        if (status == PW_OK &&
            (probe->totals.windows != level->windows || probe->readings != level->total_readings))
            status = pw_fail(err, PW_EBENCHMARK,
                             "it reads the clock more often in one run than in another, so its "
                             "iterations cannot be told apart");
        if (status == PW_OK)
            status = pw_counting_collect(run, side, level->iterations, err);
    }
    return status;
}
