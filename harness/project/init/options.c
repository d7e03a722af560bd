#include "project/init/options.h"

#include <regex.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "util/text.h"

#define MOST_REPAIRS 3

/* Tests and examples often need more packages, but some builds keep the benchmarks among them. */
enum extent {
    BENCHMARKS_ONLY,
    WITH_TESTS,
    WITH_EXAMPLES,
    EXTENTS
};

struct switch_option {
    const char *name;
    bool is_feature;
    const char *repair; /* the setting with which to get round a failure; or NULL */
};

struct switches {
    struct switch_option *items;
    size_t count;
};

static struct switches find_switches(const struct pw_inquiry *inquiry,
                                     const struct pw_configurer *system)
{
    struct pw_arena *arena = inquiry->arena;
    struct switches found = {0};
    regex_t pattern;
    if (regcomp(&pattern, system->option_pattern, REG_EXTENDED | REG_ICASE) != 0)
        return found;
    const struct pw_strings *files = &inquiry->clues->files.keys;
    PW_EACH(file, files->items, files->count) {
        const bool has_options =
            pw_inquiry_covers(inquiry, *file) && pw_text_matches_any(system->option_files, *file);
        const char *text =
            has_options ? pw_file_text(arena, pw_inquiry_path(inquiry, *file)) : NULL;
        regmatch_t groups[3];
        for (; text && regexec(&pattern, text, 3, groups, 0) == 0; text += groups[0].rm_eo)
            *PW_APPEND(arena, found.items, found.count) = (struct switch_option){
                pw_arena_slice(arena, text + groups[1].rm_so,
                               (size_t)(groups[1].rm_eo - groups[1].rm_so)),
                .is_feature = groups[2].rm_so >= 0 && text[groups[2].rm_so] == 'f'};
    }
    regfree(&pattern);
    return found;
}

/*
 * Such as ABC_BUILD_BENCHMARKS, but not ABC_BENCH_WITH_BOOST: all else in the name must come first.
 */
static bool is_about(const char *name, const char *const *subjects)
{
    for (; *subjects; subjects++) {
        const char *rest = strcasestr(name, *subjects);
        for (const char *const *ending = PW_WORDS("", "s", "ing", "_enable", "s_enable", "_enabled",
                                                  "s_enabled", "_test", "_tests");
             rest && *ending; ending++)
            if (strcasecmp(rest + strlen(*subjects), *ending) == 0)
                return true;
    }
    return false;
}

static const char *spell(struct pw_arena *arena, const struct pw_configurer *system,
                         const struct switch_option *option, bool wanted)
{
    const char *name = option->name;
    bool is_negative = strcasestr(name, "disable") || strcasestr(name, "skip") ||
                       strcasestr(name, "_no_") || strncasecmp(name, "no_", 3) == 0;
    return system->spell(arena, name, option->is_feature, wanted != is_negative);
}

static const char *line_for(struct pw_arena *arena, const struct pw_configurer *system,
                            struct switches switches, enum extent extent)
{
    struct pw_strings words = {0};
    pw_strings_add(arena, &words, system->line);
    PW_EACH(option, switches.items, switches.count) {
        const char *name = option->name;
        const char *word = option->repair;
        if (is_about(name, PW_WORDS("benchmark", "bench", "perftest", "performance", "perf")))
            word = spell(arena, system, option, true);
        else if (is_about(name, PW_WORDS("test")))
            word = spell(arena, system, option, extent >= WITH_TESTS);
        else if (is_about(name, PW_WORDS("example", "sample", "demo")))
            word = spell(arena, system, option, extent >= WITH_EXAMPLES);
        if (word)
            pw_strings_add_once(arena, &words, word);
    }
    return pw_strings_join(arena, &words, " ");
}

/* Such as "MPI", from what CMake or Meson says of a package that is not installed; or NULL. */
static const char *missing_package(struct pw_arena *arena, const char *failure)
{
    for (const char *const *mark = PW_WORDS("Could NOT find ", "By not providing \"Find",
                                            "provided by \"", "Dependency \"");
         *mark; mark++) {
        const char *name = strstr(failure, *mark);
        name = name ? name + strlen(*mark) : "";
        if (strcspn(name, " .\"") > 1)
            return pw_arena_slice(arena, name, strcspn(name, " .\""));
    }
    return NULL;
}

