#include "util/order.h"

#include <stdlib.h>

void pw_order_items(void *items, size_t count, size_t size,
                    int (*compare)(const void *one, const void *other))
{
    const char *bytes = items;
    size_t sorted = 1;
    while (sorted < count && compare(bytes + (sorted - 1) * size, bytes + sorted * size) <= 0)
        sorted++;
    if (sorted < count)
        qsort(items, count, size, compare);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void pw_order_sort(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
}

double pw_order_lower_median(double *values, size_t count)
{
    pw_order_sort(values, count);
    return values[(count - 1) / 2];
}

double pw_order_median(double *values, size_t count)
{
    double lower = pw_order_lower_median(values, count);
    return lower + (values[count / 2] - lower) / 2;
}
