/* order.h - order statistics. */
#ifndef PW_BASE_ORDER_H
#define PW_BASE_ORDER_H

#include <stddef.h>

void pw_order_sort(double *values, size_t count);
/* Sorts one or more values, and gives the middle one, or the lower of the middle two. */
double pw_order_lower_median(double *values, size_t count);
/* The same, but half way between the middle two. */
double pw_order_median(double *values, size_t count);

#endif
