#include "app/profiling/explain.h"

#include <math.h>
#include <string.h>

#include "app/profiling/function_diff.h"
#include "counters/catalog.h"
#include "import/printed/timings.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "profiling/profile/blame.h"
#include "profiling/profile/count_blame.h"
#include "profiling/profile/profiler.h"
#include "reports/profile/profile_json.h"
#include "stats/compare/report.h"
#include "util/text.h"

/* The slowing that it causes is the same on both sides, and more samples find smaller changes. */
#define RATE_HZ 3989
#define LEAST_PAIRS 6
/* For one benchmark, for all that seem to have one cause, and for all together. */
#define SHORTEST_NS 2e9
#define LONGEST_NS 7e9
#define WITH_PILOTS_NS 8e9
#define CAUSE_NS 6e9
#define WHOLE_NS 60e9
/* Calls are counted until a cause has had this long, where Callgrind's fiftyfold cost may fit. */
#define COUNTED_NS 10e9
#define COUNTING_SLOWDOWN 50
#define LEAST_COUNTING_NS 2.5e9
/* Of a function's time on the base, what must be vector arithmetic for its loss to be named. */
#define LEAST_VECTOR_SHARE 0.3

/* One benchmark that regressed or improved. Blame is laid on its slower side. */
struct inquiry {
    const struct pw_app *app;
    const struct pw_targets *targets;
    const struct pw_judgement *judgement;
    enum pw_verdict verdict;
    struct pw_checkouts *checkouts;
    struct pw_blame *blame;
    uint64_t start_ns;
    bool is_follower;                   /* of one that seems to have the same cause */
    const struct pw_profiler *profiler; /* while it runs */
    bool has_others;                    /* its profile has other benchmarks' work too */
    double spent_ns;
};

static enum pw_side slower_side(const struct inquiry *inquiry)
{
    return inquiry->verdict == PW_VERDICT_IMPROVED ? PW_BASE : PW_HEAD;
}

static bool has_verdict(const struct pw_judgement *judgement, enum pw_verdict verdict)
{
    const struct pw_match *match = judgement->match;
    bool found = judgement->verdict == verdict;
    PW_EACH(region, judgement->regions, judgement->region_count)
        found |= region->gates && region->verdict == verdict;
    return found && match->side[PW_BASE] && match->side[PW_HEAD] &&
           !match->side[PW_HEAD]->region.parent;
}

/* The benchmark; or where only regions have the verdict, the innermost of the first of those. */
static const struct pw_judgement *subject_of(const struct inquiry *inquiry)
{
    const struct pw_judgement *subject = inquiry->judgement;
    PW_EACH(region, subject->regions,
            inquiry->judgement->verdict == inquiry->verdict ? 0 : inquiry->judgement->region_count)
        if (region->gates && region->verdict == inquiry->verdict &&
            (subject == inquiry->judgement || pw_text_starts(region->name, subject->name)))
            subject = region;
    return subject;
}

static struct pw_selection selection_of(struct pw_arena *arena, const struct inquiry *inquiry)
{
    struct pw_selection selection = {0};
    const char *name = subject_of(inquiry)->name + strlen(inquiry->judgement->name);
    while (strstr(name, PW_REGION_MARK))
        name = strstr(name, PW_REGION_MARK) + strlen(PW_REGION_MARK);
    if (*name)
        pw_strings_add(arena, &selection.regions, name);
    return selection;
}

/* The rate that it is judged by, if it has no time; or NULL. Its iterations are what that counts.
 */
static const struct pw_finding *rate_of(const struct inquiry *inquiry)
{
    const struct pw_judgement *subject = subject_of(inquiry);
    const struct pw_finding *rate = subject->primary;
    return rate && !pw_judgement_find(subject, "time") && rate->metric.higher_is_better &&
                   pw_text_equal(rate->metric.source, PW_PRINTED_SOURCE) &&
                   pw_text_ends(rate->metric.unit, "/s")
               ? rate
               : NULL;
}

static double added_time_ns(const struct inquiry *inquiry)
{
    const enum pw_side slower = slower_side(inquiry);
    const struct pw_finding *rate = rate_of(inquiry);
    const struct pw_finding *time = pw_judgement_find(subject_of(inquiry), "time");
    if (rate)
        return fmax(0, 1e9 / rate->value[slower] - 1e9 / rate->value[!slower]);
    return time && !time->unavailable ? fmax(0, time->value[slower] - time->value[!slower]) : 0;
}

