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

#include "os/clock.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "os/spawn_request.h"
#include "project/build/checkout.h"
#include "project/build/inventory.h"
#include "project/build/layouts.h"
#include "project/build/linker.h"
#include "project/build/recipe.h"
#include "project/build/reuse.h"
#include "util/random.h"
#include "util/text.h"

#define MOST_SLOTS 64
#define LOG_LINES 30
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
    if (variant)
        cache = pw_arena_printf(repo->arena, "%s/variant-%016" PRIx64, cache,
                                pw_hash(PW_HASH_START, variant, strlen(variant)));
    if (status == PW_OK)
        status = lock_slot(out, cache, err);
    if (status != PW_OK)
        return pw_fail(err, status, "%s. PERFWARD_CACHE can name another folder to build in",
                       err->message);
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
    close(workspace->lock);
    workspace->folder = NULL;
}

static void append_to_path(struct pw_arena *arena, struct pw_strings *env, const char *variable,
                           const char *folder)
{
    const char *before = getenv(variable);
    before = before ? before : "";
    pw_strings_add(
        arena, env,
        pw_arena_printf(arena, "%s=%s%s%s", variable, before, *before ? ":" : "", folder));
}

/*
 * pkg-config escapes spaces and non-ASCII in a path, which `$(pkg-config ...)` does not undo. So
 * the compiler gets such a path from its environment, and pkg-config a file with no path in it.
 */
static void avoid_escapes(const struct pw_workspace *workspace, struct pw_strings *env,
                          const char *prefix, const char *lib)
{
    struct pw_arena *arena = workspace->arena;
    struct pw_error ignored; /* the build then says that it found no perfward */
    pw_file_write_text(pw_path_join(arena, workspace->folder, "perfward.pc"),
                       "Name: perfward\nDescription: perfward\nVersion: " PW_VERSION
                       "\nLibs: -lperfward\n",
                       &ignored);
    append_to_path(arena, env, "CPATH", pw_path_join(arena, prefix, "include"));
    append_to_path(arena, env, "LIBRARY_PATH", lib);
    append_to_path(arena, env, "LD_RUN_PATH", lib);
}

