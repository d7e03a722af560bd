#include "project/project.h"

#include <string.h>

#include "image/elf_file.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/placement.h"
#include "project/build/checkout.h"
#include "project/carry.h"
#include "project/config/accepted.h"
#include "project/config/gate_diff.h"
#include "project/git/revision.h"
#include "project/git/snapshot.h"
#include "util/text.h"

struct preparation {
    struct pw_arena *arena;
    struct pw_project *project;
    struct pw_repo *repo;
    const struct pw_project_request *request;
    unsigned jobs;
    struct pw_source sources[PW_SIDES];
    struct pw_source work; /* has no tree until it is needed */
};

#define NOTE(p, ...)                                                                               \
    pw_strings_add_once((p)->arena, &(p)->project->notes, pw_arena_printf((p)->arena, __VA_ARGS__))

static const char *config_in(struct pw_arena *arena, const char *revision)
{
    return pw_arena_printf(arena, "%s:" PW_CONFIG_NAME, revision);
}

enum pw_status pw_project_config(const struct pw_repo *repo, struct pw_config *out,
                                 enum pw_config_place *place, const struct pw_origin *head,
                                 struct pw_error *err)
{
    struct pw_arena *arena = repo->arena;
    struct pw_buffer blob;
    *place = PW_CONFIG_IN_HEAD;
    if (head->commit &&
        pw_git_run(repo, &blob, NULL, PW_WORDS("cat-file", "blob", config_in(arena, head->commit)),
                   err) == PW_OK)
        return pw_config_parse(arena, out, config_in(arena, head->label), blob.data, blob.length,
                               err);
    const char *path = pw_path_join(arena, repo->root, PW_CONFIG_NAME);
    *place = pw_path_exists(path) ? PW_CONFIG_IN_WORK : PW_CONFIG_NOWHERE;
    return *place == PW_CONFIG_IN_WORK ? pw_config_load(arena, out, path, err) : PW_OK;
}

static enum pw_status load_config(struct preparation *p, struct pw_error *err)
{
    if (p->request->config_path)
        return pw_config_load(p->arena, &p->project->config, p->request->config_path, err);
    const struct pw_origin *head =
        p->request->config_from ? p->request->config_from : &p->project->origins[PW_HEAD];
    enum pw_config_place place = PW_CONFIG_NOWHERE;
    enum pw_status status = pw_project_config(p->repo, &p->project->config, &place, head, err);
    if (place == PW_CONFIG_NOWHERE)
        return pw_fail(err, PW_EINPUT,
                       "there is no " PW_CONFIG_NAME " in %s. `perfward init` writes one",
                       p->repo->root);
    if (place == PW_CONFIG_IN_WORK && head->commit)
        NOTE(p, "The head has no " PW_CONFIG_NAME ", so the working tree's was used.");
    if (place == PW_CONFIG_IN_HEAD &&
        !pw_text_equal(
            pw_git_ask(p->repo, PW_WORDS("cat-file", "blob", config_in(p->arena, head->commit))),
            pw_file_text(p->arena, pw_path_join(p->arena, p->repo->root, PW_CONFIG_NAME))))
        NOTE(p, "The head's " PW_CONFIG_NAME
                " was used. The working tree's differs, and --config can name it.");
    return status;
}

static enum pw_status check_links(const struct preparation *p, struct pw_error *err)
{
    const struct pw_strings *links = &p->project->config.link;
    for (size_t i = 0; i < links->count; i++)
        if (!pw_path_exists(pw_path_join(p->arena, p->repo->root, links->items[i])))
            return pw_fail(
                err, PW_EINPUT,
                "\"link\" names %s, which is not in %s. Create it, or take it off the list",
                links->items[i], p->repo->root);
    return PW_OK;
}

static enum pw_status snapshot_work(struct preparation *p, struct pw_error *err)
{
    if (p->work.tree)
        return PW_OK;
    struct pw_strings left_out = {0};
    pw_strings_extend(p->arena, &left_out, p->project->config.link.items);
    for (size_t i = 0; i < p->request->outputs.count; i++) {
        const char *path = pw_path_resolve(p->arena, p->request->outputs.items[i]);
        if (path && pw_path_below(p->repo->root, path))
            pw_strings_add(p->arena, &left_out, pw_path_below(p->repo->root, path));
    }
    return pw_source_of_work(p->repo, &p->work, &left_out, err);
}

static enum pw_status find_head(struct preparation *p, struct pw_error *err)
{
    struct pw_origin *head = &p->project->origins[PW_HEAD];
    if (p->request->revisions[PW_HEAD])
        return pw_source_of_commit(p->repo, &p->sources[PW_HEAD], head->commit, err);
    enum pw_status status = snapshot_work(p, err);
    if (status == PW_OK && p->work.commit)
        status = pw_revision_find(p->repo, head, p->work.commit, err);
    p->project->work = p->sources[PW_HEAD] = p->work;
    head->label = "working tree";
    head->dirty = p->work.dirty;
    return status;
}

