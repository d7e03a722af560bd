#include "measure/reach/manifest.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "image/elf_file.h"
#include "measure/footprint/contents.h"
#include "os/files.h"
#include "util/text.h"

#define CHECKOUT "\001"
/* A larger file outside the checkout counts by its size and its time. */
#define MOST_HASHED_BYTES (32 << 20)

const char *pw_site_as_built(struct pw_arena *arena, const struct pw_site *site, const char *path)
{
    path = pw_path_join(arena, site->folder, path);
    PW_EACH(linked, site->linked, site->linked_count)
        if (pw_text_equal(linked->path, path))
            return linked->original;
    return path;
}

static const char *path_on(struct pw_arena *arena, const struct pw_site *site,
                           const struct pw_used_file *file)
{
    return pw_site_as_built(arena, site,
                            pw_text_replace(arena, file->path, CHECKOUT, site->folder));
}

static bool is_own(const struct pw_used_file *file)
{
    return strstr(file->path, CHECKOUT);
}

static uint64_t hash_words(const char *text, const struct pw_site *site)
{
    return pw_hash_in_checkout(PW_HASH_START, text, strlen(text), site->folder);
}

/* A program may read the link's own text, which need not lead anywhere. */
static uint64_t state_of_link(struct pw_arena *scratch, const struct pw_site *site,
                              const struct pw_used_file *file)
{
    const char *path = pw_text_replace(scratch, file->path, CHECKOUT, site->folder);
    const char *target = pw_path_resolve(scratch, path);
    char text[PATH_MAX] = "";
    if (readlink(path, text, sizeof text - 1) < 0 && !target)
        return 0;
    return pw_hash_number(hash_words(text, site), hash_words(target ? target : "", site));
}

static uint64_t state_of(struct pw_arena *scratch, struct pw_session *session,
                         const struct pw_site *site, const struct pw_used_file *file)
{
    const char *path = path_on(scratch, site, file);
    struct stat info;
    if (file->use == PW_FILE_FOLLOWED)
        return state_of_link(scratch, site, file);
    if (stat(path, &info) != 0)
        return 0;
    uint64_t contents = 0;
    if (S_ISDIR(info.st_mode) && file->use == PW_FILE_LISTED) {
        const struct pw_strings names = pw_folder_list(scratch, path);
        contents = hash_words(pw_strings_join(scratch, &names, "/"), site);
    } else if (S_ISREG(info.st_mode) && !is_own(file) && info.st_size > MOST_HASHED_BYTES) {
        contents = pw_hash_number((uint64_t)info.st_size, (uint64_t)info.st_mtime);
    } else if (S_ISREG(info.st_mode) && file->use != PW_FILE_ENTERED) {
        contents = file->use == PW_FILE_READ ? pw_contents_hash(session, path, site->folder)
                                             : pw_contents_fingerprint(session, path, site->folder);
    }
    return pw_hash_number(contents, info.st_mode);
}

static uint64_t variables_of(struct pw_arena *scratch, struct pw_session *session,
                             const struct pw_site *site, const struct pw_manifest *manifest)
{
    uint64_t sum = 0;
    PW_EACH(file, manifest->files, manifest->file_count) {
        const char *path = path_on(scratch, site, file);
        struct stat info;
        if (file->use >= PW_FILE_READ && stat(path, &info) == 0 &&
            (file->use != PW_FILE_READ || info.st_size <= MOST_HASHED_BYTES))
            sum += pw_contents_variables(session, path);
    }
    return sum;
}

uint64_t pw_manifest_call(const struct pw_job *job, enum pw_side side)
{
    const struct pw_entry *entry = job->entries[side];
    struct pw_arena *scratch = pw_arena_new();
    struct pw_strings call = {0};
    const char *const texts[] = {entry->exe,     entry->command, entry->shell, entry->results,
                                 entry->pattern, entry->input,   entry->output};
    PW_EACH(text, texts, PW_COUNT(texts))
        pw_strings_add(scratch, &call, *text ? *text : "");
    pw_strings_extend(scratch, &call, entry->args.items);
    pw_strings_extend(scratch, &call, entry->env.items);
    uint64_t hash = hash_words(pw_strings_join(scratch, &call, "\n"), pw_job_site(job, side));
    pw_arena_free(scratch);
    return pw_hash_number(hash, (uint64_t)entry->expect_status);
}