static bool take_pair(void *context, struct pw_profile *const pair[PW_SIDES])
{
    struct inquiry *inquiry = context;
    enum pw_side slower = slower_side(inquiry);
    inquiry->has_others = pw_profiler_remark(inquiry->profiler) != NULL;
    /* Its own cause may then be a small part of the gain. */
    if (inquiry->has_others)
        pw_blame_expect(inquiry->blame, 0);
    return (pw_blame_add_pair(inquiry->blame,
                              (struct pw_profile *const[]){pair[!slower], pair[slower]}) &&
            !inquiry->has_others) ||
           pw_clock_since_ns(inquiry->start_ns) > WITH_PILOTS_NS;
}

static bool lacks_lines(const struct pw_profile *profile, const struct pw_culprit *culprit)
{
    PW_EACH(frame, profile->frames, profile->frame_count)
        if (strcmp(frame->function, culprit->function) == 0)
            return !frame->is_system && !frame->file;
    return false;
}

static const char *note_on(const struct inquiry *inquiry, const struct pw_explanation *explanation,
                           struct pw_profile *const sums[PW_SIDES])
{
    const char *remark = pw_profiler_remark(inquiry->profiler);
    struct pw_arena *arena = inquiry->app->arena;
    const char *verb = slower_side(inquiry) == PW_HEAD ? "grew" : "shrank";
    const struct pw_finding *rate = rate_of(inquiry);
    struct pw_strings notes = {0};
    const struct pw_culprit *first = explanation->culprit_count ? explanation->culprits : NULL;
    if (!first)
        pw_strings_add(
            arena, &notes,
            pw_arena_printf(arena, "No function %s by more than noise explains, in %s.", verb,
                            pw_text_count(arena,
                                          (size_t)(sums[PW_BASE]->samples + sums[PW_HEAD]->samples),
                                          "sample")));
    else if (lacks_lines(sums[PW_HEAD], first))
        pw_strings_add(arena, &notes, "Build with -g, to get exact lines and inlined functions.");
    else if (first->function[0] == '[')
        pw_strings_extend(arena, &notes, sums[PW_HEAD]->notes.items);
    if (remark)
        pw_strings_add_once(arena, &notes, remark);
    else if (first && rate)
        pw_strings_add(arena, &notes,
                       pw_arena_printf(arena, "Times are for one of the %.*s that its rate counts.",
                                       (int)strlen(rate->metric.unit) - 2, rate->metric.unit));
    if (sums[PW_BASE]->lost + sums[PW_HEAD]->lost > 0)
        pw_strings_add(arena, &notes,
                       pw_arena_printf(arena, "%.0f of the profiles' records were lost.",
                                       sums[PW_BASE]->lost + sums[PW_HEAD]->lost));
    return notes.count ? pw_strings_join(arena, &notes, " ") : NULL;
}

/* For a changed function that is itself slower. */
static void look_inside(const struct inquiry *inquiry, struct pw_culprit *culprit,
                        struct pw_profile *const sums[PW_SIDES])
{
    struct pw_arena *arena = inquiry->app->arena;
    struct pw_code_listing listings[PW_SIDES];
    culprit->lines = pw_function_diff_annotate(inquiry->checkouts, culprit, sums);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        listings[side] =
            pw_hot_code_list(arena, pw_profiler_code(inquiry->profiler, side), culprit->function);
        culprit->code[side] = listings[side].text;
    }
    if (listings[PW_HEAD].text && listings[PW_BASE].vector_share > LEAST_VECTOR_SHARE &&
        listings[PW_HEAD].vector_share < listings[PW_BASE].vector_share / 4)
        pw_strings_add(arena, &culprit->kinds, "no longer vectorised");
}

static bool is_itself_slower(const struct inquiry *inquiry, const struct pw_culprit *culprit)
{
    return (culprit->touched || !inquiry->checkouts->folders[PW_BASE]) && !culprit->waiting &&
           culprit->path.count &&
           pw_text_equal(culprit->function, culprit->path.items[culprit->path.count - 1]);
}

