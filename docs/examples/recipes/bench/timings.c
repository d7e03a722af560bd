/* A home-made benchmark, which prints its own numbers. */
#include <stdio.h>
#include <time.h>

#include "text.h"

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(void)
{
    static char text[1001];
    memset(text, 'a', 1000);
    double start_ms = now_ms();
    for (int i = 0; i < 2001; i++)
        swap_case(text);
    printf("swap case: %.3f ms\n", now_ms() - start_ms);
    return text[0] != 'A';
}
