#include "db/rows.h"
#include "db/sample_codec.h"
#include "os/stamp.h"
#include "util/index.h"

/* Adds a row that belongs to the one with that id. */
#define INSERT(db, name, id, row, item)                                                            \
    do {                                                                                           \
        struct pw_query query_ = pw_query_by_id(db, name, id);                                     \
        row(&query_, item);                                                                        \
        pw_query_run(&query_);                                                                     \
    } while (0)

struct method {
    int64_t id;
    int64_t first_metric; /* the ids of the others follow it */
};

/* The storing of one run's results. */
struct batch {
    struct pw_db *db;
    struct pw_arena *arena;
    int64_t run;
    struct pw_buffer bytes;
    struct pw_index descriptions; /* of the methods */
    struct method *methods;
    size_t method_count;
};

static struct batch start_batch(struct pw_db *db, int64_t run)
{
    struct pw_arena *arena = pw_arena_new();
    return (struct batch){db, arena, run, .bytes = pw_buffer_new(arena)};
}

static struct method find_method(struct batch *batch, struct pw_result *result)
{
    batch->bytes.length = 0;
    struct pw_query query = {batch->db, .record = &batch->bytes};
    pw_row_method(&query, result);
    PW_EACH(series, result->series, result->series_count)
        pw_row_metric(&query, series);
    size_t number = pw_index_add(batch->arena, &batch->descriptions, batch->bytes.data);
    if (number < batch->method_count)
        return batch->methods[number];

    query = pw_query_by_id(batch->db, "add_method", batch->run);
    pw_row_method(&query, result);
    struct method method = {.id = pw_query_run(&query)};
    for (size_t i = 0; i < result->series_count; i++) {
        query = pw_query_by_id(batch->db, "add_metric", method.id);
        pw_row_metric(&query, &result->series[i]);
        method.first_metric = pw_query_run(&query) - (int64_t)i;
    }
    return *PW_APPEND(batch->arena, batch->methods, batch->method_count) = method;
}

static int64_t find_benchmark(struct pw_db *db, const char *name)
{
    struct pw_query query = pw_query_start(db, "benchmark_by_name");
    pw_query_bind_text(&query, name);
    int64_t id = pw_query_number(&query);
    if (id)
        return id;
    query = pw_query_start(db, "add_benchmark");
    pw_query_bind_text(&query, name);
    return pw_query_run(&query);
}

static void store_details(struct pw_db *db, struct pw_result *result)
{
    if (result->region.parent)
        INSERT(db, "add_region", result->id, pw_row_region, &result->region);
    PW_EACH(figure, result->region.figures, result->region.figure_count)
        INSERT(db, "add_thread_figure", result->id, pw_row_thread_figure, figure);
    if (pw_explanation_exists(&result->explanation))
        INSERT(db, "add_profile", result->id, pw_row_profile, &result->explanation);
    PW_EACH(culprit, result->explanation.culprits, result->explanation.culprit_count)
        INSERT(db, "add_culprit", result->id, pw_row_culprit, culprit);
}

static void store_result(struct batch *batch, struct pw_result *result)
{
    struct pw_db *db = batch->db;
    const struct method method = find_method(batch, result);
    const int64_t benchmark = find_benchmark(db, result->name);
    struct pw_query query = pw_query_by_id(db, "add_outcome", batch->run);
    pw_query_bind_integer(&query, benchmark);
    pw_query_bind_integer(&query, method.id);
    pw_row_outcome(&query, result);
    result->id = pw_query_run(&query);
    for (size_t i = 0; i < result->series_count; i++) {
        struct pw_series *series = &result->series[i];
        if (series->count == 0 && series->summary.count == 0)
            continue;
        batch->bytes.length = 0;
        pw_samples_encode(&batch->bytes, series->samples, series->count);
        query = pw_query_by_id(db, "add_series", method.first_metric + (int64_t)i);
        pw_query_bind_integer(&query, benchmark);
        pw_query_bind_integer(&query, result->id);
        pw_row_summary(&query, series);
        pw_query_bind_blob(&query, batch->bytes.data, batch->bytes.length);
        pw_query_run(&query);
    }
    store_details(db, result);
}

