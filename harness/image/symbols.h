/* symbols.h - the pieces that an image's symbols name. */
#ifndef PW_IMAGE_SYMBOLS_H
#define PW_IMAGE_SYMBOLS_H

#include "image/reader.h"

/*
 * Adds those, one for each list, and one for any other code, all in order. Each has its key, unless
 * its contents are to be that. Its hash is left as that of its names.
 */
void pw_image_add_symbols(struct pw_image_reader *reader, const struct pw_instruction_set *set);

/* Once all pieces are there. */
void pw_image_add_exports(struct pw_image_reader *reader);

#endif