static void count_calls(const struct inquiry *inquiry, struct pw_arena *arena,
                        struct pw_call_counts calls[PW_SIDES])
{
    const struct pw_judgement *judgement = inquiry->judgement;
    const struct pw_finding *time = pw_judgement_find(judgement, "time");
    const double allowed_ns = fmax(
        COUNTED_NS,
        pw_settings_resolve(arena, &inquiry->targets->project.settings, judgement->name).budget_ns);
    const double needed_ns = time && !time->unavailable
                                 ? COUNTING_SLOWDOWN * (time->value[PW_BASE] + time->value[PW_HEAD])
                                 : 0;
    if (inquiry->verdict != PW_VERDICT_REGRESSED || inquiry->is_follower ||
        subject_of(inquiry) != judgement ||
        pw_clock_since_ns(inquiry->start_ns) + LEAST_COUNTING_NS + needed_ns > allowed_ns)
        return;
    struct pw_attribution attribution = {"instructions",
                                         .deadline_ns = inquiry->start_ns + (uint64_t)allowed_ns};
    struct pw_request request = inquiry->targets->request;
    struct pw_error ignored;
    request.attribution = &attribution;
    if (pw_measure_observe(arena, &request, judgement->name, NULL, &ignored) != PW_OK)
        return;
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        calls[side] = pw_call_counts_from(arena, &attribution.costs[side]);
}

static void conclude(struct inquiry *inquiry)
{
    struct pw_arena *arena = inquiry->app->arena;
    const struct pw_targets *targets = inquiry->targets;
    const struct pw_match *match = inquiry->judgement->match;
    struct pw_profile *sums[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        sums[side] = pw_profiler_profile(inquiry->profiler, side);
        struct pw_arena *scratch = sums[side]->arena;
        const struct pw_origin *origin = &targets->project.origins[side];
        sums[side]->title =
            pw_arena_printf(scratch, "%s, %s", subject_of(inquiry)->name,
                            origin->dirty ? origin->label : pw_origin_short(scratch, origin));
        match->side[side]->explanation.profile =
            pw_profile_save(arena, pw_profile_condense(scratch, sums[side]));
    }
    struct pw_explanation *explanation = &match->side[PW_HEAD]->explanation;
    enum pw_side slower = slower_side(inquiry);
    struct pw_profile *const ordered[] = {sums[!slower], sums[slower]};
    /* A saving is found in the base's profile, whose lines are not the head's. */
    struct pw_function_finder finder = {inquiry->checkouts, slower};
    struct pw_inspector inspector = {pw_function_diff_inspect, &finder, .changed = match->changed};
    count_calls(inquiry, sums[PW_HEAD]->arena, inspector.calls);
    pw_blame_conclude(arena, explanation, inquiry->blame, ordered, &inspector);
    explanation->note = note_on(inquiry, explanation, ordered);
    PW_EACH(culprit, explanation->culprits, explanation->culprit_count) {
        if (slower == PW_BASE) {
            culprit->added_ns *= -1;
            culprit->kinds = (struct pw_strings){0};
        } else if (is_itself_slower(inquiry, culprit)) {
            look_inside(inquiry, culprit, sums);
        }
    }
}

static void explain_time(struct inquiry *inquiry, double duration_ns)
{
    const struct pw_app *app = inquiry->app;
    const struct pw_judgement *judgement = inquiry->judgement;
    struct pw_arena *scratch = pw_arena_new();
    inquiry->blame = pw_blame_new(scratch, added_time_ns(inquiry));
    const struct pw_request *request = &inquiry->targets->request;
    const struct pw_profiler_options options = {
        .rate_hz = pw_profiler_allowed_rate(RATE_HZ),
        .roots = {request->sites[PW_BASE]->folder, request->sites[PW_HEAD]->folder},
        .selection = selection_of(scratch, inquiry),
        .duration_ns = duration_ns,
        .least_pairs = LEAST_PAIRS,
        .take_pair = take_pair,
        .context = inquiry};
    struct pw_profiler *profiler = pw_profiler_new(scratch, &options);
    inquiry->profiler = profiler;
    const struct pw_observer observer = pw_profiler_observer(profiler);
    struct pw_error failure;
    pw_progress_step(app->progress, "Profiling %s", judgement->name);
    enum pw_status status =
        pw_measure_observe(scratch, request, judgement->name, &observer, &failure);
    if (status == PW_OK && (pw_profiler_profile(profiler, PW_BASE)->iterations <= 0 ||
                            pw_profiler_profile(profiler, PW_HEAD)->iterations <= 0))
        status = pw_fail(&failure, PW_EBENCHMARK, "none of its processes could be followed");
    if (status == PW_OK)
        conclude(inquiry);
    else
        judgement->match->side[PW_HEAD]->explanation.note =
            pw_arena_printf(app->arena, "It was not profiled: %s.", failure.message);
    pw_profiler_free(profiler);
    pw_arena_free(scratch);
}

