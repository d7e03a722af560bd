/* Memory bandwidth: STREAM's triad, within the caches and beyond a core's own. */
#include "common.h"

static void triad(double *restrict a, const double *restrict x, const double *restrict y,
                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        a[i] = x[i] + 3 * y[i];
}

PW_BENCH(triad, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    double *a = random_doubles(count, &state);
    double *x = random_doubles(count, &state);
    double *y = random_doubles(count, &state);
    PW_LOOP(b) {
        triad(a, x, y, count);
        PW_KEEP(a);
    }
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += a[i] - y[i] - y[i] - y[i] != x[i];
    PW_CHECK(b, wrong == 0);
    pw_set_bytes(b, 3.0 * sizeof(double) * (double)count);
    pw_set_flops(b, 2.0 * (double)count);
    free(a);
    free(x);
    free(y);
}
PW_ARGS(triad, 1024, 262144)
