/* A ranking is ordinary comparisons: of each entrant, as the head, with its opponent. */
#include "app/measuring/measuring.h"

#include <math.h>

#include "import/printed/timings.h"
#include "os/clock.h"
#include "stats/compare/notes.h"
#include "util/text.h"

struct contest {
    const struct pw_app *app;
    struct pw_settings settings;
    struct pw_lineup lineup;
    struct pw_contender *contenders; /* one for each entrant */
    bool times_loners; /* one whose rivals have all failed is then measured beside itself */
    double left_ns;    /* of the suite's budget, or 0 if there is none */
    struct pw_judgement *judgements;
    size_t judgement_count;
    struct pw_strings notes;
    struct pw_strings warnings;
};

/* Ties and ratios need sizes, where a gate needs only a verdict. */
static struct pw_settings settings_for_sizes(struct pw_arena *arena,
                                             const struct pw_settings *given)
{
    struct pw_settings settings = {0};
    double threshold = pw_settings_resolve(arena, given, NULL).threshold;
    pw_settings_add(arena, &settings, "precision",
                    pw_arena_printf(arena, "%.6f%%", 100 * fmax(threshold / 2, 1e-6)));
    PW_EACH(setting, given->items, given->count)
        if (!pw_text_equal(setting->name, "gate"))
            *PW_APPEND(arena, settings.items, settings.count) = *setting;
    pw_settings_add(arena, &settings, "metrics", "time");
    pw_settings_add(arena, &settings, "measure_identical", "true");
    return settings;
}

static bool is_due(const struct contest *contest, size_t number)
{
    const struct pw_contender *each = &contest->contenders[number];
    return !each->match &&
           (each->opponent != number || (contest->times_loners && !each->is_out && !each->seen));
}

static size_t count_due(const struct contest *contest)
{
    size_t due = 0;
    for (size_t i = 0; i < contest->lineup.count; i++)
        due += is_due(contest, i);
    return due;
}

static const struct pw_entrant *entrant_on(const struct contest *contest, size_t number,
                                           enum pw_side side)
{
    return &contest->lineup
                .entrants[side == PW_HEAD ? number : contest->contenders[number].opponent];
}

/* A command's own row is named by its words, which a sweep changes. */
static bool is_match_of(const struct pw_match *match, const struct pw_entrant *entrant)
{
    const struct pw_result *result = pw_match_either(match);
    return entrant->local_name ? pw_text_equal(result->name, entrant->benchmark)
                               : !pw_text_equal(result->kind, PW_PRINTED_SOURCE);
}

static void take_matches(struct contest *contest, const struct pw_comparison *comparison,
                         const size_t *numbers, size_t count)
{
    static const struct pw_match absent;
    struct pw_arena *arena = contest->app->arena;
    PW_EACH(number, numbers, count) {
        const struct pw_entrant *entrant = entrant_on(contest, *number, PW_HEAD);
        const struct pw_match **found = &contest->contenders[*number].match;
        *found = &absent;
        PW_EACH(match, comparison->matches, comparison->count)
            if (*found == &absent && is_match_of(match, entrant))
                *found = match;
        /* One match stands for all, where neither side could list its benchmarks. */
        if (*found == &absent && comparison->count == 1 &&
            pw_match_either(comparison->matches)->state == PW_FAILED)
            *found = comparison->matches;
        if (*found == &absent)
            continue;
        for (const struct pw_match *next = *found + 1;
             next < comparison->matches + comparison->count &&
             pw_result_region(pw_match_either(next));
             next++)
            contest->contenders[*number].region_count++;
        const struct pw_rules rules =
            pw_settings_resolve(arena, &contest->settings, entrant->benchmark);
        struct pw_judgement judgement = pw_judge(arena, *found, &rules, 1);
        judgement.name =
            pw_arena_printf(arena, "%s (%s)", entrant->placing.name, entrant->placing.group);
        *PW_APPEND(arena, contest->judgements, contest->judgement_count) = judgement;
    }
}