/* The gated counter that has the verdict, if it is one whose counts can be placed; or NULL. */
static const struct pw_metric *changed_counter(const struct inquiry *inquiry)
{
    PW_EACH(finding, inquiry->judgement->findings, inquiry->judgement->count) {
        const struct pw_metric *metric = &finding->metric;
        const struct pw_named_counter *named = pw_catalog_counter(metric->name);
        if (finding->gates && finding->verdict == inquiry->verdict &&
            ((named && named->simulated) || pw_text_equal(metric->source, PW_HEAP_SOURCE)))
            return metric;
    }
    return NULL;
}

/* Returns false if a profile of time is to stand in. */
static bool explain_count(struct inquiry *inquiry, const struct pw_metric *metric)
{
    const struct pw_app *app = inquiry->app;
    const char *name = inquiry->judgement->name;
    struct pw_explanation *explanation = &inquiry->judgement->match->side[PW_HEAD]->explanation;
    struct pw_arena *scratch = pw_arena_new();
    /* A peak is in no one place, but the bytes that went into it are. */
    struct pw_attribution attribution = {.metric =
                                             pw_catalog_find_memory(metric->name) == PW_PEAK_HEAP
                                                 ? pw_catalog_memory(PW_ALLOCATED_BYTES)->name
                                                 : metric->name};
    struct pw_request request = inquiry->targets->request;
    request.attribution = &attribution;
    struct pw_error failure;
    pw_progress_step(app->progress, "Finding where %s changed in %s", metric->name, name);
    bool counted = pw_measure_observe(scratch, &request, name, NULL, &failure) == PW_OK;
    const struct pw_count_blame blame = {attribution.metric, attribution.costs,
                                         request.sites[PW_HEAD]->folder,
                                         inquiry->verdict == PW_VERDICT_IMPROVED};
    if (counted)
        pw_count_blame_conclude(app->arena, explanation, &blame,
                                &(struct pw_inspector){pw_function_diff_inspect,
                                                       .context = &(struct pw_function_finder){
                                                           inquiry->checkouts, PW_HEAD}});
    pw_arena_free(scratch);
    if (!counted)
        explanation->note = pw_arena_printf(app->arena, "Its %s could not be placed: %s.",
                                            metric->name, failure.message);
    else if (explanation->culprit_count == 0)
        explanation->note = pw_arena_printf(
            app->arena, "No function of its own changed its %s in what is measured.",
            attribution.metric);
    return counted || pw_metric_is_repeatable(metric);
}

static struct pw_explanation *explanation_of(const struct inquiry *inquiry)
{
    return &inquiry->judgement->match->side[PW_HEAD]->explanation;
}

static void explain(struct inquiry *inquiry, double duration_ns)
{
    inquiry->start_ns = pw_clock_now_ns();
    const struct pw_metric *counter = changed_counter(inquiry);
    if (!counter || !explain_count(inquiry, counter))
        explain_time(inquiry, duration_ns);
    inquiry->spent_ns = pw_clock_since_ns(inquiry->start_ns);
}

static bool has_same_cause(const struct inquiry *one, const struct inquiry *other)
{
    const struct pw_culprit *first = explanation_of(one)->culprits;
    const struct pw_culprit *second = explanation_of(other)->culprits;
    return first && second && !one->has_others && !other->has_others &&
           one->verdict == other->verdict && first->waiting == second->waiting &&
           pw_text_equal(first->function, second->function) &&
           pw_text_equal(first->metric, second->metric);
}

/* Whether `later` runs just the changed functions that `earlier` does, which is put down to one. */
static bool runs_same_change(const struct inquiry *earlier, const struct inquiry *later)
{
    const struct pw_changed_functions *known = &earlier->judgement->match->changed;
    const struct pw_changed_functions *own = &later->judgement->match->changed;
    const struct pw_culprit *cause = explanation_of(earlier)->culprits;
    size_t common = 0;
    PW_EACH(one, known->items, known->count)
        PW_EACH(other, own->items, own->count)
            common += strcmp(one->function, other->function) == 0;
    return cause && cause->touched && !earlier->has_others && earlier->verdict == later->verdict &&
           common && common == known->count && common == own->count;
}