/* Does without a missing package, or takes an installed one for a bundled one. False if neither. */
static bool repair(struct pw_arena *arena, const struct pw_configurer *system,
                   struct switches switches, const char *failure)
{
    const char *package = missing_package(arena, failure);
    bool changed = false;
    PW_EACH(option, switches.items, switches.count) {
        const char *name = option->name;
        bool finds = strcasestr(name, "system_") || strcasestr(name, "external_") ||
                     strcasestr(name, "find_");
        bool fetches = strcasestr(name, "bundled") || strcasestr(name, "download") ||
                       strcasestr(name, "fetch");
        if (option->repair || (package ? !strcasestr(name, package) : !finds && !fetches))
            continue;
        option->repair = spell(arena, system, option, package ? fetches : finds);
        changed = true;
    }
    return changed;
}

static struct pw_build_plan try_line(const struct pw_inquiry *inquiry,
                                     const struct pw_configurer *system, const char *line)
{
    if (system->clear)
        system->clear(inquiry);
    struct pw_build_plan plan = {.setup = line, .failure = pw_inquiry_build(inquiry, line)};
    if (!plan.failure)
        system->read_targets(inquiry, &plan);
    return plan;
}

/* How many of the folder's sources that claim to be benchmarks no target has. */
static size_t count_missed(const struct pw_inquiry *inquiry, const struct pw_build_plan *plan)
{
    const struct pw_strings *timers = &inquiry->clues->timers.keys;
    size_t missed = 0;
    PW_EACH(source, timers->items, timers->count) {
        bool is_missed =
            pw_inquiry_covers(inquiry, *source) && pw_clues_claims(inquiry->clues, *source);
        PW_EACH(target, plan->targets, is_missed ? plan->target_count : 0)
            is_missed &= !pw_strings_contain(&target->sources, *source);
        missed += is_missed;
    }
    return missed;
}

static bool declares_any(const struct pw_build_plan *plan)
{
    PW_EACH(target, plan->targets, plan->target_count)
        if (target->run_count || target->command || pw_clues_says_benchmark(target->name))
            return true;
    return false;
}

/* Lower is better, and nothing can better 0. */
static size_t shortfall(const struct pw_inquiry *inquiry, const struct pw_build_plan *plan)
{
    if (plan->failure)
        return SIZE_MAX;
    size_t missed = count_missed(inquiry, plan);
    bool has_any = declares_any(plan) || missed < count_missed(inquiry, &(struct pw_build_plan){0});
    return 2 * missed + !has_any + !plan->target_count;
}

struct pw_build_plan pw_options_configure(const struct pw_inquiry *inquiry,
                                          const struct pw_configurer *system)
{
    struct pw_arena *arena = inquiry->arena;
    const struct switches switches = find_switches(inquiry, system);
    struct pw_strings tried = {0};
    struct pw_build_plan best = {0};
    const char *failure = NULL;
    const char *latest = NULL;
    unsigned repairs = 0;
    for (enum extent extent = 0; extent < EXTENTS; extent++) {
        const char *line = line_for(arena, system, switches, extent);
        if (pw_strings_contain(&tried, line))
            continue;
        struct pw_build_plan plan = try_line(inquiry, system, line);
        const char *first_failure = plan.failure;
        while (plan.failure && repairs++ < MOST_REPAIRS &&
               repair(arena, system, switches, plan.failure))
            plan = try_line(inquiry, system, line_for(arena, system, switches, extent));
        latest = plan.setup;
        pw_strings_extend(arena, &tried, PW_WORDS(line, latest));
        if (plan.failure && !failure)
            failure = first_failure;
        if (!best.setup || shortfall(inquiry, &plan) < shortfall(inquiry, &best))
            best = plan;
        if (shortfall(inquiry, &best) == 0 ||
            (extent == WITH_TESTS && !best.failure && best.target_count))
            break;
    }
    if (!best.failure && best.setup != latest)
        best = try_line(inquiry, system, best.setup);
    best.failure = failure ? failure : best.failure;
    return best;
}
