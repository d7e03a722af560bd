#include "project/config/gate_diff.h"

#include <string.h>

#include "util/index.h"
#include "util/text.h"
#include "util/units.h"

#define SAY(...) pw_strings_add(arena, &found, pw_arena_printf(arena, __VA_ARGS__))

static double budget_ns(const struct pw_rules *rules)
{
    return rules->budget_ns > 0 ? rules->budget_ns : PW_DEFAULT_BUDGET_NS;
}

/* Whatever makes a regression less likely to fail a build. */
static struct pw_strings differences(struct pw_arena *arena, const struct pw_config *old,
                                     const struct pw_config *new, const char *benchmark)
{
    struct pw_rules base = pw_settings_resolve(arena, &old->settings, benchmark);
    struct pw_rules head = pw_settings_resolve(arena, &new->settings, benchmark);
    struct pw_strings found = {0};
    for (size_t i = 0; i < base.gate_count; i++) {
        const char *metric = base.gates[i].metric;
        double before = pw_rules_threshold(&base, metric);
        double after = pw_rules_threshold(&head, metric);
        if (!pw_rules_gate(&head, metric))
            SAY("stops gating %s", metric);
        else if (after > before)
            SAY("raises the threshold of %s from %g%% to %g%%", metric, 100 * before, 100 * after);
    }
    if (base.gates_as_region && !head.gates_as_region)
        SAY("stops gating the region");
    PW_EACH(glob, base.gated_regions.items, base.gated_regions.count)
        if (!pw_strings_contain(&head.gated_regions, *glob))
            SAY("stops gating the regions %s", *glob);
    if (budget_ns(&head) < budget_ns(&base))
        SAY("cuts the budget from %s to %s", pw_units_format(budget_ns(&base), "ns").text,
            pw_units_format(budget_ns(&head), "ns").text);
    if (head.suite_budget_ns > 0 &&
        (base.suite_budget_ns == 0 || head.suite_budget_ns < base.suite_budget_ns))
        SAY("limits the suite's budget to %s", pw_units_format(head.suite_budget_ns, "ns").text);
    if (head.alpha < base.alpha)
        SAY("lowers alpha from %g%% to %g%%", 100 * base.alpha, 100 * head.alpha);
    if (head.drift > base.drift)
        SAY("raises the drift from %g%% to %g%%", 100 * base.drift, 100 * head.drift);
    if (base.strict && !head.strict)
        SAY("turns strict off");
    return found;
}

static const struct pw_entry *namesake(struct pw_arena *arena, const struct pw_config *base,
                                       const struct pw_config *head, const struct pw_entry *entry)
{
    /* Entries with one label, such as one command for two files of results, go in order. */
    size_t earlier = 0;
    for (const struct pw_entry *other = head->entries; other < entry; other++)
        earlier += pw_text_equal(pw_entry_label(other), pw_entry_label(entry));
    PW_EACH(old, base->entries, base->entry_count) {
        const char *label = pw_entry_label(old);
        if ((pw_text_equal(label, pw_entry_label(entry)) ||
             pw_text_equal(pw_renames_apply(arena, &head->renames, label),
                           pw_entry_label(entry))) &&
            earlier-- == 0)
            return old;
    }
    return NULL;
}

static bool is_same_kind(const struct pw_entry *one, const struct pw_entry *other)
{
    return !one->exe == !other->exe && !one->results == !other->results &&
           !one->service.load == !other->service.load;
}

const struct pw_entry *pw_gate_diff_older_entry(struct pw_arena *arena,
                                                const struct pw_config *base,
                                                const struct pw_config *head, size_t which)
{
    const struct pw_entry *entry = &head->entries[which];
    const struct pw_entry *old = namesake(arena, base, head, entry);
    if (old || entry->name)
        return old && is_same_kind(old, entry) ? old : NULL;
    /* The rest name their own benchmarks, so a wrong guess compares nothing that it should not. */
    size_t earlier = 0;
    for (const struct pw_entry *other = head->entries; other < entry; other++)
        earlier +=
            !other->name && is_same_kind(other, entry) && !namesake(arena, base, head, other);
    PW_EACH(gone, base->entries, base->entry_count)
        if (!gone->name && is_same_kind(gone, entry) && !namesake(arena, head, base, gone) &&
            earlier-- == 0)
            return gone;
    return NULL;
}

struct pw_strings pw_gate_diff_of_entry(struct pw_arena *arena, const struct pw_entry *base,
                                        const struct pw_entry *head)
{
    const char *const keys[][3] = {
        {"args", pw_strings_join(arena, &base->args, " "),
         pw_strings_join(arena, &head->args, " ")},
        {"env", pw_strings_join(arena, &base->env, " "), pw_strings_join(arena, &head->env, " ")},
        {head->service.load ? "start" : "command", base->command, head->command},
        {"pattern", base->pattern, head->pattern},
        {"results", base->results, head->results},
        {"shell", base->shell, head->shell},
        {"setup", base->setup, head->setup},
        {"prepare", base->prepare, head->prepare},
        {"cleanup", base->cleanup, head->cleanup},
        {"input", base->input, head->input},
        {"output", base->output, head->output},
        {"expect_status", pw_arena_printf(arena, "%d", base->expect_status),
         pw_arena_printf(arena, "%d", head->expect_status)},
        {"ready", base->service.ready, head->service.ready},
        {"reset", base->service.reset, head->service.reset},
        {"load", base->service.load, head->service.load},
        {"stop", base->service.stop, head->service.stop},
    };
    struct pw_strings found = {0};
    for (size_t i = 0; i < PW_COUNT(keys); i++) {
        const char *before = keys[i][1] ? keys[i][1] : "";
        const char *after = keys[i][2] ? keys[i][2] : "";
        if (strcmp(before, after) != 0)
            SAY("\"%s\" from \"%s\" to \"%s\"", keys[i][0], before, after);
    }
    return found;
}

