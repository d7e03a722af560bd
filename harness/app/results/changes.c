#include "app/results/changes.h"

#include <math.h>
#include <string.h>

#include "app/measuring/commits.h"

struct search {
    struct pw_arena *arena;
    struct pw_change_list list;
};

static enum pw_status add_trend(void *context, struct pw_arena *scratch,
                                const struct pw_trend *trend, struct pw_error *err)
{
    (void)scratch;
    (void)err;
    struct search *search = context;
    pw_change_list_add(search->arena, &search->list, trend);
    return PW_OK;
}

static void record_finding(struct pw_listed_change *item, const struct pw_finding *finding)
{
    item->measured = finding->change;
    item->interval[0] = finding->interval[0];
    item->interval[1] = finding->interval[1];
    if (finding->verdict == (item->change.worse ? PW_VERDICT_REGRESSED : PW_VERDICT_IMPROVED))
        item->confirmation = PW_CONFIRMED;
    else if (finding->verdict != PW_VERDICT_INCONCLUSIVE)
        item->confirmation = PW_REFUTED;
}

static bool is_of(const char *setup, const struct pw_run *run)
{
    const char *const parts[] = {run->machine.name, run->compiler, run->build_flags};
    PW_EACH(part, parts, PW_COUNT(parts))
        if (*part && !strstr(setup, *part))
            return false;
    return true;
}

/* The ratio is stored, so from now on it decides whether this is a change. */
static enum pw_status measure_again(const struct pw_app *app, const struct pw_origin *tip,
                                    const struct pw_axis *axis, struct pw_listed_change *item,
                                    struct pw_error *err)
{
    item->confirmation = PW_UNCLEAR;
    if (!axis->depths[item->change.before] || !axis->depths[item->change.last]) {
        item->reason = "git does not have these commits";
        return PW_OK;
    }
    const struct pw_app scratch =
        pw_commits_focus(app, item->benchmark, item->metric.name,
                         fmin(item->threshold, fabs(item->change.change) / 2));
    struct pw_report report;
    enum pw_status status =
        pw_commits_compare(&scratch, &report, &axis->commits[item->change.before],
                           &axis->commits[item->change.last], tip, err);
    const struct pw_finding *finding =
        status == PW_OK ? pw_commits_finding(app->arena, &report, item->benchmark, &item->reason)
                        : NULL;
    if (finding)
        record_finding(item, finding);
    if (item->confirmation == PW_REFUTED && item->whose &&
        !is_of(item->setup, &report.comparison->run[PW_HEAD])) {
        item->confirmation = PW_UNCLEAR;
        item->reason = "it does not show here, but this is another set-up";
    }
    pw_arena_free(scratch.arena);
    return status;
}

enum pw_status pw_app_changes(const struct pw_app *app, struct pw_change_list *out,
                              const struct pw_history_request *request, bool confirm,
                              struct pw_error *err)
{
    struct search search = {.arena = app->arena};
    /* The list points to its axis. */
    struct pw_history_query *query = pw_arena_alloc(app->arena, 1, sizeof *query);
    enum pw_status status = pw_history_query_open(app, query, request, err);
    if (status == PW_OK && confirm && !query->repo.root)
        status = pw_fail(err, PW_EINPUT,
                         "--confirm builds commits, so it needs their repository. Run it there");
    if (status == PW_OK)
        status = pw_history_query_visit(query, add_trend, &search, err);
    pw_history_query_close(query);
    *out = search.list;
    pw_change_list_sort(out);
    for (size_t i = 0; confirm && status == PW_OK && i < out->count; i++)
        status = measure_again(app, &query->tip, &query->history.order.axis, &out->items[i], err);
    return status;
}
