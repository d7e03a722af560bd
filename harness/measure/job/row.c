#include "measure/job/row.h"

struct pw_side_list pw_side_list_of(bool base, bool head)
{
    return (struct pw_side_list){{base ? PW_BASE : PW_HEAD, base && !head ? PW_BASE : PW_HEAD},
                                 (size_t)base + head};
}

bool pw_row_active(const struct pw_job_row *row, enum pw_side side)
{
    return row->present[side] && row->result[side].state == PW_MEASURED;
}

struct pw_side_list pw_row_sides(const struct pw_job_row *row)
{
    return pw_side_list_of(pw_row_active(row, PW_BASE), pw_row_active(row, PW_HEAD));
}

struct pw_result pw_row_region_result(const struct pw_job_row *row,
                                      const struct pw_region_results *region, enum pw_side side)
{
    if (!pw_row_active(row, side))
        return (struct pw_result){0};
    return pw_breakdown_result(&row->breakdown, region, row->name, side);
}

void pw_row_set_interleave(struct pw_job_row *row, const char *reason)
{
    bool paired = pw_row_sides(row).count == PW_SIDES;
    PW_EACH(result, row->result, PW_SIDES) {
        result->interleave = !paired ? NULL : reason ? "whole" : "slices";
        result->interleave_reason = paired ? reason : NULL;
    }
}

void pw_row_end_side(struct pw_arena *arena, struct pw_job_row *row, enum pw_side side,
                     enum pw_state state, const char *reason, const char *output)
{
    if (pw_row_active(row, side))
        row->result[side] = (struct pw_result){
            .state = state,
            .reason = pw_arena_copy(arena, reason),
            .output = output && *output ? pw_arena_copy(arena, output) : NULL,
        };
}

bool pw_row_counted_apart(const struct pw_job_row *row, const struct pw_series *series)
{
    return pw_metric_is_repeatable(&series->metric) ||
           (row->events_apart && pw_metric_is_counted(&series->metric));
}

void pw_row_mark_disturbed(struct pw_job_row *row, size_t pair)
{
    PW_EACH(result, row->result, PW_SIDES)
        PW_EACH(series, result->series, result->series_count)
            if (series->count && series->samples[series->count - 1].pair == pair &&
                !pw_row_counted_apart(row, series))
                series->samples[series->count - 1].disturbed = true;
}

void pw_row_drop_samples(struct pw_job_row *row)
{
    row->pairs = 0;
    row->unchecked = false;
    row->breakdown = (struct pw_breakdown){0};
    PW_EACH(result, row->result, PW_SIDES) {
        result->iterations = result->slices = result->discarded = result->look = 0;
        result->lost_ns = 0;
        PW_EACH(series, result->series, result->series_count)
            if (!pw_row_counted_apart(row, series))
                *series =
                    (struct pw_series){.metric = series->metric, .harmonic = series->harmonic};
    }
}
