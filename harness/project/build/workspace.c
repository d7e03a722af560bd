#include "project/build/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "measure/footprint/crossing.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "project/build/checkout.h"
#include "project/build/environment.h"
#include "project/build/inputs.h"
#include "project/build/inventory.h"
#include "project/build/layouts.h"
#include "project/build/linker.h"
#include "project/build/recipe.h"
#include "util/random.h"
#include "util/text.h"

#define MOST_SLOTS 64
#define LOG_LINES 30
/* Starts the stamp of a build whose inputs are not all known. */
#define UNSEEN "unseen\n"
#define FULL_DISK_BYTES (1U << 20U)

static enum pw_status find_cache(const struct pw_repo *repo, const char **out, struct pw_error *err)
{
    const char *chosen = getenv("PERFWARD_CACHE");
    if (chosen && *chosen) {
        *out = pw_arena_printf(repo->arena, "%s/%016" PRIx64, pw_path_absolute(repo->arena, chosen),
                               pw_hash(PW_HASH_START, repo->root, strlen(repo->root)));
        return pw_folder_make_ignored(*out, err);
    }
    const char *own = pw_path_join(repo->arena, repo->root, PW_FOLDER_NAME);
    *out = pw_path_join(repo->arena, own, "work");
    return pw_folder_make_ignored(own, err);
}

