/* A header-only library, which the recipes measure in several ways. */
#ifndef TEXT_H
#define TEXT_H

#include <string.h>

static inline void swap_case(char *text)
{
    for (size_t i = 0, n = strlen(text); i < n; i++)
        text[i] ^= ' ';
}

#endif
