#include "measure/reach/changed.h"

#include "measure/footprint/contents.h"
#include "measure/reach/identity.h"
#include "os/files.h"
#include "profiling/symbols/demangle.h"
#include "profiling/symbols/symbols.h"
#include "util/text.h"

/* How closely, and how far, changed code is searched for what was inlined into it. */
#define STEP_BYTES 2
#define MOST_SEARCHED_BYTES 400000

struct pw_change_survey {
    struct pw_session *session;
    struct pw_arena *scratch;
    struct pw_binaries binaries;
    struct pw_index paths;   /* of the images that benchmarks loaded */
    struct pw_index entered; /* the symbols of changed functions, without their suffixes */
    struct pw_index inlined; /* the names of what those have in them */
    uint64_t searched_bytes;
    bool is_partial;
};

/* A function in one side's image. */
struct site_function {
    enum pw_side side;
    const char *path;
    const struct pw_piece *piece;
};

struct pw_change_survey *pw_change_survey_begin(struct pw_session *session)
{
    struct pw_arena *scratch = pw_arena_new();
    struct pw_change_survey *survey = pw_arena_alloc(scratch, 1, sizeof *survey);
    *survey = (struct pw_change_survey){session, scratch, .binaries.arena = scratch};
    return survey;
}

static const char *stem_of(struct pw_arena *arena, const struct pw_piece *piece)
{
    return pw_arena_slice(arena, piece->name, 1 + strcspn(piece->name + 1, "."));
}

static struct pw_binary *binary_of(struct pw_change_survey *survey, struct site_function function)
{
    return pw_binaries_open_file(&survey->binaries,
                                 pw_site_as_built(survey->scratch,
                                                  survey->session->request->sites[function.side],
                                                  function.path));
}

/* Overloads and a compiler's copies count once. */
static void add_function(struct pw_change_survey *survey, struct pw_changed_functions *out,
                         struct pw_index *known, struct site_function function)
{
    struct pw_arena *arena = survey->session->arena;
    const struct pw_frame *frame =
        pw_symbols_at(binary_of(survey, function), function.piece->address).items;
    const char *name = pw_demangle(survey->scratch, function.piece->name);
    const char *own =
        frame->file
            ? pw_path_below(survey->session->request->sites[function.side]->folder, frame->file)
            : NULL;
    const char *file = own ? own : frame->file;
    if (pw_index_add(survey->scratch, known, name) == out->count)
        *PW_APPEND(arena, out->items, out->count) = (struct pw_changed_function){
            pw_arena_copy(arena, name), file ? pw_arena_copy(arena, file) : NULL,
            frame->first_line ? frame->first_line : frame->line};
}

static void note_entered(struct pw_change_survey *survey, struct site_function function)
{
    const struct pw_piece *piece = function.piece;
    const size_t known = survey->entered.keys.count;
    pw_index_add(survey->scratch, &survey->entered, stem_of(survey->scratch, piece));
    struct pw_binary *binary = binary_of(survey, function);
    pw_binary_seek_debug(binary);
    if (survey->entered.keys.count == known || !binary->dwarf)
        return;
    for (uint64_t at = 0; at < piece->size && survey->searched_bytes < MOST_SEARCHED_BYTES;
         at += STEP_BYTES, survey->searched_bytes += STEP_BYTES) {
        const struct pw_frames frames = pw_symbols_at(binary, piece->address + at);
        PW_EACH(frame, frames.items + 1, frames.count - 1)
            pw_index_add(survey->scratch, &survey->inlined, frame->function);
    }
}

static void add_paths(struct pw_change_survey *survey, const struct pw_manifest *manifest)
{
    survey->is_partial |= !manifest->is_covered;
    PW_EACH(image, manifest->images, manifest->image_count)
        pw_index_add(survey->scratch, &survey->paths, image->path);
}

