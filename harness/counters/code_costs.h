/* code_costs.h - where in a program's code one counter counted, for each iteration. */
#ifndef PW_COUNTERS_CODE_COSTS_H
#define PW_COUNTERS_CODE_COSTS_H

#include <stddef.h>
#include <stdint.h>

struct pw_code_address {
    const char *module; /* the path of a program or library */
    uint64_t address;   /* as that was linked */
};

struct pw_code_cost {
    double amount;
    struct pw_code_address *stack; /* innermost first */
    size_t depth;
    const char *callee; /* NULL; or the cost is the whole of the calls made there to this module */
};

struct pw_code_costs {
    struct pw_code_cost *items;
    size_t count;
    /* From Callgrind alone. A function has one for each place that called it. */
    struct pw_code_entry {
        struct pw_code_address place;
        double calls;
    } * entries;
    size_t entry_count;
};

#endif
