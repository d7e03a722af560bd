#include "project/sides.h"

#include <string.h>

#include "os/files.h"
#include "project/build/environment.h"
#include "project/config/gate_diff.h"
#include "util/text.h"

static const char *line_of(const struct pw_side_plan *plan, bool own)
{
    return (own && plan->own_config.entry_count ? &plan->own_config : plan->order.config)->build;
}

static const char *quoted(const struct pw_side_plan *plan, bool own)
{
    const char *line = line_of(plan, own);
    return line && *line ? pw_arena_printf(plan->own.repo.arena, "`%s`", line) : "nothing";
}

bool pw_side_has_own_line(const struct pw_side_plan *plan)
{
    return strcmp(quoted(plan, true), quoted(plan, false)) != 0;
}

bool pw_side_is_carried(const struct pw_side_plan *plan, const struct pw_source *source)
{
    return strcmp(source->tree, plan->own.tree) != 0;
}

const char *pw_side_key(const struct pw_side_plan *plan, struct pw_side_choice choice)
{
    struct pw_arena *arena = plan->own.repo.arena;
    const struct pw_config *suite = plan->order.config;
    bool entries_differ = false;
    for (size_t i = 0; choice.own_entries && i < suite->entry_count; i++) {
        const struct pw_entry *own = pw_gate_diff_older_entry(arena, &plan->own_config, suite, i);
        entries_differ |= own && pw_gate_diff_of_entry(arena, own, &suite->entries[i]).count;
    }
    return pw_arena_printf(arena, "%s %d %s", choice.source->tree, entries_differ,
                           quoted(plan, choice.own_line));
}

static struct pw_build order_of(const struct pw_side_plan *plan, struct pw_side_choice choice)
{
    struct pw_arena *arena = plan->own.repo.arena;
    struct pw_config *config = pw_arena_alloc(arena, 1, sizeof *config);
    *config = *plan->order.config;
    config->build = line_of(plan, choice.own_line);
    config->link = (struct pw_strings){0};
    pw_strings_extend(arena, &config->link, plan->order.config->link.items);
    PW_EACH(path, plan->own_config.link.items, plan->own_config.link.count)
        if (pw_path_exists(pw_path_join(arena, choice.source->repo.root, *path)))
            pw_strings_add_once(arena, &config->link, *path);

    struct pw_build order = plan->order;
    order.config = config;
    order.source = choice.source;
    return order;
}

/* Whether the entry names a program of the project's, which the site lacks and the head has. */
static bool lacks(struct pw_arena *arena, const struct pw_site *site, const struct pw_site *head,
                  const struct pw_entry *entry)
{
    const char *program = pw_entry_program(arena, entry);
    return (entry->exe || strchr(program, '/')) &&
           !pw_path_exists(pw_path_join(arena, site->folder, program)) &&
           (!head || pw_path_exists(pw_path_join(arena, head->folder, program)));
}

static struct pw_entry choose_entry(const struct pw_side_plan *plan, size_t which,
                                    const struct pw_site *site, const struct pw_site *head)
{
    struct pw_arena *arena = plan->own.repo.arena;
    const struct pw_config *suite = plan->order.config;
    const struct pw_entry *own = pw_gate_diff_older_entry(arena, &plan->own_config, suite, which);
    struct pw_entry entry = suite->entries[which];
    bool moved = own && lacks(arena, site, head, &entry) && !lacks(arena, site, NULL, own);
    if (own && (plan->built.own_entries || (moved && !own->exe)))
        entry = *own;
    else if (moved)
        entry.exe = own->exe;
    entry.name = suite->entries[which].name;
    return entry;
}

enum pw_status pw_side_build(struct pw_workspace *workspace, struct pw_site sites[PW_SIDES],
                             struct pw_side_plan *plan, struct pw_side_choice choice,
                             struct pw_error *err)
{
    struct pw_site *site = &sites[plan->side];
    const struct pw_site *head = plan->side == PW_BASE ? &sites[PW_HEAD] : NULL;
    const struct pw_build order = order_of(plan, choice);
    enum pw_status status = pw_workspace_build(workspace, site, plan->side, &order, err);
    if (status != PW_OK)
        return status;
    struct pw_entry *entries = pw_arena_alloc(workspace->arena, site->entry_count, sizeof *entries);
    struct pw_entry *redirected =
        pw_arena_alloc(workspace->arena, site->entry_count, sizeof *entries);
    plan->built = choice;
    plan->has_programs = false;
    for (size_t i = 0; i < site->entry_count; i++) {
        redirected[i] = entries[i] = choose_entry(plan, i, site, head);
        redirected[i].env = pw_environment_redirect(workspace->arena, site, &entries[i].env, NULL);
        plan->has_programs |= !lacks(workspace->arena, site, head, &entries[i]);
    }
    plan->entries = entries;
    site->entries = redirected;
    return PW_OK;
}

void pw_side_describe(struct pw_strings *warnings, const struct pw_side_plan *plan)
{
    struct pw_arena *arena = plan->own.repo.arena;
    const char *side = pw_side_name(plan->side);
    if (pw_side_is_carried(plan, &plan->carried) && !pw_side_is_carried(plan, plan->built.source))
        pw_strings_add(arena, warnings,
                       pw_arena_printf(arena,
                                       "The %s does not build with the carried files, so it was "
                                       "built with its own. A change to a benchmark's own code "
                                       "counts in its result.",
                                       side));
    if (pw_side_has_own_line(plan))
        pw_strings_add(
            arena, warnings,
            pw_arena_printf(
                arena,
                plan->built.own_line
                    ? "The build lines differ: the %s was built with its own, %s, and not "
                      "with %s."
                    : "The build lines differ, and that was not measured: the %s's own, %s, "
                      "does not build these benchmarks, so it was built with %s.",
                side, quoted(plan, true), quoted(plan, false)));
}

struct builder {
    struct pw_workspace *workspace;
    enum pw_side side;
    struct pw_build order;
    enum pw_status status;
};

static void *build_first_choice(void *argument)
{
    struct builder *builder = argument;
    struct pw_site site;
    struct pw_error ignored;
    builder->status =
        pw_workspace_build(builder->workspace, &site, builder->side, &builder->order, &ignored);
    return NULL;
}

bool pw_sides_build_ahead(struct pw_workspace *workspace, const struct pw_side_plan plans[PW_SIDES])
{
    struct builder builders[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        const struct pw_side_choice first = {&plans[side].carried, .own_line = true};
        const struct pw_build order = order_of(&plans[side], first);
        if (order.jobs < 2 || pw_workspace_holds(workspace, side, &order))
            return true;
        builders[side] = (struct builder){workspace, side, .order = order};
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, build_first_choice, &builders[PW_BASE]) != 0)
        return true;
    build_first_choice(&builders[PW_HEAD]);
    pthread_join(thread, NULL);
    pw_workspace_separate(workspace);
    return builders[PW_BASE].status != PW_EBUILD;
}
