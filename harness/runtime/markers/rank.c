#include "runtime/markers/rank.h"

#include <sched.h>
#include <stdlib.h>

#include "protocol/rank_variables.h"

static int number_in(const char *variable)
{
    const char *text = getenv(variable);
    char *end = NULL;
    long number = text ? strtol(text, &end, 10) : -1;
    return text && end > text && number >= 0 && number < 1 << 30 ? (int)number : -1;
}

struct pw_rank pw_rank_find(void)
{
    static const char *const launchers[][4] = PW_RANK_VARIABLES;
    struct pw_rank rank = {-1, -1, -1, -1, false};
    for (size_t i = 0; rank.number < 0 && i < sizeof launchers / sizeof *launchers; i++)
        rank = (struct pw_rank){number_in(launchers[i][0]), number_in(launchers[i][1]),
                                number_in(launchers[i][2]), number_in(launchers[i][3]), false};
    rank.remote =
        rank.count < 0 ? rank.number > 0 : rank.count > 1 && rank.count != rank.local_count;
    return rank;
}

void pw_rank_pin(const struct pw_rank *rank)
{
    cpu_set_t all;
    if (rank->local_number < 0 || rank->local_count < 2 ||
        sched_getaffinity(0, sizeof all, &all) != 0)
        return;
    int share = CPU_COUNT(&all) / rank->local_count;
    share = share ? share : 1;
    int first = rank->local_number * share % CPU_COUNT(&all);
    cpu_set_t own;
    CPU_ZERO(&own);
    int seen = 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &all))
            continue;
        if (seen >= first && seen < first + share)
            CPU_SET(cpu, &own);
        seen++;
    }
    sched_setaffinity(0, sizeof own, &own);
}
