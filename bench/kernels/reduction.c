/* Threads: an OpenMP sum, with its fork and join. The argument is the number of threads. */
#include "common.h"

PW_BENCH(reduction, b)
{
#ifdef _OPENMP
    enum {
        COUNT = 1 << 17
    };

    uint64_t state = SEED;
    double *values = random_doubles(COUNT, &state);
    double expected = 0;
    for (size_t i = 0; i < COUNT; i++)
        expected += values[i];
    double sum = 0;
    PW_LOOP(b) {
        sum = 0;
#pragma omp parallel for num_threads((int)pw_arg(b, 0)) reduction(+ : sum) schedule(static)
        for (size_t i = 0; i < COUNT; i++)
            sum += values[i];
        PW_KEEP(sum);
    }
    PW_CHECK(b, sum == expected);
    pw_set_bytes(b, COUNT * sizeof *values);
    free(values);
#else
    pw_skip(b, "it was built without OpenMP");
#endif
}
PW_ARGS(reduction, 2)