static const char *last_folder(const struct pw_project *project)
{
    struct pw_arena *arena = project->workspace.arena;
    return pw_path_join(arena, pw_path_parent(arena, project->workspace.folder), "last");
}

void pw_project_remember(const struct pw_project *project)
{
    if (project->work.tree)
        pw_snapshot_keep(&project->work, last_folder(project));
}

static enum pw_status find_base(struct preparation *p, struct pw_error *err)
{
    const struct pw_project_request *request = p->request;
    struct pw_origin *origins = p->project->origins;
    if (request->same_twice) {
        origins[PW_BASE] = origins[PW_HEAD];
        p->sources[PW_BASE] = p->sources[PW_HEAD];
        return PW_OK;
    }
    if (request->from_last)
        return pw_snapshot_load(p->repo, &p->sources[PW_BASE], &origins[PW_BASE],
                                last_folder(p->project), err);
    enum pw_status status = PW_OK;
    if (request->from_merge_base)
        status = pw_revision_merge_base(
            p->repo, &origins[PW_BASE], request->revisions[PW_BASE],
            request->revisions[PW_HEAD] ? request->revisions[PW_HEAD] : "HEAD", err);
    else if (!request->revisions[PW_BASE])
        status = pw_revision_default_base(p->repo, &origins[PW_BASE], &origins[PW_HEAD], err);
    return status == PW_OK
               ? pw_source_of_commit(p->repo, &p->sources[PW_BASE], origins[PW_BASE].commit, err)
               : status;
}

/* Whether the working tree has changed what the commit that is checked out has there. */
static bool is_edited(struct preparation *p, const char *path)
{
    struct pw_source committed;
    struct pw_error ignored;
    if (!p->work.dirty || !p->work.commit ||
        pw_source_of_commit(p->repo, &committed, p->work.commit, &ignored) != PW_OK ||
        !pw_source_has(&committed, path))
        return false;
    const char *before = committed.tree;
    return pw_source_carry(&committed, &p->work, path, &ignored) == PW_OK &&
           strcmp(before, committed.tree) != 0;
}

/* Today's sources are the head's, unless the head lacks them or is itself an older commit. */
static enum pw_status carry(struct preparation *p, const char *path, struct pw_error *err)
{
    const char *head = p->project->origins[PW_HEAD].commit;
    struct pw_source from = p->sources[PW_HEAD];
    bool older = p->request->revisions[PW_HEAD] &&
                 !pw_text_equal(head, pw_git_ask(p->repo, PW_WORDS("rev-parse", "HEAD"))) &&
                 pw_git_ask(p->repo, PW_WORDS("merge-base", "--is-ancestor", head, "HEAD"));
    bool from_work = !p->request->revisions[PW_HEAD];
    if (older || !pw_source_has(&from, path)) {
        enum pw_status status = snapshot_work(p, err);
        if (status != PW_OK)
            return status;
        from_work = pw_source_has(&p->work, path);
        from = from_work ? p->work : from;
    }
    if (!pw_source_has(&from, path))
        return pw_fail(
            err, PW_EINPUT,
            "\"carry\" names %s, which neither the head nor the working tree has. Check the "
            "path; files that git ignores go under \"link\"",
            path);

    enum pw_status status = PW_OK;
    for (enum pw_side side = !p->request->two_sides; status == PW_OK && side < PW_SIDES; side++) {
        struct pw_source *carried = &p->project->plans[side].carried;
        const char *before = carried->tree;
        status =
            pw_carry(carried, &from, path, &p->project->config.carry, &p->project->warnings, err);
        if (status != PW_OK || strcmp(before, carried->tree) == 0)
            continue;
        /* An experiment on a benchmark must not pass for the history of the commit. */
        bool edited = from_work && is_edited(p, path);
        p->project->plans[side].carries_edits |= edited;
        pw_strings_add(
            p->arena, &p->project->plans[side].carry_notes,
            pw_arena_printf(
                p->arena, "%s was carried from the %s%s.", path,
                from_work ? "working tree" : "head",
                edited ? ", with uncommitted changes, so these results are in no history" : ""));
    }
    return status;
}

