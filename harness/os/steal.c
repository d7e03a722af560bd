#include "os/steal.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "util/text.h"

/* After the CPU's number. See proc_stat(5). */
#define STEAL_FIELD 8

double pw_steal_ns(const cpu_set_t *cpus)
{
    FILE *file = fopen("/proc/stat", "re");
    double ticks = 0;
    char line[256];
    while (file && fgets(line, sizeof line, file) && pw_text_starts(line, "cpu")) {
        char *at = line + 3;
        const size_t cpu = isdigit((unsigned char)*at) ? strtoul(at, &at, 10) : CPU_SETSIZE;
        double value = 0;
        for (int field = 0; field < STEAL_FIELD; field++)
            value = strtod(at, &at);
        ticks += cpu < CPU_SETSIZE && CPU_ISSET(cpu, cpus) ? value : 0;
    }
    if (file)
        fclose(file);
    return ticks * 1e9 / (double)sysconf(_SC_CLK_TCK);
}
