#include "project/init/starter.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <string.h>

#include "os/files.h"
#include "util/text.h"
#include "util/units.h"

#define MOST_LISTED 20
/* A comparison's pilot, reference pair and fewest samples, in listings of the same program. */
#define LISTINGS_IN_A_COMPARISON 5

struct outline {
    struct pw_arena *arena;
    const struct pw_survey *survey;
    struct pw_starter *starter;
    struct pw_strings steps;
    struct pw_strings entries; /* as JSON */
    struct pw_strings names;
    struct pw_strings carried;
    const char *hint; /* comment lines above the build */
};

#define TELL(outline, ...)                                                                         \
    pw_strings_add((outline)->arena, &(outline)->starter->account,                                 \
                   pw_arena_printf((outline)->arena, __VA_ARGS__))

static const char *as_json(struct pw_arena *arena, const char *text)
{
    cJSON *string = cJSON_CreateString(text);
    char *printed = cJSON_PrintUnformatted(string);
    if (!printed)
        pw_out_of_memory();
    const char *copy = pw_arena_copy(arena, printed);
    cJSON_free(printed);
    cJSON_Delete(string);
    return copy;
}

static const char *list_as_json(struct pw_arena *arena, const struct pw_strings *items)
{
    struct pw_strings quoted = {0};
    PW_EACH(item, items->items, items->count)
        pw_strings_add(arena, &quoted, as_json(arena, *item));
    return pw_strings_join(arena, &quoted, ", ");
}

static void add_entry(struct outline *outline, const struct pw_entry *entry)
{
    struct pw_arena *arena = outline->arena;
    struct pw_buffer text = pw_buffer_new(arena);
    if (entry->name)
        pw_buffer_printf(&text, "\"name\": %s, ", as_json(arena, entry->name));
    pw_buffer_printf(&text, "\"%s\": %s", entry->exe ? "exe" : "command",
                     as_json(arena, entry->exe ? entry->exe : entry->command));
    if (entry->args.count)
        pw_buffer_printf(&text, ", \"args\": [%s]", list_as_json(arena, &entry->args));
    pw_strings_add(arena, &outline->entries, pw_arena_printf(arena, "{ %s }", text.data));
}

static const char *name_for(struct outline *outline, const struct pw_surveyed_program *candidate)
{
    const struct pw_build_target *target = candidate->target;
    const char *stem = target->command ? target->command
                       : target->run_count > 1 && candidate->label
                           ? candidate->label
                           : pw_path_name(target->alias ? target->alias : target->program);
    const char *name = stem;
    for (unsigned number = 2; pw_strings_contain(&outline->names, name); number++)
        name = pw_arena_printf(outline->arena, "%s-%u", stem, number);
    pw_strings_add(outline->arena, &outline->names, name);
    return name;
}

static bool is_chosen(const struct pw_surveyed_program *candidate,
                      const struct pw_surveyed_program *only)
{
    return only ? candidate == only : candidate->is_kept;
}

/* The steps that make `only`, or else all that are kept. Targets share a step where they can. */
static void add_steps(struct outline *outline, const struct pw_surveyed_program *only)
{
    struct pw_arena *arena = outline->arena;
    const struct pw_survey *survey = outline->survey;
    PW_EACH(build, survey->builds, survey->build_count) {
        struct pw_topics goals = {0};
        bool needs_whole = false;
        PW_EACH(candidate, survey->candidates, survey->candidate_count) {
            const struct pw_build_target *target = candidate->target;
            if (!is_chosen(candidate, only) || &survey->builds[candidate->build] != build)
                continue;
            needs_whole |= build->needs_whole || !*target->name;
            if (*target->name)
                pw_topics_mention(arena, &goals, target->builder,
                                  pw_text_shell_word(arena, target->name));
        }
        if (build->plan.setup && (needs_whole || goals.count))
            pw_strings_add(arena, &outline->steps, build->plan.setup);
        if (needs_whole)
            pw_strings_add(arena, &outline->steps, build->plan.whole);
        for (size_t i = 0; i < goals.count; i++) {
            struct pw_strings words = {0};
            pw_strings_add(arena, &words, goals.reasons.keys.items[i]);
            PW_EACH(name, goals.names[i].items, goals.names[i].count)
                pw_strings_add_once(arena, &words, *name);
            pw_strings_add(arena, &outline->steps, pw_strings_join(arena, &words, " "));
        }
    }
}

