/* One benchmark that FACTOR slows, and one that it leaves alone. */
#include "work.h"

PW_BENCH(changing, b)
{
    PW_LOOP(b) {
        PW_KEEP(work((uint64_t)2000 * FACTOR));
    }
    pw_set_metric(b, "factor", FACTOR, NULL, PW_LOWER_IS_BETTER);
}

PW_BENCH(steady, b)
{
    PW_LOOP(b) {
        PW_KEEP(work(2000));
    }
    pw_set_metric(b, "factor", 1, NULL, PW_LOWER_IS_BETTER);
}

PW_MAIN()
