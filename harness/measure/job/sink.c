#include "measure/job/sink.h"

#include <string.h>

#include "util/text.h"

struct pw_sink pw_sink_new(const struct pw_job *job, struct pw_job_rows rows, bool counted_inside)
{
    struct pw_session *session = job->session;
    return (struct pw_sink){
        .job = job,
        .arena = session->arena,
        .slot = &session->slot,
        .rows = rows,
        .keeps_stolen_time = session->coarse_clocks,
        .rotation = {.seed = pw_hash(session->rules.seed, job->name, strlen(job->name)),
                     .counters = &session->counters,
                     .counted_inside = counted_inside},
    };
}

struct pw_sink pw_sink_for(const struct pw_sink *sink, struct pw_job_row **row)
{
    struct pw_sink one = *sink;
    one.rows = (struct pw_job_rows){row, 1};
    return one;
}

bool pw_sink_active(const struct pw_sink *sink, enum pw_side side)
{
    PW_EACH(row, sink->rows.items, sink->rows.count)
        if (pw_row_active(*row, side))
            return true;
    return false;
}

struct pw_side_list pw_sink_sides(const struct pw_sink *sink)
{
    return pw_side_list_of(pw_sink_active(sink, PW_BASE), pw_sink_active(sink, PW_HEAD));
}

struct pw_side_list pw_sink_order(const struct pw_sink *sink)
{
    struct pw_side_list sides = pw_sink_sides(sink);
    if (sides.count == PW_SIDES) {
        sides.items[0] = pw_rotation_first(sink->rotation.seed, sink->rotation.pairs);
        sides.items[1] = !sides.items[0];
    }
    return sides;
}

struct pw_strings pw_sink_events(const struct pw_sink *sink)
{
    return pw_rotation_events(&sink->rotation, pw_rotation_pass(&sink->rotation));
}

struct pw_sample pw_sink_sample(const struct pw_sink *sink, double value, bool disturbed)
{
    return (struct pw_sample){value, (uint32_t)sink->rotation.pairs,
                              (uint8_t)pw_rotation_layout(&sink->rotation), disturbed};
}

void pw_sink_add(struct pw_sink *sink, enum pw_side side, const struct pw_metric *metric,
                 double value, bool disturbed)
{
    struct pw_result *result = &pw_sink_row(sink)->result[side];
    /* A benchmark's own metric takes the place of one of that name that was counted apart. */
    struct pw_series *known = pw_result_find(result, metric->name);
    if (known && !pw_text_equal(known->metric.source, metric->source))
        *known = (struct pw_series){.metric = *metric};
    pw_result_add(sink->arena, result, metric, pw_sink_sample(sink, value, disturbed));
}

void pw_sink_refuse(struct pw_sink *sink, enum pw_side side, const struct pw_metric *metric,
                    const char *reason)
{
    pw_result_unavailable(sink->arena, &pw_sink_row(sink)->result[side], metric, reason);
}

void pw_sink_add_counters(struct pw_sink *sink, enum pw_side side, const double *events,
                          const char *missed, bool disturbed)
{
    const struct pw_counter_plan *plan = sink->rotation.counters;
    PW_EACH(counter, plan->counters, plan->count) {
        if (!pw_counter_in_pass(counter, pw_rotation_pass(&sink->rotation)))
            continue;
        if (missed)
            pw_sink_refuse(sink, side, &counter->metric, missed);
        else
            pw_sink_add(sink, side, &counter->metric, events[counter->slot], disturbed);
    }
}

void pw_sink_end_pair(struct pw_sink *sink)
{
    PW_EACH(row, sink->rows.items, sink->rows.count)
        (*row)->pairs++;
}

void pw_sink_warn(struct pw_sink *sink, enum pw_side side, const char *warning)
{
    PW_EACH(row, sink->rows.items, sink->rows.count)
        pw_result_warn(sink->arena, &(*row)->result[side], warning);
}

enum pw_status pw_sink_end_side(struct pw_sink *sink, enum pw_side side, enum pw_state state,
                                const char *reason, const char *output)
{
    PW_EACH(row, sink->rows.items, sink->rows.count)
        pw_row_end_side(sink->arena, *row, side, state, reason, output);
    return PW_EBENCHMARK;
}

enum pw_status pw_sink_blame(struct pw_sink *sink, enum pw_side side, enum pw_status status,
                             const char *output, const struct pw_error *err)
{
    if (status == PW_OK || status == PW_EINTERRUPTED || status == PW_EMACHINE)
        return status;
    return pw_sink_end_side(sink, side, PW_FAILED, err->message, output);
}

enum pw_status pw_sink_fail_both(struct pw_sink *sink, const char *reason)
{
    pw_sink_end_side(sink, PW_BASE, PW_FAILED, reason, NULL);
    return pw_sink_end_side(sink, PW_HEAD, PW_FAILED, reason, NULL);
}

void pw_sink_announce(struct pw_sink *sink, const char *metric)
{
    struct pw_strings *metrics = &sink->job->session->metrics;
    if (!pw_strings_contain(metrics, metric))
        pw_strings_add(sink->arena, metrics, pw_arena_copy(sink->arena, metric));
}
