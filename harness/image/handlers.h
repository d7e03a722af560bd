/* handlers.h - the tables that say which exceptions a function catches. */
#ifndef PW_IMAGE_HANDLERS_H
#define PW_IMAGE_HANDLERS_H

#include "image/reader.h"

/* Adds a reference from each function to its table, and from that to the types that it names. */
void pw_image_add_handlers(struct pw_image_reader *reader);

#endif
