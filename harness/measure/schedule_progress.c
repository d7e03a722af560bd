#include "measure/schedule_progress.h"

#include <math.h>
#include <stdio.h>

#include "util/units.h"

/* Of this pass, from what its stretches have taken so far. Empty until that is known. */
static struct pw_label time_left(const struct pw_schedule *schedule)
{
    struct pw_label label = {""};
    double left_ns = schedule->finished_ns / (double)schedule->finished *
                     (double)(schedule->waiting_count + 1) / schedule->width;
    if (schedule->finished >= 3 && left_ns >= 2e9)
        snprintf(label.text, sizeof label.text, "; about %.20s left in this pass",
                 pw_units_format_wait(left_ns).text);
    return label;
}

void pw_schedule_show_pairs(void *context, const struct pw_row_progress *progress)
{
    struct pw_schedule *schedule = context;
    pthread_mutex_lock(&schedule->lock);
    pw_progress_update(schedule->session->request->progress, "[%zu/%zu] %s: %zu processes a side%s",
                       pw_schedule_number_of(schedule, progress) + 1, schedule->count,
                       progress->row->name, progress->row->pairs, time_left(schedule).text);
    pthread_mutex_unlock(&schedule->lock);
}

void pw_schedule_show_stretch(const struct pw_schedule *schedule,
                              const struct pw_job_stretch *stretch)
{
    struct pw_label more = {""};
    if (stretch->count > 1)
        snprintf(more.text, sizeof more.text, " and %zu more", stretch->count - 1);
    (schedule->pass != PW_PASS_FIRST && schedule->pass != PW_PASS_LAST
         ? pw_progress_step
         : pw_progress_update)(schedule->session->request->progress, "[%zu/%zu] %s%s%s%s",
                               pw_schedule_number_of(schedule, stretch->rows[0]) + 1,
                               schedule->count, stretch->rows[0]->row->name, more.text,
                               schedule->pass == PW_PASS_LATER     ? ", still open"
                               : schedule->pass == PW_PASS_CONFIRM ? ", to confirm"
                                                                   : "",
                               time_left(schedule).text);
}

void pw_schedule_announce(const struct pw_schedule *schedule)
{
    const struct pw_session *session = schedule->session;
    double fixed_ns = 0;
    double usual_ns = PW_DEFAULT_BUDGET_NS * (1 - PW_FIRST_SHARE);
    size_t count = 0;
    PW_EACH(progress, schedule->items, schedule->count) {
        const struct pw_task *task = progress->task;
        if (!pw_row_sides(progress->row).count)
            continue;
        count++;
        usual_ns += PW_FIRST_SHARE * progress->budget_ns / (double)session->slots;
        if (task->driver->reference_ns)
            fixed_ns += task->driver->reference_ns(&task->job);
    }
    const double most = fmin(fixed_ns + schedule->left_ns, pw_session_left_ns(session));
    if (count && most > 10e9)
        pw_progress_step(session->request->progress,
                         "Measuring %zu benchmark%s should take about %s, or up to %s on a noisy "
                         "machine",
                         count, count == 1 ? "" : "s",
                         pw_units_format_wait(fmin(fixed_ns + usual_ns, most)).text,
                         pw_units_format_wait(most).text);
}