/* Only what is a benchmark and nothing else: a program that times itself is the code under test. */
static void carry_for(struct outline *outline, const struct pw_surveyed_program *candidate)
{
    const struct pw_strings *sources = &candidate->target->sources;
    PW_EACH(source, sources->items, sources->count)
        if (pw_clues_claims(&outline->survey->clues, *source))
            pw_strings_add_once(outline->arena, &outline->carried, *source);
    if (candidate->trial.input)
        pw_strings_add_once(outline->arena, &outline->carried, candidate->trial.input);
}

static void add_kept(struct outline *outline, bool is_alone)
{
    const struct pw_survey *survey = outline->survey;
    add_steps(outline, NULL);
    PW_EACH(candidate, survey->candidates, survey->candidate_count) {
        if (!candidate->is_kept)
            continue;
        const struct pw_trial_result *trial = &candidate->trial;
        struct pw_entry entry = trial->entry;
        entry.name = is_alone && entry.exe ? NULL : name_for(outline, candidate);
        add_entry(outline, &entry);
        carry_for(outline, candidate);
        const char *words = pw_trial_words(outline->arena, &entry);
        if (trial->outcome == PW_TRIAL_UNTIMED)
            TELL(outline, "  %s: timed whole, since it prints no timings", words);
        else
            TELL(outline, "  %s: %zu benchmark%s%s", words, trial->benchmarks,
                 trial->benchmarks == 1 ? "" : "s",
                 trial->args_are_guessed
                     ? ". The arguments follow from its help, so check that they are typical"
                     : "");
    }
}

static void add_native(struct outline *outline, const struct pw_native_build *native, bool is_alone)
{
    struct pw_arena *arena = outline->arena;
    pw_strings_extend(arena, &outline->steps, native->steps.items);
    PW_EACH(program, native->programs.items, native->programs.count)
        add_entry(outline, &(struct pw_entry){.exe = *program,
                                              .name = is_alone ? NULL : pw_path_name(*program)});
    PW_EACH(path, native->carried.items, native->carried.count)
        pw_strings_add_once(arena, &outline->carried, *path);
    outline->starter->files = native->files;
    if (native->sources.count)
        TELL(outline, "  %s", pw_strings_some(arena, &native->sources));
    if (native->is_direct)
        outline->hint =
            "  // To link this project's library, build that first, and give the compiler\n"
            "  // its headers and file, such as -I. build/libNAME.a. Or make the benchmark a\n"
            "  // target of your build that links perfward, and run `perfward init --force`.\n";
}

/* Of those that claim to be benchmarks, the one that is nearest to working; or NULL. */
static const struct pw_surveyed_program *nearest_miss(const struct pw_survey *survey)
{
    const struct pw_surveyed_program *best = NULL;
    PW_EACH(candidate, survey->candidates, survey->candidate_count) {
        enum pw_trial_outcome outcome = candidate->trial.outcome;
        bool wants_args = outcome == PW_TRIAL_LACKS_ARGS || outcome == PW_TRIAL_TOO_LONG;
        if (candidate->claims && wants_args && candidate->trial.entry.exe)
            return candidate;
        best = !best && candidate->claims ? candidate : best;
    }
    return best;
}

/* An example would pass every check, while the project's real benchmarks went unmeasured. */
static void add_blanks(struct outline *outline, const struct pw_surveyed_program *miss)
{
    struct pw_arena *arena = outline->arena;
    const struct pw_survey *survey = outline->survey;
    struct pw_entry entry = {.exe = PW_CONFIG_BLANK};
    if (miss && miss->target->program) {
        add_steps(outline, miss);
        carry_for(outline, miss);
    } else if (survey->build_count && survey->builds->plan.whole) {
        const struct pw_build_plan *plan = &survey->builds->plan;
        if (plan->setup)
            pw_strings_add(arena, &outline->steps, plan->setup);
        pw_strings_add(arena, &outline->steps, plan->whole);
    } else {
        pw_strings_add(arena, &outline->steps, PW_CONFIG_BLANK);
    }
    if (miss && miss->trial.entry.exe &&
        (miss->trial.outcome == PW_TRIAL_LACKS_ARGS || miss->trial.outcome == PW_TRIAL_TOO_LONG)) {
        entry.exe = miss->trial.entry.exe;
        pw_strings_add(arena, &entry.args, PW_CONFIG_BLANK);
    }
    add_entry(outline, &entry);
    outline->starter->is_incomplete = true;
}

