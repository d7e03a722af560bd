/* diff.h - which pieces of some images differ from those of another build, or reach one that does.
 */
#ifndef PW_IMAGE_DIFF_H
#define PW_IMAGE_DIFF_H

#include "image/image.h"
#include "util/keys.h"

enum pw_piece_change {
    PW_PIECE_SAME,
    PW_PIECE_IN_DOUBT, /* it may reach something that differs */
    PW_PIECE_CHANGED,
};

/* The caller sets the first two. */
struct pw_image_diff {
    const struct pw_image_digest *other;
    const struct pw_image *image;

    uint8_t *changes;       /* for each of the image's pieces */
    uint8_t *other_changes; /* for each of the other's */
    bool affects_all;       /* whichever pieces are used */
    bool affects_exports;   /* that are data, which no breakpoint shows the use of */
};

/* Of images that are loaded together, and so may use each other's data. */
void pw_images_diff(struct pw_arena *arena, struct pw_image_diff *diffs, size_t count);

#endif
