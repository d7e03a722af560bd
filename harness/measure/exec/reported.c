#include "measure/exec/reported.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/import.h"
#include "import/printed/timings.h"
#include "model/empty_loop.h"
#include "os/files.h"
#include "util/text.h"

static const char *kept(struct pw_arena *arena, const char *text)
{
    return text ? pw_arena_copy(arena, text) : NULL;
}

static struct pw_metric kept_metric(struct pw_arena *arena, const struct pw_metric *metric)
{
    return (struct pw_metric){kept(arena, metric->name), kept(arena, metric->unit),
                              metric->higher_is_better, kept(arena, metric->source),
                              kept(arena, metric->event)};
}

static struct pw_result summarise(struct pw_arena *arena, const struct pw_result *result)
{
    struct pw_result summary = {.state = result->state,
                                .reason = kept(arena, result->reason),
                                .series_count = result->series_count};
    summary.series = pw_arena_alloc(arena, result->series_count, sizeof *summary.series);
    for (size_t i = 0; i < result->series_count; i++) {
        const struct pw_series *series = &result->series[i];
        summary.series[i] = (struct pw_series){
            .metric = kept_metric(arena, &series->metric),
            .unavailable = kept(arena, series->unavailable),
            .summary.mean = series->unavailable ? 0 : pw_series_mean(series),
            .summary.error =
                pw_text_equal(series->metric.source, PW_PRINTED_SOURCE) ? series->summary.error : 0,
        };
    }
    return summary;
}

struct pw_reported pw_reported_from(struct pw_arena *arena, const struct pw_run *run)
{
    struct pw_reported table = {.results =
                                    pw_arena_alloc(arena, run->count, sizeof *table.results)};
    PW_EACH(result, run->results, run->count)
        table.results[pw_index_add(arena, &table.names, result->name)] = summarise(arena, result);
    return table;
}

void pw_reported_forget(struct pw_report_files *files)
{
    clock_gettime(CLOCK_REALTIME_COARSE, &files->started);
    /* ext4 writes a file out if it was truncated, and the next truncation waits for the disk. */
    unlink(files->output);
    unlink(files->errors);
    if (!files->shown)
        unlink(files->report);
    /* The user's file is dated back, which shows whether it was written, and does not remove it. */
    else if (!pw_path_is_folder(files->report))
        utimensat(AT_FDCWD, files->report, (const struct timespec[]){{.tv_nsec = UTIME_OMIT}, {0}},
                  0);
}

static enum pw_status parse(struct pw_arena *arena, struct pw_imported *out, const char *path,
                            const char *name, const struct pw_import_hints *hints,
                            struct pw_error *err)
{
    struct pw_buffer bytes = pw_buffer_new(arena);
    enum pw_status status = pw_file_read(&bytes, path, PW_IMPORT_MOST_BYTES, err);
    return status == PW_OK ? pw_import_parse(arena, out, name, bytes.data, bytes.length, hints, err)
                           : status;
}

static enum pw_status import(struct pw_arena *arena, struct pw_imported *out,
                             const struct pw_report_files *files,
                             const struct pw_import_hints *hints, struct pw_error *err)
{
    const char *name = files->shown ? files->shown : "its report";
    /* Its files are rewritten deep inside it, so its own date says nothing. */
    if (pw_path_is_folder(files->report))
        return pw_import_file(arena, out, files->report,
                              &(struct pw_import_hints){.since = files->started}, err);
    struct stat info;
    if (files->report != files->output)
        return stat(files->report, &info) != 0 || info.st_mtime == 0
                   ? pw_fail(err, PW_EBENCHMARK, "it did not write %s", name)
                   : parse(arena, out, files->report, name, hints, err);
    enum pw_status status = parse(arena, out, files->output, "its output", hints, err);
    /* perf stat, for one, reports on standard error. */
    struct pw_error ignored;
    return status != PW_OK && (!out->format || hints->pattern) &&
                   parse(arena, out, files->errors, "its output", hints, &ignored) == PW_OK
               ? PW_OK
               : status;
}

enum pw_status pw_reported_read(struct pw_arena *arena, struct pw_reported *out,
                                const struct pw_report_files *files,
                                const struct pw_import_hints *hints, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_imported imported = {0};
    enum pw_status status = import(scratch, &imported, files, hints, err);
    /* A benchmark's reason is one line. */
    for (char *at = err->message; status != PW_OK && (at = strchr(at, '\n'));)
        *at = ' ';
    if (status == PW_OK) {
        const struct pw_run run = pw_import_latest(scratch, &imported);
        *out = pw_reported_from(arena, &run);
        out->format = kept(arena, imported.format);
    }
    pw_arena_free(scratch);
    return status == PW_EINPUT ? PW_EBENCHMARK : status;
}

const char *pw_reported_text(struct pw_buffer *bytes, const char *path, const char *folder)
{
    struct pw_error ignored;
    const char *text = pw_file_read(bytes, path, PW_MOST_PRINTED_BYTES, &ignored) == PW_OK
                           ? pw_text_decode(bytes->arena, bytes->data, bytes->length)
                           : NULL;
    return pw_text_replace(bytes->arena, text ? text : "", folder, "");
}

struct pw_result *pw_reported_find(const struct pw_reported *table, const char *name)
{
    size_t number = name ? pw_index_find(&table->names, name) : PW_INDEX_NONE;
    return number == PW_INDEX_NONE ? NULL : &table->results[number];
}

double pw_reported_time_ns(const struct pw_reported *table, const char *name)
{
    const struct pw_series *time = pw_result_find(pw_reported_find(table, name), "time");
    return time ? time->summary.mean : 0;
}

void pw_reported_record(const struct pw_result *reported, struct pw_sink *sink, enum pw_side side,
                        bool disturbed)
{
    struct pw_result *result = &pw_sink_row(sink)->result[side];
    PW_EACH(series, reported->series, reported->series_count) {
        const struct pw_series *known = pw_result_find(result, series->metric.name);
        if (known && !pw_text_equal(known->metric.source, series->metric.source))
            known = NULL;
        const struct pw_metric metric =
            known ? known->metric : kept_metric(sink->arena, &series->metric);
        if (series->unavailable)
            pw_sink_refuse(sink, side, &metric, series->unavailable);
        else if (!pw_text_equal(metric.unit, series->metric.unit))
            pw_sink_refuse(sink, side, &metric, "its unit differs from one run to the next");
        else
            pw_sink_add(sink, side, &metric, series->summary.mean, disturbed);
    }
    const struct pw_series *time = pw_result_find(reported, "time");
    result->loop_removed =
        time && time->summary.mean > 0 && pw_empty_loop_removed(time->summary.mean);
    if (result->loop_removed)
        pw_sink_warn(sink, side,
                     "no processor runs an iteration that quickly, so the compiler has removed the "
                     "loop. Make its result one that is used");
    result->slices++;
    result->discarded += disturbed;
}
