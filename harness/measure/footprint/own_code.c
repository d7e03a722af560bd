#include "measure/footprint/own_code.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "measure/footprint/contents.h"
#include "measure/footprint/crossing.h"
#include "os/files.h"
#include "util/text.h"

struct inquiry {
    struct pw_arena *arena;
    struct pw_sink *sink;
    enum pw_side side;
    const struct pw_site *site;
    const struct pw_footprint *footprint;
    bool runs_own_binary;
    bool reads_own_file;
};

static bool is_binary(const char *path)
{
    return pw_file_is_program_with(path, PW_WORDS("\177ELF"));
}

/* The executables and libraries in a checkout, found once. */
static const struct pw_strings *programs_of(struct pw_session *session, enum pw_side side)
{
    struct pw_strings *paths = &session->programs[side];
    char *const roots[] = {(char *)session->request->sites[side]->folder, NULL};
    FTS *walk = paths->count ? NULL : fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *file = NULL; walk && (file = fts_read(walk));) {
        if (strcmp(file->fts_name, ".git") == 0)
            fts_set(walk, file, FTS_SKIP);
        else if (file->fts_info == FTS_F &&
                 (file->fts_statp->st_mode & S_IXUSR || strstr(file->fts_name, ".so")))
            pw_strings_add(session->arena, paths, pw_arena_copy(session->arena, file->fts_path));
    }
    if (walk)
        fts_close(walk);
    return paths;
}

/* A library's version does not count. */
static bool is_namesake(const struct pw_loaded *file, const char *path)
{
    const char *name = pw_path_name(path);
    if (!file->loader)
        return strcmp(name, file->name) == 0;
    return strncmp(name, file->name, (size_t)(strstr(file->name, ".so") - file->name) + 3) == 0;
}

/* The checkout's own version of a file from elsewhere; or NULL if it has none that differs. */
static const char *find_own(const struct inquiry *inquiry, const struct pw_loaded *file)
{
    struct pw_session *session = inquiry->sink->job->session;
    const struct pw_strings *programs = programs_of(session, inquiry->side);
    const char *own = NULL;
    PW_EACH(path, programs->items, programs->count) {
        if (!is_namesake(file, *path) || (!is_binary(*path) && is_binary(file->path)))
            continue;
        if (pw_contents_fingerprint(session, *path, inquiry->site->folder) ==
            pw_contents_fingerprint(session, file->path, inquiry->site->folder))
            return NULL;
        own = *path;
    }
    return own ? pw_path_below(inquiry->site->folder, own) : NULL;
}

static bool loads_own(const struct inquiry *inquiry, const struct pw_loaded *file)
{
    PW_EACH(other, inquiry->footprint->loaded, inquiry->footprint->loaded_count)
        if (is_namesake(file, other->path) && pw_path_below(inquiry->site->folder, other->path))
            return true;
    return false;
}

/* Beside the project's own programs, a pipeline may use the system's `sort`, or its zlib. */
static bool may_be_meant(const struct inquiry *inquiry, const struct pw_loaded *file)
{
    if (file->loader)
        return inquiry->runs_own_binary && !pw_path_below(inquiry->site->folder, file->loader);
    return loads_own(inquiry, file) ||
           (inquiry->runs_own_binary &&
            (pw_path_below("/usr/bin", file->path) || pw_path_below("/bin", file->path)));
}

static enum pw_status check_namesake(const struct inquiry *inquiry, const struct pw_loaded *file,
                                     struct pw_error *err)
{
    struct pw_arena *arena = inquiry->arena;
    const char *own = find_own(inquiry, file);
    if (!own)
        return PW_OK;
    const char *fact = pw_arena_printf(arena, "it %s %s, and not its own %s",
                                       file->loader ? "loads" : "runs", file->path, own);
    if (may_be_meant(inquiry, file)) {
        pw_sink_warn(inquiry->sink, inquiry->side, pw_arena_printf(arena, "a part of %s", fact));
        return PW_OK;
    }
    if (file->loader)
        return pw_fail(
            err, PW_EBENCHMARK,
            "%s, so no change to that could show. Give the entry \"env\": {\"LD_LIBRARY_PATH\": "
            "\"%s\"}, and take any rpath to the other copy out of the build",
            fact, pw_path_parent(arena, pw_path_join(arena, ".", own)));
    return pw_fail(err, PW_EBENCHMARK,
                   "%s, so no change to that could show. Call it as ./%s. To measure the other "
                   "copy on purpose, call it through a link with another name",
                   fact, own);
}