/* Lets a build find the libperfward that belongs to this command, wherever that is installed. */
static struct pw_strings build_environment(const struct pw_workspace *workspace)
{
    struct pw_arena *arena = workspace->arena;
    struct pw_strings env = {0};
    pw_strings_extend(arena, &env, pw_git_variables());
    const char *self = pw_path_resolve(arena, "/proc/self/exe");
    const char *prefix = pw_path_parent(arena, pw_path_parent(arena, self ? self : "."));
    const char *lib = pw_path_installed(arena, "");
    if (!lib)
        return env;
    const char *packages = pw_path_join(arena, lib, "pkgconfig");
    if (lib[strspn(lib, PW_TEXT_PLAIN "+=@,")] &&
        pw_path_exists(pw_path_join(arena, prefix, "include/perfward.h"))) {
        avoid_escapes(workspace, &env, prefix, lib);
        packages = pw_arena_printf(arena, "%s:%s", workspace->folder, packages);
    }
    append_to_path(arena, &env, "PKG_CONFIG_PATH", packages);
    append_to_path(arena, &env, "CMAKE_PREFIX_PATH", prefix);
    return env;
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

/* Time in which both sides build counts once. */
static enum pw_status run_line(struct pw_workspace *workspace, struct pw_capture *out,
                               enum pw_side side, const struct pw_build *build,
                               const struct pw_stand_ins *stand_ins, struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    struct pw_strings programs = pw_recipe_programs(build->config, build->source);
    pthread_mutex_lock(&workspace->mutex);
    struct pw_strings env = build_environment(workspace);
    enum pw_status status = make_tools(workspace, build, err);
    if (workspace->building++ == 0)
        workspace->building_since_ns = pw_clock_now_ns();
    pthread_mutex_unlock(&workspace->mutex);

    pw_stand_ins_enlist(arena, &env, stand_ins);
    if (build->layouts)
        pw_linker_enlist(arena, &env, shared_path(workspace, "linkers"),
                         side_path(workspace, side, ".layouts"), &programs);
    const struct pw_spawn_request spawn = {.argv = PW_WORDS("/bin/sh", "-c", build->config->build),
                                           .folder = stand_ins->checkout,
                                           .env = env.items};
    if (status == PW_OK)
        status = pw_process_run(arena, out, spawn, true, 0, err);

    pthread_mutex_lock(&workspace->mutex);
    if (--workspace->building == 0)
        workspace->times->build_ns += pw_clock_since_ns(workspace->building_since_ns);
    pthread_mutex_unlock(&workspace->mutex);
    return status;
}

static enum pw_status run_build(struct pw_workspace *workspace, enum pw_side side,
                                const struct pw_build *build, struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    const struct pw_stand_ins stand_ins = {.folder = shared_path(workspace, "tools"),
                                           .checkout = side_path(workspace, side, ""),
                                           .objects = shared_path(workspace, "ccache"),
                                           .applied = side_path(workspace, side, ".applied"),
                                           .variant = &workspace->variant};
    struct pw_capture capture;
    enum pw_status status =
        workspace->variant.text ? pw_folder_make(stand_ins.applied, err) : PW_OK;
    if (status == PW_OK)
        status = run_line(workspace, &capture, side, build, &stand_ins, err);
    unsigned *failures = &workspace->failures[side];
    const char *log = side_path(
        workspace, side, *failures ? pw_arena_printf(arena, "-%u.log", *failures + 1) : ".log");
    if (status == PW_OK)
        status = pw_file_write(log, capture.output.data, capture.output.length, err);
    if (status != PW_OK)
        return status;
    if (capture.wait_status == 0)
        return pw_stand_ins_check(arena, &stand_ins, capture.output.data, err);
    ++*failures;
    const char *tail = pw_text_tail(arena, capture.output.data, LOG_LINES);
    bool exhausted =
        pw_workspace_is_exhausted(workspace, capture.output.data, capture.output.length);
    return pw_fail(err, exhausted ? PW_EMACHINE : PW_EBUILD,
                   "the build of the %s (%s) %s%s. Its whole log is %s\n$ %s\n%s",
                   pw_side_name(side), build->label,
                   pw_process_describe(arena, capture.wait_status),
                   exhausted ? ", with the disk or the memory full" : "", log, build->config->build,
                   strlen(tail) > 6000 ? tail + strlen(tail) - 6000 : tail);
}

static enum pw_status check_out_and_build(struct pw_workspace *workspace, enum pw_side side,
                                          const struct pw_build *build, struct pw_error *err)
{
    const char *folder = side_path(workspace, side, "");
    enum pw_status status = pw_checkout_update(folder, build->source, err);
    for (size_t i = 0; status == PW_OK && i < build->config->link.count; i++)
        status = pw_checkout_link(folder, &build->source->repo, build->config->link.items[i], err);
    if (status == PW_OK && build->config->build)
        status = run_build(workspace, side, build, err);
    return status == PW_OK ? pw_inventory_take(folder, side_path(workspace, side, ".files"), err)
                           : status;
}

static void announce(struct pw_workspace *workspace, enum pw_side side,
                     const struct pw_build *build, const char *why_afresh)
{
    const char *name = pw_side_name(side);
    pthread_mutex_lock(&workspace->mutex);
    if (!build->config->build)
        pw_progress_step(build->progress, "Checking out the %s (%s)", name, build->label);
    else
        pw_progress_step(build->progress, "Building the %s (%s)%s%s", name, build->label,
                         why_afresh ? " from scratch: " : "", why_afresh ? why_afresh : "");
    pthread_mutex_unlock(&workspace->mutex);
}

/* Brings the last build up to date. Or else says why only a clean one will do. */
static const char *update_side(struct pw_workspace *workspace, enum pw_side side,
                               const struct pw_build *build, bool is_whole)
{
    struct pw_arena *arena = workspace->arena;
    const char *folder = side_path(workspace, side, "");
    struct pw_strings kept = pw_reuse_folders(arena, folder);
    struct pw_strings settings;
    struct pw_error ignored; /* the clean build meets it again */
    if (build->config->rebuild == PW_REBUILD_CLEAN)
        return "\"rebuild\" is \"clean\"";
    struct pw_reuse reuse = pw_reuse_judge(folder, build->source, &kept);
    if (build->config->rebuild == PW_REBUILD_AUTO) {
        if (!is_whole)
            return "a run changed or removed files of its checkout";
        if (!kept.count)
            return "only CMake and Ninja are sure to follow headers; see \"rebuild\"";
        if (reuse.obstacle)
            return reuse.obstacle;
        if (pw_checkout_clean(folder, build->source, &kept, &ignored) != PW_OK)
            return "its checkout could not be cleaned";
    }
    announce(workspace, side, build, NULL);
    if (pw_reuse_forget(arena, &settings, &kept, reuse.keeps_checks, &ignored) != PW_OK ||
        check_out_and_build(workspace, side, build, &ignored) != PW_OK)
        return "it failed on top of the last build";
    return pw_reuse_confirm(arena, &settings, &kept) ? NULL
                                                     : "CMake's options came out differently";
}

static enum pw_status build_afresh(struct pw_workspace *workspace, enum pw_side side,
                                   const struct pw_build *build, const char *why,
                                   struct pw_error *err)
{
    enum pw_status status = pw_interrupt_check(err);
    if (status != PW_OK)
        return status;
    announce(workspace, side, build, why);
    for (const char *const *suffix = PW_WORDS("", ".layouts", ".applied"); *suffix; suffix++)
        if (!pw_path_remove(side_path(workspace, side, *suffix)))
            return pw_fail(err, PW_EMACHINE, "cannot empty %s. Remove it by hand",
                           side_path(workspace, side, *suffix));
    return check_out_and_build(workspace, side, build, err);
}

/* What the side holds: its recipe, and then its sources. NULL if that is not known. */
static const char *stamp_of_side(const struct pw_workspace *workspace, enum pw_side side,
                                 const struct pw_build *build)
{
    if (workspace->stamps[side] || build->from_scratch)
        return workspace->stamps[side];
    return pw_file_text(workspace->arena, side_path(workspace, side, ".built"));
}

bool pw_workspace_holds(const struct pw_workspace *workspace, enum pw_side side,
                        const struct pw_build *build)
{
    const char *built = stamp_of_side(workspace, side, build);
    return built && pw_text_ends(built, pw_source_identity(build->source));
}

static const char *why_not_kept(const struct pw_workspace *workspace, enum pw_side side,
                                const struct pw_build *build, const char *recipe)
{
    const char *built = stamp_of_side(workspace, side, build);
    if (built)
        return pw_recipe_change(workspace->arena, built, recipe);
    if (build->from_scratch)
        return "--rebuild was given";
    return pw_path_exists(side_path(workspace, side, "")) ? "its last build or run did not finish"
                                                          : "the cache has no build of it";
}

static const char *layout_not_varied(const struct pw_workspace *workspace,
                                     const struct pw_build *build)
{
    if (strchr(workspace->folder, ':'))
        return "a compiler's search path cannot hold the colon in the cache's path; see "
               "PERFWARD_CACHE";
    if (!build->config->build)
        return "perfward did not build the programs";
    return build->layouts ? "the build linked no program in its checkout through gcc or clang, or "
                            "chose its linker by a path and not with -fuse-ld"
                          : "layouts are turned off";
}

enum pw_status pw_workspace_build(struct pw_workspace *workspace, struct pw_site *out,
                                  enum pw_side side, const struct pw_build *build,
                                  struct pw_error *err)
{
    struct pw_arena *arena = workspace->arena;
    const char *recipe = pw_recipe_of(workspace->folder, build->config, build->source,
                                      &workspace->variant, build->layouts);
    const char *stamp = pw_arena_printf(arena, "%s%s", recipe, pw_source_identity(build->source));
    const char *built = stamp_of_side(workspace, side, build);
    const char *why = why_not_kept(workspace, side, build, recipe);
    unlink(side_path(workspace, side, ".built"));

    *out = (struct pw_site){
        .folder = side_path(workspace, side, ""),
        .repository = build->source->repo.root,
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
    enum pw_inventory_state old =
        why ? PW_INVENTORY_UNKNOWN
            : pw_inventory_restore(out->folder, side_path(workspace, side, ".files"));
    if (!why && old == PW_INVENTORY_UNKNOWN)
        why = "what the last run left could not be removed";
    /* No checking out again: that would undo what the build did to tracked files. */
    if (!why && !(pw_text_equal(built, stamp) && old == PW_INVENTORY_WHOLE))
        why = update_side(workspace, side, build, old == PW_INVENTORY_WHOLE);
    enum pw_status status = why ? build_afresh(workspace, side, build, why, err) : PW_OK;
    if (status == PW_OK && build->layouts)
        status = pw_linker_collect(arena, out, side_path(workspace, side, ".layouts"), err);
    workspace->stamps[side] = status == PW_OK ? stamp : NULL;
    return status;
}