/* Measures `first`, and with it all later ones that have the same two sites. */
static enum pw_status measure_from(struct contest *contest, size_t first, struct pw_error *err)
{
    struct pw_arena *arena = contest->app->arena;
    struct pw_settings settings = {0};
    pw_settings_extend(arena, &settings, &contest->settings);
    struct pw_request request = {.sites = {entrant_on(contest, first, PW_BASE)->site,
                                           entrant_on(contest, first, PW_HEAD)->site},
                                 .settings = &settings,
                                 .progress = contest->app->progress};
    struct pw_pairing *pairings = NULL;
    size_t *numbers = NULL;
    size_t count = 0;
    bool has_whole = false;
    for (size_t i = first; i < contest->lineup.count; i++) {
        const struct pw_entrant *base = entrant_on(contest, i, PW_BASE);
        const struct pw_entrant *head = entrant_on(contest, i, PW_HEAD);
        if (!is_due(contest, i) || base->site != request.sites[PW_BASE] ||
            head->site != request.sites[PW_HEAD])
            continue;
        *PW_APPEND(arena, numbers, count) = i;
        has_whole |= !head->local_name;
        if (!head->local_name)
            continue;
        *PW_APPEND(arena, pairings, request.pairing_count) =
            (struct pw_pairing){head->benchmark, {base->local_name, head->local_name}};
        pw_strings_add_once(arena, &request.filters, base->benchmark);
        pw_strings_add_once(arena, &request.filters, head->benchmark);
    }
    request.pairings = pairings;
    request.filters = has_whole ? (struct pw_strings){0} : request.filters;
    if (contest->left_ns > 0)
        pw_settings_add(
            arena, &settings, "suite_budget",
            pw_arena_printf(arena, "%.0fns",
                            ceil(contest->left_ns * (double)count / (double)count_due(contest))));
    if (request.sites[PW_BASE] != request.sites[PW_HEAD])
        pw_progress_step(request.progress, "Measuring %s beside %s",
                         entrant_on(contest, first, PW_HEAD)->placing.name,
                         entrant_on(contest, first, PW_BASE)->placing.name);
    struct pw_comparison comparison = {0};
    const uint64_t start_ns = pw_clock_now_ns();
    enum pw_status status = pw_measure(arena, &comparison, &request, err);
    if (contest->left_ns > 0)
        contest->left_ns = fmax(contest->left_ns - pw_clock_since_ns(start_ns), 1);
    take_matches(contest, &comparison, numbers, count);
    PW_EACH(note, comparison.notes.items, comparison.notes.count)
        pw_strings_add_once(arena, &contest->notes, *note);
    PW_EACH(warning, comparison.warnings.items, comparison.warnings.count)
        pw_strings_add_once(arena, &contest->warnings, *warning);
    return status;
}

static enum pw_status measure_all(struct contest *contest, struct pw_error *err)
{
    for (size_t next = 0; next < contest->lineup.count;) {
        if (!is_due(contest, next++))
            continue;
        enum pw_status status = measure_from(contest, next - 1, err);
        if (status != PW_OK)
            return status;
        /* Those that were measured beside one that has failed are due again. */
        pw_ranking_choose_opponents(contest->app->arena, contest->contenders,
                                    contest->lineup.count);
        next = 0;
    }
    return PW_OK;
}

static enum pw_status hold(struct contest *contest, struct pw_ranking *out, struct pw_error *err)
{
    struct pw_arena *arena = contest->app->arena;
    const struct pw_lineup *lineup = &contest->lineup;
    contest->contenders = pw_arena_alloc(arena, lineup->count, sizeof *contest->contenders);
    for (size_t i = 0; i < lineup->count; i++)
        contest->contenders[i] =
            (struct pw_contender){.placing = lineup->entrants[i].placing,
                                  .is_out = lineup->entrants[i].failure != NULL,
                                  .seen = lineup->entrants[i].failure};
    pw_ranking_choose_opponents(arena, contest->contenders, lineup->count);
    contest->left_ns = pw_settings_resolve(arena, &contest->settings, NULL).suite_budget_ns;
    enum pw_status status = measure_all(contest, err);
    contest->times_loners = true;
    if (status == PW_OK)
        status = measure_all(contest, err);
    if (status != PW_OK)
        return status;