static enum pw_status lock_slot(struct pw_workspace *workspace, const char *cache,
                                struct pw_error *err)
{
    for (int slot = 0; slot < MOST_SLOTS; slot++) {
        const char *folder = pw_arena_printf(workspace->arena, "%s/%d", cache, slot);
        enum pw_status status = pw_folder_make(folder, err);
        if (status != PW_OK)
            return status;
        const char *path = pw_path_join(workspace->arena, folder, "lock");
        workspace->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (workspace->lock < 0)
            return pw_fail(err, PW_EMACHINE, "cannot open %s: %s", path, strerror(errno));
        /* Some cluster file systems have no locks at all. */
        if (flock(workspace->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            workspace->folder = pw_path_resolve(workspace->arena, folder);
            return PW_OK;
        }
        close(workspace->lock);
    }
    return pw_fail(err, PW_EMACHINE, "%d other perfwards are building in %s", MOST_SLOTS, cache);
}

enum pw_status pw_workspace_open(struct pw_workspace *out, struct pw_repo *repo,
                                 const char *variant, struct pw_error *err)
{
    *out = (struct pw_workspace){.arena = repo->arena, .mutex = PTHREAD_MUTEX_INITIALIZER};
    out->times = pw_arena_alloc(repo->arena, 1, sizeof *out->times);
    const char *cache = NULL;
    enum pw_status status = pw_variant_parse(repo->arena, &out->variant, variant, err);
    if (status != PW_OK)
        return status;
    status = find_cache(repo, &cache, err);
    const char *top = cache;
    if (variant)
        cache = pw_arena_printf(repo->arena, "%s/variant-%016" PRIx64, cache,
                                pw_hash(PW_HASH_START, variant, strlen(variant)));
    if (status == PW_OK)
        status = lock_slot(out, cache, err);
    if (status != PW_OK)
        return pw_fail(err, status, "%s. PERFWARD_CACHE can name another folder to build in",
                       err->message);
    out->cache = pw_path_resolve(repo->arena, top);
    out->records = pw_arena_printf(repo->arena, "%s/" PW_FOLDER_NAME "/footprints", repo->root);
    if (!pw_path_below(pw_path_parent(repo->arena, out->records), top))
        out->records = pw_path_join(repo->arena, out->cache, "footprints");
    repo->private_objects = pw_path_join(repo->arena, out->folder, "objects");
    pw_path_remove(repo->private_objects);
    return pw_folder_make(repo->private_objects, err);
}

static const char *side_path(const struct pw_workspace *workspace, enum pw_side side,
                             const char *suffix)
{
    return pw_arena_printf(workspace->arena, "%s/%s%s", workspace->folder, pw_side_name(side),
                           suffix);
}

void pw_workspace_close(struct pw_workspace *workspace)
{
    if (!workspace->folder)
        return;
    struct pw_error ignored; /* without its stamp, a side is merely built again */
    for (enum pw_side side = 0; side < PW_SIDES; side++)
        if (workspace->stamps[side])
            pw_file_write_text(side_path(workspace, side, ".built"), workspace->stamps[side],
                               &ignored);
    /* A daemon that was started under watch could open no file once we are gone. */
    if (workspace->left_processes)
        pw_process_sweep();
    close(workspace->lock);
    workspace->folder = NULL;
}

static bool is_full(const char *folder)
{
    struct statvfs disk;
    return folder && statvfs(folder, &disk) == 0 && disk.f_blocks &&
           (uintmax_t)(geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize < FULL_DISK_BYTES;
}

/* A tool may have freed the space by the time it ends, or may speak another language. */
bool pw_workspace_is_exhausted(const struct pw_workspace *workspace, const char *output,
                               size_t length)
{
    for (const char *const *sign =
             PW_WORDS("No space left on device", "Disk quota exceeded", "virtual memory exhausted",
                      "Killed signal terminated program");
         output && *sign; sign++)
        if (memmem(output, length, *sign, strlen(*sign)))
            return true;
    return is_full(workspace->folder) || is_full(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
}

static const char *shared_path(const struct pw_workspace *workspace, const char *name)
{
    return pw_path_join(workspace->arena, workspace->folder, name);
}

/* What both sides' builds use is made once, by whichever comes first. */
static enum pw_status make_tools(struct pw_workspace *workspace, const struct pw_build *build,
                                 struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    if (workspace->has_tools)
        return PW_OK;
    if (build->from_scratch)
        pw_path_remove(shared_path(workspace, "ccache"));
    enum pw_status status =
        pw_stand_ins_make(arena, shared_path(workspace, "tools"), &workspace->variant, err);
    if (status == PW_OK && build->layouts)
        status = pw_linker_make(arena, shared_path(workspace, "linkers"), err);
    workspace->has_tools = status == PW_OK;
    return status;
}

struct build_run {
    struct pw_arena *arena;
    struct pw_spawn_request spawn;
    struct pw_capture *capture;
};

static enum pw_status run_process(void *context, bool watched, struct pw_error *err)
{
    (void)watched;
    const struct build_run *run = context;
    return pw_process_run(run->arena, run->capture, run->spawn, true, 0, err);
}

/* Time in which both sides build counts once. */
static enum pw_status run_line(struct pw_workspace *workspace, struct pw_capture *out,
                               enum pw_side side, const struct pw_build *build,
                               const struct pw_site *site, const struct pw_stand_ins *stand_ins,
                               struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    struct pw_strings programs = pw_recipe_programs(build->config, build->source);
    pthread_mutex_lock(&workspace->mutex);
    struct pw_strings env = pw_environment_of_build(arena, workspace->folder);
    enum pw_status status = make_tools(workspace, build, err);
    if (workspace->building++ == 0)
        workspace->building_since_ns = pw_clock_now_ns();
    pthread_mutex_unlock(&workspace->mutex);

    pw_stand_ins_enlist(arena, &env, stand_ins);
    if (build->layouts)
        pw_linker_enlist(arena, &env, shared_path(workspace, "linkers"),
                         side_path(workspace, side, ".layouts"), &programs);
    struct build_run run = {arena,
                            {.argv = PW_WORDS("/bin/sh", "-c", build->config->build),
                             .folder = site->folder,
                             .env = pw_environment_redirect(arena, site, &env, NULL).items},
                            out};
    struct pw_footprint *footprint = &workspace->footprints[side];
    pw_process_adopt_orphans();
    if (status == PW_OK)
        status =
            footprint->lacked_privileges
                ? run_process(&run, false, err)
                : pw_footprint_take_files(arena, footprint, site->folder, run_process, &run, err);

    pthread_mutex_lock(&workspace->mutex);
    workspace->left_processes |= footprint->escapes != NULL;
    if (--workspace->building == 0)
        workspace->times->build_ns += pw_clock_since_ns(workspace->building_since_ns);
    pthread_mutex_unlock(&workspace->mutex);
    return status;
}

static enum pw_status describe_failure(const struct pw_workspace *workspace, const char *subject,
                                       const struct pw_build *build, const struct pw_site *site,
                                       const struct pw_capture *capture, const char *log,
                                       struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    const char *tail = pw_text_tail(arena, capture->output.data, LOG_LINES);
    bool exhausted =
        pw_workspace_is_exhausted(workspace, capture->output.data, capture->output.length);
    struct pw_strings names = {0};
    pw_environment_redirect(arena, site, &(struct pw_strings){0}, &names);
    const char *advice = pw_arena_printf(arena,
                                         "\nPaths in %s were pointed into its checkout. That has "
                                         "no file that git ignores, unless it is under \"link\".",
                                         pw_strings_some(arena, &names));
    return pw_fail(
        err, exhausted ? PW_EMACHINE : PW_EBUILD, "%s %s%s. Its whole log is %s\n$ %s\n%s%s",
        subject, pw_process_describe(arena, capture->wait_status),
        exhausted ? ", with the disk or the memory full" : "", log, build->config->build,
        strlen(tail) > 6000 ? tail + strlen(tail) - 6000 : tail, names.count ? advice : "");
}

static enum pw_status run_build(struct pw_workspace *workspace, enum pw_side side,
                                const struct pw_build *build, const struct pw_site *site,
                                struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    const struct pw_stand_ins stand_ins = {.folder = shared_path(workspace, "tools"),
                                           .checkout = site->folder,
                                           .objects = shared_path(workspace, "ccache"),
                                           .applied = side_path(workspace, side, ".applied"),
                                           .variant = &workspace->variant};
    struct pw_capture capture;
    enum pw_status status =
        workspace->variant.text ? pw_folder_make(stand_ins.applied, err) : PW_OK;
    if (status == PW_OK)
        status = run_line(workspace, &capture, side, build, site, &stand_ins, err);
    unsigned *failures = &workspace->failures[side];
    const char *log = side_path(
        workspace, side, *failures ? pw_arena_printf(arena, "-%u.log", *failures + 1) : ".log");
    if (status == PW_OK)
        status = pw_file_write(log, capture.output.data, capture.output.length, err);
    if (status != PW_OK)
        return status;
    const char *subject =
        pw_arena_printf(arena, "the build of the %s (%s)", pw_side_name(side), build->label);
    /* Also of a build that failed, which `ci` might otherwise excuse. */
    const struct pw_footprint *footprint = &workspace->footprints[side];
    const char *crossing = pw_crossing_of_files(
        arena, site, side_path(workspace, side == PW_BASE ? PW_HEAD : PW_BASE, ""), footprint);
    if (crossing)
        return pw_fail(err, PW_EINPUT, "%s %s", subject, crossing);
    if (capture.wait_status != 0) {
        ++*failures;
        return describe_failure(workspace, subject, build, site, &capture, log, err);
    }
    status = pw_stand_ins_check(arena, &stand_ins, capture.output.data, err);
    return status == PW_OK ? pw_inputs_record(side_path(workspace, side, ".inputs"), footprint,
                                              workspace->cache, err)
                           : status;
}

/* On top of whatever the side's folder holds. */
static enum pw_status check_out_and_build(struct pw_workspace *workspace, enum pw_side side,
                                          const struct pw_build *build, const struct pw_site *site,
                                          struct pw_error *err)
{
    const char *folder = site->folder;
    enum pw_status status = pw_checkout_update(folder, build->source, err);
    for (size_t i = 0; status == PW_OK && i < build->config->link.count; i++)
        status = pw_checkout_link(folder, &build->source->repo, build->config->link.items[i], err);
    if (status == PW_OK && build->config->build)
        status = run_build(workspace, side, build, site, err);
    return status == PW_OK ? pw_inventory_take(folder, side_path(workspace, side, ".files"), err)
                           : status;
}

static void announce(struct pw_workspace *workspace, enum pw_side side,
                     const struct pw_build *build, const char *why)
{
    const char *name = pw_side_name(side);
    pthread_mutex_lock(&workspace->mutex);
    if (!build->config->build)
        pw_progress_step(build->progress, "Checking out the %s (%s)", name, build->label);
    else
        pw_progress_step(build->progress, "Building the %s (%s)%s%s", name, build->label,
                         *why ? ": " : "", why);
    pthread_mutex_unlock(&workspace->mutex);
}

static enum pw_status build_clean(struct pw_workspace *workspace, enum pw_side side,
                                  const struct pw_build *build, const struct pw_site *site,
                                  const char *why, struct pw_error *err)
{
    enum pw_status status = pw_interrupt_check(err);
    if (status != PW_OK)
        return status;
    announce(workspace, side, build, why);
    for (const char *const *suffix = PW_WORDS("", ".layouts", ".applied", ".inputs"); *suffix;
         suffix++)
        if (!pw_path_remove(side_path(workspace, side, *suffix)))
            return pw_fail(err, PW_EMACHINE, "cannot empty %s. Remove it by hand",
                           side_path(workspace, side, *suffix));
    bool watched = !workspace->footprints[side].lacked_privileges;
    status = check_out_and_build(workspace, side, build, site, err);
    return watched && workspace->footprints[side].lacked_privileges
               ? build_clean(workspace, side, build, site,
                             "it needs privileges, so it cannot be watched", err)
               : status;
}

/* How a side's last build stands to the one that is wanted. */
struct standing {
    const char *stamp;    /* the recipe, the variables, and then the sources */
    const char *obstacle; /* why not even an incremental build can start from it */
    const char *outdated; /* why else it cannot be kept: "" for other sources */
};

static struct standing judge(const struct pw_workspace *workspace, enum pw_side side,
                             const struct pw_build *build)
{
    struct pw_arena *arena = workspace->arena;
    const char *recipe = pw_recipe_of(workspace->folder, build->config, build->source,
                                      &workspace->variant, build->layouts);
    const char *variables = build->config->build ? pw_recipe_variables(arena) : "";
    const char *sources = pw_source_identity(build->source);
    struct standing standing = {pw_arena_printf(arena, "%s%s%s", recipe, variables, sources),
                                .obstacle = workspace->clashes[side]};
    const char *built = workspace->stamps[side];
    bool is_ours = built != NULL;
    if (!is_ours && !build->from_scratch)
        built = pw_file_text(arena, side_path(workspace, side, ".built"));
    if (standing.obstacle)
        return standing;
    if (built)
        standing.obstacle = pw_recipe_change(arena, built, recipe);
    else if (build->from_scratch)
        standing.obstacle = "--rebuild was given";
    else
        standing.obstacle = pw_path_exists(side_path(workspace, side, ""))
                                ? "its last build or run did not finish"
                                : "the cache has no build of it";
    if (!standing.obstacle && !is_ours)
        standing.obstacle = pw_inputs_change(arena, side_path(workspace, side, ".inputs"));
    if (standing.obstacle)
        return standing;
    standing.outdated =
        pw_text_ends(built, sources) ? pw_recipe_change(arena, built, variables) : "";
    if (!standing.outdated && !is_ours && pw_text_starts(built, UNSEEN))
        standing.outdated = "what its last build read could not be seen";
    return standing;
}

bool pw_workspace_holds(const struct pw_workspace *workspace, enum pw_side side,
                        const struct pw_build *build)
{
    struct standing standing = judge(workspace, side, build);
    return !standing.obstacle && !standing.outdated;
}

void pw_workspace_separate(struct pw_workspace *workspace)
{
    const char *path = pw_inputs_clash(&workspace->footprints[PW_BASE],
                                       &workspace->footprints[PW_HEAD], workspace->cache);
    for (enum pw_side side = 0; path && side < PW_SIDES; side++) {
        workspace->stamps[side] = NULL;
        workspace->clashes[side] =
            pw_arena_printf(workspace->arena, "both builds used %s at once", path);
    }
}

/* What a link leads to may lie elsewhere in the working tree. */
static struct pw_strings shared_folders(const struct pw_workspace *workspace,
                                        const struct pw_build *build)
{
    struct pw_arena *arena = workspace->arena;
    const char *root = build->source->repo.root;
    struct pw_strings wanted = {0};
    struct pw_strings shared = {0};
    pw_strings_extend(arena, &wanted,
                      PW_WORDS(pw_path_join(arena, root, PW_FOLDER_NAME), workspace->cache,
                               pw_environment_prefix(arena), getenv("TMPDIR")));
    PW_EACH(path, build->config->link.items, build->config->link.count) {
        struct stat info;
        if (lstat(pw_path_join(arena, root, *path), &info) == 0 && S_ISLNK(info.st_mode))
            pw_strings_add(arena, &wanted, pw_path_join(arena, root, *path));
    }
    PW_EACH(path, wanted.items, wanted.count) {
        const char *real = pw_path_resolve(arena, *path);
        if (real && pw_path_below(root, real))
            pw_strings_add(arena, &shared, real);
    }
    return shared;
}

static const char *layout_not_varied(const struct pw_workspace *workspace,
                                     const struct pw_build *build)
{
    if (strchr(workspace->folder, ':'))
        return "a compiler's search path cannot hold the colon in the cache's path; see "
               "PERFWARD_CACHE";
    if (!build->config->build)
        return "perfward did not build the programs";
    return build->layouts
               ? "the build linked no program under its final name through gcc or clang, "
                 "or chose its linker by a path and not with -fuse-ld"
               : "layouts are turned off";
}

enum pw_status pw_workspace_build(struct pw_workspace *workspace, struct pw_site *out,
                                  enum pw_side side, const struct pw_build *build,
                                  struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    struct standing last = judge(workspace, side, build);
    workspace->clashes[side] = NULL;
    unlink(side_path(workspace, side, ".built"));

    *out = (struct pw_site){
        .folder = side_path(workspace, side, ""),
        .repository = build->source->repo.root,
        .shared = shared_folders(workspace, build),
        .outside = pw_arena_alloc(arena, 1, sizeof *out->outside),
        .records = workspace->records,
        .built = build->config->build != NULL,
        .entries = build->config->entries,
        .entry_count = build->config->entry_count,
        .layouts = build->layouts,
        .layout_not_varied = layout_not_varied(workspace, build),
        .times = workspace->times,
        .jobs = build->jobs,
        .link_layouts = pw_layouts_link,
        .build_flags = pw_recipe_flags(arena, build->config->build),
    };
    enum pw_inventory_state files =
        last.obstacle ? PW_INVENTORY_UNKNOWN
                      : pw_inventory_restore(out->folder, side_path(workspace, side, ".files"));
    if (!last.obstacle && files == PW_INVENTORY_UNKNOWN)
        last.obstacle = "what the last run left could not be removed";
    if (!last.outdated && files == PW_INVENTORY_LACKING)
        last.outdated = "a run changed or removed files of its checkout";
    const char *why = last.obstacle ? last.obstacle : last.outdated;
    if (why && !last.obstacle && build->config->rebuild == PW_REBUILD_INCREMENTAL) {
        struct pw_error ignored; /* the clean build meets it again */
        bool lacked = workspace->footprints[side].lacked_privileges;
        announce(workspace, side, build, why);
        why = check_out_and_build(workspace, side, build, out, &ignored) == PW_OK &&
                      lacked == workspace->footprints[side].lacked_privileges
                  ? NULL
                  : "it failed on top of the last build";
    }
    enum pw_status status = why ? build_clean(workspace, side, build, out, why, err) : PW_OK;
    if (status == PW_OK && build->layouts)
        status = pw_linker_collect(arena, out, side_path(workspace, side, ".layouts"), err);
    out->outside->built = pw_inputs_written(arena, side_path(workspace, side, ".inputs"));
    workspace->stamps[side] =
        status == PW_OK
            ? pw_arena_printf(arena, "%s%s", workspace->footprints[side].unknown ? UNSEEN : "",
                              last.stamp)
            : NULL;
    return status;
}