/* With no entries if the files have no config, or a broken one. */
static enum pw_status read_config(struct preparation *p, struct pw_config *out, const char *tree,
                                  const char *path, struct pw_error *err)
{
    *out = (struct pw_config){0};
    const char *name = pw_arena_printf(p->arena, "%s:%s", tree, path);
    if (!pw_git_ask(p->repo, PW_WORDS("rev-parse", "--verify", "--quiet", name)))
        return PW_OK;
    struct pw_buffer blob;
    struct pw_error ignored;
    enum pw_status status =
        pw_git_run(p->repo, &blob, NULL, PW_WORDS("cat-file", "blob", name), err);
    if (status == PW_OK &&
        pw_config_parse(p->arena, out, name, blob.data, blob.length, &ignored) != PW_OK)
        *out = (struct pw_config){0};
    return status;
}

/* Where each commit has its own version of the config. NULL for a file that is no commit's. */
static const char *config_path_in_commits(struct preparation *p)
{
    const struct pw_project_request *request = p->request;
    if (!request->config_path)
        return PW_CONFIG_NAME;
    const char *path = pw_path_resolve(p->arena, request->config_path);
    path = path ? pw_path_below(p->repo->root, path) : NULL;
    const char *head =
        request->config_from ? request->config_from->commit : p->sources[PW_HEAD].tree;
    struct pw_config heads;
    struct pw_error ignored;
    return path && read_config(p, &heads, head, path, &ignored) == PW_OK &&
                   pw_text_equal(heads.build, p->project->config.build)
               ? path
               : NULL;
}

static enum pw_status plan_side(struct preparation *p, enum pw_side side, struct pw_error *err)
{
    struct pw_project *project = p->project;
    const struct pw_project_request *request = p->request;
    const struct pw_origin *origin = &project->origins[side];
    struct pw_side_plan *plan = &project->plans[side];
    *plan = (struct pw_side_plan){
        .side = side,
        .order =
            {
                .config = &project->config,
                .label = origin->commit && !origin->dirty &&
                                 !pw_text_starts(origin->commit, origin->label)
                             ? pw_arena_printf(p->arena, "%s, %.10s", origin->label, origin->commit)
                             : origin->label,
                .layouts = pw_settings_resolve(p->arena, &project->settings, NULL).layouts,
                .jobs = p->jobs,
                .from_scratch = request->from_scratch,
                .progress = request->progress,
            },
        .own = p->sources[side],
        .carried = p->sources[side],
    };
    bool gives_config = !request->config_from && (side == PW_HEAD || request->same_twice);
    const char *path = gives_config ? NULL : config_path_in_commits(p);
    return path ? read_config(p, &plan->own_config, plan->own.tree, path, err) : PW_OK;
}

static void review(struct preparation *p)
{
    struct pw_project *project = p->project;
    const struct pw_source *base = &p->sources[PW_BASE];
    pw_accepted_between(base, &p->sources[PW_HEAD], &project->acceptances, &project->warnings);
    if (p->request->config_from)
        return;
    project->base_config = project->plans[PW_BASE].own_config;
    if (!p->request->config_path)
        pw_gate_diff_of_sources(&project->warnings, base, &p->sources[PW_HEAD], &project->config);
}

static unsigned count_jobs(struct pw_arena *arena, const struct pw_settings *settings)
{
    unsigned jobs = pw_settings_resolve(arena, settings, NULL).jobs;
    if (jobs)
        return jobs;
    struct pw_placement placement = {0};
    pw_placement_open(&placement);
    jobs = (unsigned)pw_placement_idle_cores(&placement);
    pw_placement_close(&placement);
    return jobs;
}

enum pw_status pw_project_prepare(struct pw_project *out, struct pw_repo *repo,
                                  const struct pw_project_request *request, struct pw_error *err)
{
    *out = (struct pw_project){request->two_sides, request->excuses_base,
                               .start_ns = pw_clock_now_ns()};
    struct preparation p = {.arena = repo->arena, .project = out, .repo = repo, .request = request};
    enum pw_status status = PW_OK;
    for (enum pw_side side = 0; status == PW_OK && side < PW_SIDES; side++) {
        if (request->revisions[side])
            status = pw_revision_find(repo, &out->origins[side], request->revisions[side], err);
        if (request->labels[side])
            out->origins[side].label = request->labels[side];
    }
    if (status == PW_OK)
        status = load_config(&p, err);
    if (status == PW_OK)
        status = check_links(&p, err);
    pw_settings_extend(p.arena, &out->settings, &out->config.settings);
    pw_settings_extend(p.arena, &out->settings, request->flags);
    p.jobs = count_jobs(p.arena, &out->settings);
    if (status == PW_OK && request->variant && !out->config.build)
        return pw_fail(err, PW_EINPUT,
                       "a variant is a way to build, but the config has no \"build\". Add one");

    if (status == PW_OK)
        status = pw_workspace_open(&out->workspace, repo, request->variant, err);
    if (status == PW_OK)
        status = find_head(&p, err);
    if (status == PW_OK && request->two_sides)
        status = find_base(&p, err);
    for (enum pw_side side = !request->two_sides; status == PW_OK && side < PW_SIDES; side++)
        status = plan_side(&p, side, err);
    if (status == PW_OK && request->two_sides && !request->same_twice)
        review(&p);
    for (size_t i = 0; status == PW_OK && i < out->config.carry.count; i++)
        status = carry(&p, out->config.carry.items[i], err);
    return status;
}

