/* Rows change only by losing their samples, so reading needs no transaction to be consistent. */
#include <inttypes.h>
#include <string.h>

#include "db/rows.h"
#include "db/sample_codec.h"
#include "util/text.h"

static void load_series(struct pw_db *db, struct pw_result *result)
{
    struct pw_query query = pw_query_by_id(db, "series", result->id);
    while (pw_query_row(&query)) {
        struct pw_series *series = PW_APPEND(db->loaded, result->series, result->series_count);
        pw_row_metric(&query, series);
        pw_row_summary(&query, series);
        size_t length = 0;
        const unsigned char *bytes = pw_query_blob(&query, &length);
        if (!pw_samples_decode(db->loaded, series, bytes, length))
            pw_db_damaged(db, "some samples cannot be read");
        pw_series_set_level(series, series->summary.mean);
    }
}

static void load_details(struct pw_db *db, struct pw_result *result)
{
    struct pw_region_facts *region = &result->region;
    struct pw_explanation *explanation = &result->explanation;
    struct pw_query query;
    for (query = pw_query_by_id(db, "region", result->id); pw_query_row(&query);)
        pw_row_region(&query, region);
    for (query = pw_query_by_id(db, "thread_figures", result->id); pw_query_row(&query);)
        pw_row_thread_figure(&query, PW_APPEND(db->loaded, region->figures, region->figure_count));
    for (query = pw_query_by_id(db, "profile", result->id); pw_query_row(&query);)
        pw_row_profile(&query, explanation);
    for (query = pw_query_by_id(db, "culprits", result->id); pw_query_row(&query);)
        pw_row_culprit(&query,
                       PW_APPEND(db->loaded, explanation->culprits, explanation->culprit_count));
}

static void load_result(struct pw_db *db, struct pw_result *result, int64_t id)
{
    struct pw_query query = pw_query_by_id(db, "outcome", id);
    if (!pw_query_row(&query)) {
        pw_db_damaged(db, "a result is missing");
        return;
    }
    result->id = id;
    result->name = pw_query_text(&query);
    pw_row_method(&query, result);
    pw_row_outcome(&query, result);
    pw_query_end(&query);
    load_series(db, result);
    load_details(db, result);
}

static void load_run(struct pw_db *db, struct pw_run *run, int64_t id)
{
    struct pw_query query = pw_query_by_id(db, "run", id);
    if (!pw_query_row(&query)) {
        pw_db_damaged(db, "a run is missing");
        return;
    }
    run->id = id;
    pw_row_run(&query, run);
    run->machine.cpu = pw_query_text(&query);
    run->machine.arch = pw_query_text(&query);
    run->machine.cpus = (int)pw_query_integer(&query);
    pw_query_end(&query);
}

static void load_matches(struct pw_db *db, struct pw_comparison *comparison)
{
    struct pw_query query = pw_query_by_id(db, "matches", comparison->id);
    while (pw_query_row(&query)) {
        struct pw_match *match = PW_APPEND(db->arena, comparison->matches, comparison->count);
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            int64_t id = pw_query_integer(&query);
            match->side[side] = id ? pw_arena_alloc(db->arena, 1, sizeof(struct pw_result)) : NULL;
            if (id)
                load_result(db, match->side[side], id);
        }
        pw_row_match(&query, match);
    }
}

static void load_settings(struct pw_db *db, struct pw_settings *settings, int64_t comparison)
{
    struct pw_query query = pw_query_by_id(db, "settings", comparison);
    while (pw_query_row(&query)) {
        struct pw_setting setting = {0};
        struct pw_error err;
        pw_row_setting(&query, &setting);
        if (pw_settings_set(db->arena, settings, setting, &err) != PW_OK)
            pw_db_damaged(db, err.message);
    }
}

/* Returns whether there is one. A baseline has no baseline of its own. */
static bool load_comparison(struct pw_db *db, struct pw_comparison *out, int64_t id,
                            bool is_baseline)
{
    *out = (struct pw_comparison){.id = id};
    struct pw_query query = pw_query_by_id(db, "comparison", id);
    if (!pw_query_row(&query))
        return false;
    pw_row_comparison(&query, out);
    int64_t baseline = pw_query_integer(&query);
    pw_query_end(&query);
    PW_EACH(run, out->run, PW_SIDES)
        if (run->id)
            load_run(db, run, run->id);
    load_matches(db, out);
    if (baseline && !is_baseline) {
        out->baseline = pw_arena_alloc(db->arena, 1, sizeof *out->baseline);
        load_comparison(db, out->baseline, baseline, true);
    }
    return true;
}

