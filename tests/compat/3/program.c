/* Every public macro and function of version 1, as C and as C++. COST tells the two sides apart. */
#include <perfward.h>

#include <pthread.h>

#ifndef COST
#define COST 1
#endif

__attribute__((noinline)) static uint64_t churn(uint64_t steps)
{
    uint64_t value = 1;
    for (uint64_t i = 0; i < steps; i++) {
        value = value * 31 + 7;
        PW_OPAQUE(value);
    }
    return value;
}

PW_BENCH(everything, b)
{
    int64_t size = pw_arg(b, 0) + pw_arg(b, 1) + pw_arg(b, 2);
    PW_LOOP(b) {
        PW_UNTIMED(b) {
            PW_KEEP(churn(1));
        }
        pw_pause(b);
        pw_resume(b);
        PW_KEEP(churn(UINT64_C(50000) * COST));
    }
    PW_CHECK(b, pw_iterations(b) > 0);
    pw_set_bytes(b, 8);
    pw_set_items(b, 1);
    pw_set_flops(b, 2);
    pw_set_metric(b, "cost", COST, "coins", PW_LOWER_IS_BETTER);
    pw_set_metric(b, "size", (double)size, NULL, PW_HIGHER_IS_BETTER);
    pw_add_result(b, &size, sizeof size);
}
PW_ARGS(everything, 1)
PW_RANGE(everything, 2, 2, 4)
PW_STEPS(everything, 3, 3, 1)

static void *help(void *unused)
{
    PW_REGION("help");
    PW_KEEP(churn(1000));
    return unused;
}

PW_BENCH(markers, b)
{
    PW_LOOP(b) {
        pthread_t helper;
        pw_region_begin("work");
        pw_tag_push("key", "value");
        pw_mark("here");
        help(NULL);
        if (pthread_create(&helper, NULL, help, NULL) != 0)
            pw_fail_bench(b, "thread %d did not start", 1);
        else
            pthread_join(helper, NULL);
        pw_tag_pop();
        pw_region_end("work");
    }
    pw_set_metric(b, "cost", 1, "coins", PW_LOWER_IS_BETTER);
}

PW_BENCH(absent, b)
{
    pw_skip(b, "it needs %d GPUs", 2);
}

#ifdef OWN_MAIN
int main(int argc, char **argv)
{
    return pw_main(argc, argv);
}
#else
PW_MAIN()
#endif