/* Both sides run an entry in one way, so a change to that way is never measured. */
static void review_entries(struct pw_arena *arena, struct pw_project *project)
{
    for (size_t i = 0; i < project->config.entry_count; i++) {
        const struct pw_entry *old =
            pw_gate_diff_older_entry(arena, &project->base_config, &project->config, i);
        const struct pw_entry *used = &project->plans[PW_BASE].entries[i];
        struct pw_strings changes =
            old ? pw_gate_diff_of_entry(arena, old, used) : (struct pw_strings){0};
        if (changes.count)
            pw_strings_add(
                arena, &project->warnings,
                pw_arena_printf(
                    arena,
                    "The entries for %s differ: %s. Both sides ran the head's, unless the "
                    "base failed with it, so that change was not measured.",
                    pw_entry_label(&project->config.entries[i]),
                    pw_strings_join(arena, &changes, ", and ")));
    }
}

static void describe_side(struct pw_arena *arena, struct pw_project *project, enum pw_side side)
{
    const struct pw_side_plan *plan = &project->plans[side];
    pw_side_describe(&project->warnings, plan);
    if (plan->built.source == &plan->carried) {
        project->origins[side].dirty |= plan->carries_edits;
        PW_EACH(note, plan->carry_notes.items, plan->carry_notes.count)
            pw_strings_add_once(arena, &project->notes, *note);
    }
    struct pw_strings pointers = {0};
    pw_checkout_find_pointers(&pointers, project->sites[side].folder, plan->built.source);
    if (pointers.count)
        pw_strings_add_once(
            arena, &project->warnings,
            pw_arena_printf(arena,
                            "Git LFS left only a pointer in place of %s. If a benchmark needs the "
                            "contents, run `git lfs install`, and unset GIT_LFS_SKIP_SMUDGE.",
                            pw_strings_some(arena, &pointers)));
    if (side == PW_BASE)
        review_entries(arena, project);
}

enum pw_status pw_project_conclude(struct pw_project *project, enum pw_side side,
                                   enum pw_status status, struct pw_error *err)
{
    struct pw_arena *arena = project->workspace.arena;
    const struct pw_side_plan *plan = &project->plans[side];
    const struct pw_source *source = status == PW_OK ? plan->built.source : &plan->own;
    project->contents[side] = pw_source_identity(source);
    if (status == PW_OK)
        describe_side(arena, project, side);
    struct pw_site_times *times = project->workspace.times;
    times->checkout_ns = pw_clock_since_ns(project->start_ns) - times->build_ns;
    if (source->absent.count) {
        const char *absent =
            pw_arena_printf(arena,
                            "The submodule %s is not cloned, so it was left empty. `git "
                            "submodule update --init --recursive` clones it.",
                            pw_strings_join(arena, &source->absent, " and "));
        pw_strings_add_once(arena, &project->notes, absent);
        if (pw_status_is_unmeasured(status))
            pw_error_set(err, "%s\n%s", err->message, absent);
    }
    if (status != PW_EBUILD || side != PW_BASE)
        return status;
    if (!project->config.carry.count)
        pw_error_set(err,
                     "%s\nThe head builds. If the base only lacks today's benchmarks, list their "
                     "files under \"carry\" in the config.",
                     err->message);
    if (!project->excuses_base)
        return status;
    const struct pw_origin *base = &project->origins[PW_BASE];
    project->no_base =
        pw_arena_printf(arena, "%.10s (%s), does not build", base->commit, base->label);
    struct pw_strings lines = pw_strings_lines(arena, err->message);
    PW_EACH(line, lines.items, lines.count)
        pw_progress_step(plan->order.progress, "%s", *line);
    return PW_OK;
}

const char *pw_project_compiler(struct pw_arena *arena, const struct pw_site *site)
{
    struct pw_strings programs = {0};
    for (size_t i = 0; i < site->entry_count; i++)
        pw_strings_add(
            arena, &programs,
            pw_path_join(arena, site->folder, pw_entry_program(arena, &site->entries[i])));
    const char *compiler = pw_elf_compilers(arena, &programs);
    for (size_t i = 0; !compiler && i < site->linked_count; i++)
        pw_strings_add(arena, &programs, site->linked[i].path);
    return compiler ? compiler : pw_elf_compilers(arena, &programs);
}
