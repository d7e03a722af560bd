/* order.h - order statistics. */
#ifndef PW_UTIL_ORDER_H
#define PW_UTIL_ORDER_H

#include <stddef.h>

/* qsort(), but quick for items that are in order already. With none, `items` may be NULL. */
void pw_order_items(void *items, size_t count, size_t size,
                    int (*compare)(const void *one, const void *other));

void pw_order_sort(double *values, size_t count);
/* Sorts one or more values, and gives the middle one, or the lower of the middle two. */
double pw_order_lower_median(double *values, size_t count);
/* The same, but half way between the middle two. */
double pw_order_median(double *values, size_t count);

/*
 * A binary search. `is_before`, an expression of the index `at`, holds for the first so many of
 * `count` items and for no others. Sets `found` to how many.
 */
#define PW_COUNT_BEFORE(found, count, at, is_before)                                               \
    do {                                                                                           \
        (found) = 0;                                                                               \
        for (size_t limit_ = (count); (found) < limit_;) {                                         \
            size_t(at) = (found) + (limit_ - (found)) / 2;                                         \
            if (is_before)                                                                         \
                (found) = (at) + 1;                                                                \
            else                                                                                   \
                limit_ = (at);                                                                     \
        }                                                                                          \
    } while (0)

#endif
