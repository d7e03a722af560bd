/* Heat along a rod, with OpenMP. Raise SWEEPS, and only `smooth` and the step around it regress. */
#include <perfward.h>

#include <stdio.h>

#define SWEEPS 1
#define CELLS 20000

static double rod[2][CELLS];

static void smooth(double *to, const double *from)
{
#pragma omp parallel
    {
        PW_REGION("smooth");
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma omp for nowait
            for (int i = 1; i < CELLS - 1; i++)
                to[i] = (from[i - 1] + from[i] + from[i + 1]) / 3 + 1;
        }
    }
}

static double total(const double *cells)
{
    PW_REGION("total");
    double sum = 0;
    for (int i = 0; i < CELLS; i++)
        sum += cells[i];
    return sum;
}

int main(void)
{
    double heat = 0;
    for (int step = 0; step < 100; step++) {
        pw_region_begin("step");
        smooth(rod[!(step % 2)], rod[step % 2]);
        heat = total(rod[!(step % 2)]);
        pw_region_end("step");
    }
    printf("%g\n", heat);
    return 0;
}
