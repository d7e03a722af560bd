#include "app/common/targets.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "app/common/early_checks.h"
#include "app/common/fallbacks.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/stamp.h"
#include "profiling/trace/tracer.h"
#include "project/config/gate_diff.h"
#include "util/random.h"

struct pw_targets_request pw_targets_of_commits(const struct pw_origin *base,
                                                const struct pw_origin *head)
{
    return (struct pw_targets_request){
        .sides = base ? PW_TWO_SIDES : PW_ONE_SIDE,
        .names = {base ? base->commit : NULL, head->commit},
        .project.labels = {base ? base->label : NULL, head->label},
    };
}

/* What is wrong with the config itself is for pw_project_prepare() to say. */
static enum pw_status check_early(const struct pw_app *app, const struct pw_repo *repo,
                                  const struct pw_targets_request *wanted, struct pw_error *err)
{
    const char *name = wanted->names[PW_HEAD];
    const struct pw_origin head = {.label = name, .commit = name};
    const struct pw_origin *from = wanted->project.config_from;
    struct pw_config config;
    if (pw_app_config(app, &config, from ? from : &head, err) != PW_OK)
        return PW_OK;
    enum pw_status status =
        wanted->applies_gates ? pw_early_check_gates(repo, &config, name, err) : PW_OK;
    return status == PW_OK ? pw_early_check_filters(app, repo, &config, name, err) : status;
}

static enum pw_status open_revisions(const struct pw_app *app, struct pw_targets *targets,
                                     const struct pw_targets_request *wanted, struct pw_error *err)
{
    struct pw_project_request request = wanted->project;
    request.two_sides = wanted->sides != PW_ONE_SIDE;
    request.same_twice = wanted->sides == PW_SAME_TWICE;
    memcpy(request.revisions, wanted->names, sizeof request.revisions);
    request.config_path = app->config_path;
    request.flags = &app->settings;
    request.outputs = app->outputs;
    request.from_scratch = app->rebuild;
    request.progress = app->progress;
    enum pw_status status =
        pw_git_open(app->arena, &targets->repo, pw_path_resolve(app->arena, "."), err);
    if (status == PW_OK && (wanted->applies_gates || app->filters.count))
        status = check_early(app, &targets->repo, wanted, err);
    if (status == PW_OK)
        status = pw_project_prepare(&targets->project, &targets->repo, &request, err);
    return status == PW_OK ? pw_fallbacks_build(&targets->project, err) : status;
}

static enum pw_status describe_entry(struct pw_entry *entry,
                                     const struct pw_targets_request *wanted, const char *name,
                                     struct pw_error *err)
{
    if (wanted->kind == PW_TARGET_COMMANDS) {
        *entry = wanted->command;
        entry->command = name;
        if (!entry->name && !entry->results && !entry->pattern)
            entry->name = name;
        return PW_OK;
    }
    entry->exe = name;
    entry->pattern = wanted->command.pattern;
    if (access(name, X_OK) != 0 || pw_path_is_folder(name))
        return pw_fail(err, PW_EINPUT,
                       "cannot run %s: %s. --exe takes the paths of built benchmark programs", name,
                       strerror(pw_path_is_folder(name) ? EISDIR : errno));
    return PW_OK;
}

static enum pw_status open_prebuilt(const struct pw_app *app, struct pw_project *project,
                                    const struct pw_targets_request *wanted, struct pw_error *err)
{
    struct pw_arena *arena = app->arena;
    enum pw_status status = pw_app_config(app, &project->config, NULL, err);
    project->settings = project->config.settings;

    for (enum pw_side side = wanted->sides == PW_ONE_SIDE; status == PW_OK && side < PW_SIDES;
         side++) {
        const char *name = wanted->names[wanted->sides == PW_TWO_SIDES ? side : PW_HEAD];
        struct pw_entry *entry = pw_arena_alloc(arena, 1, sizeof *entry);
        status = describe_entry(entry, wanted, name, err);
        project->origins[side].label = name;
        project->sites[side] =
            (struct pw_site){.folder = pw_path_resolve(arena, "."),
                             .entries = entry,
                             .entry_count = 1,
                             .layout_not_varied = "perfward did not link the programs"};
    }
    return status;
}

