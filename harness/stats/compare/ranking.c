#include "stats/compare/ranking.h"

#include <math.h>

#include "stats/compare/estimate.h"
#include "stats/compare/report.h"
#include "stats/compare/sequential.h"
#include "util/index.h"
#include "util/running_stats.h"
#include "util/text.h"

struct node {
    size_t parent;           /* itself, where its comparison gave no ratio */
    struct pw_estimate edge; /* against the parent */
    unsigned look;
    struct pw_running_stats times; /* its mean in each comparison that it was in */
    const char *reason;
    const char *output;
    bool failed;
};

struct tree {
    struct pw_arena *arena;
    const struct pw_contender *contenders;
    struct node *nodes;
    struct pw_ranking *ranking;
    size_t tests;
    const char *region; /* that the contenders are of, or NULL */
};

/* The first with that key so far, which is `number` itself for a new key. */
static size_t first_with(struct pw_arena *arena, struct pw_index *keys, size_t *firsts,
                         const char *key, size_t number)
{
    size_t known = keys->keys.count;
    size_t place = pw_index_add(arena, keys, key);
    if (place == known)
        firsts[place] = number;
    return firsts[place];
}

/*
 * Its time; or else its first rate, which gives the time for one unit of that. A region's time is
 * added up over threads, which would hide all speed-up, so its slowest thread's stands for it.
 */
static const struct pw_series *timing_of(const struct pw_result *result)
{
    const struct pw_series *slowest = pw_result_find(result, "thread_time_max");
    if (result && pw_series_has_value(slowest) && result->region.parent)
        return slowest;
    const struct pw_series *time = pw_result_find(result, "time");
    PW_EACH(series, result && !time ? result->series : NULL, result->series_count)
        if (series->metric.higher_is_better &&
            (!*series->metric.unit || pw_text_ends(series->metric.unit, "/s")))
            return series;
    return time;
}

static bool has_time(const struct pw_result *result)
{
    return result && result->state == PW_MEASURED && pw_series_has_value(timing_of(result));
}

static void observe(struct pw_contender *contender, const struct pw_result *result)
{
    if (contender->is_out)
        return;
    contender->seen = result;
    contender->is_out = !has_time(result);
}

void pw_ranking_choose_opponents(struct pw_arena *arena, struct pw_contender *contenders,
                                 size_t count)
{
    PW_EACH(each, contenders, count) {
        if (!each->match)
            continue;
        observe(&contenders[each->opponent], each->match->side[PW_BASE]);
        observe(each, each->match->side[PW_HEAD]);
    }
    struct pw_index groups = {0};
    struct pw_index families = {0};
    size_t *of_group = pw_arena_alloc(arena, count, sizeof *of_group);
    size_t *of_family = pw_arena_alloc(arena, count, sizeof *of_family);
    for (size_t i = 0; i < count; i++) {
        struct pw_contender *each = &contenders[i];
        size_t opponent =
            each->is_out ? i : first_with(arena, &groups, of_group, each->placing.group, i);
        if (opponent == i && each->placing.scales && !each->is_out)
            opponent = first_with(arena, &families, of_family, each->placing.family, i);
        if (opponent != each->opponent || opponent == i) {
            each->match = NULL;
            each->region_count = 0;
        }
        each->opponent = opponent;
    }
}

/* Notes what one side of a comparison shows of its contender, and gives its times, or NULL. */
static const struct pw_series *take_side(const struct tree *tree, struct node *node,
                                         const struct pw_result *result)
{
    const struct pw_series *series = timing_of(result);
    if (has_time(result)) {
        double value = pw_series_mean(series) * pw_series_scale(series);
        pw_running_stats_add(&node->times, series->metric.higher_is_better ? 1e9 / value : value);
        return series;
    }
    node->reason = tree->region ? "it has no such region" : "it has no such benchmark";
    if (result)
        node->reason = result->state == PW_MEASURED ? "it reports no time" : result->reason;
    node->output = result ? result->output : NULL;
    node->failed |= result && result->state != PW_SKIPPED;
    return NULL;
}

