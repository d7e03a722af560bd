#include "counters/catalog.h"

#include <string.h>

static const struct pw_metric builtins[PW_BUILTINS] = {
    [PW_TIME] = {.name = "time", .unit = "ns", .source = "clock"},
    [PW_CPU_TIME] = {.name = "cpu_time", .unit = "ns", .source = "kernel"},
    [PW_PAGE_FAULTS] = {.name = "page_faults", .unit = "count", .source = "kernel"},
    [PW_CONTEXT_SWITCHES] = {.name = "context_switches", .unit = "count", .source = "kernel"},
    [PW_MAX_RSS] = {.name = "max_rss", .unit = "bytes", .source = "kernel"},
    [PW_THROUGHPUT] = {.name = "throughput",
                       .unit = "bytes/s",
                       .higher_is_better = true,
                       .source = "clock"},
    [PW_ITEM_RATE] = {.name = "items_per_second",
                      .unit = "items/s",
                      .higher_is_better = true,
                      .source = "clock"},
    [PW_FLOP_RATE] = {.name = "flops",
                      .unit = "flop/s",
                      .higher_is_better = true,
                      .source = "clock"},
};

static const struct pw_named_counter counters[] = {
    {"instructions", {"PAPI_TOT_INS", "perf::INSTRUCTIONS"}, "Ir"},
    {"cycles", {"PAPI_TOT_CYC", "perf::CYCLES"}, NULL},
    {"branch_misses", {"PAPI_BR_MSP", "perf::BRANCH-MISSES"}, "Bcm+Bim"},
    {"cache_misses",
     {"PAPI_L3_TCM", "perf::CACHE-MISSES", "PAPI_L2_DCM", "PAPI_L1_DCM"},
     "ILmr+DLmr+DLmw"},
    {0},
};

const struct pw_metric *pw_catalog_builtin(enum pw_builtin which)
{
    return &builtins[which];
}

const struct pw_named_counter *pw_catalog_counters(void)
{
    return counters;
}

const struct pw_named_counter *pw_catalog_counter(const char *name)
{
    for (const struct pw_named_counter *counter = counters; counter->name; counter++)
        if (strcmp(counter->name, name) == 0)
            return counter;
    return NULL;
}

struct pw_strings pw_catalog_names(struct pw_arena *arena)
{
    struct pw_strings names = {0};
    for (size_t i = 0; i < PW_BUILTINS; i++)
        pw_strings_add(arena, &names, builtins[i].name);
    for (const struct pw_named_counter *counter = counters; counter->name; counter++)
        pw_strings_add(arena, &names, counter->name);
    return names;
}

bool pw_catalog_has(const char *name)
{
    for (size_t i = 0; i < PW_BUILTINS; i++)
        if (strcmp(builtins[i].name, name) == 0)
            return true;
    return pw_catalog_counter(name) != NULL;
}
