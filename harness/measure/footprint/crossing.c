#include "measure/footprint/crossing.h"

#include <string.h>
#include <sys/stat.h>

#include "os/files.h"
#include "util/text.h"

#define HIDDEN "so no change to that could show"

static bool has(const struct pw_index *paths, const char *path)
{
    return pw_index_find(paths, path) != PW_INDEX_NONE;
}

static bool is_within(const char *folder, const char *path)
{
    return folder && (strcmp(folder, path) == 0 || pw_path_below(folder, path));
}

static bool is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static bool same_bytes(const char *one, const char *other)
{
    struct stat infos[2];
    if (stat(one, &infos[0]) != 0 || stat(other, &infos[1]) != 0 || !S_ISREG(infos[0].st_mode) ||
        !S_ISREG(infos[1].st_mode) || infos[0].st_size != infos[1].st_size)
        return false;
    if (infos[0].st_dev == infos[1].st_dev && infos[0].st_ino == infos[1].st_ino)
        return true;
    FILE *files[] = {fopen(one, "re"), fopen(other, "re")};
    char blocks[2][16384];
    bool same = files[0] && files[1];
    for (size_t got = sizeof blocks[0]; same && got == sizeof blocks[0];) {
        got = fread(blocks[0], 1, sizeof blocks[0], files[0]);
        same = fread(blocks[1], 1, sizeof blocks[1], files[1]) == got &&
               memcmp(blocks[0], blocks[1], got) == 0;
    }
    for (size_t i = 0; i < 2; i++)
        if (files[i])
            fclose(files[i]);
    return same;
}

static const char *in_working_tree(const struct pw_site *site, const char *path)
{
    PW_EACH(folder, site->shared.items, site->shared.count)
        if (is_within(*folder, path))
            return NULL;
    return pw_path_below(site->repository, path);
}

static const char *check_file(struct pw_arena *arena, const struct pw_site *site,
                              const char *other_folder, const char *path)
{
    const char *in_other = other_folder ? pw_path_below(other_folder, path) : NULL;
    const char *relative = in_other ? in_other : in_working_tree(site, path);
    /* The checkouts borrow the repository's objects. */
    if (!relative || pw_path_below(site->folder, path) || !is_file(path) ||
        strstr(pw_arena_printf(arena, "/%s/", relative), "/.git/"))
        return NULL;
    const char *own = pw_path_join(arena, site->folder, relative);
    if (same_bytes(own, path))
        return NULL;
    const char *fact = pw_arena_printf(arena, "uses %s of %s, and not of its own checkout, " HIDDEN,
                                       relative, in_other ? "the other side" : "your working tree");
    if (in_other)
        return pw_arena_printf(arena, "%s. Keep what the build makes inside the checkout", fact);
    return pw_arena_printf(arena,
                           "%s. Name it by its path from the repository's root. If both sides are "
                           "to share it, list it or its folder under \"link\"",
                           fact);
}

const char *pw_crossing_of_files(struct pw_arena *arena, const struct pw_site *site,
                                 const char *other_folder, const struct pw_footprint *footprint)
{
    const struct pw_strings uses[] = {footprint->read.keys, footprint->served_by.keys};
    PW_EACH(use, uses, PW_COUNT(uses)) {
        PW_EACH(path, use->items, use->count) {
            const char *crossing = has(&footprint->written, *path)
                                       ? NULL
                                       : check_file(arena, site, other_folder, *path);
            if (crossing)
                return crossing;
        }
    }
    return NULL;
}

static double changed_ns(const char *path, bool content)
{
    struct stat info = {0};
    stat(path, &info);
    const struct timespec *time = content ? &info.st_mtim : &info.st_ctim;
    return 1e9 * (double)time->tv_sec + (double)time->tv_nsec;
}

/*
 * Which step left one file for both sides, or NULL. Data or a library that only the first build
 * wrote is a download. Set-up steps are not watched, since they may start a server that is timed,
 * and they commonly write the same data.
 */
static const char *maker_of(const struct pw_site *site, const struct pw_site *other,
                            const struct pw_footprint *footprint, const char *path)
{
    bool loaded = false;
    bool executed = false;
    PW_EACH(file, footprint->loaded, footprint->loaded_count) {
        loaded |= strcmp(file->path, path) == 0;
        executed |= strcmp(file->path, path) == 0 && !file->loader;
    }
    if (has(&other->outside->built, path) && (executed || has(&site->outside->built, path)))
        return "build";
    double own_ns = site->outside->set_up_ns;
    double others_ns = other->outside->set_up_ns;
    return loaded && own_ns > 0 && others_ns > own_ns && !pw_path_below(site->folder, path) &&
                   changed_ns(path, false) >= others_ns
               ? "setup step"
               : NULL;
}