static void add_edge(struct tree *tree, size_t number)
{
    const struct pw_contender *contender = &tree->contenders[number];
    const struct pw_match *match = contender->match;
    struct node *node = &tree->nodes[number];
    node->parent = number;
    if (!match)
        return;
    const struct pw_contender *opponent = &tree->contenders[contender->opponent];
    struct node seen = tree->nodes[contender->opponent];
    const struct pw_series *base = take_side(tree, &seen, match->side[PW_BASE]);
    const struct pw_series *head = take_side(tree, node, match->side[PW_HEAD]);
    if (!base && head)
        node->reason = pw_arena_printf(tree->arena, "%s was not measured beside it: %s",
                                       opponent->placing.name, seen.reason);
    /* A root is known only as a base, and has nothing to explain once it has any time. */
    if (seen.times.count > 0)
        seen.reason = seen.output = NULL;
    if (!opponent->match)
        tree->nodes[contender->opponent] = seen;
    const struct pw_strings warnings = pw_match_warnings(tree->arena, match);
    PW_EACH(warning, warnings.items, warnings.count)
        pw_strings_add_once(tree->arena, &tree->ranking->warnings,
                            pw_arena_printf(tree->arena, "%s (head) beside %s (base): %s.",
                                            contender->placing.name, opponent->placing.name,
                                            *warning));
    if (!base || !head)
        return;
    node->edge = pw_estimate_paired(base, head);
    if (head->metric.higher_is_better) {
        node->edge.effect = -node->edge.effect;
        pw_strings_add_once(tree->arena, &tree->ranking->notes,
                            "Where a benchmark gives only a rate, its time is that of one byte, "
                            "item or other unit of the rate.");
    }
    node->look = match->side[PW_HEAD]->look;
    node->reason = pw_metric_mismatch(tree->arena, &base->metric, &head->metric);
    if (!node->reason && !node->edge.logarithmic)
        node->reason = "a time of 0 has no ratio";
    if (!node->reason && node->edge.count[PW_HEAD] < PW_FEWEST_PAIRS)
        node->reason = "too few samples for a test";
    if (!node->reason)
        node->parent = contender->opponent;
}

struct path {
    struct pw_estimate estimate; /* its effect is NaN where there is no path */
    double miss;                 /* of its decision interval */
};

/* Of `head` over `base`. A parent comes before its children, so the later one is never above. */
static struct path follow(const struct tree *tree, size_t base, size_t head)
{
    const struct pw_ranking *ranking = tree->ranking;
    struct path path = {{.logarithmic = true, .df = HUGE_VAL}, .miss = 1};
    while (base != head) {
        size_t *later = head > base ? &head : &base;
        const struct node *node = &tree->nodes[*later];
        if (node->parent == *later) {
            path.estimate.effect = NAN;
            break;
        }
        path.estimate.effect += later == &head ? node->edge.effect : -node->edge.effect;
        pw_estimate_widen(&path.estimate, sqrt(node->edge.variance), node->edge.df);
        /* An error in either direction is a false order, and so each pair is two tests. */
        path.miss =
            fmin(path.miss, pw_sequential_miss(ranking->rules.alpha, 2 * tree->tests, node->look));
        *later = node->parent;
    }
    return path;
}

static double ratio_of(const struct path *path, double miss, double interval[2])
{
    double ratio = interval[0] = interval[1] = exp(path->estimate.effect);
    if (!isnan(ratio) && path->estimate.variance > 0) {
        pw_estimate_interval(&path->estimate, miss, interval);
        interval[0] += 1;
        interval[1] += 1;
    }
    return ratio;
}

static bool is_told_apart(const struct path *path, double threshold)
{
    double decision[2];
    ratio_of(path, path->miss, decision);
    return (decision[0] > 1 || decision[1] < 1) &&
           fabs(path->estimate.effect) >= log1p(threshold) - PW_ROUNDING;
}

/* From its root's, so that times agree with ratios even where the machine drifted. */
static double time_of(const struct tree *tree, size_t number)
{
    const struct node *node = &tree->nodes[number];
    if (node->parent != number)
        return time_of(tree, node->parent) * exp(node->edge.effect);
    return node->times.count > 0 ? node->times.mean : NAN;
}

static void add_scaling(const struct tree *tree, struct pw_ranked *entry, size_t number)
{
    const struct pw_placing *own = &entry->placing;
    size_t first = 0;
    while (first < number && (tree->contenders[first].is_out ||
                              !pw_text_equal(tree->contenders[first].placing.family, own->family) ||
                              !pw_text_equal(tree->contenders[first].placing.series, own->series)))
        first++;
    struct path path = follow(tree, number, first);
    if (!own->scales || isnan(entry->time_ns))
        path.estimate.effect = NAN;
    entry->speedup = ratio_of(&path, 0.05, entry->speedup_interval);
    double times = own->value / tree->contenders[first].placing.value;
    times = times > 0 && isfinite(times) ? times : NAN;
    entry->efficiency = entry->speedup / times;
    for (size_t end = 0; end < 2; end++)
        entry->efficiency_interval[end] = entry->speedup_interval[end] / times;
}

static struct pw_ranked rank_one(const struct tree *tree, const size_t *members, size_t count,
                                 size_t number, double threshold)
{
    const struct node *node = &tree->nodes[number];
    struct pw_ranked entry = {tree->contenders[number].placing, node->reason, node->output,
                              .time_ns = time_of(tree, number)};
    size_t first = 0;
    while (members[first] < number && tree->contenders[members[first]].is_out)
        first++;
    struct path path = follow(tree, members[first], number);
    if (isnan(entry.time_ns))
        path.estimate.effect = NAN;
    entry.ratio = ratio_of(&path, 0.05, entry.interval);
    for (size_t end = 0; end < 2; end++)
        entry.time_interval[end] = entry.time_ns * entry.interval[end] / entry.ratio;
    add_scaling(tree, &entry, number);
    if (isnan(entry.ratio)) {
        entry.reason = entry.reason ? entry.reason : "the first of its group has no time";
        return entry;
    }
    entry.rank = 1;
    PW_EACH(other, members, count) {
        path = follow(tree, *other, number);
        if (*other == number || isnan(path.estimate.effect))
            continue;
        if (is_told_apart(&path, threshold))
            entry.rank += path.estimate.effect > 0;
        else
            pw_strings_add(tree->arena, &entry.ties, tree->contenders[*other].placing.name);
    }
    return entry;
}

