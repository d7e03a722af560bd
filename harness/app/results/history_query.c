#include "app/results/history_query.h"

#include <string.h>

#include "app/common/store.h"
#include "os/interrupt.h"
#include "project/git/lineage.h"
#include "project/git/revision.h"
#include "stats/history/tracks.h"
#include "util/text.h"

/* So many take about 250 MB. */
#define SERIES_AT_ONCE 4500000
#define SERIES_IN_CHUNK 100

static enum pw_status read_lineage(struct pw_history_query *query, struct pw_lineage *lineage,
                                   struct pw_error *err)
{
    const char *branch = query->request->branch;
    enum pw_status status = pw_git_open(query->arena, &query->repo, ".", err);
    if (!branch && (status != PW_OK || !pw_revision_commit(&query->repo, "HEAD"))) {
        query->repo = (struct pw_repo){0};
        return PW_OK;
    }
    if (status == PW_OK)
        status = pw_revision_find(&query->repo, &query->tip, branch ? branch : "HEAD", err);
    if (status == PW_OK)
        status = pw_lineage_read(&query->repo, lineage, NULL, query->tip.commit, err);
    return status == PW_OK ? pw_lineage_know_all(&query->repo, lineage, err) : status;
}

enum pw_status pw_history_query_open(const struct pw_app *app, struct pw_history_query *out,
                                     const struct pw_history_request *request, struct pw_error *err)
{
    *out = (struct pw_history_query){.arena = app->arena, .request = request};
    struct pw_lineage lineage = {0};
    enum pw_status status = read_lineage(out, &lineage, err);
    if (status == PW_OK)
        status = pw_app_config(app, &out->config,
                               request->branch ? &out->tip : &(struct pw_origin){0}, err);
    if (status == PW_OK)
        status = pw_store_open(app->arena, &out->db, app->db_path, err);
    if (status == PW_OK)
        status = pw_history_open(&out->history, out->db, out->repo.root ? &lineage : NULL,
                                 &out->config.renames, err);
    if (status != PW_OK)
        return status;
    if (out->history.order.off_branch && out->repo.root && pw_revision_is_shallow(&out->repo))
        app->warn("this clone is shallow, so older commits are left out. `git fetch "
                  "--unshallow` brings them in");
    if (out->history.order.axis.count == 0)
        return pw_fail(err, PW_EMISSING,
                       "no commit %shas stored results. `perfward run A..B` measures a range%s",
                       out->repo.root ? "of this branch " : "",
                       out->history.order.off_branch
                           ? ", and --branch names another branch"
                           : "; a run with uncommitted changes does not count");
    return PW_OK;
}

void pw_history_query_close(struct pw_history_query *query)
{
    pw_db_close(query->db);
    query->db = NULL;
}

static enum pw_status nothing_selected(const struct pw_history_query *query, bool matched,
                                       struct pw_error *err)
{
    const struct pw_strings *lists = &query->request->metrics;
    const char *metrics = lists->count ? lists->items[lists->count - 1] : NULL;
    if (matched || query->request->filters.count == 0)
        return pw_fail(err, PW_EMISSING,
                       "this branch has no results%s%s for those benchmarks. `perfward history "
                       "--metrics '*'` shows all that it has",
                       metrics ? " of " : "", metrics ? metrics : "");
    return pw_fail(
        err, PW_EMISSING,
        "no stored benchmark matches \"%s\". The nearest name is \"%s\". A branch goes "
        "after --branch",
        pw_strings_join(query->arena, &query->request->filters, "\" or \""),
        pw_text_nearest(query->request->filters.items[0], query->history.benchmarks.items));
}

/* A benchmark brings its regions. */
static bool is_selected(const struct pw_history_query *query, const char *name)
{
    struct pw_arena *scratch = pw_arena_new();
    bool selected = pw_text_selected(&query->request->filters, name);
    for (const char *mark = name; !selected && (mark = strstr(mark, PW_REGION_MARK)); mark++) {
        const char *benchmark = pw_arena_slice(scratch, name, (size_t)(mark - name));
        selected = pw_text_selected(&query->request->filters, benchmark) &&
                   pw_strings_contain(&query->history.benchmarks, benchmark);
    }
    pw_arena_free(scratch);
    return selected;
}

/* Series as they were read, which take far less memory than their tracks. */
struct chunk {
    struct chunk *next;
    size_t count;
    struct unplaced_series {
        const struct pw_history_column *column;
        struct pw_summary summary;
        struct pw_contrast contrast;
    } items[SERIES_IN_CHUNK];
};

/* One benchmark's, as its series are read. */
struct reading {
    struct pw_arena *arena;
    struct pw_rules rules;
    bool *chosen; /* for each stored metric */
    struct chunk *first;
    struct chunk *last;
};

/* The benchmarks that are read at once. */
struct pass {
    const struct pw_history_query *query;
    struct pw_strings globs;  /* of metrics */
    struct reading *readings; /* for each benchmark */
    bool *benchmarks;
    bool *metrics;
    size_t visited;
};

/* By default, leave out what is measured of everything unasked, since it mostly echoes time. */
static bool is_chosen(const struct pw_strings *globs, const struct pw_rules *rules,
                      const struct pw_stored_metric *stored)
{
    const struct pw_metric *metric = &stored->metric;
    if (globs->count)
        return pw_text_selected(globs, metric->name);
    bool routine = pw_text_equal(metric->source, "clock") ||
                   pw_text_equal(metric->source, "kernel") || pw_metric_is_counted(metric);
    return !routine || pw_rules_gate(rules, metric->name) ||
           pw_text_equal(metric->name, stored->beside_time ? "time" : "cpu_time") ||
           pw_text_equal(metric->name, "instructions");
}

