/* work.h - work of a chosen size. Tests build each program with FACTOR 1, and with FACTOR 4. */
#ifndef TESTS_WORK_H
#define TESTS_WORK_H

#include <perfward.h>

#ifndef FACTOR
#define FACTOR 1
#endif

static inline uint64_t work(uint64_t steps)
{
    uint64_t value = 1;
    for (uint64_t i = 0; i < steps; i++) {
        value = value * 6364136223846793005U + 1;
        PW_OPAQUE(value);
    }
    return value;
}

#endif
