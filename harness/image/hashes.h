/* hashes.h - what each piece of an image refers to, and its hash. */
#ifndef PW_IMAGE_HASHES_H
#define PW_IMAGE_HASHES_H

#include "image/reader.h"

/* Finds the pieces at both ends of each reference, and then hashes the pieces. */
void pw_image_hash_pieces(struct pw_image_reader *reader, const struct pw_instruction_set *set);

#endif
