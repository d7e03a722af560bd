/* Memory latency: each load's address is the last load's value. One link to a cache line. */
#include "common.h"

struct link {
    struct link *next;
    char rest[56];
};

PW_BENCH(pointer_chase, b)
{
    size_t count = (size_t)pw_arg(b, 0);
    uint64_t state = SEED;
    struct link *links = allocate(count, sizeof *links);
    for (size_t i = 0; i < count; i++)
        links[i].next = &links[i];
    /* Sattolo's shuffle makes a single cycle, so `count` steps lead back to the start. */
    for (size_t i = count - 1; i > 0; i--) {
        struct link *other = &links[next_random(&state) % i];
        struct link *next = links[i].next;
        links[i].next = other->next;
        other->next = next;
    }
    const struct link *at = links;
    PW_LOOP(b) {
        for (size_t i = 0; i < count; i++)
            at = at->next;
        PW_KEEP(at);
    }
    PW_CHECK(b, at == links);
    pw_set_items(b, (double)count);
    free(links);
}
PW_ARGS(pointer_chase, 4096)
