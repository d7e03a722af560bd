#include <perfward.h>

#include <stdlib.h>

#include "text.h"

static char *make_text(size_t length)
{
    char *text = calloc(length + 1, 1);
    for (size_t i = 0; text && i < length; i++)
        text[i] = "one two "[i % 8];
    return text;
}

PW_BENCH(swap_case, b)
{
    char *text = make_text((size_t)pw_arg(b, 0));
    PW_LOOP(b) {
        swap_case(text);
    }
    free(text);
}
PW_ARGS(swap_case, 16, 1024)

PW_BENCH(count_words, b)
{
    char *text = make_text(4096);
    PW_LOOP(b) {
        PW_KEEP(count_words(text));
    }
    PW_CHECK(b, count_words(text) == 1024);
    free(text);
}

PW_MAIN()