/* Recorded with the rest of the settings, so that a run can be repeated. */
static void choose_seed(struct pw_arena *arena, struct pw_settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].name, "seed") == 0)
            return;
    struct pw_random random = {pw_clock_read_ns(CLOCK_REALTIME) ^ (uint64_t)getpid()};
    pw_settings_add(arena, settings, "seed",
                    pw_arena_printf(arena, "%u", (unsigned)(pw_random_next(&random) >> 33U)));
}

/* Only where one of its metrics is asked for or gates, for any benchmark. */
static void add_tracer(struct pw_arena *arena, struct pw_request *request)
{
    PW_EACH(setting, request->settings->items, request->settings->count) {
        struct pw_rules rules = {0};
        pw_settings_type(setting->name)->parse(arena, &rules, setting->value);
        PW_EACH(gate, rules.gates, rules.gate_count)
            pw_strings_add(arena, &rules.metrics, gate->metric);
        PW_EACH(metric, rules.metrics.items, rules.metrics.count)
            if (pw_tracer_gives(*metric))
                pw_strings_add_once(arena, &request->observed, *metric);
    }
    request->observer = request->observed.count ? pw_tracer_new(arena) : NULL;
}

enum pw_status pw_targets_open(const struct pw_app *app, struct pw_targets *targets,
                               const struct pw_targets_request *wanted, struct pw_error *err)
{
    static const char *const modes[] = {[PW_TARGET_REVISIONS] = "revisions",
                                        [PW_TARGET_PROGRAMS] = "exe",
                                        [PW_TARGET_COMMANDS] = "cmd"};
    struct pw_arena *arena = app->arena;
    struct pw_project *project = &targets->project;
    const char *selections[2];
    pw_targets_selections(app, selections);
    *targets = (struct pw_targets){.selection = selections[0],
                                   .excuses_base = wanted->project.excuses_base};
    if (!pw_path_resolve(arena, "."))
        return pw_fail(err, PW_EINPUT, "the current folder no longer exists. Change to another");
    enum pw_status status = wanted->kind == PW_TARGET_REVISIONS
                                ? open_revisions(app, targets, wanted, err)
                                : open_prebuilt(app, project, wanted, err);
    choose_seed(arena, &project->settings);
    bool has_base = wanted->sides != PW_ONE_SIDE && !project->no_base;
    targets->mode = has_base ? modes[wanted->kind] : "run";
    targets->request = (struct pw_request){
        .sites = {has_base ? &project->sites[PW_BASE] : NULL, &project->sites[PW_HEAD]},
        .settings = &project->settings,
        .filters = app->filters,
        .renames = project->config.renames,
        .shard = app->shard.count > 1 ? app->shard : (struct pw_shard){0},
        .shares_alpha = wanted->shares_alpha,
        .progress = app->progress,
    };
    add_tracer(arena, &targets->request);
    return status;
}

void pw_targets_close(struct pw_targets *targets)
{
    pw_workspace_close(&targets->project.workspace);
}

enum pw_status pw_targets_list(const struct pw_app *app, struct pw_strings *out,
                               struct pw_strings *sources, const struct pw_targets_request *wanted,
                               struct pw_error *err)
{
    *out = (struct pw_strings){0};
    struct pw_targets targets;
    enum pw_status status = pw_targets_open(app, &targets, wanted, err);
    targets.request.sources = sources;
    if (status == PW_OK)
        status = pw_measure_list(app->arena, out, &targets.request, err);
    pw_targets_close(&targets);
    return status;
}

void pw_targets_selections(const struct pw_app *app, const char *out[2])
{
    struct pw_arena *arena = app->arena;
    const struct pw_settings *settings = &app->settings;
    struct pw_buffer text = pw_buffer_new(arena);
    for (const char *const *name = PW_WORDS("metrics", "group", "regions", "gate", "cpus"); *name;
         name++) {
        const char *value = NULL;
        PW_EACH(setting, settings->items, settings->count)
            value = strcmp(setting->name, *name) == 0 ? setting->value : value;
        if (value)
            pw_buffer_printf(&text, "--%s %s\n", *name, value);
    }
    if (app->config_path)
        pw_buffer_printf(&text, "--config %s\n", app->config_path);
    out[1] = text.length ? pw_arena_copy(arena, text.data) : NULL;
    PW_EACH(glob, app->filters.items, app->filters.count)
        pw_buffer_printf(&text, "--filter %s\n", *glob);
    if (app->shard.count)
        pw_buffer_printf(&text, "--shard %u/%u\n", app->shard.number, app->shard.count);
    out[0] = text.length ? text.data : NULL;
}

