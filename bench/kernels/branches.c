/* Branch prediction: a branch on random bytes, too many for a predictor to learn. */
#include "common.h"

static size_t count_high(const unsigned char *bytes, size_t count)
{
    size_t high = 0;
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= 128) {
            high++;
            PW_OPAQUE(high); /* or the branch would become a conditional move */
        }
    }
    return high;
}

PW_BENCH(branches, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    unsigned char *bytes = allocate(count, 1);
    size_t expected = 0;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (unsigned char)(next_random(&state) >> 56U);
        expected += bytes[i] >> 7U;
    }
    size_t high = 0;
    PW_LOOP(b) {
        high = count_high(bytes, count);
        PW_KEEP(high);
    }
    PW_CHECK(b, high == expected);
    pw_set_items(b, (double)count);
    free(bytes);
}
PW_ARGS(branches, 262144)
