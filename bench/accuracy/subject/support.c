#include <stdlib.h>
#include <string.h>

#include "edit.h"
#include "unrelated.h"
#include "workloads.h"

UNRELATED(unrelated_ahead, UNRELATED_AHEAD)

const struct workload *find_workload(const struct workload *list, const char *name)
{
    while (list->name && strcmp(list->name, name) != 0)
        list++;
    return list->name ? list : NULL;
}

uint64_t hash_chain(uint64_t value, size_t steps)
{
    for (size_t i = 0; i < steps; i++)
        value = (value ^ value >> 29U) * 0xBF58476D1CE4E5B9U + i;
    return value;
}

uint64_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 33U;
}

void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        abort();
    return memory;
}