/* Returns about how many series it adds to the pass. */
static size_t start_reading(struct pass *pass, size_t benchmark)
{
    const struct pw_history *history = &pass->query->history;
    const char *name = history->benchmarks.items[benchmark];
    struct pw_arena *arena = pw_arena_new();
    struct reading *reading = &pass->readings[benchmark];
    const struct pw_rules rules = pw_settings_resolve(arena, &pass->query->config.settings, name);
    struct chunk *chunk = pw_arena_alloc(arena, 1, sizeof *chunk);
    *reading = (struct reading){
        arena, rules, pw_arena_alloc(arena, history->metric_count, sizeof(bool)), chunk, chunk};
    pass->benchmarks[benchmark] = true;
    size_t chosen = 0;
    for (size_t i = 0; i < history->metric_count; i++) {
        reading->chosen[i] = is_chosen(&pass->globs, &reading->rules, &history->metrics[i]);
        pass->metrics[i] |= reading->chosen[i];
        chosen += reading->chosen[i];
    }
    return SERIES_IN_CHUNK + history->order.run_count * (chosen < 8 ? chosen : 8);
}

static void add_series(void *context, size_t benchmark, const struct pw_history_column *column,
                       const struct pw_series *series)
{
    const struct pass *pass = context;
    struct reading *reading = &pass->readings[benchmark];
    if (!reading->chosen[column->metric])
        return;
    if (reading->last->count == SERIES_IN_CHUNK) {
        reading->last->next = pw_arena_alloc(reading->arena, 1, sizeof *reading->last);
        reading->last = reading->last->next;
    }
    reading->last->items[reading->last->count++] =
        (struct unplaced_series){column, series->summary, series->contrast};
}

static struct pw_tracks make_tracks(const struct pw_history *history, const struct reading *reading,
                                    size_t benchmark)
{
    struct pw_track_builder *builder =
        pw_tracks_start(reading->arena, history->benchmarks.items[benchmark], reading->rules.alpha);
    for (const struct chunk *chunk = reading->first; chunk; chunk = chunk->next)
        PW_EACH(series, chunk->items, chunk->count)
            pw_tracks_add(builder, &series->column->run->place,
                          &history->metrics[series->column->metric].metric, &series->summary,
                          &series->contrast);
    return pw_tracks_finish(builder);
}

static enum pw_status visit_benchmark(struct pass *pass, size_t benchmark, pw_trend_visitor *visit,
                                      void *context, struct pw_error *err)
{
    const struct pw_history *history = &pass->query->history;
    const struct reading *reading = &pass->readings[benchmark];
    struct pw_tracks tracks = make_tracks(history, reading, benchmark);
    /* One that has only ever failed has no metric, and is listed as a time. */
    struct pw_track empty = {.benchmark = history->benchmarks.items[benchmark],
                             .metric = {.name = "time", .unit = "ns"}};
    if (tracks.count == 0 && pass->globs.count == 0)
        tracks = (struct pw_tracks){&empty, 1};
    enum pw_status status = pw_interrupt_check(err);
    for (size_t i = 0; status == PW_OK && i < tracks.count; i++) {
        struct pw_track *track = &tracks.items[i];
        if (pass->query->request->raw)
            track->link_count = 0;
        const struct pw_trend trend = pw_setups_judge(
            reading->arena, &history->order.axis, track, &history->failures[benchmark],
            pw_rules_threshold(&reading->rules, track->metric.name));
        if (trend.count == 0)
            continue;
        pass->visited++;
        status = visit(context, reading->arena, &trend, err);
    }
    return status;
}

enum pw_status pw_history_query_visit(const struct pw_history_query *query, pw_trend_visitor *visit,
                                      void *context, struct pw_error *err)
{
    struct pw_arena *arena = query->arena;
    const struct pw_history *history = &query->history;
    const size_t count = history->benchmarks.count;
    const char *list = pw_strings_join(arena, &query->request->metrics, ",");
    struct pass pass = {query,
                        pw_strings_split(arena, list, strlen(list), ','),
                        pw_arena_alloc(arena, count, sizeof *pass.readings),
                        pw_arena_alloc(arena, count, sizeof *pass.benchmarks),
                        pw_arena_alloc(arena, history->metric_count, sizeof *pass.metrics),
                        0};
    const struct pw_history_reader reader = {pass.benchmarks, pass.metrics, add_series, &pass};
    bool matched = false;
    enum pw_status status = PW_OK;
    for (size_t first = 0, end = 0; status == PW_OK && first < count; first = end) {
        size_t series = 0;
        for (; end < count && series < SERIES_AT_ONCE; end++)
            if (is_selected(query, history->benchmarks.items[end]))
                series += start_reading(&pass, end);
        matched |= series > 0;
        status = pw_history_read(history, &reader, err);
        for (size_t i = first; i < end; i++) {
            if (status == PW_OK && pass.benchmarks[i])
                status = visit_benchmark(&pass, i, visit, context, err);
            pass.benchmarks[i] = false;
            pw_arena_free(pass.readings[i].arena);
        }
    }
    return status == PW_OK && !pass.visited ? nothing_selected(query, matched, err) : status;
}

enum pw_status pw_app_history(const struct pw_app *app, const struct pw_history_request *request,
                              pw_trend_visitor *visit, void *context, struct pw_error *err)
{
    struct pw_history_query query;
    enum pw_status status = pw_history_query_open(app, &query, request, err);
    if (status == PW_OK)
        status = pw_history_query_visit(&query, visit, context, err);
    pw_history_query_close(&query);
    return status;
}
