/* pointers.h - the addresses in an image's data. */
#ifndef PW_IMAGE_POINTERS_H
#define PW_IMAGE_POINTERS_H

#include "image/reader.h"

/* Those that the loader fills in, and those that need no filling in. */
void pw_image_add_pointers(struct pw_image_reader *reader, const struct pw_instruction_set *set);

#endif
