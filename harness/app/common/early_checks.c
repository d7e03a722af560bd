#include "app/common/early_checks.h"

#include <string.h>

#include "app/common/store.h"
#include "counters/catalog.h"
#include "counters/plan.h"
#include "measure/discover.h"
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

static bool is_in_files(const struct pw_repo *repo, const char *options, const char *name,
                        const char *head)
{
    const char *config = ":(exclude)" PW_CONFIG_NAME;
    return pw_git_ask(repo, PW_WORDS("grep", options, "--untracked", "-e", name, "--", config)) ||
           pw_git_ask(repo, PW_WORDS("grep", options, "--recurse-submodules", "-e", name,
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

enum pw_status pw_early_check_gates(const struct pw_repo *repo, const struct pw_config *config,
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
        if (!has_programs || (is_slip(name, nearest) && !is_in_files(repo, "-qwF", name, head)))
            return pw_fail(err, PW_EMISSING,
                           "the gated metric \"%s\" is unavailable: no benchmark has it. The "
                           "nearest is \"%s\"",
                           name, nearest);
    }
    return PW_OK;
}

static bool has_unknown_word(const struct pw_repo *repo, const char *glob, const char *names,
                             const char *head)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    /* What follows a bracket is no plain text. */
    for (const char *at = glob; *at && *at != '[';) {
        const size_t length = strspn(at, letters);
        const char *word = pw_arena_slice(repo->arena, at, length);
        if (length && !strstr(names, word) && !is_in_files(repo, "-qF", word, head))
            return true;
        at += length ? length : 1;
    }
    return false;
}

enum pw_status pw_early_check_filters(const struct pw_app *app, const struct pw_repo *repo,
                                      const struct pw_config *config, const char *head,
                                      struct pw_error *err)
{
    struct pw_strings names = {0};
    struct pw_db *db = NULL;
    struct pw_error ignored;
    if (app->filters.count && pw_store_open(app->arena, &db, app->db_path, &ignored) == PW_OK)
        names = pw_db_benchmark_names(db);
    pw_db_close(db);
    bool may_match = names.count == 0;
    PW_EACH(name, names.items, names.count)
        may_match |= pw_benchmark_is_selected(&app->filters, *name);
    const char *words = pw_strings_join(app->arena, &names, "\n");
    PW_EACH(entry, config->entries, config->entry_count)
        words = pw_arena_printf(app->arena, "%s\n%s", words, pw_entry_label(entry));
    PW_EACH(name, config->renames.to.items, config->renames.to.count)
        words = pw_arena_printf(app->arena, "%s\n%s", words, *name);
    PW_EACH(glob, app->filters.items, app->filters.count)
        may_match = may_match || !has_unknown_word(repo, *glob, words, head);
    return may_match ? PW_OK : pw_discover_refuse_filters(app->arena, &app->filters, &names, err);
}
