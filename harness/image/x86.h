/* x86.h - the addresses in x86-64 code. */
#ifndef PW_IMAGE_X86_H
#define PW_IMAGE_X86_H

#include "image/reader.h"

/* NULL in a build without Zydis. */
const struct pw_instruction_set *pw_x86_instructions(void);

struct pw_x86_text {
    size_t length; /* 0 if the bytes are no instruction, or without Zydis */
    char text[96];
    bool is_vector; /* it computes with several numbers at once */
    bool branches;  /* to `target` */
    uint64_t target;
};

struct pw_x86_text pw_x86_describe(const uint8_t *bytes, size_t size, uint64_t address);

#endif
