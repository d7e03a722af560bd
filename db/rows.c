#include "db/rows.h"

#include <math.h>
#include <stdlib.h>

#include "util/text.h"

#define FIELD(query, field, take, bind)                                                            \
    ((query)->gives_rows ? (void)((field) = (__typeof__(field))take(query)) : bind(query, field))
#define TEXT(query, field) FIELD(query, field, pw_query_text, pw_query_bind_text)
#define REAL(query, field) FIELD(query, field, pw_query_real, pw_query_bind_real)
#define INTEGER(query, field) FIELD(query, field, pw_query_integer, BIND_INTEGER)
#define BIND_INTEGER(query, field) pw_query_bind_integer(query, (int64_t)(field))

static void lines(struct pw_query *query, struct pw_strings *field)
{
    if (query->gives_rows)
        *field = pw_query_lines(query);
    else
        pw_query_bind_lines(query, field);
}

static void functions(struct pw_query *query, struct pw_changed_functions *field)
{
    struct pw_arena *arena = query->db->arena;
    struct pw_strings texts = {0};
    PW_EACH(each, field->items, query->gives_rows ? 0 : field->count) {
        pw_strings_add(arena, &texts, each->function);
        pw_strings_add(arena, &texts,
                       pw_arena_printf(arena, "%u:%s", each->line, each->file ? each->file : ""));
    }
    lines(query, &texts);
    for (size_t i = 1; query->gives_rows && i < texts.count; i += 2) {
        char *colon = NULL;
        const unsigned line = (unsigned)strtoul(texts.items[i], &colon, 10);
        *PW_APPEND(arena, field->items, field->count) = (struct pw_changed_function){
            texts.items[i - 1], *colon && colon[1] ? colon + 1 : NULL, line};
    }
}

void pw_row_run(struct pw_query *query, struct pw_run *run)
{
    TEXT(query, run->uid);
    TEXT(query, run->origin.commit);
    INTEGER(query, run->origin.dirty);
    TEXT(query, run->origin.label);
    TEXT(query, run->origin.subject);
    TEXT(query, run->origin.date);
    TEXT(query, run->against);
    INTEGER(query, run->imported);
    TEXT(query, run->machine.name);
    TEXT(query, run->machine.host);
    TEXT(query, run->machine.os);
    TEXT(query, run->machine.kernel);
    REAL(query, run->machine.memory_bytes);
    INTEGER(query, run->machine.is_virtual);
    TEXT(query, run->compiler);
    TEXT(query, run->build_flags);
    TEXT(query, run->measured_at);
}

void pw_row_method(struct pw_query *query, struct pw_result *result)
{
    const char *state = pw_state_name(result->state);
    TEXT(query, result->kind);
    TEXT(query, state);
    while (result->state < PW_SKIPPED && !pw_text_equal(state, pw_state_name(result->state)))
        result->state++;
    TEXT(query, result->pairing);
    TEXT(query, result->layout_not_varied);
    TEXT(query, result->interleave);
    TEXT(query, result->interleave_reason);
    INTEGER(query, result->identical);
}

void pw_row_outcome(struct pw_query *query, struct pw_result *result)
{
    TEXT(query, result->reason);
    TEXT(query, result->output);
    lines(query, &result->warnings);
    INTEGER(query, result->look);
    INTEGER(query, result->layouts);
    INTEGER(query, result->loop_removed);
    INTEGER(query, result->iterations);
    INTEGER(query, result->slices);
    INTEGER(query, result->discarded);
    REAL(query, result->lost_ns);
    REAL(query, result->spent_ns);
}

void pw_row_metric(struct pw_query *query, struct pw_series *series)
{
    const char *better = pw_metric_better(&series->metric);
    TEXT(query, series->metric.name);
    TEXT(query, series->metric.unit);
    TEXT(query, better);
    series->metric.higher_is_better = pw_text_equal(better, "higher");
    TEXT(query, series->metric.source);
    TEXT(query, series->metric.event);
    TEXT(query, series->unavailable);
    INTEGER(query, series->harmonic);
}

void pw_row_summary(struct pw_query *query, struct pw_series *series)
{
    if (series->summary.count == 0)
        series->summary = (struct pw_summary){0, NAN, NAN};
    if (!(series->contrast.df > 0))
        series->contrast = (struct pw_contrast){NAN, NAN, NAN};
    REAL(query, series->summary.mean);
    REAL(query, series->summary.error);
    INTEGER(query, series->summary.count);
    REAL(query, series->contrast.effect);
    REAL(query, series->contrast.error);
    REAL(query, series->contrast.df);
    series->contrast.df = fmax(series->contrast.df, 0);
}

void pw_row_region(struct pw_query *query, struct pw_region_facts *region)
{
    TEXT(query, region->benchmark);
    TEXT(query, region->parent);
    REAL(query, region->overhead_ns);
    REAL(query, region->counted_share);
}

void pw_row_thread_figure(struct pw_query *query, struct pw_thread_figure *figure)
{
    INTEGER(query, figure->rank);
    INTEGER(query, figure->thread);
    TEXT(query, figure->metric);
    REAL(query, figure->value);
}

void pw_row_profile(struct pw_query *query, struct pw_explanation *explanation)
{
    TEXT(query, explanation->profile);
    TEXT(query, explanation->note);
    TEXT(query, explanation->same_cause);
}

void pw_row_culprit(struct pw_query *query, struct pw_culprit *culprit)
{
    TEXT(query, culprit->function);
    TEXT(query, culprit->file);
    INTEGER(query, culprit->line);
    REAL(query, culprit->added_ns);
    INTEGER(query, culprit->waiting);
    INTEGER(query, culprit->touched);
    TEXT(query, culprit->metric);
    REAL(query, culprit->added);
    lines(query, &culprit->path);
    lines(query, &culprit->kinds);
    TEXT(query, culprit->hunk);
    TEXT(query, culprit->lines);
    PW_EACH(code, culprit->code, PW_SIDES)
        TEXT(query, *code);
}

void pw_row_comparison(struct pw_query *query, struct pw_comparison *comparison)
{
    TEXT(query, comparison->mode);
    INTEGER(query, comparison->run[PW_BASE].id);
    INTEGER(query, comparison->run[PW_HEAD].id);
    INTEGER(query, comparison->tests);
    INTEGER(query, comparison->interrupted);
    lines(query, &comparison->notes);
    lines(query, &comparison->warnings);
    lines(query, &comparison->acceptances);
    TEXT(query, comparison->selection);
    INTEGER(query, comparison->shard.number);
    INTEGER(query, comparison->shard.count);
    TEXT(query, comparison->suite);
    INTEGER(query, comparison->excuses_base);
    TEXT(query, comparison->no_base);
    PW_EACH(spent_ns, comparison->spent_ns, PW_STAGES)
        REAL(query, *spent_ns);
    functions(query, &comparison->not_run);
}

void pw_row_match(struct pw_query *query, struct pw_match *match)
{
    REAL(query, match->drift_sd);
    INTEGER(query, match->drift_runs);
    TEXT(query, match->incomparable);
    functions(query, &match->changed);
}

void pw_row_setting(struct pw_query *query, struct pw_setting *setting)
{
    TEXT(query, setting->glob);
    TEXT(query, setting->name);
    TEXT(query, setting->value);
}
