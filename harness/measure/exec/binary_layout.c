#include "measure/exec/binary_layout.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "measure/footprint/contents.h"
#include "os/files.h"
#include "util/text.h"

/* A copy of this size costs about as much as a process start. Larger files are linked instead. */
#define MOST_COPIED_BYTES (2 << 20)

static bool is_small(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && info.st_size <= MOST_COPIED_BYTES &&
           !(info.st_mode & (S_ISUID | S_ISGID));
}

/* Whether a copy elsewhere behaves the same: it does not look for anything beside itself. */
static bool is_movable(const char *path)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_buffer bytes = pw_buffer_new(scratch);
    struct pw_error ignored;
    bool movable = is_small(path) &&
                   pw_file_read(&bytes, path, MOST_COPIED_BYTES, &ignored) == PW_OK &&
                   pw_text_starts(bytes.data, "\177ELF");
    static const char *const signs[] = {"$ORIGIN", "${ORIGIN}", "/proc/self/exe", "/proc/%d/exe",
                                        "dladdr"};
    for (size_t i = 0; movable && i < PW_COUNT(signs); i++)
        movable = !memmem(bytes.data, bytes.length, signs[i], strlen(signs[i]));
    pw_arena_free(scratch);
    return movable;
}

static bool can_execute_in(const char *folder)
{
    struct statvfs info;
    return statvfs(folder, &info) == 0 && !(info.f_flag & ST_NOEXEC);
}

static bool is_used(const struct pw_staging *staging, const struct pw_linked *linked)
{
    return staging->all_linked || linked->shared || pw_text_equal(linked->path, staging->file);
}

static bool is_linked(const struct pw_site *site, const char *file)
{
    for (size_t i = 0; i < site->linked_count; i++)
        if (pw_text_equal(site->linked[i].path, file))
            return true;
    return false;
}

static bool is_script(struct pw_arena *arena, const char *path)
{
    const char *text = is_small(path) ? pw_file_text(arena, path) : NULL;
    return text && pw_text_starts(text, "#!");
}

/* NULL if the side's layout can be varied. */
static const char *plan_side(struct pw_staging *staging, const struct pw_job *job,
                             enum pw_side side, const char *file, bool all_linked)
{
    struct pw_arena *scratch = pw_arena_new();
    const struct pw_site *site = pw_job_site(job, side);
    *staging = (struct pw_staging){.file = file, .all_linked = all_linked};
    const char *real = file ? pw_path_resolve(scratch, file) : NULL;
    if (real && is_linked(site, real))
        staging->file = pw_arena_copy(job->session->arena, real);
    bool indirect = !real || is_script(scratch, real);
    staging->all_linked |= indirect;
    pw_arena_free(scratch);

    if (site->linked_count == 0)
        return site->layout_not_varied;
    if (!indirect && !is_linked(site, staging->file))
        return "the build did not link this program through cc or c++, or renamed or changed it "
               "afterwards";
    const char *reason = NULL;
    PW_EACH(linked, site->linked, site->linked_count)
        if (!reason && is_used(staging, linked))
            reason = site->link_layouts(site, linked);
    return reason;
}

static bool are_other_programs(const struct pw_job *job, const char *const files[PW_SIDES])
{
    uint64_t prints[PW_SIDES];
    for (enum pw_side side = 0; side < PW_SIDES; side++) {
        if (!files[side] || !job->entries[side]->exe ||
            !pw_file_is_program_with(files[side], PW_WORDS("\177ELF")))
            return false;
        prints[side] =
            pw_contents_fingerprint(job->session, files[side], pw_job_site(job, side)->folder);
    }
    return prints[PW_BASE] != prints[PW_HEAD];
}

struct pw_binary_layout pw_binary_layout_as_built(struct pw_sink *sink,
                                                  const char *const files[PW_SIDES])
{
    sink->rotation.layouts = 0;
    return (struct pw_binary_layout){{{.file = files[PW_BASE]}, {.file = files[PW_HEAD]}},
                                     .direct = true};
}