/* The numbers of a group's contenders. */
struct members {
    size_t *items;
    size_t count;
    double threshold;
};

static void grow(struct tree *tree, size_t count)
{
    tree->nodes = pw_arena_alloc(tree->arena, count, sizeof *tree->nodes);
    for (size_t i = 0; i < count; i++)
        add_edge(tree, i);
    for (size_t i = 0; i < count; i++) {
        const struct pw_contender *each = &tree->contenders[i];
        if (tree->nodes[i].times.count == 0 && !tree->nodes[i].reason)
            take_side(tree, &tree->nodes[i], each->seen);
    }
}

static struct pw_ranked_group rank_group(const struct tree *tree, const struct members *members,
                                         const char *name)
{
    struct pw_ranked_group group = {.name = name, .count = members->count};
    group.entries = pw_arena_alloc(tree->arena, group.count, sizeof *group.entries);
    for (size_t i = 0; i < group.count; i++)
        group.entries[i] =
            rank_one(tree, members->items, members->count, members->items[i], members->threshold);
    return group;
}

/* The contender as it would be if that region were all of it. */
static struct pw_contender narrow(const struct pw_contender *whole, const char *region)
{
    static const struct pw_match absent;
    struct pw_contender part = {.placing = whole->placing,
                                .opponent = whole->opponent,
                                .match = whole->match ? &absent : NULL,
                                .is_out = whole->is_out,
                                .seen = whole->is_out ? whole->seen : NULL};
    for (size_t i = 1; whole->match && i <= whole->region_count; i++)
        if (pw_text_equal(pw_result_region(pw_match_either(&whole->match[i])), region))
            part.match = &whole->match[i];
    return part;
}

static void add_region(struct tree tree, size_t count, const struct members *members,
                       const char *region)
{
    struct pw_contender *parts = pw_arena_alloc(tree.arena, count, sizeof *parts);
    for (size_t i = 0; i < count; i++)
        parts[i] = narrow(&tree.contenders[i], region);
    tree.contenders = parts;
    tree.region = region;
    grow(&tree, count);
    for (size_t g = 0; g < tree.ranking->count; g++) {
        struct pw_ranked_group *group = &tree.ranking->groups[g];
        bool entered = false;
        PW_EACH(number, members[g].items, members[g].count)
            entered |= tree.nodes[*number].times.count > 0;
        if (!entered)
            continue;
        struct pw_ranked_group ranked = rank_group(&tree, &members[g], region);
        /* What a failed one wrote is shown once. */
        for (size_t i = 0; i < ranked.count; i++)
            ranked.entries[i].output = NULL;
        *PW_APPEND(tree.arena, group->regions, group->region_count) = ranked;
    }
}

static void add_regions(struct tree tree, size_t count, const struct members *members)
{
    struct pw_index names = {0};
    PW_EACH(each, tree.contenders, count)
        for (size_t i = 1; i <= each->region_count; i++)
            pw_index_add(tree.arena, &names, pw_result_region(pw_match_either(&each->match[i])));
    tree.tests *= names.keys.count;
    PW_EACH(name, names.keys.items, names.keys.count)
        add_region(tree, count, members, *name);
    if (names.keys.count)
        pw_strings_add(tree.arena, &tree.ranking->notes,
                       "A region's time is that of the thread that spent longest in it.");
}

struct pw_ranking pw_ranking_build(struct pw_arena *arena, const struct pw_contender *contenders,
                                   size_t count, const struct pw_settings *settings)
{
    struct pw_ranking ranking = {.rules = pw_settings_resolve(arena, settings, NULL)};
    struct pw_index names = {0};
    struct members *members = pw_arena_alloc(arena, count, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        const struct pw_placing *placing = &contenders[i].placing;
        struct members *group = &members[pw_index_add(arena, &names, placing->group)];
        if (group->count == 0)
            group->threshold = pw_settings_resolve(arena, settings, placing->name).threshold;
        ranking.tests += group->count;
        *PW_APPEND(arena, group->items, group->count) = i;
    }
    struct tree tree = {
        .arena = arena, .contenders = contenders, .ranking = &ranking, .tests = ranking.tests};
    grow(&tree, count);
    PW_EACH(node, tree.nodes, count)
        ranking.failures += node->failed;
    ranking.count = names.keys.count;
    ranking.groups = pw_arena_alloc(arena, ranking.count, sizeof *ranking.groups);
    for (size_t g = 0; g < ranking.count; g++)
        ranking.groups[g] = rank_group(&tree, &members[g], names.keys.items[g]);
    add_regions(tree, count, members);
    return ranking;
}
