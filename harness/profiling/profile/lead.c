#include "profiling/profile/lead.h"

#include <math.h>
#include <string.h>

#include "profiling/profile/charges.h"
#include "util/text.h"

#define LONGEST_PATH 64
/* Of the functions off the path, those that are looked at. */
#define MOST_CANDIDATES 30

/* How surely a function is the change. */
enum evidence {
    NO_EVIDENCE,
    OTHER_CODE,   /* its machine code differs, as a flag or another type would make it */
    OTHER_SOURCE, /* which may be only a comment */
    BOTH,
};

/* Some of the hot function's time, and the call that has been reached on the way out from it. */
struct strand {
    enum pw_side side;
    uint32_t call;
    double gain_ns;
};

struct search {
    struct pw_arena *arena;
    struct pw_arena *scratch;
    struct pw_profile *const *sums;
    const struct pw_inspector *inspector;
    struct strand *strands;
    size_t count;
    uint32_t path[LONGEST_PATH]; /* the slower side's calls, from the hot function out */
    size_t length;
    bool has_greedy_caller;
};

static const char *name_at(const struct search *search, const struct strand *strand)
{
    return strand->call ? pw_profile_frame_of(search->sums[strand->side], strand->call)->function
                        : "";
}

/* Of the slower side's strands, one at the line that has most. */
static uint32_t dearest_call(const struct search *search)
{
    const struct pw_profile *profile = search->sums[PW_HEAD];
    double *amounts = pw_arena_alloc(search->scratch, profile->frame_count, sizeof *amounts);
    uint32_t best = 0;
    PW_EACH(strand, search->strands, search->count) {
        if (strand->side != PW_HEAD || !strand->call)
            continue;
        double *amount = &amounts[profile->calls[strand->call].frame];
        *amount += strand->gain_ns;
        best = !best || *amount > amounts[profile->calls[best].frame] ? strand->call : best;
    }
    return best;
}

/*
 * A function that several others call, and that grew under only one of them, is being asked for
 * more. `own` and `all` are each side's time under that one, and under all.
 */
static bool is_greedy(const struct search *search, const double own[PW_SIDES],
                      const double all[PW_SIDES])
{
    struct pw_profile *const *sums = search->sums;
    if (all[PW_BASE] <= 0 || all[PW_HEAD] <= all[PW_BASE])
        return false;
    double before = own[PW_BASE] / all[PW_BASE];
    double after = own[PW_HEAD] / all[PW_HEAD];
    double share = (before + after) / 2;
    double error = sqrt(share * (1 - share) * 1e9 / sums[PW_HEAD]->rate_hz *
                        (1 / all[PW_BASE] / sums[PW_BASE]->iterations +
                         1 / all[PW_HEAD] / sums[PW_HEAD]->iterations));
    /* The others' cost stayed put: it did not move here from a caller that was renamed. */
    return after - before > 3 * error &&
           fabs((own[PW_HEAD] - own[PW_BASE]) / (all[PW_HEAD] - all[PW_BASE]) - 1) < 0.4;
}

/* Keeps the strands of the caller that gained most. */
static void step_out(struct search *search)
{
    struct pw_index callers = {0};
    double(*amounts)[PW_SIDES] = pw_arena_alloc(search->scratch, search->count, sizeof *amounts);
    double all[PW_SIDES] = {0};
    PW_EACH(strand, search->strands, search->count) {
        strand->call = pw_charge_caller(search->sums[strand->side], strand->call);
        amounts[pw_index_add(search->scratch, &callers, name_at(search, strand))][strand->side] +=
            fabs(strand->gain_ns);
        all[strand->side] += fabs(strand->gain_ns);
    }
    size_t best = 0;
    for (size_t i = 1; i < callers.keys.count; i++)
        if (amounts[i][PW_HEAD] - amounts[i][PW_BASE] >
            amounts[best][PW_HEAD] - amounts[best][PW_BASE])
            best = i;
    search->has_greedy_caller |= search->length == 1 && is_greedy(search, amounts[best], all);
    size_t kept = 0;
    PW_EACH(strand, search->strands, search->count)
        if (pw_index_find(&callers, name_at(search, strand)) == best)
            search->strands[kept++] = *strand;
    search->count = kept;
}

static void find_path(struct search *search, const struct pw_culprit *hot)
{
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_profile *profile = search->sums[side];
        double *gains = pw_arena_alloc(search->scratch, profile->call_count, sizeof *gains);
        PW_EACH(cost, profile->costs, profile->cost_count)
            gains[pw_charge_call_of(profile, cost, hot)] += pw_charge_gain(profile, cost, side);
        for (uint32_t call = 1; call < profile->call_count; call++)
            if (gains[call] != 0)
                *PW_APPEND(search->scratch, search->strands, search->count) =
                    (struct strand){side, call, gains[call]};
    }
    for (uint32_t call = 0; search->length < LONGEST_PATH && (call = dearest_call(search));) {
        if (search->length &&
            pw_text_equal(pw_profile_frame_of(search->sums[PW_HEAD], call)->function, "_start"))
            break;
        search->path[search->length++] = call;
        step_out(search);
    }
}

static bool is_listed(const struct pw_inspector *inspector, const char *function)
{
    PW_EACH(each, inspector->changed.items, inspector->changed.count)
        if (strcmp(each->function, function) == 0)
            return true;
    return false;
}

