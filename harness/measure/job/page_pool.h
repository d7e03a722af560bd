/*
 * page_pool.h - free pages that all cost the same to touch.
 *
 * A guest may hand its host every free block of 2 MiB, every two seconds. The next touch of such a
 * page costs about five times the usual, which falls on one side or dilutes a change. So the pool
 * touches as many pages as the benchmarks need, and frees all but one in each MiB. The rest cannot
 * merge into blocks, and Linux gives out such small pieces first.
 */
#ifndef PW_MEASURE_JOB_PAGE_POOL_H
#define PW_MEASURE_JOB_PAGE_POOL_H

#include <pthread.h>
#include <stddef.h>

/* The caller initialises the lock, and zeroes the rest. */
struct pw_page_pool {
    pthread_mutex_t lock;
    char *start;
    size_t bytes;
};

/*
 * Grows the pool to at least that, but never beyond 2 GiB or an eighth of the available memory.
 * Where that memory cannot be had, the pool is empty.
 */
void pw_page_pool_grow(struct pw_page_pool *pool, double bytes);
void pw_page_pool_release(struct pw_page_pool *pool);

#endif