    *out = pw_ranking_build(arena, contest->contenders, lineup->count, &contest->settings);
    out->machine = pw_machine_describe(arena);
    pw_strings_extend(arena, &out->notes, contest->notes.items);
    pw_strings_extend(arena, &out->warnings, contest->warnings.items);
    if (lineup->left_out.count)
        pw_strings_add(arena, &out->notes,
                       pw_arena_printf(arena, "Left out, for want of a rival: %s.",
                                       pw_strings_some(arena, &lineup->left_out)));
    pw_strings_extend(arena, &out->notes,
                      pw_notes_of_method(arena, &(struct pw_comparison){0}, &out->rules,
                                         contest->judgements, contest->judgement_count)
                          .items);
    return PW_OK;
}

static enum pw_status open_candidate(const struct pw_app *app, struct pw_ranked_target *candidates,
                                     size_t number, const struct pw_rank_request *request,
                                     struct pw_error *err)
{
    struct pw_targets_request wanted = request->targets;
    const char *name = request->candidates.count ? request->candidates.items[number] : "";
    if (wanted.kind == PW_TARGET_REVISIONS)
        wanted.project.variant = request->candidates.count ? name : NULL;
    else
        wanted.names[PW_HEAD] = name;
    if (!wanted.command.name && !wanted.command.results && !wanted.command.pattern)
        wanted.command.name = request->candidates.count > 1 ? "commands" : name;
    size_t twins = 0;
    for (size_t i = 0; i < number; i++)
        twins += pw_text_equal(request->candidates.items[i], name);
    name = *name ? name : "plain";
    candidates[number].name =
        twins ? pw_arena_printf(app->arena, "%s (%zu)", name, twins + 1) : name;
    enum pw_status status = pw_targets_open(app, &candidates[number].targets, &wanted, err);
    if (status != PW_EBUILD)
        return status;
    struct pw_result *failure = pw_arena_alloc(app->arena, 1, sizeof *failure);
    *failure = (struct pw_result){.state = PW_FAILED,
                                  .reason = "it does not build",
                                  .output = pw_arena_copy(app->arena, err->message)};
    candidates[number].failure = failure;
    return PW_OK;
}

enum pw_status pw_app_rank(const struct pw_app *app, struct pw_ranking *out,
                           const struct pw_rank_request *request, struct pw_error *err)
{
    const size_t count = request->candidates.count ? request->candidates.count : 1;
    struct pw_ranked_target *candidates = pw_arena_alloc(app->arena, count, sizeof *candidates);
    struct contest contest = {.app = app};
    enum pw_status status = PW_OK;
    size_t opened = 0;
    for (; status == PW_OK && opened < count; opened++)
        status = open_candidate(app, candidates, opened, request, err);
    const struct pw_ranked_target *built = pw_lineup_first_built(candidates, count);
    if (status == PW_OK && built->failure)
        status = pw_fail(err, PW_EBUILD, "%s", built->failure->output);
    if (status == PW_OK)
        status = pw_lineup_make(app, &contest.lineup, candidates, count, &request->sweep, err);
    if (status == PW_OK) {
        contest.settings = settings_for_sizes(app->arena, &built->targets.project.settings);
        contest.notes = built->targets.project.notes;
        status = hold(&contest, out, err);
        out->parameter = request->sweep.name;
    }
    PW_EACH(candidate, candidates, opened)
        pw_targets_close(&candidate->targets);
    return status;
}
