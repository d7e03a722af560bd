#include "stats/compare/region_tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/index.h"
#include "util/order.h"
#include "util/text.h"

static const char *parent_of(const struct pw_judgement *judgement)
{
    return pw_match_either(judgement->match)->region.parent;
}

struct weighted {
    double weight;
    size_t number;
};

static int heaviest_first(const void *one, const void *other)
{
    const struct weighted *a = one;
    const struct weighted *b = other;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

struct node {
    struct weighted *children;
    size_t count;
    bool placed;
};

static void add_subtree(struct pw_arena *arena, struct pw_judgement *benchmark,
                        const struct pw_judgement *all, struct node *nodes, size_t parent,
                        unsigned depth)
{
    struct node *node = &nodes[parent];
    pw_order_items(node->children, node->count, sizeof *node->children, heaviest_first);
    PW_EACH(child, node->children, node->count) {
        struct pw_judgement *region = PW_APPEND(arena, benchmark->regions, benchmark->region_count);
        *region = all[child->number];
        region->depth = depth;
        nodes[child->number].placed = true;
        add_subtree(arena, benchmark, all, nodes, child->number, depth + 1);
    }
}

/* In the program that users run they cost nothing. Some of their cost comes too late to measure. */
static void excuse_markers(struct pw_arena *arena, struct pw_judgement *benchmark)
{
    bool enters_more = false;
    PW_EACH(region, benchmark->regions, benchmark->region_count) {
        const struct pw_finding *calls = pw_judgement_find(region, "calls");
        enters_more |=
            calls && (calls->verdict == PW_VERDICT_ADDED || calls->verdict == PW_VERDICT_REGRESSED);
    }
    double added_ns = 0;
    PW_EACH(region, benchmark->regions, benchmark->region_count)
        for (enum pw_side side = 0; side < PW_SIDES; side++)
            if (region->match->side[side])
                added_ns +=
                    (side == PW_HEAD ? 1.5 : -1.5) * region->match->side[side]->region.overhead_ns;
    if (benchmark->verdict != PW_VERDICT_REGRESSED || !enters_more || isnan(added_ns))
        return;
    PW_EACH(finding, benchmark->findings, benchmark->count) {
        double left_ns = finding->value[PW_HEAD] - finding->value[PW_BASE] - added_ns;
        if (finding->verdict != PW_VERDICT_REGRESSED ||
            !pw_text_equal(finding->metric.unit, "ns") ||
            added_ns < finding->threshold * finding->value[PW_BASE] / 2 ||
            left_ns >= finding->threshold * finding->value[PW_BASE])
            continue;
        finding->verdict = PW_VERDICT_INCONCLUSIVE;
        finding->reason = "the head enters more regions, and measuring those could explain it. "
                          "--regions chooses fewer";
    }
    pw_judge_gates(arena, benchmark);
}

size_t pw_region_tree_build(struct pw_arena *arena, struct pw_judgement *all, size_t count)
{
    struct pw_index names = {0};
    size_t *places = pw_arena_alloc(arena, count, sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[pw_index_add(arena, &names, all[i].name)] = i;
    struct node *nodes = pw_arena_alloc(arena, count, sizeof *nodes);
    for (size_t i = 0; i < count; i++) {
        size_t parent =
            parent_of(&all[i]) ? pw_index_find(&names, parent_of(&all[i])) : PW_INDEX_NONE;
        if (parent != PW_INDEX_NONE)
            *PW_APPEND(arena, nodes[places[parent]].children, nodes[places[parent]].count) =
                (struct weighted){fmax(pw_judgement_value(&all[i], "time"), 0), i};
    }
    for (size_t i = 0; i < count; i++)
        if (!parent_of(&all[i])) {
            add_subtree(arena, &all[i], all, nodes, i, 1);
            excuse_markers(arena, &all[i]);
        }

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        all[i].depth = nodes[i].placed;
        if (all[i].gates)
            all[kept++] = all[i];
    }
    return kept;
}

/* Whether the head has a region of such a name among those that gate; or, given a metric, a
 * region or benchmark of such a full name with that metric. */
static bool is_gated(const struct pw_judgement *gating, size_t count, const char *glob,
                     const char *metric)
{
    PW_EACH(each, gating, count) {
        const struct pw_result *head = each->match->side[PW_HEAD];
        const char *name = head && !metric ? pw_result_region(head) : each->name;
        if (head && name && pw_text_matches(glob, name) &&
            (!metric || pw_result_find(head, metric)))
            return true;
    }
    return false;
}

const char *pw_region_tree_missing_gate(struct pw_arena *arena,
                                        const struct pw_comparison *comparison,
                                        const struct pw_judgement *gating, size_t count,
                                        const struct pw_settings *settings)
{
    if (pw_text_equal(comparison->mode, "files") ||
        (comparison->selection && strstr(comparison->selection, "--filter ")))
        return NULL;
    struct pw_index wanted = {0};
    PW_EACH(benchmark, gating, count) {
        struct pw_rules rules = pw_settings_resolve(
            arena, settings, pw_result_benchmark(pw_match_either(benchmark->match)));
        PW_EACH(glob, rules.gated_regions.items, rules.gated_regions.count)
            pw_index_add(arena, &wanted, *glob);
    }
    PW_EACH(glob, wanted.keys.items, wanted.keys.count)
        if (!is_gated(gating, count, *glob, NULL))
            return pw_arena_printf(arena,
                                   "the gated region \"%s\" was not measured. Check its name, and "
                                   "that --regions does not leave it out",
                                   *glob);
    PW_EACH(setting, settings->items, settings->count) {
        struct pw_rules rules = {0};
        if (pw_setting_gates_regions(setting))
            pw_settings_type("gate")->parse(arena, &rules, setting->value);
        PW_EACH(gate, rules.gates, rules.gate_count)
            if (!is_gated(gating, count, setting->glob, gate->metric))
                return pw_arena_printf(arena,
                                       "nothing that the override \"%s\" names has its gated "
                                       "metric \"%s\". Check both names",
                                       setting->glob, gate->metric);
    }
    return NULL;
}

const bool *pw_region_tree_choose(struct pw_arena *arena, const struct pw_judgement *benchmark,
                                  size_t most, size_t *left_out)
{
    size_t count = benchmark->region_count;
    struct weighted *order = pw_arena_alloc(arena, count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const struct pw_judgement *region = &benchmark->regions[i];
        double time_ns = fmax(pw_judgement_value(region, "time"), 0);
        order[i] = (struct weighted){
            pw_finding_changed(region->primary) ? 1 + time_ns : -1 / (1 + time_ns), i};
    }
    qsort(order, count, sizeof *order, heaviest_first);
    bool *chosen = pw_arena_alloc(arena, count, sizeof *chosen);
    for (size_t i = 0; i < count && i < most; i++)
        chosen[order[i].number] = true;
    for (size_t i = 0; i < count; i++)
        chosen[i] |=
            benchmark->regions[i].gates && benchmark->regions[i].verdict < PW_VERDICT_UNCHANGED;
    *left_out = 0;
    unsigned wanted = 0; /* a region shallower than this is around one that was chosen */
    for (size_t i = count; i-- > 0;) {
        chosen[i] |= benchmark->regions[i].depth < wanted;
        wanted = chosen[i] ? benchmark->regions[i].depth : wanted;
        *left_out += !chosen[i];
    }
    return chosen;
}
