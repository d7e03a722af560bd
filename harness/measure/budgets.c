#include "measure/budgets.h"

#include <math.h>

#include "measure/stopping.h"

/* With time that others saved, an open benchmark may use this many default budgets. */
#define MOST_DEFAULT_BUDGETS 3

double pw_budgets_own_ns(const struct pw_job_row *row)
{
    if (row->rules.budget_ns > 0)
        return row->rules.budget_ns;
    return row->present[PW_BASE] && row->present[PW_HEAD] ? PW_DEFAULT_BUDGET_NS
                                                          : PW_DEFAULT_BUDGET_NS / 2;
}

double pw_budgets_most_ns(const struct pw_schedule *schedule, const struct pw_job_row *row)
{
    if (row->rules.budget_ns > 0)
        return row->rules.budget_ns;
    return row->rules.suite_budget_ns > 0
               ? HUGE_VAL
               : MOST_DEFAULT_BUDGETS * PW_DEFAULT_BUDGET_NS + schedule->spare_ns;
}

bool pw_budgets_is_open(const struct pw_schedule *schedule, const struct pw_row_progress *progress)
{
    return !progress->done && !progress->hopeless && pw_row_is_flexible(progress) &&
           pw_sampling_has_time(progress, pw_budgets_most_ns(schedule, progress->row));
}

void pw_budgets_set(const struct pw_schedule *schedule, const struct pw_job_stretch *stretch)
{
    size_t unbegun = 0;
    PW_EACH(other, schedule->items,
            schedule->session->rules.suite_budget_ns > 0 ? schedule->count : 0)
        unbegun += pw_row_is_unbegun(other);
    PW_EACH(each, stretch->rows, stretch->count) {
        struct pw_row_progress *progress = *each;
        const struct pw_job_row *row = progress->row;
        progress->limit_ns = row->rules.budget_ns > 0 ? row->rules.budget_ns : HUGE_VAL;
        if (!unbegun)
            continue;
        progress->budget_ns =
            fmin(pw_budgets_most_ns(schedule, row), fmax(schedule->left_ns / (double)unbegun, 1));
        progress->limit_ns = fmin(progress->limit_ns, schedule->left_ns / (double)stretch->count);
    }
}

/* When its stretch is to end, or 0 if it gets no pairs. `count` rows have that stretch. */
static double plan_stretch(const struct pw_schedule *schedule,
                           const struct pw_row_progress *progress, double count)
{
    if (pw_row_is_unbegun(progress))
        return progress->budget_ns *
               (pw_row_is_flexible(progress) && schedule->count > 1 && schedule->pass < PW_PASS_LAST
                    ? PW_FIRST_SHARE
                    : 1);
    double pair_ns = pw_sampling_pair_ns(progress);
    double share_ns = schedule->left_ns *
                      fmin(schedule->width / ((double)schedule->waiting_count + count), 1 / count);
    if (schedule->pass >= PW_PASS_LAST || share_ns < 2 * pair_ns)
        return 0;
    /* Its own budget comes first, after which, and after each doubling, it may prove hopeless. */
    bool short_of_own = progress->spent_ns + 2 * pair_ns < progress->budget_ns;
    return fmin(progress->spent_ns + fmax(share_ns, 1),
                short_of_own ? progress->budget_ns
                             : fmin(2 * (progress->spent_ns + pair_ns),
                                    pw_budgets_most_ns(schedule, progress->row)));
}

double pw_budgets_grant(const struct pw_schedule *schedule, const struct pw_job_stretch *stretch)
{
    double granted_ns = 0;
    bool needed = schedule->pass != PW_PASS_LATER;
    PW_EACH(each, stretch->rows, stretch->count) {
        struct pw_row_progress *progress = *each;
        progress->until_ns = plan_stretch(schedule, progress, (double)stretch->count);
        progress->is_last = schedule->pass >= PW_PASS_LAST || !pw_row_is_flexible(progress);
        progress->is_suspect |= !pw_row_is_flexible(progress);
        granted_ns += fmax(progress->until_ns - progress->spent_ns, 0);
        needed |= progress->until_ns > 0;
    }
    return needed ? granted_ns : -1;
}

void pw_budgets_give_up_the_hopeless(struct pw_schedule *schedule)
{
    PW_EACH(progress, schedule->items, schedule->count) {
        double reach_ns = fmin(pw_budgets_most_ns(schedule, progress->row),
                               progress->spent_ns + schedule->left_ns);
        /* A short first pass is too little to go by. */
        if (pw_budgets_is_open(schedule, progress) &&
            progress->spent_ns + 2 * pw_sampling_pair_ns(progress) >= progress->budget_ns)
            progress->hopeless = pw_stopping_is_hopeless(pw_sampling_standing(progress),
                                                         reach_ns / progress->spent_ns);
    }
}

void pw_budgets_leave_for_timings(struct pw_schedule *schedule)
{
    double commands = 0;
    PW_EACH(progress, schedule->items, schedule->count)
        commands += progress->row->timings != NULL;
    if (schedule->session->rules.suite_budget_ns > 0)
        schedule->left_ns *= 1 - commands / (commands + (double)schedule->count);
}
