/* Floating-point throughput: a dense matrix product that fits in the caches. */
#include "common.h"

static void multiply(double *restrict c, const double *restrict x, const double *restrict y,
                     size_t n)
{
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (size_t k = 0; k < n; k++)
            for (size_t j = 0; j < n; j++)
                c[i * n + j] += x[i * n + k] * y[k * n + j];
    }
}

PW_BENCH(matmul, b)
{
    size_t n = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    double *x = random_doubles(n * n, &state);
    double *y = random_doubles(n * n, &state);
    double *c = allocate(n * n, sizeof *c);
    PW_LOOP(b) {
        multiply(c, x, y, n);
        PW_KEEP(c);
    }
    /* The sum of the product is that of x's column sums times y's row sums. */
    double difference = 0;
    for (size_t k = 0; k < n; k++) {
        double column = 0;
        double row = 0;
        for (size_t i = 0; i < n; i++) {
            column += x[i * n + k];
            row += y[k * n + i];
            difference += c[k * n + i];
        }
        difference -= column * row;
    }
    PW_CHECK(b, difference == 0);
    pw_add_result(b, c, n * n * sizeof *c);
    pw_set_flops(b, 2.0 * (double)(n * n * n));
    free(x);
    free(y);
    free(c);
}
PW_ARGS(matmul, 64)
