/* x86.h - the addresses in x86-64 code. */
#ifndef PW_IMAGE_X86_H
#define PW_IMAGE_X86_H

#include "image/reader.h"

/* NULL in a build without Zydis. */
const struct pw_instruction_set *pw_x86_instructions(void);

#endif
