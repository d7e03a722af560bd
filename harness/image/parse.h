/* parse.h - takes an ELF file apart. */
#ifndef PW_IMAGE_PARSE_H
#define PW_IMAGE_PARSE_H

#include "image/image.h"

/* NULL if it is no ELF program. `checkout` is as for pw_elf_read(). */
const struct pw_image *pw_image_parse(struct pw_arena *arena, const char *path,
                                      const char *checkout);

#endif
