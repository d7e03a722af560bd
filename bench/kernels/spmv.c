/* Indirect loads: a sparse matrix, in compressed rows of uneven length, times a vector. */
#include "common.h"

enum {
    LONGEST_ROW = 16
};

struct matrix {
    size_t rows;
    uint32_t *starts;
    uint32_t *columns;
    double *values;
};

static void multiply(double *restrict y, const struct matrix *matrix, const double *restrict x)
{
    for (size_t row = 0; row < matrix->rows; row++) {
        double sum = 0;
        for (uint32_t k = matrix->starts[row]; k < matrix->starts[row + 1]; k++)
            sum += matrix->values[k] * x[matrix->columns[k]];
        y[row] = sum;
    }
}

PW_BENCH(spmv, b)
{
    size_t rows = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    struct matrix matrix = {rows, allocate(rows + 1, sizeof(uint32_t)),
                            allocate(rows * LONGEST_ROW, sizeof(uint32_t)),
                            random_doubles(rows * LONGEST_ROW, &state)};
    double *x = random_doubles(rows, &state);
    double *y = allocate(rows, sizeof *y);
    double expected = 0;
    uint32_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        for (uint64_t left = 1 + next_random(&state) % LONGEST_ROW; left; left--, count++) {
            matrix.columns[count] = (uint32_t)(next_random(&state) % rows);
            expected += matrix.values[count] * x[matrix.columns[count]];
        }
        matrix.starts[row + 1] = count;
    }
    PW_LOOP(b) {
        multiply(y, &matrix, x);
        PW_KEEP(y);
    }
    for (size_t row = 0; row < rows; row++)
        expected -= y[row];
    PW_CHECK(b, expected == 0);
    pw_set_flops(b, 2.0 * count);
    free(matrix.starts);
    free(matrix.columns);
    free(matrix.values);
    free(x);
    free(y);
}
PW_ARGS(spmv, 4096)
