#include "text.h"

#include <ctype.h>
#include <string.h>

void swap_case(char *text)
{
    for (size_t i = 0, length = strlen(text); i < length; i++)
        if (isalpha((unsigned char)text[i]))
            text[i] ^= ' ';
}

size_t count_words(const char *text)
{
    size_t words = 0;
    for (; *text; text++)
        words += *text != ' ' && (text[1] == ' ' || text[1] == '\0');
    return words;
}
