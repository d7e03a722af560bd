/* Everything that the header offers, valid as C and as C++. main() is in simple.c. */
#include <sys/mman.h>
#include <unistd.h>

#include "work.h"

struct wide {
    double parts[8];
};

PW_BENCH(grid, b)
{
    struct wide value = {{1}};
    PW_LOOP(b) {
        PW_KEEP(value);
        PW_KEEP(value.parts);
        PW_KEEP(value.parts[0] * 2);
        PW_KEEP(work(100));
    }
    pw_set_metric(b, "product", (double)(pw_arg(b, 0) * pw_arg(b, 1)), "cells",
                  PW_HIGHER_IS_BETTER);
}
PW_RANGE(grid, 2, 10, 4)
PW_STEPS(grid, -1, 4, 3)

PW_BENCH(rates, b)
{
    uint64_t counted = 0;
    PW_LOOP(b) {
        PW_KEEP(work((uint64_t)1000 * FACTOR));
        counted++;
    }
    PW_CHECK(b, counted == pw_iterations(b));
    pw_set_bytes(b, 4096);
    pw_set_items(b, 512);
    pw_set_flops(b, 1024);
    pw_set_metric(b, "from_zero", FACTOR - 1, NULL, PW_LOWER_IS_BETTER);
    pw_set_metric(b, "always_zero", 0, NULL, PW_LOWER_IS_BETTER);
    pw_set_metric(b, "score", FACTOR, "points", PW_HIGHER_IS_BETTER);
    pw_set_metric(b, "broken", __builtin_nan(""), NULL, PW_LOWER_IS_BETTER);
    pw_set_metric(b, "time", 1, "s", PW_LOWER_IS_BETTER);
}

static void touch_pages(size_t count)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = (char *)mmap(NULL, count * page, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t i = 0; i < count; i++)
        memory[i * page] = 1;
    munmap(memory, count * page);
}

/* Only three of its page faults, and none of its sleep, are in the measured part. */
PW_BENCH(untimed, b)
{
    touch_pages(200);
    PW_LOOP(b) {
        PW_UNTIMED(b) {
            touch_pages(50);
            usleep(5000);
        }
        touch_pages(3);
    }
}

PW_BENCH(sleeping, b)
{
    PW_LOOP(b) {
        usleep(2000);
    }
}

PW_BENCH(skipping, b)
{
    pw_skip(b, "it needs %d GPUs", 2);
    PW_LOOP(b) {
        __builtin_trap();
    }
}

PW_BENCH(hollow, b)
{
    PW_LOOP(b) {
    }
}

#if FACTOR == 1
PW_BENCH(only_old, b)
#else
PW_BENCH(only_new, b)
#endif
{
    PW_LOOP(b) {
        PW_KEEP(work(100));
    }
}
