#include "stats/compare/sequential.h"

#include <math.h>

#include "util/arena.h"

/* Up to this many, a second test would be hardly more lenient than the first. */
#define MOST_UNSCREENED 8
/* No benchmark lives to see a look with this number. Stored results depend on it. */
#define LOOKS 1000U

bool pw_sequential_screens(size_t tests)
{
    return tests > MOST_UNSCREENED;
}

unsigned pw_sequential_look(unsigned number, size_t confirmed)
{
    return number + LOOKS * (unsigned)confirmed;
}

unsigned pw_sequential_number(unsigned look)
{
    return look % LOOKS;
}

size_t pw_sequential_pairs(unsigned look, size_t cycle)
{
    size_t cycles = 2;
    for (unsigned i = 1; i < look; i++)
        cycles += (cycles + 1) / 2;
    return cycles * cycle;
}

double pw_sequential_miss(double alpha, size_t tests, unsigned look)
{
    unsigned number = pw_sequential_number(look);
    double share = number == PW_FINAL_LOOK ? 0.5 : 0.5 / (number * (number + 1.0));
    if (look >= LOOKS || pw_sequential_screens(tests))
        share /= 2;
    tests = look >= LOOKS ? look / LOOKS : tests;
    /* Only a miss on the worse side fails a suite. Never narrower than the 95% interval. */
    return fmin(2 * alpha * share / fmax((double)tests, 1), 0.05);
}

/*
 * One-sided levels for a group sequential test (Pocock, 1977). They add up to more than 2.5%,
 * since each look holds two thirds of the next one's pairs and so mostly repeats its errors.
 * Simulated with t tests on the schedule above, the interim looks together err 1.0%, 1.4%, 1.6%
 * and at most 1.8% of the time, and the final look gets what keeps the whole under 2.5%, wherever
 * it falls. Another schedule needs other levels.
 */
double pw_sequential_equivalence_miss(unsigned look, unsigned looks)
{
    static const double interim[] = {0.01, 0.007, 0.004};
    static const double final[] = {0.02, 0.016, 0.012, 0.009, 0.008};
    /* Fresh samples are a second chance to be called unchanged, which must add little. */
    if (look >= LOOKS)
        return 0.001;
    if (look == PW_FINAL_LOOK)
        return 2 * (looks < PW_COUNT(final) ? final[looks] : 0.005);
    return 2 * (look <= PW_COUNT(interim) ? interim[look - 1] : 0.1 / pow(look, 3));
}

unsigned pw_sequential_looks(size_t pairs, size_t cycle)
{
    unsigned looks = 0;
    while (pw_sequential_pairs(looks + 1, cycle) <= pairs)
        looks++;
    return looks;
}