static void tell_passed_over(struct outline *outline, const struct pw_strings *unbuilt)
{
    struct pw_arena *arena = outline->arena;
    const struct pw_survey *survey = outline->survey;
    struct pw_topics topics = {0};
    for (int claims = 1; claims >= 0; claims--)
        PW_EACH(candidate, survey->candidates, survey->candidate_count)
            if (!candidate->is_kept && candidate->claims == claims)
                pw_topics_mention(arena, &topics, candidate->trial.reason,
                                  pw_trial_words(arena, &candidate->trial.entry));
    PW_EACH(source, unbuilt->items, unbuilt->count)
        pw_topics_mention(arena, &topics, "no build target was found for it", *source);
    if (topics.count || survey->failures.count)
        TELL(outline, "Passed over:");
    for (size_t i = 0; i < topics.count && i < MOST_LISTED; i++)
        TELL(outline, "  %s: %s", pw_strings_some(arena, &topics.names[i]),
             topics.reasons.keys.items[i]);
    if (topics.count > MOST_LISTED)
        TELL(outline, "  and others, for %zu more reasons", topics.count - MOST_LISTED);
    PW_EACH(failure, survey->failures.items, survey->failures.count)
        TELL(outline, "  %s", *failure);
}

static void tell_time(struct outline *outline)
{
    const struct pw_survey *survey = outline->survey;
    double measuring_ns = 0;
    double build_ns = 0;
    PW_EACH(build, survey->builds, survey->build_count) {
        bool is_used = false;
        PW_EACH(candidate, survey->candidates, survey->candidate_count) {
            if (!candidate->is_kept || &survey->builds[candidate->build] != build)
                continue;
            is_used = true;
            measuring_ns += fmax((double)candidate->trial.benchmarks * PW_DEFAULT_BUDGET_NS,
                                 LISTINGS_IN_A_COMPARISON * candidate->trial.elapsed_ns);
        }
        build_ns += is_used ? build->build_ns : 0;
    }
    TELL(outline, "Expect a comparison to take about %s to measure, and %s to build each side.",
         pw_units_format_wait(measuring_ns).text, pw_units_format_wait(build_ns).text);
}

static const char *config_text(const struct outline *outline)
{
    struct pw_arena *arena = outline->arena;
    return pw_arena_printf(arena,
                           "{\n  // Runs at the root of each side's own checkout.\n%s"
                           "  \"build\": %s,\n\n"
                           "  // A whole command works too: { \"name\": \"compress\", \"command\": "
                           "\"build/tool -9 data.txt\" }\n"
                           "  \"benchmarks\": [\n    %s\n  ],\n\n"
                           "  // Copied onto older commits, so that both sides run today's "
                           "benchmarks.\n"
                           "  \"carry\": [%s],\n\n"
                           "  \"threshold\": \"2%%\"\n}\n",
                           outline->hint,
                           as_json(arena, pw_strings_join(arena, &outline->steps, " && ")),
                           pw_strings_join(arena, &outline->entries, ",\n    "),
                           list_as_json(arena, &outline->carried));
}

/* If a build that uses perfward did not configure, its benchmarks may well have a target. */
static bool hides_native_targets(const struct pw_repo *repo, const struct pw_survey *survey)
{
    return survey->failures.count &&
           pw_git_ask(repo, PW_WORDS("grep", "--untracked", "-q", "perfward", "--",
                                     "*CMakeLists.txt", "*meson.build"));
}

struct pw_starter pw_starter_make(const struct pw_repo *repo, const struct pw_survey *survey)
{
    struct pw_arena *arena = repo->arena;
    struct pw_starter starter = {0};
    struct outline outline = {arena, survey, &starter, .hint = ""};
    struct pw_native_build native = {0};
    if (!hides_native_targets(repo, survey))
        native = pw_native_plan(repo, &survey->unbuilt);
    struct pw_strings unbuilt = {0};
    PW_EACH(source, survey->unbuilt.items, survey->unbuilt.count)
        if (!pw_strings_contain(&native.sources, *source) && !pw_native_is_example(*source))
            pw_strings_add(arena, &unbuilt, *source);
    const size_t count = survey->kept + native.programs.count;
    const struct pw_surveyed_program *miss = nearest_miss(survey);
    const bool needs_example = !count && !miss && !unbuilt.count;
    if (needs_example)
        native = pw_native_plan_example(repo);
    if (count || needs_example) {
        add_kept(&outline, count <= 1);
        add_native(&outline, &native, count <= 1);
    } else {
        add_blanks(&outline, miss);
    }
    tell_passed_over(&outline, &unbuilt);
    starter.config = config_text(&outline);
    if (survey->kept)
        tell_time(&outline);
    if (needs_example)
        TELL(&outline,
             "No benchmark was found. `perfward ci` fails until the example measures your "
             "own code.");
    if (starter.is_incomplete)
        TELL(&outline,
             "The build command is on line %zu, and the program and its arguments on line %zu.",
             pw_text_line_of(starter.config, strstr(starter.config, "\"build\":")),
             pw_text_line_of(starter.config, strstr(starter.config, outline.entries.items[0])));
    return starter;
}