static void add_use(struct pw_change_survey *survey, const struct pw_job *job,
                    const struct pw_row_use *use, struct pw_changed_functions *out,
                    struct pw_index *known)
{
    struct pw_manifest *manifest = use->own.manifest;
    const enum pw_side side = manifest->side;
    const uint8_t *changes =
        pw_manifest_diff(job, manifest, side == PW_BASE ? PW_HEAD : PW_BASE)->changes;
    size_t number = 0;
    add_paths(survey, manifest);
    PW_EACH(image, manifest->images, manifest->image_count) {
        for (size_t i = 0; i < image->image->count; i++, number++) {
            if (changes[number] != PW_PIECE_CHANGED || !pw_use_has(&use->whole, number))
                continue;
            const struct site_function function = {side, image->path, &image->image->pieces[i]};
            note_entered(survey, function);
            if (pw_use_has(&use->own, number))
                add_function(survey, out, known, function);
        }
    }
}

struct pw_changed_functions pw_change_survey_add(struct pw_change_survey *survey,
                                                 const struct pw_job *job,
                                                 const struct pw_job_row *row)
{
    struct pw_changed_functions functions = {0};
    struct pw_index known = {0};
    bool is_known = row->carried || !row->present[PW_HEAD];
    if (row->carried)
        add_paths(survey, row->carried->use.manifest);
    /* The head's first, for its lines. */
    for (int side = PW_HEAD; side >= PW_BASE && pw_job_site(job, PW_BASE); side--) {
        PW_EACH(use, row->uses, row->use_count) {
            if ((int)use->own.manifest->side != side)
                continue;
            add_use(survey, job, use, &functions, &known);
            is_known |= use->is_full && row->result[PW_HEAD].state != PW_FAILED;
        }
    }
    survey->is_partial |= !is_known;
    return functions;
}

/* Returns whether any of the images differs. */
static bool add_not_run(struct pw_change_survey *survey, const struct pw_strings *paths,
                        struct pw_changed_functions *out, struct pw_index *known)
{
    struct pw_session *session = survey->session;
    struct pw_arena *scratch = survey->scratch;
    const struct pw_site *base = session->request->sites[PW_BASE];
    const struct pw_site *head = session->request->sites[PW_HEAD];
    struct pw_image_diff *diffs = pw_arena_alloc(scratch, paths->count, sizeof *diffs);
    struct pw_strings differing = {0};
    PW_EACH(path, paths->items, paths->count) {
        const char *before = pw_site_as_built(scratch, base, *path);
        const char *after = pw_site_as_built(scratch, head, *path);
        if (pw_contents_fingerprint(session, before, base->folder) ==
            pw_contents_fingerprint(session, after, head->folder))
            continue;
        const struct pw_image *other = pw_contents_image(session, before, base->folder);
        diffs[differing.count].image = pw_contents_image(session, after, head->folder);
        diffs[differing.count].other = other ? &other->digest : NULL;
        if (other && diffs[differing.count].image)
            pw_strings_add(scratch, &differing, *path);
    }
    pw_images_diff(scratch, diffs, differing.count);
    for (size_t i = 0; i < differing.count; i++) {
        const struct pw_image *image = diffs[i].image;
        PW_EACH(piece, image->pieces, image->count)
            if (piece->is_function && !piece->is_root &&
                diffs[i].changes[piece - image->pieces] == PW_PIECE_CHANGED &&
                pw_index_find(&survey->entered, stem_of(scratch, piece)) == PW_INDEX_NONE &&
                pw_index_find(&survey->inlined, pw_demangle(scratch, piece->name)) == PW_INDEX_NONE)
                add_function(survey, out, known,
                             (struct site_function){PW_HEAD, differing.items[i], piece});
    }
    return differing.count > 0;
}

/* Other programs have copies of the same functions, inlined in other ways. */
struct pw_changed_functions pw_change_survey_end(struct pw_change_survey *survey)
{
    const struct pw_site *const *sites = survey->session->request->sites;
    struct pw_changed_functions functions = {0};
    struct pw_index known = {0};
    struct pw_strings others = {0};
    PW_EACH(linked, sites[PW_HEAD]->linked, sites[PW_HEAD]->linked_count)
        pw_strings_add(survey->scratch, &others,
                       pw_path_below(sites[PW_HEAD]->folder, linked->path));
    if (sites[PW_BASE] && !survey->is_partial && survey->paths.keys.count &&
        !add_not_run(survey, &survey->paths.keys, &functions, &known))
        add_not_run(survey, &others, &functions, &known);
    pw_binaries_close(&survey->binaries);
    pw_arena_free(survey->scratch);
    return functions;
}
