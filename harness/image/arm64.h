/* arm64.h - the addresses in arm64 code. */
#ifndef PW_IMAGE_ARM64_H
#define PW_IMAGE_ARM64_H

#include "image/reader.h"

const struct pw_instruction_set *pw_arm64_instructions(void);

#endif