static bool has(const struct pw_index *paths, const char *path)
{
    return pw_index_find(paths, path) != PW_INDEX_NONE;
}

static enum pw_file_use way_of_reading(const struct pw_footprint *footprint, enum pw_side side,
                                       const char *path)
{
    if (has(&footprint->opened, path))
        return PW_FILE_READ;
    const struct pw_coverage *coverage = &footprint->coverage[side];
    PW_EACH(covered, coverage->images, footprint->generates_code ? 0 : coverage->image_count)
        if (pw_text_equal(covered->path, path))
            return PW_FILE_ENTERED;
    PW_EACH(file, footprint->loaded, footprint->loaded_count)
        if (pw_text_equal(file->path, path))
            return PW_FILE_LOADED;
    return PW_FILE_READ;
}

/* What the kernel makes up as it is read; and the loader's index, whose outcome is seen anyway. */
static bool is_passing(const char *path)
{
    return pw_path_below("/proc", path) || pw_path_below("/sys", path) ||
           pw_path_below("/dev", path) || pw_text_equal(path, "/etc/ld.so.cache");
}

/* A pair's footprint has the other side's files too. */
static void add_files(const struct pw_job *job, struct pw_manifest *manifest,
                      const struct pw_footprint *footprint, const struct pw_index *paths,
                      enum pw_file_use use)
{
    struct pw_arena *arena = job->session->arena;
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_site *site = pw_job_site(job, manifest->side);
    const struct pw_site *other = pw_job_site(job, manifest->side == PW_BASE ? PW_HEAD : PW_BASE);
    PW_EACH(path, paths->keys.items, paths->keys.count) {
        if (!pw_text_starts(*path, site->folder) &&
            (is_passing(*path) || use == PW_FILE_FOLLOWED ||
             (other && pw_text_starts(*path, other->folder))))
            continue;
        if (has(&footprint->written, *path) ||
            (use == PW_FILE_EXAMINED && has(&footprint->read, *path)))
            continue;
        struct pw_used_file *file = PW_APPEND(arena, manifest->files, manifest->file_count);
        file->path = pw_text_replace(arena, *path, site->folder, CHECKOUT);
        file->use = use == PW_FILE_READ ? way_of_reading(footprint, manifest->side, *path) : use;
        file->state = state_of(scratch, job->session, site, file);
    }
    pw_arena_free(scratch);
}

static bool is_partial(const struct pw_job *job, enum pw_side side,
                       const struct pw_footprint *footprint)
{
    PW_EACH(path, footprint->updated.keys.items, footprint->updated.keys.count)
        if (pw_path_below(pw_job_site(job, side)->folder, *path))
            return true;
    return footprint->unknown || footprint->shares || footprint->escapes ||
           job->entries[side]->setup || job->entries[side]->prepare;
}

struct pw_manifest *pw_manifest_make(const struct pw_job *job, enum pw_side side,
                                     const struct pw_footprint *footprint)
{
    struct pw_arena *arena = job->session->arena;
    const struct pw_site *site = pw_job_site(job, side);
    const struct pw_coverage *coverage = &footprint->coverage[side];
    struct pw_manifest *manifest = pw_arena_alloc(arena, 1, sizeof *manifest);
    *manifest = (struct pw_manifest){pw_manifest_call(job, side),
                                     .piece_count = coverage->piece_count,
                                     .has_threads = coverage->has_threads,
                                     .has_other_programs = true,
                                     .is_partial = is_partial(job, side, footprint),
                                     .is_covered = coverage->epoch_count && !footprint->unknown &&
                                                   !footprint->shares,
                                     .side = side};
    PW_EACH(covered, coverage->images, coverage->image_count) {
        *PW_APPEND(arena, manifest->images, manifest->image_count) =
            (struct pw_used_image){pw_arena_copy(arena, pw_path_below(site->folder, covered->path)),
                                   &covered->image->digest, covered->image};
        manifest->has_other_programs &= covered->image->is_shared;
    }
    add_files(job, manifest, footprint, &footprint->read, PW_FILE_READ);
    add_files(job, manifest, footprint, &footprint->listed, PW_FILE_LISTED);
    add_files(job, manifest, footprint, &footprint->examined, PW_FILE_EXAMINED);
    /* Both sides may read the same files, and yet find other ones under a name. */
    add_files(job, manifest, footprint, &footprint->links, PW_FILE_FOLLOWED);
    struct pw_arena *scratch = pw_arena_new();
    PW_EACH(file, manifest->files, manifest->file_count) {
        const struct pw_image *image =
            file->use == PW_FILE_LOADED && is_own(file)
                ? pw_contents_image(job->session, path_on(scratch, site, file), site->folder)
                : NULL;
        /* Such as a stripped library, whose use of the others' data cannot be followed. */
        manifest->has_other_programs |= image != NULL;
    }
    manifest->variables = variables_of(scratch, job->session, site, manifest);
    pw_arena_free(scratch);
    return manifest;
}

