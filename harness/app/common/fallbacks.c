#include "app/common/fallbacks.h"

#include <string.h>

#include "util/text.h"

/* In order. Only a side's own files and line get two tries: a download may fail once. */
static const struct fallback {
    bool own_files; /* nothing is carried. Once a benchmark has failed, its own entries too */
    bool own_line;
    unsigned tries;
    const char *description;
} table[] = {
    {false, true, 1, "its own build line"},
    {true, true, 2, "its own files, build line and entries"},
    {false, false, 1, "the head's build line, which hides any change to it"},
};

/* Whether a failure would excuse the side, or hide a change to its build line. */
static bool may_retry(const struct pw_project *project, enum pw_side side)
{
    return (side == PW_BASE && project->excuses_base) ||
           pw_side_has_own_line(&project->plans[side]);
}

static void add_failure(struct pw_side_plan *plan, struct pw_side_choice choice)
{
    pw_strings_add(plan->own.repo.arena, &plan->failures, pw_side_key(plan, choice));
}

static size_t count_failures(const struct pw_side_plan *plan, struct pw_side_choice choice)
{
    size_t count = 0;
    PW_EACH(failure, plan->failures.items, plan->failures.count)
        count += strcmp(*failure, pw_side_key(plan, choice)) == 0;
    return count;
}

/* Without the log, which the next build has replaced. */
static size_t reason_length(const char *failure)
{
    const char *log = strstr(failure, ". Its whole log");
    return log ? (size_t)(log - failure) : strcspn(failure, "\n");
}

/*
 * Builds the side by the first row that works and has tries left. Rows that come to the same files,
 * line and entries share their failures. With no such row, `*out` is NULL, and the side is left as
 * it last built; or else the status is that of its first failure.
 */
static enum pw_status advance(struct pw_project *project, enum pw_side side,
                              const struct fallback **out, struct pw_error *err)
{
    struct pw_workspace *workspace = &project->workspace;
    struct pw_side_plan *plan = &project->plans[side];
    bool failed_to_run = plan->built.source != NULL;
    const char *failure = NULL;
    enum pw_status failed = PW_EBUILD;
    *out = NULL;
    for (const struct fallback *row = table; !*out && row < table + PW_COUNT(table); row++) {
        const struct pw_side_choice choice = {row->own_files ? &plan->own : &plan->carried,
                                              row->own_line, row->own_files && failed_to_run};
        while (!*out &&
               count_failures(plan, choice) < (may_retry(project, side) ? row->tries : 1)) {
            enum pw_status status = pw_side_build(workspace, project->sites, plan, choice, err);
            /* Today's line may be what mends a refused one. A refusal is never excused. */
            bool refused = status == PW_EINPUT && row->own_line && pw_side_has_own_line(plan);
            if (status != PW_OK && status != PW_EBUILD && !refused)
                return status;
            if (refused || (status == PW_EBUILD && !failure)) {
                failure = pw_arena_copy(workspace->arena, err->message);
                failed = status;
            }
            if (status == PW_OK &&
                (plan->has_programs || !row->own_line || !pw_side_has_own_line(plan)))
                *out = row;
            else
                add_failure(plan, choice);
        }
    }
    if (!plan->built.source)
        return pw_fail(err, failed, "%s", failure);
    if (failure)
        pw_progress_step(plan->order.progress, "At first, %.*s. It was built with %s instead.",
                         (int)reason_length(failure), failure,
                         *out ? (*out)->description : "what it had before");
    return *out || !failure ? PW_OK
                            : pw_side_build(workspace, project->sites, plan, plan->built, err);
}

enum pw_status pw_fallbacks_build(struct pw_project *project, struct pw_error *err)
{
    /* A failure beside the other side may be for its sake, so it counts only as one of two. */
    struct pw_side_plan *base = &project->plans[PW_BASE];
    if (project->two_sides && !pw_sides_build_ahead(&project->workspace, project->plans) &&
        may_retry(project, PW_BASE) && !pw_side_is_carried(base, &base->carried))
        add_failure(base, (struct pw_side_choice){&base->own, .own_line = true});
    /* The head first: it is the one that the user can mend. */
    const struct fallback *row = NULL;
    enum pw_status status =
        pw_project_conclude(project, PW_HEAD, advance(project, PW_HEAD, &row, err), err);
    if (status == PW_OK && project->two_sides)
        status = pw_project_conclude(project, PW_BASE, advance(project, PW_BASE, &row, err), err);
    return status;
}

