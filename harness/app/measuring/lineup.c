#include "app/measuring/lineup.h"

#include <math.h>
#include <string.h>

#include "os/files.h"
#include "os/words.h"
#include "util/text.h"

struct maker {
    const struct pw_app *app;
    struct pw_arena *arena;
    const struct pw_ranked_target *candidates;
    size_t count;
    const struct pw_sweep *sweep;
    const struct pw_ranked_target *built; /* the first candidate that was */
    struct pw_lineup *out;
    struct pw_strings all_names;
    struct pw_index printed; /* those that came from a line of output */
    /* Of plain commands, which have rivals only in other entries. */
    struct pw_strings commands;
    const struct pw_site **command_sites;
};

const struct pw_ranked_target *pw_lineup_first_built(const struct pw_ranked_target *candidates,
                                                     size_t count)
{
    PW_EACH(candidate, candidates, count)
        if (!candidate->failure)
            return candidate;
    return candidates;
}

static const struct pw_site *site_of(const struct maker *maker, size_t candidate)
{
    const struct pw_ranked_target *own = &maker->candidates[candidate];
    return (own->failure ? maker->built : own)->targets.request.sites[PW_HEAD];
}

static bool has_many(const struct pw_entry *entry)
{
    return entry->exe || entry->results || entry->pattern;
}

static struct pw_strings replace_all(struct pw_arena *arena, const struct pw_strings *texts,
                                     const char *mark, const char *value)
{
    struct pw_strings replaced = {0};
    PW_EACH(text, texts->items, texts->count)
        pw_strings_add(arena, &replaced, pw_text_replace(arena, *text, mark, value));
    return replaced;
}

static void set_value(struct pw_arena *arena, struct pw_entry *entry, const char *name,
                      const char *value)
{
    const char *mark = pw_arena_printf(arena, "{%s}", name);
    const char **texts[] = {&entry->command, &entry->setup,  &entry->prepare, &entry->cleanup,
                            &entry->input,   &entry->output, &entry->results};
    PW_EACH(text, texts, PW_COUNT(texts))
        **text = **text ? pw_text_replace(arena, **text, mark, value) : NULL;
    entry->args = replace_all(arena, &entry->args, mark, value);
    const struct pw_strings given = replace_all(arena, &entry->env, mark, value);
    const char *assignment = pw_arena_printf(arena, "%s=", name);
    entry->env = (struct pw_strings){0};
    PW_EACH(variable, given.items, given.count)
        if (!pw_text_starts(*variable, assignment))
            pw_strings_add(arena, &entry->env, *variable);
    pw_strings_add(arena, &entry->env, pw_arena_printf(arena, "%s%s", assignment, value));
}

/* The candidate's site, narrowed to one entry at one step of the sweep. */
static const struct pw_site *stage(const struct maker *maker, size_t candidate, size_t number,
                                   size_t step)
{
    struct pw_site *site = pw_arena_alloc(maker->arena, 1, sizeof *site);
    struct pw_entry *entry = pw_arena_alloc(maker->arena, 1, sizeof *entry);
    *site = *site_of(maker, candidate);
    *entry = site->entries[number];
    if (maker->sweep->name)
        set_value(maker->arena, entry, maker->sweep->name, maker->sweep->values.items[step]);
    site->entries = entry;
    site->entry_count = 1;
    return site;
}

/* Those that the filters select. */
static enum pw_status list_entry(struct maker *maker, struct pw_strings *out,
                                 const struct pw_site *site, struct pw_error *err)
{
    struct pw_strings lines = {0};
    const struct pw_request request = {.sites[PW_HEAD] = site,
                                       .sources = &lines,
                                       .settings = &maker->built->targets.project.settings,
                                       .progress = maker->app->progress};
    struct pw_strings names = {0};
    enum pw_status status = pw_measure_list(maker->arena, &names, &request, err);
    if (status != PW_OK)
        return status;
    pw_strings_extend(maker->arena, &maker->all_names, names.items);
    for (size_t i = 0; i < names.count; i++) {
        if (*lines.items[i])
            pw_index_add(maker->arena, &maker->printed, names.items[i]);
        if (pw_text_selected(&maker->app->filters, names.items[i]))
            pw_strings_add(maker->arena, out, names.items[i]);
    }
    return status;
}

static size_t count_steps(const struct maker *maker)
{
    return maker->sweep->name ? maker->sweep->values.count : 1;
}

/* As the first that works has them. If none does, the first's error stands. */
static enum pw_status list_any(struct maker *maker, struct pw_strings *out, size_t number,
                               struct pw_error *err)
{
    enum pw_status status = list_entry(maker, out, stage(maker, 0, number, 0), err);
    for (size_t i = 1; status == PW_EBENCHMARK && i < maker->count * count_steps(maker); i++) {
        struct pw_error later;
        status = list_entry(maker, out, stage(maker, i % maker->count, number, i / maker->count),
                            &later);
        if (status != PW_OK && status != PW_EBENCHMARK)
            *err = later;
    }
    return status;
}

static bool is_one_of_many(const struct maker *maker, const struct pw_entry *entry,
                           const char *name)
{
    return has_many(entry) || pw_index_find(&maker->printed, name) != PW_INDEX_NONE;
}

static void enter(const struct maker *maker, const struct pw_placing *placing,
                  const struct pw_site *site, const char *benchmark)
{
    const struct pw_entry *entry = site->entries;
    const char *local = entry->name ? pw_path_below(entry->name, benchmark) : NULL;
    local = local ? local : benchmark;
    *PW_APPEND(maker->arena, maker->out->entrants, maker->out->count) = (struct pw_entrant){
        *placing, site, benchmark, is_one_of_many(maker, entry, benchmark) ? local : NULL, NULL};
}