struct pw_binary_layout pw_binary_layout_plan(struct pw_sink *sink,
                                              const char *const files[PW_SIDES], bool all_linked)
{
    const struct pw_job *job = sink->job;
    bool identical = true;
    PW_EACH(row, sink->rows.items, sink->rows.count)
        identical &= (*row)->identical || (*row)->carried;
    if (identical)
        return pw_binary_layout_as_built(sink, files);
    struct pw_binary_layout layout = {0};
    struct pw_side_list sides = pw_sink_sides(sink);
    const char *note = NULL;
    bool movable = can_execute_in(job->session->scratch);
    PW_EACH(side, sides.items, sides.count) {
        const char *reason = plan_side(&layout.sides[*side], job, *side, files[*side], all_linked);
        note = note ? note : reason;
        movable = movable && files[*side] && is_movable(files[*side]);
    }
    if (note && !pw_job_site(job, PW_HEAD)->repository && are_other_programs(job, files))
        note = PW_PLACED_APART;
    sink->rotation.layouts = note ? 0 : pw_job_site(job, sides.items[0])->layouts;
    PW_EACH(side, sides.items, sides.count) {
        PW_EACH(row, sink->rows.items, sink->rows.count)
            (*row)->result[*side].layout_not_varied = note;
        layout.sides[*side].copied = movable && !sink->rotation.layouts;
    }
    layout.direct = !pw_job_site(job, PW_HEAD)->linked_count ||
                    !(layout.sides[PW_BASE].all_linked || layout.sides[PW_HEAD].all_linked);
    return layout;
}

enum pw_status pw_binary_layout_next(struct pw_arena *arena, const struct pw_binary_layout *layout,
                                     const struct pw_sink *sink, enum pw_side side,
                                     const char **file, struct pw_error *err)
{
    const struct pw_rotation *rotation = &sink->rotation;
    const struct pw_site *site = pw_job_site(sink->job, side);
    const struct pw_staging *staging = &layout->sides[side];
    struct pw_arena *scratch = pw_arena_new();
    enum pw_status status = PW_OK;
    *file = staging->file;
    if (staging->copied) {
        *file = pw_arena_printf(arena, "%s/%s/%s", sink->slot->folder, pw_side_name(side),
                                pw_path_name(staging->file));
        status = pw_folder_make(pw_path_parent(scratch, *file), err);
        if (status == PW_OK)
            status = pw_file_copy(staging->file, *file, err);
    }
    for (size_t i = 0; status == PW_OK && rotation->layouts && i < site->linked_count; i++) {
        const struct pw_linked *linked = &site->linked[i];
        if (!is_used(staging, linked))
            continue;
        const char *variant =
            pw_arena_printf(scratch, "%s/%u", linked->variants, pw_rotation_layout(rotation));
        bool afresh = pw_text_equal(linked->path, staging->file) && is_small(variant);
        status = pw_file_replace(variant, linked->path, !afresh, err);
    }
    pw_arena_free(scratch);
    return status;
}

enum pw_status pw_binary_layout_restore(const struct pw_site *site, struct pw_error *err)
{
    enum pw_status status = PW_OK;
    for (size_t i = 0; site && status == PW_OK && i < site->linked_count; i++)
        status = pw_file_replace(site->linked[i].original, site->linked[i].path, true, err);
    return status;
}

static size_t length_of(const struct pw_staging *staging, const struct pw_strings *argv)
{
    const char *file = staging->copied ? pw_path_name(staging->file) : staging->file;
    size_t length = file ? strlen(file) : 0;
    for (size_t i = 0; i < argv->count; i++)
        length += strlen(argv->items[i]) + 1 + sizeof(char *);
    return length;
}

const char *pw_binary_layout_padding(struct pw_arena *arena, const struct pw_binary_layout *layout,
                                     const struct pw_strings argv[PW_SIDES], enum pw_side side)
{
    size_t own = length_of(&layout->sides[side], &argv[side]);
    size_t other = length_of(&layout->sides[!side], &argv[!side]);
    return pw_arena_printf(arena, "PERFWARD_PADDING=%*s", other > own ? (int)(other - own) : 0, "");
}
