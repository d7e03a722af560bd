/* A suite of 200 benchmarks, to fill a database with. */
#include <perfward.h>

PW_BENCH(work, b)
{
    PW_LOOP(b) {
        for (int i = 0; i < 100; i++)
            PW_OPAQUE(i);
    }
}
PW_STEPS(work, 1, 200, 1)

PW_MAIN()
