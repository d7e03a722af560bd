#include "db/history.h"

#include "db/rows.h"
#include "util/order.h"

static int by_id(const void *one, const void *other)
{
    const struct pw_stored_name *a = one;
    const struct pw_stored_name *b = other;
    return (a->id > b->id) - (a->id < b->id);
}

static size_t benchmark_of(const struct pw_history *history, int64_t id)
{
    size_t number = 0;
    PW_COUNT_BEFORE(number, history->name_count, at, history->names[at].id < id);
    return number < history->name_count ? history->names[number].benchmark : 0;
}

static void list_benchmarks(struct pw_history *history, const struct pw_renames *renames)
{
    struct pw_arena *arena = history->db->arena;
    struct pw_index names = {0};
    for (struct pw_query query = pw_query_start(history->db, "benchmarks"); pw_query_row(&query);) {
        struct pw_stored_name *name = PW_APPEND(arena, history->names, history->name_count);
        name->id = pw_query_integer(&query);
        name->benchmark =
            pw_index_add(arena, &names, pw_renames_apply(arena, renames, pw_query_text(&query)));
    }
    pw_order_items(history->names, history->name_count, sizeof *history->names, by_id);
    history->benchmarks = names.keys;
}

static int oldest_first(const void *one, const void *other)
{
    const struct pw_place *a = ((const struct pw_failed_run *)one)->place;
    const struct pw_place *b = ((const struct pw_failed_run *)other)->place;
    return a->position != b->position ? (a->position > b->position) - (a->position < b->position)
                                      : (a > b) - (a < b);
}

static void list_failures(struct pw_history *history)
{
    struct pw_arena *arena = history->db->arena;
    history->failures =
        pw_arena_alloc(arena, history->benchmarks.count + 1, sizeof *history->failures);
    for (struct pw_query query = pw_query_start(history->db, "failures"); pw_query_row(&query);) {
        const struct pw_placed_run *run =
            pw_commit_order_find(&history->order, pw_query_integer(&query));
        struct pw_failed_runs *list =
            &history->failures[benchmark_of(history, pw_query_integer(&query))];
        if (run)
            *PW_APPEND(arena, list->items, list->count) =
                (struct pw_failed_run){&run->place, pw_query_text(&query)};
    }
    PW_EACH(list, history->failures, history->benchmarks.count)
        pw_order_items(list->items, list->count, sizeof *list->items, oldest_first);
}

static void list_tests(struct pw_history *history)
{
    struct pw_commit_order *order = &history->order;
    struct pw_query query = pw_query_start(history->db, "tests_of_runs");
    while (pw_query_row(&query)) {
        const struct pw_placed_run *run = pw_commit_order_find(order, pw_query_integer(&query));
        if (run)
            order->runs[run - order->runs].place.tests = (size_t)pw_query_integer(&query);
    }
}

static int by_position(const void *one, const void *other)
{
    const struct pw_history_column *a = one;
    const struct pw_history_column *b = other;
    if (a->run->place.position != b->run->place.position)
        return a->run->place.position < b->run->place.position ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static void list_columns(struct pw_history *history)
{
    struct pw_arena *arena = history->db->arena;
    struct pw_index descriptions = {0};
    struct pw_query query = pw_query_start(history->db, "available_metrics");
    while (pw_query_row(&query)) {
        struct pw_history_column column = {.id = pw_query_integer(&query)};
        column.run = pw_commit_order_find(&history->order, pw_query_integer(&query));
        if (!column.run)
            continue;
        column.metric = pw_index_add(arena, &descriptions, pw_query_borrow(&query));
        if (column.metric == history->metric_count) {
            struct pw_series series = {0};
            bool beside_time = pw_query_integer(&query) != 0;
            pw_row_metric(&query, &series);
            *PW_APPEND(arena, history->metrics, history->metric_count) =
                (struct pw_stored_metric){series.metric, beside_time};
        }
        *PW_APPEND(arena, history->columns, history->column_count) = column;
    }
    pw_order_items(history->columns, history->column_count, sizeof *history->columns, by_position);
}

enum pw_status pw_history_open(struct pw_history *out, struct pw_db *db,
                               const struct pw_lineage *lineage, const struct pw_renames *renames,
                               struct pw_error *err)
{
    *out = (struct pw_history){.db = db};
    struct pw_run *runs = NULL;
    size_t count = 0;
    pw_db_execute(db, "begin_read");
    enum pw_status status = pw_db_all_runs(db, &runs, &count, err);
    if (status != PW_OK)
        return status;
    pw_commit_order_make(db->arena, &out->order, runs, count, lineage);
    list_benchmarks(out, renames);
    list_failures(out);
    list_tests(out);
    list_columns(out);
    pw_db_execute(db, "commit");
    return pw_db_status(db, err);
}

/* Stored names that are wanted, and whose ids follow each other. */
struct name_range {
    const struct pw_stored_name *first;
    int64_t last_id;
};

static void read_range(const struct pw_history *history, const struct pw_history_reader *reader,
                       const struct pw_history_column *column, const struct name_range *range)
{
    struct pw_query query = pw_query_by_id(history->db, "readings", column->id);
    pw_query_bind_integer(&query, range->first->id);
    pw_query_bind_integer(&query, range->last_id);
    for (struct pw_series series = {0}; pw_query_row(&query);) {
        size_t benchmark = range->first[pw_query_integer(&query) - range->first->id].benchmark;
        pw_row_summary(&query, &series);
        reader->take(reader->context, benchmark, column, &series);
    }
}

enum pw_status pw_history_read(const struct pw_history *history,
                               const struct pw_history_reader *reader, struct pw_error *err)
{
    struct pw_arena *scratch = pw_arena_new();
    struct name_range *ranges = NULL;
    size_t count = 0;
    PW_EACH(name, history->names, history->name_count) {
        if (!reader->benchmarks[name->benchmark])
            continue;
        if (count == 0 || ranges[count - 1].last_id + 1 != name->id)
            PW_APPEND(scratch, ranges, count)->first = name;
        ranges[count - 1].last_id = name->id;
    }
    pw_db_execute(history->db, "begin_read");
    PW_EACH(column, history->columns, history->column_count)
        PW_EACH(range, ranges, reader->metrics[column->metric] ? count : 0)
            read_range(history, reader, column, range);
    pw_db_execute(history->db, "commit");
    pw_arena_free(scratch);
    return pw_db_status(history->db, err);
}
