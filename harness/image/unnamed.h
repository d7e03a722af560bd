/* unnamed.h - the data that no symbol names: strings, constants, jump tables and slots. */
#ifndef PW_IMAGE_UNNAMED_H
#define PW_IMAGE_UNNAMED_H

#include "image/reader.h"

/* Cuts it into pieces wherever a reference leads, and orders all the pieces. */
void pw_image_add_unnamed(struct pw_image_reader *reader);

#endif