enum pw_status pw_db_load(struct pw_db *db, struct pw_comparison *out, struct pw_settings *settings,
                          int64_t id, struct pw_error *err)
{
    bool found = load_comparison(db, out, id, false);
    if (settings)
        load_settings(db, settings, id);
    enum pw_status status = pw_db_status(db, err);
    if (status == PW_OK && !found)
        return pw_fail(err, PW_EINPUT,
                       "%s has no comparison %" PRId64 ". Leave --id out for the latest", db->path,
                       id);
    return status;
}

enum pw_status pw_db_latest(struct pw_db *db, int64_t *id, const char *base, const char *head,
                            struct pw_error *err)
{
    struct pw_query query = pw_query_start(db, "latest_comparison");
    pw_query_bind_text(&query, base);
    pw_query_bind_text(&query, head);
    *id = pw_query_number(&query);
    return pw_db_status(db, err);
}

struct pw_strings pw_db_benchmark_names(struct pw_db *db)
{
    struct pw_strings names = {0};
    for (struct pw_query query = pw_query_start(db, "benchmark_names"); pw_query_row(&query);)
        pw_strings_add(db->arena, &names, pw_query_text(&query));
    return names;
}

enum pw_status pw_db_is_measured(struct pw_db *db, bool *out, const char *commit,
                                 const char *machine, const char *const selections[2],
                                 const char *build_flags, struct pw_error *err)
{
    struct pw_query query = pw_query_start(db, "is_measured");
    pw_query_bind_text(&query, commit);
    pw_query_bind_text(&query, machine);
    pw_query_bind_text(&query, selections[0]);
    pw_query_bind_text(&query, selections[1]);
    pw_query_bind_text(&query, build_flags);
    *out = pw_query_number(&query) != 0;
    return pw_db_status(db, err);
}

enum pw_status pw_db_all_runs(struct pw_db *db, struct pw_run **out, size_t *count,
                              struct pw_error *err)
{
    *out = NULL;
    *count = 0;
    struct pw_query query = pw_query_start(db, "all_runs");
    while (pw_query_row(&query))
        load_run(db, PW_APPEND(db->arena, *out, *count), pw_query_integer(&query));
    return pw_db_status(db, err);
}

enum pw_status pw_db_results(struct pw_db *db, struct pw_arena *arena, struct pw_run *run,
                             struct pw_error *err)
{
    struct pw_query query = pw_query_by_id(db, "outcomes_of_run", run->id);
    db->loaded = arena;
    while (pw_query_row(&query))
        load_result(db, PW_APPEND(arena, run->results, run->count), pw_query_integer(&query));
    db->loaded = db->arena;
    return pw_db_status(db, err);
}

enum pw_status pw_db_find_commit(struct pw_db *db, const char **out, const char *prefix,
                                 struct pw_error *err)
{
    struct pw_query query = pw_query_start(db, "commits_starting");
    pw_query_bind_text(&query, prefix);
    *out = pw_query_row(&query) ? pw_query_text(&query) : NULL;
    if (*out && strcmp(*out, prefix) != 0 && (strlen(prefix) < 4 || pw_query_row(&query)))
        *out = NULL;
    pw_query_end(&query);
    return pw_db_status(db, err);
}

enum pw_status pw_db_runs(struct pw_db *db, struct pw_run **out, size_t *count, const char *commit,
                          struct pw_error *err)
{
    *out = NULL;
    *count = 0;
    struct pw_query query = pw_query_start(db, "outcomes_of_commit");
    pw_query_bind_text(&query, commit);
    struct pw_run *run = NULL;
    while (pw_query_row(&query)) {
        int64_t outcome = pw_query_integer(&query);
        int64_t run_id = pw_query_integer(&query);
        if (!run || run->id != run_id) {
            run = PW_APPEND(db->arena, *out, *count);
            load_run(db, run, run_id);
        }
        load_result(db, PW_APPEND(db->arena, run->results, run->count), outcome);
    }
    return pw_db_status(db, err);
}

enum pw_status pw_db_recent_times(struct pw_db *db, struct pw_stored_time **out, size_t *count,
                                  const struct pw_run *run, const struct pw_match *match,
                                  struct pw_error *err)
{
    *out = NULL;
    *count = 0;
    struct pw_query query = pw_query_start(db, "recent_times");
    pw_query_bind_text(&query, match->side[PW_HEAD]->name);
    pw_query_bind_text(&query, run->machine.name);
    pw_query_bind_text(&query, run->compiler);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_query_bind_integer(&query, match->side[side]->id);
    const char *last_pairing = NULL;
    while (pw_query_row(&query)) {
        struct pw_stored_time time;
        time.time_ns = pw_query_real(&query);
        time.commit = pw_query_text(&query);
        const char *pairing = pw_query_text(&query);
        if (!pairing || !pw_text_equal(pairing, last_pairing))
            *PW_APPEND(db->arena, *out, *count) = time;
        last_pairing = pairing;
    }
    return pw_db_status(db, err);
}
