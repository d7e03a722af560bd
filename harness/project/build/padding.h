/* padding.h - the object files that shift a program's code and data when it is linked again. */
#ifndef PW_PROJECT_BUILD_PADDING_H
#define PW_PROJECT_BUILD_PADDING_H

#include <stddef.h>

#include "util/error.h"

/* A padding object has this many sections: code, constants, data and zeroes. */
#define PW_PADDED_SECTIONS 4

/*
 * Writes an object for this machine, with about `bytes` of filler in each section. Section i has
 * the hidden symbol `symbols[i]`, by which a link can be told to keep it. With `foremost`, the code
 * goes in the section that linkers put ahead of all other code, main() included.
 */
enum pw_status pw_padding_write(const char *path, size_t bytes, bool foremost,
                                const char *const *symbols, struct pw_error *err);

#endif
