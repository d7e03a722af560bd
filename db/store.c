#include <endian.h>
#include <math.h>
#include <string.h>

#include "db/query.h"

static void encode_sample(unsigned char *bytes, const struct pw_sample *sample)
{
    uint64_t bits = 0;
    memcpy(&bits, &sample->value, sizeof bits);
    bits = htole64(bits);
    uint32_t pair = htole32(sample->pair);
    memcpy(bytes, &bits, sizeof bits);
    memcpy(bytes + 8, &pair, sizeof pair);
    bytes[12] = sample->layout;
    bytes[13] = sample->disturbed;
}

static void store_series(struct pw_db *db, int64_t outcome, const struct pw_series *series)
{
    unsigned char *bytes = pw_arena_alloc(db->arena, series->count, PW_DB_SAMPLE_BYTES);
    for (size_t i = 0; i < series->count; i++)
        encode_sample(bytes + i * PW_DB_SAMPLE_BYTES, &series->samples[i]);
    struct pw_query query = pw_query_start(db, "add_series");
    pw_query_bind_integer(&query, outcome);
    pw_query_bind_text(&query, series->metric.name);
    pw_query_bind_text(&query, series->metric.unit);
    pw_query_bind_integer(&query, series->metric.higher_is_better);
    pw_query_bind_text(&query, series->metric.source);
    pw_query_bind_text(&query, series->metric.event);
    pw_query_bind_text(&query, series->unavailable);
    pw_query_bind_real(&query, series->count ? pw_series_mean(series) : NAN);
    pw_query_bind_blob(&query, bytes, series->count * PW_DB_SAMPLE_BYTES);
    pw_query_run(&query);
}

static void store_result(struct pw_db *db, int64_t run, struct pw_result *result)
{
    struct pw_query query = pw_query_start(db, "add_outcome");
    pw_query_bind_integer(&query, run);
    pw_query_bind_text(&query, result->name);
    pw_query_bind_text(&query, result->kind);
    pw_query_bind_text(&query, pw_state_name(result->state));
    pw_query_bind_text(&query, result->reason);
    pw_query_bind_text(&query, result->output);
    pw_query_bind_lines(&query, &result->warnings);
    pw_query_bind_text(&query, result->pairing);
    pw_query_bind_integer(&query, result->look);
    pw_query_bind_integer(&query, result->layouts);
    pw_query_bind_text(&query, result->layout_note);
    pw_query_bind_integer(&query, result->loop_removed);
    pw_query_bind_integer(&query, (int64_t)result->iterations);
    pw_query_bind_integer(&query, (int64_t)result->slices);
    pw_query_bind_integer(&query, (int64_t)result->discarded);
    pw_query_bind_real(&query, result->lost_ns);
    pw_query_bind_real(&query, result->spent_ns);
    result->id = pw_query_run(&query);
    for (size_t i = 0; i < result->series_count; i++)
        store_series(db, result->id, &result->series[i]);
}

static void store_run(struct pw_db *db, struct pw_run *run)
{
    const struct pw_machine *machine = &run->machine;
    struct pw_query query = pw_query_start(db, "add_machine");
    pw_query_bind_text(&query, machine->name);
    pw_query_bind_text(&query, machine->cpu);
    pw_query_bind_text(&query, machine->arch);
    pw_query_bind_integer(&query, machine->cpus);
    pw_query_run(&query);

    query = pw_query_start(db, "add_run");
    pw_query_bind_text(&query, run->origin.commit);
    pw_query_bind_integer(&query, run->origin.dirty);
    pw_query_bind_text(&query, run->origin.label);
    pw_query_bind_text(&query, run->origin.subject);
    pw_query_bind_text(&query, machine->name);
    pw_query_bind_text(&query, machine->host);
    pw_query_bind_text(&query, machine->os);
    pw_query_bind_text(&query, machine->kernel);
    pw_query_bind_real(&query, machine->memory_bytes);
    pw_query_bind_integer(&query, machine->is_virtual);
    pw_query_bind_text(&query, run->compiler);
    pw_query_bind_text(&query, run->measured_at);
    run->id = pw_query_run(&query);
    for (size_t i = 0; i < run->count; i++)
        store_result(db, run->id, &run->results[i]);
}

static void store_match(struct pw_db *db, int64_t comparison, const struct pw_match *match)
{
    struct pw_query query = pw_query_start(db, "add_match");
    pw_query_bind_integer(&query, comparison);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        pw_query_bind_integer(&query, match->side[side] ? match->side[side]->id : 0);
    pw_query_bind_real(&query, match->drift_sd);
    pw_query_bind_integer(&query, match->drift_runs);
    pw_query_bind_text(&query, match->incomparable);
    pw_query_run(&query);
}

enum pw_status pw_db_store(struct pw_db *db, struct pw_comparison *comparison,
                           const struct pw_settings *settings, struct pw_error *err)
{
    pw_db_execute(db, "begin_write");
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (comparison->run[side].origin.label && !comparison->run[side].id)
            store_run(db, &comparison->run[side]);

    struct pw_query query = pw_query_start(db, "add_comparison");
    pw_query_bind_text(&query, comparison->mode);
    pw_query_bind_integer(&query, comparison->run[PW_BASE].id);
    pw_query_bind_integer(&query, comparison->run[PW_HEAD].id);
    pw_query_bind_integer(&query, (int64_t)comparison->tests);
    pw_query_bind_integer(&query, comparison->interrupted);
    pw_query_bind_lines(&query, &comparison->notes);
    int64_t id = pw_query_run(&query);
    for (size_t i = 0; i < comparison->count; i++)
        store_match(db, id, &comparison->matches[i]);
    for (size_t i = 0; i < settings->count; i++) {
        query = pw_query_start(db, "add_setting");
        pw_query_bind_integer(&query, id);
        pw_query_bind_text(&query, settings->items[i].glob);
        pw_query_bind_text(&query, settings->items[i].name);
        pw_query_bind_text(&query, settings->items[i].value);
        pw_query_run(&query);
    }
    pw_db_execute(db, "commit");
    enum pw_status status = pw_db_status(db, err);
    comparison->id = status == PW_OK ? id : 0;
    return status;
}
