/* Reuse of neighbouring rows: one five-point Jacobi sweep. */
#include "common.h"

static void sweep(double *restrict out, const double *restrict in, size_t n)
{
    for (size_t i = 1; i + 1 < n; i++)
        for (size_t j = 1; j + 1 < n; j++)
            out[i * n + j] = 0.25 * (in[(i - 1) * n + j] + in[(i + 1) * n + j] + in[i * n + j - 1] +
                                     in[i * n + j + 1]);
}

PW_BENCH(stencil, b)
{
    size_t n = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    double *slopes = random_doubles(2, &state);
    double *in = allocate(n * n, sizeof *in);
    double *out = allocate(n * n, sizeof *out);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            in[i * n + j] = (double)(i * i) + slopes[0] * (double)i + slopes[1] * (double)j;
    PW_LOOP(b) {
        sweep(out, in, n);
        PW_KEEP(out);
    }
    /* Averaging leaves a plane as it is, and lifts i^2 by a half. */
    size_t wrong = 0;
    for (size_t i = 1; i + 1 < n; i++)
        for (size_t j = 1; j + 1 < n; j++)
            wrong += out[i * n + j] != in[i * n + j] + 0.5;
    PW_CHECK(b, wrong == 0);
    pw_set_flops(b, 4.0 * (double)((n - 2) * (n - 2)));
    free(slopes);
    free(in);
    free(out);
}
PW_ARGS(stencil, 200)
