/* A command-line tool: swaps the case of each line of its standard input. */
#include <stdio.h>

#include "text.h"

int main(void)
{
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        swap_case(line);
        fputs(line, stdout);
    }
    return 0;
}
