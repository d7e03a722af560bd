/*
 * Times a loop of known length as Google Benchmark does, which the guest has no C++ compiler for.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "spin.h"

static const char *flag(char **argv, const char *name)
{
    const char *value = NULL;
    for (; *argv; argv++)
        if (strncmp(*argv, name, strlen(name)) == 0)
            value = *argv + strlen(name);
    return value;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double run(unsigned long iterations)
{
    spin(100000);
    double start = cpu_seconds();
    while (iterations--)
        spin(5000);
    return cpu_seconds() - start;
}

int main(int argc, char **argv)
{
    (void)argc;
    if (flag(argv, "--benchmark_list_tests"))
        return puts("loop") < 0;
    const char *least = flag(argv, "--benchmark_min_time=");
    unsigned long iterations = 1;
    double seconds = 0;
    while ((seconds = run(iterations)) < (least ? strtod(least, NULL) : 0.05))
        iterations *= 10;
    double each_ns = 1e9 * seconds / (double)iterations;
    FILE *out = fopen(flag(argv, "--benchmark_out="), "we");
    fprintf(out,
            "{\"context\": {}, \"benchmarks\": [{\"name\": \"loop\", \"iterations\": %lu, "
            "\"real_time\": %f, \"cpu_time\": %f, \"time_unit\": \"ns\"}]}\n",
            iterations, each_ns, each_ns);
    return fclose(out);
}