/* Within one check, a file outside the checkouts is the same one to both sides. */
static bool has_other_files(const struct pw_job *job, const struct pw_manifest *manifest,
                            enum pw_side side)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_site *site = pw_job_site(job, side);
    bool differ = manifest->call != pw_manifest_call(job, side);
    PW_EACH(file, manifest->files, manifest->file_count)
        if (!differ && (is_own(file) || manifest->is_stored))
            differ = state_of(scratch, job->session, site, file) != file->state;
    differ = differ || (manifest->is_stored &&
                        variables_of(scratch, job->session, site, manifest) != manifest->variables);
    pw_arena_free(scratch);
    return differ;
}

static bool has_same_images(const struct pw_job *job, const struct pw_manifest *manifest,
                            const struct pw_site *site)
{
    struct pw_arena *scratch = pw_arena_new();
    bool same = true;
    PW_EACH(used, manifest->images, manifest->image_count)
        same &= pw_contents_fingerprint(job->session, pw_site_as_built(scratch, site, used->path),
                                        site->folder) == used->digest->fingerprint;
    pw_arena_free(scratch);
    return same;
}

static void diff_images(const struct pw_job *job, const struct pw_manifest *manifest,
                        const struct pw_site *site, struct pw_site_diff *out)
{
    static const struct pw_image missing;
    struct pw_arena *scratch = pw_arena_new();
    struct pw_image_diff *diffs = pw_arena_alloc(scratch, manifest->image_count, sizeof *diffs);
    bool looks_up = manifest->has_other_programs;
    for (size_t i = 0; i < manifest->image_count; i++) {
        const struct pw_image *image = pw_contents_image(
            job->session, pw_site_as_built(scratch, site, manifest->images[i].path), site->folder);
        diffs[i].other = manifest->images[i].digest;
        diffs[i].image = image ? image : &missing;
        looks_up |= diffs[i].image->looks_up_symbols;
    }
    pw_images_diff(scratch, diffs, manifest->image_count);
    uint8_t *changes = out->changes;
    PW_EACH(diff, diffs, manifest->image_count) {
        const struct pw_image_digest *digest = &diff->image->digest;
        /* An executable's exports are for whichever library wants them. */
        out->affects_all |= diff->affects_all ||
                            (diff->affects_exports && (looks_up || !diff->image->is_shared)) ||
                            (manifest->has_threads && digest->placement != diff->other->placement);
        out->has_other_exports |= digest->exports != diff->other->exports;
        changes = mempcpy(changes, diff->other_changes, diff->other->count);
    }
    pw_arena_free(scratch);
}

const struct pw_site_diff *pw_manifest_diff(const struct pw_job *job, struct pw_manifest *manifest,
                                            enum pw_side side)
{
    struct pw_site_diff *diff = &manifest->diffs[side];
    if (diff->is_known)
        return diff;
    *diff = (struct pw_site_diff){
        .is_known = true,
        .affects_all = manifest->is_partial || has_other_files(job, manifest, side),
        .changes = pw_arena_alloc(job->session->arena, manifest->piece_count, 1)};
    if (!(diff->affects_all && manifest->is_stored) &&
        !has_same_images(job, manifest, pw_job_site(job, side)))
        diff_images(job, manifest, pw_job_site(job, side), diff);
    return diff;
}

bool pw_use_holds(const struct pw_job *job, const struct pw_use *use, enum pw_side side,
                  bool piloted)
{
    const struct pw_site_diff *diff = pw_manifest_diff(job, use->manifest, side);
    if (diff->affects_all || (diff->has_other_exports && !piloted))
        return false;
    for (size_t i = 0; i < use->manifest->piece_count; i++)
        if (diff->changes[i] && pw_use_has(use, i))
            return false;
    return true;
}
