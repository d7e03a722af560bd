#include "db/import/totals.h"

#include <math.h>

#include "base/text.h"

struct pw_total *pw_totals_find(struct pw_intake *intake, struct pw_totals *totals,
                                struct pw_measure measure)
{
    size_t number =
        pw_index_add(intake->scratch, &totals->keys,
                     pw_arena_printf(intake->scratch, "%s\n%s", measure.benchmark, measure.metric));
    if (number == totals->count)
        PW_APPEND(intake->scratch, totals->items, totals->count)->measure = measure;
    return &totals->items[number];
}

void pw_total_add(struct pw_total *total, double part, const char *reason)
{
    total->counted |= !isnan(part);
    total->sum += isnan(part) ? 0 : part;
    total->reason = isnan(part) ? reason : total->reason;
}

void pw_totals_flush(struct pw_intake *intake, struct pw_totals *totals)
{
    for (int is_time = 1; is_time >= 0; is_time--) {
        for (const struct pw_total *total = totals->items;
             total && total < totals->items + totals->count; total++) {
            if (pw_text_equal(total->measure.metric, "time") != is_time)
                continue;
            if (!total->counted)
                pw_intake_missing(intake, total->measure,
                                  total->reason ? total->reason : "the file gives no value");
            else if (total->runs > 0)
                pw_intake_summary(intake, total->measure, total->sum,
                                  sqrt(total->squared_errors * total->runs), total->runs);
            else
                pw_intake_sample(intake, total->measure, total->sum);
        }
    }
    *totals = (struct pw_totals){0};
}