struct candidate {
    struct pw_lead lead;
    enum evidence evidence;
};

/* `holder` is the function that its code is in. */
static struct candidate weigh(const struct search *search, const struct pw_frame *frame,
                              const char *holder)
{
    const struct pw_inspector *inspector = search->inspector;
    const bool is_known = inspector->changed.count > 0;
    const bool differs = is_listed(inspector, holder);
    struct candidate candidate = {
        .lead = {.culprit = {pw_arena_copy(search->arena, frame->function),
                             frame->file ? pw_arena_copy(search->arena, frame->file) : NULL,
                             .line = frame->line ? frame->line : frame->first_line},
                 .first_line = frame->first_line}};
    struct pw_culprit *culprit = &candidate.lead.culprit;
    const enum pw_source_change change =
        frame->is_system ? PW_SOURCE_SAME
                         : inspector->inspect(inspector->context, culprit, frame->first_line);
    if (change == PW_SOURCE_CHANGED)
        candidate.evidence = differs || !is_known ? BOTH : OTHER_SOURCE;
    else if (differs && !frame->is_inlined)
        candidate.evidence = change == PW_SOURCE_USES_CHANGED ? OTHER_SOURCE : OTHER_CODE;
    else if (differs && change == PW_SOURCE_USES_CHANGED)
        candidate.evidence = OTHER_SOURCE;
    culprit->touched = candidate.evidence != NO_EVIDENCE;
    culprit->hunk = culprit->touched ? culprit->hunk : NULL;
    return candidate;
}

static struct candidate weigh_call(const struct search *search, uint32_t call)
{
    const struct pw_profile *profile = search->sums[PW_HEAD];
    uint32_t holder = call;
    while (pw_profile_frame_of(profile, holder)->is_inlined && profile->calls[holder].caller)
        holder = profile->calls[holder].caller;
    return weigh(search, pw_profile_frame_of(profile, call),
                 pw_profile_frame_of(profile, holder)->function);
}

/* The changed function whose own time moved most, either way; or else one that had no samples. */
static struct candidate look_elsewhere(const struct search *search)
{
    struct pw_index names = {0};
    const size_t most = search->sums[PW_BASE]->frame_count + search->sums[PW_HEAD]->frame_count;
    double *gains = pw_arena_alloc(search->scratch, most, sizeof *gains);
    uint32_t *calls = pw_arena_alloc(search->scratch, most, sizeof *calls);
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_profile *profile = search->sums[side];
        PW_EACH(cost, profile->costs, profile->cost_count) {
            const uint32_t call = pw_profile_own_call(profile, cost->call);
            if (!call || pw_charge_of(profile, cost) == PW_CHARGE_NONE)
                continue;
            size_t number =
                pw_index_add(search->scratch, &names, pw_profile_frame_of(profile, call)->function);
            gains[number] += pw_charge_gain(profile, cost, side);
            calls[number] = side == PW_HEAD ? call : 0;
        }
    }
    struct candidate best = {0};
    for (size_t tried = 0; tried < MOST_CANDIDATES && best.evidence < BOTH; tried++) {
        size_t next = most;
        for (size_t i = 0; i < names.keys.count; i++)
            next = calls[i] && (next == most || fabs(gains[i]) > fabs(gains[next])) ? i : next;
        if (next == most)
            break;
        const struct candidate candidate = weigh_call(search, calls[next]);
        best = candidate.evidence > best.evidence ? candidate : best;
        calls[next] = 0;
    }
    const struct pw_changed_functions *changed = &search->inspector->changed;
    PW_EACH(each, changed->items, changed->count <= MOST_CANDIDATES ? changed->count : 0) {
        const struct pw_frame frame = {each->function, .file = each->file, .line = each->line};
        const struct candidate candidate =
            best.evidence < BOTH ? weigh(search, &frame, each->function) : best;
        best = candidate.evidence > best.evidence ? candidate : best;
    }
    return best;
}

struct pw_lead pw_lead_find(struct pw_arena *arena, struct pw_profile *const sums[PW_SIDES],
                            const struct pw_culprit *hot, const struct pw_inspector *inspector)
{
    struct search search = {arena, pw_arena_new(), sums, .inspector = inspector};
    struct candidate best = {.lead.culprit.function = pw_arena_copy(arena, hot->function)};
    find_path(&search, hot);
    for (size_t i = 0; i < search.length && best.evidence < BOTH; i++) {
        const struct candidate candidate = weigh_call(&search, search.path[i]);
        if (i == 0 || candidate.evidence > best.evidence ||
            (i == 1 && search.has_greedy_caller && !best.evidence))
            best = candidate;
    }
    best.lead.is_on_path = true;
    const struct candidate other = best.evidence < OTHER_SOURCE ? look_elsewhere(&search) : best;
    best = other.evidence > best.evidence && other.evidence >= OTHER_SOURCE ? other : best;
    best.lead.culprit.waiting = hot->waiting;
    for (size_t i = search.length; i-- > 0;)
        pw_strings_add(
            arena, &best.lead.culprit.path,
            pw_arena_copy(arena, pw_profile_frame_of(sums[PW_HEAD], search.path[i])->function));
    pw_arena_free(search.scratch);
    return best.lead;
}
