/*
 * staged WAY: does fixed work in four functions, and prints the seconds that it took. WAY is
 * alone, threads (two of them) or switching (two that take turns of some 25 us).
 */
#include "stages.h"

DEFINE_CELLS

#define ROUNDS 1000

static int lines[2][2];
static long scale = 1;

static APART uint64_t hashing(uint64_t value)
{
    HASHING(100000 / scale)
    return value;
}

static APART uint64_t chasing(uint64_t value)
{
    CHASING(40000 / scale)
    return value;
}

static APART uint64_t dividing(uint64_t value)
{
    DIVIDING(20000 / scale)
    return value;
}

static APART uint64_t branching(uint64_t value)
{
    BRANCHING(10000 / scale)
    return value;
}

static void *take_turns(void *is_second)
{
    uint64_t value = 1;
    char token = 0;
    for (long round = 0; round < (scale > 1 ? ROUNDS * scale / 3 : ROUNDS); round++) {
        if (scale > 1)
            PW_KEEP(read(lines[is_second != NULL][0], &token, 1));
        PW_KEEP(value = branching(dividing(chasing(hashing(value)))));
        if (scale > 1)
            PW_KEEP(write(lines[is_second == NULL][1], &token, 1));
    }
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 2 || pipe(lines[0]) != 0 || pipe(lines[1]) != 0 || write(lines[0][1], "", 1) != 1)
        return 2;
    int is_alone = strcmp(argv[1], "alone") == 0;
    scale = strcmp(argv[1], "switching") == 0 ? 20 : 1;
    struct timespec start;
    struct timespec end;
    pthread_t second;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if (!is_alone)
        pthread_create(&second, NULL, take_turns, &second);
    take_turns(NULL);
    if (!is_alone)
        pthread_join(second, NULL);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%.6f\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9);
    return 0;
}
