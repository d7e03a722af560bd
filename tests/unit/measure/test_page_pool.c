#include <sys/mman.h>
#include <unistd.h>

#include "measure/job/page_pool.h"
#include "unit.h"

#define MIB ((size_t)1 << 20U)

static size_t resident_pages(char *start, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t count = 0;
    for (size_t at = 0; at < bytes; at += page) {
        unsigned char state = 0;
        count += mincore(start + at, page, &state) == 0 && (state & 1U);
    }
    return count;
}

static void it_keeps_one_page_of_each_mebibyte_until_it_is_released(void **state)
{
    (void)state;
    struct pw_page_pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER};
    pw_page_pool_grow(&pool, 8 * MIB);
    const struct pw_page_pool filled = pool;
    assert_between((double)filled.bytes, 8 * MIB, 16 * MIB);
    assert_int_equal(resident_pages(filled.start, filled.bytes), filled.bytes / MIB);
    pw_page_pool_release(&pool);
    assert_int_equal(resident_pages(filled.start, filled.bytes), 0);
}

static void it_is_filled_again_only_for_more_than_it_has(void **state)
{
    (void)state;
    struct pw_page_pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER};
    pw_page_pool_grow(&pool, 8 * MIB);
    pool.start[0] = 'x';
    pw_page_pool_grow(&pool, 9 * MIB);
    assert_int_equal(pool.start[0], 'x');
    pw_page_pool_grow(&pool, 32 * MIB);
    assert_true(pool.bytes >= 32 * MIB);
    pw_page_pool_release(&pool);
}

/* The allocator may put anything between the pages that it keeps. */
static void releasing_it_leaves_later_mappings_alone(void **state)
{
    (void)state;
    struct pw_page_pool pool = {.lock = PTHREAD_MUTEX_INITIALIZER};
    pw_page_pool_grow(&pool, 2 * MIB);
    char *later = mmap(pool.start + MIB / 2, 1, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE | MAP_POPULATE, -1, 0);
    assert_ptr_equal(later, pool.start + MIB / 2);
    pw_page_pool_release(&pool);
    assert_int_equal(resident_pages(later, 1), 1);
    munmap(later, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_keeps_one_page_of_each_mebibyte_until_it_is_released),
        TEST(it_is_filled_again_only_for_more_than_it_has),
        TEST(releasing_it_leaves_later_mappings_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