static enum pw_status find_failures(struct pw_arena *arena, struct pw_strings *names,
                                    const struct pw_comparison *comparison,
                                    const struct pw_workspace *workspace, struct pw_error *err)
{
    *names = (struct pw_strings){0};
    PW_EACH(match, comparison->matches, comparison->count) {
        const struct pw_result *base = match->side[PW_BASE];
        const struct pw_result *head = match->side[PW_HEAD];
        if (!base || !head || base->state != PW_FAILED || head->state == PW_FAILED)
            continue;
        const char *said =
            pw_arena_printf(arena, "%s\n%s", base->reason, base->output ? base->output : "");
        if (pw_workspace_is_exhausted(workspace, said, strlen(said)))
            return pw_fail(err, PW_EMACHINE,
                           "%s failed on the base with the disk or the memory full: %s", base->name,
                           said);
        pw_strings_add_once(arena, names, pw_result_benchmark(base));
    }
    return PW_OK;
}

/* Adds the matches of the named benchmarks, or those of all others. */
static void take_matches(struct pw_comparison *to, const struct pw_comparison *from,
                         const struct pw_strings *names, bool named)
{
    PW_EACH(match, from->matches, from->count) {
        if (pw_strings_contain(names, pw_result_benchmark(pw_match_either(match))) != named)
            continue;
        struct pw_match *taken = &to->matches[to->count++];
        *taken = *match;
        for (enum pw_side side = 0; side < PW_SIDES; side++) {
            if (!match->side[side])
                continue;
            taken->side[side] = &to->run[side].results[to->run[side].count++];
            *taken->side[side] = *match->side[side];
        }
    }
}

static enum pw_status measure_again(struct pw_arena *arena, struct pw_comparison *comparison,
                                    const struct pw_strings *names, struct pw_request request,
                                    struct pw_error *err)
{
    request.tests = comparison->tests;
    request.shard = (struct pw_shard){0};
    request.filters = *names;
    struct pw_comparison again = {0};
    enum pw_status status = pw_measure(arena, &again, &request, err);
    if (status != PW_OK)
        return status;

    const struct pw_comparison first = *comparison;
    size_t most = first.count + again.count;
    comparison->matches = pw_arena_alloc(arena, most, sizeof *comparison->matches);
    comparison->count = 0;
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        comparison->run[side].results = pw_arena_alloc(arena, most, sizeof(struct pw_result));
        comparison->run[side].count = 0;
    }
    take_matches(comparison, &first, names, false);
    take_matches(comparison, &again, names, true);
    return PW_OK;
}

enum pw_status pw_fallbacks_measure(struct pw_arena *arena, struct pw_project *project,
                                    struct pw_comparison *comparison,
                                    const struct pw_request *request, struct pw_error *err)
{
    struct pw_side_plan *base = &project->plans[PW_BASE];
    struct pw_side_plan *head = &project->plans[PW_HEAD];
    if (!base->built.source || !may_retry(project, PW_BASE))
        return PW_OK;
    struct pw_strings failing;
    enum pw_status status = PW_OK;
    while (status == PW_OK &&
           (status = find_failures(arena, &failing, comparison, &project->workspace, err)) ==
               PW_OK &&
           failing.count) {
        const struct fallback *row = NULL;
        add_failure(base, base->built);
        status = advance(project, PW_BASE, &row, err);
        if (!row)
            break;
        pw_progress_step(request->progress, "Trying the base again");
        pw_strings_add_once(arena, &comparison->warnings,
                            pw_arena_printf(arena,
                                            "The base failed %s, and was measured again with %s.",
                                            pw_strings_some(arena, &failing), row->description));
        /* This removes what the head's runs left, as the base's build did. */
        status = pw_side_build(&project->workspace, project->sites, head, head->built, err);
        if (status == PW_OK)
            status = measure_again(arena, comparison, &failing, *request, err);
    }
    comparison->excuses_base &= status == PW_OK;
    /* Both have been built in this way before. */
    return status == PW_EBUILD ? PW_EMACHINE : status;
}
