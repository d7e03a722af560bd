/*
 * manifest.h - all that one run of one side used, in a form that any site can be held against.
 *
 * If a site has the same files, and the same code and data in all that was entered, then the run
 * would have gone the same way there. In doubt, it does not have them.
 */
#ifndef PW_MEASURE_REACH_MANIFEST_H
#define PW_MEASURE_REACH_MANIFEST_H

#include "image/diff.h"
#include "measure/footprint/footprint.h"
#include "measure/job/job.h"

enum pw_file_use {
    PW_FILE_EXAMINED,
    PW_FILE_LISTED,
    PW_FILE_FOLLOWED, /* a symbolic link */
    PW_FILE_READ,
    PW_FILE_LOADED,
    PW_FILE_ENTERED, /* an image that counts by its pieces */
    PW_FILE_USES
};

struct pw_used_file {
    const char *path; /* with a mark in place of the checkout */
    enum pw_file_use use;
    uint64_t state;
};

struct pw_used_image {
    const char *path; /* in the checkout */
    const struct pw_image_digest *digest;
    const struct pw_image *image; /* NULL in a manifest from an earlier check */
};

/* How a site differs. */
struct pw_site_diff {
    bool is_known;
    bool affects_all;
    bool has_other_exports;
    uint8_t *changes; /* for each piece of the manifest's images */
};

struct pw_manifest {
    uint64_t call;
    uint64_t variables; /* of the environment, which its files name */
    struct pw_used_file *files;
    size_t file_count;
    struct pw_used_image *images;
    size_t image_count;
    size_t piece_count;
    bool has_threads;
    bool has_other_programs; /* than those images, which may look anything up in them */

    bool is_covered; /* all that it entered of the project's code is known */

    /* These are not stored. */
    bool is_stored;
    bool is_partial; /* there is more to it than can be seen */
    enum pw_side side;
    struct pw_site_diff diffs[PW_SIDES];
};

/* One benchmark's part of a run. */
struct pw_use {
    struct pw_manifest *manifest;
    uint8_t *entered; /* a bit for each piece */
};

static inline bool pw_use_has(const struct pw_use *use, size_t piece)
{
    return (use->entered[piece / 8] & 1U << piece % 8) != 0;
}

struct pw_manifest *pw_manifest_make(const struct pw_job *job, enum pw_side side,
                                     const struct pw_footprint *footprint);

/* A hash of how the side's entry is run. */
uint64_t pw_manifest_call(const struct pw_job *job, enum pw_side side);

const struct pw_site_diff *pw_manifest_diff(const struct pw_job *job, struct pw_manifest *manifest,
                                            enum pw_side side);

/* A new export may take the place of another library's, which only a pilot run shows. */
bool pw_use_holds(const struct pw_job *job, const struct pw_use *use, enum pw_side side,
                  bool piloted);

/* The file that holds what the build left at a path in the checkout, whatever layout is there now.
 */
const char *pw_site_as_built(struct pw_arena *arena, const struct pw_site *site, const char *path);

#endif