/* Without its results. */
static void store_run(struct pw_db *db, struct pw_run *run)
{
    const struct pw_machine *machine = &run->machine;
    struct pw_query query = pw_query_start(db, "add_machine");
    pw_query_bind_text(&query, machine->name);
    pw_query_bind_text(&query, machine->cpu);
    pw_query_bind_text(&query, machine->arch);
    pw_query_bind_integer(&query, machine->cpus);
    pw_query_run(&query);

    run->uid = run->uid ? run->uid : pw_stamp_unique(db->arena);
    query = pw_query_start(db, "add_run");
    pw_row_run(&query, run);
    run->id = pw_query_run(&query);
}

static void store_match(struct pw_db *db, int64_t comparison, struct pw_match *match)
{
    struct pw_query query = pw_query_by_id(db, "add_match", comparison);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_query_bind_integer(&query, match->side[side] ? match->side[side]->id : 0);
    pw_row_match(&query, match);
    pw_query_run(&query);
}

/* Returns its uid. */
static const char *store_comparison(struct pw_db *db, struct pw_comparison *comparison,
                                    const struct pw_settings *settings)
{
    const char *baseline =
        comparison->baseline ? store_comparison(db, comparison->baseline, settings) : NULL;
    const struct pw_origin *base = &comparison->run[PW_BASE].origin;
    if (!comparison->run[PW_HEAD].id)
        comparison->run[PW_HEAD].against = base->dirty ? NULL : base->commit;
    PW_EACH(run, comparison->run, PW_SIDES) {
        if (!run->origin.label || run->id)
            continue;
        store_run(db, run);
        struct batch batch = start_batch(db, run->id);
        PW_EACH(result, run->results, run->count)
            store_result(&batch, result);
        pw_arena_free(batch.arena);
    }

    const char *uid = pw_stamp_unique(db->arena);
    struct pw_query query = pw_query_start(db, "add_comparison");
    pw_query_bind_text(&query, uid);
    pw_row_comparison(&query, comparison);
    pw_query_bind_text(&query, baseline);
    comparison->id = pw_query_run(&query);

    for (size_t i = 0; i < comparison->count; i++)
        store_match(db, comparison->id, &comparison->matches[i]);
    PW_EACH(setting, settings->items, settings->count)
        INSERT(db, "add_setting", comparison->id, pw_row_setting, setting);
    return uid;
}

enum pw_status pw_db_store(struct pw_db *db, struct pw_comparison *comparison,
                           const struct pw_settings *settings, struct pw_error *err)
{
    struct pw_comparison *baseline = comparison->baseline;
    const struct pw_comparison before[] = {*comparison, baseline ? *baseline : *comparison};
    pw_db_execute(db, "begin_write");
    store_comparison(db, comparison, settings);
    pw_db_execute(db, "commit");
    enum pw_status status = pw_db_status(db, err);
    /* So that it can be stored elsewhere. */
    if (status != PW_OK)
        *comparison = before[0];
    if (status != PW_OK && baseline)
        *baseline = before[1];
    return status;
}

static bool has_outcome(struct pw_db *db, int64_t run, const char *benchmark)
{
    struct pw_query query = pw_query_by_id(db, "outcome_by_name", run);
    pw_query_bind_text(&query, benchmark);
    return pw_query_number(&query) != 0;
}

enum pw_status pw_db_store_runs(struct pw_db *db, struct pw_run *runs, size_t count,
                                pw_result_source *source, void *context, size_t *added,
                                size_t *blank, struct pw_error *err)
{
    *added = *blank = 0;
    pw_db_execute(db, "begin_write");
    PW_EACH(run, runs, count) {
        struct pw_query query = pw_query_start(db, "run_by_uid");
        pw_query_bind_text(&query, run->uid);
        run->id = pw_query_number(&query);
        /* A run may be here in part, from an export of some benchmarks. */
        bool known = run->id != 0;
        if (!known)
            store_run(db, run);
        struct batch batch = start_batch(db, run->id);
        for (size_t i = 0; db->status == PW_OK && i < run->count; i++) {
            struct pw_result *result = source(context, (size_t)(run - runs), i);
            if (known && has_outcome(db, run->id, result->name))
                continue;
            store_result(&batch, result);
            ++*(pw_result_is_blank(result) ? blank : added);
        }
        pw_arena_free(batch.arena);
    }
    pw_db_execute(db, "commit");
    return pw_db_status(db, err);
}