/* A program under `link` may also be a tool that drives the project's own scripts. */
static enum pw_status check_shared(const struct inquiry *inquiry, const struct pw_loaded *file,
                                   struct pw_error *err)
{
    const char *relative = pw_path_below(inquiry->site->repository, file->path);
    if (!relative || file->loader || inquiry->runs_own_binary || !is_binary(file->path))
        return PW_OK;
    const char *fact =
        pw_arena_printf(inquiry->arena, "both sides run the one %s in your working tree", relative);
    if (inquiry->site->built || !inquiry->reads_own_file ||
        inquiry->sink->job->entries[inquiry->side]->exe)
        return pw_fail(err, PW_EBENCHMARK,
                       "%s, so no change to that could show. Have \"build\" make it, take its "
                       "folder out of \"link\", and give its path from the repository's root",
                       fact);
    pw_sink_warn(inquiry->sink, inquiry->side, fact);
    return PW_OK;
}

static enum pw_status check_crossing(const struct inquiry *inquiry, struct pw_error *err)
{
    const struct pw_site *site = inquiry->site;
    const struct pw_site *other =
        pw_job_site(inquiry->sink->job, inquiry->side == PW_BASE ? PW_HEAD : PW_BASE);
    other = other && !pw_text_equal(other->folder, site->folder) ? other : NULL;
    const char *found =
        other ? pw_crossing_outside(inquiry->arena, site, other, inquiry->footprint) : NULL;
    if (!found)
        found = pw_crossing_of_files(inquiry->arena, site, other ? other->folder : NULL,
                                     inquiry->footprint);
    return found ? pw_fail(err, PW_EBENCHMARK, "the %s %s", pw_side_name(inquiry->side), found)
                 : PW_OK;
}

enum pw_status pw_own_code_check(struct pw_sink *sink, enum pw_side side,
                                 const struct pw_footprint *footprint, struct pw_error *err)
{
    const struct pw_site *site = pw_job_site(sink->job, side);
    if (!site->repository)
        return PW_OK;
    struct inquiry inquiry = {
        pw_arena_new(), sink, side, site, footprint, .reads_own_file = footprint->unknown != NULL};
    PW_EACH(file, footprint->loaded, footprint->loaded_count)
        inquiry.runs_own_binary |= pw_path_below(site->folder, file->path) && is_binary(file->path);
    PW_EACH(path, footprint->read.keys.items, footprint->read.keys.count)
        inquiry.reads_own_file |= pw_path_below(site->folder, *path) && pw_path_exists(*path);

    enum pw_status status = check_crossing(&inquiry, err);
    PW_EACH(file, footprint->loaded, footprint->loaded_count) {
        /* The libraries that perfward preloads are its own, also where it measures itself. */
        if (status != PW_OK || pw_path_below(site->folder, file->path) ||
            pw_text_starts(file->name, "libperfward-"))
            continue;
        status = check_namesake(&inquiry, file, err);
        if (status == PW_OK)
            status = check_shared(&inquiry, file, err);
    }
    if (!footprint->loaded_count && footprint->unknown)
        pw_sink_warn(sink, side,
                     pw_arena_printf(inquiry.arena, "whether it runs its own code is unchecked: %s",
                                     footprint->unknown));
    else if (status == PW_OK && !inquiry.reads_own_file)
        pw_sink_warn(sink, side, "it uses no file of the project's, so no change can show in it");
    pw_arena_free(inquiry.arena);
    return status;
}