/* Those that share a cause share its time, which counts on the first of them. */
static void inquire(struct inquiry *inquiries, size_t number, double duration_ns)
{
    struct inquiry *inquiry = &inquiries[number];
    struct inquiry *first = NULL;
    for (struct inquiry *earlier = inquiries; earlier < inquiry; earlier++)
        if (!first && !explanation_of(earlier)->same_cause && runs_same_change(earlier, inquiry))
            first = earlier;
    if (first && first->spent_ns > CAUSE_NS) {
        explanation_of(inquiry)->same_cause = first->judgement->name;
        explanation_of(inquiry)->note = "It runs the same changed functions, and was not profiled.";
        return;
    }
    inquiry->is_follower = first != NULL;
    explain(inquiry, first ? SHORTEST_NS : duration_ns);
    if (first && !explanation_of(inquiry)->culprit_count) {
        explanation_of(inquiry)->same_cause = first->judgement->name;
        first->spent_ns += inquiry->spent_ns;
    }
    for (struct inquiry *earlier = inquiries; earlier < inquiry; earlier++) {
        if (explanation_of(inquiry)->same_cause || !has_same_cause(earlier, inquiry))
            continue;
        explanation_of(inquiry)->same_cause = earlier->judgement->name;
        earlier->spent_ns += inquiry->spent_ns;
    }
}

static bool is_wanted(struct pw_arena *arena, const struct pw_targets *targets,
                      enum pw_explain_when when)
{
    struct pw_settings settings = {0};
    pw_settings_add(arena, &settings, "explain", when == PW_EXPLAIN_BY_DEFAULT ? "true" : "false");
    pw_settings_extend(arena, &settings, &targets->project.settings);
    return when != PW_EXPLAIN_NEVER && pw_settings_resolve(arena, &settings, NULL).explain;
}

enum pw_status pw_app_explain(const struct pw_app *app, struct pw_comparison *comparison,
                              const struct pw_targets *targets, enum pw_explain_when when,
                              struct pw_error *err)
{
    if (!targets->request.sites[PW_BASE] || !is_wanted(app->arena, targets, when))
        return PW_OK;
    struct pw_report report = pw_report_build(app->arena, comparison, &targets->project.settings);
    /* Speed-ups come after the regressions, and only where the user asked. */
    bool explains_savings = is_wanted(app->arena, targets, PW_EXPLAIN_IF_SET);
    struct pw_checkouts checkouts = {app->arena,
                                     .base_commit = targets->project.origins[PW_BASE].commit};
    for (enum pw_side side = 0; targets->project.workspace.folder && side < PW_SIDES; side++)
        checkouts.folders[side] = targets->request.sites[side]->folder;
    struct inquiry *inquiries = NULL;
    size_t count = 0;
    PW_EACH(judgement, report.benchmarks, report.count)
        if (has_verdict(judgement, PW_VERDICT_REGRESSED))
            *PW_APPEND(app->arena, inquiries, count) = (struct inquiry){
                app, targets, judgement, PW_VERDICT_REGRESSED, .checkouts = &checkouts};
    PW_EACH(judgement, report.benchmarks, explains_savings ? report.count : 0)
        if (has_verdict(judgement, PW_VERDICT_IMPROVED) &&
            !has_verdict(judgement, PW_VERDICT_REGRESSED))
            *PW_APPEND(app->arena, inquiries, count) = (struct inquiry){
                app, targets, judgement, PW_VERDICT_IMPROVED, .checkouts = &checkouts};
    const uint64_t start_ns = pw_clock_now_ns();
    for (size_t i = 0; i < count && !pw_interrupt_signal(); i++) {
        double spare_ns = WHOLE_NS - pw_clock_since_ns(start_ns);
        if (spare_ns > 0)
            inquire(inquiries, i, fmin(LONGEST_NS, fmax(SHORTEST_NS, spare_ns / 2)));
        else
            inquiries[i].judgement->match->side[PW_HEAD]->explanation.note =
                "It was not profiled, since worse ones took all the time. Choose it with --filter.";
    }
    return pw_interrupt_check(err);
}
