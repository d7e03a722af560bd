#include "app/common/gate_names.h"

#include <string.h>

#include "counters/catalog.h"
#include "counters/plan.h"
#include "measure/regions/breakdown.h"
#include "profiling/trace/tracer.h"
#include "util/text.h"

#define MOST_SLIPPED 2

/* They differ in one short stretch. A name with a digit may be one of several that a loop makes. */
static bool is_slip(const char *name, const char *known)
{
    size_t start = 0;
    size_t ends[] = {strlen(name), strlen(known)};
    while (name[start] && name[start] == known[start])
        start++;
    for (; ends[0] > start && ends[1] > start && name[ends[0] - 1] == known[ends[1] - 1]; ends[1]--)
        ends[0]--;
    return ends[0] - start <= MOST_SLIPPED && ends[1] - start <= MOST_SLIPPED &&
           !strpbrk(name, "0123456789");
}

static bool is_in_files(const struct pw_repo *repo, const char *name, const char *head)
{
    const char *config = ":(exclude)" PW_CONFIG_NAME;
    return pw_git_ask(repo, PW_WORDS("grep", "-qwF", "--untracked", "-e", name, "--", config)) ||
           pw_git_ask(repo, PW_WORDS("grep", "-qwF", "--recurse-submodules", "-e", name,
                                     head && *head != '-' ? head : "HEAD", "--", config));
}

/* With the counters and formulas that the rules bring in. */
static enum pw_status add_planned(const struct pw_repo *repo, struct pw_strings *known,
                                  const struct pw_rules *rules, const char *gate,
                                  struct pw_error *err)
{
    struct pw_counter_plan plan = {0};
    struct pw_counter_wishes wishes = {.groups = rules->groups, .project = repo->root};
    pw_strings_add(repo->arena, &wishes.metrics, "time");
    pw_strings_add(repo->arena, &wishes.gated, gate);
    pw_strings_extend(repo->arena, known, rules->metrics.items);
    enum pw_status status = pw_counter_plan_make(repo->arena, &plan, &wishes, err);
    PW_EACH(counter, plan.counters, plan.count)
        pw_strings_add(repo->arena, known, counter->metric.name);
    PW_EACH(derived, plan.derived, plan.derived_count)
        pw_strings_add(repo->arena, known, derived->metric.name);
    return status;
}

enum pw_status pw_gate_names_check(const struct pw_repo *repo, const struct pw_config *config,
                                   const char *head, struct pw_error *err)
{
    bool has_programs = false;
    PW_EACH(entry, config->entries, config->entry_count) {
        /* Other tools' reports may have any name in them. */
        if (entry->results || entry->pattern || entry->service.load)
            return PW_OK;
        has_programs |= entry->exe != NULL;
    }
    const struct pw_rules rules = pw_settings_resolve(repo->arena, &config->settings, NULL);
    struct pw_strings known = pw_catalog_names(repo->arena);
    pw_breakdown_name_metrics(repo->arena, &known);
    PW_EACH(gate, rules.gates, config->entry_count ? rules.gate_count : 0) {
        const char *name = gate->metric;
        struct pw_error ignored; /* the measuring finds it again, in the head's own files */
        if (pw_strings_contain(&known, name) || pw_tracer_gives(name) ||
            add_planned(repo, &known, &rules, name, &ignored) != PW_OK ||
            pw_strings_contain(&known, name))
            continue;
        const char *nearest = pw_text_nearest(name, known.items);
        if (!has_programs || (is_slip(name, nearest) && !is_in_files(repo, name, head)))
            return pw_fail(err, PW_EMISSING,
                           "the gated metric \"%s\" is unavailable: no benchmark has it. The "
                           "nearest is \"%s\"",
                           name, nearest);
    }
    return PW_OK;
}