static struct pw_strings whole_differences(struct pw_arena *arena, const struct pw_config *base,
                                           const struct pw_config *head)
{
    struct pw_strings found = differences(arena, base, head, NULL);
    if (base->baseline && !head->baseline)
        SAY("drops the baseline %s", base->baseline);
    else if (base->baseline && strcmp(base->baseline, head->baseline) != 0)
        SAY("moves the baseline from %s to %s", base->baseline, head->baseline);
    return found;
}

void pw_gate_diff_of_entries(struct pw_arena *arena, struct pw_strings *warnings,
                             const struct pw_config *base, const struct pw_config *head,
                             const struct pw_entry *run_by_base)
{
    struct pw_strings kept = {0};
    for (size_t i = 0; i < head->entry_count; i++) {
        pw_strings_add(arena, &kept, pw_entry_label(&head->entries[i]));
        if (run_by_base)
            pw_strings_add(arena, &kept, pw_entry_label(&run_by_base[i]));
    }
    struct pw_strings gone = {0};
    PW_EACH(entry, base->entries, base->entry_count) {
        const char *name = pw_entry_label(entry);
        if (!pw_strings_contain(&kept, name) &&
            !pw_strings_contain(&kept, pw_renames_apply(arena, &head->renames, name)))
            pw_strings_add(arena, &gone, name);
    }
    if (gone.count)
        pw_strings_add(arena, warnings,
                       pw_arena_printf(arena, PW_REMOVAL_WARNING, pw_strings_some(arena, &gone)));
}

void pw_gate_diff_of_config(struct pw_arena *arena, struct pw_strings *warnings,
                            const struct pw_config *base, const struct pw_config *head,
                            const struct pw_strings *names)
{
    struct pw_strings general = whole_differences(arena, base, head);
    for (size_t i = 0; i < general.count; i++)
        pw_strings_add(
            arena, warnings,
            pw_arena_printf(arena, "This change loosens the gate: it %s.", general.items[i]));

    struct pw_topics particular = {0};
    for (size_t i = 0; i < names->count; i++) {
        struct pw_strings found = differences(arena, base, head, names->items[i]);
        for (size_t j = 0; j < found.count; j++)
            if (!pw_strings_contain(&general, found.items[j]))
                pw_topics_mention(arena, &particular, found.items[j], names->items[i]);
    }
    for (size_t i = 0; i < particular.reasons.keys.count; i++)
        pw_strings_add(arena, warnings,
                       pw_arena_printf(arena, "This change loosens the gate: it %s for %s.",
                                       particular.reasons.keys.items[i],
                                       pw_strings_some(arena, &particular.names[i])));
}

static struct pw_index kernels_in(const struct pw_source *source, const struct pw_config *config)
{
    struct pw_arena *arena = source->repo.arena;
    struct pw_strings words = {0};
    pw_strings_extend(arena, &words,
                      PW_WORDS("grep", "-IhoE", "--no-color",
                               "^[[:space:]]*PW_BENCH[[:space:]]*\\([[:space:]]*[[:alnum:]_]+",
                               source->tree, "--"));
    for (size_t i = 0; i < config->carry.count; i++)
        pw_strings_add(arena, &words,
                       pw_arena_printf(arena, ":(literal)%s", config->carry.items[i]));
    struct pw_strings lines = pw_strings_lines(arena, pw_git_ask(&source->repo, words.items));
    struct pw_index names = {0};
    for (size_t i = 0; i < lines.count; i++)
        pw_index_add(arena, &names, pw_text_trim(arena, strchr(lines.items[i], '(') + 1));
    return names;
}

void pw_gate_diff_of_sources(struct pw_strings *warnings, const struct pw_source *base,
                             const struct pw_source *head, const struct pw_config *config)
{
    if (config->carry.count == 0)
        return;
    struct pw_arena *arena = head->repo.arena;
    struct pw_index before = kernels_in(base, config);
    struct pw_index after = kernels_in(head, config);
    struct pw_strings gone = {0};
    for (size_t i = 0; i < before.keys.count; i++) {
        const char *name = before.keys.items[i];
        if (pw_index_find(&after, name) == PW_INDEX_NONE &&
            pw_index_find(&after, pw_renames_apply(arena, &config->renames, name)) == PW_INDEX_NONE)
            pw_strings_add(arena, &gone, name);
    }
    if (gone.count)
        pw_strings_add(arena, warnings,
                       pw_arena_printf(arena, PW_REMOVAL_WARNING, pw_strings_some(arena, &gone)));
}