const char *pw_crossing_outside(struct pw_arena *arena, const struct pw_site *site,
                                const struct pw_site *other, const struct pw_footprint *footprint)
{
    PW_EACH(path, footprint->served_by.keys.items, footprint->served_by.keys.count)
        if (is_within(other->folder, *path))
            return "reaches a server that the other side started, " HIDDEN
                   ". Give each side's server an address of its own, such as a socket in its "
                   "checkout, or make the entry a service, with \"start\" and \"load\". Start a "
                   "server that is not under test before perfward";
    PW_EACH(path, footprint->read.keys.items, footprint->read.keys.count) {
        const char *maker =
            has(&footprint->written, *path) ? NULL : maker_of(site, other, footprint, *path);
        if (maker)
            return pw_arena_printf(arena,
                                   "uses %s, which the other side's %s wrote outside its "
                                   "checkout, " HIDDEN
                                   ". Have that step write inside the checkout, "
                                   "and take its folder out of \"link\" if it is there",
                                   *path, maker);
    }
    return NULL;
}

/* The folder that the program was built in, as far as that shows; or else the one that it is in. */
static const char *build_folder_of(struct pw_arena *arena, const char *program)
{
    const char *own = pw_path_parent(arena, program);
    for (const char *folder = own; strlen(folder) > 1; folder = pw_path_parent(arena, folder))
        for (const char *const *mark = PW_WORDS("CMakeCache.txt", "build.ninja", ".git"); *mark;
             mark++)
            if (pw_path_exists(pw_path_join(arena, folder, *mark)))
                return folder;
    return pw_text_equal(pw_path_name(own), "bin") ? pw_path_parent(arena, own) : own;
}

/* Where `program` would have the file that `other_program` has at `path`; or NULL. */
static const char *counterpart(struct pw_arena *arena, const char *program,
                               const char *other_program, const char *path)
{
    while (pw_text_equal(pw_path_name(program), pw_path_name(other_program)) &&
           strlen(program) > 1 && !pw_path_below(other_program, path)) {
        program = pw_path_parent(arena, program);
        other_program = pw_path_parent(arena, other_program);
    }
    if (!pw_path_below(other_program, path)) {
        program = build_folder_of(arena, program);
        other_program = build_folder_of(arena, other_program);
    }
    const char *relative = pw_path_below(other_program, path);
    return relative && strlen(other_program) > 1 && !pw_text_equal(other_program, "/usr")
               ? pw_path_join(arena, program, relative)
               : NULL;
}

/* A build makes its libraries before the programs that load them. */
static const char *check_library(struct pw_arena *arena, const struct pw_loaded *file,
                                 const char *other_program)
{
    const char *own = counterpart(arena, file->loader, other_program, file->path);
    if (!own)
        return NULL;
    const char *fact =
        pw_arena_printf(arena, "loads %s, as the other side does, " HIDDEN, file->path);
    const char *way_out = "Build each side in a folder of its own, and leave it there; or link "
                          "with an rpath that starts with $ORIGIN, and copy the libraries too";
    if (is_file(own) && !pw_text_equal(pw_path_resolve(arena, own), file->path))
        return same_bytes(own, file->path)
                   ? NULL
                   : pw_arena_printf(arena, "%s. Its own is %s. %s", fact, own, way_out);
    return changed_ns(file->path, true) > changed_ns(file->loader, true)
               ? pw_arena_printf(arena, "%s. That was built after %s. %s", fact, file->loader,
                                 way_out)
               : NULL;
}

static bool executes(const struct pw_footprint *footprint, const char *program)
{
    PW_EACH(file, footprint->loaded, footprint->loaded_count)
        if (strcmp(file->path, program) == 0)
            return true;
    return false;
}

const char *pw_crossing_of_libraries(struct pw_arena *arena, const struct pw_footprint *footprint,
                                     const struct pw_footprint *other)
{
    PW_EACH(file, footprint->loaded, footprint->loaded_count) {
        if (!file->loader || pw_text_starts(file->name, "libperfward") ||
            executes(other, file->loader))
            continue;
        PW_EACH(theirs, other->loaded, other->loaded_count) {
            const char *crossing = theirs->loader && strcmp(theirs->path, file->path) == 0 &&
                                           !executes(footprint, theirs->loader)
                                       ? check_library(arena, file, theirs->loader)
                                       : NULL;
            if (crossing)
                return crossing;
        }
    }
    return NULL;
}
