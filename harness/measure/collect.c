#include "measure/collect.h"

#include <string.h>

#include "counters/derive.h"
#include "measure/counting/counting.h"
#include "measure/reach/changed.h"
#include "measure/reach/identity.h"
#include "os/stamp.h"
#include "util/text.h"

static bool is_all_zero(const struct pw_series *series)
{
    for (size_t i = 0; series && i < series->count; i++)
        if (series->samples[i].value != 0)
            return false;
    return true;
}

/* Why a counter has no samples to be trusted, or NULL. */
static const char *counter_fault(struct pw_found found, const struct pw_counter *counter,
                                 const struct pw_result *result, const struct pw_result *other)
{
    const char *name = counter->metric.name;
    const struct pw_series *series = pw_result_find(result, name);
    bool apart = pw_metric_is_repeatable(&counter->metric);
    if (!result->region.parent && found.task->driver->counting == PW_NOT_COUNTED) {
        if (series || !pw_counting_is_asked(&found.row->rules, counter))
            return NULL;
        if (!found.task->driver->count)
            return "the program measures itself, and does not report it";
    }
    if (counter->unavailable)
        return counter->unavailable;
    if (!series && pw_metric_is_simulated(&counter->metric))
        return "this machine can only simulate it, which is not done for regions and services";
    if (!series && apart)
        return "it is counted in runs of its own, which regions and services do not have";
    if (!series)
        return "the budget ended before this counter's pass";
    if (!counter->proven && !apart && is_all_zero(series) &&
        is_all_zero(pw_result_find(other, name)))
        return "it read 0 throughout, also on a test load, so it probably does not count here";
    return NULL;
}

static void complete(struct pw_found found, struct pw_result *result, const struct pw_result *other)
{
    struct pw_session *session = found.task->job.session;
    PW_EACH(counter, session->counters.counters, session->counters.count) {
        const char *fault = counter_fault(found, counter, result, other);
        if (fault)
            pw_result_unavailable(session->arena, result, &counter->metric, fault);
    }
    pw_derive(session->arena, &session->counters, result);
}

/* Each side gets the samples of both. */
static void pool(struct pw_arena *arena, struct pw_match *match, size_t pairs)
{
    struct pw_result *base = match->side[PW_BASE];
    struct pw_result *head = match->side[PW_HEAD];
    PW_EACH(series, base->series, base->series_count) {
        const struct pw_series *same = pw_result_find(head, series->metric.name);
        PW_EACH(sample, series->samples, same && !same->unavailable ? series->count : 0)
            pw_result_add(arena, head, &series->metric,
                          (struct pw_sample){sample->value, sample->pair + (uint32_t)pairs,
                                             .disturbed = sample->disturbed});
    }
    base->series_count = head->series_count;
    base->series = memcpy(pw_arena_alloc(arena, head->series_count, sizeof *head->series),
                          head->series, head->series_count * sizeof *head->series);
    base->identical = head->identical = true;
}

/* A side with no name is absent. */
static void add_match(struct pw_found found, struct pw_comparison *out,
                      const struct pw_result results[PW_SIDES], const char *pairing)
{
    if (!results[PW_BASE].name && !results[PW_HEAD].name)
        return;
    struct pw_match *match = &out->matches[out->count++];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!results[side].name)
            continue;
        struct pw_result *result = match->side[side] =
            &out->run[side].results[out->run[side].count++];
        *result = results[side];
        result->pairing = pairing;
        result->look = found.row->result[side].look;
        result->layouts = pw_rotation_layouts_used(&found.task->sink.rotation, found.row->pairs);
        result->layout_not_varied = found.row->result[side].layout_not_varied;
        result->interleave = found.row->result[side].interleave;
        result->interleave_reason = found.row->result[side].interleave_reason;
        result->spent_ns = found.row->result[side].spent_ns;
        if (result->state == PW_MEASURED)
            complete(found, result, &results[!side]);
    }
    if (found.row->identical && match->side[PW_BASE] && match->side[PW_HEAD] &&
        pw_row_sides(found.row).count == PW_SIDES)
        pool(found.task->sink.arena, match, found.row->pairs);
}