static struct pw_placing place(const struct maker *maker, const char *benchmark, size_t candidate,
                               size_t step)
{
    struct pw_arena *arena = maker->arena;
    const struct pw_sweep *sweep = maker->sweep;
    const char *name = maker->candidates[candidate].name;
    struct pw_placing placing = {name, benchmark, benchmark, name, .value = NAN};
    if (!sweep->name)
        return placing;
    const char *value = sweep->values.items[step];
    const char *assignment = pw_arena_printf(arena, "%s=%s", sweep->name, value);
    placing.value = pw_rivals_number(arena, value);
    placing.scales = true;
    if (maker->count == 1)
        placing.name = assignment;
    else
        placing.group = pw_arena_printf(arena, "%s, %s", benchmark, assignment);
    return placing;
}

static void enter_across(const struct maker *maker, size_t number, const struct pw_strings *names)
{
    size_t count = count_steps(maker) * maker->count;
    const struct pw_site **sites = pw_arena_alloc(maker->arena, count, sizeof(struct pw_site *));
    for (size_t i = 0; i < count; i++)
        sites[i] = stage(maker, i % maker->count, number, i / maker->count);
    PW_EACH(name, names->items, names->count) {
        for (size_t i = 0; i < count; i++) {
            const struct pw_placing placing =
                place(maker, *name, i % maker->count, i / maker->count);
            enter(maker, &placing, sites[i], *name);
            maker->out->entrants[maker->out->count - 1].failure =
                maker->candidates[i % maker->count].failure;
        }
    }
}

/* Each name runs at its own of the `sites`, or all at the first. */
static void enter_rivals(const struct maker *maker, const struct pw_strings *names,
                         const struct pw_site *const *sites, bool one_site)
{
    struct pw_placing *placings = NULL;
    size_t count = pw_rivals_place(maker->arena, &placings, names, &maker->app->filters);
    struct pw_index numbers = {0};
    PW_EACH(name, names->items, names->count)
        pw_index_add(maker->arena, &numbers, *name);
    bool *placed = pw_arena_alloc(maker->arena, names->count, sizeof *placed);
    PW_EACH(placing, placings, count) {
        size_t number = pw_index_find(&numbers, placing->name);
        enter(maker, placing, sites[one_site ? 0 : number], placing->name);
        placed[number] = true;
    }
    for (size_t i = 0; i < names->count; i++)
        if (!placed[i])
            pw_strings_add(maker->arena, &maker->out->left_out, names->items[i]);
}

static enum pw_status add_entry(struct maker *maker, size_t number, struct pw_error *err)
{
    const struct pw_site *site = stage(maker, 0, number, 0);
    struct pw_strings names = {0};
    enum pw_status status = list_any(maker, &names, number, err);
    if (status != PW_OK || names.count == 0)
        return status;
    if (site->entries->service.load) {
        pw_strings_extend(maker->arena, &maker->out->left_out, names.items);
    } else if (maker->count > 1 || maker->sweep->name) {
        enter_across(maker, number, &names);
    } else if (is_one_of_many(maker, site->entries, names.items[0])) {
        enter_rivals(maker, &names, &site, true);
    } else {
        maker->command_sites[maker->commands.count] = site;
        pw_strings_add(maker->arena, &maker->commands, names.items[0]);
    }
    return PW_OK;
}

/* As with two sides, all pay for starting a shell if any must. */
static void share_shell(const struct maker *maker)
{
    const struct pw_lineup *lineup = maker->out;
    struct pw_index needy = {0};
    PW_EACH(each, lineup->entrants, lineup->count) {
        const struct pw_entry *entry = each->site->entries;
        if (entry->command && !entry->shell && pw_words_need_shell(entry->command))
            pw_index_add(maker->arena, &needy, each->placing.family);
    }
    PW_EACH(each, lineup->entrants, lineup->count) {
        struct pw_entry *entry = (struct pw_entry *)each->site->entries; /* made by stage() */
        if (!entry->shell && pw_index_find(&needy, each->placing.family) != PW_INDEX_NONE)
            entry->shell = "/bin/sh";
    }
}

enum pw_status pw_lineup_make(const struct pw_app *app, struct pw_lineup *out,
                              const struct pw_ranked_target *candidates, size_t count,
                              const struct pw_sweep *sweep, struct pw_error *err)
{
    *out = (struct pw_lineup){0};
    struct maker maker = {app,       app->arena, candidates,
                          count,     sweep,      pw_lineup_first_built(candidates, count),
                          .out = out};
    size_t entries = site_of(&maker, 0)->entry_count;
    maker.command_sites = pw_arena_alloc(app->arena, entries, sizeof(struct pw_site *));
    for (size_t i = 0; i < entries; i++) {
        enum pw_status status = add_entry(&maker, i, err);
        if (status != PW_OK)
            return status;
    }
    enter_rivals(&maker, &maker.commands, maker.command_sites, false);
    share_shell(&maker);
    PW_EACH(glob, app->filters.items, app->filters.count) {
        bool matches = false;
        PW_EACH(name, maker.all_names.items, maker.all_names.count)
            matches |= pw_text_matches(*glob, *name);
        if (!matches)
            return pw_fail(err, PW_EBENCHMARK,
                           "the filter \"%s\" matches no benchmark. The nearest name is \"%s\", "
                           "and `perfward list` shows them all",
                           *glob, pw_text_nearest(*glob, maker.all_names.items));
    }
    if (out->count == 0)
        return pw_fail(err, PW_EMISSING,
                       "there is nothing to rank %s against. Rivals have names that differ in one "
                       "part, such as sort/std/64 and sort/radix/64. Give a --filter for each, "
                       "or use --variant or --sweep. A service cannot be ranked in any way",
                       pw_strings_some(app->arena, &out->left_out));
    return PW_OK;
}
