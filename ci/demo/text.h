#ifndef TEXT_H
#define TEXT_H

#include <stddef.h>

void swap_case(char *text);
size_t count_words(const char *text);

#endif