/* It took no time, and rests on no iterations of this check. */
static void add_carried(struct pw_found found, struct pw_comparison *out, const char *pairing)
{
    struct pw_arena *arena = found.task->sink.arena;
    const struct pw_result *carried = &found.row->carried->result;
    struct pw_match *match = &out->matches[out->count++];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        struct pw_result *result = match->side[side] =
            &out->run[side].results[out->run[side].count++];
        *result = (struct pw_result){.name = found.row->name,
                                     .kind = carried->kind,
                                     .state = carried->state,
                                     .reason = carried->reason,
                                     .pairing = pairing,
                                     .look = carried->look,
                                     .identical = carried->state == PW_MEASURED,
                                     .loop_removed = carried->loop_removed};
        pw_strings_extend(arena, &result->warnings, carried->warnings.items);
        PW_EACH(series, carried->series, carried->series_count)
            *PW_APPEND(arena, result->series, result->series_count) = *series;
    }
}

static void add_benchmark(struct pw_found found, struct pw_comparison *out, const char *pairing)
{
    struct pw_result results[PW_SIDES] = {found.row->result[PW_BASE], found.row->result[PW_HEAD]};
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        results[side].name = found.row->present[side] ? found.row->name : NULL;
        results[side].kind = found.task->driver->kind;
    }
    add_match(found, out, results, pairing);
    PW_EACH(part, found.row->breakdown.parts, found.row->breakdown.count) {
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            results[side] = pw_row_region_result(found.row, part, side);
        add_match(found, out, results, pairing);
    }
}

static void warn_of_unmatched(struct pw_session *session, const struct pw_tasks *tasks,
                              struct pw_comparison *out)
{
    struct pw_arena *arena = session->arena;
    const struct pw_strings *names = &session->region_names.keys;
    struct pw_index globs = {0};
    PW_EACH(each, tasks->items, tasks->count) {
        const struct pw_strings *regions = &each->row->rules.regions;
        PW_EACH(glob, regions->items, each->row->pairs ? regions->count : 0)
            pw_index_add(arena, &globs, *glob);
    }
    PW_EACH(glob, globs.keys.items, globs.keys.count) {
        bool matched = false;
        PW_EACH(name, names->items, names->count)
            matched |= pw_text_matches(*glob, *name);
        if (!matched)
            pw_strings_add(
                arena, &out->warnings,
                pw_arena_printf(arena, "No region matches \"%s\". %s", *glob,
                                names->count ? pw_arena_printf(arena, "The nearest is \"%s\".",
                                                               pw_text_nearest(*glob, names->items))
                                             : "No benchmark entered any."));
    }
}

/* A side that has failed is reported, whatever became of the other. */
static bool has_ended(const struct pw_job_row *row)
{
    return pw_row_sides(row).count < (size_t)row->present[PW_BASE] + row->present[PW_HEAD];
}

void pw_collect(struct pw_session *session, const struct pw_tasks *tasks, struct pw_comparison *out)
{
    struct pw_arena *arena = session->arena;
    /* Not the seed, since two invocations may share one. */
    const char *pairing = pw_stamp_unique(arena);
    size_t most = tasks->count;
    PW_EACH(each, tasks->items, tasks->count)
        most += each->row->breakdown.count;
    out->matches = pw_arena_alloc(arena, most, sizeof *out->matches);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        out->run[side].results = pw_arena_alloc(arena, most, sizeof(struct pw_result));
    struct pw_change_survey *survey = pw_change_survey_begin(session);
    PW_EACH(each, tasks->items, tasks->count) {
        const struct pw_job_row *row = each->row;
        struct pw_match *match = &out->matches[out->count];
        const struct pw_changed_functions changed =
            pw_change_survey_add(survey, &each->task->job, row);
        if (row->carried)
            add_carried(*each, out, pairing);
        else if (row->pairs || has_ended(row))
            add_benchmark(*each, out, pairing);
        if (match < &out->matches[out->count])
            match->changed = changed;
        pw_identity_keep(&each->task->job, row, match < &out->matches[out->count] ? match : NULL);
    }
    out->not_run = pw_change_survey_end(survey);
    /* Another shard may have them. */
    if (!out->shard.count)
        warn_of_unmatched(session, tasks, out);
}