/* Shards belong together if they have the same benchmarks, sources and rules. */
static const char *suite_of(struct pw_arena *arena, const struct pw_targets *targets,
                            const struct pw_comparison *comparison)
{
    const struct pw_project *project = &targets->project;
    struct pw_buffer text = pw_buffer_new(arena);
    pw_buffer_printf(&text, "%s %u %zu %s", comparison->suite, comparison->shard.count,
                     comparison->tests, comparison->mode);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (targets->request.sites[side])
            pw_buffer_printf(&text, "\n%s %s",
                             project->origins[side].commit ? project->origins[side].commit
                                                           : project->origins[side].label,
                             project->contents[side] ? project->contents[side] : "");
    PW_EACH(setting, project->settings.items, project->settings.count)
        if (strcmp(setting->name, "seed") != 0)
            pw_buffer_printf(&text, "\n%s %s %s", setting->glob ? setting->glob : "", setting->name,
                             setting->value);
    return pw_arena_printf(arena, "%016" PRIx64, pw_hash(PW_HASH_START, text.data, text.length));
}

static void add_review(struct pw_arena *arena, const struct pw_project *project,
                       struct pw_comparison *comparison)
{
    struct pw_strings names = {0};
    for (size_t i = 0; i < comparison->count; i++)
        pw_strings_add(arena, &names, pw_match_either(&comparison->matches[i])->name);
    if (project->base_config.entry_count)
        pw_gate_diff_of_config(arena, &comparison->warnings, &project->base_config,
                               &project->config, &names);
    pw_gate_diff_of_entries(arena, &comparison->warnings, &project->base_config, &project->config,
                            project->plans[PW_BASE].entries);
    pw_strings_extend(arena, &comparison->warnings, project->warnings.items);
    comparison->acceptances = project->acceptances;
}

/* Layouts are linked, and a base may be built again, in the course of the measuring. */
static void add_time_spent(struct pw_comparison *comparison, const struct pw_site_times *before,
                           const struct pw_site_times *after, double measuring_ns)
{
    double *spent_ns = comparison->spent_ns;
    spent_ns[PW_CHECKOUT] = after->checkout_ns;
    spent_ns[PW_BUILD] = after->build_ns;
    spent_ns[PW_LINK] = after->link_ns;
    spent_ns[PW_MEASURE] =
        fmax(0, measuring_ns - (after->checkout_ns - before->checkout_ns) -
                    (after->build_ns - before->build_ns) - (after->link_ns - before->link_ns));
}

enum pw_status pw_targets_measure(struct pw_arena *arena, struct pw_comparison *out,
                                  struct pw_targets *targets, struct pw_error *err)
{
    *out = (struct pw_comparison){
        .mode = targets->mode,
        .selection = targets->selection,
        .excuses_base = targets->excuses_base,
        .no_base = targets->project.no_base
                       ? pw_arena_printf(arena, "the base, %s", targets->project.no_base)
                       : NULL};
    pw_strings_extend(arena, &out->notes, targets->project.notes.items);
    struct pw_machine machine = pw_machine_describe(arena);
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (targets->request.sites[side])
            out->run[side] = (struct pw_run){
                .origin = targets->project.origins[side],
                .machine = machine,
                .compiler = pw_project_compiler(arena, targets->request.sites[side]),
                .build_flags = targets->request.sites[side]->build_flags,
                .measured_at = pw_stamp_date(arena, time(NULL))};
    const struct pw_site *head = targets->request.sites[PW_HEAD];
    const struct pw_site_times *times = head ? head->times : NULL;
    const struct pw_site_times before = times ? *times : (struct pw_site_times){0};
    const uint64_t start_ns = pw_clock_now_ns();
    enum pw_status status = pw_measure(arena, out, &targets->request, err);
    if (status == PW_OK)
        status = pw_fallbacks_measure(arena, &targets->project, out, &targets->request, err);
    add_time_spent(out, &before, times ? times : &before, pw_clock_since_ns(start_ns));
    add_review(arena, &targets->project, out);
    if (out->suite)
        out->suite = suite_of(arena, targets, out);
    out->interrupted = status == PW_EINTERRUPTED;
    return status;
}
