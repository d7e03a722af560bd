/* Leaky neurons, marked for LIKWID. Raise SUBSTEPS, and only `state-gate` and `psolve` regress. */
#include <likwid-marker.h>
#include <stdio.h>

#define SUBSTEPS 1
#define CELLS 4000

static double voltage[CELLS];
static double gate[CELLS];

int main(void)
{
    LIKWID_MARKER_INIT;
    LIKWID_MARKER_START("psolve");
    for (int step = 0; step < 300; step++) {
        LIKWID_MARKER_START("state-gate");
        for (int substep = 0; substep < SUBSTEPS; substep++)
            for (int i = 0; i < CELLS; i++)
                gate[i] += (1 / (2 + voltage[i] * voltage[i]) - gate[i]) / (10 * SUBSTEPS);
        LIKWID_MARKER_STOP("state-gate");

        LIKWID_MARKER_START("update");
        for (int i = 0; i < CELLS; i++)
            voltage[i] = (voltage[i] + gate[i]) / (1.1 + gate[i]);
        LIKWID_MARKER_STOP("update");
    }
    LIKWID_MARKER_STOP("psolve");
    LIKWID_MARKER_CLOSE;
    printf("%g\n", voltage[0]);
    return 0;
}
