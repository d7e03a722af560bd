#include "measure/job/page_pool.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/machine.h"

#define PIECE_BYTES ((size_t)1 << 20U)
/* Its pages can be no part of a huge page, of which a benchmark must not run short. */
#define MOST_BYTES 0x1p31
#define MOST_SHARE (1.0 / 8)
/* Each CPU keeps some free pages to itself, and other programs take some. */
#define SPARE 1.5

void pw_page_pool_release(struct pw_page_pool *pool)
{
    for (size_t at = 0; at < pool->bytes; at += PIECE_BYTES)
        munmap(pool->start + at, 1);
    pool->bytes = 0;
}

static void fill(struct pw_page_pool *pool, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    pw_page_pool_release(pool);
    char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return;
    pool->start = start;
    pool->bytes = bytes;
    madvise(start, bytes, MADV_NOHUGEPAGE);
    for (size_t at = 0; at < bytes; at += page)
        ((volatile char *)start)[at] = 1;
    for (size_t at = 0; at < bytes; at += PIECE_BYTES)
        munmap(start + at + page, PIECE_BYTES - page);
}

void pw_page_pool_grow(struct pw_page_pool *pool, double bytes)
{
    pthread_mutex_lock(&pool->lock);
    if (bytes > (double)pool->bytes) {
        const double most = fmin(MOST_BYTES, MOST_SHARE * pw_machine_available_bytes());
        if (most > SPARE * (double)pool->bytes)
            fill(pool, (size_t)(fmin(SPARE * bytes, most) / PIECE_BYTES) * PIECE_BYTES);
    }
    pthread_mutex_unlock(&pool->lock);
}
